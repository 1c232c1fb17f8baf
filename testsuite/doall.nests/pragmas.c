/* The user's word about a loop reaches it, also through inlining, and reaches
   no other loop.  */
#include "../doall.traps/case.h"

enum { N = 300000 };
static unsigned a[N], b[N];
static int order[N];

static inline void permute(unsigned *to, const unsigned *from, const int *at, int n) {
#pragma doall independent
  for (int i = 0; i < n; i++) /* expect: parallel threads */
    to[at[i]] += from[i];
  for (int i = 0; i < n; i++) /* expect: carried untouched */
    to[at[i] / 2] = from[i];
}

KERNEL void shuffle(unsigned *to, const unsigned *from, const int *at, int n) {
  permute(to, from, at, n);
}

KERNEL void switched_off(int n) {
#pragma doall off
  for (int t = 0; t < 3; t++)
    for (int i = 0; i < n; i++) /* expect: parallel untouched */
      a[i] = a[i] * 3 + b[i];
#pragma doall require
  for (int i = 0; i < n; i++) /* expect: parallel rewritten */
    b[i] ^= a[i] >> 3;
}

__attribute__((no_doall)) static inline void exempt(int n) {
  for (int i = 0; i < n; i++) /* expect: parallel untouched */
    b[i] += 7 * a[i];
}

KERNEL void calls_exempt(int n) {
  exempt(n);
}

int main(void) {
  FILL_BITS(b);
  for (int i = 0, at = 0; i < N; i++, at = (at + 7919) % N)
    order[i] = at;
  shuffle(a, b, order, N);
  switched_off(N);
  calls_exempt(N);
  HASH(a);
  HASH(b);
  return report();
}
