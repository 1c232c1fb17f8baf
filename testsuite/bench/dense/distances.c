/* The distance from each of one set of points to each of another.  */

#include "../bench.h"

#include <math.h>

KERNEL void
distances (int n, int m, int dims, double *out, const double *p,
           const double *q)
{
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      {
        double sum = 0;
        for (int d = 0; d < dims; d++)
          {
            double gap = p[i * dims + d] - q[j * dims + d];
            sum += gap * gap;
          }
        out[i * m + j] = sqrt (sum);
      }
}

int
main (void)
{
  int n = 1901, m = 1709, dims = 131;
  double *p = bench_doubles (n * dims), *q = bench_doubles (m * dims),
         *out = bench_doubles (n * m);
  bench_start ();
  distances (n, m, dims, out, p, q);
  bench_finish (out, n * m * sizeof *out);
  return 0;
}
