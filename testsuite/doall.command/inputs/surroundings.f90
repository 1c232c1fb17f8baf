! What stands around a loop, and forbids a directive or does not.

pure &
subroutine continued (n, a)
  integer, intent(in) :: n
  real, intent(inout) :: a(n)
  do i = 1, n
    a(i) = a(i) * 2
  end do
end

pure subroutine &
  & long (n, a)
  integer, intent(in) :: n
  real, intent(inout) :: a(n)
  do i = 1, n
    a(i) = a(i) * 2
  end do
end

subroutine bare (n, a)
  integer, intent(in) :: n
  real, intent(inout) :: a(n)
  ! Not pure.
  do i = 1, n ! patched
    a(i) = a(i) * 2
  end do
end

subroutine commented (n, a)
  integer, intent(in) :: n
  real, intent(inout) :: a(n)
  !$omp parallel do
  ! Why.

  do i = 1, n
    a(i) = a(i) * 2
  end do
end

subroutine hinted (n, a)
  integer, intent(in) :: n
  real, intent(inout) :: a(n)
  !GCC$ ivdep
  ! Why.
  do i = 1, n
    a(i) = a(i) * 2
  end do
end

subroutine after_a_region (n, a)
  integer, intent(in) :: n
  real, intent(inout) :: a(n)
  !$omp parallel do
  do i = 1, n
    a(i) = i
  end do
  !$omp end parallel do
  do i = 1, n ! patched
    a(i) = a(i) * 2
  end do
end

subroutine lone (n, a)
  integer, intent(in) :: n
  real, intent(inout) :: a(n)
  !$omp barrier
  ! Binds no loop.
  do i = 1, n ! patched
    a(i) = a(i) * 2
  end do
end
