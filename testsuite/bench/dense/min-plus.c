/* The cheapest routes of two hops: a product in the min-plus semiring.  */

#include "../bench.h"

KERNEL void
two_hops (int n, float *route, const float *cost)
{
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      {
        float best = 1e30f;
        for (int k = 0; k < n; k++)
          {
            float via = cost[i * n + k] + cost[k * n + j];
            best = via < best ? via : best;
          }
        route[i * n + j] = best;
      }
}

int
main (void)
{
  int n = 643;
  float *cost = bench_floats (n * n), *route = bench_floats (n * n);
  bench_start ();
  two_hops (n, route, cost);
  bench_finish (route, n * n * sizeof *route);
  return 0;
}
