/* Bands: rows along which no dependence of a group runs backward.  */

#include "passes/plan/plan.h"

#include <limits.h>

#include <isl/ilp.h>
#include <isl/point.h>
#include <isl/space.h>
#include <isl/val.h>
#include <stdckdint.h>

bool
band_extend (struct band *band, row row)
{
  if (band->n_dims == BAND_MAX_DIMS || edges_move (band->group.edges, row, -1))
    return false;
  band->parallel[band->n_dims] = !edges_move (band->group.edges, row, 1);
  band->rows[band->n_dims++] = row;
  return true;
}

struct band *
band_of_loops (struct planner *planner, struct group group)
{
  struct band *band = NEW (struct band);
  band->group = group;
  struct level *level = statements_level (group.statements);
  int depth = level ? level->depth : 0;
  FOR_EACH (statement, group.statements)
    {
      int unit = unit_of (planner, group, statement).depth;
      depth = unit < depth ? unit : depth;
    }
  int loop = group.depth;
  while (
      loop < depth
      && band_extend (band, row_of_counter (planner, group.statements, loop)))
    loop++;
  return band;
}

int
band_parallel_dims (const struct band *band)
{
  int n = 0;
  for (int dim = 0; dim < band->n_dims; dim++)
    n += band->parallel[dim];
  return n;
}

struct level *
band_level (const struct band *band, const struct statement *statement,
            int dim)
{
  return level_at (statement->place.level,
                   row_counter (band->rows[dim], statement) + 1);
}

int
band_extent (const struct band *band, int dim)
{
  int most = 1;
  FOR_EACH (statement, band->group.statements)
    {
      isl_set *domain = statement->place.domain;
      isl_aff *row = band->rows[dim][statement->id];
      isl_val *last = isl_set_max_val (domain, row),
              *span = isl_val_sub (last, isl_set_min_val (domain, row));
      int extent = isl_val_is_int (span) == isl_bool_true
                           && isl_val_cmp_si (span, INT_MAX) < 0
                       ? (int)isl_val_get_num_si (span) + 1
                       : INT_MAX;
      isl_val_free (span);
      most = extent > most ? extent : most;
    }
  return most;
}

/* Gaussian elimination, without fractions.  */
bool
band_covers (const struct band *band, const struct statement *statement)
{
  int n_loops = place_depth (&statement->place) - band->group.depth;
  long factors[BAND_MAX_DIMS][MODEL_MAX_DEPTH];
  bool used[BAND_MAX_DIMS] = { false };
  for (int dim = 0; dim < band->n_dims; dim++)
    for (int loop = 0; loop < n_loops; loop++)
      factors[dim][loop]
          = row_factor (band->rows[dim], statement, band->group.depth + loop);

  for (int loop = 0; loop < n_loops; loop++)
    {
      int pivot = 0;
      while (pivot < band->n_dims && (used[pivot] || !factors[pivot][loop]))
        pivot++;
      if (pivot == band->n_dims)
        return false;
      used[pivot] = true;
      for (int dim = 0; dim < band->n_dims; dim++)
        for (int other = n_loops - 1; !used[dim] && other >= loop; other--)
          {
            long a, b;
            if (ckd_mul (&a, factors[dim][other], factors[pivot][loop])
                || ckd_mul (&b, factors[pivot][other], factors[dim][loop])
                || ckd_sub (&factors[dim][other], a, b))
              return false;
          }
    }
  return true;
}

bool
band_step (struct planner *planner, const struct band *band,
           const struct statement *statement, int dim, int64_t *step)
{
  int depth = place_depth (&statement->place);
  bool moves[MODEL_MAX_DEPTH] = { false };
  isl_basic_set *steps = isl_basic_set_universe (
      isl_space_set_alloc (planner->model->ctx, 0, (unsigned)depth));
  for (int other = 0; other < band->n_dims; other++)
    {
      isl_aff *change
          = isl_aff_zero_on_domain_space (isl_basic_set_get_space (steps));
      for (int loop = band->group.depth; loop < depth; loop++)
        {
          long factor = row_factor (band->rows[other], statement, loop);
          change = isl_aff_set_coefficient_si (change, isl_dim_in, loop,
                                               (int)factor);
          moves[loop] |= factor != 0;
        }
      steps = isl_basic_set_intersect (
          steps, isl_aff_zero_basic_set (
                     isl_aff_set_constant_si (change, -(other == dim))));
    }
  for (int loop = 0; loop < depth; loop++)
    if (!moves[loop])
      steps = isl_basic_set_fix_si (steps, isl_dim_set, (unsigned)loop, 0);

  isl_point *point = isl_basic_set_sample_point (steps);
  bool found = isl_point_is_void (point) == isl_bool_false;
  for (int loop = 0; loop < MODEL_MAX_DEPTH; loop++)
    {
      isl_val *value
          = found && loop < depth
                ? isl_point_get_coordinate_val (point, isl_dim_set, loop)
                : nullptr;
      step[loop] = value ? isl_val_get_num_si (value) : 0;
      isl_val_free (value);
    }
  isl_point_free (point);
  return found;
}
