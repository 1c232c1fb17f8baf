! Explicit-shape arrays: a matrix product.
module kernels
  implicit none
contains
  subroutine multiply(n, c, a, b)
    integer, intent(in) :: n
    real(8), intent(inout) :: c(n, n)
    real(8), intent(in) :: a(n, n), b(n, n)
    integer :: i, j, k
    !$omp parallel do
    do j = 1, n
      do k = 1, n
        do i = 1, n
          c(i, j) = c(i, j) + a(i, k) * b(k, j)
        end do
      end do
    end do
  end subroutine
end module

program main
  use iso_c_binding
  use kernels
  implicit none
  include "../bench.inc"
  real(8), allocatable :: a(:, :), b(:, :), c(:, :)
  integer :: n

  n = bench_opaque(1061)
  allocate(a(n, n), b(n, n), c(n, n))
  call bench_fill(a, size(a, kind=c_size_t))
  call bench_fill(b, size(b, kind=c_size_t))
  call bench_fill(c, size(c, kind=c_size_t))
  call bench_start()
  call multiply(n, c, a, b)
  call bench_finish(c, 8 * size(c, kind=c_size_t))
end program
