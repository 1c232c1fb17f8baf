/* Rows: affine coordinates for the iterations of several statements.  */

#include "passes/plan/plan.h"

#include <isl/local_space.h>
#include <isl/space.h>
#include <isl/val.h>

row
row_new (struct planner *planner)
{
  return NEW_ARRAY (isl_aff *, planner->model->statements.n);
}

void
row_set (struct planner *planner, row row, const struct statement *statement,
         __isl_take isl_aff *aff)
{
  row[statement->id] = aff;
  PUSH (planner->own_affs, aff);
}

row
row_of_counter (struct planner *planner, statement_list statements, int loop)
{
  row row = row_new (planner);
  FOR_EACH (statement, statements)
    {
      isl_space *space = isl_space_set_alloc (
          planner->model->ctx, 0, (unsigned)place_depth (&statement->place));
      row_set (planner, row, statement,
               isl_aff_var_on_domain (isl_local_space_from_space (space),
                                      isl_dim_set, (unsigned)loop));
    }
  return row;
}

row
row_sum (struct planner *planner, statement_list statements, row a, row b)
{
  row sum = row_new (planner);
  FOR_EACH (statement, statements)
    row_set (planner, sum, statement,
             isl_aff_add (isl_aff_copy (a[statement->id]),
                          isl_aff_copy (b[statement->id])));
  return sum;
}

long
row_factor (row row, const struct statement *statement, int loop)
{
  isl_val *factor
      = isl_aff_get_coefficient_val (row[statement->id], isl_dim_in, loop);
  long value = factor ? isl_val_get_num_si (factor) : 0;
  isl_val_free (factor);
  return value;
}

bool
row_is_linear (row row, const struct statement *statement)
{
  isl_val *shift = isl_aff_get_constant_val (row[statement->id]);
  bool linear = isl_val_is_zero (shift) == isl_bool_true;
  isl_val_free (shift);
  return linear;
}

int
row_counter (row row, const struct statement *statement)
{
  int found = -1;
  for (int loop = 0; loop < place_depth (&statement->place); loop++)
    {
      long factor = row_factor (row, statement, loop);
      if (factor && (factor != 1 || found >= 0))
        return -1;
      found = factor ? loop : found;
    }
  return found;
}

__isl_give isl_map *
edge_pairs (const struct edge *edge, row row, int sign)
{
  isl_pw_aff *from = isl_pw_aff_from_aff (isl_aff_copy (row[edge->from->id]));
  isl_pw_aff *to = isl_pw_aff_from_aff (isl_aff_copy (row[edge->to->id]));
  isl_map *order = sign > 0   ? isl_pw_aff_lt_map (from, to)
                   : sign < 0 ? isl_pw_aff_gt_map (from, to)
                              : isl_pw_aff_eq_map (from, to);
  return isl_map_intersect (isl_map_copy (edge->pairs), order);
}

bool
edges_move (edge_list edges, row row, int sign)
{
  FOR_EACH (edge, edges)
    if (pairs_exist (edge_pairs (edge, row, sign)))
      return true;
  return false;
}

struct group
group_at_row (struct planner *planner, struct group group, row row)
{
  edge_list edges = group.edges;
  group.edges = (edge_list){};
  FOR_EACH (edge, edges)
    {
      isl_map *pairs
          = model_own_map (planner->model, edge_pairs (edge, row, 0));
      if (isl_map_is_empty (pairs) == isl_bool_true)
        continue;
      struct edge *rest = NEW (struct edge);
      *rest = (struct edge){ edge->from, edge->to, pairs };
      PUSH (group.edges, rest);
    }
  return group;
}
