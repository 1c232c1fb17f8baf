/* Pointers and sizes held in structs: a matrix times a transposed one.  */

#include "../bench.h"

struct matrix
{
  int rows, columns;
  double *cells;
};

KERNEL void
multiply (struct matrix *c, const struct matrix *a, const struct matrix *b)
{
#pragma omp parallel for
  for (int i = 0; i < c->rows; i++)
    for (int j = 0; j < c->columns; j++)
      for (int k = 0; k < a->columns; k++)
        c->cells[i * c->columns + j]
            += a->cells[i * a->columns + k] * b->cells[j * b->columns + k];
}

int
main (void)
{
  struct matrix a = { 757, 601, bench_doubles (757 * 601) };
  struct matrix b = { 709, 601, bench_doubles (709 * 601) };
  struct matrix c = { 757, 709, bench_doubles (757 * 709) };
  bench_start ();
  multiply (&c, &a, &b);
  bench_finish (c.cells, c.rows * c.columns * sizeof *c.cells);
  return 0;
}
