/* Calls to libm, which may set errno: normal deviates, then a sigmoid.  */

#include "../bench.h"

#include <math.h>

KERNEL void
transform (int n, double *u, const double *v)
{
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    {
      double normal
          = sqrt (-2 * log (1 - u[i])) * cos (6.283185307179586 * v[i]);
      u[i] = 1 / (1 + exp (-normal));
    }
}

int
main (void)
{
  int n = 1000003;
  double *u = bench_doubles (n), *v = bench_doubles (n);
  bench_start ();
  for (int pass = 0; pass < 6; pass++)
    transform (n, u, v);
  bench_finish (u, n * sizeof *u);
  return 0;
}
