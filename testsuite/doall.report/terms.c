/* Reasons and conditions in the user's terms.  */

#include <stdio.h>

#define CELL(i, j) a[(i) * n + (j)]
#define MAX(x, y) ((x) > (y) ? (x) : (y))

struct span
{
  int n, *cells;
};

double table[64][64];
int counter;
volatile int port;
void elsewhere (int);

void
smooth (int steps, int n, double *u)
{
  for (int t = 0; t < steps; t++) /* loop: "takes 2 * steps + n - 2 steps for steps * n iterations" "guard: there is enough work" */
    for (int i = 0; i < n; i++) /* loop: "u[i + 1] (23:23) is overwritten by u[i] (23:8) 1 iteration later (WAR), distance (0, 1), direction (=, <)" "halo [0, 1]" "rewritten with loop 1" */
      u[i] = (u[i] + u[i + 1]) / 2;
}

void
quoted (int n, double *a, struct span *restrict s)
{
  for (int i = 1; i < n; i++) /* loop: "CELL (0, i) (" "is read as a[i - 1] (" */
    CELL (0, i) = MAX (a[i - 1], 2);
  for (int *p = s->cells, i = 0; i < n; i++, p++) /* loop: "*(p + 1) (" "is read as *p (" */
    *(p + 1) += *p / i;
  for (int i = 0; i < s->n; i++) /* loop: possible-dependence "s->cells[s->cells[i]] (" "may be" !" is read" */
    s->cells[s->cells[i]] = i;
}

void
offsets (int n, int k, double *a)
{
  for (int i = 0; i < n; i++) /* loop: "may be read" !" is read" */
    a[i + k] = a[i] / 2;
  for (int i = 0; i < n; i++) /* loop: " is read" !"may be" */
    a[n - i] = a[i] / 2;
}

/* The inner loop would meet its own cell if j could reach i.  */
void
triangle (int n)
{
  for (int i = 0; i < n; i++) /* loop: SEQUENTIAL */
    for (int j = 0; j < i; j++) /* loop: MISM !dependence */
      table[0][j] += table[0][i];
  for (int i = 0; i < 8; i++) /* loop: SEQUENTIAL */
    for (int j = 8; j < 16; j++) /* loop: MISM !dependence */
      table[0][j] += table[0][i];
}

static __attribute__ ((noinline)) void
print (int x)
{
  printf ("%d", x);
}

static void
show (int x)
{
  print (x + 1);
}

static __attribute__ ((noinline)) void
count (void)
{
  counter++;
}

void
effects (int n, int *a)
{
  for (int i = 0; i < n; i++) /* loop: "a call to show (81:5), which leads to print (67:3), then printf (61:3)" */
    /* Through one function that is inlined, and one that is not.  */
    show (a[i]);
  for (int i = 0; i < n; i++) /* loop: "a call to count (" "leads to a store to counter (" */
    count ();
  for (int i = 0; i < n; i++) /* loop: "cannot see the body of elsewhere" */
    elsewhere (i);
  for (int i = 0; i < n; i++) /* loop: "a volatile access to port" */
    port = i;
  for (int i = 0; i < n; i++) /* loop: "an atomic access" */
    __atomic_fetch_add (a, i, __ATOMIC_RELAXED);
}

/* GCC keeps no variable for "copy", but the source shares it.  */
double
scalars (int n, const double *restrict a)
{
  int i, j;
  double t = 0, copy, sum = 0;
  for (i = 0; i < n; i++) /* loop: MISM "privatization: " "j" "copy" "reduction: sum with +, which reassociates" !"privatization: i" */
    for (j = 0; j < 64; j++) /* loop: "RAW within an iteration: t (" */
      {
        t = a[j] * a[i];
        copy = t;
        sum += copy;
        table[i][j] = t / 2;
      }
  for (i = 0; i < n; i++) /* loop: "t, keeping its last value" */
    table[0][i] = t = a[i] + 1;
  for (i = 0; i < n; i++) /* loop: "sum (109:23) is read as sum (109:29) in a later iteration" */
    table[1][i] = sum = sum / 2 + a[i];
  return sum + t;
}

void
lockstep (int n, int *restrict a, int *restrict b)
{
  for (int i = 1; i < n; i++) /* loop: PARALLEL(SISM) "reorder: store in the order b[i] (120:" !temporary */
    {
      a[i] = b[i - 1] + 1;
      /* This one has to come first.  */
      b[i] = a[i + 1] * 2;
    }
  for (int i = 1; i < n; i++) /* loop: "read a[i + 1] (" "into a temporary" */
    {
      a[i] = b[i] + 1;
      b[i] = a[i + 1] * 2;
    }
  for (int i = 1; i < n; i++) /* loop: "need mask" */
    if (b[i] > 0)
      a[i] = 0;
}

static void
tally (int n, const unsigned char *restrict text, long *restrict bins)
{
  for (int i = 0; i < n; i++) /* loop: "reduction: bins with +" !histogram */
    bins[text[i]]++;
}

void
inlined (int n, const unsigned char *bytes, long *histogram)
{
  tally (n, bytes, histogram);
}

void
turned_off (int n)
{
  for (int i = 0; i < n; i++) /* loop: "left alone: doall is turned off for a loop in it" */
#pragma doall off
    for (int j = 0; j < n; j++) /* loop: "left alone: doall is turned off for it" */
      table[i][j] = 0;
}

/* GCC makes "j != 6" of the bound, and leaves the choice as a branch.  */
void
bounds_as_compiled (void)
{
  for (int i = 2; i < 6; i++) /* loop: SEQUENTIAL */
    for (int j = -1; j < 6; j++) /* loop: SEQUENTIAL */
      for (int k = 0; k < 6; k++) /* loop: MISM !dependence */
        table[0][i + k + 11] = 1 / table[0][j + k + 2];
  for (int i = -1; i < 4; i++) /* loop: SEQUENTIAL */
    for (int j = MAX (1 - i, i - 1); j < 6; j++) /* loop: MISM !dependence */
      table[0][j + 4] = 1 / table[0][3];
}

/* A loop with no trip count has no last iteration to ask about.  */
void
until_zero (const char *text, int *seen)
{
  while (*text++) /* loop: non-canonical !too-complex */
    seen[0] = seen[1];
}

double line[100000], other[100000], sheet[64][4096];

/* GCC makes one unsigned comparison of each pair, which is meant to wrap.  */
void
ranges (int n, int mode, long low)
{
  for (int i = 0; i < n; i++) /* loop: SEQUENTIAL */
    if (mode == 1 || mode == 2)
      other[i] = mode;
    else if (mode <= 0)
      line[i + 1] = line[i] + 1;
  for (long i = low; i <= 5000; i++) /* loop: SEQUENTIAL */
    if (i < 1000 || i > 5000)
      line[i + 1] = line[i] + 1;
    else
      other[i] = 0;
}

/* No declaration keeps these blocks apart.  */
void
blocks (int n, int m, int step)
{
  for (int i = 0; i < n; i += 16) /* loop: "rows of sheet do not overlap" */
    for (int j = i; j < i + m; j++) /* loop: MISM */
      sheet[1][j] += 1;
  for (int i = 0, k = 0; i < n; i++, k += step) /* loop: "do not overlap" */
    sheet[1][k] += line[i];
}

void
in_place (float *out, const double *in, float *restrict apart, int n)
{
  for (int i = 0; i < n; i++) /* loop: "in and out do not overlap" */
    out[i] = in[i];
  for (int i = 0; i < n; i++) /* loop: MISM !runtime-check */
    apart[i] = in[i];
}

void
rings (size_t n, size_t k, double *restrict y, const double *restrict x)
{
  for (size_t i = 0; i < n; i++) /* loop: "runtime-check: no index wraps" */
    y[(i - k) % n] = x[i];
  for (size_t i = 0; i < 1000; i++) /* loop: "runtime-check: no index wraps" */
    y[(i - k) % 1000] = x[i];
  for (size_t i = 0; i < n; i++) /* loop: MISM !runtime-check */
    y[(i + n - 1) % n] = x[(i + 1) % n] + x[(i * k + 1) % 7];
}

void
last_row (double **m, int n)
{
  for (int i = 0; i < n; i++) /* loop: SEQUENTIAL */
    for (int j = 0; j < n; j++) /* loop: MISM */
      m[i][j] += m[n - 1][j];
}

void
swapped_arms (int n, const int *restrict c)
{
  for (int i = 0; i < n; i++) /* loop: SISM reorder */
    if (!(c[i] > 0 && c[i] < i))
      other[i] = line[i];
    else
      line[i + 1] = i;
}
