/* Spread marks along the dependences of scalars, until none grows.  The order
   of the statements is ignored, which can only raise them.  */

#include "passes/analysis/marks.h"

static int
mark_of_var (const struct marks *marks, const struct ir_var *var)
{
  const struct ir_expr *mark
      = var ? ir_lookup (&marks->of_vars, var) : nullptr;
  return mark ? (int)mark->value : 0;
}

void
marks_raise (struct marks *marks, const struct ir_var *var, int mark)
{
  if (!var || mark <= mark_of_var (marks, var))
    return;
  ir_bind (&marks->of_vars, var, ir_number (mark));
  marks->grown = true;
}

static const struct ir_var *
contents_of (const struct marks *marks, const struct ir_access *access)
{
  return marks->contents && access->ref
             ? marks->contents[access->ref->array->id]
             : nullptr;
}

int
marks_of (const struct marks *marks, const struct ir_expr *expr, int floor)
{
  if (!expr)
    return floor;
  int mark = expr->op == IR_VAR ? mark_of_var (marks, expr->var) : 0;
  if (expr->op == IR_LOAD && expr->access->ref && marks->of_refs)
    mark = contents_of (marks, expr->access)
               ? mark_of_var (marks, contents_of (marks, expr->access))
               : marks->of_refs[expr->access->ref->order];
  for (int i = 0; i < expr->n_args; i++)
    mark = marks_of (marks, expr->args[i], mark);
  return mark > floor ? mark : floor;
}

static void
spread (struct marks *marks, ir_block block, int control,
        const struct ir_var *counter)
{
  FOR_EACH (stmt, block)
    {
      int mark = control;
      struct ir_expr **operands[IR_MAX_OPERANDS];
      for (int i = ir_operands (stmt, operands); i-- > 0;)
        mark = marks_of (marks, *operands[i], mark);
      marks_raise (marks,
                   stmt->kind == IR_BREAK   ? counter
                   : stmt->kind == IR_STORE ? contents_of (marks, stmt->access)
                                            : stmt->var,
                   mark);
      if (stmt->kind == IR_LOOP)
        spread (marks, stmt->body, mark_of_var (marks, stmt->var), stmt->var);
      else
        spread (marks, stmt->body, mark, counter);
      spread (marks, stmt->otherwise, mark, counter);
    }
}

void
marks_spread (struct marks *marks, ir_block body)
{
  do
    {
      marks->grown = false;
      spread (marks, body, 0, nullptr);
    }
  while (marks->grown);
}
