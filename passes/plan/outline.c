/* Outline a rewrite for the report: where it puts the nest's deepest
   statement, and how many steps that leaves.

   With any number of processors, a parallel row of the schedule takes one
   step.  A wavefront takes one for each value of the sum of its rows.  Every
   other row, and every loop that is in none, multiplies the steps by its
   length.  */

#include "passes/analysis/classify.h"
#include "passes/analysis/formula.h"
#include "passes/plan/plan.h"
#include "passes/session.h"

enum
{
  BUDGET = 1000000
};

struct placement
{
  struct statement *statement;
  int depth;
  const struct plan_node *node; /* The outermost that shares out work.  */
  const struct band *band;      /* Unless that is cut into chunks.  */
};

static struct statement *
deepest_statement (const struct model *model)
{
  struct statement *deepest = nullptr;
  FOR_EACH (statement, model->statements)
    {
      int gain = deepest ? place_depth (&statement->place)
                               - place_depth (&deepest->place)
                         : 1;
      if (gain > 0 || (gain == 0 && statement->refs.n > deepest->refs.n))
        deepest = statement;
    }
  return deepest;
}

static void
find_node (plan_list nodes, struct placement *placement)
{
  FOR_EACH (node, nodes)
    if (node->kind == PLAN_CHUNKS
        && level_within (placement->statement->place.level, node->level))
      placement->node = node;
    else if (node->kind == PLAN_STAGE)
      {
        FOR_EACH (band, node->bands)
          if (statements_have (band->group.statements, placement->statement))
            {
              placement->node = node;
              placement->band = band;
            }
      }
    else
      find_node (node->children, placement);
}

static int64_t *
add_row (struct outline *outline)
{
  return outline->schedule + (ptrdiff_t)outline->n_rows++ * outline->loops.n;
}

static int64_t
tile_size (const struct plan_node *stage, int row)
{
  for (int i = 0; i < stage->dims.n; i++)
    if (stage->dims.at[i].row == row)
      return stage->dims.at[i].size;
  return 0;
}

static void
place_in_band (struct model *model, struct placement placement,
               struct outline *outline, struct formula *steps)
{
  const struct band *band = placement.band;
  const struct place *place = &placement.statement->place;
  int64_t *front = NEW_ARRAY (int64_t, placement.depth);
  for (int dim = 0; dim < band->n_dims; dim++)
    {
      outline->tiles[outline->n_rows] = tile_size (placement.node, dim);
      int64_t *row = add_row (outline);
      for (int loop = band->group.depth; loop < placement.depth; loop++)
        front[loop] += row[loop]
            = row_factor (band->rows[dim], placement.statement, loop);
      if (band_parallel_dims (band) && !band->parallel[dim])
        formula_times_extent (steps, model, place, row);
    }
  if (!band_parallel_dims (band))
    formula_times_extent (steps, model, place, front);
}

static bool
is_placed (const struct outline *outline, int loop)
{
  for (int row = 0; row < outline->n_rows; row++)
    if (outline->schedule[row * outline->loops.n + loop])
      return true;
  return false;
}

/* Give each loop up to END that is in no row one of its own, in order.  */
static void
place_in_order (struct model *model, struct placement placement, int end,
                struct outline *outline, struct formula *steps)
{
  for (int loop = 0; loop < end; loop++)
    if (!is_placed (outline, loop))
      {
        int64_t *row = add_row (outline);
        row[loop] = 1;
        if (placement.band || loop + 1 != placement.node->level->depth)
          formula_times_extent (steps, model, &placement.statement->place,
                                row);
      }
}

static void
add_schedule (const struct plan *plan, struct placement placement,
              struct outline *outline)
{
  find_node (plan->nodes, &placement);
  if (!placement.node)
    return;
  struct model *model = plan->planner.model;
  struct formula steps = { .constant = 1 };
  int rows = placement.depth + BAND_MAX_DIMS;
  outline->schedule = NEW_IN (&findings_pool, int64_t, rows *placement.depth);
  outline->tiles = NEW_IN (&findings_pool, int64_t, rows);
  if (placement.band)
    {
      place_in_order (model, placement, placement.band->group.depth, outline,
                      &steps);
      place_in_band (model, placement, outline, &steps);
    }
  place_in_order (model, placement, placement.depth, outline, &steps);
  outline->steps = formula_text (&steps);
}

static const char *
count_iterations (struct model *model, struct placement placement)
{
  isl_set *domain = placement.statement->place.domain;
  struct formula iterations = { .constant = 1 };
  for (int loop = 0; loop < placement.depth; loop++)
    {
      int64_t *unit = NEW_ARRAY (int64_t, placement.depth);
      unit[loop] = 1;
      formula_times_extent (&iterations, model, &placement.statement->place,
                            unit);
    }
  const char *text = formula_text (&iterations);
  return !text || placement.depth == 1
                 || isl_set_is_box (domain) == isl_bool_true
             ? text
             : pool_format (&findings_pool, "at most %s", text);
}

static void
add_guard (const struct plan *plan, struct outline *outline)
{
  const struct model *model = plan->planner.model;
  if (plan->planner.options->threshold != 0)
    PUSH_IN (&findings_pool, outline->guard, "there is enough work");
  bool bounds = false;
  FOR_EACH (step, model->steps)
    bounds |= step->kind == STEP_EXCLUDE || step->kind == STEP_CONFINE;
  if (bounds)
    PUSH_IN (&findings_pool, outline->guard,
             "bounds and subscripts are in range");
  FOR_EACH (check, notable_checks (model))
    PUSH_IN (&findings_pool, outline->guard, check);
}

/* Is LOOP around STATEMENT, or a part of it?  */
static bool
meets (const struct ir_loop *loop, const struct statement *statement)
{
  FOR_EACH_STMT (stmt, ir_only (statement->stmt))
    if (stmt->kind == IR_LOOP && stmt->loop == loop)
      return true;
  return statement->place.level
         && loop_within (statement->place.level->stmt->loop, loop);
}

static void
mark_serial (struct session *session, plan_list nodes)
{
  FOR_EACH (node, nodes)
    if (node->kind == PLAN_LOOP)
      mark_serial (session, node->children);
    else if (node->kind == PLAN_VERBATIM)
      FOR_EACH (statement, node->statements)
        FOR_EACH (outcome, session->outcomes)
          outcome->finding->serial
              |= statement->stmt && meets (outcome->loop, statement);
}

void
session_outline (struct session *session, const struct plan *plan,
                 const struct rewrite *rewrite)
{
  if (!session->options->analyze)
    return;
  struct model *model = plan->planner.model;
  struct outline *outline = NEW_IN (&findings_pool, struct outline, 1);
  struct placement placement = { .statement = deepest_statement (model) };
  placement.depth
      = placement.statement ? place_depth (&placement.statement->place) : 0;
  for (int depth = 1; depth <= placement.depth; depth++)
    FOR_EACH (outcome, session->outcomes)
      if (outcome->loop
          == level_at (placement.statement->place.level, depth)->stmt->loop)
        PUSH_IN (&findings_pool, outline->loops, outcome->finding);

  model_set_analysis_budget (model, BUDGET);
  if (placement.depth && outline->loops.n == placement.depth)
    {
      outline->iterations = count_iterations (model, placement);
      /* Otherwise another method has set the plan aside.  */
      if (rewrite->methods == plan->methods)
        add_schedule (plan, placement, outline);
    }
  if (rewrite->methods == plan->methods)
    mark_serial (session, plan->nodes);
  add_guard (plan, outline);
  FOR_EACH (outcome, session->outcomes)
    if (outcome->finding->rewrite == rewrite)
      outcome->finding->outline = outline;
}
