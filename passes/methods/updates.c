/* Find the updates of a loop: "cell = cell + x" and its like.

   A speculative chunk need not load such a cell.  It notes x, and the update
   is made when the chunk commits, so sums keep their order and conflict with
   nothing.  If x is a product, GCC may fuse it with the sum where the loop
   runs as written.  So both factors are noted, and it can do the same at the
   commit.  */

#include "passes/methods/dynamic.h"

int
update_operand (const struct ir_expr *value, const struct ir_expr *target)
{
  bool combines = (value->op >= IR_ADD && value->op <= IR_MUL)
                  || (value->op >= IR_MIN && value->op <= IR_XOR);
  if (!combines || !ir_fits_lane (value->type))
    return -1;
  for (int i = 0; i < 2; i++)
    if (ir_equal (value->args[i], target)
        && value->args[!i]->type == value->type)
      return !i;
  return -1;
}

bool
is_only_updated (ir_block body, struct ir_var *var)
{
  FOR_EACH_STMT (stmt, body)
    if (stmt->var == var || ir_stmt_mentions (stmt, var))
      {
        int operand = stmt->var == var && stmt->kind == IR_ASSIGN
                          ? update_operand (stmt->value, ir_read (var))
                          : -1;
        if (operand < 0 || ir_mentions (stmt->value->args[operand], var))
          return false;
      }
  return true;
}

struct uses
{
  struct ir_var *var;
  int all, in_sums;
};

static bool
count_use (struct ir_expr *expr, void *data)
{
  struct uses *uses = data;
  uses->all += ir_is_var (expr, uses->var);
  if (expr->op == IR_ADD || expr->op == IR_SUB)
    uses->in_sums += ir_is_var (expr->args[0], uses->var)
                     || ir_is_var (expr->args[1], uses->var);
  return false;
}

/* GCC fuses a product if all its uses are sums in its own basic block.
   Returns where that ends if BLOCK sets such a product at AT, else 0.  */
static int
fused_until (const struct subject *subject, ir_block block, int at)
{
  struct ir_stmt *stmt = block.at[at];
  if (stmt->kind != IR_ASSIGN || !stmt->var || stmt->value->op != IR_MUL
      || stmt->var->type->kind != IR_FLOAT)
    return 0;
  struct uses all = { .var = stmt->var }, near = all;
  ir_any_in_block (subject->model->region->body, count_use, &all);
  int end = at + 1;
  for (; end < block.n && !block.at[end]->body.n && !block.at[end]->otherwise.n
         && block.at[end]->var != stmt->var;
       end++)
    ir_any_in_stmt (block.at[end], count_use, &near);
  return near.in_sums == all.all
                 && !var_set_has (subject->loop->flow->after, stmt->var)
             ? end
             : 0;
}

ir_block
spread_products (const struct subject *subject, ir_block body)
{
  ir_block copy = ir_copy_block (body), out = {};
  for (int at = 0; at < copy.n; at++)
    {
      struct ir_stmt *stmt = copy.at[at];
      int end = fused_until (subject, copy, at);
      if (!end)
        {
          stmt->body = spread_products (subject, stmt->body);
          stmt->otherwise = spread_products (subject, stmt->otherwise);
          PUSH (out, stmt);
          continue;
        }
      struct ir_expr *factor = ir_hold (&out, stmt->value->args[0]);
      struct ir_map product = {};
      ir_bind (
          &product, stmt->var,
          ir_binary (IR_MUL, factor, ir_hold (&out, stmt->value->args[1])));
      ir_substitute_block ((ir_block){ copy.at + at + 1, end - at - 1, 0 },
                           &product);
    }
  return out;
}
