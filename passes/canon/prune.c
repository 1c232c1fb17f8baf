/* Remove dead code: mark what is needed until nothing changes, then sweep.  */

#include "passes/canon/region.h"

static bool
mark_read (struct ir_expr *expr, void *needed)
{
  if ((expr->op == IR_VAR || expr->op == IR_ADDRESS)
      && !ir_lookup (needed, expr->var))
    ir_bind (needed, expr->var, expr);
  return false;
}

static bool
is_needed (struct ir_stmt *stmt, struct ir_map *needed, bool effects)
{
  /* The stores that go with a return are doall's own.  */
  if (!effects)
    return stmt->kind == IR_RETURN || stmt->kind == IR_BREAK
           || (stmt->kind == IR_STORE && !stmt->access->ref)
           || (stmt->kind == IR_ASSIGN && stmt->var
               && ir_lookup (needed, stmt->var));
  if (stmt->value && expr_has_effect (stmt->value))
    return true;
  if (stmt->kind == IR_ASSIGN)
    return stmt->var && ir_lookup (needed, stmt->var)
           && !ir_is_var (stmt->value, stmt->var);
  /* The user's loops are kept, since each gets a verdict.  */
  return stmt->kind == IR_LOOP ? stmt->loop != nullptr : stmt->kind != IR_IF;
}

/* Returns whether BLOCK has anything that is needed.  */
static bool
mark (ir_block *block, struct ir_map *needed, bool effects, bool sweep)
{
  int first = block->n;
  for (int i = block->n; i-- > 0;)
    {
      struct ir_stmt *stmt = block->at[i];
      bool keep = mark (&stmt->otherwise, needed, effects, sweep);
      keep |= mark (&stmt->body, needed, effects, sweep);
      if (!keep && !is_needed (stmt, needed, effects))
        continue;
      ir_any_in_stmt (stmt, mark_read, needed);
      first--;
      if (sweep)
        block->at[first] = stmt;
    }
  bool any = first < block->n;
  if (sweep && first > 0)
    {
      block->at += first;
      block->n -= first;
      block->capacity -= first;
    }
  return any;
}

static void
prune (ir_block *block, struct ir_map *needed, bool effects)
{
  for (int known = -1; known != needed->n;)
    {
      known = needed->n;
      mark (block, needed, effects, false);
    }
  mark (block, needed, effects, true);
}

void
prune_dead_code (ir_block *block, struct ir_map *needed)
{
  prune (block, needed, true);
}

void
prune_to_returns (ir_block *block)
{
  prune (block, &(struct ir_map){}, false);
}
