/* Recognize "ok = ok && test" and "found = found || test".

   GCC has turned them into branches, in many ways, so they are known by what
   they do: the variable steers nothing but its own update, which gives 0 or 1,
   and one of those values stays once it is reached.  */

#include "passes/analysis/carried.h"

struct latch
{
  struct ir_var *var;
  struct var_set steered; /* Variables that depend on it.  */
  bool valid, skips;
};

static bool
is_steered (struct ir_expr *expr, void *latch)
{
  return expr->op == IR_VAR
         && var_set_has (((struct latch *)latch)->steered, expr->var);
}

static bool
is_truth (const struct ir_expr *expr)
{
  return (expr->type->bits == 1 && !expr->type->is_signed)
         || ir_is_const (expr, 0) || ir_is_const (expr, 1)
         || (expr->op == IR_CONVERT && is_truth (expr->args[0]))
         || (expr->op == IR_SELECT && is_truth (expr->args[1])
             && is_truth (expr->args[2]));
}

/* Does EXPR use more of VAR than whether it is 0?  */
static bool
reads_value (struct ir_expr *expr, void *var)
{
  bool tests = (expr->op == IR_EQ || expr->op == IR_NE)
               && ir_is_const (expr->args[1], 0);
  for (int i = 0; !tests && i < expr->n_args; i++)
    if (ir_is_var (expr->args[i], var) && expr->args[i]->type->bits > 1)
      return true;
  return false;
}

/* Might the operation EXPR trap or raise a flag, as the latch decides?  */
static bool
computes_with (struct ir_expr *expr, void *latch)
{
  return expr->pinned
         && (expr->type->kind != IR_INT || expr->op == IR_LOAD
             || expr->op >= IR_CALL || ir_is_division (expr->op))
         && ir_any (expr, is_steered, latch);
}

/* Follow the latch through BLOCK, which it STEERS or not.  */
static void
follow (struct latch *latch, ir_block block, bool steers)
{
  FOR_EACH (stmt, block)
    {
      bool steered = steers || ir_any_in_stmt (stmt, is_steered, latch);
      if (steered || stmt->var == latch->var)
        latch->valid &= (stmt->kind == IR_IF || stmt->kind == IR_ASSIGN)
                        && !expr_has_effect (stmt->value)
                        && !ir_any (stmt->value, reads_value, latch->var)
                        && (stmt->var != latch->var || is_truth (stmt->value))
                        && (stmt->var == latch->var
                            || !ir_is_var (stmt->value, latch->var)
                            || latch->var->type->bits == 1);
      latch->skips
          |= stmt->value && stmt->value->pinned
             && (steers || ir_any (stmt->value, computes_with, latch));
      if (steered && stmt->var)
        var_set_add (latch->steered, stmt->var);
      follow (latch, stmt->body, steered);
      follow (latch, stmt->otherwise, steered);
    }
}

/* By the index of each variable, its constant value or null.  */
typedef struct ir_expr **constants;

/* Folding keeps an operand that is pinned, and only the value is wanted.  */
static struct ir_expr *
known_value (struct ir_expr *expr, void *known)
{
  if (expr->op == IR_VAR && !expr->var->invariant
      && ((constants)known)[expr->var->index])
    return ((constants)known)[expr->var->index];
  return expr->pinned ? ir_node (IR_UNDEFINED, expr->type, 0, nullptr) : expr;
}

struct fact
{
  const struct ir_var *var;
  int64_t value;
};

/* Take KNOWN, which has N entries, through BLOCK.  Its loops keep KEPT
   true.  */
static void
run (ir_block block, constants known, int n, struct fact kept)
{
  FOR_EACH (stmt, block)
    {
      struct ir_expr *value
          = stmt->value ? ir_rewrite (stmt->value, known_value, known)
                        : nullptr;
      value = value && value->op == IR_CONST ? value : nullptr;
      if (stmt->var && !stmt->var->invariant)
        known[stmt->var->index] = stmt->kind == IR_ASSIGN ? value : nullptr;
      if (stmt->kind == IR_LOOP)
        FOR_EACH_STMT (inner, stmt->body)
          if (inner->var && !inner->var->invariant && known[inner->var->index]
              && (inner->var != kept.var
                  || known[inner->var->index]->value != kept.value))
            known[inner->var->index] = nullptr;
      if (stmt->kind == IR_IF && value)
        run (value->value ? stmt->body : stmt->otherwise, known, n, kept);
      else if (stmt->kind == IR_IF)
        {
          constants other = NEW_ARRAY (struct ir_expr *, n);
          for (int i = 0; i < n; i++)
            other[i] = known[i];
          run (stmt->body, known, n, kept);
          run (stmt->otherwise, other, n, kept);
          for (int i = 0; i < n; i++)
            if (known[i] && !(other[i] && ir_equal (known[i], other[i])))
              known[i] = nullptr;
        }
    }
}

/* Does every loop from LOOP inward, given VALUE in VAR and nothing else, end
   an iteration with VALUE there?  */
static bool
stays (const struct region *region, struct ir_stmt *loop, struct ir_var *var,
       int64_t value)
{
  FOR_EACH_STMT (stmt, ir_only (loop))
    if (stmt->kind == IR_LOOP && var_set_has (stmt->flow->assigned, var))
      {
        constants known = NEW_ARRAY (struct ir_expr *, region->vars.n);
        known[var->index] = ir_const (var->type, value);
        run (stmt->body, known, region->vars.n, (struct fact){ var, value });
        if (!known[var->index] || known[var->index]->value != value
            || ir_has_kind (stmt->body, IR_BREAK))
          return false;
      }
  return true;
}

struct copy *
scalar_latch (const struct region *region, const struct level *loop,
              struct ir_var *var)
{
  struct latch latch = { var, var_set_new (region), .valid = true };
  var_set_add (latch.steered, var);
  if (var->type->kind != IR_INT)
    return nullptr;
  follow (&latch, loop->stmt->body, false);
  /* What passes from one iteration to the next may steer anything.  */
  FOR_EACH (other, region->vars)
    if (other != var && latch.valid && var_set_has (latch.steered, other))
      FOR_EACH_STMT (stmt, ir_only (loop->stmt))
        if (stmt->kind == IR_LOOP
            && (var_set_has (stmt->flow->exposed, other)
                || var_set_has (stmt->flow->after, other)))
          return nullptr;
  bool fails = latch.valid && stays (region, loop->stmt, var, 0);
  if (!fails && !(latch.valid && stays (region, loop->stmt, var, 1)))
    return nullptr;
  struct copy *copy = NEW (struct copy);
  *copy = (struct copy){ .kind = COPY_REDUCTION,
                         .var = var,
                         .type = var->type,
                         .op = fails ? IR_AND : IR_OR,
                         .logical = true,
                         .skips = latch.skips };
  return copy;
}
