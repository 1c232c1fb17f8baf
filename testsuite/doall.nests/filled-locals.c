/* GCC gives zero to locals that have no value, as it does in C++26.
   flags: -ftrivial-auto-var-init=zero */
#include "../doall.traps/case.h"
static double a[999], b[999];

KERNEL void scratch (int n)
{
  for (int i = 0; i < n; i++) /* expect: parallel threads */
    {
      double t[8];
      for (int k = 0; k <= i % 8; k++)
        t[k] = b[i] * k;
      a[i] = t[i * 5 & 7];
    }
}

KERNEL void variable_length (int n, int m)
{
  for (int i = 0; i < n; i++)
    {
      double t[m];
      t[i % m] = b[i];
      a[i] += t[i * 5 % m];
    }
}

int main (void)
{
  FILL_DOUBLES (b);
  scratch (999);
  variable_length (999, 7);
  HASH (a);
  return report ();
}
