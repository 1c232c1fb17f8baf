/* The invariants that a model is stated in, and the steps by which the guard
   computes and tests them.  */

#include "passes/model/model.h"

#include <isl/id.h>
#include <isl/val.h>

struct step *
model_add_step (struct model *model, enum step_kind kind)
{
  struct step *step = NEW (struct step);
  step->kind = kind;
  PUSH (model->steps, step);
  return step;
}

static bool
is_outer_index (struct ir_expr *expr, void *)
{
  struct ir_var *origin = expr->op == IR_VAR ? expr->var->origin : nullptr;
  if (origin && origin->defined_in)
    FOR_EACH (phi, origin->defined_in->phis)
      if (phi->var == origin)
        return true;
  return false;
}

bool
reads_outer_index (struct ir_expr *expr)
{
  return ir_any (expr, is_outer_index, nullptr);
}

static bool
is_counter (struct ir_expr *expr, void *)
{
  return expr->op == IR_VAR && !expr->var->invariant;
}

struct atom *
model_atom (struct model *model, enum atom_kind kind, struct ir_expr *expr)
{
  if (kind != ATOM_OPAQUE)
    FOR_EACH (atom, model->atoms)
      if (ir_equal (atom->expr, expr))
        return atom;
  struct atom *atom = NEW (struct atom);
  *atom = (struct atom){ .kind = kind, .id = model->n_atoms++, .expr = expr };
  atom->invariant = kind != ATOM_OPAQUE && !ir_any (expr, is_counter, nullptr);
  atom->index = !atom->invariant;
  if (kind != ATOM_OPAQUE)
    PUSH (model->atoms, atom);
  return atom;
}

/* Tell the context the range of the parameter VAR, which holds VALUE.  */
static void
bound_param (struct model *model, struct ir_var *var, struct ir_expr *value)
{
  int64_t low = -(INT64_C (1) << MODEL_PARAM_BITS), high = -low;
  struct ir_expr *core = value->op == IR_CONVERT ? value->args[0] : value;
  if (core->type->bits <= MODEL_PARAM_BITS)
    {
      low = ir_type_min (core->type);
      high = ir_type_max (core->type);
    }
  if (core->op == IR_MAX && core->type->is_signed
      && core->args[1]->op == IR_CONST && core->args[1]->value > low)
    low = core->args[1]->value;
  struct ir_expr *read = ir_read (var);
  struct ir_expr *within = ir_binary (IR_AND, ir_with_const (IR_GE, read, low),
                                      ir_with_const (IR_LE, read, high));
  model->context = isl_set_intersect (
      model->context, isl_set_params (model_set (model, within, 0)));
}

struct atom *
model_param (struct model *model, struct ir_expr *expr)
{
  expr = ir_convert (ir_word, expr);
  FOR_EACH (atom, model->atoms)
    if (atom->kind == ATOM_PARAM
        && (ir_equal (atom->expr, expr)
            || ir_equal (ir_lookup (&model->sources, atom->expr->var), expr)))
      return atom;

  struct step *step = model_add_step (model, STEP_DEFINE);
  step->var = ir_new_var (ir_word, nullptr);
  step->var->invariant = true;
  step->value = expr;
  struct ir_expr *core = expr->op == IR_CONVERT ? expr->args[0] : expr;
  if (core->op == IR_VAR)
    step->var->name = core->var->name;
  ir_bind (&model->sources, step->var, expr);
  bound_param (model, step->var, expr);

  struct atom *atom = model_atom (model, ATOM_PARAM, ir_read (step->var));
  atom->index = reads_outer_index (expr);
  return atom;
}

/* The product of TERM's atoms, which may overflow.  */
static struct ir_expr *
wrapping_product (const struct term *term, int64_t factor)
{
  struct ir_expr *product = ir_const (ir_wrapping, factor);
  for (int i = 0; i < term->degree; i++)
    product = ir_binary (IR_MUL, product,
                         ir_convert (ir_wrapping, term->atoms[i]->expr));
  return product;
}

static bool
is_small (int64_t value, int bits)
{
  return value > -(INT64_C (1) << bits) && value < INT64_C (1) << bits;
}

static bool
can_linearize (const struct term *term)
{
  if (!is_small (term->factor,
                 term->degree ? MODEL_FACTOR_BITS : MODEL_PARAM_BITS))
    return false;
  if (term_variables (term) == 0)
    return true;
  return term->degree == 1
         && (term->atoms[0]->kind != ATOM_OPAQUE || term->atoms[0]->low);
}

/* A bound on the absolute value of EXPR, which is affine.  */
static double
magnitude (const struct ir_expr *expr)
{
  if (expr->op == IR_CONST)
    return expr->value < 0 ? -(double)expr->value : (double)expr->value;
  if (expr->n_args < 2)
    return (double)(INT64_C (1) << MODEL_PARAM_BITS);
  double a = magnitude (expr->args[expr->n_args - 2]),
         b = magnitude (expr->args[expr->n_args - 1]);
  return expr->op == IR_ADD || expr->op == IR_SUB         ? a + b
         : expr->op == IR_MUL                             ? a * b
         : expr->op == IR_MOD || expr->op == IR_FLOOR_MOD ? b
         : ir_is_division (expr->op)                      ? a / b + 1
         : a > b                                          ? a
                                                          : b;
}

/* Piecewise atoms may be far larger than parameters.  */
static bool
may_overflow (struct poly poly)
{
  double total = 0;
  for (int i = 0; i < poly.n; i++)
    {
      const struct term *term = &poly.terms[i];
      bool piecewise
          = term->degree == 1 && term->atoms[0]->kind == ATOM_PIECEWISE;
      total += !term->degree
                   ? 0
                   : magnitude (ir_number (term->factor))
                         * (piecewise
                                ? magnitude (term->atoms[0]->expr)
                                : (double)(INT64_C (1) << MODEL_PARAM_BITS));
    }
  return total > (double)(INT64_C (1) << 62);
}

bool
model_linearize (struct model *model, struct poly *poly)
{
  for (int i = 0; i < poly->n; i++)
    if (!can_linearize (&poly->terms[i]))
      return false;
  if (may_overflow (*poly))
    return false;

  /* Addresses are large, and only their difference is a parameter.  */
  struct ir_expr *addresses = ir_const (ir_wrapping, 0);
  struct poly linear = {};
  for (int i = 0; i < poly->n; i++)
    {
      struct term *term = &poly->terms[i];
      if (poly_has (poly_term (*term), ATOM_POINTER))
        addresses = ir_binary (IR_ADD, addresses,
                               wrapping_product (term, term->factor));
      else if (term->degree > 1)
        linear = poly_add (
            linear, term->factor,
            poly_atom (model_param (model, wrapping_product (term, 1))));
      else
        linear = poly_add (linear, 1, poly_term (*term));
    }
  if (!ir_is_const (addresses, 0))
    linear = poly_add (linear, 1, poly_atom (model_param (model, addresses)));
  *poly = linear;
  return true;
}

/* The parameters, among those possible so far, for which SET is not empty.  */
static __isl_give isl_set *
inputs_with (struct model *model, __isl_take isl_set *set)
{
  return isl_set_intersect (isl_set_params (set),
                            isl_set_copy (model->context));
}

bool
model_exclude (struct model *model, __isl_take isl_set *bad,
               const struct place *place, bool notable)
{
  bad = inputs_with (model,
                     isl_set_intersect (bad, isl_set_copy (place->domain)));
  if (isl_set_is_subset (bad, model->excluded) == isl_bool_true)
    {
      isl_set_free (bad);
      return true;
    }
  isl_set *reached = inputs_with (model, isl_set_copy (place->domain));
  bool hopeless = isl_set_is_subset (reached, bad) != isl_bool_false;
  isl_set_free (reached);
  if (hopeless)
    {
      isl_set_free (bad);
      return false;
    }

  bad = isl_set_coalesce (
      isl_set_gist (isl_set_coalesce (bad), isl_set_copy (model->context)));
  struct step *step = model_add_step (model, STEP_EXCLUDE);
  step->set = model_own_set (model, bad);
  step->notable = notable;
  model->excluded
      = isl_set_coalesce (isl_set_union (model->excluded, isl_set_copy (bad)));
  /* The context stays convex, to keep every later question cheap.  */
  isl_set *rest = isl_set_coalesce (
      isl_set_subtract (isl_set_copy (model->context), isl_set_copy (bad)));
  bool convex = isl_set_n_basic_set (rest) == 1;
  isl_set_free (convex ? model->context : rest);
  if (convex)
    model->context = rest;
  return true;
}

/* A field of an object that is itself loaded exists only if that load is
   made.  */
bool
ref_never_traps (const struct ref *ref)
{
  return ref->access->never_traps && ref->array->base && !ref->array->table
         && ref->array->base->var->handle;
}

/* Would the guard read VAR before it has a value?  A closed form may mention a
   step that the loop loads further down.  */
static bool
is_read_unset (const struct model *model, struct ir_var *var)
{
  FOR_EACH (step, model->steps)
    if (step->var == var)
      return false;
    else if (step->value && ir_mentions (step->value, var))
      return true;
  return false;
}

bool
model_preload (struct model *model, struct ir_stmt *stmt,
               const struct place *place)
{
  if (is_read_unset (model, stmt->var))
    return false;
  struct ir_expr *value = stmt->value;
  bool safe = value->op == IR_LOAD && ref_never_traps (value->access->ref);
  isl_set *reached
      = safe ? nullptr : inputs_with (model, isl_set_copy (place->domain));
  FOR_EACH (step, model->steps)
    if (step->kind == STEP_PRELOAD && step->var == stmt->var
        && (!step->set
            || (reached
                && isl_set_is_subset (reached, step->set) == isl_bool_true)))
      {
        isl_set_free (reached);
        return true;
      }
  if (!safe && !place->exact)
    {
      isl_set_free (reached);
      return false;
    }
  struct step *step = model_add_step (model, STEP_PRELOAD);
  step->var = stmt->var;
  step->value = value;
  if (reached)
    step->set
        = model_own_set (model, isl_set_coalesce (isl_set_gist (
                                    reached, isl_set_copy (model->context))));
  return true;
}
