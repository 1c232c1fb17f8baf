/* Loops that resemble ones which are left alone, but that are safe and pay. */
#include "../doall.traps/case.h"
#include <math.h>

enum { N = 300, DEGREE = 8 };
static int links[N][DEGREE], *adjacent[N], xs[N * N], ys[N * N], bins[200];
static double place[N], force[N], grid[N][N];

KERNEL static void neighbours(int n, int degree, int **adj) {
  for (int i = 0; i < n; i++) { /* expect: threads */
    double sum = 0;
    for (int k = 0; k < degree; k++) sum += sqrt(place[adj[i][k]]);
    force[i] = sum;
  }
}

KERNEL static void radii(int n, int *count, const int *x, const int *y) {
  for (int i = 0; i < n; i++) /* expect: threads */
    count[(int)sqrt(x[i] * x[i] + y[i] * y[i])]++;
}

KERNEL static void five_colours(int n) {
  for (int i = 1; i < n - 1; i++) /* expect: parallel threads */
    for (int j = 1; j < n - 1; j++)
      if ((i + 3 * j) % 5 == 0) grid[i][j] = grid[i - 1][j] + grid[i][j + 1];
}

int main(void) {
  FILL_INTS(links, 0, N - 1);
  FILL_INTS(xs, 0, 100);
  FILL_INTS(ys, 0, 100);
  FILL_DOUBLES(place);
  FILL_DOUBLES(grid);
  for (volatile int i = 0; i < N; i++) adjacent[i] = links[i];
  neighbours(N, DEGREE, adjacent);
  radii(N * N, bins, xs, ys);
  five_colours(N);
  HASH(force), HASH(bins), HASH(grid);
  return report();
}
