/* A pointer walk with a != exit: a Newton step toward each cube root.  */

#include "../bench.h"

KERNEL void
refine (double *begin, double *end, const double *cube)
{
#pragma omp parallel for linear(cube)
  for (double *root = begin; root != end; root++)
    *root = (2 * *root + *cube++ / (*root * *root)) / 3;
}

int
main (void)
{
  size_t n = 1000003;
  double *roots = bench_doubles (n), *cubes = bench_doubles (n);
  bench_start ();
  for (int step = 0; step < 250; step++)
    refine (roots, roots + n, cubes);
  bench_finish (roots, n * sizeof *roots);
  return 0;
}
