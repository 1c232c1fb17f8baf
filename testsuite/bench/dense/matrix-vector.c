/* The power method: one matrix-vector product after another.  */

#include "../bench.h"

KERNEL void
apply (int n, double *y, const double *a, const double *x)
{
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    {
      double sum = 0;
      for (int j = 0; j < n; j++)
        sum += a[i * n + j] * x[j];
      y[i] = 2 * sum / n;
    }
}

int
main (void)
{
  int n = 1201;
  double *a = bench_doubles (n * n), *x = bench_doubles (n),
         *y = bench_doubles (n);
  bench_start ();
  for (int step = 0; step < 100; step++)
    {
      apply (n, y, a, x);
      apply (n, x, a, y);
    }
  bench_finish (x, n * sizeof *x);
  return 0;
}
