/* Conditions in lanes.

   Lanes that do not take a branch must raise no flag and read nothing that is
   not there. So they compute with quiet NaNs, compare zeros, and skip their
   loads.  */

#include "passes/codegen/lanes.h"

const struct ir_datatype *
mask_element (const struct lanes *lanes)
{
  return ir_int_type ((int)lanes->band->blocking->element * 8, true, true);
}

static struct ir_expr *
filled (const struct spot *spot, const struct ir_datatype *element,
        int64_t value)
{
  return broadcast (spot, ir_convert (element, ir_number (value)));
}

static const struct ir_datatype *
integers_like (const struct ir_datatype *element)
{
  return ir_int_type ((int)element->bytes * 8, true, true);
}

static struct ir_expr *
reinterpret (const struct ir_datatype *type, struct ir_expr *value)
{
  return ir_node (IR_FROM_BITS, type, 1, &value);
}

struct ir_expr *
compare_vectors (enum ir_op op, struct ir_expr *a, struct ir_expr *b)
{
  struct ir_datatype *mask = NEW (struct ir_datatype);
  *mask = (struct ir_datatype){ .kind = IR_MASK,
                                .element = a->type,
                                .bytes = a->type->bytes };
  return ir_node (op, mask, 2, (struct ir_expr *[]){ a, b });
}

struct ir_expr *
blend (const struct spot *spot, struct ir_expr *mask, struct ir_expr *a,
       struct ir_expr *b)
{
  const struct ir_datatype *element = integers_like (a->type->element);
  mask = ir_convert (vector_of (spot->lanes, element), mask);
  return ir_select (compare_vectors (IR_LT, mask, filled (spot, element, 0)),
                    a, b);
}

/* Is the vector for EXPR a NaN in every idle lane?  */
static bool
is_silent (const struct spot *spot, struct ir_expr *expr)
{
  return expr->type->kind == IR_FLOAT && !is_uniform (spot, expr)
         && ((expr->op >= IR_ADD && expr->op <= IR_DIV)
             || (expr->op == IR_CALL && expr->callee->is_root));
}

void
silence_idle_lanes (const struct spot *spot, const struct ir_expr *expr,
                    struct ir_expr **args)
{
  const struct ir_datatype *operand = expr->args[0]->type;
  if (!spot->mask
      || (expr->type->kind != IR_FLOAT && operand->kind != IR_FLOAT)
      || expr->op == IR_NEG || expr->op == IR_ABS || expr->op == IR_EQ
      || expr->op == IR_NE)
    return;
  if ((expr->op < IR_ADD || expr->op > IR_DIV) && expr->op != IR_CALL)
    {
      for (int i = 0; i < expr->n_args; i++)
        args[i] = blend (spot, spot->mask, args[i], filled (spot, operand, 0));
      return;
    }
  for (int i = 0; i < expr->n_args; i++)
    if (is_silent (spot, expr->args[i]))
      return;
  const struct ir_datatype *bits
      = vector_of (spot->lanes, integers_like (operand));
  args[0] = reinterpret (
      args[0]->type,
      ir_binary (IR_OR, reinterpret (bits, args[0]),
                 ir_unary (IR_NOT, ir_convert (bits, spot->mask))));
}

struct ir_expr *
unless_idle (const struct spot *spot, struct ir_expr *mask, int lane,
             struct ir_expr *value)
{
  if (!mask || !value->pinned)
    return value;
  struct ir_expr *result
      = ir_hold (spot->out, ir_convert (value->type, ir_number (0)));
  struct ir_expr *runs = ir_with_const (IR_NE, lane_of (mask, lane), 0);
  ir_add_assign (&ir_add_if (spot->out, runs)->body, result->var, value);
  return result;
}

static struct ir_expr *
mask_by_lane (const struct spot *spot, struct ir_expr *condition)
{
  const struct ir_datatype *element = mask_element (spot->lanes);
  int n
      = is_uniform (spot, condition) ? 1 : spot->lanes->band->blocking->lanes;
  struct ir_expr **lanes = NEW_ARRAY (struct ir_expr *, n);
  for (int lane = 0; lane < n; lane++)
    lanes[lane] = ir_unary (
        IR_NEG,
        ir_convert (element,
                    unless_idle (spot, n > 1 ? spot->mask : nullptr, lane,
                                 scalar_at (*spot, condition, lane))));
  return ir_node (IR_LANES, vector_of (spot->lanes, element), n, lanes);
}

static struct ir_expr *
mask_of_comparison (const struct spot *spot, struct ir_expr *comparison)
{
  struct ir_expr **args = operands_at (spot, comparison);
  silence_idle_lanes (spot, comparison, args);
  const struct ir_datatype *element = integers_like (args[0]->type->element);
  return ir_convert (
      vector_of (spot->lanes, mask_element (spot->lanes)),
      ir_select (compare_vectors (comparison->op, args[0], args[1]),
                 filled (spot, element, -1), filled (spot, element, 0)));
}

struct ir_expr *
mask_at (const struct spot *spot, struct ir_expr *condition)
{
  enum ir_op op = condition->op;
  if (is_uniform (spot, condition) || !condition->n_args)
    return mask_by_lane (spot, condition);
  const struct ir_datatype *operand = condition->args[0]->type;
  if (ir_is_comparison (op) && ir_fits_lane (operand)
      && operand->bytes <= spot->lanes->band->blocking->element)
    return mask_of_comparison (spot, condition);
  if (op == IR_CONVERT && ir_fits_lane (operand) && operand->kind == IR_INT)
    return mask_at (
        spot, ir_with_const (
                  IR_NE, ir_with_const (IR_AND, condition->args[0], 1), 0));
  if (op != IR_SELECT && (op < IR_AND || op > IR_NOT))
    return mask_by_lane (spot, condition);
  struct ir_expr **args = operands_at (spot, condition);
  return op == IR_SELECT
             ? blend (spot, args[0], args[1], args[2])
             : ir_node (op, args[0]->type, condition->n_args, args);
}
