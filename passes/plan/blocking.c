/* Choose a register tile for a band.

   Neighbours along one dimension go into the lanes of vectors.  If operands
   are shared along a second dimension too, several copies of those vectors are
   computed together, so that each loaded value serves many operations, as in
   Goto and van de Geijn, Anatomy of High-Performance Matrix Multiplication,
   2008.  Each cell still sees its own operations in their order.

   This is a choice of shape only.  The generated code tests, block by block,
   that every lane has work and that no dependence joins two of them.  */

#include "passes/plan/plan.h"

enum
{
  MAX_BLOCKS = 3,
  MAX_OPERATIONS = 160
};

/* How the accesses of some statements move along one dimension.  */
struct motion
{
  bool usable; /* It is a plain loop of each statement.  */
  bool stores; /* Every store moves along it.  */
  bool contiguous_stores;
  int shared;    /* Loads in the innermost loop that stay put.  */
  int scattered; /* Accesses there that jump.  */
};

static struct motion
find_motion (const struct band *band, statement_list statements, int dim)
{
  struct motion motion = { true, true, true, 0, 0 };
  FOR_EACH (statement, statements)
    {
      int64_t step[MODEL_MAX_DEPTH] = { 0 };
      int loop = row_counter (band->rows[dim], statement);
      if (loop < 0)
        return (struct motion){ 0 };
      step[loop] = 1;
      FOR_EACH (ref, statement->refs)
        {
          enum stride stride = ref_stride (ref, step);
          bool inner = place_depth (&statement->place)
                       == statements_depth (statements);
          motion.stores &= !ref->is_write || stride != STRIDE_NONE;
          motion.contiguous_stores &= !ref->is_write || stride == STRIDE_UNIT;
          motion.shared += inner && stride == STRIDE_NONE;
          motion.scattered += inner && stride == STRIDE_LONG;
        }
    }
  return motion;
}

struct census
{
  const struct ir_datatype *widest;
  int operations, awkward;
  bool deepest; /* Of the statement in hand.  */
};

static bool
count_node (struct ir_expr *expr, void *data)
{
  struct census *census = data;
  if (expr->type == ir_word || expr->type == ir_pointer || !expr->n_args)
    return false;
  census->operations++;
  bool by_lane = (expr->op == IR_CALL && !expr->callee->is_root)
                 || expr->op == IR_OPAQUE
                 || (expr->type->kind == IR_INT && expr->op >= IR_DIV
                     && expr->op <= IR_FLOOR_MOD);
  census->awkward += census->deepest && by_lane;
  return expr->type->kind != IR_INT && expr->type->kind != IR_FLOAT;
}

static bool
is_same (struct ir_expr *expr, void *other)
{
  return ir_equal (expr, other);
}

/* Can the branch STMT be made of selects?  Both arms then run in every lane,
   so they may only pick among values that are there already.  */
static bool
is_maskable (struct ir_stmt *stmt)
{
  struct ir_expr *test
      = stmt->value->op == IR_NOT ? stmt->value->args[0] : stmt->value;
  if (!ir_is_comparison (test->op) || !ir_fits_lane (test->args[0]->type))
    return false;
  FOR_EACH_STMT (inner, ir_only (stmt))
    if (inner != stmt
        && (inner->kind != IR_ASSIGN || !inner->var
            || !ir_fits_lane (inner->var->type)
            || inner->var->type->bytes != test->args[0]->type->bytes
            || (inner->value->pinned
                && (inner->value->has_load
                    || !ir_any (test, is_same, inner->value)))))
      return false;
  return true;
}

static bool
is_convex (__isl_keep isl_set *set)
{
  isl_basic_set_list *pieces = isl_set_get_basic_set_list (set);
  isl_basic_set *piece = isl_basic_set_list_size (pieces) == 1
                             ? isl_basic_set_list_get_at (pieces, 0)
                             : NULL;
  bool convex = piece && isl_basic_set_dim (piece, isl_dim_div) == 0;
  isl_basic_set_free (piece);
  isl_basic_set_list_free (pieces);
  return convex;
}

/* Returns false unless STATEMENTS only assign numbers, in loops with simple
   bounds.  */
static bool
take_census (statement_list statements, struct census *census)
{
  FOR_EACH (statement, statements)
    {
      struct ir_stmt *stmt = statement->stmt;
      bool assigns
          = stmt->kind == IR_STORE || (stmt->kind == IR_ASSIGN && stmt->var);
      census->deepest
          = place_depth (&statement->place) == statements_depth (statements);
      if (!(assigns ? ir_fits_lane (stmt->value->type)
                    : stmt->kind == IR_IF && is_maskable (stmt))
          || ir_any_in_stmt (stmt, count_node, census)
          || !is_convex (statement->place.domain))
        return false;
      FOR_EACH (ref, statement->refs)
        if (!ref->exact)
          return false;
      if (assigns
          && (!census->widest
              || stmt->value->type->bytes > census->widest->bytes))
        census->widest = stmt->value->type;
    }
  return census->widest && census->operations <= MAX_OPERATIONS
         && census->awkward * 8 <= census->operations;
}

/* The cells and variables that live across the innermost loop.  */
static int
count_accumulators (statement_list statements)
{
  int n = 0;
  FOR_EACH (statement, statements)
    if (place_depth (&statement->place) == statements_depth (statements))
      FOR_EACH_STMT (stmt, ir_only (statement->stmt))
        n += stmt->kind == IR_STORE
             || (stmt->var
                 && var_set_has (statement->place.level->stmt->flow->exposed,
                                 stmt->var));
  return n ? n : 1;
}

/* Are neighbours along DIM independent, at least away from a diagonal?  They
   are if each dependence between them also moves along a loop that
   accumulates.  */
static bool
suits_lanes (struct planner *planner, const struct band *band,
             statement_list statements, const struct motion *motions, int dim)
{
  struct group group = group_restrict (band->group, statements);
  int accumulating = 0;
  for (int other = 0; !band->parallel[dim] && other < band->n_dims; other++)
    if (!motions[other].stores)
      {
        group = group_at_row (planner, group, band->rows[other]);
        accumulating++;
      }
  return motions[dim].stores
         && (band->parallel[dim]
             || (accumulating == 1
                 && !edges_move (group.edges, band->rows[dim], 1)));
}

/* Is A a better dimension for lanes than B?  */
static bool
suits_lanes_better (struct motion a, struct motion b)
{
  return a.contiguous_stores != b.contiguous_stores
             ? a.contiguous_stores
             : a.scattered <= b.scattered;
}

static bool
choose_dims (struct planner *planner, const struct band *band,
             statement_list statements, struct blocking *blocking)
{
  struct motion motions[BAND_MAX_DIMS] = { { 0 } };

  int vector = -1, copy = -1, n_serial = 0;
  blocking->serial = 0;
  blocking->serial_dim = -1;
  for (int dim = 0; dim < band->n_dims; dim++)
    {
      motions[dim] = find_motion (band, statements, dim);
      if (!motions[dim].usable)
        return false;
    }
  for (int dim = 0; dim < band->n_dims; dim++)
    {
      motions[dim].usable
          = suits_lanes (planner, band, statements, motions, dim);
      blocking->serial |= (unsigned)!motions[dim].usable << dim;
      if (!motions[dim].usable)
        blocking->serial_dim = n_serial++ ? -1 : dim;
      else if (vector < 0
               || suits_lanes_better (motions[dim], motions[vector]))
        vector = dim;
    }
  bool inner_loops
      = statements_depth (statements) > band->group.depth + band->n_dims;
  if (vector < 0 || (!n_serial && !inner_loops))
    return false;
  for (int dim = 0; dim < band->n_dims; dim++)
    if (dim != vector && motions[dim].usable && motions[dim].shared
        && (copy < 0 || motions[dim].shared >= motions[copy].shared))
      copy = dim;
  blocking->vector_dim = vector;
  blocking->copy_dim = copy;
  /* Without sharing, a loop that GCC can vectorize as it stands is as good. */
  if (copy < 0)
    return band->strided || !band->vectorizes || inner_loops;
  return true;
}

static void
choose_shape (const struct planner *planner, const struct band *band,
              statement_list statements, const struct census *census,
              struct blocking *blocking)
{
  int registers = planner->options->vector_registers,
      accumulators = count_accumulators (statements);
  blocking->lanes
      = planner->options->vector_bytes / (int)census->widest->bytes;
  if (blocking->copy_dim >= 0)
    {
      /* The rest of the registers hold operands.  */
      blocking->vectors = accumulators > 2 ? 1 : 2;
      blocking->copies = (registers - 4) / (blocking->vectors * accumulators);
      blocking->copies = blocking->copies > 12  ? 12
                         : blocking->copies < 1 ? 1
                                                : blocking->copies;
      return;
    }
  /* Each lane of a scattered access is a stream for the cache to follow.  */
  bool scattered
      = find_motion (band, statements, blocking->vector_dim).scattered;
  blocking->copies = 1;
  blocking->vectors = scattered ? (8 + blocking->lanes - 1) / blocking->lanes
                      : accumulators > 2 ? 2
                                         : 4;
}

static void
add_block (struct planner *planner, const struct band *band,
           statement_list statements, struct blocking *blocking)
{
  row rows[BAND_MAX_DIMS] = { NULL };
  for (int dim = 0; dim < band->n_dims; dim++)
    rows[dim] = band->rows[dim];
  struct block *block = NEW (struct block);
  block->statements = statements;
  block->order = order_by_rows (
      planner, group_restrict (band->group, statements), rows, band->n_dims);
  PUSH (planner->own_schedules, block->order);
  PUSH (blocking->blocks, block);
}

/* Add a block of STATEMENTS, if it has the shape of those before it.  */
static void
try_block (struct planner *planner, const struct band *band,
           statement_list statements, struct blocking *blocking)
{
  struct census census = { 0 };
  struct blocking shape = *blocking;
  if (blocking->blocks.n == MAX_BLOCKS || !take_census (statements, &census)
      || !choose_dims (planner, band, statements, &shape))
    return;
  choose_shape (planner, band, statements, &census, &shape);
  if (shape.lanes < 2
      || (statements.n < band->group.statements.n && shape.serial_dim < 0))
    return;
  if (!blocking->blocks.n)
    *blocking = shape;
  if (shape.vector_dim == blocking->vector_dim
      && shape.copy_dim == blocking->copy_dim
      && shape.serial == blocking->serial && shape.lanes == blocking->lanes)
    add_block (planner, band, statements, blocking);
}

void
band_choose_blocking (struct planner *planner, struct band *band)
{
  struct blocking *blocking = NEW (struct blocking);
  statement_list all = band->group.statements;
  if (band->skewed)
    return;
  if (band_parallel_dims (band))
    try_block (planner, band, all, blocking);
  /* In a factorization, most of the space holds one statement alone.  */
  for (int i = 0, whole = blocking->blocks.n; !whole && i < all.n; i++)
    {
      struct unit unit = unit_of (planner, band->group, all.at[i]);
      if (unit.statements.at[0] == all.at[i]
          && unit.depth == statements_depth (all)
          && (unit.statements.n < all.n || !band_parallel_dims (band)))
        try_block (planner, band, unit.statements, blocking);
    }
  band->blocking = blocking->blocks.n ? blocking : NULL;
}
