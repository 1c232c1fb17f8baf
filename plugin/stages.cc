/* Loops are judged and rewritten just before GCC's first unrolling.  Two
   earlier looks serve loops that may not get that far: those that a pragma
   requires to be parallel, and those of functions that may be merged.

   At -O2 the next pass gives every loop a preheader and one latch, so that may
   be done here already.  Everywhere else loops are read as they are, and the
   code stays that of a plain build.  */

#include "plugin/stages.h"

#include "plugin/arguments.h"
#include "plugin/dispatch.h"
#include "plugin/emit.h"
#include "plugin/lift.h"
#include "plugin/prepare.h"
#include "plugin/reports.h"
#include "plugin/survey.h"

namespace
{

/* Has the loops and dominators of the current function ready while it
   lives.  */
class loop_scope
{
public:
  explicit loop_scope (bool may_change)
      : m_initialized (may_change
                       || loops_state_satisfies_p (LOOPS_NEED_FIXUP)),
        m_had_dominators (dom_info_available_p (CDI_DOMINATORS))
  {
    if (m_initialized)
      loop_optimizer_init (may_change ? LOOPS_NORMAL
                                      : AVOID_CFG_MODIFICATIONS);
    calculate_dominance_info (CDI_DOMINATORS);
  }

  loop_scope (const loop_scope &) = delete;
  loop_scope &operator= (const loop_scope &) = delete;

  ~loop_scope ()
  {
    if (m_initialized)
      loop_optimizer_finalize ();
    else if (!m_had_dominators)
      free_dominance_info (CDI_DOMINATORS);
  }

private:
  bool m_initialized, m_had_dominators;
};

/* Vectors would round where the user's scalars, as on the x87, do not.  */
bool
has_excess_precision ()
{
  flt_eval_method method
      = targetm.c.excess_precision (EXCESS_PRECISION_TYPE_IMPLICIT);
  return method == FLT_EVAL_METHOD_UNPREDICTABLE
         || method == FLT_EVAL_METHOD_PROMOTE_TO_LONG_DOUBLE;
}

/* Why no loop of FN may be rewritten, or null.  Generated code would not keep
   the meaning of these, or would hide faults from the tools that look for
   them.  */
const char *
refusal_for (function *fn, stage when)
{
  if (arguments.analyze_only)
    return "analyze-only was asked for";
  if (optimize < 2 || optimize_debug)
    return "loops are rewritten only at -O2 and above";
  if (optimize_size)
    return "no loop is rewritten under -Os";
  if (when != stage::final)
    return "GCC calls an identical function in place of its own";
  if (fn->calls_setjmp || fn->has_nonlocal_label)
    return "its function calls setjmp, or has a label for a nested function";
  if (fn->can_throw_non_call_exceptions)
    return "no loop is rewritten under -fnon-call-exceptions";
  if (has_excess_precision ())
    return "its target computes with excess precision";
  if (flag_signaling_nans)
    return "no loop is rewritten under -fsignaling-nans";
  if (flag_trapv)
    return "no loop is rewritten under -ftrapv";
  return sanitize_flags_p (SANITIZE_THREAD)
             ? "no loop is rewritten under -fsanitize=thread"
             : nullptr;
}

doall_options
options_for (function *fn, stage when)
{
  doall_options options = {};
  options.analyze = reporting () && when != stage::early;
  options.rewrite = !refusal_for (fn, when);
  options.stats = arguments.stats;
  options.reassociate = arguments.reassociate || flag_associative_math;
  options.threshold = arguments.threshold;
  options.method = arguments.method;
  options.dump = when == stage::final && (dump_flags & TDF_DETAILS) ? dump_file
                                                                    : nullptr;
  describe_kernel_target (&options);
  return options;
}

/* Equal for functions that GCC may find identical.  */
uint64_t
shape_of (function *fn)
{
  uint64_t shape = DIGEST_START;
  basic_block bb = nullptr;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple_stmt_iterator at = gsi_start_nondebug_bb (bb); !gsi_end_p (at);
         gsi_next_nondebug (&at))
      {
        gimple *stmt = gsi_stmt (at);
        const char *name
            = is_gimple_assign (stmt)
                  ? get_tree_code_name (gimple_assign_rhs_code (stmt))
                  : gimple_code_name[gimple_code (stmt)];
        shape = digest_add (shape, name, strlen (name));
      }
  return shape;
}

void
mark_streamed (function *fn)
{
  loop_scope scope (false);
  locate_loops (fn);
  for (class loop *loop : loops_list (fn, 0))
    if (claim_of (loop).loop)
      claim_of (loop).loop->fate = FATE_STREAMED;
  for (const tangle &each : find_tangles (fn))
    if (each.source.loop)
      each.source.loop->fate = FATE_STREAMED;
}

} // namespace

void
process_function (function *fn, stage when)
{
  doall_options options = options_for (fn, when);
  bool has_loops = number_of_loops (fn) > 1;
  if (!options.analyze && !(has_loops && options.rewrite) && !in_lto_p
      && !source_functions.n)
    return;
  if (options.rewrite && has_loops)
    load_before_choosing (fn);
  loop_scope scope (has_loops && when == stage::final && optimize >= 2
                    && !optimize_debug);
  bool changed = false;
  function_lifter lifter (fn);
  copy_collector copies (fn, when, options.reassociate,
                         refusal_for (fn, when));
  if (reporting () || source_functions.n)
    copies.add_unliftable ();
  for (ir_nest *nest = nullptr; (nest = lifter.next_nest ()); ir_reset ())
    {
      doall_result result = doall_process (nest, &options);
      copies.add (result.findings);
      options.n_programs += result.programs.n;
      /* Last first, so that a program sees what those after it use.  */
      for (int i = result.programs.n; i-- > 0; changed = true)
        splice_program (result.programs.at[i]);
    }
  if (changed)
    {
      excuse_calls (fn);
      mark_virtual_operands_for_renaming (fn);
      update_ssa (TODO_update_ssa_only_virtuals);
    }
}

void
process_early (function *fn)
{
  if (!survey_wanted (fn))
    return;
  loop_scope scope (false);
  if (survey_function (fn))
    process_function (fn, stage::early);
  ir_reset ();
}

void
process_unit ()
{
  bool deferring = flag_generate_lto && !flag_fat_lto_objects;
  std::map<uint64_t, std::vector<function *>> shapes;
  cgraph_node *node = nullptr;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
    {
      function *fn = DECL_STRUCT_FUNCTION (node->decl);
      if (!fn || !fn->cfg || !loops_for_fn (fn) || !gimple_in_ssa_p (fn))
        continue;
      source_function *source = source_of (node->decl);
      if (deferring)
        {
          push_cfun (fn);
          mark_streamed (fn);
          pop_cfun ();
        }
      else if (source && source->loops.n
               && opt_for_fn (node->decl, flag_ipa_icf_functions))
        shapes[shape_of (fn)].push_back (fn);
    }
  for (const auto &shape : shapes)
    for (size_t i = 0; shape.second.size () > 1 && i < shape.second.size ();
         i++)
      {
        push_cfun (shape.second[i]);
        process_function (shape.second[i], stage::twin);
        pop_cfun ();
      }
}
