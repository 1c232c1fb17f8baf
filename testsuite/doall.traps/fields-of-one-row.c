/* Two rows of structures are one, and a load follows a store to its field. */
#include <stdio.h>
struct p { double x, y; };
struct p a[4][20000];
__attribute__((noipa)) void f (int r, int s, int n)
{
  for (int j = 0; j < n; j++)
    {
      a[r][j].x = a[s][j].y + 1;
      a[r][j].y = a[s][j].x * 2;
    }
}
int main (void)
{
  for (int j = 0; j < 20000; j++) a[1][j] = (struct p){ j, 3 * j };
  f (1, 1, 20000);
  printf ("%g %g\n", a[1][5].x, a[1][5].y);
}
