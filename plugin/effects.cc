/* A chain starts with the calls that GCC has inlined, which the blocks of a
   statement record.  If the statement is itself a call, it goes on with the
   chain that was noted for the callee.  What happens within a system header is
   left out, apart from the effect at its end.  */

#include "plugin/effects.h"

#include "plugin/lift.h"
#include "plugin/spelling.h"
#include "plugin/summaries.h"

namespace
{

constexpr int max_chain = 12;

struct chain
{
  mention_list links = {};
  unsigned callee = 0; /* The DECL_UID with which it goes on, or 0.  */
};

std::set<gimple *> lifted_effects;
std::map<unsigned, chain> causes;
std::vector<std::pair<reason *, unsigned>> unfinished;

bool
is_library_function (tree decl)
{
  return fndecl_built_in_p (decl)
         || is_in_system_header (DECL_SOURCE_LOCATION (decl))
         || startswith (plain_name (decl), "_gfortran_");
}

/* What a call that the compiler makes for the user stands for, or null.  */
const char *
meaning_of (const char *callee)
{
  static const char *const meanings[][2]
      = { { "_gfortran_st_", "an input or output statement" },
          { "_gfortran_transfer_", "an input or output statement" },
          { "_gfortran_stop", "a stop statement" },
          { "_gfortran_error_stop", "a stop statement" },
          { "_gfortran_runtime_error", "a run-time check" },
          { "_gfortran_os_error", "a run-time check" },
          { "__atomic_", "an atomic access" },
          { "__sync_", "an atomic access" },
          { "ATOMIC_", "an atomic access" },
          { "__cxa_throw", "a throw" },
          { "__cxa_allocate_exception", "a throw" } };
  for (const auto &meaning : meanings)
    if (startswith (callee, meaning[0]))
      return meaning[1];
  return nullptr;
}

const char *
callee_name (gcall *call)
{
  if (gimple_call_internal_p (call))
    return internal_fn_name (gimple_call_internal_fn (call));
  if (!gimple_call_fndecl (call))
    return TREE_CODE (gimple_call_fn (call)) == OBJ_TYPE_REF
               ? "a virtual function"
               : "a function pointer";
  const char *name = plain_name (gimple_call_fndecl (call));
  return startswith (name, "__builtin_") ? name + strlen ("__builtin_") : name;
}

/* Null if STMT is an ordinary call, or does nothing of note.  */
const char *
effect_text (gimple *stmt)
{
  if (is_a<gasm *> (stmt))
    return "an asm statement";
  if (is_gimple_call (stmt))
    return meaning_of (callee_name (as_a<gcall *> (stmt)));
  if (!is_gimple_assign (stmt) || gimple_clobber_p (stmt))
    return nullptr;
  bool stores = gimple_store_p (stmt);
  tree ref = stores ? gimple_assign_lhs (stmt) : gimple_assign_rhs1 (stmt),
       base = gimple_vuse (stmt) ? get_base_address (ref) : NULL_TREE;
  bool global = base && VAR_P (base) && is_global_var (base);
  const char *what = gimple_has_volatile_ops (stmt) ? "a volatile access to"
                     : global && DECL_THREAD_LOCAL_P (base)
                         ? "an access to the thread-local"
                     : global && stores ? "a store to"
                                        : nullptr;
  return what ? pool_format (&findings_pool, "%s %s", what,
                             spell_reference (ref))
              : nullptr;
}

void
add_link (chain *result, location_t location, const char *text)
{
  bool hidden = is_in_system_header (location);
  PUSH_IN (&findings_pool, result->links,
           mention{ hidden ? ir_position{} : told_position (location), text });
}

/* From the frame of SCOPE down to STMT, whose effect is TEXT unless it is a
   call.  */
chain
chain_to (gimple *stmt, tree scope, const char *text)
{
  chain result;
  std::vector<frame> frames = frames_of (gimple_location (stmt));
  bool below = false;
  for (size_t i = 0; i + 1 < frames.size (); i++)
    if ((below |= frames[i].scope == scope)
        && !is_in_system_header (frames[i].location)
        && position_of (frames[i].location).file)
      add_link (&result, frames[i].location, plain_name (frames[i + 1].decl));
  const char *last = text ? text : callee_name (as_a<gcall *> (stmt));
  /* The insides of a library have reserved names.  */
  if (!result.links.n || !is_in_system_header (gimple_location (stmt))
      || !(last[0] == '_' || strstr (last, "::_")))
    add_link (&result, gimple_location (stmt), last);
  tree callee = text ? NULL_TREE : gimple_call_fndecl (stmt);
  cgraph_node *node = callee ? cgraph_node::get (callee) : nullptr;
  if (node && !is_library_function (callee))
    result.callee = DECL_UID (node->ultimate_alias_target ()->decl);
  return result;
}

reason
reason_for (gimple *stmt, tree scope, const finding *finding, unsigned *callee)
{
  const char *text = effect_text (stmt);
  chain found = chain_to (stmt, scope, text);
  *callee = found.callee;
  mention first = found.links.at[0];
  if (first.text != text)
    first.text = pool_format (&findings_pool, "a call to %s", first.text);
  reason result = {};
  result.classes = ALL_CLASSES;
  result.code = REASON_SIDE_EFFECTS;
  result.position = first.position;
  result.message = mention_text (first, finding->position.file);
  result.chain = found.links;

  tree decl = text ? NULL_TREE : gimple_call_fndecl (stmt);
  cgraph_node *node = decl ? cgraph_node::get (decl) : nullptr;
  bool unseen = decl && !is_library_function (decl)
                && (!node || (!node->definition && !node->in_other_partition));
  if (unseen)
    result.hint = pool_format (
        &findings_pool,
        "doall cannot see the body of %s; if that is harmless, define it in "
        "this file, build with -flto, or say so with #pragma doall "
        "independent",
        plain_name (decl));
  result.tentative
      = !text && (unseen ? flag_generate_lto != 0 : !node || node->definition);
  return result;
}

} // namespace

void
note_effect_of (function *fn)
{
  basic_block bb = nullptr;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple_stmt_iterator at = gsi_start_bb (bb); !gsi_end_p (at);
         gsi_next (&at))
      {
        gimple *stmt = gsi_stmt (at);
        summary room;
        if (effect_text (stmt)
            || (is_gimple_call (stmt)
                && !gimple_call_builtin_p (stmt, BUILT_IN_UNREACHABLE)
                && !summarize_call (as_a<gcall *> (stmt), &room)))
          {
            causes[DECL_UID (fn->decl)]
                = chain_to (stmt, NULL_TREE, effect_text (stmt));
            return;
          }
      }
}

void
note_effect (gimple *stmt)
{
  if (is_gimple_call (stmt) || effect_text (stmt))
    lifted_effects.insert (stmt);
}

void
forget_effects ()
{
  lifted_effects.clear ();
}

void
explain_effects (finding *finding, class loop *loop)
{
  struct finding old = *finding;
  std::multimap<uint64_t, gimple *> suspects;
  for (basic_block bb : blocks_of (loop))
    for (gimple_stmt_iterator at = gsi_start_bb (bb); !gsi_end_p (at);
         gsi_next (&at))
      if (lifted_effects.contains (gsi_stmt (at)))
        suspects.emplace (position_of (gimple_location (gsi_stmt (at))).handle,
                          gsi_stmt (at));
  finding->reasons = {};
  FOR_EACH (each, old.reasons)
    {
      auto range = suspects.equal_range (each->position.handle);
      if (each->code != REASON_SIDE_EFFECTS || range.first == range.second)
        {
          PUSH_IN (&findings_pool, finding->reasons, each);
          continue;
        }
      for (auto suspect = range.first; suspect != range.second; ++suspect)
        {
          unsigned callee = 0;
          int n = finding->reasons.n;
          finding_add_reason (finding, reason_for (suspect->second,
                                                   claim_of (loop).scope (),
                                                   finding, &callee));
          if (finding->reasons.n > n && callee)
            unfinished.emplace_back (finding->reasons.at[n], callee);
        }
    }
}

void
complete_chains ()
{
  for (const auto &each : unfinished)
    {
      std::set<unsigned> seen;
      for (unsigned callee = each.second;
           causes.contains (callee) && seen.insert (callee).second
           && each.first->chain.n < max_chain;
           callee = causes[callee].callee)
        for (int i = 0; i < causes[callee].links.n; i++)
          PUSH_IN (&findings_pool, each.first->chain,
                   causes[callee].links.at[i]);
    }
}
