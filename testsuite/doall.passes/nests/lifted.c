/* Loops for which the plugin lifts a wide choice of statements.  */

#include <math.h>
#include <stdio.h>

struct flags
{
  unsigned low : 3, high : 9;
  int n;
};

double grid[100][100];

void
sweep (int n)
{
  for (int i = 1; i < n; i++)
    for (int j = 1; j < n - 1; j++)
      grid[i][j] = 0.5 * grid[i - 1][j + 1] + sqrt (grid[i][j - 1]);
}

long double
scratch (double *a, unsigned long n)
{
  long double sum = 0;
  for (unsigned long i = 0; i + 1 < n; i++)
    {
      double t[40];
      for (short j = 0; j < 40; j++)
        t[j] = a[i] * j;
      for (int j = 0; j < 40; j += 2)
        sum += t[j] * t[39 - j];
    }
  return sum;
}

int
branches (struct flags *f, int n)
{
  for (int i = 0; i < n; i++)
    switch (f[i].low)
      {
      case 1:
        f[i].high++;
        break;
      case 3:
        f[i] = f[0];
        break;
      case 4:
        printf ("%d\n", i);
        break;
      case 6:
        return i;
      }
  return -1;
}

void
neighbours (_Complex double *z, float *x, int n)
{
  for (int i = 0; i < n; i++)
    z[i] = z[i] + z[i + 2];
  x[0] = 1;
  for (int i = n; i > 0; i--)
    x[i] = x[i] > 0 ? x[i - 1] : -x[i];
}
