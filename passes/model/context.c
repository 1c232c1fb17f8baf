/* Tell the model of a loop that is to be reported what the loops and branches
   around it guarantee.

   The indexes around a loop are parameters of its model.  Left free, they
   would give it dependences that never occur.  Three kinds of fact confine
   them: an index is its first value plus a multiple of its step, every test on
   the way to the loop came out as it must, and a variable has the value that
   the branch taken gave it.  A fact is used only if it is affine without any
   new assumption.  */

#include "passes/model/model.h"

#include <isl/id.h>
#include <isl/space.h>

enum
{
  MAX_FACTS = 24,
  MAX_FACT_SIZE = 200,
  MAX_PIECES = 16,
  MAX_STEP = 1 << 16
};

struct context
{
  ir_block loops, exits;
  ir_block branches;            /* Those that end before the loop starts.  */
  VEC (struct ir_expr *) tests; /* In the nest's terms.  */
  struct ir_map values;         /* Of its variables, in the region's.  */
};

static bool
is_exit (const struct ir_stmt *stmt)
{
  return stmt->kind == IR_IF && stmt->body.n
         && stmt->body.at[stmt->body.n - 1]->kind == IR_BREAK;
}

/* Collect the loops and tests on the way from the start of BLOCK to TARGET.
   Returns whether that is in BLOCK.  */
static bool
find_path (struct context *context, ir_block block, struct ir_stmt *target)
{
  int before = context->tests.n, exits_before = context->exits.n,
      branches_before = context->branches.n;
  FOR_EACH (stmt, block)
    {
      if (stmt == target)
        return true;
      bool in_body = find_path (context, stmt->body, target);
      if (in_body || find_path (context, stmt->otherwise, target))
        {
          if (stmt->kind == IR_IF)
            PUSH (context->tests,
                  in_body ? stmt->value : ir_unary (IR_NOT, stmt->value));
          else
            PUSH (context->loops, stmt);
          return true;
        }
      if (is_exit (stmt))
        {
          PUSH (context->tests, ir_unary (IR_NOT, stmt->value));
          PUSH (context->exits, stmt);
        }
      else if (stmt->kind == IR_IF)
        PUSH (context->branches, stmt);
    }
  context->tests.n = before;
  context->exits.n = exits_before;
  context->branches.n = branches_before;
  return false;
}

/* A value that is not among the region's variables.  */
static struct ir_expr *
unknown (const struct ir_datatype *type, struct ir_var *origin)
{
  struct ir_var *var = ir_new_var (type, nullptr);
  var->invariant = true;
  var->origin = origin;
  var->index = -1;
  return ir_read (var);
}

/* What BLOCK leaves in VAR, the PHI of a join, if just one of its statements
   sets that, and does on every path; or null.  */
static struct ir_expr *
joined_value (ir_block block, const struct ir_var *var)
{
  struct ir_stmt *setter = nullptr;
  FOR_EACH (stmt, block)
    FOR_EACH_STMT (inner, ir_only (stmt))
      if (inner->var == var)
        {
          if (setter && setter != stmt)
            return nullptr;
          setter = stmt;
        }
  if (!setter || setter->kind != IR_IF)
    return setter && setter->kind == IR_ASSIGN ? setter->value : nullptr;
  struct ir_expr *a = joined_value (setter->body, var),
                 *b = joined_value (setter->otherwise, var);
  return a && b ? ir_select (setter->value, a, b) : nullptr;
}

/* Flags are left out, since they are set more than once.  */
static struct ir_expr *
definition_of (const struct context *context, const struct ir_var *var)
{
  if (var->definition || !var->defined_in || var->type->kind != IR_INT
      || var->type == ir_bool)
    return var->definition;
  return joined_value (context->branches, var);
}

/* The nest is in SSA form, so each variable has one value on the path.  */
static struct ir_expr *
translate (struct ir_expr *expr, void *data)
{
  struct context *context = data;
  if (expr->op != IR_VAR)
    return expr;
  struct ir_expr *value = ir_lookup (&context->values, expr->var);
  if (value)
    return value;
  struct ir_expr *definition = definition_of (context, expr->var);
  if (definition && !definition->pinned && ir_is_integral (definition->type))
    value = ir_rewrite (definition, translate, context);
  if (!value || value->size > MAX_FACT_SIZE)
    value = unknown (expr->type, expr->var);
  ir_bind (&context->values, expr->var, value);
  return value;
}

/* The parameters for which FACT holds, or null.  */
static __isl_give isl_set *
exactly (struct model *model, struct ir_expr *fact)
{
  int n_steps = model->steps.n;
  isl_set *context = isl_set_copy (model->context),
          *excluded = isl_set_copy (model->excluded);
  struct place place
      = { nullptr,
          model_own_set (model, isl_set_universe (
                                    isl_space_set_alloc (model->ctx, 0, 0))),
          true, nullptr };
  isl_set *holds = model_condition (model, fact, &place);
  bool assumes = false;
  for (int i = n_steps; i < model->steps.n; i++)
    assumes |= model->steps.at[i]->kind != STEP_DEFINE;
  model->steps.n = n_steps;
  isl_set_free (model->context);
  isl_set_free (model->excluded);
  model->context = context;
  model->excluded = excluded;
  return assumes || !holds ? isl_set_free (holds) : isl_set_params (holds);
}

/* What is added to PHI in each iteration, or 0.  */
static int64_t
step_of (const struct ir_phi *phi)
{
  struct ir_expr *next = phi->next;
  while (next->op == IR_VAR && next->var != phi->var && next->var->definition)
    next = next->var->definition;
  if ((next->op != IR_ADD && next->op != IR_SUB)
      || !ir_is_var (next->args[0], phi->var) || next->args[1]->op != IR_CONST
      || next->args[1]->value > MAX_STEP || next->args[1]->value < -MAX_STEP)
    return 0;
  return next->op == IR_ADD ? next->args[1]->value : -next->args[1]->value;
}

/* A narrow index that may wrap does not if it counts by one, and each
   iteration first tests that it is below something.  */
static bool
never_wraps (const struct ir_stmt *loop, const struct ir_phi *phi)
{
  if (!phi->var->type->wraps || phi->var->type->bits == ir_word->bits)
    return true;
  FOR_EACH (stmt, loop->body)
    if (step_of (phi) == 1 && is_exit (stmt)
        && ir_is_comparison (stmt->value->op)
        && ir_is_var (stmt->value->args[0], phi->var)
        && (stmt->value->op == IR_GE
            || (stmt->value->args[1]->op == IR_CONST
                && ir_is_const (phi->init, 0)
                && (stmt->value->op == IR_EQ
                    || (stmt->value->op == IR_GT
                        && stmt->value->args[1]->value
                               < ir_type_max (phi->var->type))))))
      return true;
  return false;
}

static struct ir_expr *
as_word (struct context *context, struct ir_expr *expr)
{
  return ir_convert (ir_word, ir_rewrite (expr, translate, context));
}

/* If the exit STMT is taken when the index PHI equals a bound, then the index
   has not passed that bound either, provided that it could reach it.  GCC
   makes "i != 8" of "i < 8".  */
static struct ir_expr *
short_of_bound (struct context *context, const struct ir_stmt *stmt,
                const struct ir_phi *phi)
{
  struct ir_expr *test = stmt->value;
  int64_t step = step_of (phi);
  if (test->op != IR_EQ || !ir_is_var (test->args[0], phi->var)
      || (test->args[1]->op != IR_CONST
          && (test->args[1]->op != IR_VAR
              || loop_within (test->args[1]->var->defined_in,
                              phi->var->defined_in))))
    return ir_const (ir_bool, true);
  struct ir_expr *bound = as_word (context, test->args[1]),
                 *span
                 = ir_binary (IR_SUB, bound, as_word (context, phi->init));
  if (!step
      || (step * step != 1 && (span->op != IR_CONST || span->value % step)))
    return ir_const (ir_bool, true);
  enum ir_op before = step > 0 ? IR_LT : IR_GT;
  return ir_binary (
      IR_OR, ir_with_const (before, span, 0),
      ir_binary (before, as_word (context, ir_read (phi->var)), bound));
}

static bool
was_passed (const struct context *context, const struct ir_stmt *exit)
{
  FOR_EACH (stmt, context->exits)
    if (stmt == exit)
      return true;
  return false;
}

/* The indexes of LOOP have all taken the same number of steps.  */
static struct ir_expr *
progressions (struct context *context, const struct ir_stmt *loop)
{
  struct ir_expr *count = unknown (ir_word, nullptr),
                 *fact = ir_with_const (IR_GE, count, 0);
  FOR_EACH (phi, loop->loop->phis)
    {
      if (phi->var->type->kind != IR_INT || !step_of (phi)
          || !never_wraps (loop, phi))
        continue;
      struct ir_expr *value
          = ir_binary (IR_ADD, as_word (context, phi->init),
                       ir_with_const (IR_MUL, count, step_of (phi)));
      fact = ir_binary (
          IR_AND, fact,
          ir_binary (IR_EQ, as_word (context, ir_read (phi->var)), value));
      FOR_EACH (stmt, loop->body)
        if (was_passed (context, stmt))
          fact = ir_binary (IR_AND, fact, short_of_bound (context, stmt, phi));
    }
  return fact;
}

static __isl_give isl_set *
add_fact (struct model *model, __isl_take isl_set *known, struct ir_expr *fact)
{
  isl_set *holds = fact->size <= MAX_FACT_SIZE && !fact->pinned
                       ? exactly (model, fact)
                       : nullptr;
  if (holds
      && isl_set_n_basic_set (holds) * isl_set_n_basic_set (known)
             <= MAX_PIECES)
    return isl_set_coalesce (isl_set_intersect (known, holds));
  isl_set_free (holds);
  return known;
}

static bool
is_unknown (struct ir_expr *expr, void *)
{
  return expr->op == IR_VAR && expr->var->index < 0;
}

/* Drop the parameters that the region cannot mention.  */
static __isl_give isl_set *
drop_unknowns (struct model *model, __isl_take isl_set *known)
{
  FOR_EACH (atom, model->atoms)
    if (atom->kind == ATOM_PARAM
        && ir_any (ir_lookup (&model->sources, atom->expr->var), is_unknown,
                   nullptr))
      known = isl_set_project_out_param_id (
          known, model_param_id (model, atom->expr->var));
  return isl_set_coalesce (known);
}

__isl_give isl_set *
model_surroundings (struct model *model)
{
  struct ir_stmt *target = model->region->source.at[0];
  isl_set *known = isl_set_universe (isl_space_params_alloc (model->ctx, 0));
  if (model->purpose != MODEL_TO_REPORT || !target->loop->parent)
    return isl_set_from_params (known);
  struct context context = {};
  find_path (&context, model->region->nest->body, target);
  FOR_EACH (input, model->region->inputs)
    ir_bind (&context.values, input->origin, ir_read (input));

  FOR_EACH (loop, context.loops)
    known = add_fact (model, known, progressions (&context, loop));
  FOR_EACH (input, model->region->inputs)
    if (input->origin->defined_in && input->type->kind == IR_INT
        && definition_of (&context, input->origin))
      PUSH (context.tests,
            ir_binary (IR_EQ, ir_read (input->origin),
                       definition_of (&context, input->origin)));
  for (int i = 0; i < context.tests.n && i < MAX_FACTS; i++)
    known = add_fact (model, known,
                      ir_rewrite (context.tests.at[i], translate, &context));
  return isl_set_from_params (drop_unknowns (model, known));
}
