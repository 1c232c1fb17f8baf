/* Matrices as arrays of pointers to rows: a product.  */

#include "../bench.h"

enum
{
  SIDE = 661
};

KERNEL void
multiply (int n, double **c, double **a, double **b)
{
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      {
        c[i][j] = 0;
        for (int k = 0; k < n; k++)
          c[i][j] += a[i][k] * b[k][j];
      }
}

int
main (void)
{
  static double *a[SIDE], *b[SIDE], *c[SIDE];
  double *result = bench_doubles (SIDE * SIDE);
  for (int i = 0; i < SIDE; i++)
    {
      a[i] = bench_doubles (SIDE);
      b[i] = bench_doubles (SIDE);
      c[i] = result + i * SIDE;
    }
  bench_start ();
  multiply (SIDE, c, a, b);
  bench_finish (result, SIDE * SIDE * sizeof *result);
  return 0;
}
