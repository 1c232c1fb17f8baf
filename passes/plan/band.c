/* Find a band for a group: rows along which no dependence runs backward.

   The loops as written often are one.  Otherwise isl's scheduler looks for
   skewed and shifted rows, by the method of Bondhugula and others (A Practical
   Automatic Polyhedral Parallelizer and Locality Optimizer, 2008), which
   generalizes Lamport's hyperplanes.  Either way each row is checked here.  */

#include "passes/plan/plan.h"

#include <isl/id.h>
#include <isl/point.h>
#include <isl/schedule_node.h>
#include <isl/space.h>
#include <isl/union_map.h>
#include <isl/union_set.h>
#include <isl/val.h>

enum
{
  MAX_UNITS = 24,
  MAX_FACTOR = 8,
  MAX_SHIFT = 32
};

/* Append ROW to BAND, if that leaves it a band.  */
static bool
extend (struct band *band, row row)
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
  while (loop < depth
         && extend (band, row_of_counter (planner, group.statements, loop)))
    loop++;
  return band;
}

/* { iteration of STATEMENT -> that of its unit, less the outer loops } */
static __isl_give isl_multi_aff *
to_unit (struct planner *planner, struct group group,
         struct statement *statement)
{
  struct unit unit = unit_of (planner, group, statement);
  int depth = place_depth (&statement->place);
  isl_multi_aff *map = isl_multi_aff_identity_on_domain_space (
      isl_space_set_alloc (planner->model->ctx, 0, (unsigned)depth));
  map = isl_multi_aff_drop_dims (map, isl_dim_out, (unsigned)unit.depth,
                                 (unsigned)(depth - unit.depth));
  map = isl_multi_aff_drop_dims (map, isl_dim_out, 0, (unsigned)group.depth);
  return isl_multi_aff_set_range_tuple_id (
      map, statement_id (planner->model, unit.statements.at[0]));
}

static __isl_give isl_schedule *
schedule_units (struct planner *planner, struct group group)
{
  isl_ctx *ctx = planner->model->ctx;
  isl_union_set *domain = isl_union_set_empty_ctx (ctx);
  FOR_EACH (statement, group.statements)
    {
      isl_set *iterations
          = statement_domain (planner->model, statement, group.depth);
      domain = isl_union_set_add_set (
          domain, isl_set_apply (iterations, isl_map_from_multi_aff (to_unit (
                                                 planner, group, statement))));
    }
  isl_union_map *edges = isl_union_map_empty_ctx (ctx);
  FOR_EACH (edge, group.edges)
    {
      isl_map *pairs = isl_map_apply_domain (
          isl_map_copy (edge->pairs),
          isl_map_from_multi_aff (to_unit (planner, group, edge->from)));
      edges = isl_union_map_add_map (
          edges, isl_map_apply_range (pairs, isl_map_from_multi_aff (to_unit (
                                                 planner, group, edge->to))));
    }
  domain = isl_union_set_coalesce (domain);
  edges = isl_union_map_coalesce (isl_union_map_subtract (
      edges, isl_union_set_identity (isl_union_set_copy (domain))));

  isl_options_set_schedule_max_coefficient (ctx, MAX_FACTOR);
  isl_options_set_schedule_max_constant_term (ctx, MAX_SHIFT);
  isl_options_set_schedule_whole_component (ctx, 1);
  isl_schedule_constraints *constraints
      = isl_schedule_constraints_on_domain (domain);
  constraints = isl_schedule_constraints_set_validity (
      constraints, isl_union_map_copy (edges));
  constraints = isl_schedule_constraints_set_proximity (constraints, edges);
  return isl_schedule_constraints_compute_schedule (constraints);
}

static isl_stat
take_piece (__isl_take isl_set *set, __isl_take isl_aff *aff, void *result)
{
  isl_set_free (set);
  isl_aff_free (*(isl_aff **)result);
  *(isl_aff **)result = aff;
  return isl_stat_ok;
}

/* The scheduler gives one piece.  Any would do, since rows are checked.  */
static __isl_give isl_aff *
last_piece (__isl_take isl_pw_aff *pieces)
{
  isl_aff *aff = NULL;
  isl_pw_aff_foreach_piece (pieces, take_piece, (void *)&aff);
  isl_pw_aff_free (pieces);
  return aff;
}

/* The row that gives each statement the coordinate that MEMBER gives its unit,
   or null if that is not a plain sum.  */
static row
row_of_member (struct planner *planner, struct group group,
               __isl_take isl_union_pw_aff *member)
{
  row row = row_new (planner);
  bool plain = true;
  FOR_EACH (statement, group.statements)
    {
      isl_multi_aff *unit = to_unit (planner, group, statement);
      isl_space *space = isl_space_add_unnamed_tuple_ui (
          isl_space_range (isl_multi_aff_get_space (unit)), 1);
      isl_pw_aff *pieces = isl_union_pw_aff_extract_pw_aff (member, space);
      isl_aff *aff = last_piece (isl_pw_aff_drop_unused_params (isl_pw_aff_from_aff (last_piece (pieces))));
      isl_val *denominator = isl_aff_get_denominator_val (aff);
      plain &= aff && isl_aff_dim (aff, isl_dim_param) == 0 && isl_aff_dim (aff, isl_dim_div) == 0
               && isl_val_is_one (denominator) == isl_bool_true;
      isl_val_free (denominator);
      if (!plain)
        aff = isl_aff_free (aff);
      row_set (planner, row, statement, isl_aff_pullback_multi_aff (aff, unit));
    }
  isl_union_pw_aff_free (member);
  return plain ? row : NULL;
}

static bool
is_skewed (row row, statement_list statements)
{
  FOR_EACH (statement, statements)
    {
      int counters = 0;
      for (int loop = 0; loop < place_depth (&statement->place); loop++)
        counters += row_factor (row, statement, loop) != 0;
      if (counters > 1)
        return true;
    }
  return false;
}

struct band *
band_by_search (struct planner *planner, struct group group)
{
  int units = 0;
  FOR_EACH (statement, group.statements)
    units += unit_of (planner, group, statement).statements.at[0] == statement;
  if (units > MAX_UNITS || model_failed (planner->model))
    return NULL;

  isl_schedule *schedule = schedule_units (planner, group);
  /* The scheduler gives up on some legal inputs, which harms nothing else.  */
  if (!schedule && isl_ctx_last_error (planner->model->ctx) != isl_error_quota)
    isl_ctx_reset_error (planner->model->ctx);
  isl_schedule_node *node
      = isl_schedule_node_child (isl_schedule_get_root (schedule), 0);
  isl_schedule_free (schedule);

  struct band *band = NEW (struct band);
  band->group = group;
  if (isl_schedule_node_get_type (node) == isl_schedule_node_band)
    {
      isl_multi_union_pw_aff *members
          = isl_schedule_node_band_get_partial_schedule (node);
      for (int dim = 0; dim < isl_multi_union_pw_aff_size (members); dim++)
        {
          row row = row_of_member (
              planner, group, isl_multi_union_pw_aff_get_at (members, dim));
          if (!row || !extend (band, row))
            break;
          band->skewed |= is_skewed (row, group.statements);
        }
      isl_multi_union_pw_aff_free (members);
    }
  isl_schedule_node_free (node);
  return band->n_dims ? band : NULL;
}

int
band_parallel_dims (const struct band *band)
{
  int n = 0;
  for (int dim = 0; dim < band->n_dims; dim++)
    n += band->parallel[dim];
  return n;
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
            if (__builtin_mul_overflow (factors[dim][other],
                                        factors[pivot][loop], &a)
                || __builtin_mul_overflow (factors[pivot][other],
                                           factors[dim][loop], &b)
                || __builtin_sub_overflow (a, b, &factors[dim][other]))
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
                : NULL;
      step[loop] = value ? isl_val_get_num_si (value) : 0;
      isl_val_free (value);
    }
  isl_point_free (point);
  return found;
}
