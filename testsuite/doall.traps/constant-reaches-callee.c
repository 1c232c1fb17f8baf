/* A callee that is not inlined calls libm with its caller's constant. */
#include "case.h"
#include <math.h>
enum { N = 300 };
static double a[N][N], b[N][N];
KERNEL void row (int n, double *to, const double *from, double power, double volume)
{
  for (int j = 0; j < n; j++)
    to[j] = pow (from[j], power) * cbrt (volume);
}
KERNEL void f (int n)
{
  for (int i = 0; i < n; i++)
    row (n, a[i], b[i], -1, 27);
}
__attribute__ ((noinline, noclone)) void cell (int n, double *to, const double *from, double power, double volume)
{
  for (int j = 0; j < n; j++)
    to[j] = pow (from[j], power) + cbrt (volume);
}
KERNEL void g (int n)
{
  for (int i = 0; i < n; i++)
    cell (n, b[i], a[i], 2, 2);
}
int main (void)
{
  FILL_DOUBLES (b);
  f (N);
  g (N);
  HASH (a), HASH (b);
  return report ();
}
