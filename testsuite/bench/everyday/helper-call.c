/* A call to a function that is not inlined, and that writes only through an
   argument: Runge-Kutta steps of many oscillators.  */

#include "../bench.h"

__attribute__ ((noinline)) static void
integrate (double *state, int steps)
{
  double x = state[0], v = state[1], dt = 0.01;
  for (int step = 0; step < steps; step++)
    {
      double mid_x = x + dt / 2 * v;
      double mid_v = v + dt / 2 * ((1 - x * x) * v - x);
      x += dt * mid_v;
      v += dt * ((1 - mid_x * mid_x) * mid_v - mid_x);
    }
  state[0] = x;
  state[1] = v;
}

KERNEL void
integrate_all (int n, double *states, int steps)
{
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    integrate (&states[2 * i], steps);
}

int
main (void)
{
  int n = 100003;
  double *states = bench_doubles (2 * n);
  bench_start ();
  integrate_all (n, states, 150);
  bench_finish (states, 2 * n * sizeof *states);
  return 0;
}
