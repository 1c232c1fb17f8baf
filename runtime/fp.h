/* Lend the caller's floating-point environment to a worker.
   SPDX-License-Identifier: MIT

   <fenv.h> serves every target.  On x86-64 its functions always save and load
   the whole x87 state, which is slow next to a short region, so the control
   registers are handled directly there.  */

#ifndef DOALL_RT_FP_H
#define DOALL_RT_FP_H

#include "base.h"

#if defined __x86_64__ && !defined DOALL_RT_PORTABLE_FP
#define DOALL_RT_X86_FP 1
struct fp_env
{
  uint32_t mxcsr;
  uint16_t x87_control, x87_flags;
};
#else
#include <fenv.h>
struct fp_env
{
  fenv_t fenv;
};
#endif

/* Would some floating-point exception trap on this thread?  */
HIDDEN bool doall_rt_fp_traps (void);

HIDDEN void doall_rt_fp_save (struct fp_env *env);

/* Take on the modes of ENV, with no exception flag set.  */
HIDDEN void doall_rt_fp_adopt (const struct fp_env *env);

/* Go back to ENV.  Returns the flags that were set until now.  */
HIDDEN int doall_rt_fp_restore (const struct fp_env *env);

/* Set FLAGS, a union of results of doall_rt_fp_restore, and no others.  */
HIDDEN void doall_rt_fp_raise (int flags);

#endif
