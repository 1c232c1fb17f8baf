/* A gather reaches its output, and another read of its array is between loops. */
#include <stdio.h>
enum { N = 200000 };
double buf[N + 1]; float z[N]; int idx[N];
__attribute__((noipa)) void f (double *y, const double *x, const int *idx, int n)
{
  for (int i = 0; i < n; i++) z[i] = i % 7;
  for (int i = 0; i < n; i++) y[i] = x[idx[i]] + z[i];
  double c = x[idx[n / 2]];
  for (int i = 0; i < n; i++) z[i] *= c;
}
int main (void)
{
  for (int i = 0; i < N; i++) idx[i] = i, buf[i] = 1;
  f (buf + 1, buf, idx, N);
  printf ("%.1f %.1f\n", buf[5], buf[N]);
}
