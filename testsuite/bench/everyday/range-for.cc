/* Range-for: replace each value by a polynomial of it.  */

#include "../bench.h"

#include <vector>

KERNEL void
evaluate (std::vector<double> &values, const std::vector<double> &coefficients)
{
#pragma omp parallel for
  for (double &x : values)
    {
      double sum = 0;
      for (double coefficient : coefficients)
        sum = sum * x + coefficient;
      x = sum;
    }
}

int
main ()
{
  std::vector<double> values (2000003), coefficients (101);
  bench_fill (values.data (), values.size ());
  bench_fill (coefficients.data (), coefficients.size ());
  bench_start ();
  evaluate (values, coefficients);
  bench_finish (values.data (), values.size () * sizeof values[0]);
  return 0;
}
