/* Decide how a region is to run.

   Statements are split into groups that no cycle of dependences connects, and
   each group gets the first of these that it allows:

     - a band with a parallel dimension, whose tiles are independent;
     - a band that spans all its loops, whose tiles run as a pipeline;
     - its outermost loop kept sequential, and a plan for the body;
     - a pipeline over some of its loops.

   Neighbouring stages that stream the same data are then fused.  A loop that
   is parallel only with copies of some variables, or that is too hard to
   schedule, is simply cut into chunks.  */

#include "passes/plan/plan.h"

enum
{
  ARC_BUDGET = 6000000,
  STATE_ARC_BUDGET = 30000,
  SCHEDULE_BUDGET = 3000000,
  MAX_SCHEDULED_DEPTH = 8,
  MAX_SCHEDULED_STATEMENTS = 120
};

static plan_list plan_groups (struct planner *planner, struct group group,
                              bool threads);

static struct plan_node *
new_node (enum plan_kind kind, struct group group)
{
  struct plan_node *node = NEW (struct plan_node);
  *node = (struct plan_node){ .kind = kind,
                              .statements = group.statements,
                              .depth = group.depth };
  return node;
}

static struct plan_node *
node_of_band (struct planner *planner, enum plan_kind kind, struct band *band)
{
  struct plan_node *node = new_node (kind, band->group);
  bool small = band_drop_small_dims (band);
  band_order (planner, band);
  if (!small)
    band_choose_blocking (planner, band);
  PUSH (node->bands, band);
  return node;
}

/* The depth of STATEMENT's deepest loop, counting those inside it.  */
static int
weight (const struct model *model, const struct statement *statement)
{
  int depth = place_depth (&statement->place);
  FOR_EACH (level, model->levels)
    if (!level->regular && level->depth > depth)
      FOR_EACH_STMT (stmt, ir_only (statement->stmt))
        depth = stmt == level->stmt ? level->depth : depth;
  return depth;
}

static int
heaviest (const struct model *model, statement_list statements)
{
  int most = 0;
  FOR_EACH (statement, statements)
    most = weight (model, statement) > most ? weight (model, statement) : most;
  return most;
}

/* The weight of the heaviest statement that NODES leave on one thread.  */
static int
heaviest_left (const struct model *model, plan_list nodes)
{
  int most = 0;
  FOR_EACH (node, nodes)
    {
      int left
          = node->kind == PLAN_LOOP ? heaviest_left (model, node->children)
            : node->kind == PLAN_VERBATIM ? heaviest (model, node->statements)
                                          : 0;
      most = left > most ? left : most;
    }
  return most;
}

static bool
has_kind (plan_list nodes, enum plan_kind kind)
{
  FOR_EACH (node, nodes)
    if (node->kind == kind || has_kind (node->children, kind))
      return true;
  return false;
}

static bool
spans_all_loops (const struct band *band)
{
  FOR_EACH (statement, band->group.statements)
    if (!band_covers (band, statement))
      return false;
  return true;
}

static struct band *
find_band (struct planner *planner, struct group group)
{
  if (group_writes_shared (planner, group))
    return nullptr;
  struct band *band = band_of_loops (planner, group);
  int possible = 0;
  FOR_EACH (statement, group.statements)
    {
      int loops = unit_of (planner, group, statement).depth - group.depth;
      possible = loops > possible ? loops : possible;
    }
  struct band *found = band->n_dims < possible && band->n_dims < BAND_MAX_DIMS
                           ? band_by_search (planner, group)
                           : nullptr;
  bool keeps_parallel
      = found && (band_parallel_dims (found) || !band_parallel_dims (band));
  if (keeps_parallel
      && (found->n_dims > band->n_dims
          || band_parallel_dims (found) > band_parallel_dims (band)))
    return found;
  return band->n_dims ? band : nullptr;
}

static struct plan_node *
plan_loop (struct planner *planner, struct group group, enum plan_kind kind,
           bool threads)
{
  struct plan_node *node = new_node (kind, group);
  node->level
      = level_at (statements_level (group.statements), group.depth + 1);
  node->children
      = plan_groups (planner, group_descend (planner, group), threads);
  return node;
}

static bool
can_descend (struct group group)
{
  struct level *level = statements_level (group.statements);
  return level && level->depth > group.depth
         && statements_depth (group.statements) > group.depth + 1;
}

/* A table that is filled over and over gains more from diagonals in registers
   than from a skew across the repeats.  */
static struct plan_node *
plan_repeated_table (struct planner *planner, struct group group,
                     const struct band *band)
{
  if (!band || !band->skewed || band->n_dims != 3 || band_parallel_dims (band)
      || !can_descend (group))
    return nullptr;
  struct band *inner = band_of_loops (planner, group_descend (planner, group));
  if (inner->n_dims != 2 || !band_can_slant (planner, inner))
    return nullptr;
  return plan_loop (planner, group, PLAN_LOOP, true);
}

static struct plan_node *
plan_for_threads (struct planner *planner, struct group group)
{
  struct band *band = find_band (planner, group);
  struct plan_node *table = plan_repeated_table (planner, group, band);
  if (table)
    return table;
  int method = planner->options->method;
  bool pipeline = band && band->n_dims > 1;
  if (band
      && (band_parallel_dims (band)
          || (pipeline
              && (method == METHOD_HYPERPLANE
                  || (method != METHOD_DOALL && spans_all_loops (band))))))
    return node_of_band (planner, PLAN_STAGE, band);
  struct plan_node *loop = can_descend (group)
                               ? plan_loop (planner, group, PLAN_LOOP, true)
                               : nullptr;
  if (loop
      && heaviest_left (planner->model, loop->children)
             < heaviest (planner->model, group.statements))
    return loop;
  if (pipeline)
    return node_of_band (planner, PLAN_STAGE, band);
  return loop && has_kind (loop->children, PLAN_STAGE)
             ? loop
             : new_node (PLAN_VERBATIM, group);
}

/* Inside a chunk, a band is worth having only for a better order.  */
static struct plan_node *
plan_for_one_thread (struct planner *planner, struct group group)
{
  if (gcc_unrolls (group))
    return new_node (PLAN_VERBATIM, group);
  struct band *band = group_writes_shared (planner, group)
                          ? nullptr
                          : band_of_loops (planner, group);
  if (band && band->n_dims == statements_depth (group.statements) - group.depth
      && band->n_dims > 1)
    {
      struct plan_node *node = node_of_band (planner, PLAN_INLINE, band);
      if (band->reordered || band->blocking)
        return node;
    }
  struct plan_node *loop = can_descend (group)
                               ? plan_loop (planner, group, PLAN_LOOP, false)
                               : nullptr;
  return loop && has_kind (loop->children, PLAN_INLINE)
             ? loop
             : new_node (PLAN_VERBATIM, group);
}

static unsigned
parallel_loops (struct planner *planner, struct group group)
{
  struct band *band = band_of_loops (planner, group);
  unsigned mask = 1U << band->n_dims;
  for (int dim = 0; dim < band->n_dims; dim++)
    mask |= (unsigned)band->parallel[dim] << dim;
  return group_writes_shared (planner, group) ? 0 : mask;
}

/* Split GROUP, but leave a loop's body whole where parting it gains
   nothing.  */
static group_list
split_where_useful (struct planner *planner, struct group group)
{
  group_list parts = group_split (planner, group), kept = {};
  for (int i = 0; i < parts.n; i++)
    {
      struct group *last = kept.n ? &kept.at[kept.n - 1] : nullptr;
      struct group both
          = last ? group_join (group, *last, parts.at[i]) : parts.at[i];
      struct level *level = statements_level (both.statements);
      unsigned mask
          = last && level && level->depth == statements_depth (both.statements)
                ? parallel_loops (planner, both)
                : 0;
      if (mask && mask == parallel_loops (planner, *last)
          && mask == parallel_loops (planner, parts.at[i]))
        *last = both;
      else
        PUSH (kept, parts.at[i]);
    }
  return kept;
}

static plan_list
plan_groups (struct planner *planner, struct group group, bool threads)
{
  plan_list nodes = {};
  group_list parts = split_where_useful (planner, group);
  for (int i = 0; i < parts.n && !model_failed (planner->model); i++)
    {
      struct plan_node *node
          = statements_depth (parts.at[i].statements) == group.depth
                ? new_node (PLAN_VERBATIM, parts.at[i])
            : threads ? plan_for_threads (planner, parts.at[i])
                      : plan_for_one_thread (planner, parts.at[i]);
      struct plan_node *last = nodes.n ? nodes.at[nodes.n - 1] : nullptr;
      if (last
          && (node->kind == PLAN_VERBATIM
                  ? last->kind == PLAN_VERBATIM
                  : stages_can_fuse (planner, group, last, node)))
        {
          last->statements
              = group_join (group,
                            (struct group){ .statements = last->statements },
                            parts.at[i])
                    .statements;
          FOR_EACH (band, node->bands)
            PUSH (last->bands, band);
        }
      else
        PUSH (nodes, node);
    }
  FOR_EACH (node, nodes)
    if (node->kind == PLAN_STAGE)
      {
        stage_choose_tiles (planner, node);
        stage_try_collapse (planner, node);
        stage_add_variants (planner, node);
      }
  return nodes;
}

/* The root loop in chunks, between what precedes and follows it.  Its body is
   scheduled too if SCHEDULE.  */
static plan_list
plan_chunks (struct planner *planner, struct group region,
             struct carried *carried, bool schedule)
{
  statement_list parts[3] = { { 0 } };
  FOR_EACH (statement, region.statements)
    PUSH (parts[(statement->id >= carried->loop->first)
                + (statement->id > carried->loop->last)],
          statement);
  plan_list nodes = {};
  for (int i = 0; i < 3 && parts[1].n; i++)
    PUSH (nodes, new_node (i == 1 ? PLAN_CHUNKS : PLAN_VERBATIM,
                           (struct group){ .statements = parts[i] }));
  if (!nodes.n)
    return nodes;

  struct plan_node *chunks = nodes.at[1];
  chunks->level = carried->loop;
  chunks->carried = carried;
  /* Only the stores of single cells can be marked.  */
  FOR_EACH (copy, carried->copies)
    schedule &= !copy->scattered;
  if (schedule && statements_depth (parts[1]) > 2)
    chunks->children = plan_loop (planner, group_restrict (region, parts[1]),
                                  PLAN_CHUNKS, false)
                           ->children;
  if (!chunks->children.n || model_failed (planner->model))
    {
      chunks->children = (plan_list){};
      PUSH (chunks->children,
            new_node (PLAN_VERBATIM,
                      (struct group){ .statements = parts[1], .depth = 1 }));
    }
  return nodes;
}

bool
plan_is_eager (const struct doall_options *options)
{
  return options->threshold == 0 || options->method >= 0;
}

static void
choose (struct plan *plan, arc_list arcs, struct carried *carried,
        bool keep_order)
{
  struct planner *planner = &plan->planner;
  struct model *model = planner->model;
  bool one_loop = model->region->source.n == 1;
  plan->refusal = one_loop ? chunks_refusal (carried, planner->options)
                           : "the loops cannot be fused";
  if (!plan->refusal && !plan_is_eager (planner->options)
      && planner->options->as_vectorized && chunks_lose_lanes (model, carried))
    plan->refusal
        = "GCC runs it in vectors, which it could not in chunks that "
          "each note their last value";
  bool copied = true;
  keep_order |= makes_arrays (model->region, carried, &copied);
  if (!plan->refusal && !copied)
    plan->refusal
        = "it has an array of variable length whose extent is not known";
  bool chunks = !plan->refusal;
  struct group region = group_of_region (planner, (arc_list){});
  if (model_failed (model) || !region.statements.n)
    return;

  model_set_analysis_budget (model, SCHEDULE_BUDGET);
  bool schedule = !keep_order && model->depth <= MAX_SCHEDULED_DEPTH
                  && model->statements.n <= MAX_SCHEDULED_STATEMENTS;
  if (schedule)
    {
      scalars_find (planner);
      struct group with_edges = group_of_region (planner, arcs);
      schedule = !model_failed (model);
      region = schedule ? with_edges : region;
    }
  if (schedule && !(chunks && privatizes_array (carried)))
    {
      planner->tallies = !chunks;
      plan_list nodes = plan_groups (planner, region, true);
      planner->tallies = false;
      bool covered
          = heaviest_left (model, nodes) < heaviest (model, region.statements);
      if (!model_failed (model) && has_kind (nodes, PLAN_STAGE)
          && (chunks ? covered && !has_kind (nodes, PLAN_LOOP)
                     : covered || planner->options->threshold == 0))
        plan->nodes = nodes;
    }
  if (!plan->nodes.n && chunks)
    plan->nodes = plan_chunks (planner, region, carried,
                               schedule && !model_failed (model));
}

/* Find the arcs and what they carry.  Returns null if BUDGET runs out.  */
static struct carried *
find_carried (struct planner *planner, unsigned long budget)
{
  struct model *model = planner->model;
  model_set_analysis_budget (model, budget);
  planner->arcs = arcs_find (model, false);
  struct carried *carried
      = model_failed (model) ? nullptr : carried_find (model, planner->arcs);
  return model_failed (model) ? nullptr : carried;
}

static bool
rounds_variably (struct ir_expr *expr, void *)
{
  return expr->op == IR_CALL && expr->callee->rounds_variably;
}

/* Is it a loop whose iterations hand a scalar on, with no nest inside?  */
static bool
steps_a_state (struct model *model)
{
  FOR_EACH (level, model->levels)
    if (level->depth > 1 && level->regular)
      return false;
  return carried_find (model, (arc_list){})->scalars.n > 0;
}

struct plan *
plan_region (struct model *model, const struct doall_options *options)
{
  struct plan *plan = NEW (struct plan);
  plan->planner = (struct planner){ .model = model, .options = options };
  if (ir_any_in_block (model->region->body, rounds_variably, nullptr))
    {
      plan->refusal = "it calls a function whose vector or inline version "
                      "rounds differently";
      return plan;
    }
  if (!model->levels.at[0]->regular || !model->levels.at[0]->counted
      || ir_has_kind (model->region->body, IR_EFFECT))
    return plan;

  /* If errno may get two values, the order of the calls decides which stays.
     Only chunks can be watched, or take the user's word.  */
  bool only_chunks = level_is_independent (model->levels.at[0])
                     || !region_errno_commutes (model->region);
  FOR_EACH (array, model->arrays)
    only_chunks |= array_is_watched (model, array);
  bool stateful = !plan_is_eager (options) && steps_a_state (model);
  struct carried *carried = plan->carried = find_carried (
      &plan->planner, stateful ? STATE_ARC_BUDGET : ARC_BUDGET);
  if (!carried && !stateful)
    {
      /* Chunks need only the arcs of the outermost loop.  */
      model->only_outermost = true;
      carried = find_carried (&plan->planner, ARC_BUDGET);
    }
  struct carried *wider
      = carried ? carried_with_windows (model, carried) : nullptr;
  if (wider && !chunks_refusal (wider, options))
    carried = wider;
  if (carried)
    choose (plan, plan->planner.arcs, carried,
            only_chunks || carried != plan->carried);
  if (!plan->nodes.n && (!carried || model_failed (model)))
    plan->refusal = stateful ? "each iteration hands a value on to the next"
                             : "scheduling it ran out of its budget";
  plan->methods = plan_methods (plan->nodes);
  return plan;
}

void
plan_free (struct plan *plan)
{
  if (!plan)
    return;
  for (int i = 0; i < plan->planner.own_affs.n; i++)
    isl_aff_free (plan->planner.own_affs.at[i]);
  for (int i = 0; i < plan->planner.own_schedules.n; i++)
    isl_schedule_free (plan->planner.own_schedules.at[i]);
  model_free (plan->planner.model);
}
