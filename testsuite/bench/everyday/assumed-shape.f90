! Assumed-shape arrays: the dot product of each pair of columns.
module kernels
  implicit none
contains
  subroutine gram(g, a)
    real(8), intent(out) :: g(:, :)
    real(8), intent(in) :: a(:, :)
    real(8) :: total
    integer :: i, j, k
    !$omp parallel do private(total)
    do j = 1, size(g, 2)
      do i = 1, size(g, 1)
        total = 0
        do k = 1, size(a, 1)
          total = total + a(k, i) * a(k, j)
        end do
        g(i, j) = total
      end do
    end do
  end subroutine
end module

program main
  use iso_c_binding
  use kernels
  implicit none
  include "../bench.inc"
  real(8), allocatable :: a(:, :), g(:, :)
  integer :: n

  n = bench_opaque(733)
  allocate(a(n - 72, n), g(n, n))
  call bench_fill(a, size(a, kind=c_size_t))
  call bench_fill(g, size(g, kind=c_size_t))
  call bench_start()
  call gram(g, a)
  call bench_finish(g, 8 * size(g, kind=c_size_t))
end program
