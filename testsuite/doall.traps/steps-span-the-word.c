/* A sum stays in range, although the distance that it covers does not. */
#include "case.h"
enum { N = 170000 };
static long a[N], b[N];
KERNEL void f (int n, long x)
{
  for (int i = 0; i < n; i++, x += 100000000000000L)
    a[i] = x / 7 + (x > 0);
}
KERNEL void g (int n, long start, long step)
{
  long x = start;
  for (int i = 0; i < n; i++, x += step)
    b[i] = x / 7 + (x > start);
}
int main (void)
{
  f (N, -9000000000000000000L);
  g (N, -9000000000000000000L, 100000000000000L);
  HASH (a), HASH (b);
  return report ();
}
