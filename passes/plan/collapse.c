/* Run two parallel loops as one, where their rows lie end to end.

   Vectors then run on from row to row, however short the rows are, and threads
   get even shares, however few.  */

#include "passes/plan/plan.h"

/* Has EXPR a counter of LEVEL or its parent outside the addresses?  */
static bool
uses_counters (const struct ir_expr *expr, const struct level *level)
{
  for (int i = 0; expr->op != IR_LOAD && i < expr->n_args; i++)
    if (uses_counters (expr->args[i], level))
      return true;
  return ir_is_var (expr, level->stmt->var)
         || ir_is_var (expr, level->parent->stmt->var);
}

static bool
runs_on (const struct statement *statement, const struct level *level,
         struct poly length)
{
  if (statement->place.level != level
      || isl_set_is_equal (statement->place.domain, level->domain)
             != isl_bool_true)
    return false;
  FOR_EACH_STMT (stmt, ir_only (statement->stmt))
    if (stmt->kind == IR_LOOP || uses_counters (stmt->value, level))
      return false;
  FOR_EACH (ref, statement->refs)
    {
      struct poly row;
      if (!ref->subscripts || ref->array->table
          || poly_has (ref->offset, ATOM_OPAQUE)
          || poly_has (ref->offset, ATOM_PIECEWISE)
          || !poly_multiply (ref_movement (ref, level), length, &row)
          || !poly_equal (row, ref_movement (ref, level->parent)))
        return false;
    }
  return true;
}

void
stage_try_collapse (struct planner *planner, struct plan_node *stage)
{
  const struct band *band = stage->bands.at[0];
  const struct level *inner = stage->statements.at[0]->place.level;
  if (stage->bands.n > 1 || band->n_dims != 2 || band_parallel_dims (band) != 2
      || band->blocking || band->skewed || stage->depth || inner->depth != 2)
    return;
  FOR_EACH (scalar, planner->scalars)
    if (is_tally_of (scalar, stage->statements, 0))
      return;
  /* Both loops must be in plain sight, with no branch around them.  */
  bool plain = inner->parent->stmt->body.n == 1
               && inner->parent->stmt->body.at[0] == inner->stmt
               && region_is_invariant (inner->stmt->to)
               && ir_is_const (inner->stmt->from, 0);
  bool outermost = false;
  FOR_EACH (stmt, planner->model->region->body)
    outermost |= stmt == inner->parent->stmt;
  if (!plain || !outermost)
    return;
  struct place around
      = { inner->parent, inner->parent->domain, true, nullptr };
  struct poly length = model_offset (planner->model, inner->stmt->to, &around);
  FOR_EACH (statement, stage->statements)
    if (!runs_on (statement, inner, length))
      return;
  stage->row_length = inner->stmt->to;
}
