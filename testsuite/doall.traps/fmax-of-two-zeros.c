/* The order of fmax's operands decides the sign of a zero. */
#include "case.h"
#include <math.h>
enum { N = 100000 };
static double a[N], b[N], c[N], d[N], e[N];
KERNEL void f (int n, double low)
{
  for (int i = 0; i < n; i++)
    c[i] = fmax (a[i], low) * (exp (b[i]) + 1);
  for (int i = 0; i < n; i++)
    d[i] = fmin (low, a[i]) * (sin (b[i]) + 1);
  for (int i = 0; i < n; i++)
    {
      double x = a[i] * 3, y = b[i] * 5;
      e[i] = fmax (y, x) * exp (x + y);
    }
}
int main (void)
{
  for (int i = 0; i < N; i++)
    a[i] = next_random () & 1 ? 0.0 : -0.0, b[i] = next_random () & 1 ? 0.0 : -0.0;
  f (N, -0.0);
  HASH (c), HASH (d), HASH (e);
  return report ();
}
