/* Check that rows reached through tables of pointers are apart.
   SPDX-License-Identifier: MIT

   All rows are sorted by address and swept once.  Rows that were allocated in
   turn are already in order, so the sort merges the runs that it finds.  */

#include "base.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum
{
  ON_STACK = 256
};

struct row
{
  uintptr_t begin, end;
  bool written;
};

static struct row *
list_rows (const struct doall_rt_rows *rows, struct row *out)
{
  for (int64_t i = 0; rows->begin != rows->end && i < rows->count; i++)
    {
      uintptr_t base = 0;
      if (rows->table)
        memcpy (&base, rows->table + i * rows->pitch, sizeof base);
      *out++ = (struct row){ base + rows->begin, base + rows->end,
                             rows->written };
    }
  return out;
}

static int64_t
end_of_run (const struct row *rows, int64_t first, int64_t n)
{
  int64_t end = min (first + 1, n);
  while (end < n && rows[end - 1].begin <= rows[end].begin)
    end++;
  return end;
}

/* Returns ROWS or SPARE, whichever holds the result.  */
static struct row *
sort_rows (struct row *rows, struct row *spare, int64_t n)
{
  while (end_of_run (rows, 0, n) < n)
    {
      for (int64_t out = 0; out < n;)
        {
          int64_t left = out, middle = end_of_run (rows, left, n);
          int64_t right = middle, end = end_of_run (rows, right, n);
          while (out < end)
            {
              bool first = right == end
                           || (left < middle
                               && rows[left].begin <= rows[right].begin);
              spare[out++] = rows[first ? left++ : right++];
            }
        }
      struct row *merged = spare;
      spare = rows;
      rows = merged;
    }
  return rows;
}

static bool
sweep (const struct row *rows, int64_t n)
{
  uintptr_t any_end = 0, written_end = 0;
  for (const struct row *row = rows; row < rows + n; row++)
    {
      if (row->end < row->begin
          || row->begin < (row->written ? any_end : written_end))
        return false;
      any_end = row->end > any_end ? row->end : any_end;
      written_end = row->written ? row->end : written_end;
    }
  return true;
}

int64_t
doall_rt_apart (const struct doall_rt_rows *arrays, int64_t n_arrays)
{
  size_t n = 0;
  for (int64_t i = 0; i < n_arrays; i++)
    n += max (arrays[i].count, 0);

  int saved_errno = errno;
  struct row few[2 * ON_STACK];
  struct row *rows
      = n <= ON_STACK ? few : reallocarray (NULL, n, 2 * sizeof *rows);
  bool apart = false;
  if (rows)
    {
      struct row *end = rows;
      for (int64_t i = 0; i < n_arrays; i++)
        end = list_rows (&arrays[i], end);
      apart = sweep (sort_rows (rows, rows + n, end - rows), end - rows);
    }
  if (rows != few)
    free (rows);
  errno = saved_errno;
  return apart;
}
