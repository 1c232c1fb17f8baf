/* The plugin's entry point and its passes.

   The main pass stands before GCC's first unrolling.  Inlining is done by
   then, and loops are still whole: none has been peeled, unrolled or turned
   into a call to memset.  */

#include "plugin/arguments.h"
#include "plugin/defects.h"
#include "plugin/effects.h"
#include "plugin/emit.h"
#include "plugin/pragmas.h"
#include "plugin/recursion.h"
#include "plugin/reports.h"
#include "plugin/stages.h"
#include "plugin/summaries.h"
#include "plugin/threadprivate.h"
#include "plugin/tuning.h"

namespace
{

pass_data
helper_data (opt_pass_type type, const char *name)
{
  return { type, name, OPTGROUP_NONE, TV_PLUGIN_RUN, 0, 0, 0, 0, 0 };
}

void
finish_function (function *fn)
{
  if (reporting ())
    {
      note_compiled (fn);
      note_effect_of (fn);
    }
  if (reporting () || number_of_loops (fn) > 1)
    process_function (fn, stage::final);
}

struct survey_pass : gimple_opt_pass
{
  survey_pass ()
      : gimple_opt_pass (helper_data (GIMPLE_PASS, "*doall_survey"), g)
  {
  }

  unsigned
  execute (function *fn) override
  {
    if (POINTER_SIZE != 64 || is_generated (fn->decl))
      return 0;
    process_early (fn);
    if (!arguments.analyze_only)
      keep_callers_apart (fn);
    return 0;
  }
};

struct recursion_pass : gimple_opt_pass
{
  recursion_pass ()
      : gimple_opt_pass (helper_data (GIMPLE_PASS, "*doall_recursion"), g)
  {
  }

  unsigned
  execute (function *fn) override
  {
    if (!is_generated (fn->decl))
      note_recursion (fn);
    return 0;
  }
};

struct unit_pass : simple_ipa_opt_pass
{
  unit_pass ()
      : simple_ipa_opt_pass (helper_data (SIMPLE_IPA_PASS, "*doall_unit"), g)
  {
  }

  unsigned
  execute (function *) override
  {
    if (POINTER_SIZE != 64 || seen_error ())
      return 0;
    if (!arguments.analyze_only)
      note_threadprivate ();
    if (reporting ())
      process_unit ();
    return 0;
  }
};

const pass_data main_data = { GIMPLE_PASS,
                              "doall",
                              OPTGROUP_LOOP,
                              TV_PLUGIN_RUN,
                              PROP_cfg | PROP_ssa,
                              0,
                              0,
                              0,
                              0 };

struct main_pass : gimple_opt_pass
{
  main_pass () : gimple_opt_pass (main_data, g) {}

  bool
  gate (function *) override
  {
    return POINTER_SIZE == 64;
  }

  unsigned
  execute (function *fn) override
  {
    if (is_generated (fn->decl))
      {
        extend_partitions (fn);
        return 0;
      }
    summarize_function (fn);
    finish_function (fn);
    return 0;
  }
};

/* Stands in for the main pass at -O0 and -Og, where GCC skips that.  */
struct plain_pass : gimple_opt_pass
{
  explicit plain_pass (opt_pass *main)
      : gimple_opt_pass (helper_data (GIMPLE_PASS, "*doall_plain"), g),
        m_main (main)
  {
  }

  bool
  gate (function *) override
  {
    return POINTER_SIZE == 64 && (optimize == 0 || optimize_debug)
           && (reporting () || source_functions.n || in_lto_p);
  }

  unsigned
  execute (function *fn) override
  {
    pass_init_dump_file (m_main);
    finish_function (fn);
    pass_fini_dump_file (m_main);
    return 0;
  }

private:
  opt_pass *m_main;
};

struct follower_pass : gimple_opt_pass
{
  follower_pass ()
      : gimple_opt_pass (helper_data (GIMPLE_PASS, "*doall_functions"), g)
  {
  }

  unsigned
  execute (function *) override
  {
    finish_generated_functions ();
    return 0;
  }
};

/* GCC would move a static function that only one inline function calls into
   the section of that, where no generated function may name it.  */
bool
hides_callees ()
{
  return current_pass->type == IPA_PASS
         && strcmp (current_pass->name, "comdats") == 0
         && !arguments.analyze_only && optimize >= 2 && !optimize_size;
}

void
override_gate (void *runs, void *)
{
  if (cfun && is_generated (cfun->decl) ? pass_is_wasted () : hides_callees ())
    *static_cast<bool *> (runs) = false;
}

void
add_pass (const char *plugin, opt_pass *pass, pass_positioning_ops side,
          const char *anchor)
{
  register_pass_info position = { pass, anchor, 1, side };
  register_callback (plugin, PLUGIN_PASS_MANAGER_SETUP, nullptr, &position);
}

} // namespace

int
plugin_init (plugin_name_args *plugin, plugin_gcc_version *)
{
  if (!parse_arguments (plugin))
    return 1;

  const char *name = plugin->base_name;
  static plugin_info info = { DOALL_VERSION, arguments_help () };
  register_callback (name, PLUGIN_INFO, nullptr, &info);
  opt_pass *main = new main_pass;
  add_pass (name, new survey_pass, PASS_POS_INSERT_AFTER, "ssa");
  add_pass (name, new recursion_pass, PASS_POS_INSERT_BEFORE, "tailr");
  add_pass (name, new unit_pass, PASS_POS_INSERT_BEFORE, "increase_alignment");
  add_pass (name, new plain_pass (main), PASS_POS_INSERT_AFTER,
            "adjust_alignment");
  add_pass (name, main, PASS_POS_INSERT_BEFORE, "cunrolli");
  add_pass (name, new follower_pass, PASS_POS_INSERT_BEFORE, "cunrolli");
  if (arguments.dump_switch)
    g->get_dumps ()->dump_switch_p (arguments.dump_switch);
  register_callback (name, PLUGIN_REGISTER_GGC_ROOTS, nullptr,
                     const_cast<ggc_root_tab *> (generated_roots));
  register_callback (name, PLUGIN_OVERRIDE_GATE, override_gate, nullptr);
  register_pragmas (name);
  avoid_gcc_defects (name);
  spare_generated_frames (name);
  prepare_reports (name, main);
  return 0;
}
