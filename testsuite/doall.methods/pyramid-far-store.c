/* A stage stores further from its row than it loads. */
#include "../doall.traps/case.h"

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

int main(void) {
  FILL_DOUBLES(c);
  kernel(20, N);
  HASH(a), HASH(b), HASH(c);
  return report();
}
