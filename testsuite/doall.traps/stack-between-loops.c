/* Arrays on the stack whose lives begin or end beside a loop. */
#include "case.h"

enum { N = 100000 };
struct record { double v[8]; };
struct words { long w[8]; };
static double a[N + 1], b[N];

KERNEL static void nothing(void) {}
KERNEL static void put(double *cell, double x) { *cell = x; }
KERNEL static void get(struct record *r, int t) {
  for (volatile int k = 0; k < 8; k++) r->v[k] = t + k;
}

KERNEL static void freed_between(double *x, double *y, int n, int steps) {
  for (int s = 0; s < steps; s++) {
    nothing();
    {
      double t[n];
      for (int i = 0; i < n; i++) t[i] = x[i] + 1;
      for (int i = 0; i < n; i++) x[i] = t[n - 1 - i];
    }
    for (int i = 0; i < n; i++) y[i] += x[i];
  }
}

KERNEL static void marked_between(double *x, double *y, int n, int steps) {
  for (int s = 0; s < steps; s++) {
    for (int i = 0; i < n; i++) y[i] += x[i] + 1;
    {
      for (int i = 0; i < n; i++) x[i] = y[i] * .5;
      double t[steps];
      put(t, x[s]);
      x[1] = t[0];
    }
  }
}

KERNEL static void original_is_gone(double *x, double *y, int n) {
  for (int t = 0; t < 3; t++) {
    struct record copy;
    double s;
    { struct record first; get(&first, t); copy = first; }
    { struct record second; for (int k = 0; k < 8; k++) second.v[k] = k * 3; s = second.v[n & 7]; }
    for (int i = 0; i < n; i++) x[i] += copy.v[1] * s + copy.v[5];
    y[t] = copy.v[n & 7];
  }
}

KERNEL static void original_is_retyped(double *x, struct words *from, double *same, int n) {
  for (int t = 0; t < 1 + (n & 1); t++) {
    nothing();
    struct words copy = *from;
    same[1] = 2.5;
    for (int i = 0; i < n; i++) x[i] += copy.w[1];
    x[0] += copy.w[2 + (n & 1)];
  }
}

KERNEL static void entered_again(double *x, double *y, int n, int late) {
  int round = 0;
  double t[2];
  if (late) goto second;
first:
  for (int i = 0; i < n; i++)
    if (round == 0) {
      for (int k = 0; k < 2; k++) t[k] = y[i] + k;
      x[i] *= 2;
    } else
      for (int k = 0; k < 2; k++) x[i] += t[k];
  round++;
second:
  nothing();
  if (round < 3) goto first;
}

KERNEL static void never_returns(double *x, int n, int m) {
  for (int i = 0;; i++) {
    double t[m];
    for (int k = 0; k < m; k++) t[k] = x[i] + k;
    x[i] = t[i % m];
    if (i == n) {
      hash_double(t[1]);
      exit(report());
    }
  }
}

int main(void) {
  FILL_DOUBLES(a);
  freed_between(a, b, N, 30);
  marked_between(a, b, N, 3);
  original_is_gone(a, b, N);
  struct words *words = malloc(sizeof *words);
  *words = (struct words){{1, 2, 3, 4, 5, 6, 7, 8}};
  original_is_retyped(a, words, (double *)words, N);
  entered_again(a, b, N, 0);
  HASH(a), HASH(b);
  never_returns(a, N, 5);
}
