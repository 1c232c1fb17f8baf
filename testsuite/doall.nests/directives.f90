! Fortran spells the pragmas as comments.
subroutine scatter(to, from, at, n)
  implicit none
  integer, intent(in) :: n, from(n), at(n)
  integer, intent(inout) :: to(n)
  integer :: i
  !DOALL$ independent
  do i = 1, n ! expect: parallel threads
    to(at(i)) = to(at(i)) + from(i)
  end do
  !doall$ off
  do i = 1, n ! expect: parallel untouched
    to(i) = ieor(to(i), i)
  end do
end subroutine

program directives
  implicit none
  integer, volatile :: n = 200003
  integer, allocatable :: a(:), b(:), at(:)
  integer :: i
  allocate (a(n), b(n), at(n))
  call fill(a, n)
  call fill(b, n)
  at(1) = 1
  do i = 2, n
    at(i) = mod(at(i - 1) + 7918, n) + 1
  end do
  call scatter(a, b, at, n)
  call report(a, n)
  deallocate (a, b, at)
contains
  include '../doall.traps/case.inc'
end program
