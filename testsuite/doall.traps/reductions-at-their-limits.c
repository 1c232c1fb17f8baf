/* Infinities after NaNs in a negated maximum, and a signed bit as a truth. */
#include "case.h"
#include <math.h>

enum { N = 16384, LEAD = 2048 };
static double a[LEAD + N];
static struct { int bit : 1, rest : 7; } flags[N];

KERNEL static int place_of_greatest(const double *x, int n) {
  double most = 0;
  int place = -1;
  for (int i = 0; i < n; i++) /* expect: threads */
    if (!(x[i] <= most)) {
      most = x[i];
      place = i;
    }
  return place;
}

KERNEL static int all_set(int n) {
  int ok = 1;
  for (int i = 0; i < n; i++) {
    int bit = flags[i].bit;
    if (ok) ok = bit;
  }
  return ok;
}

static const int caps[8] = {50, 50, 50, 50, 50, 50, 50, 50};
static int levels[N];

/* No level beats its cap, so the caps are only read. */
KERNEL static void raise_caps(int *cap, const int *level, int n) {
  for (int i = 0; i < n; i++)
    if (level[i] > cap[level[i] & 7]) cap[level[i] & 7] = level[i];
}

int main(void) {
  FILL_INTS(levels, 0, 40);
  raise_caps((int *)caps, levels, N);
  for (volatile int i = 0; i < LEAD + N; i++) a[i] = i < LEAD ? NAN : -INFINITY;
  for (int nans = 8; nans <= LEAD; nans += 8) hash_int(place_of_greatest(a + LEAD - nans, N));
  memset(flags, 255, sizeof flags);
  hash_int(all_set(N));
  return report();
}
