/* Reads whose extent is not known are watched: when one reaches the output,
   early or late, the output is restored and the original loop runs. */
#include "../doall.traps/case.h"

enum { N = 30000, PER_ROW = 9 };
static int start[N + 1], col[N * PER_ROW];
static double val[N * PER_ROW], both[2 * N];

KERNEL void multiply(int n, double *y, const int *s, const int *c, const double *v, const double *x) {
  for (int i = 0; i < n; i++) { /* expect: parallel threads */
    y[i] *= 0.5;
    for (int k = s[i]; k < s[i + 1]; k++)
      y[i] += 0.1 * v[k] * x[c[k]];
  }
}

int main(void) {
  FILL_DOUBLES(val);
  FILL_DOUBLES(both);
  FILL_INTS(col, 0, N - 1);
  for (int i = 0; i < N; i++)
    start[i + 1] = start[i] + (int)(next_random() % (PER_ROW + 1));
  multiply(N, both + N, start, col, val, both);
  HASH(both);
  col[start[N] - 1] = N;
  multiply(N, both + N, start, col, val, both);
  HASH(both);
  col[start[N] - 1] = 0;
  col[0] = 2 * N - 1;
  multiply(N, both + N, start, col, val, both);
  HASH(both);
  col[0] = 0;
  multiply(N, both, start, col, val, both);
  multiply(N, val + start[N] - 1, start, col, val, both);
  for (int k = 0; k < start[N]; k++)
    col[k] = col[k] % 100 - 100;
  multiply(N, both + N, start, col, val, both + 100);
  multiply(N, both, start, col, val, both + N + 99);
  HASH(both);
  HASH(val);
  return report();
}
