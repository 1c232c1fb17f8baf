/* An array of structs: particles in orbit around the origin.  */

#include "../bench.h"

#include <math.h>

struct particle
{
  double x, y, z, vx, vy, vz;
};

KERNEL void
advance (int n, struct particle *particles, double dt)
{
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    {
      struct particle *p = &particles[i];
      double square = p->x * p->x + p->y * p->y + p->z * p->z + 0.01;
      double kick = dt / (square * sqrt (square));
      p->vx -= kick * p->x;
      p->vy -= kick * p->y;
      p->vz -= kick * p->z;
      p->x += dt * p->vx;
      p->y += dt * p->vy;
      p->z += dt * p->vz;
    }
}

int
main (void)
{
  int n = 200003;
  struct particle *particles = (struct particle *)bench_doubles (6 * n);
  bench_start ();
  for (int step = 0; step < 200; step++)
    advance (n, particles, 0.001);
  bench_finish (particles, n * sizeof *particles);
  return 0;
}
