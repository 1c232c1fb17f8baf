/* Where a function reads and writes each declared variable.

   GCC's own points-to analysis has not run yet, so this has a small one, which
   ignores the order of statements and follows only the addresses of declared
   variables that the function itself takes.  */

#include "plugin/touches.h"

namespace
{

bool
is_variable (tree node)
{
  return node && (VAR_P (node) || TREE_CODE (node) == PARM_DECL);
}

bool
holds_pointer (tree type)
{
  if (RECORD_OR_UNION_TYPE_P (type))
    for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
      if (TREE_CODE (field) == FIELD_DECL && holds_pointer (TREE_TYPE (field)))
        return true;
  return POINTER_TYPE_P (type)
         || (TREE_CODE (type) == ARRAY_TYPE
             && holds_pointer (TREE_TYPE (type)));
}

/* Does CALL only find an element of the container that is its object?  */
bool
is_accessor (gcall *call)
{
  tree decl = gimple_call_fndecl (call);
  if (!decl || !DECL_NAME (decl)
      || TREE_CODE (TREE_TYPE (decl)) != METHOD_TYPE)
    return false;
  for (const char *name : { "begin", "end" })
    if (id_equal (DECL_NAME (decl), name))
      return true;
  for (const char *name : { "operator[]", "operator()", "operator*",
                            "operator->", "at", "data", "front", "back" })
    if (id_equal (DECL_NAME (decl), name))
      return POINTER_TYPE_P (TREE_TYPE (TREE_TYPE (decl)));
  return false;
}

/* May CALL write what its argument INDEX points to?  */
bool
may_write_through (gcall *call, unsigned index)
{
  tree type = gimple_call_fntype (call);
  tree parameter
      = type ? chain_index (index, TYPE_ARG_TYPES (type)) : NULL_TREE;
  return !(gimple_call_arg_flags (call, index) & EAF_NO_DIRECT_CLOBBER)
         && !(parameter && POINTER_TYPE_P (TREE_VALUE (parameter))
              && TYPE_READONLY (TREE_TYPE (TREE_VALUE (parameter))));
}

/* The pointer that ACCESS goes through, or null.  */
tree
pointer_of (tree access)
{
  tree base = get_base_address (access);
  return base && TREE_CODE (base) == MEM_REF ? TREE_OPERAND (base, 0)
                                             : NULL_TREE;
}

void
add_all (decl_set &to, const decl_set &more)
{
  to.insert (more.begin (), more.end ());
}

touch
direct_touch (tree decl, tree access, bool writes)
{
  HOST_WIDE_INT first = 0, size = 0;
  bool reverse = false;
  if (access == decl)
    return { decl, whole_variable, !writes, writes, writes };
  if (get_ref_base_and_extent_hwi (access, &first, &size, &reverse))
    return { decl, { first, first + size }, !writes, writes, writes };
  return { decl, whole_variable, !writes, writes, false };
}

} // namespace

bool
is_scalar_reference (tree decl)
{
  return is_variable (decl) && TREE_CODE (TREE_TYPE (decl)) == REFERENCE_TYPE
         && is_gimple_reg_type (TREE_TYPE (TREE_TYPE (decl)));
}

tree
variable_named_by (tree access)
{
  tree pointer = pointer_of (access);
  tree named = pointer ? pointer : get_base_address (access);
  tree decl
      = named && TREE_CODE (named) == SSA_NAME ? SSA_NAME_VAR (named) : named;
  return is_variable (decl)
                 && is_scalar_reference (decl) == (pointer != NULL_TREE)
             ? decl
             : NULL_TREE;
}

decl_set
touch_map::contents (const decl_set &holders) const
{
  decl_set found;
  for (tree holder : holders)
    if (m_targets.contains (holder))
      add_all (found, m_targets.at (holder));
  return found;
}

/* The variables that VALUE, or any part of it, may point to.  */
decl_set
touch_map::targets (tree value) const
{
  bool address = TREE_CODE (value) == ADDR_EXPR;
  tree object = address ? TREE_OPERAND (value, 0) : value;
  tree base = get_base_address (object);
  if (TREE_CODE (value) == SSA_NAME)
    return m_targets.contains (value) ? m_targets.at (value) : decl_set ();
  decl_set places = is_variable (base)    ? decl_set{ base }
                    : pointer_of (object) ? targets (pointer_of (object))
                                          : decl_set ();
  return address ? places : contents (places);
}

decl_set
touch_map::closure (decl_set decls) const
{
  for (size_t before = 0; before < decls.size ();)
    {
      before = decls.size ();
      add_all (decls, contents (decls));
    }
  return decls;
}

decl_set
touch_map::reached_from (tree holder) const
{
  return closure (targets (holder));
}

bool
touch_map::is_held (tree decl) const
{
  return m_held.contains (decl);
}

/* An element of a container that has pointers is taken to lie outside it.  */
decl_set
touch_map::result_of (gimple *stmt) const
{
  decl_set found;
  if (gphi *phi = dyn_cast<gphi *> (stmt))
    for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
      add_all (found, targets (gimple_phi_arg_def (phi, i)));
  else if (gcall *call = dyn_cast<gcall *> (stmt))
    for (unsigned i = 0; i < gimple_call_num_args (call); i++)
      for (tree decl : closure (targets (gimple_call_arg (call, i))))
        {
          if (!is_accessor (call) || !holds_pointer (TREE_TYPE (decl)))
            found.insert (decl);
        }
  else if (is_gimple_assign (stmt))
    for (unsigned i = 1; i < gimple_num_ops (stmt); i++)
      add_all (found, targets (gimple_op (stmt, i)));
  return found;
}

/* Returns whether it learnt anything.  */
bool
touch_map::propagate (gimple *stmt)
{
  tree target
      = is_a<gphi *> (stmt) ? gimple_phi_result (stmt) : gimple_get_lhs (stmt);
  if (!target || !holds_pointer (TREE_TYPE (target)))
    return false;
  decl_set found = result_of (stmt);
  std::vector<tree> holders = { get_base_address (target) };
  if (pointer_of (target))
    {
      decl_set places = targets (pointer_of (target));
      holders.assign (places.begin (), places.end ());
    }
  if (TREE_CODE (target) != SSA_NAME || SSA_NAME_VAR (target))
    add_all (m_held, found);
  bool learnt = false;
  for (tree holder : holders)
    for (tree decl : found)
      learnt |= m_targets[holder].insert (decl).second;
  return learnt;
}

void
touch_map::add_access (basic_block bb, tree access, bool writes)
{
  std::vector<touch> &touches = m_touches[bb->index];
  tree pointer = pointer_of (access), base = get_base_address (access);
  if (tree decl = variable_named_by (access))
    touches.push_back (
        direct_touch (decl, base == access ? decl : access, writes));
  if (pointer)
    for (tree target : targets (pointer))
      touches.push_back ({ target, whole_variable, !writes, writes, false });
}

void
touch_map::add_arguments (gcall *call)
{
  bool harmless = gimple_call_flags (call) & (ECF_CONST | ECF_PURE)
                  || is_accessor (call);
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    {
      tree argument = gimple_call_arg (call, i);
      decl_set first = targets (argument);
      bool guarded = POINTER_TYPE_P (TREE_TYPE (argument))
                     && !may_write_through (call, i);
      if (TREE_CODE (argument) == SSA_NAME
          && is_scalar_reference (SSA_NAME_VAR (argument)))
        first.insert (SSA_NAME_VAR (argument));
      for (tree decl : closure (first))
        m_touches[gimple_bb (call)->index].push_back (
            { decl, whole_variable, true,
              !harmless && !(guarded && first.contains (decl)), false });
    }
}

void
touch_map::add_statement (gimple *stmt)
{
  basic_block bb = gimple_bb (stmt);
  tree target = gimple_get_lhs (stmt), name = NULL_TREE;
  ssa_op_iter iterator;
  FOR_EACH_SSA_TREE_OPERAND (name, stmt, iterator, SSA_OP_USE)
    add_access (bb, name, false);
  for (unsigned i = 0; i < gimple_num_ops (stmt); i++)
    {
      tree operand = gimple_op (stmt, i);
      if (operand && TREE_CODE (operand) == TREE_LIST)
        operand = TREE_VALUE (operand);
      if (operand && !(target && i == 0)
          && (REFERENCE_CLASS_P (operand) || is_variable (operand)))
        add_access (bb, operand, false);
    }
  if (is_gimple_call (stmt))
    add_arguments (as_a<gcall *> (stmt));
  if (target)
    add_access (bb, target, true);
}

touch_map::touch_map (function *fn) : m_touches (last_basic_block_for_fn (fn))
{
  std::vector<gimple *> statements;
  basic_block bb = nullptr;
  FOR_EACH_BB_FN (bb, fn)
    {
      for (gphi_iterator at = gsi_start_phis (bb); !gsi_end_p (at);
           gsi_next (&at))
        statements.push_back (at.phi ());
      for (gimple_stmt_iterator at = gsi_start_bb (bb); !gsi_end_p (at);
           gsi_next (&at))
        if (!is_gimple_debug (gsi_stmt (at))
            && !gimple_clobber_p (gsi_stmt (at)))
          statements.push_back (gsi_stmt (at));
    }
  for (bool learnt = true; learnt;)
    {
      learnt = false;
      for (gimple *stmt : statements)
        learnt |= propagate (stmt);
    }
  for (gimple *stmt : statements)
    if (!is_a<gphi *> (stmt))
      add_statement (stmt);
}
