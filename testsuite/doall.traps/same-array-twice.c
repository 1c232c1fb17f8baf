/* Two arguments are one array, in ways that the guard has to allow for. */
#include "case.h"
#include <math.h>

enum { N = 100000 };
static int a[N], kept[N];
static double x[N], y[N];

KERNEL static void clear_and_keep(int *out, const int *in, int *old, int n, int clears) {
  for (int i = 0; i < n; i++) {
    int t = in[i];
    out[i] = clears ? 0 : t;
    old[i] = t;
  }
}

/* The divisor is zero until the first iteration has set it. */
KERNEL static void divide(int *out, const int *divisor, int n, int total) {
  for (int i = 0; i < n; i++) {
    out[i] = i + 5;
    y[i] = sin(x[i]) * (total / *divisor);
  }
}

int main(void) {
  FILL_BITS(a);
  FILL_DOUBLES(x);
  clear_and_keep(a, a, kept, N, 1);
  divide(a, a, N, 100);
  HASH(kept), HASH(y);
  return report();
}
