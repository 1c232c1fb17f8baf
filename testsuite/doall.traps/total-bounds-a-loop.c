/* A total that is stored at last also bounds a loop on the way. */
#include "case.h"
enum { N = 120 };
static int a[N][N], b[N][N], c[N][N];
static double w[N][N][N];
KERNEL void f (int n)
{
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      {
        int s = 0;
        for (int k = 0; k < j; k++)
          s += a[i][k] * b[k][j];
        for (int k = 0; k < s; k++)
          w[i][j][k] = k;
        c[i][j] = s;
      }
}
KERNEL void g (int n)
{
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      {
        int s = 0;
        for (int k = 0; k < j; k++)
          s += a[i][k] * b[k][j];
        for (int k = s; k < n; k++)
          w[i][j][k] = k;
        for (unsigned k = 0; k <= (unsigned) s; k += 2)
          w[i][j][k] += k;
        c[i][j] = s;
      }
}
static long p[N][N], q[N][N];
KERNEL void h (long n)
{
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++)
      {
        long s = 0;
        for (long k = 0; k < n; k++)
          s += a[i][k] * b[k][j];
        long t = 0;
        for (long k = 0; k < s; k++)
          t += p[j][k];
        q[i][j] = s + t;
      }
}
int main (void)
{
  FILL_INTS (a, 0, 1);
  FILL_INTS (b, 0, 1);
  f (N); g(N); h (N);
  HASH (c), HASH (w), HASH (q);
  return report ();
}
