/* Indirect reads: a sparse matrix in compressed rows, times a vector.  */

#include "../bench.h"

KERNEL void
multiply (int n, double *y, const int *start, const int *column,
          const double *value, const double *x)
{
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    {
      double sum = 0;
      for (int at = start[i]; at < start[i + 1]; at++)
        sum += value[at] * x[column[at]];
      y[i] = sum;
    }
}

int
main (void)
{
  int n = 60013;
  int *start = bench_ints (n + 1, 41);
  start[0] = 0;
  for (int i = 0; i < n; i++)
    start[i + 1] += start[i];
  int *column = bench_ints (start[n], n);
  double *value = bench_doubles (start[n]), *x = bench_doubles (n),
         *y = bench_doubles (n);
  bench_start ();
  for (int step = 0; step < 75; step++)
    {
      multiply (n, y, start, column, value, x);
      multiply (n, x, start, column, value, y);
    }
  bench_finish (x, n * sizeof *x);
  return 0;
}
