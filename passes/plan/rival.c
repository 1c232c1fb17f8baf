/* Know the loops on which GCC's own vectorizer beats doall's lanes or chunks.

   GCC unrolls short loops of fixed length and packs what results, narrows
   integers, and sums them along a row in any order.  A rewrite that hides
   those shapes from it can be several times slower, even on threads.  */

#include "passes/plan/plan.h"

enum
{
  SMALL_TRIPS = 8,
  /* The most iterations, for each store, of loops that GCC unrolls.  */
  SMALL_SUM = 8,
  SMALL_FILTER = 9,
  MANY = 1 << 20
};

/* The iterations of the loops around STATEMENT inside the first DEPTH, or MANY
   unless each is short.  */
static int64_t
small_trips (const struct statement *statement, int depth)
{
  int64_t trips = ir_has_kind (ir_only (statement->stmt), IR_LOOP) ? MANY : 1;
  for (const struct level *level = statement->place.level;
       level && level->depth > depth; level = level->parent)
    {
      const struct ir_stmt *loop = level->stmt;
      if (!ir_is_const (loop->from, 0) || loop->to->op != IR_CONST
          || loop->to->value > SMALL_TRIPS || trips >= MANY)
        return MANY;
      trips *= loop->to->value;
    }
  return trips;
}

bool
gcc_unrolls (struct group group)
{
  FOR_EACH (statement, group.statements)
    if (small_trips (statement, group.depth) >= MANY)
      return false;
  return true;
}

/* The depth of the deepest loop along which a store of STATEMENTS moves.  */
static int
storing_depth (statement_list statements)
{
  int depth = 0;
  FOR_EACH (statement, statements)
    FOR_EACH (ref, statement->refs)
      for (const struct level *level = statement->place.level;
           ref->is_write && level && level->depth > depth;
           level = level->parent)
        if (ref_mentions (ref, level->stmt->var))
          depth = level->depth;
  return depth;
}

static bool
is_small_from (const struct band *band, int dim)
{
  int depth = band->group.depth + dim;
  FOR_EACH (statement, band->group.statements)
    if (row_counter (band->rows[dim], statement) != depth
        || small_trips (statement, depth) >= MANY)
      return false;
  return true;
}

bool
band_drop_small_dims (struct band *band)
{
  statement_list statements = band->group.statements;
  int n = band->n_dims, storing = storing_depth (statements);
  while (n > 1 && !band->skewed && is_small_from (band, n - 1))
    n--;
  bool small = n < band->n_dims && storing > band->group.depth + n;
  FOR_EACH (statement, statements)
    small &= small_trips (statement, storing) <= SMALL_SUM;
  int parallel = 0;
  for (int dim = 0; dim < n; dim++)
    parallel += band->parallel[dim];
  if (!small || parallel < n)
    return false;
  band->n_dims = n;
  return true;
}

static bool
computes_reals (struct ir_expr *expr, void *)
{
  return expr->type->kind == IR_FLOAT;
}

static bool
is_mixed (struct ir_expr *expr, struct ir_expr *old)
{
  if (ir_equal (expr, old))
    return true;
  for (int i = 0; i < expr->n_args; i++)
    if (is_mixed (expr->args[i], old))
      return true;
  return false;
}

/* Does VALUE only fold something into OLD, if it reads that at all?  */
static bool
only_folds (struct ir_expr *value, struct ir_expr *old)
{
  if (ir_equal (value, old) || !is_mixed (value, old))
    return true;
  bool second = value->n_args > 1 && is_mixed (value->args[1], old);
  return (value->op == IR_CONVERT || value->op == IR_ADD
          || (value->op == IR_SUB && !second)
          || (value->op >= IR_MIN && value->op <= IR_XOR))
         && !(second && is_mixed (value->args[0], old))
         && only_folds (value->args[second], old);
}

/* Is STATEMENT part of a sum along neighbouring cells, in any order?  */
static bool
sums_along_row (const struct planner *planner,
                const struct statement *statement)
{
  int64_t step[MODEL_MAX_DEPTH] = {};
  step[place_depth (&statement->place) - 1] = 1;
  FOR_EACH (ref, statement->refs)
    if (ref_stride (ref, step) == STRIDE_LONG)
      return false;
  FOR_EACH_STMT (stmt, ir_only (statement->stmt))
    if (stmt->kind == IR_ASSIGN || stmt->kind == IR_STORE)
      {
        struct ir_expr *old
            = stmt->var ? ir_read (stmt->var)
              : stmt->address
                  ? ir_load (stmt->value->type, stmt->access, stmt->address)
                  : nullptr;
        if (!old || !only_folds (stmt->value, old)
            || (old->type->kind == IR_FLOAT
                && !planner->options->gcc_reassociates))
          return false;
      }
  return true;
}

bool
gcc_suits_inner_loops (const struct planner *planner, const struct band *band,
                       statement_list statements, bool gathers)
{
  int depth = band->group.depth + band->n_dims;
  bool sums = gathers, filters = statements_depth (statements) > depth;
  FOR_EACH (statement, statements)
    {
      if (place_depth (&statement->place) == statements_depth (statements))
        sums = sums && sums_along_row (planner, statement);
      filters &= small_trips (statement, depth) <= SMALL_FILTER
                 && !ir_any_in_block (ir_only (statement->stmt),
                                      computes_reals, nullptr);
    }
  return sums || (filters && !gathers);
}

static bool
is_slow (struct ir_expr *expr, void *)
{
  return expr->op == IR_CALL || (ir_is_division (expr->op) && expr->pinned);
}

int64_t
gcc_narrowing (statement_list statements)
{
  int64_t element = statements_element (statements);
  bool narrow = element < 4;
  FOR_EACH (statement, statements)
    {
      ir_block block = ir_only (statement->stmt);
      narrow = narrow && !ir_has_kind (block, IR_LOOP)
               && !ir_any_in_block (block, computes_reals, nullptr)
               && !ir_any_in_block (block, is_slow, nullptr);
      FOR_EACH (ref, statement->refs)
        narrow &= !poly_has (ref->offset, ATOM_OPAQUE);
    }
  return narrow && statements.n && statements.at[statements.n - 1]->refs.n
             ? 4 / element
             : 1;
}

/* GCC vectorizes "if (...) last = i", but not beside a second such
   variable.  */
bool
chunks_lose_lanes (const struct model *model, const struct carried *carried)
{
  const struct ir_stmt *loop = carried->loop->stmt;
  if (ir_any_in_block (loop->body, is_slow, nullptr))
    return false;
  FOR_EACH (copy, carried->copies)
    if (copy->var && copy->kind == COPY_PRIVATE
        && var_set_has (loop->flow->after, copy->var)
        && !copy_only_value (carried, copy))
      FOR_EACH (statement, model->statements)
        if (statement->stmt->kind == IR_IF && statement->place.level
            && !ir_has_kind (statement->place.level->stmt->body, IR_LOOP)
            && ir_count_assignments (ir_only (statement->stmt), copy->var)
                   == ir_count_assignments (loop->body, copy->var))
          return true;
  return false;
}
