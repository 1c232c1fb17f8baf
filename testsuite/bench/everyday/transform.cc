/* std::transform with a lambda.  The loop is the library's, so it has no
   place for a directive.  */

#include "../bench.h"

#include <algorithm>
#include <cmath>
#include <vector>

KERNEL void
blend (std::vector<double> &x, const std::vector<double> &y, double gain)
{
  std::transform (x.begin (), x.end (), y.begin (), x.begin (),
                  [gain] (double a, double b) {
                    return gain * std::sqrt (a * a + b * b) / (1 + a);
                  });
}

int
main ()
{
  std::vector<double> x (500009), y (x.size ());
  bench_fill (x.data (), x.size ());
  bench_fill (y.data (), y.size ());
  bench_start ();
  for (int pass = 0; pass < 150; pass++)
    blend (x, y, 0.7);
  bench_finish (x.data (), x.size () * sizeof x[0]);
  return 0;
}
