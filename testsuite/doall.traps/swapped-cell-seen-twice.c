/* Two pairs of pointers are swapped an even number of times, and share one. */
#include "case.h"
enum { N = 40000 };
static double a[N], b[N], c[N];
KERNEL void f (int n, double **u, double **v, double **w, double **x)
{
  for (int t = 0; t < 20; t++)
    {
      double *from = *u, *to = *v, *other = *w, *spare = *x;
      for (int i = 0; i < n; i++)
        to[i] = from[i] / 2 + 1;
      *u = to, *v = from, *w = spare, *x = other;
    }
}
int main (void)
{
  FILL_DOUBLES (a), FILL_DOUBLES (b), FILL_DOUBLES (c);
  double *u = a, *v = b, *w = c;
  f (N, &u, &v, &w, &u);
  hash_int (u == a), hash_int (v == b), hash_int (w == c);
  HASH (a), HASH (b), HASH (c);
  return report ();
}
