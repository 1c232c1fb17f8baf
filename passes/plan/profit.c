/* Decide, as a test on the loop bounds, when a plan beats the original loops.

   The estimate of work does not know what GCC makes of the original.  Where it
   would wait on a recurrence or on the cache, a plan wins on one thread and on
   little work.  Where it would run as vectors, only threads and tiles can win,
   and a pipeline needs room to fill.  The shares were measured on small
   nests.  */

#include "passes/plan/plan.h"

enum
{
  DEFAULT_THRESHOLD = 24000,
  /* In quarters of the threshold, the least work in one run of a stage.  */
  CURES_STALL = 1,
  PLAIN = 4,
  BLOCKED = 8,
  PIPELINED = 96,
  /* Of the threshold, the share that one step of the outer loop needs.  */
  SKEWED_STEP_SHARE = 2,
  PIPELINED_STEP_SHARE = 96
};

static int
quarters_needed (const struct plan_node *stage)
{
  int least = PIPELINED;
  FOR_EACH (band, stage->bands)
    {
      bool deeper = statements_depth (band->group.statements)
                    > band->group.depth + band->n_dims;
      bool stalls = band->planes
                    || (band->blocking
                        && (band->reordered || band->strided || deeper
                            || !band->vectorizes));
      int quarters
          = !band_parallel_dims (band)
                ? (band->planes || (band->blocking && band->blocking->slanted)
                       ? PLAIN
                       : PIPELINED)
            : stalls         ? CURES_STALL
            : band->blocking ? BLOCKED
                             : PLAIN;
      least = quarters < least ? quarters : least;
    }
  return stage->bands.n ? least : PLAIN;
}

static struct ir_expr *
has_work (const struct plan *plan, const struct plan_node *stage, int depth,
          int64_t work)
{
  return ir_with_const (
      IR_GE, statements_work (plan->planner.model, stage->statements, depth),
      work);
}

/* With too few rows for a register tile, BAND is only the user's own vector
   loop in shorter pieces.  */
static struct ir_expr *
has_rows (const struct band *band)
{
  const struct blocking *shape = band->blocking;
  if (!shape || shape->copy_dim < 0 || !band->vectorizes || band->reordered)
    return ir_const (ir_bool, true);
  const struct statement *statement = shape->blocks.at[0]->statements.at[0];
  struct ir_expr *rows
      = band_level (band, statement, shape->copy_dim)->stmt->to;
  return rows->pinned || !region_is_invariant (rows) || rows->op == IR_CONST
             ? ir_const (ir_bool, true)
             : ir_with_const (IR_GT, rows, 2);
}

/* Whether some stage among NODES has enough work.  Inside a sequential loop it
   shares one region with its other runs.  */
static struct ir_expr *
has_large_stage (const struct plan *plan, plan_list nodes, int64_t threshold)
{
  struct ir_expr *any = ir_const (ir_bool, false);
  FOR_EACH (node, nodes)
    {
      if (node->kind != PLAN_STAGE && node->kind != PLAN_CHUNKS)
        {
          any = ir_binary (IR_OR, any,
                           has_large_stage (plan, node->children, threshold));
          continue;
        }
      int64_t needed = threshold / 4 * quarters_needed (node);
      struct ir_expr *large = has_work (plan, node, 0, needed);
      if (node->depth)
        large = ir_binary (IR_AND, large,
                           has_work (plan, node, node->depth, needed / 4));
      const struct band *band = node->bands.n ? node->bands.at[0] : nullptr;
      if (band)
        large = ir_binary (IR_AND, large, has_rows (band));
      if (band && (band->skewed || !band_parallel_dims (band)))
        large = ir_binary (
            IR_AND, large,
            has_work (plan, node, node->depth + 1,
                      threshold
                          / (band->skewed && band->n_dims == 2 && !band->planes
                                 ? SKEWED_STEP_SHARE
                                 : PIPELINED_STEP_SHARE)));
      any = ir_binary (IR_OR, any, large);
    }
  return any;
}

struct ir_expr *
plan_work (const struct plan *plan)
{
  statement_list statements = {};
  FOR_EACH (node, plan->nodes)
    for (int i = 0; node->kind != PLAN_VERBATIM && i < node->statements.n; i++)
      PUSH (statements, node->statements.at[i]);
  return statements_work (plan->planner.model, statements, 0);
}

int64_t
plan_threshold (const struct doall_options *options)
{
  const int64_t most = INT64_C (1) << 48;
  return options->threshold < 0      ? DEFAULT_THRESHOLD
         : options->threshold < most ? options->threshold
                                     : most;
}

struct ir_expr *
plan_is_worthwhile (const struct plan *plan)
{
  int64_t threshold = plan_threshold (plan->planner.options);
  return threshold ? has_large_stage (plan, plan->nodes, threshold)
                   : ir_const (ir_bool, true);
}
