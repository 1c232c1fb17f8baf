/* Keep from the vectorizer the loops that it is known to get wrong.

   Kernels are vectorized even where the user's code is not, so a defect there
   would be doall's.

   GCC 12 can put sums and differences side by side in one vector, as in a
   plane rotation.  If one of them is also used after the loop, it then leaves
   the value of an earlier iteration.

   In a loop marked "ivdep", GCC also ignores what it cannot see within one
   iteration.  It joins the accesses to neighbouring fields into groups, and
   loads each group at its first load and stores it at its last store.  */

#include "plugin/defects.h"

#include "plugin/emit.h"
#include "plugin/flow.h"

namespace
{

bool
computes (class loop *loop, tree_code code, tree type)
{
  bool found = false;
  for_each_statement (blocks_of (loop),
                      [&] (gimple *stmt)
                        {
                          found |= is_gimple_assign (stmt)
                                   && gimple_assign_rhs_code (stmt) == code
                                   && types_compatible_p (
                                       TREE_TYPE (gimple_assign_lhs (stmt)),
                                       type);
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

void
spare_mixed_vectors (class loop *loop)
{
  for (edge exit : get_loop_exit_edges (loop))
    for (gphi_iterator at = gsi_start_phis (exit->dest); !gsi_end_p (at);
         gsi_next (&at))
      loop->dont_vectorize |= may_share_a_mixed_vector (
          loop, PHI_ARG_DEF_FROM_EDGE (at.phi (), exit));
}

/* Are A and B a constant distance apart?  */
bool
are_neighbours (data_reference *a, data_reference *b)
{
  return DR_STEP (a) && DR_STEP (b)
         && operand_equal_p (DR_BASE_ADDRESS (a), DR_BASE_ADDRESS (b))
         && operand_equal_p (DR_OFFSET (a), DR_OFFSET (b))
         && operand_equal_p (DR_STEP (a), DR_STEP (b));
}

bool
is_grouped (data_reference *ref, const vec<data_reference_p> &refs)
{
  tree step = DR_STEP (ref);
  if (!step
      || (cst_and_fits_in_hwi (step)
          && std::abs (int_cst_value (step))
                 <= int_size_in_bytes (TREE_TYPE (DR_REF (ref)))))
    return false;
  for (data_reference *other : refs)
    if (other != ref && DR_IS_READ (other) == DR_IS_READ (ref)
        && are_neighbours (ref, other))
      return true;
  return false;
}

/* May a group pass a store that it meets in the same iteration?  REFS are in
   order within each block.  */
bool
may_pass_a_store (class loop *loop, const vec<data_reference_p> &refs)
{
  for (unsigned i = 0; i < refs.length (); i++)
    if (is_grouped (refs[i], refs))
      for (unsigned j = 0; j < refs.length (); j++)
        {
          data_reference *first = refs[std::min (i, j)],
                         *second = refs[std::max (i, j)];
          bool ordered
              = dominated_by_p (CDI_DOMINATORS, gimple_bb (DR_STMT (second)),
                                gimple_bb (DR_STMT (first)));
          if ((DR_IS_WRITE (first) || (!ordered && DR_IS_WRITE (second)))
              && !are_neighbours (first, second)
              && dr_may_alias_p (first, second, loop))
            return true;
        }
  return false;
}

void
spare_groups (class loop *loop)
{
  vec<data_reference_p> refs = vNULL;
  basic_block *blocks = get_loop_body_in_dom_order (loop);
  for (unsigned i = 0; i < loop->num_nodes; i++)
    for (gimple_stmt_iterator at = gsi_start_bb (blocks[i]); !gsi_end_p (at);
         gsi_next (&at))
      find_data_references_in_stmt (loop, gsi_stmt (at), &refs);
  free (blocks);
  if (refs.length ()
          > static_cast<unsigned> (param_loop_max_datarefs_for_datadeps)
      || may_pass_a_store (loop, refs))
    loop->safelen = 0;
  free_data_refs (refs);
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
      {
        if (vectorizer_loses_live_lanes)
          spare_mixed_vectors (loop);
        if (loop->safelen)
          spare_groups (loop);
      }
    return 0;
  }
};

} // namespace

void
avoid_gcc_defects (const char *plugin)
{
  register_pass_info position
      = { new screen_pass, "ifcvt", 1, PASS_POS_INSERT_BEFORE };
  register_callback (plugin, PLUGIN_PASS_MANAGER_SETUP, nullptr, &position);
}
