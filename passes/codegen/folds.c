/* The algebra of reductions: where a part starts, and how parts combine.  */

#include "passes/codegen/codegen.h"

static struct ir_expr *
wrapping (struct ir_expr *expr)
{
  const struct ir_datatype *type = expr->type;
  return type->kind == IR_INT && !type->wraps && !type->handle
             ? ir_convert (ir_int_type (type->bits, true, true), expr)
             : expr;
}

/* A partial sum may overflow where the whole does not.  */
static struct ir_expr *
combine (enum ir_op op, struct ir_expr *a, struct ir_expr *b)
{
  return ir_convert (a->type, ir_binary (op, wrapping (a), wrapping (b)));
}

static bool
reads_copy (struct ir_expr *expr, void *data)
{
  const struct copy *copy = data;
  return copy->var ? ir_is_var (expr, copy->var)
                   : expr->op == IR_LOAD && expr->access->ref
                         && expr->access->ref->array == copy->array;
}

struct ir_expr *
allow_overflow (struct ir_expr *expr, void *copy)
{
  if ((expr->op != IR_ADD && expr->op != IR_SUB && expr->op != IR_MUL)
      || expr->type->kind != IR_INT || !ir_any (expr, reads_copy, copy))
    return expr;
  return combine (expr->op, expr->args[0], expr->args[1]);
}

/* Of two equal magnitudes, one that was found and not only started from.  That
   alone may be a negative zero.  */
static struct ir_expr *
positive_of (struct ir_expr *a, struct ir_expr *b)
{
  const struct ir_datatype *bits = ir_int_type (a->type->bits, false, true);
  struct ir_expr *both
      = ir_binary (IR_AND, ir_node (IR_FROM_BITS, bits, 1, &a),
                   ir_node (IR_FROM_BITS, bits, 1, &b));
  return ir_node (IR_FROM_BITS, a->type, 1, &both);
}

struct ir_expr *
copy_fold (const struct copy *copy, struct ir_expr *total,
           struct ir_expr *partial)
{
  if (copy->call)
    return ir_with_args (copy->call,
                         (struct ir_expr *[]){ copy->side ? partial : total,
                                               copy->side ? total : partial });
  if (copy->kind == COPY_EXTREMUM && copy->type->kind == IR_FLOAT
      && (copy->op == IR_LE || copy->op == IR_GE))
    partial = ir_select (ir_binary (IR_EQ, partial, total),
                         positive_of (partial, total), partial);
  if (copy->test || copy->kind == COPY_EXTREMUM)
    return ir_select (
        ir_binary (copy->test ? copy->test : copy->op, partial, total),
        partial, total);
  if (copy->logical)
    return ir_convert (copy->type,
                       ir_binary (copy->op, ir_with_const (IR_NE, total, 0),
                                  ir_with_const (IR_NE, partial, 0)));
  return combine (copy->op, total, partial);
}

/* An infinity with SIGN, or a NaN if that is 0, in a float or a double.  */
static struct ir_expr *
beyond_numbers (const struct ir_datatype *type, int sign)
{
  int fraction = type->bits == 32 ? 23 : 52;
  uint64_t top = UINT64_C (1) << (type->bits - 1),
           bits = top - (UINT64_C (1) << (fraction - !sign));
  return ir_node (IR_FROM_BITS, type, 1,
                  (struct ir_expr *[]){
                      ir_const (ir_int_type (type->bits, false, true),
                                (int64_t)(sign < 0 ? bits | top : bits)) });
}

struct ir_expr *
copy_identity (const struct copy *copy)
{
  const struct ir_datatype *type = copy->type;
  bool least = copy->op == IR_MIN || copy->op == IR_LT || copy->op == IR_LE;
  if (type->kind != IR_INT)
    return copy->op == IR_MUL ? ir_convert (type, ir_number (1))
           : copy->op == IR_ADD
               ? ir_unary (IR_NEG, ir_convert (type, ir_number (0)))
               : beyond_numbers (type, copy->call ? 0
                                       : least    ? 1
                                                  : -1);
  int64_t all_ones = -1,
          greatest = type->is_signed ? ir_type_max (type) : all_ones;
  return ir_const (type, copy->op == IR_MUL   ? 1
                         : copy->op == IR_AND ? all_ones
                         : copy->op == IR_MIN ? greatest
                         : copy->op == IR_MAX ? ir_type_min (type)
                                              : 0);
}

struct ir_expr *
copy_start (const struct copy *copy, struct ir_expr *incoming)
{
  bool from_identity = copy->negated || copy->call
                       || (copy->kind == COPY_REDUCTION && !copy->logical
                           && copy->op != IR_MIN && copy->op != IR_MAX);
  return from_identity ? copy_identity (copy) : incoming;
}

void
share_tally (struct copy *tally, struct chunk_code *code)
{
  struct ir_expr *cell = shared_bytes (&code->before, PROGRAM_OUTPUT_BYTES),
                 *lock
                 = ir_with_const (IR_ADD, cell, PROGRAM_OUTPUT_BYTES / 2),
                 *value = ir_read (tally->var),
                 *total = load_field (tally->type, cell, 0);
  struct ir_var *incoming = ir_new_var (tally->type, nullptr);
  ir_add_assign (&code->before, incoming, value);
  store_field (&code->before, cell, 0, value);
  store_field (&code->before, lock, 0, ir_number (0));
  ir_add_assign (&code->enter, tally->var,
                 copy_start (tally, ir_read (incoming)));
  ir_rewrite_block (code->body, allow_overflow, tally);
  struct ir_expr *args[] = { lock, nullptr };
  ir_add_assign (&code->leave, nullptr,
                 call_runtime ("doall_rt_lock", nullptr, args));
  store_field (&code->leave, cell, 0, copy_fold (tally, total, value));
  ir_add_assign (&code->leave, nullptr,
                 call_runtime ("doall_rt_unlock", nullptr, args));
  ir_add_assign (&code->after, tally->var, total);
}
