/* A loop that no survey has is adopted if the user may care: it is in an
   algorithm of a system header that the user called, or it was rewritten, or
   its function was compiled without a survey.  */

#include "plugin/copies.h"

#include "plugin/effects.h"
#include "plugin/lift.h"
#include "plugin/spelling.h"
#include "plugin/survey.h"

namespace
{

bool profiled;

/* The index of the user's frame from which the system header with the loop OWN
   was entered, or -1.  */
int
library_call (const claim &own)
{
  int index = static_cast<int> (own.frames.size ()) - 1;
  if (!own.foreign
      || !is_in_system_header (DECL_SOURCE_LOCATION (own.frames[index].decl)))
    return -1;
  while (
      index >= 0
      && (is_in_system_header (DECL_SOURCE_LOCATION (own.frames[index].decl))
          || !position_of (own.frames[index].location).file))
    index--;
  return index;
}

/* The loops of constructors and other members are seldom what the user had in
   mind.  */
source_loop *
adopt (const claim &own, const finding *copy)
{
  int call = library_call (own);
  tree decl = call >= 0             ? own.frames[call].decl
              : own.frames.empty () ? current_function_decl
                                    : own.frames.back ().decl;
  bool wanted = call < 0 ? own.foreign
                         : TREE_CODE (TREE_TYPE (own.frames[call + 1].decl))
                               != METHOD_TYPE;
  if (is_in_system_header (DECL_SOURCE_LOCATION (decl))
      || !(wanted || copy->rewrite))
    return nullptr;
  source_function *function = add_source (decl);
  source_loop *parent = loop_around (function, copy->position);
  source_loop *loop = survey_adopt (function,
                                    call >= 0     ? KIND_LIBRARY
                                    : own.foreign ? KIND_OTHER
                                                  : KIND_ARRAY,
                                    copy->position, form_of (decl));
  loop->parent = parent;
  loop->fate = FATE_LOOP;
  loop->cost = std::max (loop->cost, 1);
  return loop;
}

/* GCC may make a function call an identical one, and inline that.  COPY is
   then in the other's terms, and only says what became of the function's own
   loop.  */
bool
pass_to_twin (const finding *copy)
{
  const source_function *host = source_of (current_function_decl);
  if (!host || !host->loops.n || !host->loops.at[0]->twins.n)
    return false;
  FOR_EACH (other, source_functions)
    for (int i = 0; i < other->loops.n && other->loops.n == host->loops.n; i++)
      if (other != host
          && loop_around (other, copy->position) == other->loops.at[i])
        {
          FOR_EACH (twin, host->loops.at[i]->twins)
            {
              twin->rewrite = copy->rewrite;
              twin->left_alone
                  = copy->left_alone ? copy->left_alone : twin->left_alone;
            }
          return true;
        }
  return false;
}

int64_t
exact_count (profile_count count)
{
  return count.ipa ().initialized_p () ? count.ipa ().to_gcov_type () : 0;
}

/* A loop that tests at its end does not come back after its last iteration. */
int64_t
iterations_of (class loop *loop)
{
  gimple *test = loop_test (loop);
  bool at_end = test && loop->latch && empty_block_p (loop->latch)
                && single_pred_p (loop->latch)
                && single_pred (loop->latch) == gimple_bb (test);
  int64_t count = 0;
  for (edge e : loop->header->preds)
    if (at_end || flow_bb_inside_loop_p (loop, e->src))
      count += exact_count (e->count ());
  return count;
}

/* Call VISIT for each block under BLOCK as which a function was inlined.  */
template <typename visitor>
void
for_each_inlined (tree block, visitor visit)
{
  for (; block; block = BLOCK_CHAIN (block))
    {
      tree origin = block_ultimate_origin (block);
      if (origin && TREE_CODE (origin) == FUNCTION_DECL)
        visit (origin);
      for_each_inlined (BLOCK_SUBBLOCKS (block), visit);
    }
}

/* An inlined call is made as often as the first of its statements runs.  */
void
count_calls (function *fn)
{
  std::vector<int> order = block_order (fn);
  std::map<tree, std::pair<tree, basic_block>> entries
      = { { NULL_TREE, { fn->decl, ENTRY_BLOCK_PTR_FOR_FN (fn) } } };
  basic_block bb = nullptr;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple_stmt_iterator at = gsi_start_nondebug_bb (bb); !gsi_end_p (at);
         gsi_next_nondebug (&at))
      for (const frame &each : frames_of (gimple_location (gsi_stmt (at))))
        if (!entries.contains (each.scope)
            || order[bb->index] < order[entries[each.scope].second->index])
          entries[each.scope] = { each.decl, bb };
  for (const auto &entry : entries)
    if (instance *called = instance_of (entry.second.first))
      called->count += exact_count (entry.second.second->count);
}

} // namespace

copy_collector::copy_collector (function *fn, stage when, bool reassociate,
                                const char *refusal)
    : m_fn (fn), m_stage (when), m_reassociate (reassociate),
      m_refusal (refusal)
{
  forget_effects ();
  forget_names ();
}

void
copy_collector::file (finding *copy, source_loop *source, const claim &own)
{
  copy->source = source;
  copy->reassociate = m_reassociate;
  copy->optimized = m_stage != stage::early && optimize >= 2;
  copy->left_alone = m_refusal ? m_refusal : copy->left_alone;
  int call = source->kind == KIND_LIBRARY ? library_call (own) : -1;
  size_t n = call < 0 ? own.frames.size () : static_cast<size_t> (call) + 1;
  copy->function = function_name (n ? own.frames[n - 1].decl : m_fn->decl);
  if (n > 1)
    copy->call = { position_of (users_location (own.frames[0].location)),
                   function_name (m_fn->decl) };

  finding *&whole
      = m_filed[{ n ? own.frames[n - 1].scope : NULL_TREE, source }];
  bool is_part = whole && (source_loop_has_parts (source) || own.surplus);
  finding_set_depth (copy,
                     source_loop_depth (source)
                         + (own.surplus ? source->levels - own.height : 0));
  if (!is_part)
    {
      finding_list *list = m_stage == stage::final  ? &source->copies
                           : m_stage == stage::twin ? &source->twins
                                                    : &source->early;
      PUSH_IN (&findings_pool, *list, whole = copy);
    }
  else if (source_loop_has_parts (source) || source->levels > 1)
    {
      FOR_EACH (each, copy->conditions)
        if (own.surplus && each->kind == CONDITION_DISTRIBUTION)
          each->classes = 0;
      finding_absorb (whole, copy);
      whole->count = std::max (whole->count, copy->count);
      whole->trips = -1;
    }
  else if (!whole->rewrite)
    whole->rewrite = copy->rewrite;
}

void
copy_collector::add (finding_list findings)
{
  FOR_EACH (copy, findings)
    {
      class loop *loop = static_cast<class loop *> (copy->handle);
      const claim &own = claim_of (loop);
      if (!own.loop && pass_to_twin (copy))
        continue;
      source_loop *source
          = own.loop || m_stage != stage::final ? own.loop : adopt (own, copy);
      if (!source)
        continue;
      explain_effects (copy, loop);
      use_own_names (copy, own.scope ());
      copy->count = iterations_of (loop);
      file (copy, source, own);
    }
}

void
copy_collector::add_obstacle (const claim &own, const char *message)
{
  if (!own.loop || m_filed.contains ({ own.scope (), own.loop }))
    return;
  finding *copy = finding_new (nullptr, own.loop->position, 0);
  reason obstacle = {};
  obstacle.classes = ALL_CLASSES;
  obstacle.code = REASON_MULTIPLE_EXITS;
  obstacle.position = own.loop->position;
  obstacle.message = message;
  obstacle.hint = "write it with loops and branches that are entered only at "
                  "their tops";
  finding_add_reason (copy, obstacle);
  file (copy, own.loop, own);
}

void
copy_collector::add_unliftable ()
{
  std::vector<int> order = block_order (m_fn);
  for (class loop *loop : loops_list (m_fn, 0))
    if (!is_reducible (loop, order))
      add_obstacle (claim_of (loop),
                    "a computed goto, a setjmp or a jump into an inner loop "
                    "gives it more than one way in or out");
  for (const tangle &each : find_tangles (m_fn))
    {
      bool is_loop = false;
      for (class loop *loop : loops_list (m_fn, 0))
        is_loop |= claim_of (loop) == each.source;
      if (!is_loop)
        add_obstacle (each.source, "the loop has more than one entry");
    }
}

ir_position
loop_position (class loop *loop)
{
  gimple *test = loop_test (loop);
  ir_position position = position_of (test ? gimple_location (test) : 0);
  const claim &own = claim_of (loop);
  int call = library_call (own);
  if (!own.loop && call < 0)
    return position;
  ir_position told = own.loop ? own.loop->position
                              : position_of (own.frames[call].location);
  told.handle = own.loop ? position.handle : told.handle;
  return told;
}

void
note_compiled (function *fn)
{
  if (in_lto_p)
    {
      source_of (fn->decl);
      for_each_inlined (DECL_INITIAL (fn->decl), source_of);
    }
  if (profile_status_for_fn (fn) != PROFILE_READ)
    return;
  profiled = true;
  count_calls (fn);
}

bool
profile_seen ()
{
  return profiled;
}
