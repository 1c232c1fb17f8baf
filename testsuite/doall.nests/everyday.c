/* Loops in the styles of C, with no restrict and no -ffast-math. */
#include "../doall.traps/case.h"
#include <errno.h>
#include <math.h>

enum { N = 301, M = 257, CELLS = N * M };
static double u[CELLS], v[CELLS], w[CELLS];
static unsigned char bytes[3 * CELLS];
static int keys[CELLS], counts[1000];

KERNEL double *swapped(double *a, double *b, int steps, int n, int m) {
  for (int t = 0; t < steps; t++) { /* expect: carried */
    for (int i = 1; i < n - 1; i++) /* expect: parallel threads */
      for (int j = 1; j < m - 1; j++)
        b[i * m + j] = 0.25 * (a[(i - 1) * m + j] + a[(i + 1) * m + j] + a[i * m + j - 1] + a[i * m + j + 1]);
    double *old = a;
    a = b;
    b = old;
  }
  return a;
}

KERNEL void running_index(double *out, const double *in, unsigned n, unsigned m) {
  unsigned k = 0;
  for (unsigned i = 0; i < n; i++) /* expect: parallel threads */
    for (unsigned j = 0; j < m; j++)
      out[k++] += in[j * n + i];
}

KERNEL void walk(double *out, const double *in, int n, int m) {
  for (int i = 0; i < n; i++) /* expect: parallel threads */
    for (int j = 0; j < m; j++)
      *out++ = *in++ * i;
}

KERNEL void count_down(double *a, size_t n) {
  while (n--) /* expect: parallel threads */
    a[n] = a[n] * 0.5 + 1;
}

KERNEL void torus(double *out, const double *in, int n, int m) {
  for (int i = 0; i < n; i++) /* expect: parallel threads */
    for (int j = 0; j < m; j++)
      out[i * m + j] = in[(i + 1) % n * m + j] - in[(i - 1 + n) % n * m + (j + m - 1) % m];
}

KERNEL void in_place(double *out, const double *a, const double *b, long n) {
  for (long i = 0; i < n; i++) /* expect: parallel threads */
    out[i] = a[i] * 0.5 + b[i];
}

KERNEL void buckets(int *count, const int *key, int n, unsigned size) {
  for (int i = 0; i < n; i++) /* expect: parallel threads reduction=count:+ */
    count[(unsigned)key[i] % size]++;
}

KERNEL void cases(int *key, int n) {
  for (int i = 0; i < n; i++) /* expect: parallel threads */
    switch (key[i] & 7) {
    case 0:
    case 5:
      key[i] += i;
      /* fall through */
    case 1:
      key[i] *= 3;
      break;
    case 2:
      continue;
    default:
      for (int k = 0; k < 9; k++)
        if ((key[i] >>= 1) % 5 == 0)
          break;
    }
}

KERNEL void local_array(double *a, const unsigned char *rgb, int n) {
  for (int i = 0; i < n; i++) { /* expect: parallel threads */
    double colour[3];
    for (int c = 0; c < 3; c++)
      colour[c] = rgb[3 * i + c] / 255.0;
    a[i] = colour[rgb[3 * i] % 3];
  }
}

static double gain = 1.25;

__attribute__((noinline)) static void polar(double x, double y, double *length, double *angle) {
  *length = gain * sqrt(x * x + y * y);
  *angle = atan2(y, x);
}

KERNEL void through_arguments(double *a, double *b, int n) {
  for (int i = 0; i < n; i++) { /* expect: parallel threads */
    double angle;
    polar(a[i], b[i], &a[i], &angle);
    b[i] = angle;
  }
}

KERNEL void shifted_result(double *a, int n) {
  double angle;
  for (int i = 0; i < n - 1; i++) /* expect: carried */
    polar(a[i], 1, &a[i + 1], &angle);
}

KERNEL void two_errors(double *out, const double *in, int n) {
  for (int i = 0; i < n; i++) /* expect: parallel threads */
    out[i] = log(in[i]) > 0;
}

int main(void) {
  FILL_DOUBLES(u);
  FILL_DOUBLES(v);
  FILL_BITS(bytes);
  FILL_INTS(keys, 0, 99999);
  hash_int(swapped(u, v, 5, N, M) == u);
  running_index(w, u, N, M);
  walk(v, w, N, M);
  count_down(v, CELLS);
  torus(w, v, N, M);
  in_place(w, w, u, CELLS);
  in_place(w, w + 1, u, CELLS - 1);
  in_place(w + 1, u, w, CELLS - 1);
  buckets(counts, keys, CELLS, 997);
  cases(keys, CELLS);
  HASH(v);
  local_array(v, bytes, CELLS);
  gain = 0.75;
  through_arguments(u, v, CELLS);
  shifted_result(u, CELLS);
  HASH(w);
  for (int last = 0; last < 2; last++) {
    u[10] = last ? 0 : -1;
    u[CELLS - 10] = last ? -1 : 0;
    errno = 0;
    two_errors(w, u, CELLS);
    hash_int(errno);
  }
  HASH(u);
  HASH(v);
  HASH(w);
  HASH(keys);
  HASH(counts);
  return report();
}
