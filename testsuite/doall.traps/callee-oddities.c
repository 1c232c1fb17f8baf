/* flags: -Werror=unused-result -std=gnu17
   Callees that store through an argument, choose among their own arrays, take
   promoted arguments, or pass structures and vectors by value. */
#include "case.h"
#include <math.h>

#define APART __attribute__((noinline))
enum { N = 5000 };
struct point { double d[3]; };
static double a[N][16], b[N];
static float narrow[N];
static int powers[N];

KERNEL static void split(int n, const double *x, double *fraction, int *power) {
  for (int i = 0; i < n; i++) fraction[i] = frexp(x[i], &power[i]); /* expect: threads */
}

APART static double either(const double *row, int first) {
  double x[16], y[32], *t = first ? x : y, sum = 0;
  for (int k = 0; k < 16; k++) t[k] = row[k] * 2;
  for (int k = 0; k < 16; k++) sum += t[k] * t[15 - k];
  return sum;
}

KERNEL static void choose(int n, int first) {
  for (int i = 0; i < n; i++) b[i] += either(a[i], first);
}

APART void bump(float *p) { *p += 3; }
APART float old_style(x, q) float x; float *q; { bump(&x); return x + *q; }

KERNEL static void promote(int n, float *q) {
  for (int i = 0; i < n; i++) narrow[i] = old_style((float)b[i], q);
}

APART __attribute__((warn_unused_result)) double root(double v) { return sqrt(v); }

KERNEL static void discard(int n) {
  for (int i = 0; i < n; i++) {
    double r = root(a[i][0]);
    (void)r;
    b[i] += a[i][1];
  }
}

KERNEL static struct point make(void) { return (struct point){{1, 2, 3}}; }
KERNEL static void show(struct point p) { HASH(p); }

KERNEL static void returned(int n) {
  for (int i = 0; i < n; i++) b[i] *= 2;
  struct point p = make();
  for (int i = 0; i < n; i++)
    for (int k = 0; k < 3; k++) b[i] += p.d[k] * a[i][k];
}

KERNEL static void passed(int n) {
  struct point p;
  for (int i = 0; i < n; i++) {
    double sum = 0;
    for (int k = 0; k < 3; k++) p.d[k] = a[i][k] * 2;
    for (int k = 0; k < 3; k++) sum += p.d[k];
    b[i] += sum;
  }
  show(p);
  for (int i = 0; i < n; i++) b[i] += 1;
}

typedef float four __attribute__((vector_size(16)));
static four quads[N];
APART four mix(four x, four y) { return x * y + x; }
APART four ramp(int i) { return (four){i, i + 1, i + 2, i + 3}; }

KERNEL static void vectors(int n) {
  for (int i = 0; i < n; i++) quads[i] = mix(ramp(i), ramp(2 * i)); /* expect: threads */
}

int main(void) {
  vectors(N);
  HASH(quads);
  FILL_DOUBLES(a);
  split(N, a[0], b, powers);
  choose(N, 1);
  promote(N, &(float){1});
  discard(N);
  returned(N);
  passed(N);
  HASH(b), HASH(narrow), HASH(powers);
  return report();
}
