/* Gaussian elimination in place, on a matrix that needs no pivoting.  */

#include "../bench.h"

KERNEL void
factor (int n, double a[n][n])
{
  for (int k = 0; k < n; k++)
    {
#pragma omp parallel for
      for (int i = k + 1; i < n; i++)
        {
          a[i][k] /= a[k][k];
          for (int j = k + 1; j < n; j++)
            a[i][j] -= a[i][k] * a[k][j];
        }
    }
}

int
main (void)
{
  int n = 1459;
  double *a = bench_doubles (n * n);
  for (int i = 0; i < n; i++)
    a[i * n + i] += n;
  bench_start ();
  factor (n, (void *)a);
  bench_finish (a, n * n * sizeof *a);
  return 0;
}
