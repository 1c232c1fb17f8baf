/* The first point that lies farthest in a direction.  OpenMP has no clause
   for this reduction.  */

#include "../bench.h"

KERNEL int
farthest (int n, const double *x, const double *y, double dx, double dy)
{
  double best = -1e300;
  int where = -1;
  for (int i = 0; i < n; i++)
    {
      double reach = dx * x[i] + dy * y[i];
      if (reach > best)
        {
          best = reach;
          where = i;
        }
    }
  return where;
}

int
main (void)
{
  int n = 1000003;
  double *x = bench_doubles (n), *y = bench_doubles (n);
  int found[250];
  bench_start ();
  for (int turn = 0; turn < 250; turn++)
    found[turn] = farthest (n, x, y, turn - 120.5, 31);
  bench_finish (found, sizeof found);
  return 0;
}
