/* Calls after a nest stay tail calls, or the stack overflows.
   flags: -Wextra -Werror */
#include "case.h"
static long a[1000];
KERNEL long odd (int n, long s, int depth);
KERNEL long even (int n, long s, int depth)
{
  if (depth == 0)
    return s;
  for (int i = 0; i < n; i++) /* expect: rewritten */
    s += a[i] * a[i];
  return odd (depth > 1 ? 0 : 1000, s, depth - 1);
}
KERNEL long odd (int n, long s, int depth)
{
  return even (n, s, depth);
}
KERNEL long scale (int n, long s, int depth)
{
  long t[8];
  for (int k = 0; k < 8; k++)
    t[k] = a[k] * s;
  for (int i = 8; i < n; i++) /* expect: rewritten */
    a[i] = a[i] * t[i & 7] / 3;
#if __has_attribute (musttail)
  __attribute__ ((musttail))
#endif
  return even (n, s, depth);
}
int main (void)
{
  for (int i = 0; i < 1000; i++)
    a[i] = next_random () % 99;
  hash_int (scale (1000, 2, 1000000));
  return report ();
}
