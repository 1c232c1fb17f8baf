/* Read and set the floating-point environment.  SPDX-License-Identifier: MIT

   There are two versions of each function of fp.h: one on the SSE and x87
   registers, and one on <fenv.h>.  */

#include "fp.h"

#ifdef DOALL_RT_X86_FP

enum
{
  /* The six exceptions have the same bits in MXCSR and in the x87 status and
     control words.  MXCSR has their masks further up.  */
  EXCEPTIONS = 0x3f,
  MXCSR_MASK_SHIFT = 7
};

void
doall_rt_fp_save (struct fp_env *env)
{
  uint16_t status;
  __asm__ volatile ("stmxcsr %0" : "=m"(env->mxcsr));
  __asm__ volatile ("fnstcw %0" : "=m"(env->x87_control));
  __asm__ volatile ("fnstsw %0" : "=a"(status));
  env->x87_flags = status & EXCEPTIONS;
}

static void
set_x87_flags (uint16_t flags)
{
  struct
  {
    uint32_t control, status, rest[5];
  } state;
  __asm__ volatile ("fnstenv %0" : "=m"(state));
  state.status = (state.status & ~EXCEPTIONS) | flags;
  __asm__ volatile ("fldenv %0" : : "m"(state));
}

/* Change the environment from OLD to NEW, loading only what differs.  */
static void
change (const struct fp_env *old, const struct fp_env *new)
{
  if (old->mxcsr != new->mxcsr)
    __asm__ volatile ("ldmxcsr %0" : : "m"(new->mxcsr));
  if (old->x87_flags != new->x87_flags)
    set_x87_flags (new->x87_flags);
  if (old->x87_control != new->x87_control)
    __asm__ volatile ("fldcw %0" : : "m"(new->x87_control));
}

bool
doall_rt_fp_traps (void)
{
  uint32_t mxcsr;
  uint16_t control;
  __asm__ volatile ("stmxcsr %0" : "=m"(mxcsr));
  __asm__ volatile ("fnstcw %0" : "=m"(control));
  return (mxcsr >> MXCSR_MASK_SHIFT & control & EXCEPTIONS) != EXCEPTIONS;
}

void
doall_rt_fp_adopt (const struct fp_env *env)
{
  struct fp_env old, new = { env->mxcsr & ~EXCEPTIONS, env->x87_control, 0 };
  doall_rt_fp_save (&old);
  change (&old, &new);
}

int
doall_rt_fp_restore (const struct fp_env *env)
{
  struct fp_env old;
  doall_rt_fp_save (&old);
  change (&old, env);
  return (old.mxcsr | old.x87_flags) & EXCEPTIONS;
}

/* fetestexcept reads both units, so the flags of both can go to MXCSR.  */
void
doall_rt_fp_raise (int flags)
{
  struct fp_env old;
  doall_rt_fp_save (&old);
  struct fp_env new = old;
  new.mxcsr |= flags;
  change (&old, &new);
}

#else

bool
doall_rt_fp_traps (void)
{
  return fegetexcept () > 0;
}

void
doall_rt_fp_save (struct fp_env *env)
{
  fegetenv (&env->fenv);
}

void
doall_rt_fp_adopt (const struct fp_env *env)
{
  fesetenv (&env->fenv);
  feclearexcept (FE_ALL_EXCEPT);
}

int
doall_rt_fp_restore (const struct fp_env *env)
{
  int flags = fetestexcept (FE_ALL_EXCEPT);
  fesetenv (&env->fenv);
  return flags;
}

/* feraiseexcept may add "inexact" to an overflow or underflow.  */
void
doall_rt_fp_raise (int flags)
{
  flags |= fetestexcept (FE_ALL_EXCEPT);
  feraiseexcept (flags);
  feclearexcept (FE_ALL_EXCEPT & ~flags);
}

#endif
