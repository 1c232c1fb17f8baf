/* Turn a choice between addresses into a choice between values.

   "m = std::max (m, a[i])" picks one of two addresses and loads from it, which
   keeps m in memory and hides the reduction.  The load moves onto the edges
   that make the choice, and m can then become a register.  */

#include "plugin/prepare.h"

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
      TREE_OPERAND (cell, 0) = unshare_expr (PHI_ARG_DEF_FROM_EDGE (phi, e));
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

} // namespace

void
load_before_choosing (function *fn)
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
  if (choices.empty ())
    return;
  for (gphi *phi : choices)
    move_to_edges (phi, only_load (phi));
  gsi_commit_edge_inserts ();
  mark_virtual_operands_for_renaming (fn);
  update_ssa (TODO_update_ssa_only_virtuals);
  execute_update_addresses_taken ();
}
