// The pragma's loop is never compiled, and the next one must not take it.
#include "case.h"
#include <algorithm>

enum { N = 100000 };
static double a[N];
static int from[N];
double limits[4] = {1, 2, 3, 4};

template <bool permutes> KERNEL static void follow(int n) {
  if constexpr (permutes)
#pragma doall independent
    for (int i = 0; i < n; i++) a[from[i]] = i;
  else
    for (int i = 0; i < n; i++) a[i] = a[from[i]] + 1; // expect: carried
}

// std::max picks between a local and the address of an element.
KERNEL static void raise_all(int n) {
  for (int i = 0; i < n; i++) { // expect: parallel
    double x = a[i] * 2;
    a[i] = std::max(x, limits[2]);
  }
}

int main() {
  for (volatile int i = 1; i < N; i = i + 1) from[i] = i - 1;
  follow<false>(N);
  raise_all(N);
  HASH(a);
  return report();
}
