/* Register tiles that could compute from cells ahead of their turn. */
#include "case.h"
#include <fenv.h>
#include <math.h>

enum { N = 101, PLANES = 20 };
static double t[N][N], w[N][N], x[N], out[N], planes[PLANES][N][N];
static unsigned u[N][N], v[N][N];

KERNEL static void fill_then_reuse(int n, int m) {
  for (int j = 0; j < n; j++) {
    double s = x[j];
    for (int k = 0; k < m; k++) t[j][k] = s = s * 0.5 + x[k];
    for (int r = 0; r < m; r++)
      for (int k = 0; k < m; k++) s += t[j][k] * w[r][k];
    out[j] = s;
  }
}

/* Each row is zero until it has been solved. */
KERNEL static void solve(int n) {
  for (int i = 0; i < n; i++)
    for (int k = 0; k < i; k++)
      for (int j = 0; j < n; j++) t[i][j] += w[i][k] / t[k][j];
}

KERNEL static void solve_integers(int n) {
  for (int i = 0; i < n; i++)
    for (int k = 0; k < i; k++)
      for (int j = 0; j < n; j++) u[i][j] += ((v[i][k] * 7 + 3) / u[k][j] & 3) + (v[i][k] ^ 5) + 1;
}

KERNEL static void shrinking_scratch(void) {
  for (int p = 0; p < PLANES; p++) {
    for (int i = 0; i < N - p; i++)
      for (int j = 0; j < N; j++) t[i][j] = sqrt(fabs(planes[p][i][j])) + fmax(planes[p][i][j], 1);
    double sum = 0;
    for (int i = 0; i < N - p; i++)
      for (int j = 0; j < N; j++) sum += t[i][j];
    out[p] = sum;
  }
}

static double table[600][600], data[600][600];

KERNEL static double last_of_equals(int n, double most) {
  for (int i = 1; i < n; i++) /* expect: threads */
    for (int j = 1; j < n; j++) {
      table[i][j] = table[i - 1][j] * table[i][j - 1];
      double size = fabs(data[i][j]);
      if (size >= most) most = size;
    }
  return most;
}

int main(void) {
  FILL_DOUBLES(w), FILL_DOUBLES(x), FILL_DOUBLES(planes);
  FILL_INTS(v, 10, 99);
  fill_then_reuse(N, N);
  HASH(out);
  for (volatile int i = 0; i < N * N; i++) t[i / N][i % N] = u[i / N][i % N] = i < N;
  feclearexcept(FE_ALL_EXCEPT);
  solve(N);
  hash_int(fetestexcept(FE_DIVBYZERO));
  solve_integers(N);
  HASH(t), HASH(u);
  shrinking_scratch();
  HASH(t), HASH(out);
  for (volatile int i = 0; i < 600 * 600; i++) data[i / 600][i % 600] = i == 30050 ? 0 : NAN;
  hash_double(last_of_equals(600, -0.0));
  return report();
}
