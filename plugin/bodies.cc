/* Keep the lifted bodies of functions that touch memory.

   A summary cannot say which cells "update_row (a, i, n)" touches, but its
   body can.  GCC compiles callees first and then frees them, so the body is
   lifted as it goes by, into a pool that lasts.  inlining.cc puts a copy in
   place of each call in a loop.  */

#include "plugin/bodies.h"

#include "plugin/summaries.h"

extern "C"
{
#include "passes/ir/walk.h"
}

tree retained_trees;

namespace
{

constexpr int max_size = 1500;

pool kept_pool;
std::map<unsigned, kept_body> bodies; /* By DECL_UID.  */

/* A counter or a seed in a global variable is a side effect, and is better
   told as one.  */
bool
is_global_scalar (gimple *, tree base, tree ref, void *)
{
  HOST_WIDE_INT offset = 0, size = 0;
  bool reversed = false;
  return DECL_P (base) && is_global_var (base)
         && get_ref_base_and_extent_hwi (ref, &offset, &size, &reversed);
}

/* About how many statements STMT is lifted to, or more than the limit if it
   cannot be.  */
int
lifted_size (gimple *stmt)
{
  gcall *call = dyn_cast<gcall *> (stmt);
  summary room;
  if (!does_nothing (stmt)
      && (!is_ordinary (stmt)
          || walk_stmt_load_store_ops (stmt, nullptr, nullptr,
                                       is_global_scalar)))
    return max_size + 1;
  if (!call || is_block_move (call))
    return !is_gimple_debug (stmt);
  return body_of (call)                 ? body_of (call)->size
         : summarize_call (call, &room) ? 1
                                        : max_size + 1;
}

int
lifted_size (function *fn)
{
  int size = 0;
  basic_block bb = nullptr;
  FOR_EACH_BB_FN (bb, fn)
    {
      size += EDGE_COUNT (bb->succs) ? 0 : max_size + 1;
      for (gimple_stmt_iterator at = gsi_start_bb (bb);
           !gsi_end_p (at) && size <= max_size; gsi_next (&at))
        size += lifted_size (gsi_stmt (at));
      if (size > max_size)
        break;
    }
  return size;
}

void
retain (tree node)
{
  if (node)
    retained_trees = tree_cons (NULL_TREE, node, retained_trees);
}

bool
retain_handle (ir_expr *expr, void *)
{
  retain (static_cast<tree> (expr->op == IR_LITERAL ? expr->handle
                             : expr->op == IR_LOAD  ? expr->access->handle
                             : expr->op == IR_CALL  ? expr->callee->handle
                                                    : nullptr));
  return false;
}

bool
is_reusable (ir_block block)
{
  FOR_EACH_STMT (stmt, block)
    if (stmt->kind == IR_EFFECT
        || (stmt->kind == IR_LOOP && stmt->loop->directives & IR_OFF))
      return false;
  return true;
}

tree
kept_pointer (tree pointer)
{
  if (!pointer || TREE_CODE (pointer) == ADDR_EXPR)
    return pointer && DECL_P (get_base_address (TREE_OPERAND (pointer, 0)))
               ? build_fold_addr_expr (
                     get_base_address (TREE_OPERAND (pointer, 0)))
               : NULL_TREE;
  int position = parameter_position (pointer);
  return position < 0 ? NULL_TREE : size_int (position);
}

} // namespace

void
statement_lifter::describe_body (kept_body *body)
{
  auto var_of = [this] (tree key)
    { return m_vars.contains (key) ? m_vars[key] : nullptr; };
  for (tree decl = DECL_ARGUMENTS (cfun->decl); decl; decl = DECL_CHAIN (decl))
    body->parameters.push_back (
        { var_of (is_gimple_reg (decl) ? ssa_default_def (cfun, decl) : decl),
          is_gimple_reg (decl) ? NULL_TREE : decl });
  tree result = DECL_RESULT (cfun->decl);
  if (DECL_BY_REFERENCE (result))
    body->result_address = var_of (ssa_default_def (cfun, result));
  else if ((body->result = m_result))
    ir_any (m_result, retain_handle, nullptr);

  for (const auto &known : m_vars)
    if (TREE_CODE (known.first) != SSA_NAME)
      {
        body->objects.push_back ({ known.second, known.first });
        retain (known.first);
      }
  /* The map is ordered by address, and builds must repeat.  */
  std::ranges::sort (body->objects,
                     [] (kept_body::object a, kept_body::object b)
                       { return a.address->id < b.address->id; });
  for (const auto &known : m_types)
    retain (body->types[known.second] = known.first);
  for (const alias_class &known : m_classes)
    {
      body->classes.push_back (
          { kept_pointer (known.pointer), known.set, -1 });
      retain (body->classes.back ().pointer);
    }
  ir_any_in_block (body->block, retain_handle, nullptr);
  FOR_EACH_STMT (stmt, body->block)
    if (stmt->kind == IR_STORE)
      retain (static_cast<tree> (stmt->access->handle));
    else if (stmt->kind == IR_LOOP)
      FOR_EACH (phi, stmt->loop->phis)
        for (ir_expr *value : { phi->init, phi->next })
          ir_any (value, retain_handle, nullptr);
}

void
keep_body (function *fn)
{
  kept_body body;
  if (!single_pred_p (EXIT_BLOCK_PTR_FOR_FN (fn))
      || (body.size = lifted_size (fn)) > max_size)
    return;

  loop_optimizer_init (LOOPS_NORMAL);
  calculate_dominance_info (CDI_DOMINATORS);
  std::set<int> blocks;
  basic_block bb = nullptr;
  FOR_EACH_BB_FN (bb, fn)
    blocks.insert (bb->index);
  std::swap (nest_pool, kept_pool);
  mentions named;
  statement_lifter statements (blocks, &named, true);
  if (function_lifter (fn).lift_body (statements, &body.block)
      && is_reusable (body.block))
    {
      statements.describe_body (&body);
      bodies[DECL_UID (fn->decl)] = body;
    }
  std::swap (nest_pool, kept_pool);
  loop_optimizer_finalize ();
}

const kept_body *
body_of (gcall *call)
{
  tree callee = sure_callee (call), caller = current_function_decl;
  auto known = callee ? bodies.find (DECL_UID (callee)) : bodies.end ();
  /* Other options might round differently.  */
  if (known == bodies.end ()
      || gimple_call_num_args (call) != known->second.parameters.size ()
      || opts_for_fn (callee) != opts_for_fn (caller)
      || target_opts_for_fn (callee) != target_opts_for_fn (caller)
      || !types_compatible_p (gimple_call_return_type (call),
                              TREE_TYPE (TREE_TYPE (callee))))
    return nullptr;
  return &known->second;
}
