! Allocatable arrays in a module: waves on a membrane.
module kernels
  implicit none
  real(8), allocatable :: height(:, :), speed(:, :)
contains
  subroutine propagate(steps)
    integer, intent(in) :: steps
    integer :: i, j, t
    do t = 1, steps
      !$omp parallel do
      do j = 2, size(height, 2) - 1
        do i = 2, size(height, 1) - 1
          speed(i, j) = speed(i, j) + 0.2d0 * (height(i - 1, j) &
            + height(i + 1, j) + height(i, j - 1) + height(i, j + 1) &
            - 4 * height(i, j))
        end do
      end do
      !$omp parallel do
      do j = 2, size(height, 2) - 1
        do i = 2, size(height, 1) - 1
          height(i, j) = height(i, j) + speed(i, j)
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
  integer :: n

  n = bench_opaque(1201)
  allocate(height(n, n), speed(n, n))
  call bench_fill(height, size(height, kind=c_size_t))
  call bench_fill(speed, size(speed, kind=c_size_t))
  call bench_start()
  call propagate(bench_opaque(190))
  call bench_finish(height, 8 * size(height, kind=c_size_t))
end program
