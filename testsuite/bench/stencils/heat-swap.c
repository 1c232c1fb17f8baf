/* Heat flow on a plate, with two buffers that swap roles at each step.  */

#include "../bench.h"

KERNEL double *
diffuse (int steps, int n, int m, double *now, double *next)
{
  for (int t = 0; t < steps; t++)
    {
#pragma omp parallel for
      for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < m - 1; j++)
          {
            int at = i * m + j;
            next[at] = now[at]
                       + 0.2
                             * (now[at - m] + now[at + m] + now[at - 1]
                                + now[at + 1] - 4 * now[at]);
          }
      double *old = now;
      now = next;
      next = old;
    }
  return now;
}

int
main (void)
{
  int n = 1777, m = 1601;
  double *u = bench_doubles (n * m), *v = bench_doubles (n * m);
  bench_start ();
  const double *last = diffuse (101, n, m, u, v);
  bench_finish (last, n * m * sizeof *last);
  return 0;
}
