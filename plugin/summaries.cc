/* Find the functions that another thread may call.

   "const" does not say that: pthread_self and __errno_location are const.  A
   call qualifies if it is to a builtin that takes and returns numbers, or to a
   function whose body has been seen here and does only such things.  */

#include "plugin/summaries.h"

#include "plugin/bodies.h"

namespace
{

/* Workers are sure to have 128 KiB of stack.  */
constexpr int64_t max_stack_bytes = 48 * 1024L, frame_bytes = 512;
constexpr int max_cost = 1 << 20, guessed_trips = 16;
constexpr size_t max_touched = 12;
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
  /* These set signgam, under names that vary with GCC's release.  */
  const char *name
      = IDENTIFIER_POINTER (DECL_NAME (builtin_decl_explicit (function)));
  if (startswith (name, "__builtin_gamma")
      || startswith (name, "__builtin_lgamma"))
    return -1;
  switch (function)
    {
      CASE_FLT_FN (BUILT_IN_SQRT)
          : CASE_FLT_FN (BUILT_IN_ACOS)
          : CASE_FLT_FN (BUILT_IN_ASIN)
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

/* frexp and modf return one number and store another.  */
bool
summarize_second_result (gcall *call, summary *result)
{
  if (!gimple_call_builtin_p (call, BUILT_IN_NORMAL))
    return false;
  tree stored = gimple_call_return_type (call);
  switch (DECL_FUNCTION_CODE (gimple_call_fndecl (call)))
    {
      CASE_FLT_FN (BUILT_IN_FREXP) : stored = integer_type_node;
      break;
      CASE_FLT_FN (BUILT_IN_MODF) : break;
    default:
      return false;
    }
  result->cost = root_cost;
  result->touched.push_back (
      { 1, NULL_TREE, 0, int_size_in_bytes (stored), true });
  return true;
}

/* libgfortran's powers with an integer exponent.  */
bool
is_fortran_power (gcall *call)
{
  tree decl = gimple_call_fndecl (call);
  return decl && DECL_NAME (decl) && gimple_call_flags (call) & ECF_CONST
         && startswith (IDENTIFIER_POINTER (DECL_NAME (decl)),
                        "_gfortran_pow_");
}

bool
summarize_builtin (gcall *call, summary *result)
{
  bool takes_float = false;
  int flags = gimple_call_flags (call);
  result->cost = cheap_cost;
  if (gimple_call_internal_p (call))
    {
      internal_fn fn = gimple_call_internal_fn (call);
      return gimple_call_lhs (call)
             && (fn == IFN_ADD_OVERFLOW || fn == IFN_SUB_OVERFLOW
                 || fn == IFN_MUL_OVERFLOW || fn == IFN_FMA || fn == IFN_FMS
                 || fn == IFN_FNMA || fn == IFN_FNMS);
    }
  if (summarize_second_result (call, result))
    return true;
  if (!has_numeric_signature (call, &takes_float) || !(flags & ECF_NOTHROW)
      || flags & ECF_LOOPING_CONST_OR_PURE
      || gimple_call_builtin_p (call, BUILT_IN_CONSTANT_P))
    return false;
  result->cost = builtin_cost (call, takes_float);
  if (flags & ECF_CONST)
    return true;
  if (!takes_float || !gimple_call_builtin_p (call, BUILT_IN_NORMAL))
    return false;
  result->sets_errno
      = flags & ECF_PURE
            ? 0
            : libm_errors (DECL_FUNCTION_CODE (gimple_call_fndecl (call)));
  return result->sets_errno >= 0;
}

/* By DECL_UID.  The variables that they name are kept alive by GCC's symbol
   table.  */
std::map<unsigned, summary> summaries;

class summarizer
{
public:
  explicit summarizer (function *fn) : m_fn (fn) {}
  bool add_statement (gimple *stmt);

  summary result;

private:
  bool add_bytes (touched_bytes bytes);
  bool add_through (tree pointer, touched_bytes bytes);
  bool add_reference (tree ref, bool written);
  bool add_call (gcall *call, int weight);

  function *m_fn;
};

bool
summarizer::add_bytes (touched_bytes bytes)
{
  for (touched_bytes &known : result.touched)
    if (known.argument == bytes.argument && known.variable == bytes.variable
        && known.written == bytes.written)
      {
        bool bounded = known.begin < known.end && bytes.begin < bytes.end;
        known.begin = bounded ? std::min (known.begin, bytes.begin) : 0;
        known.end = bounded ? std::max (known.end, bytes.end) : 0;
        return true;
      }
  result.touched.push_back (bytes);
  return result.touched.size () <= max_touched;
}

/* BYTES are offsets from POINTER.  */
bool
summarizer::add_through (tree pointer, touched_bytes bytes)
{
  auto move = [&bytes] (bool known, int64_t distance)
    {
      known &= bytes.begin < bytes.end && distance > -max_cost
               && distance < max_cost;
      bytes.begin = known ? bytes.begin + distance : 0;
      bytes.end = known ? bytes.end + distance : 0;
    };
  while (TREE_CODE (pointer) == SSA_NAME
         && is_gimple_assign (SSA_NAME_DEF_STMT (pointer))
         && gimple_assign_rhs_code (SSA_NAME_DEF_STMT (pointer))
                == POINTER_PLUS_EXPR)
    {
      tree offset = gimple_assign_rhs2 (SSA_NAME_DEF_STMT (pointer));
      move (TREE_CODE (offset) == INTEGER_CST,
            TREE_CODE (offset) == INTEGER_CST ? int_cst_value (offset) : 0);
      pointer = gimple_assign_rhs1 (SSA_NAME_DEF_STMT (pointer));
    }

  if (TREE_CODE (pointer) == ADDR_EXPR)
    {
      tree object = get_base_address (TREE_OPERAND (pointer, 0));
      if (auto_var_in_fn_p (object, m_fn->decl)
          || TREE_CODE (object) == STRING_CST
          || TREE_CODE (object) == CONST_DECL)
        return true;
      if (!VAR_P (object) || bytes.written || DECL_THREAD_LOCAL_P (object)
          || DECL_HARD_REGISTER (object) || !varpool_node::get (object))
        return false;
      return TREE_READONLY (object) || add_bytes ({ -1, object, 0, 0, false });
    }
  bytes.argument = parameter_position (pointer);
  bytes.variable = NULL_TREE;
  return bytes.argument >= 0 && add_bytes (bytes);
}

bool
summarizer::add_reference (tree ref, bool written)
{
  HOST_WIDE_INT offset = 0, size = 0;
  bool reversed = false;
  tree base = get_base_address (ref);
  if (TREE_CODE (base) != MEM_REF)
    return add_through (build_fold_addr_expr (base),
                        { 0, NULL_TREE, 0, 0, written });
  /* A store to a bit-field may rewrite its neighbours.  */
  bool fixed = get_ref_base_and_extent_hwi (ref, &offset, &size, &reversed)
               && !contains_bitfld_component_ref_p (ref) && size > 0
               && size < max_cost;
  int64_t begin
      = fixed ? offset / BITS_PER_UNIT + int_cst_value (TREE_OPERAND (base, 1))
              : 0;
  return add_through (TREE_OPERAND (base, 0),
                      { 0, NULL_TREE, begin,
                        fixed ? begin + size / BITS_PER_UNIT : 0, written });
}

bool
summarizer::add_call (gcall *call, int weight)
{
  summary room;
  const summary *callee = summarize_call (call, &room);
  if (!callee)
    return false;
  result.sets_errno |= callee->sets_errno;
  result.cost = static_cast<int> (std::min<int64_t> (
      result.cost + int64_t{ weight } * callee->cost, max_cost));
  result.stack_bytes = std::max (result.stack_bytes, callee->stack_bytes);
  return std::ranges::all_of (
      callee->touched,
      [this, call] (const touched_bytes &bytes)
        {
          return bytes.argument < 0
                     ? add_bytes (bytes)
                     : add_through (
                           gimple_call_arg (
                               call, static_cast<unsigned> (bytes.argument)),
                           bytes);
        });
}

bool
names_thread_local (gimple *, tree object, tree, void *)
{
  object = get_base_address (object);
  return VAR_P (object) && DECL_THREAD_LOCAL_P (object);
}

bool
summarizer::add_statement (gimple *stmt)
{
  enum gimple_code code = gimple_code (stmt);
  if (does_nothing (stmt) || !is_ordinary (stmt))
    return does_nothing (stmt);
  int weight = 1;
  for (int depth = bb_loop_depth (gimple_bb (stmt));
       depth > 0 && weight < max_cost / guessed_trips; depth--)
    weight *= guessed_trips;
  result.cost
      = std::min (result.cost + (code == GIMPLE_PHI ? 0 : weight), max_cost);
  if (code == GIMPLE_CALL && !add_call (as_a<gcall *> (stmt), weight))
    return false;
  auto load = [] (gimple *, tree, tree ref, void *self)
    { return !static_cast<summarizer *> (self)->add_reference (ref, false); };
  auto store = [] (gimple *, tree, tree ref, void *self)
    { return !static_cast<summarizer *> (self)->add_reference (ref, true); };
  return !walk_stmt_load_store_ops (stmt, this, load, store);
}

bool
takes_structure (function *fn)
{
  for (tree decl = DECL_ARGUMENTS (fn->decl); decl; decl = DECL_CHAIN (decl))
    if (AGGREGATE_TYPE_P (TREE_TYPE (decl)))
      return true;
  return false;
}

/* Returns null unless FN is harmless.  */
const summary *
summarize (function *fn)
{
  summarizer summarizer (fn);
  basic_block bb = nullptr;
  FOR_EACH_BB_FN (bb, fn)
    {
      for (gphi_iterator at = gsi_start_phis (bb); !gsi_end_p (at);
           gsi_next (&at))
        if (!summarizer.add_statement (at.phi ()))
          return nullptr;
      for (gimple_stmt_iterator at = gsi_start_bb (bb); !gsi_end_p (at);
           gsi_next (&at))
        if (!summarizer.add_statement (gsi_stmt (at)))
          return nullptr;
    }

  summarizer.result.n_parameters = list_length (DECL_ARGUMENTS (fn->decl));
  summarizer.result.stack_bytes += frame_bytes;
  unsigned index = 0;
  tree local = NULL_TREE;
  FOR_EACH_LOCAL_DECL (fn, index, local)
    if (VAR_P (local) && !is_global_var (local) && !is_gimple_reg (local))
      summarizer.result.stack_bytes += std::min<int64_t> (
          std::max<int64_t> (int_size_in_bytes (TREE_TYPE (local)), 0),
          max_stack_bytes);
  return summarizer.result.stack_bytes <= max_stack_bytes
             ? &(summaries[DECL_UID (fn->decl)] = summarizer.result)
             : nullptr;
}

} // namespace

bool
may_round_inexactly (gcall *call)
{
  summary room;
  return gimple_call_builtin_p (call, BUILT_IN_NORMAL)
         && !flag_unsafe_math_optimizations && summarize_builtin (call, &room)
         && room.cost == library_cost;
}

int
parameter_position (tree name)
{
  if (TREE_CODE (name) != SSA_NAME || !SSA_NAME_IS_DEFAULT_DEF (name))
    return -1;
  int position = 0;
  for (tree parameter = DECL_ARGUMENTS (current_function_decl); parameter;
       parameter = DECL_CHAIN (parameter), position++)
    if (parameter == SSA_NAME_VAR (name))
      return position;
  return -1;
}

bool
does_nothing (gimple *stmt)
{
  enum gimple_code code = gimple_code (stmt);
  return code == GIMPLE_DEBUG || code == GIMPLE_LABEL || code == GIMPLE_NOP
         || code == GIMPLE_PREDICT || gimple_clobber_p (stmt);
}

bool
is_ordinary (gimple *stmt)
{
  enum gimple_code code = gimple_code (stmt);
  return (code == GIMPLE_ASSIGN || code == GIMPLE_CALL || code == GIMPLE_COND
          || code == GIMPLE_SWITCH || code == GIMPLE_RETURN
          || code == GIMPLE_PHI)
         && !gimple_has_volatile_ops (stmt)
         && !walk_stmt_load_store_addr_ops (stmt, nullptr, nullptr, nullptr,
                                            names_thread_local);
}

void
summarize_function (function *fn)
{
  if (fn->static_chain_decl || fn->stdarg || fn->can_throw_non_call_exceptions
      || flag_instrument_function_entry_exit || profile_flag
      || !cgraph_node::get (fn->decl)->call_for_symbol_and_aliases (
          [] (cgraph_node *node, void *) { return node->callers != nullptr; },
          nullptr, true))
    return;
  const summary *effects = summarize (fn);
  if (!effects || !effects->touched.empty ()
      || AGGREGATE_TYPE_P (TREE_TYPE (DECL_RESULT (fn->decl)))
      || takes_structure (fn))
    keep_body (fn);
}

tree
sure_callee (gcall *call)
{
  tree decl = gimple_call_fndecl (call);
  cgraph_node *node = decl ? cgraph_node::get (decl) : nullptr;
  if (!node || stmt_can_throw_internal (cfun, call)
      || gimple_call_flags (call) & ECF_NORETURN)
    return NULL_TREE;
  /* Another definition may take the place of this one when the program is
     linked.  */
  availability available = AVAIL_NOT_AVAILABLE;
  node = node->ultimate_alias_target (&available);
  return available < AVAIL_AVAILABLE ? NULL_TREE : node->decl;
}

const summary *
summarize_call (gcall *call, summary *room)
{
  if (gimple_call_internal_p (call) || gimple_call_builtin_p (call)
      || is_fortran_power (call))
    return summarize_builtin (call, room) ? room : nullptr;
  tree callee = sure_callee (call);
  auto known = callee ? summaries.find (DECL_UID (callee)) : summaries.end ();
  if (known == summaries.end ()
      || static_cast<int> (gimple_call_num_args (call))
             != known->second.n_parameters)
    return nullptr;
  return &known->second;
}
