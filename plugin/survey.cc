/* Survey a function when it has loops and SSA names, and is not yet optimized.

   This finds the loops that have no statement of their own, which are those of
   goto and of Fortran's array operations; and for each loop its work, its
   calls and its variables.  */

#include "plugin/survey.h"

#include "plugin/arguments.h"
#include "plugin/lift.h"
#include "plugin/locate.h"
#include "plugin/reports.h"

#include "tree-inline.h"

namespace
{

std::map<unsigned, instance *> instances;

/* gfortran counts the elements of an array operation in "S.1" and so on.  */
bool
is_scalarized (class loop *loop)
{
  gcond *test = safe_dyn_cast<gcond *> (
      gsi_stmt (gsi_last_nondebug_bb (loop->header)));
  tree counter = test ? gimple_cond_lhs (test) : NULL_TREE;
  tree name = counter && TREE_CODE (counter) == SSA_NAME
                  ? SSA_NAME_IDENTIFIER (counter)
                  : NULL_TREE;
  return name && startswith (IDENTIFIER_POINTER (name), "S.");
}

void
add_array_loop (source_function *function, class loop *loop)
{
  gimple *test = loop_test (loop);
  ir_position at = position_of (test ? gimple_location (test) : 0);
  if (!at.file)
    return;
  source_loop *parent = loop_around (function, at),
              *array = survey_adopt (function, KIND_ARRAY, at,
                                     form_of (current_function_decl));
  if (!array->first.file)
    {
      array->parent = parent;
      array->first = array->last = at;
    }
  array->first = compare_places (at, array->first) < 0 ? at : array->first;
  array->last = compare_places (at, array->last) > 0 ? at : array->last;
}

/* The position of the first label that the user wrote in BLOCKS.  gfortran's
   are gone, and are looked for in the text.  */
ir_position
first_label (const block_list &blocks)
{
  ir_position first = {};
  for_each_statement (
      blocks,
      [&first] (gimple *stmt)
        {
          glabel *label = dyn_cast<glabel *> (stmt);
          tree decl = label ? gimple_label_label (label) : NULL_TREE;
          ir_position at = {};
          if (lang_GNU_Fortran ())
            at = fortran_label_of (position_of (gimple_location (stmt)),
                                   form_of (current_function_decl));
          else if (decl && !DECL_ARTIFICIAL (decl))
            at = position_of (DECL_SOURCE_LOCATION (decl));
          if (at.file && (!first.file || compare_places (at, first) < 0))
            first = at;
        });
  return first;
}

void
stretch (source_loop *loop, ir_position position)
{
  if (position.file && compare_places (position, loop->first) < 0)
    loop->first = position;
  if (position.file && compare_places (position, loop->last) > 0)
    loop->last = position;
}

/* It reaches from LABEL over all BLOCKS, and takes in the loops there.  */
void
add_goto_loop (source_function *function, ir_position label,
               const block_list &blocks, source_loop *parent)
{
  FOR_EACH (known, function->loops)
    if (known->kind == KIND_GOTO
        && compare_places (known->position, label) == 0)
      return;
  source_loop *loop = survey_add_loop (function, KIND_GOTO, label);
  loop->first = loop->last = label;
  loop->parent = parent;
  for_each_statement (
      blocks, [loop] (gimple *stmt)
        { stretch (loop, position_of (gimple_location (stmt))); });
  FOR_EACH (other, function->loops)
    if (other != loop && other->parent == parent && other->first.file
        && compare_places (other->last, loop->first) >= 0
        && compare_places (other->first, loop->last) <= 0)
      {
        other->parent = loop;
        stretch (loop, other->first);
        stretch (loop, other->last);
      }
  quote_label (loop, form_of (current_function_decl));
}

/* A labelled statement of Fortran may have a loop within itself.  */
bool
jumps_back (class loop *loop)
{
  bool found = !lang_GNU_Fortran ();
  for_each_statement (blocks_of (loop),
                      [&found] (gimple *stmt)
                        {
                          found = found
                                  || fortran_may_jump (
                                      position_of (gimple_location (stmt)),
                                      form_of (current_function_decl));
                        });
  return found;
}

/* Returns whether it added any, for then the claims are out of date.  A loop
   that has got a claim from a goto around it gets its own in the next
   round.  */
bool
add_unwritten_loops (function *fn, source_function *function)
{
  int before = function->loops.n;
  std::set<int> changed;
  for (class loop *loop : loops_list (fn, 0))
    {
      const claim &own = claim_of (loop);
      if (changed.contains (loop_outer (loop)->num))
        changed.insert (loop->num);
      if ((own.loop && !own.surplus) || changed.contains (loop->num))
        continue;
      int n = function->loops.n;
      ir_position label = first_label ({ loop->header });
      if (label.file && !is_scalarized (loop) && jumps_back (loop))
        add_goto_loop (function, label, blocks_of (loop), own.loop);
      else if (lang_GNU_Fortran ()
               && !(own.loop && source_loop_has_parts (own.loop)))
        add_array_loop (function, loop);
      if (function->loops.n > n)
        changed.insert (loop->num);
    }
  return function->loops.n > before;
}

void
add_tangles (function *fn, source_function *function)
{
  for (const tangle &each : find_tangles (fn))
    {
      source_loop *loop = each.source.loop;
      ir_position label = first_label (each.blocks);
      if (label.file && (!loop || loop == claim_of (each.around).loop))
        add_goto_loop (function, label, each.blocks, loop);
    }
  for (const tangle &each : find_tangles (fn))
    if (each.source.loop)
      each.source.loop->fate = FATE_LOOP;
}

/* A loop statement whose way back leads to the header of the loop around it
   is no loop of its own to GCC.  */
void
note_merged (class loop *loop, source_loop *source)
{
  for (edge e : loop->header->preds)
    {
      gimple *last = gsi_stmt (gsi_last_nondebug_bb (e->src));
      if (!flow_bb_inside_loop_p (loop, e->src) || !last)
        continue;
      for (source_loop *inner = loop_around (
               source->function, position_of (gimple_location (last)));
           inner && inner != source; inner = inner->parent)
        if (inner->fate == FATE_NO_LOOP)
          inner->fate = FATE_MERGED;
    }
}

void
find_loops (function *fn, source_function *function)
{
  for (class loop *loop : loops_list (fn, 0))
    if (lang_GNU_Fortran () && is_scalarized (loop))
      add_array_loop (function, loop);
  for (class loop *loop : loops_list (fn, 0))
    {
      gimple *test = lang_GNU_Fortran () ? loop_test (loop) : nullptr;
      source_loop *array = loop_around (
          function, position_of (test ? gimple_location (test) : 0));
      int depth = 0;
      for (class loop *outer = loop; outer->num && is_scalarized (outer);
           outer = loop_outer (outer))
        depth++;
      if (array && array->kind == KIND_ARRAY)
        array->levels = std::max (array->levels, depth);
    }
  do
    locate_loops (fn);
  while (add_unwritten_loops (fn, function));
  FOR_EACH (loop, function->loops)
    loop->fate = std::max (loop->fate, FATE_NO_LOOP);
  add_tangles (fn, function);
  locate_loops (fn);
  for (class loop *loop : loops_list (fn, LI_FROM_INNERMOST))
    if (claim_of (loop).loop && !claim_of (loop).surplus)
      {
        claim_of (loop).loop->fate = FATE_LOOP;
        note_merged (loop, claim_of (loop).loop);
        survey_variables (loop, claim_of (loop).loop);
      }
}

const char *
symbol_of (tree decl)
{
  cgraph_node *node = cgraph_node::get (decl);
  if (node && node->alias)
    decl = node->ultimate_alias_target ()->decl;
  const char *name = IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (decl));
  return kept_text (name + (name[0] == '*'));
}

/* A function whose address is passed on, as that of an OpenMP region is, may
   be called from there.  */
void
add_calls (gcall *call, instance *caller, source_loop *loop)
{
  std::vector<tree> callees = { gimple_call_fndecl (call) };
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    if (TREE_CODE (gimple_call_arg (call, i)) == ADDR_EXPR)
      callees.push_back (TREE_OPERAND (gimple_call_arg (call, i), 0));
  for (tree callee : callees)
    if (callee && TREE_CODE (callee) == FUNCTION_DECL)
      {
        source_call *record = NEW_IN (&findings_pool, source_call, 1);
        *record = { symbol_of (callee), position_of (gimple_location (call)),
                    loop };
        PUSH_IN (&findings_pool, caller->calls, record);
      }
}

source_loop *
source_around (basic_block bb)
{
  class loop *loop = bb->loop_father;
  while (loop->num && !claim_of (loop).loop)
    loop = loop_outer (loop);
  return claim_of (loop).loop;
}

void
add_instance (function *fn, source_function *function)
{
  instance *added = instances[DECL_UID (fn->decl)]
      = NEW_IN (&findings_pool, instance, 1);
  added->symbol = symbol_of (fn->decl);
  added->external = TREE_PUBLIC (fn->decl);
  PUSH_IN (&findings_pool, function->instances, added);
  std::map<source_loop *, int> costs;
  basic_block bb = nullptr;
  FOR_EACH_BB_FN (bb, fn)
    for_each_statement (
        { bb },
        [&] (gimple *stmt)
          {
            source_loop *loop
                = function->system ? nullptr : source_around (bb);
            costs[loop] += estimate_num_insns (stmt, &eni_time_weights);
            if (is_gimple_call (stmt))
              add_calls (as_a<gcall *> (stmt), added, loop);
          });
  for (const auto &cost : costs)
    if (cost.first)
      cost.first->cost = std::max ({ cost.first->cost, cost.second, 1 });
  added->cost = costs[nullptr];
  if (!function->system && arguments.json_folder)
    added->sharing = survey_sharing (fn);
}

/* OpenMP regions and coroutines are cut out of the function that has their
   loops.  */
void
find_owner (function *fn)
{
  basic_block bb = nullptr;
  FOR_EACH_BB_FN (bb, fn)
    for_each_statement (
        { bb },
        [fn] (gimple *stmt)
          {
            ir_position position = position_of (gimple_location (stmt));
            for (int i = source_functions.n;
                 i-- > 0 && !is_gimple_call (stmt) && !source_of (fn->decl);)
              if (loop_around (source_functions.at[i], position))
                share_source (fn->decl, source_functions.at[i]);
          });
}

} // namespace

bool
survey_wanted (function *fn)
{
  return reporting () || source_of (fn->decl)
         || (source_functions.n && DECL_ARTIFICIAL (fn->decl))
         || (lang_GNU_Fortran () && has_fortran_directives (fn));
}

bool
survey_function (function *fn)
{
  if (DECL_ARTIFICIAL (fn->decl) && !source_of (fn->decl)
      && !is_in_system_header (DECL_SOURCE_LOCATION (fn->decl)))
    find_owner (fn);
  source_function *function = add_source (fn->decl);
  if (lang_GNU_Fortran ())
    survey_fortran_syntax (fn);
  else if (!function->end.file)
    function->end = position_of (fn->function_end_locus);
  if (!function->system)
    find_loops (fn, function);
  if (reporting ())
    add_instance (fn, function);
  survey_assign_keys (function);
  if (has_directives (function) || (flag_generate_lto && function->loops.n))
    preserve_source (fn->decl);
  if (lookup_attribute ("no_doall", DECL_ATTRIBUTES (fn->decl)))
    FOR_EACH (loop, function->loops)
      loop->directives |= IR_OFF;
  bool required = false;
  FOR_EACH (loop, function->loops)
    required |= (loop->directives & IR_REQUIRE) != 0;
  return required;
}

instance *
instance_of (tree decl)
{
  for (tree each : { decl, DECL_ORIGIN (decl) })
    if (instances.contains (DECL_UID (each)))
      return instances[DECL_UID (each)];
  return nullptr;
}
