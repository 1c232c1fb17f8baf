/* As fields-of-one-row.c, in a loop that is cut into chunks. */
#include <stdio.h>
struct p { int x, y; };
struct p a[4][200000];
__attribute__((noipa)) int f (int r, int s, int n)
{
  int sum = 0;
  for (int j = 0; j < n; j++)
    {
      a[r][j].x = a[s][j].y + 1;
      a[r][j].y = a[s][j].x * 2;
      sum += a[r][j].y;
    }
  return sum;
}
int main (void)
{
  for (int j = 0; j < 200000; j++) a[1][j] = (struct p){ j % 9, j % 5 };
  printf ("%d\n", f (1, 1, 200000));
}
