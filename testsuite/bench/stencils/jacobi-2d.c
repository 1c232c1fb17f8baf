/* Jacobi's method for Poisson's equation, copying back after each step.  */

#include "../bench.h"

KERNEL void
relax (int steps, int n, int m, double u[n][m], double next[n][m],
       double source[n][m])
{
  for (int t = 0; t < steps; t++)
    {
#pragma omp parallel for
      for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < m - 1; j++)
          next[i][j] = 0.25
                       * (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]
                          - source[i][j]);
#pragma omp parallel for
      for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < m - 1; j++)
          u[i][j] = next[i][j];
    }
}

int
main (void)
{
  int n = 1531, m = 1423;
  double *u = bench_doubles (n * m), *next = bench_doubles (n * m),
         *source = bench_doubles (n * m);
  bench_start ();
  relax (75, n, m, (void *)u, (void *)next, (void *)source);
  bench_finish (u, n * m * sizeof *u);
  return 0;
}
