/* The simplest nest worth threads, beside one that must be left alone.  */
#include "../doall.traps/case.h"

enum
{
  ROWS = 301,
  COLUMNS = 203
};

static double a[ROWS][COLUMNS], scale[ROWS];

KERNEL void
scale_rows (int rows, int columns)
{
  for (int i = 0; i < rows; i++)      /* expect: parallel rewritten threads */
    for (int j = 0; j < columns; j++) /* expect: parallel rewritten */
      a[i][j] *= scale[i];
}

KERNEL void
chain (int rows)
{
  for (int i = 1; i < rows; i++) /* expect: carried untouched */
    scale[i] = 1 / (scale[i] + scale[i - 1]);
}

int
main (void)
{
  FILL_DOUBLES (a);
  FILL_DOUBLES (scale);
  chain (ROWS);
  scale_rows (ROWS, COLUMNS);
  HASH (a);
  return report ();
}
