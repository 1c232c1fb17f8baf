/* Restate the machine's integer expressions over unbounded integers.

   Sums and products are the same in both worlds up to a multiple of 2^bits, so
   they are expanded freely.  The true value matters only where it is widened,
   compared or divided.  There it is proved to be in range, or assumed to be
   and guarded, or else the expression becomes an atom that is not looked
   into.  */

#include "passes/model/model.h"

#include <stdlib.h>

enum
{
  /* A larger factor in 32-bit arithmetic that wraps is meant to: a hash.  */
  MAX_UNWRAPPED_FACTOR = 1 << 16,
  MAX_LIMIT = 1 << 26,
  MAX_PLAIN_REST = 2,
  MAX_PIECES = 12
};

struct widener
{
  struct model *model;
  struct place place;
  struct ir_expr *name; /* The variable whose definition is being expanded.  */
  /* A remainder or a choice will bring the value back into range.  Elsewhere,
     one that wraps in 64 bits makes a wild address or an endless loop.  */
  bool tamed;
};

static const struct widener *
tame (const struct widener *widener)
{
  struct widener *inner = NEW (struct widener);
  *inner = *widener;
  inner->tamed = true;
  return inner;
}

/* POLY is congruent to the expression; if EXACT, it is equal.  */
struct value
{
  struct poly poly;
  bool exact;
};

static struct value expand (const struct widener *widener,
                            struct ir_expr *expr);
static struct ir_expr *widen_condition (const struct widener *widener,
                                        struct ir_expr *expr);

static struct value
of_atom (struct atom *atom, const struct ir_expr *expr)
{
  return (struct value){ poly_atom (atom),
                         expr->type->is_signed || expr->type->bits < 64 };
}

/* An atom for EXPR as it stands, with its limits if they are narrow.  The
   range of a 16-bit type is too wide to tell anything about an array.  */
static struct value
give_up (const struct widener *widener, struct ir_expr *expr)
{
  struct ir_expr *word = ir_convert (ir_word, expr);
  if (!expr->pinned && region_is_invariant (expr))
    return of_atom (expr->type == ir_pointer
                        ? model_atom (widener->model, ATOM_POINTER, word)
                        : model_param (widener->model, expr),
                    expr);

  struct atom *atom = model_atom (widener->model, ATOM_OPAQUE, word);
  struct limits limits = model_limits (widener->model, expr);
  bool whole_type
      = expr->type->bits > 8 && limits.high == ir_type_max (expr->type);
  if (limits.known && !whole_type && limits.low >= -MAX_UNWRAPPED_FACTOR
      && limits.high < MAX_LIMIT)
    {
      atom->low = ir_number (limits.low);
      atom->high = ir_number (limits.high);
    }
  return of_atom (atom, expr);
}

static struct value
piecewise (const struct widener *widener, struct ir_expr *word)
{
  if (word->op == IR_CONST)
    return (struct value){ poly_const (word->value), true };
  return (struct value){
    poly_atom (model_atom (widener->model, ATOM_PIECEWISE, word)), true
  };
}

static bool
is_affine (const struct widener *widener, struct poly *poly)
{
  return !poly_has (*poly, ATOM_OPAQUE)
         && model_linearize (widener->model, poly);
}

static bool
has_factor_over (struct poly poly, int64_t limit)
{
  for (int i = 0; i < poly.n; i++)
    if (poly.terms[i].degree
        && (poly.terms[i].factor > limit || poly.terms[i].factor < -limit))
      return true;
  return false;
}

/* Assume that POLY, a flat index such as i * n + j, stays within TYPE.  */
static bool
confine (const struct widener *widener, struct poly poly,
         const struct ir_datatype *type)
{
  struct ref *ref = NEW (struct ref);
  struct array *range = NEW (struct array);
  *ref = (struct ref){ .type = ir_bool,
                       .access = ir_new_access (nullptr, 1),
                       .place = widener->place,
                       .array = range,
                       .offset = poly };
  ref->place.domain
      = model_own_set (widener->model, isl_set_copy (ref->place.domain));
  range->base = ir_number (0);
  PUSH (range->refs, ref);
  array_find_shape (widener->model, range);
  if (!range->footprint)
    return false;
  struct step *step = model_add_step (widener->model, STEP_CONFINE);
  step->range = range;
  step->low = ir_type_min (type);
  step->high = ir_type_max (type);
  step->notable = type->bits < 64;
  for (int i = 0; i < poly.n; i++)
    step->notable |= widener->tamed && poly.terms[i].factor < 0;
  return true;
}

/* Make *POLY, which is congruent to a value of TYPE, equal to it.  */
static bool
make_exact (const struct widener *widener, struct poly *poly,
            const struct ir_datatype *type)
{
  if (type->bits == 64 && type->is_signed)
    return true;
  if (poly_is_const (*poly) && type->bits < 64)
    {
      *poly = poly_const (ir_const (type, poly_const_term (*poly))->value);
      return true;
    }
  if (poly_has (*poly, ATOM_OPAQUE)
      || has_factor_over (*poly, MAX_UNWRAPPED_FACTOR))
    return false;
  struct poly linear = *poly;
  if (!model_linearize (widener->model, &linear))
    return confine (widener, *poly, type);

  struct ir_expr *value = poly_expr (linear);
  int64_t low = ir_type_min (type), high = ir_type_max (type);
  struct ir_expr *outside = ir_with_const (IR_LT, value, low);
  if (type->bits < 64)
    outside = ir_binary (IR_OR, outside, ir_with_const (IR_GT, value, high));
  isl_set *bad
      = model_set (widener->model, outside, place_depth (&widener->place));
  if (type->bits > 16)
    return model_exclude (widener->model, bad, &widener->place,
                          (type->bits < 64 || widener->tamed)
                              && !poly_is_invariant (linear));

  /* Narrow types wrap too soon to assume that they do not.  */
  bool fits
      = isl_set_is_disjoint (bad, widener->place.domain) == isl_bool_true;
  isl_set_free (bad);
  if (!fits)
    {
      value = ir_with_const (IR_FLOOR_MOD, ir_with_const (IR_SUB, value, low),
                             high - low + 1);
      *poly = poly_add (piecewise (widener, value).poly, low, poly_const (1));
    }
  return true;
}

/* The value of EXPR; for an unsigned 64-bit one that depends on data, a word
   with its bits.  */
static struct poly
exact_value (const struct widener *widener, struct ir_expr *expr)
{
  struct value value = expand (widener, expr);
  if (value.exact || make_exact (widener, &value.poly, expr->type))
    return value.poly;
  if (expr->type->bits == 64)
    return poly_atom (
        model_atom (widener->model, ATOM_OPAQUE, ir_convert (ir_word, expr)));
  return give_up (widener, expr).poly;
}

static bool
reads_data (struct ir_expr *expr, void *data)
{
  const struct widener *widener = data;
  if (expr->op != IR_VAR || expr->var->invariant)
    return expr->op == IR_LOAD || !ir_is_integral (expr->type);
  for (struct level *level = widener->place.level; level;
       level = level->parent)
    if (level->stmt->var == expr->var)
      return false;
  return true;
}

static bool
depends_on_data (const struct widener *widener, struct ir_expr *expr)
{
  return ir_any (expr, reads_data, (void *)widener);
}

/* EXPR as an exact affine word, or null.  */
static struct ir_expr *
affine_value (const struct widener *widener, struct ir_expr *expr)
{
  if (depends_on_data (widener, expr))
    return nullptr;
  struct poly poly = exact_value (widener, expr);
  return is_affine (widener, &poly) ? poly_expr (poly) : nullptr;
}

/* In arithmetic that wraps, a large constant stands for a negative one.  */
static struct value
expand_operand (const struct widener *widener, struct ir_expr *operand,
                const struct ir_datatype *type)
{
  if (operand->op == IR_CONST && type->wraps && type->bits > 1
      && !type->handle)
    return (struct value){ poly_const (
                               ir_const (ir_int_type (type->bits, true, true),
                                         operand->value)
                                   ->value),
                           false };
  return expand (widener, operand);
}

static struct value
expand_ring_operation (const struct widener *widener, struct ir_expr *expr)
{
  struct value a = expand_operand (widener, expr->args[0], expr->type),
               b = { poly_const (0), true };
  if (expr->n_args == 2)
    b = expand_operand (widener, expr->args[1], expr->type);
  struct value result = { .exact = a.exact && b.exact && !expr->type->wraps };
  if (expr->op == IR_ADD || expr->op == IR_SUB)
    result.poly = poly_add (a.poly, expr->op == IR_ADD ? 1 : -1, b.poly);
  else if (expr->op != IR_MUL)
    result.poly
        = poly_add (poly_const (expr->op == IR_NOT ? -1 : 0), -1, a.poly);
  else if (!poly_multiply (a.poly, b.poly, &result.poly))
    return give_up (widener, expr);
  return result.poly.n > POLY_MAX_TERMS ? give_up (widener, expr) : result;
}

static struct value
expand_conversion (const struct widener *widener, struct ir_expr *expr)
{
  struct ir_expr *operand = expr->args[0];
  if (expr->op == IR_NARROW || expr->type->bits > operand->type->bits)
    return (struct value){ exact_value (widener, operand),
                           expr->op == IR_NARROW || expr->type->is_signed
                               || !operand->type->is_signed };
  return (struct value){ expand (widener, operand).poly, false };
}

static bool
divides (struct ir_expr *expr, void *)
{
  return ir_is_division (expr->op);
}

/* Is POLY over DIVISOR a step of a hash, rather than a position in a grid?  On
   those isl can take hours, in few of its operations.  */
static bool
scrambles (struct poly poly, int64_t divisor)
{
  int odd = 0;
  for (int i = 0; i < poly.n && poly.terms[i].degree; i++)
    {
      int64_t rest = llabs (poly.terms[i].factor) % divisor;
      if (rest > MAX_PLAIN_REST && divisor - rest > 1 && divisor % rest)
        odd += 1 + ir_any (poly.terms[i].atoms[0]->expr, divides, nullptr);
    }
  return odd > 1;
}

/* The quotient or remainder, as OP says, of EXPR's first operand by
   DIVISOR.  */
static struct value
expand_division (const struct widener *widener, struct ir_expr *expr,
                 enum ir_op op, int64_t divisor)
{
  struct ir_expr *operand = expr->args[0];
  if (divisor <= 0 || divisor > 1 << MODEL_FACTOR_BITS
      || depends_on_data (widener, operand))
    return give_up (widener, expr);
  if (op == IR_MOD || op == IR_FLOOR_MOD)
    widener = tame (widener);
  struct poly poly = expr->op == IR_AND ? expand (widener, operand).poly
                                        : exact_value (widener, operand);
  if (op == IR_EXACT_DIV || (op == IR_DIV && !operand->type->is_signed))
    op = IR_FLOOR_DIV;
  if (op == IR_MOD && !operand->type->is_signed)
    op = IR_FLOOR_MOD;
  /* A word with larger factors may have wrapped.  */
  if (op == IR_FLOOR_DIV && !poly_has (poly, ATOM_OPAQUE)
      && !has_factor_over (poly, 1 << MODEL_FACTOR_BITS))
    {
      struct poly rest = poly,
                  quotient = poly_divide (&rest, poly_const (divisor));
      if (poly_is_const (rest))
        return (struct value){
          poly_add (quotient,
                    ir_with_const (op, poly_expr (rest), divisor)->value,
                    poly_const (1)),
          true
        };
    }
  if (poly_has (poly, ATOM_POINTER) || !is_affine (widener, &poly)
      || scrambles (poly, divisor))
    return give_up (widener, expr);
  return piecewise (widener, ir_with_const (op, poly_expr (poly), divisor));
}

/* Is CONDITION, an affine one, true of every iteration that gets here?  */
static bool
always (const struct widener *widener, struct ir_expr *condition)
{
  isl_set *fails = model_set (widener->model, ir_unary (IR_NOT, condition),
                              place_depth (&widener->place));
  bool never
      = isl_set_is_disjoint (fails, widener->place.domain) == isl_bool_true;
  isl_set_free (fails);
  return never;
}

static bool
assume (const struct widener *widener, struct ir_expr *condition)
{
  return model_exclude (widener->model,
                        model_set (widener->model,
                                   ir_unary (IR_NOT, condition),
                                   place_depth (&widener->place)),
                        &widener->place, false);
}

/* X modulo N, if what varies in X stays below N: then it wraps at most
   once.  */
static struct ir_expr *
rotation (const struct widener *widener, struct poly x, struct poly n)
{
  struct poly shift = {};
  for (int i = 0; i < x.n; i++)
    if (term_variables (&x.terms[i]) == 0)
      shift = poly_add (shift, 1, poly_term (x.terms[i]));
  struct ir_expr *index = poly_expr (poly_add (x, -1, shift)),
                 *length = poly_expr (n);
  if (!always (widener, ir_binary (IR_AND, ir_with_const (IR_GE, index, 0),
                                   ir_binary (IR_LT, index, length))))
    return nullptr;

  struct poly rest
      = poly_equal (shift,
                    poly_add (n, poly_const_term (shift) - poly_const_term (n),
                              poly_const (1)))
            ? poly_add (shift, -1, n)
            : shift;
  struct ir_expr *offset = poly_expr (rest);
  if (!poly_is_const (rest))
    offset = model_param (widener->model,
                          ir_binary (IR_FLOOR_MOD, offset,
                                     ir_with_const (IR_MAX, length, 1)))
                 ->expr;
  else if (!assume (widener,
                    ir_with_const (IR_GE, length,
                                   offset->value < 0 ? -offset->value
                                                     : offset->value)))
    return nullptr;
  struct ir_expr *sum = ir_binary (IR_ADD, index, offset);
  if (offset->op == IR_CONST && offset->value < 0)
    return ir_select (ir_with_const (IR_LT, sum, 0),
                      ir_binary (IR_ADD, sum, length), sum);
  return ir_select (ir_binary (IR_LT, sum, length), sum,
                    ir_binary (IR_SUB, sum, length));
}

/* X modulo N, if X is a few steps either way from a cell of the second of
   three rings, as in "(i + di + n) % n".  */
static struct ir_expr *
neighbour (const struct widener *widener, struct poly x, struct poly n)
{
  enum
  {
    LONG_RING = 64
  };
  struct ir_expr *length = poly_expr (n),
                 *usual = poly_expr (poly_add (x, -1, n)),
                 *above = poly_expr (poly_add (x, -2, n));
  struct ir_expr *near
      = ir_binary (IR_AND, ir_with_const (IR_GE, poly_expr (x), 0),
                   ir_binary (IR_LT, above, length));
  if (!always (widener, ir_binary (IR_OR, near,
                                   ir_with_const (IR_LT, length, LONG_RING)))
      || !assume (widener, near))
    return nullptr;
  return ir_select (ir_with_const (IR_LT, usual, 0), poly_expr (x),
                    ir_select (ir_with_const (IR_LT, above, 0), usual, above));
}

/* A remainder by an invariant: a rotation if it can be, else some value below
   the divisor.  */
static struct value
expand_modulo (const struct widener *widener, struct ir_expr *expr)
{
  struct ir_expr *operand = expr->args[0];
  struct poly n = exact_value (widener, expr->args[1]);
  struct poly x
      = depends_on_data (widener, operand)
            ? poly_atom (model_atom (widener->model, ATOM_OPAQUE, operand))
            : exact_value (widener, operand);
  bool affine = is_affine (widener, &x),
       floors = expr->op == IR_FLOOR_MOD || !expr->type->is_signed;
  if (!is_affine (widener, &n)
      || !(floors
           || (affine
               && assume (widener, ir_with_const (IR_GE, poly_expr (x), 0))))
      || !assume (widener, ir_with_const (IR_GT, poly_expr (n), 0)))
    return give_up (widener, expr);
  struct ir_expr *rotated = affine ? rotation (widener, x, n) : nullptr;
  rotated = rotated || !affine ? rotated : neighbour (widener, x, n);
  if (rotated)
    return piecewise (widener, rotated);
  struct atom *atom = model_atom (
      widener->model, ATOM_OPAQUE,
      ir_convert (ir_word, widener->name ? widener->name : expr));
  atom->low = ir_number (0);
  atom->high = ir_with_const (IR_SUB, poly_expr (n), 1);
  return (struct value){ poly_atom (atom), true };
}

static bool
is_modulo (const struct ir_expr *expr)
{
  return (expr->op == IR_MOD || expr->op == IR_FLOOR_MOD)
         && expr->args[1]->op != IR_CONST && !expr->args[1]->pinned
         && region_is_invariant (expr->args[1]);
}

/* The value of EXPR where CONDITION, which is affine, holds.  */
static struct ir_expr *
affine_value_if (const struct widener *widener, struct ir_expr *expr,
                 struct ir_expr *condition)
{
  struct widener inner = *widener;
  inner.place.domain = isl_set_intersect (
      model_set (widener->model, condition, place_depth (&widener->place)),
      isl_set_copy (widener->place.domain));
  struct ir_expr *value = affine_value (&inner, expr);
  isl_set_free (inner.place.domain);
  return value;
}

/* As "count == dynamic_extent" is, in the subspan of a row.  */
static bool
is_special_case (struct ir_expr *condition)
{
  return condition->op == IR_EQ && ir_is_const (condition->args[1], -1)
         && region_is_invariant (condition);
}

static struct value
expand_choice (const struct widener *widener, struct ir_expr *expr)
{
  /* The report knows the bounds of the indexes around the region.  */
  bool is_related
      = widener->model->purpose == MODEL_TO_REPORT && reads_outer_index (expr);
  if ((region_is_invariant (expr) && !is_related)
      || depends_on_data (widener, expr) || expr->type == ir_pointer)
    return give_up (widener, expr);
  widener = tame (widener);
  struct ir_expr *a, *b, *test = nullptr;
  if (expr->op == IR_SELECT)
    {
      test = widen_condition (widener, expr->args[0]);
      a = test ? affine_value_if (widener, expr->args[1], test) : nullptr;
      b = a ? affine_value_if (widener, expr->args[2], ir_unary (IR_NOT, test))
            : nullptr;
    }
  else
    {
      a = affine_value (widener, expr->args[0]);
      b = !a                   ? nullptr
          : expr->op == IR_ABS ? ir_with_const (IR_MUL, a, -1)
                               : affine_value (widener, expr->args[1]);
    }
  if (!b && test && is_special_case (expr->args[0])
      && assume (widener, ir_unary (IR_NOT, test)))
    return expand (widener, expr->args[2]);
  if (!b)
    return give_up (widener, expr);
  return piecewise (
      widener, test ? ir_select (test, a, b)
                    : ir_binary (expr->op == IR_MIN ? IR_MIN : IR_MAX, a, b));
}

static struct value
expand (const struct widener *widener, struct ir_expr *expr)
{
  if (expr->op == IR_CONST)
    return (struct value){ poly_const (expr->value),
                           expr->type->is_signed || expr->value >= 0 };
  if (expr->op == IR_VAR && !expr->var->invariant
      && !depends_on_data (widener, expr))
    return of_atom (model_atom (widener->model, ATOM_COUNTER, expr), expr);
  struct ir_expr *definition
      = expr->op == IR_VAR
            ? ir_lookup (&widener->model->definitions, expr->var)
            : nullptr;
  if (is_modulo (definition ? definition : expr))
    return expand_modulo (&(struct widener){ widener->model, widener->place,
                                             definition ? expr : nullptr,
                                             true },
                          definition ? definition : expr);
  if (expr->n_args == 0 || !ir_is_integral (expr->args[0]->type))
    return give_up (widener, expr);
  if (expr->type == ir_bool)
    {
      struct ir_expr *test
          = region_is_invariant (expr) || expr->op == IR_CONVERT
                ? nullptr
                : widen_condition (tame (widener), expr);
      return test ? piecewise (widener,
                               ir_select (test, ir_number (1), ir_number (0)))
                  : give_up (widener, expr);
    }

  int64_t operand = expr->n_args == 2 && expr->args[1]->op == IR_CONST
                        ? expr->args[1]->value
                        : -1;
  int64_t power = operand >= 0 && operand <= MODEL_FACTOR_BITS
                      ? INT64_C (1) << operand
                      : 0;
  switch (expr->op)
    {
    case IR_ADD:
    case IR_SUB:
    case IR_MUL:
    case IR_NEG:
    case IR_NOT:
      return expand_ring_operation (widener, expr);
    case IR_CONVERT:
    case IR_NARROW:
      return expand_conversion (widener, expr);
    case IR_SHL:
      return power ? (struct value){ poly_scale (
                                         expand (widener, expr->args[0]).poly,
                                         power),
                                     false }
                   : give_up (widener, expr);
    case IR_SHR:
      return expand_division (widener, expr, IR_FLOOR_DIV, power);
    case IR_AND:
      return expand_division (widener, expr, IR_FLOOR_MOD,
                              operand > 0 && operand < INT32_MAX
                                      && !(operand & (operand + 1))
                                  ? operand + 1
                                  : 0);
    case IR_DIV:
    case IR_MOD:
    case IR_EXACT_DIV:
    case IR_FLOOR_DIV:
    case IR_FLOOR_MOD:
      return expand_division (widener, expr, expr->op, operand);
    case IR_MIN:
    case IR_MAX:
    case IR_ABS:
    case IR_SELECT:
      return expand_choice (widener, expr);
    default:
      return give_up (widener, expr);
    }
}

/* GCC writes "x >= 5 && x <= 9" as one unsigned comparison of x - 5, which is
   meant to wrap.  Returns null unless EXPR may be such a test.  */
static struct ir_expr *
widen_range_test (const struct widener *widener, struct ir_expr *expr)
{
  struct ir_expr *a = expr->args[0], *limit = expr->args[1];
  if (a->type->kind != IR_INT || a->type->is_signed || a->type->bits < 32
      || a->type->handle || (a->op != IR_ADD && a->op != IR_CONVERT)
      || expr->op < IR_LT || limit->op != IR_CONST || limit->value < 0
      || limit->value > INT32_MAX || depends_on_data (widener, a))
    return nullptr;
  struct value value = expand (widener, a);
  if (value.exact || has_factor_over (value.poly, MAX_UNWRAPPED_FACTOR)
      || !is_affine (widener, &value.poly))
    return nullptr;
  /* Only a whole turn of the type would bring it back below the limit.  */
  struct ir_expr *x = poly_expr (value.poly);
  const int64_t turn = INT64_C (1) << 32;
  if (a->type->bits == 32
      && !assume (widener,
                  ir_binary (IR_AND,
                             ir_with_const (IR_GT, x, limit->value - turn),
                             ir_with_const (IR_LT, x, turn))))
    return nullptr;
  bool below = expr->op == IR_LT || expr->op == IR_LE;
  return ir_binary (below ? IR_AND : IR_OR,
                    ir_with_const (below ? IR_GE : IR_LT, x, 0),
                    ir_with_const (expr->op, x, limit->value));
}

static struct ir_expr *
widen_comparison (const struct widener *widener, struct ir_expr *expr)
{
  struct ir_expr *range = widen_range_test (widener, expr);
  if (range)
    return range;
  struct ir_expr *a = expr->args[0], *b = expr->args[1];
  if (a->type == ir_pointer)
    {
      if (region_is_invariant (expr))
        return nullptr;
      a = ir_binary (IR_SUB, ir_convert (ir_wrapping, a),
                     ir_convert (ir_wrapping, b));
      b = ir_number (0);
    }
  a = affine_value (widener, a);
  b = a ? affine_value (widener, b) : nullptr;
  return b ? ir_binary (expr->op, a, b) : nullptr;
}

/* EXPR, a Boolean, as a condition on exact affine words; or null.  */
static struct ir_expr *
widen_condition (const struct widener *widener, struct ir_expr *expr)
{
  if (expr->op == IR_CONST)
    return ir_const (ir_bool, expr->value != 0);
  if (expr->pinned || depends_on_data (widener, expr))
    return nullptr;
  struct ir_expr *test = nullptr;
  if (ir_is_comparison (expr->op))
    test = widen_comparison (widener, expr);
  else if (expr->op == IR_NOT || expr->op == IR_AND || expr->op == IR_OR)
    {
      struct ir_expr *args[]
          = { widen_condition (widener, expr->args[0]), nullptr };
      args[1] = args[0] && expr->n_args == 2
                    ? widen_condition (widener, expr->args[1])
                    : args[0];
      test = args[1] ? ir_node (expr->op, ir_bool, expr->n_args, args)
                     : nullptr;
    }
  else if (expr->op == IR_SELECT)
    {
      struct ir_expr *first = ir_binary (IR_AND, expr->args[0], expr->args[1]);
      struct ir_expr *second = ir_binary (
          IR_AND, ir_unary (IR_NOT, expr->args[0]), expr->args[2]);
      test = expr->type == ir_bool
                 ? widen_condition (widener, ir_binary (IR_OR, first, second))
                 : nullptr;
    }
  else if (expr->op == IR_CONVERT && !region_is_invariant (expr))
    test = widen_condition (
        widener,
        ir_with_const (
            IR_NE,
            ir_with_const (IR_AND, ir_convert (ir_word, expr->args[0]), 1),
            0));
  if (!test && region_is_invariant (expr))
    test = ir_with_const (IR_NE, model_param (widener->model, expr)->expr, 0);
  return test;
}

/* Where COUNTER < COUNT.  Choices in the count are kept in sight even if they
   are invariant, since subscripts are often related to their operands.  */
static struct ir_expr *
widen_bound (const struct widener *widener, struct ir_expr *counter,
             struct ir_expr *count)
{
  if (count->op == IR_MIN || count->op == IR_MAX)
    {
      widener = count->op == IR_MIN ? tame (widener) : widener;
      struct ir_expr *a = widen_bound (widener, counter, count->args[0]);
      struct ir_expr *b
          = a ? widen_bound (widener, counter, count->args[1]) : nullptr;
      return b ? ir_binary (count->op == IR_MIN ? IR_AND : IR_OR, a, b)
               : nullptr;
    }
  if (count->op == IR_SELECT && ir_is_const (count->args[2], 0))
    {
      struct ir_expr *entered = widen_condition (widener, count->args[0]);
      struct ir_expr *value
          = entered ? affine_value_if (widener, count->args[1], entered)
                    : nullptr;
      if (value)
        return ir_binary (IR_AND, entered, ir_binary (IR_LT, counter, value));
    }
  struct ir_expr *value = affine_value (widener, count);
  if (!value && region_is_invariant (count))
    value = model_param (widener->model, count)->expr;
  return value ? ir_binary (IR_LT, counter, value) : nullptr;
}

/* Returns SET, unless it is so ragged that isl would be slow.  */
static __isl_give isl_set *
if_simple (__isl_take isl_set *set)
{
  set = isl_set_coalesce (set);
  return isl_set_n_basic_set (set) <= MAX_PIECES ? set : isl_set_free (set);
}

struct poly
model_offset (struct model *model, struct ir_expr *expr,
              const struct place *place)
{
  struct widener widener = { .model = model, .place = *place };
  return expand (&widener, ir_convert (ir_word, expr)).poly;
}

__isl_give isl_set *
model_condition (struct model *model, struct ir_expr *condition,
                 const struct place *place)
{
  struct widener widener = { .model = model, .place = *place };
  struct ir_expr *test = widen_condition (&widener, condition);
  if (!test)
    return nullptr;
  return if_simple (
      isl_set_intersect (model_set (model, test, place_depth (place)),
                         isl_set_copy (place->domain)));
}

__isl_give isl_set *
model_iterations (struct model *model, struct ir_stmt *stmt,
                  struct ir_expr *first, const struct place *place)
{
  struct widener widener = { .model = model, .place = *place };
  struct ir_expr *counter = ir_binary (IR_SUB, ir_read (stmt->var), first);
  struct ir_expr *test
      = stmt->to ? widen_bound (&widener, counter, stmt->to) : nullptr;
  if (!test)
    return nullptr;
  isl_set *set = model_set (
      model, ir_binary (IR_AND, ir_with_const (IR_GE, counter, 0), test),
      place_depth (place) + 1);
  return if_simple (isl_set_intersect (
      set, isl_set_add_dims (isl_set_copy (place->domain), isl_dim_set, 1)));
}
