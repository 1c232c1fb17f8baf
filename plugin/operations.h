/* The tree codes that are operations of the loop IR.  Lifting reads this from
   left to right, and emitting from right to left, taking the first match.  */

#ifndef DOALL_OPERATIONS_H
#define DOALL_OPERATIONS_H

#include "plugin/gcc.h"

struct operation
{
  tree_code code;
  ir_op op;
};

constexpr operation operations[] = {
  { PLUS_EXPR, IR_ADD },
  { POINTER_PLUS_EXPR, IR_ADD },
  { MINUS_EXPR, IR_SUB },
  { MULT_EXPR, IR_MUL },
  { TRUNC_DIV_EXPR, IR_DIV },
  { RDIV_EXPR, IR_DIV },
  { TRUNC_MOD_EXPR, IR_MOD },
  { EXACT_DIV_EXPR, IR_EXACT_DIV },
  { FLOOR_DIV_EXPR, IR_FLOOR_DIV },
  { FLOOR_MOD_EXPR, IR_FLOOR_MOD },
  { NEGATE_EXPR, IR_NEG },
  { ABS_EXPR, IR_ABS },
  { MIN_EXPR, IR_MIN },
  { MAX_EXPR, IR_MAX },
  { BIT_AND_EXPR, IR_AND },
  { BIT_IOR_EXPR, IR_OR },
  { BIT_XOR_EXPR, IR_XOR },
  { BIT_NOT_EXPR, IR_NOT },
  { LSHIFT_EXPR, IR_SHL },
  { RSHIFT_EXPR, IR_SHR },
  { EQ_EXPR, IR_EQ },
  { NE_EXPR, IR_NE },
  { LT_EXPR, IR_LT },
  { LE_EXPR, IR_LE },
  { GT_EXPR, IR_GT },
  { GE_EXPR, IR_GE },
  { COND_EXPR, IR_SELECT },
  { NOP_EXPR, IR_CONVERT },
  { CONVERT_EXPR, IR_CONVERT },
  { FLOAT_EXPR, IR_CONVERT },
  { FIX_TRUNC_EXPR, IR_CONVERT },
};

#endif
