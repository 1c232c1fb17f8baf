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

static int rows[N], from[N / 16];

/* Each row moves within itself. */
KERNEL static void shift_rows(int *out, const int *in, int n) {
#pragma doall independent
  for (int i = 0; i < n; i++) memmove(out + i * 16L + 1, in + from[i], 12 * sizeof(int));
}

int main(void) {
  FILL_BITS(rows);
  for (volatile int i = 0; i < N / 16; i++) from[i] = i * 16;
  shift_rows(rows, rows, N / 16);
  HASH(rows);
  FILL_BITS(a);
  FILL_DOUBLES(x);
  clear_and_keep(a, a, kept, N, 1);
  divide(a, a, N, 100);
  HASH(kept), HASH(y);
  return report();
}
