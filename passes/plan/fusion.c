/* Decide whether neighbouring stages share their tiles.

   They may if their first rows are parallel and every dependence between them
   stays at one value of that row.  It pays if both only stream through memory,
   and either came from one loop or use the same array: a tile is then still in
   the cache, and on the same core, when the second stage gets to it.  */

#include "passes/plan/plan.h"

static bool
share_an_array (statement_list a, statement_list b)
{
  FOR_EACH (first, a)
    FOR_EACH (second, b)
      FOR_EACH (x, first->refs)
        FOR_EACH (y, second->refs)
          if (x->array == y->array
              && x->array->n_dims >= statements_depth (a) - 1)
            return true;
  return false;
}

/* Does a band of NODE sweep down columns, in vectors along its first row?  */
static bool
sweeps_columns (const struct plan_node *node)
{
  FOR_EACH (band, node->bands)
    if (band_sweeps_columns (band))
      return true;
  return false;
}

static bool
is_streaming_stage (const struct plan_node *node)
{
  if (node->kind != PLAN_STAGE)
    return false;
  FOR_EACH (band, node->bands)
    if (!band->parallel[0] || band->skewed || band->n_dims > 2
        || (band->blocking && band->blocking->copy_dim >= 0))
      return false;
  return true;
}

static bool
any_among (statement_list some, statement_list all)
{
  FOR_EACH (statement, some)
    if (statements_have (all, statement))
      return true;
  return false;
}

/* A total is complete only when its stage has ended, and no edge says so.  */
static bool
share_a_total (const struct planner *planner, const struct plan_node *a,
               const struct plan_node *b)
{
  FOR_EACH (scalar, planner->scalars)
    if (any_among (scalar->users, a->statements)
        && any_among (scalar->users, b->statements)
        && (any_among (scalar->writers, a->statements)
            || any_among (scalar->writers, b->statements)))
      return true;
  return false;
}

bool
stages_can_fuse (struct planner *planner, struct group group,
                 const struct plan_node *a, const struct plan_node *b)
{
  if (!is_streaming_stage (a) || !is_streaming_stage (b)
      || share_a_total (planner, a, b))
    return false;
  struct level *common = level_common (statements_level (a->statements),
                                       statements_level (b->statements));
  bool one_loop = common && common->depth > group.depth;
  if (!one_loop
      && (sweeps_columns (a) || sweeps_columns (b)
          || statements_depth (a->statements)
                 != statements_depth (b->statements)
          || !share_an_array (a->statements, b->statements)))
    return false;
  row first = row_new (planner);
  for (const struct plan_node *node = a; node; node = node == a ? b : nullptr)
    FOR_EACH (band, node->bands)
      FOR_EACH (statement, band->group.statements)
        first[statement->id] = band->rows[0][statement->id];
  edge_list edges
      = group_join (group, (struct group){ .statements = a->statements },
                    (struct group){ .statements = b->statements })
            .edges;
  return !edges_move (edges, first, 1) && !edges_move (edges, first, -1);
}
