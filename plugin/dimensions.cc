/* Say what the language promises of an access's subscripts.  */

#include "plugin/lift.h"

namespace
{

/* A larger constant factor in a subscript is taken for the length of a row. */
constexpr unsigned max_step = 7;
constexpr int max_subscript_depth = 12;

/* Is INDEX a constant, or a variable plus less than a quarter of LENGTH?  Then
   the address shows which row it is in.  */
bool
is_plain_index (tree index, int64_t length)
{
  int64_t addend = 0;
  while (TREE_CODE (index) == SSA_NAME
         && is_gimple_assign (SSA_NAME_DEF_STMT (index)))
    {
      gimple *step = SSA_NAME_DEF_STMT (index);
      bool adds = gimple_assign_rhs_code (step) == PLUS_EXPR
                  && cst_and_fits_in_hwi (gimple_assign_rhs2 (step));
      if (!adds && !gimple_assign_cast_p (step))
        return false;
      addend
          += adds
                 ? std::min<int64_t> (
                       std::max<int64_t> (
                           int_cst_value (gimple_assign_rhs2 (step)), -length),
                       length)
                 : 0;
      index = gimple_assign_rhs1 (step);
    }
  return std::abs (addend) <= length / 4;
}

bool
is_small_step (tree value)
{
  return cst_and_fits_in_hwi (value)
         && absu_hwi (int_cst_value (value)) <= max_step;
}

/* Is VALUE a stride that gfortran has worked out from a declaration?  */
bool
is_declared_stride (tree value)
{
  if (TYPE_PRECISION (TREE_TYPE (value)) < POINTER_SIZE)
    return is_small_step (value);
  gassign *stmt = TREE_CODE (value) == SSA_NAME
                      ? dyn_cast<gassign *> (SSA_NAME_DEF_STMT (value))
                      : nullptr;
  if (!stmt)
    return TREE_CODE (value) != SSA_NAME || !user_name (SSA_NAME_VAR (value));
  tree operand = gimple_assign_rhs1 (stmt);
  if (gimple_assign_load_p (stmt))
    return TREE_CODE (operand) == COMPONENT_REF
           && DECL_NAME (TREE_OPERAND (operand, 1))
           && startswith (
               IDENTIFIER_POINTER (DECL_NAME (TREE_OPERAND (operand, 1))),
               "stride");
  return gimple_assign_rhs_code (stmt) == MULT_EXPR
             ? is_declared_stride (operand)
                   || is_declared_stride (gimple_assign_rhs2 (stmt))
             : gimple_assign_rhs_code (stmt) == MAX_EXPR;
}

bool is_flattened (tree value, int depth);

/* Does the user's index PHI move, or start, in steps that are long or
   unknown?  */
bool
leaps (gphi *phi, int depth)
{
  tree index = gimple_phi_result (phi);
  for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
    {
      tree next = gimple_phi_arg_def (phi, i);
      gassign *step = TREE_CODE (next) == SSA_NAME
                          ? dyn_cast<gassign *> (SSA_NAME_DEF_STMT (next))
                          : nullptr;
      bool steps = step && gimple_num_ops (step) == 3
                   && (gimple_assign_rhs1 (step) == index
                       || gimple_assign_rhs2 (step) == index);
      if (steps ? !is_small_step (gimple_assign_rhs2 (step))
                : is_flattened (next, depth + 3))
        return true;
    }
  return false;
}

/* Has the user laid rows out by hand in the subscript VALUE?  */
bool
is_flattened (tree value, int depth)
{
  gimple *stmt = TREE_CODE (value) == SSA_NAME && depth < max_subscript_depth
                     ? SSA_NAME_DEF_STMT (value)
                     : nullptr;
  if (gphi *phi = safe_dyn_cast<gphi *> (stmt))
    return user_name (SSA_NAME_VAR (value)) && leaps (phi, depth);
  if (!stmt || !is_gimple_assign (stmt) || gimple_assign_load_p (stmt)
      || gimple_assign_rhs_code (stmt) == MAX_EXPR)
    return false;
  if (gimple_assign_rhs_code (stmt) == MULT_EXPR
      && !is_declared_stride (gimple_assign_rhs1 (stmt))
      && !is_declared_stride (gimple_assign_rhs2 (stmt)))
    return true;
  for (unsigned i = 1; i < gimple_num_ops (stmt); i++)
    if (is_flattened (gimple_op (stmt, i), depth + 1))
      return true;
  return false;
}

} // namespace

void
describe_dimensions (tree ref, ir_access *access)
{
  bool plain = true;
  access->in_bounds = lang_GNU_Fortran ();
  for (; handled_component_p (ref); ref = TREE_OPERAND (ref, 0))
    {
      access->flattened |= TREE_CODE (ref) == ARRAY_REF
                           && is_flattened (TREE_OPERAND (ref, 1), 0);
      tree row = TREE_OPERAND (ref, 0);
      bool is_row
          = TREE_CODE (row) == ARRAY_REF
            || (TREE_CODE (row) == MEM_REF
                && TREE_CODE (TREE_OPERAND (row, 0)) == SSA_NAME
                && !lang_GNU_Fortran ()
                && TREE_CODE (TREE_TYPE (TREE_TYPE (TREE_OPERAND (row, 0))))
                       == ARRAY_TYPE);
      if (TREE_CODE (ref) != ARRAY_REF || !is_row)
        continue;
      int64_t bytes = COMPLETE_TYPE_P (TREE_TYPE (row))
                          ? int_size_in_bytes (TREE_TYPE (row))
                          : -1;
      if (bytes > 0)
        {
          PUSH (access->strides, bytes);
          plain
              &= is_plain_index (TREE_OPERAND (ref, 1),
                                 bytes / int_size_in_bytes (TREE_TYPE (ref)));
        }
      access->in_bounds = plain;
    }
}
