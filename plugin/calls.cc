/* Lift calls that another thread may make, with the memory that they touch. */

#include "plugin/lift.h"

#include "plugin/flow.h"
#include "plugin/summaries.h"

namespace
{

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

/* Is the stack put back to MARK at one place, in each iteration of LOOP and
   before any exit?  */
bool
is_restored_in (tree mark, class loop *loop)
{
  use_operand_p use = nullptr;
  gimple *restore = nullptr;
  if (!single_imm_use (mark, &use, &restore)
      || !gimple_call_builtin_p (restore, BUILT_IN_STACK_RESTORE)
      || gimple_bb (restore)->loop_father != loop)
    return false;
  for (edge exit : real_exits (loop))
    if (comes_from (exit, loop,
                    { gimple_bb (SSA_NAME_DEF_STMT (mark))->index },
                    gimple_bb (restore)))
      return false;
  return dominated_by_p (CDI_DOMINATORS, loop->latch, gimple_bb (restore));
}

/* Of the builtins that have a summary, two take an address, and jn and yn take
   a time that grows with an operand.  */
bool
is_total (gcall *call)
{
  if (!gimple_call_builtin_p (call, BUILT_IN_NORMAL))
    return gimple_call_internal_p (call);
  switch (DECL_FUNCTION_CODE (gimple_call_fndecl (call)))
    {
      CASE_FLT_FN (BUILT_IN_FREXP)
          : CASE_FLT_FN (BUILT_IN_MODF)
          : CASE_FLT_FN (BUILT_IN_JN)
          : CASE_FLT_FN (BUILT_IN_YN) : return false;
    default:
      return true;
    }
}

int
extremum_of (gcall *call)
{
  switch (gimple_call_combined_fn (call))
    {
    case CFN_BUILT_IN_FMIN:
    case CFN_BUILT_IN_FMINF:
      return IR_MIN;
    case CFN_BUILT_IN_FMAX:
    case CFN_BUILT_IN_FMAXF:
      return IR_MAX;
    default:
      return 0;
    }
}

constexpr int unknown_cost = 200;

/* The innermost loop from LOOP outward on which the user vouches for CALL,
   whose body is unknown.  It must still return in the usual way.  */
ir_loop *
vouching_loop (gcall *call, ir_loop *loop)
{
  if (!gimple_call_fndecl (call) || gimple_call_builtin_p (call)
      || gimple_call_chain (call) || stmt_could_throw_p (cfun, call)
      || gimple_call_flags (call) & (ECF_NORETURN | ECF_RETURNS_TWICE))
    return nullptr;
  while (loop && !(loop->directives & IR_INDEPENDENT))
    loop = loop->parent;
  return loop;
}

} // namespace

bool
has_vector_variants (gimple *stmt)
{
  tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
  return callee && !flag_unsafe_math_optimizations
         && lookup_attribute ("omp declare simd", DECL_ATTRIBUTES (callee));
}

/* A load that stands for the access to BYTES that CALL may make.  */
ir_expr *
statement_lifter::lift_callee_access (gcall *call, const touched_bytes &bytes)
{
  tree pointer
      = bytes.argument < 0
            ? build_fold_addr_expr (bytes.variable)
            : gimple_call_arg (call, static_cast<unsigned> (bytes.argument));
  int64_t size = std::max<int64_t> (bytes.end - bytes.begin, 1);
  ir_access *access = lift_bytes (pointer);
  access->by_callee = true;
  access->callee_writes = bytes.written;
  ir_expr *address
      = ir_with_const (IR_ADD, lift_operand (pointer), bytes.begin);
  if (bytes.begin == bytes.end)
    address = ir_binary (IR_ADD, address,
                         ir_node (IR_OPAQUE, ir_word, 0, nullptr));
  return ir_load (ir_bytes_type (size), access, address);
}

/* An array of variable length that lives for one iteration is an object whose
   address is given by an assignment.  Returns false unless CALL makes one, or
   marks its scope.  */
bool
statement_lifter::lift_stack_array (gcall *call, ir_block *out)
{
  tree target = gimple_call_lhs (call);
  if (!loop || (target && TREE_CODE (target) != SSA_NAME))
    return false;
  if (gimple_call_builtin_p (call, BUILT_IN_STACK_SAVE))
    {
      bool paired = target
                    && is_restored_in (
                        target, static_cast<class loop *> (loop->handle));
      if (paired)
        m_stack_marks.push_back (call);
      return paired;
    }
  if (gimple_call_builtin_p (call, BUILT_IN_STACK_RESTORE))
    {
      tree mark = gimple_call_arg (call, 0);
      return TREE_CODE (mark) == SSA_NAME
             && std::ranges::count (m_stack_marks, SSA_NAME_DEF_STMT (mark));
    }
  if (!gimple_call_builtin_p (call, BUILT_IN_ALLOCA_WITH_ALIGN)
      || !gimple_call_alloca_for_var_p (call) || !target
      || m_stack_marks.empty ()
      || gimple_bb (m_stack_marks.back ())->loop_father
             != gimple_bb (call)->loop_father)
    return false;
  define (target, ir_node (IR_OPAQUE, ir_pointer, 0, nullptr), call, out);
  variable (target)->is_object = true;
  variable (target)->scope = loop;
  return true;
}

/* Fortran's x**3 and x**4, for which GCC and its library multiply alike.  */
bool
statement_lifter::lift_small_power (gcall *call, ir_block *out)
{
  tree target = gimple_call_lhs (call);
  if ((!gimple_call_builtin_p (call, BUILT_IN_POWI)
       && !gimple_call_builtin_p (call, BUILT_IN_POWIF))
      || !target || TREE_CODE (target) != SSA_NAME)
    return false;
  ir_expr *base = lift_operand (gimple_call_arg (call, 0)),
          *exponent = lift_operand (gimple_call_arg (call, 1)),
          *square = ir_binary (IR_MUL, base, base);
  if (!ir_is_const (exponent, 3) && !ir_is_const (exponent, 4))
    return false;
  define (target,
          ir_binary (IR_MUL, square, exponent->value == 3 ? base : square),
          call, out);
  return true;
}

/* Returns false unless CALL is one that GCC adds, to tell itself something or
   to fill a variable that the user left without a value.  */
bool
statement_lifter::lift_annotation (gcall *call, ir_block *out)
{
  if (!gimple_call_internal_p (call))
    return false;
  /* Older releases lack some of their codes.  */
  std::string name = callee_name (call);
  tree target = gimple_call_lhs (call), value = NULL_TREE;
  if (name == "ACCESS_WITH_SIZE")
    value = gimple_call_arg (call, 0);
  else if (name == "DEFERRED_INIT" && target
           && tree_to_shwi (gimple_call_arg (call, 1)) != AUTO_INIT_PATTERN)
    value = build_zero_cst (TREE_TYPE (target));
  else
    return name == "ASSUME";
  if (!target)
    return true;
  ir_expr *lifted = TREE_CODE (value) == CONSTRUCTOR
                        ? lift_operation (CONSTRUCTOR, TREE_TYPE (value), {})
                        : lift_operand (value);
  if (TREE_CODE (target) == SSA_NAME)
    define (target, lifted, call, out);
  else
    lift_store (target, lifted, out);
  return true;
}

const char *
statement_lifter::lift_call (gcall *call, ir_block *out)
{
  if (lift_stack_array (call, out))
    {
      /* This keeps the loops on its two sides from being fused.  */
      ir_add_assign (out, nullptr, ir_number (0));
      return nullptr;
    }
  if (gimple_call_builtin_p (call, BUILT_IN_PREFETCH)
      || lift_annotation (call, out) || lift_body_of (call, out)
      || lift_small_power (call, out))
    return nullptr;
  if (is_block_move (call) && (loop || m_whole))
    {
      lift_block_move (call, out);
      return nullptr;
    }
  summary room;
  const summary *effects = summarize_call (call, &room);
  ir_loop *voucher = effects ? nullptr : vouching_loop (call, loop);
  if (voucher)
    effects = &(room = { 0, IR_EDOM | IR_ERANGE, unknown_cost, 0, {} });
  if (!effects)
    return pool_format (&nest_pool, "a call to %s", callee_name (call));

  tree decl = gimple_call_fndecl (call), target = gimple_call_lhs (call);
  if (decl && is_in_private_section (decl))
    unsupported (integer_type_node,
                 "a callee lies in a section that only its caller may name");
  ir_callee *callee = NEW (ir_callee);
  callee->name = callee_name (call);
  callee->position = position_of (gimple_location (call));
  callee->sets_errno = effects->sets_errno;
  callee->cost = effects->cost;
  callee->is_root = gimple_call_builtin_p (call, BUILT_IN_SQRT)
                    || gimple_call_builtin_p (call, BUILT_IN_SQRTF);
  callee->rounds_variably
      = has_vector_variants (call) || may_be_worked_out (call);
  /* A callee's body may join constants and calls that GCC sees apart.  */
  for (unsigned i = 0;
       (m_whole || m_inlined) && i < gimple_call_num_args (call); i++)
    if (TREE_CODE (gimple_call_arg (call, i)) == SSA_NAME
        && may_round_inexactly (call))
      callee->hidden_operands |= 1U << i;
  callee->is_total = is_total (call);
  callee->extremum = extremum_of (call);
  callee->handle = decl ? decl : size_int (gimple_call_internal_fn (call));
  callee->vouched_by = voucher;
  callee->writes = voucher != nullptr;

  std::vector<ir_expr *> args;
  args.reserve (gimple_call_num_args (call) + effects->touched.size ());
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    args.push_back (lift_operand (gimple_call_arg (call, i)));
  for (const touched_bytes &bytes : effects->touched)
    {
      args.push_back (lift_callee_access (call, bytes));
      callee->writes |= bytes.written;
    }
  tree result = gimple_call_return_type (call);
  if (AGGREGATE_TYPE_P (result) || (target && TREE_CODE (target) != SSA_NAME))
    unsupported (integer_type_node, "a call returns a structure");
  ir_expr *value
      = ir_call (VOID_TYPE_P (result) ? ir_bytes_type (0) : lift_type (result),
                 callee, static_cast<int> (args.size ()), args.data ());
  if (!m_problem)
    define (target, value, call, out);
  return nullptr;
}
