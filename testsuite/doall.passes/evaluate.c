/* Evaluate integer expressions.  Conversions, shifts and addresses wrap, as
   they do in GCC; other operations wrap only where their type does.  */

#include "testsuite/doall.passes/evaluate.h"

#include <inttypes.h>

wide
type_least (const struct ir_datatype *type)
{
  return type->is_signed ? -((wide)1 << (type->bits - 1)) : 0;
}

wide
type_most (const struct ir_datatype *type)
{
  return type_least (type) + ((wide)1 << type->bits) - 1;
}

wide
wrap_to (const struct ir_datatype *type, wide value)
{
  wide range = (wide)1 << type->bits;
  value &= range - 1;
  return value > type_most (type) ? value - range : value;
}

static wide
if_fits (const struct ir_datatype *type, wide value)
{
  return wrap_to (type, value) == value ? value : UNDEFINED_VALUE;
}

static wide
arithmetic (const struct ir_datatype *type, wide value)
{
  return type->wraps || type == ir_pointer ? wrap_to (type, value)
                                           : if_fits (type, value);
}

static wide
divide (enum ir_op op, const struct ir_datatype *type, wide a, wide b)
{
  if (b == 0 || if_fits (type, a / b) == UNDEFINED_VALUE
      || (op == IR_EXACT_DIV && a % b != 0))
    return UNDEFINED_VALUE;
  wide quotient = a / b;
  if (op == IR_FLOOR_DIV || op == IR_FLOOR_MOD)
    quotient -= a % b != 0 && (a < 0) != (b < 0);
  return op == IR_MOD || op == IR_FLOOR_MOD ? a - quotient * b : quotient;
}

static wide
shift (enum ir_op op, const struct ir_datatype *type, wide a, wide b)
{
  if (b < 0 || b >= type->bits)
    return UNDEFINED_VALUE;
  return op == IR_SHR ? a >> (int)b : wrap_to (type, a * ((wide)1 << (int)b));
}

static wide
apply (enum ir_op op, const struct ir_datatype *type, wide a, wide b, wide c)
{
  switch (op)
    {
    case IR_ADD:
      return arithmetic (type, a + b);
    case IR_SUB:
      return arithmetic (type, a - b);
    case IR_MUL:
      return type->wraps ? wrap_to (type, (uint64_t)a * (uint64_t)b)
                         : if_fits (type, a * b);
    case IR_DIV:
    case IR_MOD:
    case IR_EXACT_DIV:
    case IR_FLOOR_DIV:
    case IR_FLOOR_MOD:
      return divide (op, type, a, b);
    case IR_NEG:
      return arithmetic (type, -a);
    case IR_ABS:
      return arithmetic (type, a < 0 ? -a : a);
    case IR_MIN:
      return a < b ? a : b;
    case IR_MAX:
      return a > b ? a : b;
    case IR_AND:
      return a & b;
    case IR_OR:
      return a | b;
    case IR_XOR:
      return a ^ b;
    case IR_NOT:
      return wrap_to (type, ~a);
    case IR_SHL:
    case IR_SHR:
      return shift (op, type, a, b);
    case IR_EQ:
      return a == b;
    case IR_NE:
      return a != b;
    case IR_LT:
      return a < b;
    case IR_LE:
      return a <= b;
    case IR_GT:
      return a > b;
    case IR_GE:
      return a >= b;
    case IR_SELECT:
      return a ? b : c;
    case IR_CONVERT:
      return wrap_to (type, a);
    case IR_NARROW:
      return if_fits (type, a);
    default:
      return UNDEFINED_VALUE;
    }
}

wide
evaluate (const struct ir_expr *expr, const wide *values)
{
  if (expr->op == IR_CONST)
    return expr->type->is_signed ? expr->value : (wide)(uint64_t)expr->value;
  if (expr->op == IR_VAR)
    return values[expr->var->id];
  wide args[3] = {};
  for (int i = 0; i < expr->n_args; i++)
    {
      args[i] = evaluate (expr->args[i], values);
      if (args[i] == UNDEFINED_VALUE)
        return UNDEFINED_VALUE;
    }
  return apply (expr->op, expr->type, args[0], args[1], args[2]);
}

void
show_value (const char *label, const struct ir_expr *expr, const wide *values)
{
  wide value = evaluate (expr, values);
  printf ("%s: ", label);
  ir_print_expr (stdout, expr);
  if (value == UNDEFINED_VALUE)
    puts (" is undefined");
  else
    printf (" = %s%" PRIu64 "\n", value < 0 ? "-" : "",
            (uint64_t)(value < 0 ? -value : value));
}
