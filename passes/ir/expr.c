/* Build expressions, folding integer operations on the way.

   Floating-point operations are never folded or regrouped.  An unsigned 64-bit
   constant is held as the word with the same bits.  */

#include "passes/ir/ir.h"

#include <assert.h>
#include <stdckdint.h>

enum
{
  SIZE_LIMIT = 1 << 24
};

bool
ir_is_const (const struct ir_expr *expr, int64_t value)
{
  return expr->op == IR_CONST && expr->value == value;
}

bool
ir_is_var (const struct ir_expr *expr, const struct ir_var *var)
{
  return expr->op == IR_VAR && expr->var == var;
}

bool
ir_is_zeros (const struct ir_expr *expr)
{
  return expr->op == IR_OPAQUE && expr->type->kind == IR_BYTES
         && expr->n_args == 0;
}

bool
ir_is_division (enum ir_op op)
{
  return op >= IR_DIV && op <= IR_FLOOR_MOD;
}

bool
ir_is_comparison (enum ir_op op)
{
  return op >= IR_EQ && op <= IR_GE;
}

enum ir_op
ir_mirror (enum ir_op op)
{
  static const enum ir_op mirrors[]
      = { IR_EQ, IR_NE, IR_GT, IR_GE, IR_LT, IR_LE };
  return mirrors[op - IR_EQ];
}

enum ir_op
ir_opposite (enum ir_op op)
{
  static const enum ir_op opposites[]
      = { IR_NE, IR_EQ, IR_GE, IR_GT, IR_LE, IR_LT };
  return opposites[op - IR_EQ];
}

bool
ir_equal (const struct ir_expr *a, const struct ir_expr *b)
{
  if (a == b)
    return true;
  if (a->op != b->op || a->type != b->type || a->size != b->size
      || a->n_args != b->n_args || (a->op != IR_LOAD && a->value != b->value))
    return false;
  for (int i = 0; i < a->n_args; i++)
    if (!ir_equal (a->args[i], b->args[i]))
      return false;
  return true;
}

static bool
is_positive (const struct ir_expr *expr)
{
  return expr->op == IR_MAX ? is_positive (expr->args[1])
                            : expr->op == IR_CONST && expr->value > 0;
}

/* Is the operation itself pinned, whatever its operands?  */
static bool
pins (const struct ir_expr *expr)
{
  switch (expr->op)
    {
    case IR_LOAD:
    case IR_CALL:
    case IR_OPAQUE:
      return true;
    case IR_DIV:
    case IR_MOD:
    case IR_EXACT_DIV:
    case IR_FLOOR_DIV:
    case IR_FLOOR_MOD:
      return !is_positive (expr->args[1]);
    case IR_SELECT:
    case IR_LANES:
    case IR_LANE:
    case IR_SHUFFLE:
    case IR_FROM_BITS:
      return false;
    default:
      return expr->n_args > 0
             && !(ir_is_integral (expr->type)
                  && ir_is_integral (expr->args[0]->type));
    }
}

static struct ir_expr *
make (enum ir_op op, const struct ir_datatype *type, int n_args,
      struct ir_expr *const *args)
{
  struct ir_expr *expr = NEW (struct ir_expr);
  *expr = (struct ir_expr){ .op = op,
                            .type = type,
                            .size = 1,
                            .has_load = op == IR_LOAD,
                            .n_args = n_args };
  if (n_args)
    expr->args = NEW_ARRAY (struct ir_expr *, n_args);
  for (int i = 0; i < n_args; i++)
    {
      assert (args[i]);
      expr->args[i] = args[i];
      expr->size += expr->size < SIZE_LIMIT ? args[i]->size : 0;
      expr->has_load |= args[i]->has_load;
      expr->pinned |= args[i]->pinned;
    }
  expr->pinned |= pins (expr);
  return expr;
}

struct ir_expr *
ir_const (const struct ir_datatype *type, int64_t value)
{
  struct ir_expr *expr = make (IR_CONST, type, 0, nullptr);
  int spare = 64 - type->bits;
  uint64_t top = (uint64_t)value << spare;
  expr->value
      = type->is_signed ? (int64_t)top >> spare : (int64_t)(top >> spare);
  return expr;
}

static bool
compare (enum ir_op op, int64_t a, int64_t b, bool is_signed)
{
  bool less = is_signed ? a < b : (uint64_t)a < (uint64_t)b;
  switch (op)
    {
    case IR_EQ:
      return a == b;
    case IR_NE:
      return a != b;
    case IR_LT:
      return less;
    case IR_LE:
      return less || a == b;
    case IR_GT:
      return !less && a != b;
    default:
      return !less;
    }
}

static struct ir_expr *
fold_constants (enum ir_op op, const struct ir_datatype *type,
                const struct ir_expr *left, const struct ir_expr *right)
{
  int64_t a = left->value, b = right->value;
  bool is_signed = left->type->is_signed;
  bool divides = b > 0 && (is_signed || a >= 0);
  if (ir_is_comparison (op))
    return ir_const (type, compare (op, a, b, is_signed));
  switch (op)
    {
    case IR_ADD:
      return ir_const (type, (int64_t)((uint64_t)a + (uint64_t)b));
    case IR_SUB:
      return ir_const (type, (int64_t)((uint64_t)a - (uint64_t)b));
    case IR_MUL:
      return ir_const (type, (int64_t)((uint64_t)a * (uint64_t)b));
    case IR_AND:
      return ir_const (type, a & b);
    case IR_OR:
      return ir_const (type, a | b);
    case IR_XOR:
      return ir_const (type, a ^ b);
    case IR_MIN:
      return ir_const (type, compare (IR_LT, a, b, is_signed) ? a : b);
    case IR_MAX:
      return ir_const (type, compare (IR_LT, a, b, is_signed) ? b : a);
    case IR_DIV:
    case IR_EXACT_DIV:
      return divides ? ir_const (type, a / b) : nullptr;
    case IR_MOD:
      return divides ? ir_const (type, a % b) : nullptr;
    case IR_FLOOR_DIV:
      return divides ? ir_const (type, a / b - (a % b < 0)) : nullptr;
    default:
      return nullptr;
    }
}

/* Return the constant that EXPR adds to *REST.  */
static int64_t
split_offset (struct ir_expr *expr, struct ir_expr **rest)
{
  bool offset = expr->op == IR_ADD && expr->args[1]->op == IR_CONST;
  *rest = offset ? expr->args[0] : expr;
  return offset ? expr->args[1]->value : 0;
}

static bool
is_short_unsigned (const struct ir_datatype *type)
{
  return type->kind == IR_INT && !type->is_signed && type->bits <= 32;
}

static struct ir_expr *
fold_by_constant (enum ir_op op, struct ir_expr *a, struct ir_expr *b)
{
  int64_t value = b->value;
  if (a->type == ir_bool && (op == IR_NE || op == IR_EQ))
    return (op == IR_NE) == (value == 0) ? a : ir_unary (IR_NOT, a);
  if (a->type == ir_bool && (op == IR_AND || op == IR_OR))
    return (op == IR_AND) == (value != 0) ? a : a->pinned ? nullptr : b;
  if (value == 0 && (op == IR_ADD || op == IR_SUB))
    return a;
  if (value == 0 && op == IR_MUL && !a->pinned)
    return b;
  if (value == 1
      && (op == IR_MUL || op == IR_DIV || op == IR_EXACT_DIV
          || op == IR_FLOOR_DIV))
    return a;
  if (a->type != ir_word && a->type != ir_wrapping)
    return nullptr;
  if (op == IR_SUB && value != INT64_MIN)
    return ir_with_const (IR_ADD, a, -value);
  struct ir_expr *rest;
  int64_t offset = split_offset (a, &rest), sum;
  /* A loop that tests an unsigned index at its end runs "u + 1" times.  */
  if (op == IR_MAX && a->type == ir_word && rest->op == IR_CONVERT
      && offset >= value && offset <= INT32_MAX
      && is_short_unsigned (rest->args[0]->type))
    return a;
  if (op == IR_ADD && offset && !ckd_add (&sum, offset, value))
    return ir_with_const (IR_ADD, rest, sum);
  return nullptr;
}

static struct ir_expr *
fold_binary (enum ir_op op, const struct ir_datatype *type, struct ir_expr *a,
             struct ir_expr *b)
{
  if (a->op == IR_CONST && b->op == IR_CONST)
    return fold_constants (op, type, a, b);
  if (ir_is_comparison (op) ? type != ir_bool : type != a->type)
    return nullptr;
  if (b->op == IR_CONST)
    return fold_by_constant (op, a, b);
  bool commutes = op == IR_ADD || op == IR_MUL || op == IR_AND || op == IR_OR;
  if (a->op == IR_CONST && commutes && a->type == b->type)
    return ir_binary (op, b, a);
  if ((op == IR_MIN || op == IR_MAX) && type == ir_word && !a->pinned)
    {
      struct ir_expr *rest_a, *rest_b;
      bool less = split_offset (a, &rest_a) < split_offset (b, &rest_b);
      if (ir_equal (rest_a, rest_b))
        return less == (op == IR_MIN) ? a : b;
    }
  return nullptr;
}

static struct ir_expr *
fold_conversion (const struct ir_datatype *type, struct ir_expr *a)
{
  if (a->type == type)
    return a;
  if (a->op == IR_CONST)
    return ir_const (type, a->value);
  if (a->op != IR_CONVERT && a->op != IR_NARROW)
    return nullptr;
  struct ir_expr *inner = a->args[0];
  if (inner->type->kind != IR_INT || type->kind != IR_INT)
    return nullptr;
  /* The step in between is idle if it keeps the value, or all the bits that
     are wanted.  */
  bool keeps = a->type->bits > inner->type->bits
               && (a->type->is_signed || !inner->type->is_signed);
  if (keeps || (a->op == IR_NARROW && type->bits > a->type->bits)
      || (a->op == IR_CONVERT && type->bits <= a->type->bits))
    return ir_convert (type, inner);
  return nullptr;
}

static struct ir_expr *
fold_unary (enum ir_op op, const struct ir_datatype *type, struct ir_expr *a)
{

  if (op == IR_CONVERT || op == IR_NARROW)
    return fold_conversion (type, a);
  if (a->op == IR_CONST && (op == IR_NOT || op == IR_NEG))
    return ir_const (type, (int64_t)(~(uint64_t)a->value + (op == IR_NEG)));
  if (op == IR_NOT && a->op == IR_NOT)
    return a->args[0];
  if (op == IR_NOT && type == ir_bool && ir_is_comparison (a->op)
      && ir_is_integral (a->args[0]->type))
    return ir_node (ir_opposite (a->op), type, 2, a->args);
  return nullptr;
}

static struct ir_expr *
fold_select (struct ir_expr *condition, struct ir_expr *a, struct ir_expr *b)
{
  if (condition->op == IR_CONST && !(condition->value ? b : a)->pinned)
    return condition->value ? a : b;
  if (!condition->pinned && ir_equal (a, b))
    return a;
  if (a->type != ir_bool)
    return nullptr;
  if (a->op == IR_CONST)
    return a->value ? ir_binary (IR_OR, condition, b)
                    : ir_binary (IR_AND, ir_unary (IR_NOT, condition), b);
  if (b->op == IR_CONST)
    return fold_select (ir_unary (IR_NOT, condition), b, a);
  return nullptr;
}

struct ir_expr *
ir_node (enum ir_op op, const struct ir_datatype *type, int n_args,
         struct ir_expr *const *args)
{
  struct ir_expr *folded = nullptr;
  if (op >= IR_ADD && op <= IR_NARROW && ir_is_integral (type)
      && ir_is_integral (args[0]->type))
    folded = n_args == 1   ? fold_unary (op, type, args[0])
             : n_args == 2 ? fold_binary (op, type, args[0], args[1])
                           : fold_select (args[0], args[1], args[2]);
  return folded ? folded : make (op, type, n_args, args);
}

struct ir_expr *
ir_with_args (const struct ir_expr *expr, struct ir_expr *const *args)
{
  if (expr->op >= IR_ADD && expr->op <= IR_NARROW)
    return ir_node (expr->op, expr->type, expr->n_args, args);
  struct ir_expr *copy = make (expr->op, expr->type, expr->n_args, args);
  copy->value = expr->value;
  return copy;
}

struct ir_expr *
ir_number (int64_t value)
{
  return ir_const (ir_word, value);
}

struct ir_expr *
ir_read (struct ir_var *var)
{
  struct ir_expr *expr = make (IR_VAR, var->type, 0, nullptr);
  expr->var = var;
  return expr;
}

struct ir_expr *
ir_address (struct ir_var *var)
{
  struct ir_expr *expr = make (IR_ADDRESS, ir_pointer, 0, nullptr);
  expr->var = var;
  return expr;
}

struct ir_expr *
ir_load (const struct ir_datatype *type, struct ir_access *access,
         struct ir_expr *address)
{
  struct ir_expr *expr = make (IR_LOAD, type, 1, &address);
  expr->access = access;
  return expr;
}

struct ir_expr *
ir_call (const struct ir_datatype *type, struct ir_callee *callee, int n_args,
         struct ir_expr *const *args)
{
  struct ir_expr *expr = make (IR_CALL, type, n_args, args);
  expr->callee = callee;
  return expr;
}

struct ir_expr *
ir_unary (enum ir_op op, struct ir_expr *a)
{
  return ir_node (op, a->type, 1, &a);
}

struct ir_expr *
ir_binary (enum ir_op op, struct ir_expr *a, struct ir_expr *b)
{
  return ir_node (op, ir_is_comparison (op) ? ir_bool : a->type, 2,
                  (struct ir_expr *[]){ a, b });
}

struct ir_expr *
ir_with_const (enum ir_op op, struct ir_expr *a, int64_t value)
{
  return ir_binary (
      op, a,
      ir_const (a->type == ir_pointer && op == IR_ADD ? ir_word : a->type,
                value));
}

struct ir_expr *
ir_select (struct ir_expr *condition, struct ir_expr *a, struct ir_expr *b)
{
  return ir_node (IR_SELECT, a->type, 3,
                  (struct ir_expr *[]){ condition, a, b });
}

struct ir_expr *
ir_convert (const struct ir_datatype *type, struct ir_expr *a)
{
  return type == a->type ? a : ir_node (IR_CONVERT, type, 1, &a);
}
