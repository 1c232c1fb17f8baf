/* Common nests, each in a function of its own.  TABLE names the list.  */
#include "../small.h"

#define AT(x, i, j) x[(i) * n + (j)]
#define AROUND(x) .25 * (AT(x, i, j - 1) + AT(x, i, j + 1) + AT(x, i - 1, j) + AT(x, i + 1, j))

static void stream(int n, double *a, double *b, double *c) {
  for (int i = 0; i < n * n / 4; i++) a[i] = b[i] * .5 + c[i];
}

static void product_dot(int n, double *a, double *b, double *c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      double s = 0;
      for (int k = 0; k < n; k++) s += AT(b, i, k) * AT(c, k, j);
      AT(a, i, j) = s;
    }
}

static void product_ikj(int n, double *a, double *b, double *c) {
  for (int i = 0; i < n; i++)
    for (int k = 0; k < n; k++)
      for (int j = 0; j < n; j++) AT(a, i, j) += AT(b, i, k) * AT(c, k, j);
}

static void matrix_vector(int n, double *a, double *b, double *c) {
  for (int i = 0; i < n; i++) {
    double s = 0;
    for (int k = 0; k < n; k++) s += AT(b, i, k) * c[k];
    a[i] = s;
  }
}

static void sweep(int n, double *a, double *b, double *c) {
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++) AT(a, i, j) = AROUND(b);
}

static void jacobi(int n, double *a, double *b, double *c) {
  for (int t = 0; t < 10; t++) {
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++) AT(a, i, j) = AROUND(b);
    double *old = b;
    b = a;
    a = old;
  }
}

static void gauss_seidel(int n, double *a, double *b, double *c) {
  for (int t = 0; t < 4; t++)
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++) AT(a, i, j) = AROUND(a);
}

static void alignment(int n, double *a, double *b, double *c) {
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++) {
      double left = AT(a, i, j - 1), up = AT(a, i - 1, j);
      AT(a, i, j) = b[i] * c[j] + (left < up ? left : up);
    }
}

static void lu(int n, double *a, double *b, double *c) {
  for (int i = 0; i < n * n; i++) a[i] = b[i];
  for (int i = 0; i < n; i++) AT(a, i, i) += n;
  for (int k = 0; k < n; k++)
    for (int i = k + 1; i < n; i++) {
      AT(a, i, k) /= AT(a, k, k);
      for (int j = k + 1; j < n; j++) AT(a, i, j) -= AT(a, i, k) * AT(a, k, j);
    }
}

static void transpose(int n, double *a, double *b, double *c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) AT(a, j, i) = AT(b, i, j);
}

const struct small_kernel TABLE[N_SMALL_KERNELS] = {
  {"stream", stream}, {"product-dot", product_dot}, {"product-ikj", product_ikj},
  {"matrix-vector", matrix_vector}, {"sweep", sweep}, {"jacobi", jacobi},
  {"gauss-seidel", gauss_seidel}, {"alignment", alignment}, {"lu", lu},
  {"transpose", transpose}};
