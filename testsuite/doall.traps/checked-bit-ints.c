/* Checked arithmetic on _BitInts as wide as ordinary integers.  needs: GCC 14 */
#include "case.h"
#include <stdckdint.h>
typedef unsigned _BitInt (16) T;
static T a[999], b[999], c[999];
KERNEL void f (int n)
{
  for (int i = 0; i < n; i++) /* expect: rewritten */
    {
      T z;
      c[i] = ckd_mul (&z, a[i] % (T) 500, b[i] % (T) 500) ? (T) -1 : z;
    }
}
int main (void)
{
  FILL_BITS (a);
  FILL_BITS (b);
  f (999);
  HASH (c);
  return report ();
}
