/* Loops for "doall openmp".  The comment on a header gives the clauses that
   it must get, or the word under which it is listed apart, or "no".  */

#include "../../doall.traps/case.h"

enum { N = 30000, M = 8 };
static unsigned a[N], b[N], grid[N][M], work[M], bins[M], counter;
static double x[N];
struct pair { unsigned first, second; };

KERNEL void temporaries (int n)
{
  int i, j;
  unsigned t, copy;
  for (i = 0; i < n; i++) /* omp: private(j, t, copy) */
    for (j = 0; j < M; j++)
      {
        t = a[i] + j;
        copy = t;
        grid[i][j] = copy * t;
      }
}

KERNEL unsigned last_values (int n)
{
  unsigned last = 1, rare = 2, sum = 0;
  for (int i = 0; i < n; i++) /* omp: firstprivate(last) lastprivate(last) lastprivate(conditional: rare) reduction(^: sum) */
    {
      last = b[i] = a[i] * 3;
      sum ^= last;
      if (a[i] % 1000 == 0)
        rare = i;
    }
  return last + rare + sum;
}

KERNEL unsigned reductions (int n)
{
  unsigned sum = 5, other = 0, most = 0;
  _Bool all = 1;
  for (int i = n - 1; 0 <= i; i -= 2) /* omp: reduction(+: sum, other) reduction(max: most) reduction(&&: all) */
    {
      sum += a[i];
      other -= b[i];
      if (a[i] > most)
        most = a[i];
      all &= a[i] != 7;
    }
  return sum ^ other ^ most ^ all;
}

KERNEL void arrays (int n)
{
  for (int i = 0; i < n; i++) /* omp: reduction(+: bins) */
    bins[a[i] % M]++;
  for (int i = 0; i < n; i++) /* omp: firstprivate(work) lastprivate(work) */
    {
      for (int j = 1; j < M; j++)
        work[j] = grid[i][j] * 3;
      for (int j = 1; j < M; j++)
        grid[i][j] += work[M - j];
    }
}

/* GCC keeps no trace of these in memory.  */
KERNEL void vanishing (int n)
{
  unsigned cells[2], hidden, *alias = &hidden;
  struct pair pair, cursor = { 0, 0 };
  for (int i = 0; i < n; i++) /* omp: firstprivate(cells, pair) */
    {
      cells[0] = a[i];
      pair.second = cells[0] + 1;
      b[i] += pair.second;
    }
  for (int i = 0; i < n; i++) /* omp: no */
    {
      *alias = a[i];
      b[i] += *alias;
    }
  for (int i = 0; i < n; i++) /* omp: no */
    b[cursor.first++] += i;
}

KERNEL int inductions (int n)
{
  int k = 1;
  for (int i = 0; i < n / 2 - 1; i++) /* omp: linear(k: 2) */
    {
      b[k] += a[i];
      k += 2;
    }
  return k;
}

static void count (unsigned value) { counter += value; }

KERNEL unsigned inexpressible (int n)
{
  unsigned sum = 0, seen = 0, best = 0;
  int i, where = 0, bound = n;
  for (i = 0; i < n; i++) /* omp: no */
    count (a[i]);
  for (i = 0; i < n; i++) /* omp: no */
    {
      sum += a[i];
      seen = sum;
    }
  for (i = 0; i < n; i++) /* omp: no */
    if (a[i] > best)
      best = a[i], where = i;
  for (i = 0; i < n - 1; i++) /* omp: no */
    b[i++] += 1;
  for (i = 0; i < bound; i++) /* omp: no */
    b[i] += bound--;
  for (int p = 0, q = n; p < n; p++, q--) /* omp: no */
    b[p] += q;
  for (i = 0; i < n; i++) /* omp: no */
    {
      if (N < 0)
        break;
      b[i] ^= 5;
    }
  i = 0;
  while (i < n) /* omp: no */
    b[i++] *= 3;
  for (i = 0; i < n; i++) /* omp: no */
    b[i] += 9;
  return seen + where + i;
}

#define EACH(i, n) for (int i = 0; i < n; i++)

KERNEL void layout (int n)
{
  EACH (i, n) /* omp: no */
    b[i] += 1;
  if (n > 5) for (int i = 0; i < n; ++i) b[i] += 2; /* omp: */
  for (unsigned *p = b; /* omp: */
       p != b + n;
       p++)
    *p += 3;
  for (int i = 0; i < M; i++) /* omp: no */
    b[i] += 4;
#pragma doall off
  for (int i = 0; i < n; i++) /* omp: no */
    b[i] += 5;
}

/* OpenMP would convert these bounds, and not the index.  */
KERNEL void conversions (unsigned n, long far)
{
  for (int i = 0; i < n; i++) /* omp: */
    b[i] += 1;
  for (int i = 1 - (int)n / N; i < n; i++) /* omp: runtime-check */
    b[i] += 2;
  for (int i = 0; i < far; i++) /* omp: runtime-check */
    b[i] += 3;
}

KERNEL double on_request (int n, unsigned *to, const unsigned *from)
{
  double sum = 0;
  for (int i = 0; i < n; i++) /* omp: runtime-check */
    to[i] += from[i];
  for (int i = 0; i < n; i++) /* omp: reassociation reduction(+: sum) */
    sum += (int)x[i];
  return sum;
}

/* The verdicts miss stores that GCC has deleted, and no clause gives the last
   values of cells that only earlier iterations write.  */
KERNEL void unseen_scratch (int n)
{
  static unsigned two[2];
  unsigned *heap = malloc (2 * sizeof *heap);
  for (int i = 0; i < n; i++) /* omp: no */
    {
      heap[0] = a[i];
      heap[1] = a[i] * 3;
      b[i] += heap[0] % 1001 + heap[1];
    }
  free (heap);
  for (int i = 0; i < n; i++) /* omp: no */
    {
      two[0] = a[i];
      two[1] = a[i] * 3;
      b[i] += two[0] % 1001 + two[1];
    }
  for (int i = 0; i < n; i++) /* omp: no */
    if (a[i] % 1000 == 0)
      {
        for (int j = 0; j < M; j++)
          work[j] = a[i] + j;
        for (int j = 0; j < M; j++)
          b[i] += work[M - 1 - j] * j;
      }
}

int main (void)
{
  FILL_BITS (a);
  FILL_BITS (work);
  FILL_DOUBLES (x);
  temporaries (N);
  hash_int (last_values (N));
  hash_int (last_values (0));
  hash_int (reductions (N));
  arrays (N);
  vanishing (N);
  hash_int (inductions (N));
  hash_int (inductions (0));
  hash_int (inexpressible (N));
  layout (N);
  unseen_scratch (N);
  conversions (N, N);
  hash_double (on_request (N, b, a));
  HASH (b), HASH (grid), HASH (work), HASH (bins), HASH (counter);
  return report ();
}
