! Array expressions: diffusion with a reaction that saturates.
module kernels
  implicit none
contains
  subroutine react(n, u, v)
    integer, intent(in) :: n
    real(8), intent(inout) :: u(n, n), v(n, n)
    !$omp parallel workshare
    v(2:n-1, 2:n-1) = 0.25d0 * (u(1:n-2, 2:n-1) + u(3:n, 2:n-1) &
      + u(2:n-1, 1:n-2) + u(2:n-1, 3:n))
    u = v + 0.01d0 * v * (1 - v) / (1 + v * v)
    !$omp end parallel workshare
  end subroutine
end module

program main
  use iso_c_binding
  use kernels
  implicit none
  include "../bench.inc"
  real(8), allocatable :: u(:, :), v(:, :)
  integer :: n, step

  n = bench_opaque(907)
  allocate(u(n, n), v(n, n))
  call bench_fill(u, size(u, kind=c_size_t))
  call bench_fill(v, size(v, kind=c_size_t))
  call bench_start()
  do step = 1, bench_opaque(200)
    call react(n, u, v)
  end do
  call bench_finish(u, 8 * size(u, kind=c_size_t))
end program
