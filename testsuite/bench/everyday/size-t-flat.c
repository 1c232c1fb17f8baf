/* Flat indexes in size_t: divide each row by its sum.  */

#include "../bench.h"

KERNEL void
normalize (size_t rows, size_t columns, double *a)
{
#pragma omp parallel for
  for (size_t i = 0; i < rows; i++)
    {
      double sum = 0;
      for (size_t j = 0; j < columns; j++)
        sum += a[i * columns + j];
      for (size_t j = 0; j < columns; j++)
        a[i * columns + j] = a[i * columns + j] / sum + 0.5;
    }
}

int
main (void)
{
  size_t rows = 907, columns = 1009;
  double *a = bench_doubles (rows * columns);
  bench_start ();
  for (int pass = 0; pass < 170; pass++)
    normalize (rows, columns, a);
  bench_finish (a, rows * columns * sizeof *a);
  return 0;
}
