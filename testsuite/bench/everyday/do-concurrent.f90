! DO CONCURRENT, which GCC 12 allows no OpenMP directive on: a potential.
module kernels
  implicit none
contains
  subroutine potential(field, charges)
    real(8), intent(inout) :: field(:, :)
    real(8), intent(in) :: charges(:, :)
    integer :: i, j, k
    do concurrent (j = 1:size(field, 2), i = 1:size(field, 1))
      do k = 1, size(charges, 2)
        field(i, j) = field(i, j) + charges(3, k) / sqrt(1d-3 &
          + (0.0025d0 * i - charges(1, k))**2 &
          + (0.0025d0 * j - charges(2, k))**2)
      end do
    end do
  end subroutine
end module

program main
  use iso_c_binding
  use kernels
  implicit none
  include "../bench.inc"
  real(8), allocatable :: field(:, :), charges(:, :)
  integer :: n

  n = bench_opaque(401)
  allocate(field(n, n), charges(3, n + 100))
  call bench_fill(field, size(field, kind=c_size_t))
  call bench_fill(charges, size(charges, kind=c_size_t))
  call bench_start()
  call potential(field, charges)
  call bench_finish(field, 8 * size(field, kind=c_size_t))
end program
