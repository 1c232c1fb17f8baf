/* Two totals are stored by one copy, and the loop reads the second's cell. */
#include "case.h"
enum { N = 100 };
struct pair { double f[2]; };
static struct pair c[N][N];
static double a[N][N], b[N][N];
KERNEL void f (int n)
{
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      {
        struct pair s;
        for (int d = 0; d < 2; d++)
          s.f[d] = d;
        for (int k = 0; k < j; k++)
          for (int d = 0; d < 2; d++)
            s.f[d] += a[i][k] * b[k][j] * c[i][j].f[1];
        c[i][j] = s;
      }
}
int main (void)
{
  FILL_DOUBLES (a), FILL_DOUBLES (b), FILL_DOUBLES (c);
  f (N);
  HASH (c);
  return report ();
}
