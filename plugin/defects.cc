/* Keep from the vectorizer the loops that it is known to get wrong.

   Kernels are vectorized even where the user's code is not, so a defect there
   would be doall's.  GCC 12 can put sums and differences side by side in one
   vector, as in a plane rotation.  If one of them is also used after the loop,
   it then leaves the value of an earlier iteration.  */

#include "plugin/defects.h"

#include "plugin/emit.h"
#include "plugin/flow.h"

namespace
{

bool
computes (class loop *loop, tree_code code, tree type)
{
  bool found = false;
  for_each_statement (blocks_of (loop), [&] (gimple *stmt) {
    found
        |= is_gimple_assign (stmt) && gimple_assign_rhs_code (stmt) == code
           && types_compatible_p (TREE_TYPE (gimple_assign_lhs (stmt)), type);
  });
  return found;
}

/* Reductions and indexes go round the loop, and are handled apart.  */
bool
goes_round (class loop *loop, tree value)
{
  for (gphi_iterator at = gsi_start_phis (loop->header); !gsi_end_p (at);
       gsi_next (&at))
    if (PHI_ARG_DEF_FROM_EDGE (at.phi (), loop_latch_edge (loop)) == value)
      return true;
  return false;
}

bool
may_share_a_mixed_vector (class loop *loop, tree value)
{
  gimple *stmt
      = TREE_CODE (value) == SSA_NAME ? SSA_NAME_DEF_STMT (value) : nullptr;
  if (!stmt || !is_gimple_assign (stmt)
      || !flow_bb_inside_loop_p (loop, gimple_bb (stmt))
      || goes_round (loop, value))
    return false;
  tree_code code = gimple_assign_rhs_code (stmt);
  return (code == PLUS_EXPR || code == MINUS_EXPR)
         && computes (loop, code == PLUS_EXPR ? MINUS_EXPR : PLUS_EXPR,
                      TREE_TYPE (value));
}

const pass_data screen_data = {
  GIMPLE_PASS, "*doall_defects", OPTGROUP_NONE, TV_PLUGIN_RUN, 0, 0, 0, 0, 0
};

/* Runs in loop-closed form, where a PHI at an exit holds each later use.  */
struct screen_pass : gimple_opt_pass
{
  screen_pass () : gimple_opt_pass (screen_data, g) {}

  bool
  gate (function *fn) override
  {
    return is_generated (fn->decl);
  }

  unsigned
  execute (function *fn) override
  {
    for (class loop *loop : loops_list (fn, 0))
      for (edge exit : get_loop_exit_edges (loop))
        for (gphi_iterator at = gsi_start_phis (exit->dest); !gsi_end_p (at);
             gsi_next (&at))
          loop->dont_vectorize |= may_share_a_mixed_vector (
              loop, PHI_ARG_DEF_FROM_EDGE (at.phi (), exit));
    return 0;
  }
};

} // namespace

void
avoid_gcc_defects (const char *plugin)
{
  if (!vectorizer_loses_live_lanes)
    return;
  register_pass_info position
      = { new screen_pass, "ifcvt", 1, PASS_POS_INSERT_BEFORE };
  register_callback (plugin, PLUGIN_PASS_MANAGER_SETUP, nullptr, &position);
}
