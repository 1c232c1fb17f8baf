/* Lift memset, memcpy and memmove as the loops that they stand for.  */

#include "plugin/lift.h"

namespace
{

/* The widest word that divides SIZE, or the element that POINTER points to if
   that is narrower.  */
int64_t
step_of (tree pointer, tree size)
{
  tree element = strip_array_types (TREE_TYPE (TREE_TYPE (pointer)));
  int64_t widest = int64_t{ 1 } << std::min (tree_ctz (size), 3U),
          bytes = COMPLETE_TYPE_P (element) ? int_size_in_bytes (element) : 0;
  return bytes > 0 ? std::min (widest, bytes & -bytes) : widest;
}

ir_expr *
named (ir_expr *value, ir_block *out)
{
  ir_var *var = ir_new_var (value->type, nullptr);
  var->definition = ir_add_assign (out, var, value)->value;
  return ir_read (var);
}

/* A word of TYPE with BYTE in each byte.  */
ir_expr *
repeated (const ir_datatype *type, ir_expr *byte)
{
  byte = ir_convert (type, ir_convert (ir_int_type (8, false, true), byte));
  return ir_with_const (IR_MUL, byte, 0x0101010101010101);
}

} // namespace

bool
is_block_move (gcall *call)
{
  return gimple_call_builtin_p (call, BUILT_IN_MEMSET)
         || gimple_call_builtin_p (call, BUILT_IN_MEMCPY)
         || gimple_call_builtin_p (call, BUILT_IN_MEMMOVE);
}

ir_loop *
statement_lifter::unlisted_loop (ir_position position)
{
  ir_loop *made = NEW (ir_loop);
  made->position = position;
  made->position.file = nullptr;
  made->parent = loop;
  made->n_exits = 1;
  return made;
}

void
statement_lifter::lift_block_move (gcall *call, ir_block *out)
{
  tree target = gimple_call_arg (call, 0), source = gimple_call_arg (call, 1),
       size = gimple_call_arg (call, 2), result = gimple_call_lhs (call);
  int64_t step = step_of (target, size);
  const ir_datatype *word
      = ir_int_type (static_cast<int> (step) * BITS_PER_UNIT, false, true);
  ir_stmt *stmt = ir_add_stmt (out, IR_LOOP);
  stmt->position = position_of (m_location);
  stmt->loop = unlisted_loop (stmt->position);
  stmt->loop->function = "";
  stmt->loop->moves = gimple_call_builtin_p (call, BUILT_IN_MEMMOVE);

  ir_phi *phi = NEW (ir_phi);
  phi->var = ir_new_var (ir_word, nullptr);
  phi->init = ir_number (0);
  PUSH (stmt->loop->phis, phi);
  ir_block *body = &stmt->body;
  ir_expr *offset = ir_read (phi->var);
  ir_add_stmt (
      &ir_add_if (body, ir_binary (IR_GE, offset,
                                   ir_convert (ir_word, lift_operand (size))))
           ->body,
      IR_BREAK);
  ir_expr *value
      = gimple_call_builtin_p (call, BUILT_IN_MEMSET)
            ? repeated (word, lift_operand (source))
            : ir_load (word, lift_bytes (source),
                       ir_binary (IR_ADD, lift_operand (source), offset));
  value = named (value, body);
  ir_add_store (body, lift_bytes (target),
                ir_binary (IR_ADD, lift_operand (target), offset), value)
      ->position = stmt->position;
  phi->next = named (ir_with_const (IR_ADD, offset, step), body);

  if (result && TREE_CODE (result) == SSA_NAME)
    define (result, lift_operand (target), call, out);
  else if (result)
    lift_store (result, lift_operand (target), out);
}
