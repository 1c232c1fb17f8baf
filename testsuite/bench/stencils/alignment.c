/* The scores for aligning two sequences.  No loop is parallel as written.  */

#include "../bench.h"

static int
larger (int a, int b)
{
  return a > b ? a : b;
}

KERNEL void
align (int n, int m, int score[n + 1][m + 1], const int *a, const int *b,
       int gap)
{
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= m; j++)
      {
        int paired = score[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 5 : -3);
        int skipped = larger (score[i - 1][j], score[i][j - 1]) - gap;
        score[i][j] = larger (larger (paired, skipped), 0);
      }
}

int
main (void)
{
  int n = 4099, m = 3907;
  int *a = bench_ints (n, 4), *b = bench_ints (m, 4),
      *score = bench_ints ((n + 1) * (m + 1), 1);
  bench_start ();
  for (int gap = 1; gap <= 8; gap++)
    align (n, m, (void *)score, a, b, gap);
  bench_finish (score, (n + 1) * (m + 1) * sizeof *score);
  return 0;
}
