/* Subscripts from 64-bit arithmetic that wraps between its shifts. */
#include "case.h"

enum { N = 10000 };
static int table[N], out[N];

KERNEL static void rounds(size_t n) {
  for (size_t i = 0; i < n; i++) {
    size_t h = i * 50001 >> 1;
    h = h * 50001 >> 1;
    h = h * 50001 >> 1;
    h = h * 50001 >> 1;
    out[i] = table[h % 1000];
  }
}

KERNEL static void seeded(size_t n, size_t seed) {
  for (size_t i = 0; i < n; i++) {
    size_t h = (i + seed) * 48271 >> 1;
    out[i] += table[h * 16807 % 1000] + table[((h >> 3) * 16807 >> 8) % 1000];
  }
}

KERNEL static void signed_shifts(size_t n) {
  for (size_t i = 0; i < n; i++)
    out[i] += table[(((((long)(i * (1UL << 56)) >> 20) + (1L << 20)) >> 20) + (200 << 16)) >> 16];
}

int main(void) {
  FILL_INTS(table, 0, 100000);
  rounds(N);
  seeded(N, 1000000000000);
  signed_shifts(N);
  HASH(out);
  return report();
}
