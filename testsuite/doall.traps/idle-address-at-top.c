/* A store that is never made would go to index -1 of a null array of bytes:
   the inspector notes that address, which is the last in memory. */
#include "case.h"
#include <sys/resource.h>

enum { N = 50000 };
static double x[N];
static int to[N];

KERNEL void spread(int n, const int *restrict at, double *restrict y,
                   char *restrict large) {
  for (int i = 0; i < n; i++) {
    long k = at[i];
    double v = y[k + 1];
    for (int j = 0; j < 60; j++)
      v = v * 0.5 + 0.25 / (1 + v);
    y[k + 1] = v;
    if (v > 1e6)
      large[k] = 1;
  }
}

int main(void) {
  setrlimit(RLIMIT_AS, &(struct rlimit){1 << 30, 1 << 30});
  FILL_DOUBLES(x);
  FILL_INTS(to, -1, N - 2);
  to[N / 100] = -1;
  spread(N, to, x, NULL);
  HASH(x);
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  hash_int(usage.ru_maxrss > 200 << 10);
  return report();
}
