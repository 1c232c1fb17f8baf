! The functions of bench.h, for Fortran.
interface
  subroutine bench_fill(cells, count) bind(c)
    import
    real(c_double) :: cells(*)
    integer(c_size_t), value :: count
  end subroutine
  integer(c_int) function bench_opaque(value) bind(c)
    import
    integer(c_int), value :: value
  end function
  subroutine bench_start() bind(c)
  end subroutine
  subroutine bench_finish(result, bytes) bind(c)
    import
    real(c_double) :: result(*)
    integer(c_size_t), value :: bytes
  end subroutine
end interface
