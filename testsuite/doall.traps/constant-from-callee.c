/* GCC does not see the constant, so libm must work out its logarithm. */
#include "case.h"
#include <math.h>
struct pair { int i, j; };
static double d[999];
__attribute__ ((noinline, noclone)) static int second (struct pair p)
{
  return p.j;
}
KERNEL void f (int n)
{
  for (int i = 0; i < n; i++) /* expect: rewritten */
    d[i] = log10 (second ((struct pair) { 0, 11 }));
}
int main (void)
{
  f (999);
  HASH (d);
  return report ();
}
