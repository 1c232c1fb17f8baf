! GCC multiplies these powers out, but only after it has unrolled short loops.
subroutine pairs(n, a, b)
  integer :: n, i
  real(8) :: a(2, n), b(n)
  do i = 1, n
    a(:, i) = b(i)**[5, 7]
  end do
end subroutine

subroutine by_data(n, a, b, e)
  integer :: n, i, e(n)
  real(8) :: a(n), b(n)
  do i = 1, n ! expect: threads
    a(i) = a(i) + b(i)**e(i)
  end do
end subroutine

program main
  integer, parameter :: n = 20000
  real(8) :: a(2, n), b(n)
  integer :: e(n), i
  integer, volatile :: length = n
  do i = 1, n
    b(i) = 1 + i / 30011d0
    e(i) = mod(i, 9)
  end do
  call pairs(length, a, b)
  call by_data(length, a, b, e)
  print '(z16)', iparity(transfer(a, [0_8]))
end program
