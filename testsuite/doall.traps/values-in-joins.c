/* Values that only a branch or a join handles. */
#include "case.h"

enum { N = 100000 };
typedef double huge __attribute__((vector_size(256)));
static void *code[N + 1];
static int ops[N], marks[N];
static long products[N];

KERNEL static long interpret(int n) {
  long total = 0;
  for (int i = 0; i < n; i++) code[i] = ops[i] ? &&one : &&two;
  code[n] = &&end;
  for (int i = 0; i < n; i++)
    if (code[i] == &&one) marks[i] = 1;
  void **next = code;
  goto **next++;
one:
  total++;
  goto **next++;
two:
  total += 2;
  goto **next++;
end:
  return total;
}

KERNEL static void pick(int n, huge *p, huge *q, huge *out) {
  huge other = *q, chosen = *p;
  for (int i = 0; i < n; i++) {
    marks[i] += ops[i] * 3;
    if (ops[i] == 2) chosen = other;
  }
  *out = chosen;
}

KERNEL static void kept_small(long n) {
  for (long i = 0; i < n; i++) products[i] = i < 4 ? i * 2000000000000000000L : 7;
}

int main(void) {
  static huge p, q, out;
  FILL_INTS(ops, 0, 2);
  FILL_DOUBLES(q);
  hash_int(interpret(N));
  pick(N, &p, &q, &out);
  kept_small(N);
  HASH(marks), HASH(out), HASH(products);
  return report();
}
