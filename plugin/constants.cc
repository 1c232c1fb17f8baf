/* Find the calls to libm whose operands GCC may yet find to be constants.  It
   then multiplies a power out, or works out the result itself, and either
   rounds unlike the call that a kernel would be left with.  */

#include "plugin/lift.h"

#include "plugin/flow.h"
#include "plugin/summaries.h"

namespace
{

constexpr int max_depth = 8;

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

bool may_become_constant (tree value, bool by_unrolling, int depth);

/* Do only constants reach CELL, part of a local object, when READER reads
   it?  */
bool
holds_constant (tree cell, gimple *reader, int depth)
{
  constexpr unsigned max_steps = 64;
  struct search
  {
    int depth;
    bool found, spoiled;
  } stores = { depth + 1, false, false };
  auto visit = [] (ao_ref *ref, tree memory, void *data)
    {
      search *stores = static_cast<search *> (data);
      gimple *stmt = SSA_NAME_DEF_STMT (memory);
      if (gimple_clobber_p (stmt))
        return true;
      tree source = gimple_assign_single_p (stmt) ? gimple_assign_rhs1 (stmt)
                                                  : NULL_TREE;
      bool constant
          = source
            && (is_gimple_val (source)
                    ? may_become_constant (source, true, stores->depth)
                    : TREE_CODE (source) == CONSTRUCTOR
                          || holds_constant (source, stmt, stores->depth));
      (constant ? stores->found : stores->spoiled) = true;
      return !constant || stmt_kills_ref_p (stmt, ref);
    };
  tree base = get_base_address (cell);
  if (!VAR_P (base) || is_global_var (base) || depth > max_depth)
    return VAR_P (base) && TREE_READONLY (base) && DECL_INITIAL (base);
  ao_ref ref;
  ao_ref_init (&ref, cell);
  walk_aliased_vdefs (&ref, gimple_vuse (reader), visit, &stores, nullptr,
                      nullptr, max_steps);
  return stores.found && !stores.spoiled;
}

/* May GCC find VALUE to be a constant?  Unless BY_UNROLLING, the counters of
   short loops count only on the way into an object.  */
bool
may_become_constant (tree value, bool by_unrolling, int depth)
{
  if (TREE_CODE (value) != SSA_NAME || depth > max_depth)
    return is_gimple_min_invariant (value);
  gimple *stmt = SSA_NAME_DEF_STMT (value);
  if (gphi *phi = dyn_cast<gphi *> (stmt))
    return by_unrolling && bb_loop_header_p (gimple_bb (phi))
           && may_be_unrolled (gimple_bb (phi)->loop_father, phi);
  if (gimple_assign_load_p (stmt))
    {
      tree cell = gimple_assign_rhs1 (stmt), base = get_base_address (cell);
      bool is_element = false;
      for (; handled_component_p (cell); cell = TREE_OPERAND (cell, 0))
        if (TREE_CODE (cell) == ARRAY_REF)
          {
            is_element = true;
            if (!may_become_constant (TREE_OPERAND (cell, 1), by_unrolling,
                                      depth + 1))
              return false;
          }
      return TREE_CODE (base) == MEM_REF
                 ? may_become_constant (TREE_OPERAND (base, 0), by_unrolling,
                                        depth + 1)
                       && by_unrolling
                 : (by_unrolling && is_element && VAR_P (base)
                    && !is_global_var (base))
                       || holds_constant (gimple_assign_rhs1 (stmt), stmt,
                                          depth);
    }
  for (unsigned i = 1; is_gimple_assign (stmt) && i < gimple_num_ops (stmt);
       i++)
    if (!may_become_constant (gimple_op (stmt, i), by_unrolling, depth + 1))
      return false;
  return is_gimple_assign (stmt);
}

} // namespace

bool
may_be_worked_out (gcall *call)
{
  bool is_power = false;
  for (built_in_function code :
       { BUILT_IN_POW, BUILT_IN_POWF, BUILT_IN_POWL, BUILT_IN_POWI,
         BUILT_IN_POWIF, BUILT_IN_POWIL })
    is_power |= gimple_call_builtin_p (call, code);
  if (is_power)
    return !flag_unsafe_math_optimizations
           && TREE_CODE (gimple_call_arg (call, 1)) == SSA_NAME
           && may_become_constant (gimple_call_arg (call, 1), true, 0);
  bool constant = may_round_inexactly (call), unknown = false;
  for (unsigned i = 0; constant && i < gimple_call_num_args (call); i++)
    {
      constant = may_become_constant (gimple_call_arg (call, i), false, 0);
      unknown |= TREE_CODE (gimple_call_arg (call, i)) == SSA_NAME;
    }
  return constant && unknown;
}
