/* Find the powers whose exponents GCC may yet find to be constants.  It then
   multiplies them out, which rounds unlike the call that a kernel would be
   left with.  */

#include "plugin/lift.h"

#include "plugin/flow.h"

namespace
{

/* Does LOOP count from a constant to another that is near it?  */
bool
may_be_unrolled (class loop *loop, gphi *index)
{
  constexpr int max_trips = 16;
  gcond *test = safe_dyn_cast<gcond *> (loop_test (loop));
  for (unsigned i = 0; test && i < gimple_phi_num_args (index); i++)
    {
      tree first = gimple_phi_arg_def (index, i),
           last = gimple_cond_rhs (test);
      if (TREE_CODE (first) == ADDR_EXPR)
        return true;
      if (cst_and_fits_in_hwi (first) && cst_and_fits_in_hwi (last))
        return wi::leu_p (
            wi::abs (wi::to_widest (last) - wi::to_widest (first)), max_trips);
    }
  return false;
}

/* May GCC find VALUE to be a constant, once it has unrolled short loops?  */
bool
may_become_constant (tree value, int depth = 0)
{
  constexpr int max_depth = 8;
  if (TREE_CODE (value) != SSA_NAME || depth > max_depth)
    return is_gimple_min_invariant (value);
  gimple *stmt = SSA_NAME_DEF_STMT (value);
  if (gphi *phi = dyn_cast<gphi *> (stmt))
    return bb_loop_header_p (gimple_bb (phi))
           && may_be_unrolled (gimple_bb (phi)->loop_father, phi);
  if (gimple_assign_load_p (stmt))
    {
      tree cell = gimple_assign_rhs1 (stmt), base = get_base_address (cell);
      bool is_element = false;
      for (; handled_component_p (cell); cell = TREE_OPERAND (cell, 0))
        if (TREE_CODE (cell) == ARRAY_REF)
          {
            is_element = true;
            if (!may_become_constant (TREE_OPERAND (cell, 1), depth + 1))
              return false;
          }
      return TREE_CODE (base) == MEM_REF
                 ? may_become_constant (TREE_OPERAND (base, 0), depth + 1)
                 : is_element && VAR_P (base)
                       && (!is_global_var (base) || TREE_READONLY (base));
    }
  for (unsigned i = 1; is_gimple_assign (stmt) && i < gimple_num_ops (stmt);
       i++)
    if (!may_become_constant (gimple_op (stmt, i), depth + 1))
      return false;
  return is_gimple_assign (stmt);
}

} // namespace

bool
is_unsettled_power (gcall *call)
{
  bool is_power = false;
  for (built_in_function code :
       { BUILT_IN_POW, BUILT_IN_POWF, BUILT_IN_POWL, BUILT_IN_POWI,
         BUILT_IN_POWIF, BUILT_IN_POWIL })
    is_power |= gimple_call_builtin_p (call, code);
  return is_power && !flag_unsafe_math_optimizations
         && TREE_CODE (gimple_call_arg (call, 1)) == SSA_NAME
         && may_become_constant (gimple_call_arg (call, 1));
}
