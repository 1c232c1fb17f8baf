/* Say what part each of the user's scalars plays in a loop.

   SSA form has just been built, so every assignment of the source is still
   there, and a PHI stands only where its variable is live.  */

#include "plugin/survey.h"

#include "plugin/lift.h"
#include "plugin/locate.h"

namespace
{

constexpr int max_lookback = 6;

bool
is_inside (class loop *loop, gimple *stmt)
{
  return gimple_bb (stmt) && flow_bb_inside_loop_p (loop, gimple_bb (stmt));
}

/* Is the value NAME used, through any PHIs of LOOP, INSIDE it or else
   outside?  */
bool
is_used (tree name, class loop *loop, bool inside, std::set<tree> &seen)
{
  if (!seen.insert (name).second)
    return false;
  imm_use_iterator iterator;
  use_operand_p use = nullptr;
  FOR_EACH_IMM_USE_FAST (use, iterator, name)
    {
      gimple *user = USE_STMT (use);
      bool within = is_inside (loop, user);
      if (is_gimple_debug (user))
        continue;
      if (within && is_a<gphi *> (user)
              ? is_used (gimple_phi_result (user), loop, inside, seen)
              : within == inside)
        return true;
    }
  return false;
}

bool
is_invariant (tree value, class loop *loop, int lookback = max_lookback)
{
  if (TREE_CODE (value) != SSA_NAME)
    return is_gimple_min_invariant (value);
  gimple *definition = SSA_NAME_DEF_STMT (value);
  if (!is_inside (loop, definition))
    return true;
  if (!lookback || !is_gimple_assign (definition) || gimple_vuse (definition))
    return false;
  for (unsigned i = 1; i < gimple_num_ops (definition); i++)
    if (!is_invariant (gimple_op (definition, i), loop, lookback - 1))
      return false;
  return true;
}

/* Is VALUE the result of PHI plus invariants?  Adds those that are constant to
 *STEP, and clears *CONSTANT if one is not.  */
bool
steps_from (tree value, gphi *phi, int64_t *step, bool *constant)
{
  class loop *loop = gimple_bb (phi)->loop_father;
  while (value != gimple_phi_result (phi))
    {
      gassign *stmt = TREE_CODE (value) == SSA_NAME
                          ? dyn_cast<gassign *> (SSA_NAME_DEF_STMT (value))
                          : nullptr;
      if (!stmt || !is_inside (loop, stmt))
        return false;
      tree_code code = gimple_assign_rhs_code (stmt);
      value = gimple_assign_rhs1 (stmt);
      if (code == SSA_NAME || CONVERT_EXPR_CODE_P (code))
        continue;
      if (code != PLUS_EXPR && code != POINTER_PLUS_EXPR && code != MINUS_EXPR)
        return false;
      tree amount = gimple_assign_rhs2 (stmt);
      if (code == PLUS_EXPR && is_invariant (value, loop))
        std::swap (value, amount);
      if (!is_invariant (amount, loop))
        return false;
      *constant &= TREE_CODE (amount) == INTEGER_CST
                   && TYPE_PRECISION (TREE_TYPE (amount)) <= 64
                   && absu_hwi (int_cst_value (amount)) <= INT32_MAX;
      if (*constant)
        *step += (code == MINUS_EXPR ? -1 : 1) * int_cst_value (amount);
    }
  return true;
}

/* Sets *STEP, in elements for a pointer, or to 0 if it is not constant.  */
bool
is_induction (gphi *phi, int64_t *step)
{
  class loop *loop = gimple_bb (phi)->loop_father;
  tree type = TREE_TYPE (gimple_phi_result (phi));
  bool constant = true;
  if (!loop->latch || !(INTEGRAL_TYPE_P (type) || POINTER_TYPE_P (type))
      || !steps_from (PHI_ARG_DEF_FROM_EDGE (phi, loop_latch_edge (loop)), phi,
                      step, &constant))
    return false;
  int64_t unit = POINTER_TYPE_P (type) && COMPLETE_TYPE_P (TREE_TYPE (type))
                     ? int_size_in_bytes (TREE_TYPE (type))
                     : 1;
  *step = constant && unit > 0 && *step % unit == 0 ? *step / unit : 0;
  return true;
}

bool
reads (gimple *stmt, tree decl, int lookback = max_lookback)
{
  ssa_op_iter iterator;
  tree name = NULL_TREE;
  if (!is_a<gphi *> (stmt))
    FOR_EACH_SSA_TREE_OPERAND (name, stmt, iterator, SSA_OP_USE)
      if (SSA_NAME_VAR (name) == decl
          || (lookback && !user_name (SSA_NAME_VAR (name))
              && is_gimple_assign (SSA_NAME_DEF_STMT (name))
              && reads (SSA_NAME_DEF_STMT (name), decl, lookback - 1)))
        return true;
  return false;
}

/* The names of a variable that a loop defines.  */
struct definitions
{
  tree decl;
  std::vector<tree> names;
  gphi *header_phi;
};

std::map<unsigned, definitions>
find_definitions (class loop *loop)
{
  std::map<unsigned, definitions> found;
  auto add = [&found] (tree name, gphi *header_phi)
    {
      tree decl = name && TREE_CODE (name) == SSA_NAME ? SSA_NAME_VAR (name)
                                                       : NULL_TREE;
      if (!decl || !user_name (decl))
        return;
      definitions &own = found[DECL_UID (decl)];
      own.decl = decl;
      own.names.push_back (name);
      own.header_phi = header_phi ? header_phi : own.header_phi;
    };
  for (basic_block bb : blocks_of (loop))
    {
      for (gphi_iterator at = gsi_start_phis (bb); !gsi_end_p (at);
           gsi_next (&at))
        add (gimple_phi_result (at.phi ()),
             bb == loop->header ? at.phi () : nullptr);
      for (gimple_stmt_iterator at = gsi_start_bb (bb); !gsi_end_p (at);
           gsi_next (&at))
        add (gimple_get_lhs (gsi_stmt (at)), nullptr);
    }
  return found;
}

source_variable
describe (const definitions &own, class loop *loop)
{
  source_variable variable = {};
  variable.name = kept_text (user_name (own.decl));
  std::set<tree> seen, seen_inside;
  for (tree name : own.names)
    variable.last_value |= is_used (name, loop, false, seen);
  if (!own.header_phi
      || !is_used (gimple_phi_result (own.header_phi), loop, true,
                   seen_inside))
    variable.role = ROLE_PRIVATE;
  else if (is_induction (own.header_phi, &variable.step))
    variable.role = ROLE_INDUCTION;
  else
    variable.role = ROLE_CARRIED;
  return variable;
}

} // namespace

/* Fortran places an implicit variable where it is first used.  */
bool
outlives (tree decl, const source_loop *source)
{
  for (tree local = BLOCK_VARS (DECL_INITIAL (current_function_decl)); local;
       local = DECL_CHAIN (local))
    if (local == decl && lang_GNU_Fortran ())
      return true;
  return compare_places (position_of (DECL_SOURCE_LOCATION (decl)),
                         source->first)
         < 0;
}

void
survey_variables (class loop *loop, source_loop *source)
{
  if (source->variables.n)
    return;
  gimple *test = loop_test (loop);
  source_variable *index = nullptr;
  for (const auto &each : find_definitions (loop))
    {
      source_variable *variable = NEW_IN (&findings_pool, source_variable, 1);
      *variable = describe (each.second, loop);
      if (variable->role == ROLE_PRIVATE
          && !outlives (each.second.decl, source))
        continue;
      PUSH_IN (&findings_pool, source->variables, variable);
      if (variable->role == ROLE_INDUCTION && !index && test
          && (reads (test, each.second.decl)
              || (lang_GNU_Fortran ()
                  && header_counts (source, variable->name))))
        index = variable;
    }
  if (index)
    index->role = ROLE_INDEX;
}
