/* A scratch array that all iterations share: tridiagonal systems.  */

#include "../bench.h"

enum
{
  LENGTH = 509
};

KERNEL void
solve (int systems, double x[][LENGTH], double diagonal[][LENGTH])
{
  double ratio[LENGTH];
#pragma omp parallel for private(ratio)
  for (int s = 0; s < systems; s++)
    {
      ratio[0] = 0;
      for (int i = 1; i < LENGTH; i++)
        {
          ratio[i] = 1 / (2.5 + diagonal[s][i] - ratio[i - 1]);
          x[s][i] = (x[s][i] + x[s][i - 1]) * ratio[i];
        }
      for (int i = LENGTH - 2; i >= 0; i--)
        x[s][i] += ratio[i] * x[s][i + 1];
    }
}

int
main (void)
{
  int systems = 2003;
  double *diagonal = bench_doubles (systems * LENGTH),
         *x = bench_doubles (systems * LENGTH);
  bench_start ();
  for (int step = 0; step < 25; step++)
    solve (systems, (void *)x, (void *)diagonal);
  bench_finish (x, systems * LENGTH * sizeof *x);
  return 0;
}
