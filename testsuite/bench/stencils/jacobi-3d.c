/* A seven-point smoother, from one grid to another and back.  */

#include "../bench.h"

KERNEL void
smooth (int steps, int n, double u[n][n][n], double v[n][n][n])
{
  for (int t = 0; t < steps; t++)
    {
#pragma omp parallel for
      for (int z = 1; z < n - 1; z++)
        for (int y = 1; y < n - 1; y++)
          for (int x = 1; x < n - 1; x++)
            v[z][y][x]
                = 0.4 * u[z][y][x]
                  + 0.1
                        * (u[z - 1][y][x] + u[z + 1][y][x] + u[z][y - 1][x]
                           + u[z][y + 1][x] + u[z][y][x - 1] + u[z][y][x + 1]);
#pragma omp parallel for
      for (int z = 1; z < n - 1; z++)
        for (int y = 1; y < n - 1; y++)
          for (int x = 1; x < n - 1; x++)
            u[z][y][x]
                = 0.4 * v[z][y][x]
                  + 0.1
                        * (v[z - 1][y][x] + v[z + 1][y][x] + v[z][y - 1][x]
                           + v[z][y + 1][x] + v[z][y][x - 1] + v[z][y][x + 1]);
    }
}

int
main (void)
{
  int n = 149;
  double *u = bench_doubles (n * n * n), *v = bench_doubles (n * n * n);
  bench_start ();
  smooth (35, n, (void *)u, (void *)v);
  bench_finish (u, n * n * n * sizeof *u);
  return 0;
}
