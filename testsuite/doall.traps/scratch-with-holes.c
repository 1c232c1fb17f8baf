/* Subscripts with many remainders leave cells of a scratch array unwritten,
   and these keep a value from an earlier iteration. */
#include "case.h"
enum { N = 3000, M = 64 };
static double a[N][M], out[N], u[2][3][5][7][11][13];
KERNEL void f (int n)
{
  for (int i = 0; i < n; i++) /* expect: carried */
    {
      for (int j = 0; j < M; j++)
        u[j % 2][j % 3][j % 5][j % 7][j % 11][j % 13] = a[i][j];
      out[i] = u[1][1][1][2][0][0];
      u[1][1][1][2][0][0] = out[i] / 4 + a[i][0];
    }
}
int main (void)
{
  FILL_DOUBLES (a);
  f (N);
  HASH (out), HASH (u);
  return report ();
}
