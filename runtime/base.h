/* What every file of the runtime uses.  SPDX-License-Identifier: MIT

   The runtime does no floating-point arithmetic, which would raise flags that
   the program can see.  Times are in nanoseconds.  */

#ifndef DOALL_RT_BASE_H
#define DOALL_RT_BASE_H

#include <errno.h>
#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <time.h>

#pragma GCC visibility push(hidden)
#include "doall-dynamic.h"
#include "doall-pyramid.h"
#pragma GCC visibility pop

#define HIDDEN __attribute__ ((visibility ("hidden")))

#define LOAD(object, order) atomic_load_explicit (object, memory_order_##order)
#define STORE(object, value, order)                                           \
  atomic_store_explicit (object, value, memory_order_##order)

enum
{
  CACHE_LINE = 64,
  MILLISECOND = 1000000,
  /* Turns of a waiting loop before it starts to yield.  */
  SPINS = 1024
};

static inline int64_t
min (int64_t a, int64_t b)
{
  return a < b ? a : b;
}

static inline int64_t
max (int64_t a, int64_t b)
{
  return a > b ? a : b;
}

static inline int64_t
clamp (int64_t x, int64_t low, int64_t high)
{
  return min (max (x, low), high);
}

/* For positive A and B.  */
static inline int64_t
divide_up (int64_t a, int64_t b)
{
  return (a - 1) / b + 1;
}

static inline int64_t
round_up (int64_t a, int64_t b)
{
  return (a + b - 1) / b * b;
}

static inline int64_t
now (void)
{
  struct timespec time;
  clock_gettime (CLOCK_MONOTONIC, &time);
  return (int64_t)time.tv_sec * 1000 * MILLISECOND + time.tv_nsec;
}

/* Let a moment pass in a waiting loop whose turns are counted in *TURNS.  */
static inline void
relax (int *turns)
{
  if (*turns >= SPINS)
    {
      int saved_errno = errno;
      sched_yield ();
      errno = saved_errno;
      return;
    }
  ++*turns;
#if defined __x86_64__ || defined __i386__
  __builtin_ia32_pause ();
#elif defined __aarch64__
  __asm__ volatile ("isb");
#endif
}

#endif
