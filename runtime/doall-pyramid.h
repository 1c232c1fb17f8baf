/* What programs call to run stages in overlapped tiles.
   SPDX-License-Identifier: MIT

   A row is a value of an array's first subscript.  A tile owns some rows of
   every array.  It copies them and a halo, runs several steps on the copies
   over a range that shrinks, and writes back its own rows.  */

#ifndef DOALL_PYRAMID_H
#define DOALL_PYRAMID_H

#include "doall-rt.h"

enum
{
  DOALL_RT_MAX_AXES = 4,
  DOALL_RT_MAX_BOXES = 62,
  DOALL_RT_MAX_COPIES = 16
};

struct doall_rt_cells
{
  int64_t first[DOALL_RT_MAX_AXES], end[DOALL_RT_MAX_AXES];
};

/* An array that tiles copy.  Its last stride is the size of an element.  No
   cell outside its boxes is touched.  */
struct doall_rt_copied
{
  char *base;
  int64_t n_axes, strides[DOALL_RT_MAX_AXES];
  /* Masks of the boxes that a tile takes in, and that it writes back.  */
  int64_t taken, returned;
  int64_t n_boxes;
  const struct doall_rt_cells *boxes;
};

struct doall_rt_pyramid
{
  /* Its box holds the rows that it owns, and then its steps.  Its scratch area
     starts with a base for each of ARRAYS.  */
  doall_rt_tile_fn *tile;
  void *context;
  int64_t first_row, end_row, n_steps;
  int64_t reach; /* The rows by which a step shrinks each side.  */
  int64_t l1_bytes, l2_bytes;

  /* Set by doall_rt_shape_pyramid: the rows and steps of a tile, and the
     memory to ask of doall_rt_enter.  */
  int64_t height, depth, scratch, backup;

  int64_t n_arrays;
  struct doall_rt_copied arrays[];
};

/* Returns 0 if a stride is not positive, if rows interleave, or if tiles would
   repeat too much work.  FORCED asks for small tiles, whatever they cost.  */
int64_t doall_rt_shape_pyramid (struct doall_rt_pyramid *pyramid,
                                int64_t forced);

void doall_rt_run_pyramid (struct doall_rt_team *team,
                           const struct doall_rt_pyramid *pyramid);

#endif
