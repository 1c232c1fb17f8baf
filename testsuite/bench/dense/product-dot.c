/* A matrix product with a scalar accumulator.  */

#include "../bench.h"

KERNEL void
product (int n, int m, int depth, double c[n][m], double a[n][depth],
         double b[depth][m])
{
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      {
        double sum = 0;
        for (int k = 0; k < depth; k++)
          sum += a[i][k] * b[k][j];
        c[i][j] = sum;
      }
}

int
main (void)
{
  int n = 701, m = 653, depth = 617;
  double *a = bench_doubles (n * depth), *b = bench_doubles (depth * m),
         *c = bench_doubles (n * m);
  bench_start ();
  product (n, m, depth, (void *)c, (void *)a, (void *)b);
  bench_finish (c, n * m * sizeof *c);
  return 0;
}
