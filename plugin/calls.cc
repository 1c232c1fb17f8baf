/* Lift calls that another thread may make.

   "const" does not say that: pthread_self and __errno_location are const.  A
   call qualifies if it is to a builtin that takes and returns numbers.  */

#include "plugin/lift.h"

namespace
{

constexpr int cheap_cost = 2, root_cost = 6, library_cost = 50;

bool
is_numeric (tree type)
{
  return !POINTER_TYPE_P (type) && !AGGREGATE_TYPE_P (type)
         && !VOID_TYPE_P (type);
}

bool
has_numeric_signature (gcall *call, bool *takes_float)
{
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    {
      if (!is_numeric (TREE_TYPE (gimple_call_arg (call, i))))
        return false;
      *takes_float |= FLOAT_TYPE_P (TREE_TYPE (gimple_call_arg (call, i)));
    }
  return gimple_call_num_args (call) > 0
         && is_numeric (gimple_call_return_type (call));
}

/* The values that a function of libm may give to errno, by C's annex F; or -1
   if it has another effect.  */
int
libm_errors (built_in_function function)
{
  switch (function)
    {
      CASE_FLT_FN (BUILT_IN_GAMMA) : CASE_FLT_FN (BUILT_IN_LGAMMA) : return -1;
      CASE_FLT_FN (BUILT_IN_SQRT)
          : CASE_FLT_FN (BUILT_IN_ACOS)
          : CASE_FLT_FN (BUILT_IN_ASIN)
          : CASE_FLT_FN (BUILT_IN_SIN)
          : CASE_FLT_FN (BUILT_IN_COS)
          : CASE_FLT_FN (BUILT_IN_FMOD) : return IR_EDOM;
      CASE_FLT_FN (BUILT_IN_EXP)
          : CASE_FLT_FN (BUILT_IN_EXP2)
          : CASE_FLT_FN (BUILT_IN_EXPM1)
          : CASE_FLT_FN (BUILT_IN_COSH)
          : CASE_FLT_FN (BUILT_IN_SINH)
          : CASE_FLT_FN (BUILT_IN_HYPOT) : return IR_ERANGE;
    default:
      return IR_EDOM | IR_ERANGE;
    }
}

int
builtin_cost (gcall *call, bool takes_float)
{
  if (!takes_float || !gimple_call_builtin_p (call, BUILT_IN_NORMAL))
    return cheap_cost;
  switch (DECL_FUNCTION_CODE (gimple_call_fndecl (call)))
    {
      CASE_FLT_FN (BUILT_IN_SQRT)
          : CASE_FLT_FN (BUILT_IN_FMA)
          : CASE_FLT_FN (BUILT_IN_FMIN)
          : CASE_FLT_FN (BUILT_IN_FMAX)
          : CASE_FLT_FN (BUILT_IN_FLOOR)
          : CASE_FLT_FN (BUILT_IN_CEIL)
          : CASE_FLT_FN (BUILT_IN_COPYSIGN) : return root_cost;
    default:
      return library_cost;
    }
}

/* Returns false unless CALL is to such a builtin.  */
bool
describe_builtin (gcall *call, ir_callee *callee)
{
  bool takes_float = false;
  int flags = gimple_call_flags (call);
  if (gimple_call_internal_p (call))
    {
      internal_fn fn = gimple_call_internal_fn (call);
      callee->cost = cheap_cost;
      return gimple_call_lhs (call)
             && (fn == IFN_ADD_OVERFLOW || fn == IFN_SUB_OVERFLOW
                 || fn == IFN_MUL_OVERFLOW);
    }
  if (!gimple_call_builtin_p (call)
      || !has_numeric_signature (call, &takes_float) || !(flags & ECF_NOTHROW)
      || flags & ECF_LOOPING_CONST_OR_PURE
      || gimple_call_builtin_p (call, BUILT_IN_CONSTANT_P))
    return false;
  tree decl = gimple_call_fndecl (call);
  callee->cost = builtin_cost (call, takes_float);
  callee->vector_variants
      = !flag_unsafe_math_optimizations
        && lookup_attribute ("omp declare simd", DECL_ATTRIBUTES (decl));
  if (flags & ECF_CONST)
    return true;
  if (!takes_float || !gimple_call_builtin_p (call, BUILT_IN_NORMAL))
    return false;
  callee->sets_errno
      = flags & ECF_PURE ? 0 : libm_errors (DECL_FUNCTION_CODE (decl));
  return callee->sets_errno >= 0;
}

const char *
callee_name (gcall *call)
{
  if (gimple_call_internal_p (call))
    return internal_fn_name (gimple_call_internal_fn (call));
  tree decl = gimple_call_fndecl (call);
  return decl ? pool_format (
             &nest_pool, "%s",
             lang_hooks.decl_printable_name (DECL_ORIGIN (decl), 1))
              : "a function pointer";
}

} // namespace

const char *
statement_lifter::lift_call (gcall *call, ir_block *out)
{
  if (gimple_call_builtin_p (call, BUILT_IN_PREFETCH))
    return nullptr;
  ir_callee *callee = NEW (ir_callee);
  callee->name = callee_name (call);
  callee->position = position_of (gimple_location (call));
  callee->handle = call;
  if (!describe_builtin (call, callee))
    return pool_format (&nest_pool, "a call to %s", callee->name);

  std::vector<ir_expr *> args (gimple_call_num_args (call));
  for (unsigned i = 0; i < args.size (); i++)
    args[i] = lift_operand (gimple_call_arg (call, i));
  ir_expr *value = ir_call (lift_type (gimple_call_return_type (call)), callee,
                            static_cast<int> (args.size ()), args.data ());
  tree target = gimple_call_lhs (call);
  if (target && TREE_CODE (target) != SSA_NAME)
    lift_store (target, value, out);
  else
    define (target, value, call, out);
  return nullptr;
}
