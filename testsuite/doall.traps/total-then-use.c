/* One loop gathers a total, and the next over the same array reads it. */
#include "case.h"
#include <math.h>

enum { N = 50000 };
static unsigned a[N], b[N];
static double x[N];

KERNEL static void add_sum(int n, const unsigned *restrict in, unsigned *restrict out) {
  unsigned sum = 0;
  for (int i = 0; i < n; i++) sum += in[i];
  for (int i = 0; i < n; i++) out[i] = in[i] + sum;
}

KERNEL static unsigned use_then_sum(int n, unsigned sum, const unsigned *restrict in, unsigned *restrict out) {
  for (int i = 0; i < n; i++) out[i] = in[i] + sum;
  for (int i = 0; i < n; i++) sum += out[i] & 7;
  return sum;
}

KERNEL static void normalize(int steps, int n, double *v) {
  for (int t = 0; t < steps; t++) {
    double most = 0;
    for (int i = 0; i < n; i++) /* expect: threads */
      if (fabs(v[i]) > most) most = fabs(v[i]);
    for (int i = 0; i < n; i++) v[i] = v[i] / most + i; /* expect: threads */
  }
}

int main(void) {
  FILL_BITS(a);
  FILL_DOUBLES(x);
  add_sum(N, a, b);
  hash_int(use_then_sum(N, 3, b, a));
  normalize(3, N, x);
  HASH(a), HASH(b), HASH(x);
  return report();
}
