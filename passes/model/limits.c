/* Constant limits of an integer that depends on data, by interval arithmetic.
   They bound the cells that an index such as "pixel >> 4" can reach.  */

#include "passes/model/model.h"

#include <stdckdint.h>

enum
{
  MAX_DEPTH = 12
};

static struct limits
of_type (const struct ir_datatype *type)
{
  return (struct limits){ ir_type_min (type), ir_type_max (type),
                          type->kind == IR_INT
                              && (type->is_signed || type->bits < 64) };
}

static int64_t
least (int64_t a, int64_t b)
{
  return a < b ? a : b;
}

static int64_t
greatest (int64_t a, int64_t b)
{
  return a > b ? a : b;
}

static struct limits
of_arithmetic (enum ir_op op, struct limits a, struct limits b)
{
  struct limits result = { INT64_MAX, INT64_MIN, a.known && b.known };
  for (int corner = 0; corner < 4; corner++)
    {
      int64_t x = corner & 1 ? a.high : a.low, y = corner & 2 ? b.high : b.low,
              value;
      result.known &= !(op == IR_ADD   ? ckd_add (&value, x, y)
                        : op == IR_SUB ? ckd_sub (&value, x, y)
                                       : ckd_mul (&value, x, y));
      result.low = least (result.low, value);
      result.high = greatest (result.high, value);
    }
  return result;
}

static struct limits
of_operation (const struct ir_expr *expr, struct limits a, struct limits b)
{
  bool natural = !expr->type->is_signed || a.low >= 0,
       constant = b.known && b.low == b.high;
  switch (expr->op)
    {
    case IR_ADD:
    case IR_SUB:
    case IR_MUL:
      return of_arithmetic (expr->op, a, b);
    case IR_AND:
      return (struct limits){ 0, b.high, b.known && b.low >= 0 };
    case IR_MOD:
    case IR_FLOOR_MOD:
      return (struct limits){ natural || expr->op == IR_FLOOR_MOD ? 0
                                                                  : 1 - b.high,
                              b.high - 1, b.known && b.low > 0 };
    case IR_DIV:
      return constant && b.low > 0
                 ? (struct limits){ a.low / b.low, a.high / b.low, a.known }
                 : (struct limits){};
    case IR_SHR:
      if (!constant || b.low <= 0 || b.low >= expr->type->bits)
        return (struct limits){};
      return a.known
                 ? (struct limits){ a.low >> b.low, a.high >> b.low, true }
                 : (struct limits){ 0, (int64_t)(UINT64_MAX >> b.low), true };
    case IR_MIN:
      return (struct limits){ least (a.low, b.low), least (a.high, b.high),
                              a.known || b.known };
    case IR_MAX:
      return (struct limits){ greatest (a.low, b.low),
                              greatest (a.high, b.high), a.known && b.known };
    default:
      return (struct limits){};
    }
}

static struct limits
find_limits (const struct model *model, const struct ir_expr *expr, int depth)
{
  struct limits all = of_type (expr->type), found = {};
  if (expr->op == IR_CONST)
    return (struct limits){ expr->value, expr->value,
                            expr->type->is_signed || expr->value >= 0 };
  if (depth == MAX_DEPTH || expr->type->kind != IR_INT || expr->op == IR_LOAD)
    return all;
  struct ir_expr *definition = expr->op == IR_VAR
                                   ? ir_lookup (&model->definitions, expr->var)
                                   : nullptr;
  if (definition || expr->op == IR_CONVERT || expr->op == IR_NARROW)
    found = find_limits (model, definition ? definition : expr->args[0],
                         depth + 1);
  else if (expr->n_args == 2 && expr->args[0]->type == expr->type)
    {
      struct limits b = find_limits (model, expr->args[1], depth + 1);
      found = of_operation (expr,
                            find_limits (model, expr->args[0], depth + 1), b);
    }
  return found.known && found.low >= all.low && found.high <= all.high ? found
                                                                       : all;
}

struct limits
model_limits (const struct model *model, const struct ir_expr *expr)
{
  return find_limits (model, expr, 0);
}
