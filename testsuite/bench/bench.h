/* Inputs, timing and hashing for the benchmark's programs.  These functions
   are compiled apart, by plain GCC, so every tool gets the same ones.  */

#ifndef BENCH_H
#define BENCH_H

#include <stddef.h>

/* Hides a kernel's arguments from the optimizer.  */
#ifdef __clang__
#define KERNEL __attribute__ ((noinline))
#else
#define KERNEL __attribute__ ((noipa))
#endif

#ifdef __cplusplus
extern "C"
{
#endif

  /* Fill CELLS with repeatable values between 0 and 1.  */
  void bench_fill (double *cells, size_t count);

  /* New arrays of repeatable values, below 1 or below LIMIT.  They last until
     the program ends.  */
  double *bench_doubles (size_t count);
  float *bench_floats (size_t count);
  int *bench_ints (size_t count, int limit);
  unsigned char *bench_bytes (size_t count);

  /* VALUE, of which the compiler then knows nothing.  */
  int bench_opaque (int value);

  /* The least seconds that one of RUN's TIMES takes, in batches of a few
     milliseconds.  */
  double bench_each (void (*run) (void *data, long times), void *data);

  void bench_start (void);

  /* Print the seconds since bench_start, and a hash of RESULT.  */
  void bench_finish (const void *result, size_t bytes);

#ifdef __cplusplus
}
#endif

#endif
