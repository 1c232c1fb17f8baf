/* Products of longs are narrowed to bytes in a register tile. */
#include <stdio.h>
enum { N = 200 };
long a[N][N], b[N][N]; unsigned char c[N][N];
__attribute__((noipa)) void f (int n)
{
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        c[i][j] ^= (unsigned char) (a[i][k] * b[k][j] >> 8);
}
int main (void)
{
  for (int i = 0; i < N; i++) for (int j = 0; j < N; j++) a[i][j] = i * 37 + j, b[i][j] = i + j * 91;
  f (N);
  unsigned h = 0;
  for (int i = 0; i < N; i++) for (int j = 0; j < N; j++) h = h * 31 + c[i][j];
  printf ("%u\n", h);
}
