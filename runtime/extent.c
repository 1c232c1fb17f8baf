/* Bound the cells that a nest touches.  SPDX-License-Identifier: MIT

   Cells are known to be distinct when the axes nest like the digits of a
   number: each stride steps over all that the smaller strides span.  Axes that
   interleave without meeting, such as strides 2 and 3 over {0, 1}, are
   refused.  */

#include "base.h"

static uint64_t
magnitude (int64_t stride)
{
  return stride < 0 ? -(uint64_t)stride : (uint64_t)stride;
}

/* Does the stride of axis K step over all the other axes that are no coarser?
   The bounds of EXTENT are known to fit, so no span reaches 2^64.  */
static bool
steps_over_finer_axes (const struct doall_rt_extent *extent, int64_t k)
{
  uint64_t stride = magnitude (extent->axes[k].stride);
  uint64_t span = extent->element;
  for (int64_t i = 0; i < extent->n_axes; i++)
    {
      const struct doall_rt_axis *axis = &extent->axes[i];
      if (i != k && magnitude (axis->stride) <= stride)
        span += magnitude (axis->stride) * ((uint64_t)axis->high - axis->low);
    }
  return span <= stride;
}

static bool
set_bounds (struct doall_rt_extent *extent)
{
  int64_t begin = extent->base, end;
  if (__builtin_add_overflow (begin, extent->element, &end))
    return false;
  for (int64_t i = 0; i < extent->n_axes; i++)
    {
      const struct doall_rt_axis *axis = &extent->axes[i];
      int64_t first, last;
      if (__builtin_mul_overflow (axis->stride, axis->low, &first)
          || __builtin_mul_overflow (axis->stride, axis->high, &last)
          || __builtin_add_overflow (begin, min (first, last), &begin)
          || __builtin_add_overflow (end, max (first, last), &end))
        return false;
    }
  extent->begin = begin;
  extent->end = end;
  return true;
}

int64_t
doall_rt_measure (struct doall_rt_extent *extent, int64_t distinct)
{
  extent->begin = extent->end = 0;
  for (int64_t i = 0; i < extent->n_axes; i++)
    if (extent->axes[i].low > extent->axes[i].high)
      return 1;
  if (!set_bounds (extent))
    return 0;
  if (distinct)
    for (int64_t i = 0; i < extent->n_axes; i++)
      if (extent->axes[i].low < extent->axes[i].high
          && !steps_over_finer_axes (extent, i))
        return 0;
  return 1;
}

int64_t
doall_rt_gcd (int64_t a, int64_t b)
{
  return b ? doall_rt_gcd (b, a % b) : a;
}

int64_t
doall_rt_errno_address (void)
{
  return (int64_t)(intptr_t)&errno;
}
