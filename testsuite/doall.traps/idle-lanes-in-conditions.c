/* An inner condition that lanes cannot hold reads only where the outer one is
   true.  Elsewhere it would leave the mapping, or raise a flag. */
#include "case.h"
#include <fenv.h>
#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

enum { N = 102400, TAKEN = 509 };
static float x[N], y[N], out[N];

KERNEL static void wide(int n, const long *restrict big) {
  for (int j = 0; j < n; j++) {
    float v = x[j];
    if (v > 0) {
      if (big[j] > 5) v = v * 3 + 1;
      else v = v / 7;
    }
    out[j] += v;
  }
}

KERNEL static void truths(int n) {
  for (int j = 0; j < n; j++) {
    float v = x[j];
    if (v > 0) {
      if ((y[j] < 1) == (x[j] < 2)) v = v * 3 + 1;
      else v = v / 8;
    }
    out[j] = v;
  }
}

static int table[600][600], keys[600];

KERNEL static _Bool found_in_table(int n) {
  _Bool any = 0;
  for (int i = 1; i < n; i++)
    for (int j = 1; j < n; j++) {
      int v = table[i - 1][j] > table[i][j - 1] ? table[i - 1][j] : table[i][j - 1];
      v += keys[i] == keys[j];
      table[i][j] = v;
      any |= v == 37;
    }
  return any;
}

int main(void) {
  long page = sysconf(_SC_PAGESIZE);
  char *pages = mmap(0, 2 * page, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(pages + page, page, PROT_NONE);
  for (volatile int i = 0; i < N; i++) {
    x[i] = i < TAKEN ? 1 : -1;
    y[i] = i < TAKEN ? 1 : NAN;
  }
  feclearexcept(FE_ALL_EXCEPT);
  truths(N);
  hash_int(fetestexcept(FE_ALL_EXCEPT));
  wide(N, (const long *)(pages + page) - TAKEN);
  HASH(out);
  hash_int(found_in_table(600));
  return report();
}
