/* Say what a plan does, in words and as a set of methods.  */

#include "passes/plan/plan.h"

#include "passes/support/text.h"

#include <inttypes.h>

/* The name of the first PHI that the user named and that became a closed
   form.  */
static const char *
index_name (const struct level *level)
{
  FOR_EACH (phi, level->stmt->loop->phis)
    if (phi->var->name && phi->var->name[0] != '_'
        && ir_is_integral (phi->var->type) && phi->next->op == IR_VAR
        && phi->next->var->definition
        && phi->next->var->definition->op == IR_ADD
        && phi->next->var->definition->args[1]->op == IR_CONST)
      return phi->var->name;
  return pool_format (&nest_pool, "loop %d", level->depth);
}

static const char *
describe_row (row row, struct statement *statement)
{
  const char *sum = nullptr;
  for (int loop = 0; loop < place_depth (&statement->place); loop++)
    {
      long factor = row_factor (row, statement, loop),
           size = factor < 0 ? -factor : factor;
      const char *name
          = index_name (level_at (statement->place.level, loop + 1));
      if (factor)
        sum = text_join (
            &nest_pool, sum || factor > 0 ? sum : "0",
            factor < 0 ? " - " : " + ",
            size == 1 ? name : pool_format (&nest_pool, "%ld%s", size, name));
    }
  return sum ? sum : "0";
}

static const char *
describe_stage (const struct plan_node *stage)
{
  const struct band *band = stage->bands.at[0];
  struct statement *deepest = band->group.statements.at[0];
  FOR_EACH (statement, band->group.statements)
    deepest = place_depth (&statement->place) > place_depth (&deepest->place)
                  ? statement
                  : deepest;

  const char *rows = nullptr, *sizes = nullptr;
  bool tiled = false;
  for (int i = 0; i < stage->dims.n; i++)
    {
      struct stage_dim dim = stage->dims.at[i];
      rows = text_join (&nest_pool, rows, ", ",
                        describe_row (band->rows[dim.row], deepest));
      sizes = text_join (
          &nest_pool, sizes, " x ",
          dim.size ? pool_format (&nest_pool, "%" PRId64, dim.size) : "any");
      tiled |= dim.size != 0;
    }
  const char *text = pool_format (
      &nest_pool, "%s over (%s)",
      band_parallel_dims (band) ? "threads" : "wavefront on threads", rows);
  if (stage->row_length)
    return text_join (&nest_pool, text, ", ", "collapsed to one loop");
  if (stage->bands.n > 1)
    text
        = pool_format (&nest_pool, "%s, %d loops fused", text, stage->bands.n);
  if (tiled)
    text = text_join (&nest_pool, text, ", tiles ", sizes);
  if (band->blocking && band->blocking->slanted)
    return pool_format (&nest_pool, "%s, diagonals of %d in registers", text,
                        band->blocking->lanes * band->blocking->vectors);
  if (band->blocking)
    return pool_format (&nest_pool, "%s, %d x %d in registers", text,
                        band->blocking->copies,
                        band->blocking->lanes * band->blocking->vectors);
  if (band->planes)
    return text_join (&nest_pool, text, ", ", "diagonals within a tile");
  return band->reordered
             ? pool_format (
                   &nest_pool, "%s, %s innermost", text,
                   describe_row (band->rows[band->innermost], deepest))
             : text;
}

static const char *
describe_nodes (plan_list nodes)
{
  const char *text = nullptr;
  FOR_EACH (node, nodes)
    if (node->kind == PLAN_STAGE)
      text = text_join (&nest_pool, text, "; ", describe_stage (node));
    else if (node->kind == PLAN_CHUNKS)
      text = text_join (&nest_pool, text, "; ",
                        pool_format (&nest_pool, "threads over (%s)",
                                     index_name (node->level)));
    else if (node->kind == PLAN_LOOP)
      text = text_join (&nest_pool, text, "; ",
                        pool_format (&nest_pool, "for each %s [%s]",
                                     index_name (node->level),
                                     describe_nodes (node->children)));
  return text;
}

static bool
mixes_loops (const struct plan_node *stage)
{
  return stage->bands.n > 1
         && statements_level (stage->statements)
                == level_at (stage->statements.at[0]->place.level,
                             stage->depth);
}

unsigned
plan_methods (plan_list nodes)
{
  unsigned methods = 0;
  for (int i = 0; i < nodes.n; i++)
    {
      const struct plan_node *node = nodes.at[i];
      methods |= plan_methods (node->children);
      if (node->kind == PLAN_STAGE || node->kind == PLAN_CHUNKS)
        methods |= METHOD_BIT (
            node->kind == PLAN_CHUNKS || band_parallel_dims (node->bands.at[0])
                ? METHOD_DOALL
                : METHOD_HYPERPLANE);
      if (node->row_length)
        methods |= METHOD_BIT (METHOD_COLLAPSE);
      if (mixes_loops (node))
        methods |= METHOD_BIT (METHOD_FUSION);
      for (int dim = 0; dim < node->dims.n; dim++)
        methods |= node->dims.at[dim].size && node->dims.n > 1
                       ? METHOD_BIT (METHOD_TILING)
                       : 0;
      FOR_EACH (band, node->bands)
        methods
            |= band->blocking
                   ? METHOD_BIT (METHOD_REGISTER_TILING)
                   : (band->skewed ? METHOD_BIT (METHOD_HYPERPLANE) : 0)
                         | (band->reordered ? METHOD_BIT (METHOD_INTERCHANGE)
                                            : 0);
      for (int j = 0; j < i && node->statements.n; j++)
        if (nodes.at[j]->statements.n
            && level_common (statements_level (node->statements),
                             statements_level (nodes.at[j]->statements))
                   != level_at (statements_level (node->statements),
                                node->depth))
          methods |= METHOD_BIT (METHOD_FISSION);
    }
  return methods;
}

const char *
plan_describe (const struct plan *plan)
{
  return pool_format (&findings_pool, "%s", describe_nodes (plan->nodes));
}
