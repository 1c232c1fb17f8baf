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
      enum ir_op op = expr->op == IR_SUB ? IR_ADD : expr->op;
      bool bitwise = op == IR_AND || op == IR_OR || op == IR_XOR;
      if ((op != IR_ADD && op != IR_MUL && op != IR_MIN && op != IR_MAX
           && !bitwise)
          || (copy->op && copy->op != op))
        return false;
      copy->op = op;
      int side = reads_in (expr->args[1], target);
      if (expr->op == IR_SUB && side)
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
        return NULL;
      if (!writes)
        continue;
      if (stmt->kind == IR_EFFECT
          || (copy->type && copy->type != stmt->value->type)
          || (target.array
              && !ir_equal (target.last_read->args[0], stmt->address)))
        return NULL;
      copy->type = stmt->value->type;
      bool arithmetic = copy->type->kind == IR_FLOAT
                        || (copy->type->kind == IR_INT
                            && (!copy->type->handle || copy->type->bits == 1));
      if (!arithmetic || !combines (stmt->value, &target, copy))
        return NULL;
      PUSH (copy->updates, stmt);
    }
  copy->reassociates = copy->type && copy->type->kind == IR_FLOAT;
  return copy->updates.n ? copy : NULL;
}

struct copy *
scalar_reduction (const struct level *loop, struct ir_var *var)
{
  return find_reduction (loop, (struct target){ .var = var });
}

struct copy *
array_reduction (const struct level *loop, struct array *array)
{
  return find_reduction (loop, (struct target){ .array = array });
}

/* If the branch STMT replaces VAR with a better value, say what is better.  */
static enum ir_op
better_by (struct ir_stmt *stmt, struct ir_var *var)
{
  struct ir_expr *test = stmt->value;
  if (stmt->otherwise.n || !ir_is_comparison (test->op) || test->op == IR_EQ
      || test->op == IR_NE)
    return 0;
  int side = ir_is_var (test->args[1], var);
  struct ir_expr *candidate = test->args[!side];
  if (!ir_is_var (test->args[side], var) || ir_mentions (candidate, var))
    return 0;
  int updates = 0;
  FOR_EACH (inner, stmt->body)
    {
      bool is_update = inner->var == var;
      if (inner->kind != IR_ASSIGN || !inner->var
          || (is_update ? !ir_equal (inner->value, candidate)
                        : inner->value->pinned)
          || ir_mentions (candidate, inner->var))
        return 0;
      updates += is_update;
    }
  return updates != 1 ? 0 : side ? test->op : ir_mirror (test->op);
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
        if (copy->updates.n || stmt->kind != IR_IF
            || !(copy->op = better_by (stmt, var)))
          return NULL;
        PUSH (copy->updates, stmt);
      }
  if (!copy->updates.n)
    return NULL;

  /* A worker takes the branch more often than the sequential loop does, so
     nothing else may see what it sets.  */
  FOR_EACH (update, copy->updates.at[0]->body)
    FOR_EACH_STMT (stmt, loop->stmt->body)
      if ((stmt != update && stmt->var == update->var)
          || (update->var != var
              && ir_block_mentions (ir_only (stmt), update->var)))
        return NULL;
  return copy;
}
