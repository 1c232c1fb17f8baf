/* Keep the best value so far beside its position.

   "if (a[i] > a[best]) best = i" reads that value again in each iteration.  In
   a loop that stores nothing it can stay in a variable, and the loop is then a
   plain search for an extremum.  */

#include "passes/canon/liveness.h"

struct search
{
  const struct ir_stmt *loop;
  const struct ir_var *position;
};

static bool
changes_otherwise (struct ir_expr *expr, void *data)
{
  const struct search *search = data;
  return expr->op == IR_VAR && expr->var != search->position
         && !expr->var->invariant
         && (expr->var == search->loop->var
             || var_set_has (search->loop->flow->assigned, expr->var));
}

static bool
only_searches (const struct ir_stmt *loop, const struct ir_stmt *update)
{
  FOR_EACH_STMT (stmt, loop->body)
    if (stmt->kind == IR_STORE || stmt->kind == IR_EFFECT
        || (stmt->value && expr_has_effect (stmt->value))
        || (stmt != update && stmt->var == update->var))
      return false;
  return true;
}

static bool
take_name (struct ir_expr *expr, void *var)
{
  if (expr->op == IR_LOAD)
    ((struct ir_var *)var)->name = expr->access->name;
  return false;
}

/* If operand SIDE of BRANCH's test becomes the other by its one assignment,
   append to BEFORE and OUT what keeps it in a variable.  */
static bool
try_side (struct region *region, const struct ir_stmt *loop,
          struct ir_stmt *branch, int side, ir_block *before, ir_block *out)
{
  struct ir_expr *best = branch->value->args[side],
                 *rival = branch->value->args[!side];
  struct ir_stmt *update = branch->body.at[0];
  if (!best->has_load || !ir_mentions (best, update->var)
      || !ir_equal (ir_replace (best, update->var, update->value), rival)
      || ir_any (best, changes_otherwise,
                 &(struct search){ loop, update->var })
      || !only_searches (loop, update))
    return false;
  struct ir_var *held
      = region_new_var (region, best->type, update->var->origin),
      *seen = region_new_var (region, best->type, update->var->origin);
  ir_any (best, take_name, held);
  seen->name = nullptr;
  ir_add_assign (before, held, ir_node (IR_UNDEFINED, best->type, 0, nullptr));
  ir_add_assign (&ir_add_if (before, ir_with_const (IR_GT, loop->to, 0))->body,
                 held, best)
      ->position = branch->position;
  ir_add_assign (out, seen, rival)->position = branch->position;
  ir_add_assign (&branch->body, held, ir_read (seen))->position
      = update->position;
  branch->value = ir_binary (branch->value->op, ir_read (side ? seen : held),
                             ir_read (side ? held : seen));
  return true;
}

static bool
is_choice (const struct ir_stmt *stmt)
{
  return stmt->kind == IR_IF && stmt->body.n == 1 && !stmt->otherwise.n
         && stmt->body.at[0]->kind == IR_ASSIGN && stmt->body.at[0]->var
         && ir_is_comparison (stmt->value->op);
}

static bool
hold_in_block (struct region *region, ir_block *block)
{
  bool any = false;
  ir_block out = {};
  FOR_EACH (loop, *block)
    {
      any |= hold_in_block (region, &loop->body);
      any |= hold_in_block (region, &loop->otherwise);
      ir_block body = {};
      FOR_EACH (stmt, loop->body)
        {
          any |= loop->kind == IR_LOOP && loop->to && is_choice (stmt)
                 && (try_side (region, loop, stmt, 0, &out, &body)
                     || try_side (region, loop, stmt, 1, &out, &body));
          PUSH (body, stmt);
        }
      loop->body = body;
      PUSH (out, loop);
    }
  *block = out;
  return any;
}

void
region_hold_leaders (struct region *region)
{
  if (hold_in_block (region, &region->body))
    liveness_compute (region, nullptr, nullptr);
}
