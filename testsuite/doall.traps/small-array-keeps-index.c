/* A cell of a small local array keeps an index from an earlier iteration. */
#include "case.h"
enum { N = 300 };
static double a[N][N], b[N][N];
KERNEL void f (int n)
{
  int at[2];
  for (int i = 0; i < n; i++)
    {
      if (i == 0 || i % 4 == 3)
        for (int k = 0; k < 2; k++)
          at[k] = (i + k) % n;
      for (int j = 0; j < n; j++)
        b[i][j] = a[at[0]][j] * 0.5 + a[at[1]][j];
    }
}
int main (void)
{
  FILL_DOUBLES (a);
  f (N);
  HASH (b);
  return report ();
}
