/* A pragma has main looked at early, before a local array is inlined into it. */
#include "case.h"

static double a[1000], b[1000];

static inline double last(int n, int j) {
  double t[3] = {0};
  for (int i = 0; i < n; i++) {
    a[i] = b[i] + 2;
    t[0] = b[i];
    t[1] = b[i] + 1;
  }
  return t[j];
}

int main(int argc, char **argv) {
#pragma doall require
  for (int i = 0; i < 1000; i++) {
    double u[2];
    u[0] = i;
    u[1] = i * 3;
    b[i] = u[i & 1];
  }
  if (argc > 5) puts(argv[0]);
  hash_double(last(900 + argc, argc));
  return report();
}
