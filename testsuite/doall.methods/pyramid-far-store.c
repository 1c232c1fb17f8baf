/* A stage stores further from its row than it loads, or not at all. */
#include "../doall.traps/case.h"
#include <errno.h>
#include <math.h>

enum { N = 40000 };
static double a[N], b[N], c[N];

KERNEL static void kernel(int steps, int n) {
  for (int t = 0; t < steps; t++) { /* expect: method=pyramid */
    for (int i = 32; i < n; i++) b[i] = a[i] * .5 + c[i];
    for (int i = 32; i < n; i++) {
      c[i] = b[i] * .25;
      a[i - 32] = b[i];
    }
  }
}

KERNEL static void skips_stores(int steps, int n) {
  for (int t = 0; t < steps; t++) {
    for (int i = 0; i < n; i++) {
      double root = sqrt(c[i]);
      if (i >= 100) b[i] = root + a[i - 1] + a[i + 1];
    }
    for (int i = 100; i < n; i++) a[i] = b[i] * 0.25;
  }
}

int main(void) {
  FILL_DOUBLES(c);
  kernel(20, N);
  c[3] = -1;
  errno = 0;
  skips_stores(8, N - 1);
  hash_int(errno);
  HASH(a), HASH(b), HASH(c);
  return report();
}
