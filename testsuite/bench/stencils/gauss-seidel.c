/* Over-relaxation in place.  No loop is parallel as written.  */

#include "../bench.h"

KERNEL void
relax (int sweeps, int n, int m, double u[n][m])
{
  for (int t = 0; t < sweeps; t++)
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < m - 1; j++)
        u[i][j]
            = 0.375 * (u[i - 1][j] + u[i][j - 1] + u[i][j + 1] + u[i + 1][j])
              - 0.5 * u[i][j];
}

int
main (void)
{
  int n = 1013, m = 947;
  double *u = bench_doubles (n * m);
  bench_start ();
  relax (43, n, m, (void *)u);
  bench_finish (u, n * m * sizeof *u);
  return 0;
}
