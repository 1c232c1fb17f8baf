/* The body sets a pointer, through an alias, before it first follows it.  A guard
   that followed the pointer's old value would trap. */
#include "../doall.traps/case.h"

enum { N = 200000 };
static long factor = 3, out[N];
static long *table[N];

KERNEL void scale(long **slots, long *const *first, long *value, int n) {
  for (int i = 0; i < n; i++) {
    slots[i] = value;
    out[i] = **first * i;
  }
}

KERNEL void scale_later(long **slots, long *const *first, long *value, int n) {
  for (int i = 0; i < n; i++) {
    if (i > 0)
      out[i] += **first;
    slots[i] = value;
  }
}

int main(void) {
  long *other = &factor;
  scale(table, table, &factor, N);
  HASH(out);
  factor = 5;
  table[0] = NULL;
  scale_later(table, table, &factor, N);
  HASH(out);
  scale(table, &other, &factor, N);
  HASH(out);
  return report();
}
