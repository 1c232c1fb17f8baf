! The loops of Fortran, written and implied.
module constructs
  private
  public :: work
contains
  subroutine work(n, a, b, u, t)
    integer :: n, i, j, k
    real(8) :: a(n), b(:), u(n, n), t, s
    outer: do i = 2, & ! loop: SEQUENTIAL "do i = 2, n" "a(i) (11:7) is read as a(i-1) (11:14)" "a(i+1) (12:11) is overwritten"
        n - 1
      a(i) = a(i-1) * b(i) &
        / a(i+1)
      DO J = 1, N - 1 ! loop: "u(i,j+1) (" "halo [0, 1]"
        u(i,j) = u(i-1,j) * u(i,j+1)
      ENDDO
    end do outer
    do concurrent (i = 1:n, j = 1:n) ! loop: PARALLEL "do concurrent (i = 1:n, j = 1:n)"
      u(i, j) = a(i) + j
    end do
    do concurrent (j = 1:n) ! loop: PARALLEL
      do concurrent (i = 1:n) ! loop: PARALLEL
        u(i, j) = u(i, j) * a(j)
      end do
    end do
    do concurrent (j = 1:n) ! loop: PARALLEL
      u(:, j) = u(:, j) + 1 ! loop: PARALLEL "u(:, j) = u(:, j) + 1"
    end do
    forall (i = 1:n) a(i) = b(i) ! loop: PARALLEL "b in blocks"
    s = t
    do while (s > 1) ! loop: SEQUENTIAL "s does not move by a fixed step"
      s = s / 2
    end do
    do ! loop: SEQUENTIAL
      s = s * 2
      if (s > 100) exit
      u = u + s ! loop: PARALLEL
    end do
    where (a > 0) a = 1 ! loop: PARALLEL mask
10  s = s - 1 ! loop: SEQUENTIAL "goto 10"
    if (s > 3) goto 10
    do 20 k = 1, n, 2 ! loop: PARALLEL "privatization: t2" !"privatization: k"
      t2 = real(a(k))
      b(k) = t2 * s
20  continue
    do i = 1, n ! loop: "an input or output statement" !_gfortran
      print *, a(i) ! The word do, and an 'unclosed string
    end do
    do i = 1, 0 ! loop: REMOVED
      a(i) = 0
    end do
  contains
    subroutine never(a)
      real(8) :: a(9)
      integer :: i
      do i = 1, 9 ! loop: REMOVED "never used"
        a(i) = 0
      end do
    end subroutine
  end subroutine
end module

! Nothing keeps rows apart that are laid out by hand.
subroutine flat(x, m, n, l)
  integer :: m, n, l, i, j
  real(8) :: x(*)
  do j = 1, l ! loop: "the rows of x do not overlap"
    do i = 1, n ! loop: PARALLEL
      x(i + m * j) = x(i + m * j) * 2 + j
    end do
  end do
end subroutine
