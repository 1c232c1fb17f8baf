/* A reduction into an array: the brightness of an image's pixels.  */

#include "../bench.h"

KERNEL void
tally (int n, const unsigned char *rgb, int *bins)
{
#pragma omp parallel for reduction(+ : bins[:256])
  for (int i = 0; i < n; i++)
    bins[(77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2])
         >> 8]++;
}

int
main (void)
{
  int n = 2000003;
  unsigned char *rgb = bench_bytes (3 * n);
  int bins[256] = { 0 };
  bench_start ();
  for (int frame = 0; frame < 100; frame++)
    tally (n, rgb, bins);
  bench_finish (bins, sizeof bins);
  return 0;
}
