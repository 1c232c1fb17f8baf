/* Workers compute in the caller's floating-point environment, hand back their
   flags, and return to their own.  */

#include "check.h"

#include <fenv.h>
#include <float.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

static volatile double zero = 0, one = 1, three = 3, tiny = DBL_MIN, result;
static volatile long double long_zero = 0, long_huge = LDBL_MAX, long_result;

static void
divide (void)
{
  result = one / three;
  long_result = (long_zero + 1) / 3;
}

static void
divide_by_zero (void)
{
  result = one / zero;
}

static void
make_long_nan (void)
{
  long_result = long_zero / 0.0L;
}

static void
check_rounding (int mode)
{
  fesetround (mode);
  divide ();
  double expected = result;
  long double long_expected = long_result;
  result = long_result = 0;
  on_a_worker (divide);
  CHECK (result == expected && long_result == long_expected);
  CHECK (fegetround () == mode);
  fesetround (FE_TONEAREST);
}

static void
check_flags (void (*action) (void), int before, int after)
{
  feclearexcept (FE_ALL_EXCEPT);
  feraiseexcept (before);
  on_a_worker (action);
  CHECK (fetestexcept (FE_ALL_EXCEPT) == after);
}

static void
underflow (void)
{
  result = tiny / three;
}

static void
check_flush_to_zero (void)
{
#ifdef __x86_64__
  _MM_SET_FLUSH_ZERO_MODE (_MM_FLUSH_ZERO_ON);
  on_a_worker (underflow);
  _MM_SET_FLUSH_ZERO_MODE (_MM_FLUSH_ZERO_OFF);
  CHECK (result == 0);
#endif
  on_a_worker (underflow);
  CHECK (result > 0);
}

int
main (void)
{
  omp_set_num_threads (2);
  on_a_worker (NULL);

  /* The program leaves a mode and a flag of its own on the pool's thread.  */
#pragma omp parallel
  if (omp_get_thread_num () == 1)
    {
      fesetround (FE_TOWARDZERO);
      feclearexcept (FE_ALL_EXCEPT);
      long_huge = long_huge * 2;
    }

  check_rounding (FE_UPWARD);
  check_rounding (FE_DOWNWARD);
  check_rounding (FE_TONEAREST);
  check_flush_to_zero ();
  check_flags (NULL, 0, 0);
  check_flags (divide_by_zero, 0, FE_DIVBYZERO);
  check_flags (make_long_nan, FE_DIVBYZERO, FE_DIVBYZERO | FE_INVALID);
  check_flags (divide, 0, FE_INEXACT);

#pragma omp parallel
  if (omp_get_thread_num () == 1)
    {
      CHECK (fegetround () == FE_TOWARDZERO);
      CHECK (fetestexcept (FE_ALL_EXCEPT) == (FE_OVERFLOW | FE_INEXACT));
    }

  /* Some processors cannot trap.  */
  feclearexcept (FE_ALL_EXCEPT);
  if (feenableexcept (FE_DIVBYZERO) != -1)
    CHECK (run_sum (DOALL_RT_FORCED, 8) == REFUSED);
  fedisableexcept (FE_ALL_EXCEPT);
  CHECK (run_sum (DOALL_RT_FORCED, 8) != REFUSED);
  return 0;
}
