/* One update of a histogram lands on a later divisor, and makes it nonzero. */
#include "case.h"
#include <fenv.h>

enum { N = 400000, BINS = 64 };
static int cells[BINS + N];
static long keys[N];

KERNEL static void kernel(int n, int *bins, const long *key, const int *divisor) {
  for (int i = 0; i < n; i++) bins[key[i]] += 100 / divisor[i] + 1;
}

KERNEL static void with_reals(int n, int *bins, const long *key, const int *divisor) {
  for (int i = 0; i < n; i++) bins[key[i]] += 1 + (1.0 / divisor[i] > 0.5);
}

int main(void) {
  for (volatile int i = 0; i < N; i++) {
    keys[i] = i & 7;
    cells[BINS + i] = i != N / 2 + 50;
  }
  keys[N / 2 - 100] = BINS + N / 2 + 50;
  kernel(N, cells, keys, cells + BINS);
  cells[BINS + N / 2 + 50] = 0;
  feclearexcept(FE_ALL_EXCEPT);
  with_reals(N, cells, keys, cells + BINS);
  hash_int(fetestexcept(FE_DIVBYZERO));
  HASH(cells);
  return report();
}
