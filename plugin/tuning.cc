/* A generated function gets the user's options, with the loop optimizations of
   -O3 where its shape can use them.  None of these changes a result.  */

#include "plugin/tuning.h"

#include "plugin/dispatch.h"

extern "C"
{
#include "passes/ir/walk.h"
}

namespace
{

constexpr int max_packed_stores = 500;
constexpr int max_align_threshold = 65536;

struct shape
{
  int loops, stores;
  bool has_vectors, tests_vectors, has_wrapping_sum, has_checks;
};

bool
is_wrapping_sum (const ir_stmt *stmt)
{
  return stmt->kind == IR_ASSIGN && stmt->var && stmt->value->op == IR_CONVERT
         && stmt->value->args[0]->op == IR_ADD && stmt->var->type->bits == 32
         && stmt->value->args[0]->type->is_signed
         && stmt->value->args[0]->type->wraps
         && ir_mentions (stmt->value, stmt->var);
}

bool
note_vectors (ir_expr *expr, void *data)
{
  shape *found = static_cast<shape *> (data);
  found->has_vectors |= expr->type->kind == IR_VECTOR;
  found->tests_vectors |= expr->op == IR_ANY;
  return false;
}

shape
shape_of (ir_block body)
{
  shape found = {};
  FOR_EACH_STMT (stmt, body)
    {
      found.loops += stmt->kind == IR_LOOP;
      found.stores += stmt->kind == IR_STORE;
      found.has_wrapping_sum |= is_wrapping_sum (stmt);
      found.has_checks |= stmt->unlikely;
      ir_any_in_stmt (stmt, note_vectors, &found);
    }
  return found;
}

void
tune_vectorizer (const shape &body, gcc_options *options)
{
  options->x_flag_tree_loop_vectorize = 1;
  if (options->x_flag_vect_cost_model != VECT_COST_MODEL_UNLIMITED)
    options->x_flag_vect_cost_model = VECT_COST_MODEL_DYNAMIC;
  /* Register tiles have no vector register to spare for pairs of words, and
     packing takes memory that grows with the square of a block's stores.  */
  options->x_flag_tree_slp_vectorize
      = !body.has_vectors && body.stores <= max_packed_stores;
  /* If-conversion crashes on a branch that tests a whole vector.  */
  if (body.tests_vectors)
    options->x_flag_tree_loop_if_convert = 0;
  /* GCC finds dot products and sums of differences only in a sum that keeps
     its type, which a signed one that may wrap does only under -fwrapv.  */
  options->x_flag_wrapv |= body.has_wrapping_sum;
}

void
tune_loops (const shape &body, gcc_options *options)
{
  options->x_flag_unswitch_loops = 1;
  options->x_flag_version_loops_for_strides = 1;
  options->x_flag_loop_interchange = 0;
  options->x_flag_unroll_jam = 0;
  options->x_flag_tree_parallelize_loops = 1;
  /* A lone loop runs a long chunk.  Unrolling its last few iterations would
     double the time to compile it.  */
  options->x_flag_cunroll_grow_size = body.loops > 1;
  if (body.loops == 1)
    options->x_param_vect_epilogues_nomask = 0;
}

/* A driver without loops runs a few dozen instructions for each call.  */
void
spare_effort (gcc_options *options)
{
  options->x_flag_tree_slp_vectorize = 0;
  options->x_flag_tree_pre = options->x_flag_code_hoisting = 0;
  options->x_flag_tree_vrp = options->x_flag_tree_dom = 0;
  options->x_flag_thread_jumps = 0;
  options->x_flag_gcse = options->x_flag_rerun_cse_after_loop = 0;
  options->x_flag_schedule_insns_after_reload = 0;
}

} // namespace

tree
kernel_options (const ir_function *function)
{
  gcc_options options = global_options;
  shape body = shape_of (function->body);
  tune_vectorizer (body, &options);
  tune_loops (body, &options);
  if (function->returns && !body.loops)
    spare_effort (&options);
  /* The inliner has finished, and its callees may be gone.  */
  options.x_flag_early_inlining = 0;
  /* A short loop that spans two lines of the cache can take a third longer.
     One with a check in it is entered by a jump.  */
  if (!function->returns && !OPTION_SET_P (str_align_loops))
    {
      options.x_str_align_loops = "64";
      /* GCC's guess of how hot a register tile is can be far too low.  */
      if (body.has_vectors)
        options.x_param_align_threshold = max_align_threshold;
      if (body.has_checks)
        options.x_str_align_jumps = "64";
    }
  if (function->is_wide)
    restrain_wide_kernel (&options);
  return build_optimization_node (&options, &global_options_set);
}

/* The first three look for mistakes, and for strings.  Value ranges and jump
   threading are costly, and are of use only just before the loop passes.  */
bool
pass_is_wasted ()
{
  for (const char *name :
       { "waccess", "wrestrict", "strlen", "evrp", "ethread" })
    if (strcmp (current_pass->name, name) == 0)
      return true;
  for (const char *name : { "vrp", "thread", "threadfull" })
    if (strcmp (current_pass->name, name) == 0)
      return cfun->curr_properties & PROP_loop_opts_done;
  return false;
}
