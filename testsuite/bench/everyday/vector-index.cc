/* std::vector, indexed up to its size: a filter with many taps.  */

#include "../bench.h"

#include <vector>

KERNEL void
filter (std::vector<double> &out, const std::vector<double> &in,
        const std::vector<double> &taps)
{
#pragma omp parallel for
  for (size_t i = 0; i < out.size (); i++)
    {
      double sum = 0;
      for (size_t k = 0; k < taps.size (); k++)
        sum += taps[k] * in[i + k];
      out[i] = sum;
    }
}

int
main ()
{
  std::vector<double> in (1500007), taps (211),
      out (in.size () - taps.size ());
  bench_fill (in.data (), in.size ());
  bench_fill (taps.data (), taps.size ());
  bench_start ();
  filter (out, in, taps);
  bench_finish (out.data (), out.size () * sizeof out[0]);
  return 0;
}
