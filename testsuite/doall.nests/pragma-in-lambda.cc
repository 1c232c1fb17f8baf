// A pragma in a lambda says nothing of the loop that follows the lambda.
#include "../doall.traps/case.h"

enum { N = 200000 };
static unsigned a[N], b[N];
static int order[N];

KERNEL void twice(unsigned *to, const unsigned *from, const int *at, int n) {
  auto permute = [=](auto shift) {
#pragma doall independent
    for (int i = 0; i < n; i++) // expect: parallel threads
      to[at[i]] += from[i] >> shift;
  };
  for (int i = 0; i < n; i++) // expect: carried untouched
    to[at[i] / 2] = from[i];
  permute(3);
}

int main() {
  FILL_BITS(b);
  for (int i = 0, at = 0; i < N; i++, at = (at + 7919) % N)
    order[i] = at;
  twice(a, b, order, N);
  HASH(a);
  return report();
}
