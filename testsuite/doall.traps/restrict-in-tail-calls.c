/* GCC turns tail calls into a loop, but "restrict" holds for each call. */
#include "case.h"
enum { N = 400, STEPS = 300 };
static double a[STEPS + 1][N];
KERNEL void f (int left, int n, double *restrict to, const double *restrict from)
{
  if (left == 0) /* expect: classes=none */
    return;
  for (int i = 0; i < n; i++)
    to[i] = from[n - 1 - i] / 2 + 1;
  f (left - 1, n, to + n, from + n);
}
KERNEL void g (int t, int n, double *restrict to, const double *restrict from)
{
  if (t == STEPS) /* expect: classes=none */
    return;
  for (int i = 0; i < n; i++)
    to[t * n + i] = from[t * n + n - 1 - i] / 3 + 1;
  g (t + 1, n, to, from);
}
int main (void)
{
  FILL_DOUBLES (a);
  f (STEPS, N, (double *) a + N, (double *) a);
  HASH (a);
  FILL_DOUBLES (a);
  g (0, N, (double *) a + N, (double *) a);
  HASH (a);
  return report ();
}
