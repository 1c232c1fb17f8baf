/* Loops whose calls never set errno store to it through a pointer, while the
   runtime saves, clears and restores it around their chunks. */
#include "case.h"
#include <errno.h>
#include <math.h>

enum { N = 20000 };
static unsigned x[N];
static double y[N];

KERNEL void stir(int n, int *status) {
  for (int i = 0; i < n; i++) {
    unsigned v = x[i];
    for (int k = 0; k < 400; k++)
      v = v * 1664525u + (v >> 13);
    x[v % N] = v;
    if (v % 1000 == 0)
      *status = 0;
  }
}

KERNEL void sines(int n, int *status) {
  for (int i = 0; i < n; i++) {
    y[i] = sin(y[i]);
    if (i == n / 2)
      *status = ERANGE;
  }
}

int main(void) {
  FILL_BITS(x);
  FILL_DOUBLES(y);
  errno = EINTR;
  stir(N, &errno);
  printf("%d\n", errno);
  errno = 0;
  sines(N, &errno);
  printf("%d\n", errno);
  HASH(x);
  HASH(y);
  return report();
}
