/* Stencils whose time loop is tiled with the rest, fused neighbours, and a
   solver that alternates direction, which no band covers. */
#include "../doall.traps/case.h"

enum { MOST = 150 };
static double a[MOST * MOST], b[MOST * MOST], c[MOST * MOST];

KERNEL void jacobi(int steps, int n, double a[n][n], double b[n][n]) {
  for (int t = 0; t < steps; t++) { /* expect: carried threads uses=hyperplane uses=tiling */
    for (int i = 2; i < n - 2; i++)
      for (int j = 1; j < n - 1; j++)
        b[i][j] = 0.25 * (a[i - 2][j] + a[i + 2][j] + a[i][j - 1] + a[i][j + 1]);
    for (int i = 2; i < n - 2; i++)
      for (int j = 1; j < n - 1; j++)
        a[i][j] = 0.5 * (b[i - 1][j + 1] + b[i + 1][j - 1]);
  }
}

KERNEL void staggered(int steps, int n, double e[n][n], double h[n][n]) {
  for (int t = 0; t < steps; t++) { /* expect: carried uses=hyperplane */
    for (int j = 0; j < n; j++)
      e[0][j] = t;
    for (int i = 1; i < n; i++)
      for (int j = 0; j < n; j++)
        e[i][j] -= 0.5 * (h[i][j] - h[i - 1][j]);
    for (int i = 0; i < n - 1; i++)
      for (int j = 0; j < n - 1; j++)
        h[i][j] -= 0.5 * (e[i + 1][j] - e[i][j + 1]);
  }
}

KERNEL void alternate(int steps, int n, double u[n][n], double v[n][n], double p[n][n]) {
  for (int t = 0; t < steps; t++) { /* expect: carried threads */
    for (int i = 0; i < n; i++) {
      p[i][0] = 0;
      for (int j = 1; j < n; j++)
        p[i][j] = u[j][i] / (2 + p[i][j - 1]);
      for (int j = n - 2; j >= 0; j--)
        v[j][i] = 0.5 * p[i][j] + 0.25 * v[j + 1][i];
    }
    for (int i = 0; i < n; i++)
      for (int j = 1; j < n; j++)
        u[i][j] = 0.5 * (u[i][j - 1] + v[i][j]);
  }
}

KERNEL void neighbours(int n, double *x, double *y, const double *z) {
  for (int i = 0; i < n; i++) /* expect: uses=fusion */
    x[i] = z[i] * 3;
  for (int i = 0; i < n; i++) /* expect: uses=fusion */
    y[i] += x[i] * z[i];
}

KERNEL void reversed(int n, double *x, double *y) {
  for (int i = 0; i < n; i++) /* expect: parallel rewritten */
    x[i] += 1;
  for (int i = 0; i < n; i++) /* expect: parallel rewritten */
    y[i] = x[n - 1 - i];
}

KERNEL void by_columns(int n, double x[n][n]) {
  for (int j = 0; j < n; j++) /* expect: uses=interchange */
    for (int i = 1; i < n; i++)
      x[i][j] = 0.5 * (x[i][j] + x[i - 1][j]);
}

int main(void) {
  static const int sizes[] = {0, 3, 6, 37, MOST};
  for (int s = 0; s < 5; s++) {
    int n = sizes[s];
    FILL_DOUBLES(a);
    FILL_DOUBLES(b);
    FILL_DOUBLES(c);
    alternate(3, n, (void *)a, (void *)b, (void *)c);
    jacobi(31, n, (void *)a, (void *)b);
    neighbours(n * n, a, b, c);
    reversed(n * n, b, c);
    by_columns(n, (void *)c);
    staggered(29, n, (void *)a, (void *)c);
    HASH(a);
    HASH(b);
    HASH(c);
  }
  return report();
}
