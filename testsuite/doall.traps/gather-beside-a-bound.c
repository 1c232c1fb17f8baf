/* A gather reaches its output, and another read of its array bounds a loop. */
#include <stdio.h>
enum { N = 100000 };
int buf[N + 1], idx[N]; double w[8][16];
__attribute__((noipa)) void f (int *y, const int *x, const int *idx, int n, int steps)
{
  for (int t = 0; t < steps; t++)
    {
      for (int k = 0; k < x[t]; k++)
        { w[t][k & 15] += 1; if (w[t][0] < 0) w[t][1] = 0; }
      for (int i = 0; i < n; i++)
        y[i] = x[idx[i]] * 3 % 11 + 1;
    }
}
int main (void)
{
  for (int i = 0; i < N; i++) idx[i] = i, buf[i] = 1;
  f (buf + 1, buf, idx, N, 2);
  unsigned h = 0; for (int i = 0; i <= N; i++) h = h * 31 + buf[i];
  printf ("%u\n", h);
}
