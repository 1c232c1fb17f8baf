/* doall_rt_apart against a comparison of every pair of rows.  */

#include "check.h"

enum
{
  MAX_ARRAYS = 4,
  MAX_ROWS = 200,
  ROUNDS = 600
};

struct entry
{
  uintptr_t pointer, other_field;
};

static struct entry tables[MAX_ARRAYS][MAX_ROWS];

static uintptr_t
base_of (const struct doall_rt_rows *rows, int array, int64_t row)
{
  return rows[array].table ? tables[array][row].pointer : 0;
}

static bool
meet (const struct doall_rt_rows *rows, int a, int b)
{
  for (int64_t i = 0; i < rows[a].count; i++)
    for (int64_t j = 0; j < (a == b ? i : rows[b].count); j++)
      if (base_of (rows, a, i) + rows[a].begin
              < base_of (rows, b, j) + rows[b].end
          && base_of (rows, b, j) + rows[b].begin
                 < base_of (rows, a, i) + rows[a].end)
        return true;
  return false;
}

static bool
all_apart (const struct doall_rt_rows *rows, int n)
{
  for (int a = 0; a < n; a++)
    for (int b = 0; b <= a; b++)
      if ((rows[a].written || rows[b].written) && meet (rows, a, b))
        return false;
  return true;
}

int
main (void)
{
  uint64_t seed = 1;
  int outcomes[2] = { 0, 0 };
  for (int round = 0; round < ROUNDS; round++)
    {
      struct doall_rt_rows rows[MAX_ARRAYS];
      int n = (int)pick (&seed, 1, MAX_ARRAYS);
      int64_t space = INT64_C (1) << pick (&seed, 12, 26);
      for (int a = 0; a < n; a++)
        {
          bool plain = pick (&seed, 0, 3) == 0;
          int64_t begin
              = plain ? pick (&seed, 100, space) : pick (&seed, -16, 16);
          rows[a]
              = (struct doall_rt_rows){ plain ? NULL : (const char *)tables[a],
                                        sizeof (struct entry),
                                        plain ? 1 : pick (&seed, 0, MAX_ROWS),
                                        begin,
                                        begin,
                                        pick (&seed, 0, 1) };
          rows[a].end += pick (&seed, 1, 64);
          for (int i = 0; i < MAX_ROWS; i++)
            tables[a][i].pointer = pick (&seed, 100, space);
        }
      errno = EILSEQ;
      bool apart = doall_rt_apart (rows, n);
      CHECK (apart == all_apart (rows, n) && errno == EILSEQ);
      outcomes[apart]++;
    }
  CHECK (outcomes[0] > ROUNDS / 10 && outcomes[1] > ROUNDS / 10);
  return 0;
}
