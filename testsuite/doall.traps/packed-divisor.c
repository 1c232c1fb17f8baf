/* A packed product is a divisor, and is zero only where a branch skips it. */
#include <stdio.h>
#include <fenv.h>
enum { N = 64 };
double a[N][N], b[N][N], c[N][N];
__attribute__((noipa)) void f (int n, double alpha)
{
  for (int j = 0; j < n; j++)
    for (int k = 0; k < n; k++)
      {
        double t = a[k][j] * alpha;
        for (int i = 0; i < n; i++)
          {
            double old = c[i][j];
            c[i][j] = t > b[i][k] ? old + b[i][k] / t : old;
          }
      }
}
int main (void)
{
  for (int i = 0; i < N; i++) for (int j = 0; j < N; j++) a[i][j] = (i + j) % 3, b[i][j] = 1;
  feclearexcept (FE_ALL_EXCEPT);
  f (N, 2);
  printf ("%d %g\n", !!fetestexcept (FE_DIVBYZERO), c[3][4]);
}
