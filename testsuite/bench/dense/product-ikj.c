/* A product of flat matrices that updates a row at a time.  */

#include "../bench.h"

KERNEL void
product (int n, int m, int depth, double *c, const double *a, const double *b)
{
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    for (int k = 0; k < depth; k++)
      for (int j = 0; j < m; j++)
        c[i * m + j] += a[i * depth + k] * b[k * m + j];
}

int
main (void)
{
  int n = 1103, m = 1051, depth = 997;
  double *a = bench_doubles (n * depth), *b = bench_doubles (depth * m),
         *c = bench_doubles (n * m);
  bench_start ();
  product (n, m, depth, c, a, b);
  bench_finish (c, n * m * sizeof *c);
  return 0;
}
