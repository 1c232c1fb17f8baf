/* Small local arrays and structures, where their cells cannot simply become
   variables. */
#include "case.h"

enum { N = 900 };
struct quad { int v[4]; };
struct reals { double v[4]; };
struct words { long w[4]; };
static double a[N + 1], b[N + 1], history[N][4];
static struct quad sorted[N][2];
static int keys[N];

KERNEL static double total(const double *t) { return t[0] + t[1]; }

KERNEL static double passed_on_exit(int n) {
  for (int i = 0;; i++) {
    double t[2] = {b[i] + 1, b[i] * 2};
    if (i >= n) return total(t);
    a[i] = t[0] * t[1];
  }
}

KERNEL static double read_on_exit(int n, int m) {
  for (int i = 0;; i++) {
    double t[100];
    for (int k = 0; k < m; k++) t[k] = b[i] + k;
    if (i >= n) return t[m / 2];
    a[i] = t[i % m];
  }
}

KERNEL static void short_move(int n) {
  for (int i = 0; i < n; i++) {
    double d[3];
    for (int k = 0; k < 3; k++) d[k] = b[i] + k;
    memmove(&history[i][1], &history[i][0], 3 * sizeof(double));
    history[i][0] = d[0] * d[1] + d[2];
  }
}

KERNEL static void own_subscript(int n) {
  for (int i = 0; i < n; i++) {
    struct quad q;
    for (int k = 0; k < 4; k++) q.v[k] = keys[i] + k;
    sorted[i][q.v[0] & 1] = q;
  }
}

KERNEL static void convert_in_place(void *records, int n) {
  struct words *out = records;
  const struct reals *in = records;
  for (int i = 0; i < n; i++) {
    struct reals t = in[i];
    out[i].w[0] = t.v[i & 3] * 100;
    out[i].w[1] = t.v[0] * 100;
  }
}

__attribute__((noinline)) static void compare(const int *restrict p, const int *restrict q, int *restrict out) {
  out[*p] = p == q ? 1 : *q + 2;
}

KERNEL static void same_address(int n, int *out) {
  for (int i = 0; i < n; i++) {
    int j = i, k = 3;
    compare(&j, &j, out);
    compare(&j, &k, out + n);
  }
}

int main(void) {
  FILL_DOUBLES(b);
  FILL_DOUBLES(history);
  FILL_INTS(keys, 0, 1000);
  hash_double(passed_on_exit(N));
  hash_double(read_on_exit(N, 50));
  short_move(N);
  own_subscript(N);
  same_address(N / 2, keys);
  void *records = malloc(N * sizeof(struct reals));
  fill_doubles(records, N * sizeof(struct reals));
  convert_in_place(records, N);
  hash_bytes(records, N * sizeof(struct reals));
  HASH(a), HASH(history), HASH(sorted), HASH(keys);
  return report();
}
