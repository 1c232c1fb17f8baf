/* No check at run time could make these loops parallel. */
#include "case.h"

enum { N = 60 };
static double cells[2 * N][N], *rows[2 * N], cube[N * N * N];

KERNEL static void doubled(int n, int m, double **r) {
  for (int i = 0; i < n; i++) /* expect: carried */
    for (int j = 0; j < m; j++) r[2 * i][j] = r[i][j] + 1;
}

KERNEL static void from_first(int n, int m, double **r) {
  for (int i = 0; i < n; i++) /* expect: carried */
    for (int j = 0; j < m; j++) r[i][j] = r[0][j] + 1;
}

KERNEL static void after_first(int n, int m, double **r) {
  for (int i = 1; i < n; i++) /* expect: parallel */
    for (int j = 0; j < m; j++) r[i][j] += r[0][j];
}

KERNEL static void one_row_too_many(int n, int m, int l, double *a) {
  for (int i = 0; i < n; i++) /* expect: carried */
    for (int j = 0; j <= m; j++)
      for (int k = 0; k < l; k++) a[(i * m + j) * l + k] = a[(i * m + j) * l + k] * 2 + i;
}

int main(void) {
  FILL_DOUBLES(cells);
  for (volatile int i = 0; i < 2 * N; i++) rows[i] = cells[i];
  doubled(N, N, rows);
  HASH(cells);
  from_first(N / 2, N, rows);
  after_first(N, N, rows);
  one_row_too_many(N - 1, N, N, cube);
  HASH(cells), HASH(cube);
  return report();
}
