! flags: -cpp -fno-inline
! The user's word holds only if a macro is defined, which it is not.
subroutine follow(n, a, from)
  integer :: n, a(n), from(n), i
#ifdef PERMUTATION
  !DOALL$ independent
#endif
  do i = 1, n ! expect: carried
    a(i) = mod(a(from(i)) * 3 + i, 1001)
  end do
end subroutine

program main
  integer, parameter :: n = 100000
  integer :: a(n), from(n), i
  a = 1
  do i = 1, n
    from(i) = max(1, i - 1)
  end do
  call follow(n, a, from)
  print *, sum(a)
end program
