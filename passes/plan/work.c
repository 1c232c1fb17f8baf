/* Estimate work.

   A unit is about a quarter of a nanosecond.  Estimates are computed by the
   program from its own loop bounds, in integers, so that they raise no
   floating-point flag.  */

#include "passes/plan/plan.h"

enum
{
  OPERATIONS_PER_UNIT = 3,
  DIVISION_OPERATIONS = 12,
  UNKNOWN_TRIPS = 16
};

static struct ir_expr *
clamp (struct ir_expr *estimate, int bits)
{
  estimate = ir_convert (ir_wrapping, estimate);
  return ir_with_const (IR_MIN, ir_with_const (IR_MAX, estimate, 0),
                        INT64_C (1) << bits);
}

struct ir_expr *
work_times (struct ir_expr *a, struct ir_expr *b)
{
  return ir_binary (IR_MUL, clamp (a, 24), clamp (b, 32));
}

struct estimator
{
  const struct model *model;
  struct ir_map typical; /* Counter -> the middle of its range.  */
};

bool
is_operation (const struct ir_expr *expr)
{
  return expr->n_args && expr->type != ir_word && expr->type != ir_pointer
         && expr->op != IR_NARROW;
}

static bool
count_operation (struct ir_expr *expr, void *total)
{
  bool divides = ir_is_division (expr->op) && expr->pinned;
  *(int64_t *)total += expr->op == IR_CALL
                           ? OPERATIONS_PER_UNIT * expr->callee->cost
                       : divides ? DIVISION_OPERATIONS
                                 : is_operation (expr);
  return false;
}

static struct ir_expr *
typical_trips (struct estimator *estimator, struct ir_stmt *loop)
{
  struct ir_expr *from = ir_convert (
      ir_wrapping, ir_substitute (loop->from, &estimator->typical));
  struct ir_expr *trips
      = loop->to ? ir_binary (IR_SUB,
                              ir_convert (ir_wrapping,
                                          ir_substitute (loop->to,
                                                         &estimator->typical)),
                              from)
                 : nullptr;
  if (!trips || trips->pinned || !region_is_invariant (trips))
    trips = ir_const (ir_wrapping, UNKNOWN_TRIPS);
  struct ir_expr *middle
      = ir_binary (IR_ADD, from, ir_with_const (IR_FLOOR_DIV, trips, 2));
  ir_bind (&estimator->typical, loop->var, ir_convert (ir_word, middle));
  return trips;
}

static struct ir_expr *
block_operations (struct estimator *estimator, ir_block block)
{
  int64_t plain = 0;
  struct ir_expr *total = ir_const (ir_wrapping, 0);
  FOR_EACH (stmt, block)
    if (stmt->kind == IR_LOOP)
      {
        struct ir_expr *trips = typical_trips (estimator, stmt);
        total = ir_binary (
            IR_ADD, total,
            work_times (block_operations (estimator, stmt->body), trips));
      }
    else
      {
        plain++;
        ir_any_in_stmt (stmt, count_operation, &plain);
        total = ir_binary (
            IR_ADD, total,
            ir_binary (IR_MAX, block_operations (estimator, stmt->body),
                       block_operations (estimator, stmt->otherwise)));
      }
  return ir_with_const (IR_ADD, total, plain);
}

/* The operations of those of STATEMENTS that are in LEVEL, for one iteration
   of it.  Loops down to DEPTH count once.  */
static struct ir_expr *
level_operations (struct estimator *estimator, statement_list statements,
                  const struct level *level, int depth)
{
  struct ir_expr *total = ir_const (ir_wrapping, 0);
  FOR_EACH (statement, statements)
    if (statement->place.level == level)
      total = ir_binary (
          IR_ADD, total,
          block_operations (estimator, ir_only (statement->stmt)));
  FOR_EACH (inner, estimator->model->levels)
    if (inner->parent == level && inner->regular)
      {
        struct ir_expr *trips = typical_trips (estimator, inner->stmt);
        struct ir_expr *body
            = level_operations (estimator, statements, inner, depth);
        if (!ir_is_const (body, 0))
          total = ir_binary (IR_ADD, total,
                             inner->depth > depth ? work_times (body, trips)
                                                  : body);
      }
  return total;
}

struct ir_expr *
block_work (ir_block block)
{
  struct estimator estimator = {};
  return ir_with_const (IR_DIV, block_operations (&estimator, block),
                        OPERATIONS_PER_UNIT);
}

struct ir_expr *
statements_work (const struct model *model, statement_list statements,
                 int depth)
{
  struct estimator estimator = { .model = model };
  return ir_with_const (
      IR_DIV, level_operations (&estimator, statements, nullptr, depth),
      OPERATIONS_PER_UNIT * gcc_narrowing (statements));
}
