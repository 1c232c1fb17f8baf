/* Let variables that hide counters and reductions leave memory.

   "m = std::max (m, a[i])" picks one of two addresses and loads from it, which
   keeps m in memory and hides the reduction.  The load moves onto the edges
   that make the choice, and m can then become a register.

   Fortran's "call step (j)" passes the address of the index.  A callee that
   only reads it gets a copy instead.  */

#include "plugin/prepare.h"

#include "plugin/bodies.h"
#include "plugin/sources.h"

namespace
{

bool
may_choose_local (gphi *phi)
{
  for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
    {
      tree address = gimple_phi_arg_def (phi, i);
      if (TREE_CODE (address) == ADDR_EXPR
          && auto_var_in_fn_p (TREE_OPERAND (address, 0),
                               current_function_decl))
        return true;
    }
  return false;
}

/* The one use of PHI, if that is a plain load with nothing but other
   assignments to registers before it.  */
gassign *
only_load (gphi *phi)
{
  use_operand_p use = nullptr;
  gimple *load = nullptr;
  if (!single_imm_use (gimple_phi_result (phi), &use, &load)
      || gimple_bb (load) != gimple_bb (phi) || !gimple_assign_load_p (load)
      || TREE_CODE (gimple_assign_rhs1 (load)) != MEM_REF
      || TREE_CODE (gimple_assign_lhs (load)) != SSA_NAME
      || gimple_has_volatile_ops (load))
    return nullptr;
  for (gimple_stmt_iterator at = gsi_after_labels (gimple_bb (phi));
       gsi_stmt (at) != load; gsi_next (&at))
    if (gimple_vdef (gsi_stmt (at))
        || !(is_gimple_assign (gsi_stmt (at))
             || is_gimple_debug (gsi_stmt (at))))
      return nullptr;
  return as_a<gassign *> (load);
}

void
move_to_edges (gphi *phi, gassign *load)
{
  tree result = gimple_assign_lhs (load);
  gphi *values = create_phi_node (copy_ssa_name (result), gimple_bb (phi));
  for (edge e : *gimple_bb (phi)->preds)
    {
      tree cell = unshare_expr (gimple_assign_rhs1 (load));
      tree address = unshare_expr (PHI_ARG_DEF_FROM_EDGE (phi, e));
      if (!is_gimple_mem_ref_addr (address))
        {
          gassign *name = gimple_build_assign (
              make_ssa_name (TREE_TYPE (address)), address);
          gsi_insert_on_edge (e, name);
          address = gimple_assign_lhs (name);
        }
      TREE_OPERAND (cell, 0) = address;
      gassign *early
          = gimple_build_assign (make_ssa_name (TREE_TYPE (result)), cell);
      gimple_set_location (early, gimple_location (load));
      gsi_insert_on_edge (e, early);
      add_phi_arg (values, gimple_assign_lhs (early), e,
                   gimple_location (load));
    }
  gimple_stmt_iterator at = gsi_for_stmt (load);
  gimple_assign_set_rhs_from_tree (&at, gimple_phi_result (values));
  update_stmt (gsi_stmt (at));
  at = gsi_for_stmt (phi);
  remove_phi_node (&at, true);
}

bool
load_on_edges (function *fn)
{
  std::vector<gphi *> choices;
  basic_block bb = nullptr;
  FOR_EACH_BB_FN (bb, fn)
    if (bb_loop_depth (bb) && bb != bb->loop_father->header
        && !bb_has_eh_pred (bb) && !bb_has_abnormal_pred (bb))
      for (gphi_iterator at = gsi_start_phis (bb); !gsi_end_p (at);
           gsi_next (&at))
        if (may_choose_local (at.phi ()) && only_load (at.phi ()))
          choices.push_back (at.phi ());
  for (gphi *phi : choices)
    move_to_edges (phi, only_load (phi));
  gsi_commit_edge_inserts ();
  return !choices.empty ();
}

/* The variable whose address is argument I of CALL, if the callee only reads
   it and it could be a register.  A dummy argument that is no target, and so
   is restricted, cannot tell it from a copy.  */
tree
lent_variable (gcall *call, unsigned i)
{
  int only_reads = EAF_NO_DIRECT_CLOBBER | EAF_NO_DIRECT_ESCAPE
                   | (gimple_call_lhs (call) ? EAF_NOT_RETURNED_DIRECTLY : 0);
  tree address = gimple_call_arg (call, i);
  tree variable = TREE_CODE (address) == ADDR_EXPR ? TREE_OPERAND (address, 0)
                                                   : NULL_TREE;
  int flags = gimple_call_arg_flags (call, i);
  tree parameter = chain_index (static_cast<int> (i),
                                TYPE_ARG_TYPES (gimple_call_fntype (call)));
  return parameter && TYPE_RESTRICT (TREE_VALUE (parameter)) && variable
                 && VAR_P (variable) && !is_global_var (variable)
                 && INTEGRAL_TYPE_P (TREE_TYPE (variable))
                 && !TREE_THIS_VOLATILE (variable)
                 && (flags & EAF_UNUSED || (flags & only_reads) == only_reads)
             ? variable
             : NULL_TREE;
}

void
lend_copy (gcall *call, tree variable, unsigned i)
{
  tree type = TREE_TYPE (variable), value = make_ssa_name (type),
       copy = create_tmp_var (type);
  TREE_ADDRESSABLE (copy) = 1;
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_insert_before (&at, gimple_build_assign (value, variable),
                     GSI_SAME_STMT);
  gsi_insert_before (&at, gimple_build_assign (copy, value), GSI_SAME_STMT);
  gsi_insert_after (
      &at,
      gimple_build_assign (copy, build_clobber (type, CLOBBER_STORAGE_END)),
      GSI_SAME_STMT);
  gimple_call_set_arg (call, i, build_fold_addr_expr (copy));
  /* What the call may read was worked out for the variable.  */
  pt_solution_reset (gimple_call_use_set (call));
  update_stmt (call);
}

bool
lend_copies (function *fn)
{
  bool any = false;
  basic_block bb = nullptr;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple_stmt_iterator at = gsi_start_bb (bb);
         bb_loop_depth (bb) && !gsi_end_p (at); gsi_next (&at))
      {
        gcall *call = dyn_cast<gcall *> (gsi_stmt (at));
        if (!call || !body_of (call) || stmt_ends_bb_p (call)
            || !is_fortran (gimple_call_fndecl (call)))
          continue;
        for (unsigned i = 0; i < gimple_call_num_args (call); i++)
          if (tree variable = lent_variable (call, i))
            {
              lend_copy (call, variable, i);
              any = true;
            }
      }
  return any;
}

} // namespace

void
load_before_choosing (function *fn)
{
  bool moved = load_on_edges (fn);
  if (!lend_copies (fn) && !moved)
    return;
  mark_virtual_operands_for_renaming (fn);
  update_ssa (TODO_update_ssa_only_virtuals);
  execute_update_addresses_taken ();
}
