/* doall_rt_measure, against an enumeration of the bytes and at the limits.  */

#include "check.h"

enum
{
  MAX_AXES = 3,
  MEMORY = 4096
};

union extent
{
  struct doall_rt_extent e;
  int64_t words[5 + 3 * MAX_AXES];
};

/* Count in TOUCHES how often the axes from AXIS on reach each byte.  */
static void
touch (const struct doall_rt_extent *e, int axis, int64_t address,
       int *touches)
{
  if (axis == e->n_axes)
    for (int64_t byte = 0; byte < e->element; byte++)
      touches[address + byte]++;
  else
    for (int64_t x = e->axes[axis].low; x <= e->axes[axis].high; x++)
      touch (e, axis + 1, address + x * e->axes[axis].stride, touches);
}

/* Returns whether the cells were accepted as distinct.  */
static bool
compare (struct doall_rt_extent *e)
{
  int touches[MEMORY] = { 0 };
  int64_t begin = 0, end = 0;
  bool overlap = false;
  touch (e, 0, e->base, touches);
  for (int byte = 0; byte < MEMORY; byte++)
    if (touches[byte])
      {
        begin = end ? begin : byte;
        end = byte + 1;
        overlap |= touches[byte] > 1;
      }
  CHECK (doall_rt_measure (e, 0) == 1);
  CHECK (e->begin == begin && e->end == end);
  bool distinct = doall_rt_measure (e, 1);
  CHECK (!distinct || !overlap);
  CHECK (distinct || overlap || e->n_axes > 1);
  return distinct;
}

static int64_t
measure (int64_t base, struct doall_rt_axis a, struct doall_rt_axis b,
         int64_t distinct)
{
  union extent x = { .e = { .base = base, .element = 8, .n_axes = 2 } };
  x.e.axes[0] = a;
  x.e.axes[1] = b;
  return doall_rt_measure (&x.e, distinct);
}

#define AXIS(...) ((struct doall_rt_axis){ __VA_ARGS__ })

int
main (void)
{
  uint64_t seed = 1;
  int accepted = 0;
  for (int round = 0; round < 4000; round++)
    {
      union extent x = { .e = { .base = MEMORY / 2 } };
      x.e.element = pick (&seed, 1, 8);
      x.e.n_axes = pick (&seed, 0, MAX_AXES);
      for (int i = 0; i < x.e.n_axes; i++)
        {
          x.e.axes[i].stride = pick (&seed, -80, 80);
          x.e.axes[i].low = pick (&seed, -3, 3);
          x.e.axes[i].high = x.e.axes[i].low + pick (&seed, -1, 4);
        }
      accepted += compare (&x.e);
    }
  CHECK (accepted > 2000 && accepted < 4000);

  /* Rows of 10 cells, in either order and direction; then a cell too many.  */
  CHECK (measure (4096, AXIS (80, 0, 5), AXIS (8, 0, 9), 1));
  CHECK (measure (4096, AXIS (-8, 1, 10), AXIS (-80, 0, 5), 1));
  CHECK (!measure (4096, AXIS (80, 0, 5), AXIS (8, 0, 10), 1));
  CHECK (measure (4096, AXIS (0, 7, 7), AXIS (8, 0, 10), 1));
  CHECK (!measure (4096, AXIS (0, INT64_MIN, INT64_MAX), AXIS (8, 0, 1), 1));

  CHECK (!measure (0, AXIS (8, 0, INT64_MAX / 4), AXIS (8, 0, 0), 0));
  CHECK (!measure (0, AXIS (INT64_MIN, -1, 0), AXIS (8, 0, 0), 0));
  CHECK (!measure (INT64_MAX - 8, AXIS (8, 0, 1), AXIS (8, 0, 0), 0));
  CHECK (measure (INT64_MAX - 16, AXIS (8, 0, 1), AXIS (8, 0, 0), 1));
  CHECK (measure (0, AXIS (INT64_MAX, 0, INT64_MAX), AXIS (8, 1, 0), 1));
  return 0;
}
