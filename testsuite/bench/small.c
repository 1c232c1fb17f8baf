/* Print doall's speed-up on small inputs, for which each kernel is called over
   and over.  */

#include "small.h"

#include "bench.h"

#include <stdio.h>

enum
{
  LEAST_SIZE = 4,
  MOST_SIZE = 256,
  /* The excess keeps the arrays out of each other's sets in the cache.  */
  CELLS = MOST_SIZE * MOST_SIZE + 136
};

struct call
{
  const struct small_kernel *kernel;
  int n;
  double *cells;
};

static void
run (void *data, long times)
{
  const struct call *call = data;
  double *a = call->cells, *b = a + CELLS, *c = b + CELLS;
  for (long i = 0; i < times; i++)
    call->kernel->run (call->n, a, b, c);
}

static double
seconds_for (const struct small_kernel *kernel, int n, double *cells)
{
  bench_fill (cells, (size_t)3 * CELLS);
  return bench_each (run, &(struct call){ kernel, n, cells });
}

int
main (void)
{
  double *cells = bench_doubles ((size_t)3 * CELLS);
  printf ("%-16s", "n");
  for (int n = LEAST_SIZE; n <= MOST_SIZE; n *= 2)
    printf ("%8d", n);
  for (int i = 0; i < N_SMALL_KERNELS; i++)
    {
      printf ("\n%-16s", plain_kernels[i].name);
      for (int n = LEAST_SIZE; n <= MOST_SIZE; n *= 2)
        {
          double plain = seconds_for (&plain_kernels[i], n, cells);
          printf ("%8.2f", plain / seconds_for (&doall_kernels[i], n, cells));
        }
    }
  printf ("\n");
  return 0;
}
