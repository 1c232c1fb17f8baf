/* Recognize reductions by the form of their updates.

   Integer operators are associative as they stand.  So is a guarded update
   such as "if (x > best) best = x", ties, NaNs and signed zeros included,
   provided that partial results are merged in order and by the same test.  */

#include "passes/analysis/carried.h"

/* The variable or array being updated.  */
struct target
{
  struct ir_var *var;
  struct array *array;
  int reads;
  struct ir_expr *last_read;
};

static bool
is_target (const struct ir_expr *expr, const struct target *target)
{
  return target->var ? ir_is_var (expr, target->var)
                     : expr->op == IR_LOAD
                           && expr->access->ref->array == target->array;
}

static bool
count_read (struct ir_expr *expr, void *data)
{
  struct target *target = data;
  if (is_target (expr, target))
    {
      target->reads++;
      target->last_read = expr;
    }
  return false;
}

static int
reads_in (struct ir_expr *expr, struct target *target)
{
  target->reads = 0;
  ir_any (expr, count_read, target);
  return target->reads;
}

static int
reads_in_stmt (struct ir_stmt *stmt, struct target *target)
{
  target->reads = 0;
  ir_any_in_stmt (stmt, count_read, target);
  return target->reads;
}

/* Which of two zeros fmax gives depends on the order of its operands.  */
static bool
calls_alike (struct ir_expr *step, int side, struct copy *copy)
{
  if (step->op == IR_CALL && !copy->call && !copy->updates.n)
    {
      copy->call = step;
      copy->side = side;
    }
  return step->op == IR_CALL ? copy->call && copy->side == side : !copy->call;
}

/* Is the target, which EXPR reads once, combined with the rest by COPY's
   operator alone?  */
static bool
combines (struct ir_expr *expr, struct target *target, struct copy *copy)
{
  bool converted = false;
  while (!is_target (expr, target))
    {
      if (expr->type->kind != copy->type->kind
          || expr->type->bits < copy->type->bits)
        return false;
      if (expr->op == IR_CONVERT && copy->type->kind == IR_INT)
        {
          converted = true;
          expr = expr->args[0];
          continue;
        }
      enum ir_op op = expr->op == IR_SUB ? IR_ADD
                      : expr->op == IR_CALL
                          ? (enum ir_op)expr->callee->extremum
                          : expr->op;
      bool bitwise = op == IR_AND || op == IR_OR || op == IR_XOR;
      if ((op != IR_ADD && op != IR_MUL && op != IR_MIN && op != IR_MAX
           && !bitwise)
          || (copy->op && copy->op != op))
        return false;
      copy->op = op;
      int side = reads_in (expr->args[1], target);
      if ((expr->op == IR_SUB && side) || !calls_alike (expr, side, copy))
        return false;
      expr = expr->args[side];
    }
  return expr->type == copy->type && copy->op
         && !(converted && (copy->op == IR_MIN || copy->op == IR_MAX));
}

static struct copy *
find_reduction (const struct level *loop, struct target target)
{
  struct copy *copy = NEW (struct copy);
  *copy = (struct copy){ .kind = COPY_REDUCTION,
                         .var = target.var,
                         .array = target.array };
  FOR_EACH_STMT (stmt, loop->stmt->body)
    {
      bool writes = target.var
                        ? stmt->var == target.var
                        : stmt->kind == IR_STORE
                              && stmt->access->ref->array == target.array;
      if (reads_in_stmt (stmt, &target) != writes)
        return nullptr;
      if (!writes)
        continue;
      if (stmt->kind == IR_EFFECT
          || (copy->type && copy->type != stmt->value->type)
          || (target.array
              && !ir_equal (target.last_read->args[0], stmt->address)))
        return nullptr;
      copy->type = stmt->value->type;
      bool arithmetic = copy->type->kind == IR_FLOAT
                        || copy->type->kind == IR_OTHER
                        || (copy->type->kind == IR_INT
                            && (!copy->type->handle || copy->type->bits == 1));
      if (!arithmetic || !combines (stmt->value, &target, copy))
        return nullptr;
      PUSH (copy->updates, stmt);
    }
  copy->reassociates = copy->type && copy->type->kind != IR_INT
                       && (copy->op == IR_ADD || copy->op == IR_MUL);
  return copy->updates.n ? copy : nullptr;
}

struct copy *
scalar_reduction (const struct level *loop, struct ir_var *var)
{
  return find_reduction (loop, (struct target){ .var = var });
}

/* If the test of STMT compares something with what TARGET holds, say by what
   that has to beat it, and set *CANDIDATE.  */
static enum ir_op
challenge (struct ir_stmt *stmt, struct target *target,
           struct ir_expr **candidate)
{
  if (stmt->kind != IR_IF || stmt->otherwise.n
      || reads_in_stmt (stmt, target) != 1)
    return 0;
  bool negated = stmt->value->op == IR_NOT;
  struct ir_expr *test = negated ? stmt->value->args[0] : stmt->value;
  if (test->op < IR_LT || test->op > IR_GE)
    return 0;
  int side = is_target (test->args[1], target);
  *candidate = test->args[!side];
  enum ir_op op = side ? test->op : ir_mirror (test->op);
  return !is_target (test->args[side], target) ? 0
         : negated                             ? ir_opposite (op)
                                               : op;
}

/* "if (x > h[k]) h[k] = x".  */
static struct copy *
array_extremum (const struct level *loop, struct array *array)
{
  struct target target = { .array = array };
  struct copy *copy = NEW (struct copy);
  *copy = (struct copy){ .kind = COPY_REDUCTION, .array = array };
  FOR_EACH_STMT (stmt, loop->stmt->body)
    if (reads_in_stmt (stmt, &target))
      {
        struct ir_expr *candidate = nullptr;
        enum ir_op test = challenge (stmt, &target, &candidate);
        struct ir_stmt *store
            = test && stmt->body.n == 1 ? stmt->body.at[0] : nullptr;
        if (!store || store->kind != IR_STORE || stmt->value->op == IR_NOT
            || (copy->test
                && (copy->test != test || copy->type != candidate->type))
            || !ir_equal (store->value, candidate)
            || !ir_equal (store->address, target.last_read->args[0])
            || !ir_fits_lane (candidate->type))
          return nullptr;
        copy->test = test;
        copy->op = test == IR_LT || test == IR_LE ? IR_MIN : IR_MAX;
        copy->type = candidate->type;
        PUSH (copy->updates, stmt);
      }
  return copy->updates.n && 2 * copy->updates.n == array->refs.n ? copy
                                                                 : nullptr;
}

struct copy *
array_reduction (const struct level *loop, struct array *array)
{
  struct copy *copy = find_reduction (loop, (struct target){ .array = array });
  return copy ? copy : array_extremum (loop, array);
}

/* Does the branch STMT put CANDIDATE in VAR, and otherwise only take notes? */
static bool
replaces (struct ir_stmt *stmt, struct ir_var *var, struct ir_expr *candidate)
{
  int updates = 0;
  FOR_EACH (inner, stmt->body)
    {
      bool is_update = inner->var == var;
      if (inner->kind != IR_ASSIGN || !inner->var
          || (is_update ? !ir_equal (inner->value, candidate)
                        : inner->value->pinned)
          || ir_mentions (candidate, inner->var))
        return false;
      updates += is_update;
    }
  return updates == 1;
}

/* A worker takes the branches more often than the sequential loop does, so
   nothing else may see or set what they set.  */
static bool
keeps_to_itself (const struct level *loop, const struct copy *copy)
{
  ir_block first = copy->updates.at[0]->body;
  FOR_EACH (update, first)
    {
      FOR_EACH (branch, copy->updates)
        if (branch->body.n != first.n
            || ir_count_assignments (branch->body, update->var) != 1)
          return false;
      if (ir_count_assignments (loop->stmt->body, update->var)
              != copy->updates.n
          || (update->var != copy->var
              && ir_block_mentions (loop->stmt->body, update->var)))
        return false;
    }
  return true;
}

struct copy *
scalar_extremum (const struct level *loop, struct ir_var *var)
{
  struct copy *copy = NEW (struct copy);
  *copy
      = (struct copy){ .kind = COPY_EXTREMUM, .var = var, .type = var->type };
  struct target target = { .var = var };
  FOR_EACH_STMT (stmt, loop->stmt->body)
    if (reads_in_stmt (stmt, &target))
      {
        struct ir_expr *candidate = nullptr;
        enum ir_op op = challenge (stmt, &target, &candidate);
        bool negated = op && stmt->value->op == IR_NOT;
        if (!op || !replaces (stmt, var, candidate)
            || (copy->op && (copy->op != op || copy->negated != negated)))
          return nullptr;
        copy->op = op;
        copy->negated = negated;
        PUSH (copy->updates, stmt);
      }
  return copy->updates.n && keeps_to_itself (loop, copy) ? copy : nullptr;
}
