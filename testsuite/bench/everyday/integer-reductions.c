/* Four integer reductions in one loop.  */

#include "../bench.h"

KERNEL void
summarize (int n, const int *values, unsigned key, unsigned results[4])
{
  unsigned sum = 0, parity = 0, least = ~0u, multiples = 0;
#pragma omp parallel for reduction(+ : sum, multiples) reduction(^ : parity) \
    reduction(min : least)
  for (int i = 0; i < n; i++)
    {
      unsigned mixed = (values[i] ^ key) * 2654435761u;
      sum += mixed >> 7;
      parity ^= mixed;
      least = mixed < least ? mixed : least;
      multiples += mixed % 7 == 0;
    }
  results[0] = sum;
  results[1] = parity;
  results[2] = least;
  results[3] = multiples;
}

int
main (void)
{
  int n = 2000003;
  int *values = bench_ints (n, 1 << 30);
  unsigned results[300][4];
  bench_start ();
  for (unsigned key = 0; key < 300; key++)
    summarize (n, values, key, results[key]);
  bench_finish (results, sizeof results);
  return 0;
}
