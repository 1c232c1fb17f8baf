/* The softened gravity on each of N bodies from all of them.  */

#include "../bench.h"

#include <math.h>

KERNEL void
gravity (int n, double pull[3][n], const double *x, const double *y,
         const double *z, const double *mass)
{
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    {
      double ax = 0, ay = 0, az = 0;
      for (int j = 0; j < n; j++)
        {
          double dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
          double square = dx * dx + dy * dy + dz * dz + 1e-4;
          double weight = mass[j] / (square * sqrt (square));
          ax += weight * dx;
          ay += weight * dy;
          az += weight * dz;
        }
      pull[0][i] = ax;
      pull[1][i] = ay;
      pull[2][i] = az;
    }
}

int
main (void)
{
  int n = 7001;
  double *x = bench_doubles (n), *y = bench_doubles (n),
         *z = bench_doubles (n), *mass = bench_doubles (n),
         *pull = bench_doubles (3 * n);
  bench_start ();
  gravity (n, (void *)pull, x, y, z, mass);
  bench_finish (pull, 3 * n * sizeof *pull);
  return 0;
}
