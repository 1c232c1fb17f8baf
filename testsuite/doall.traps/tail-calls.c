/* Calls after a nest stay tail calls, or the stack overflows. */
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
int main (void)
{
  for (int i = 0; i < 1000; i++)
    a[i] = next_random () % 99;
  hash_int (even (1000, 2, 1000000));
  return report ();
}
