/* Match GCC's loops with those of the source, by where their statements are.

   The branches of a loop, without those of the loops inside it, all lie in the
   source loop that it came from, and in no smaller one.  Their blocks tell
   which inlined copy it is.  Where the branches do not decide, as in
   "for (;;)", the other statements do.  */

#include "plugin/locate.h"

#include "plugin/lift.h"
#include "plugin/reports.h"

namespace
{

std::vector<claim> claims; /* By the number of the loop.  */

typedef std::vector<location_t> location_list;

/* Of the statements, or just the BRANCHES, in those BLOCKS that are directly
   in AROUND.  */
location_list
own_locations (const block_list &blocks, class loop *around, bool branches)
{
  location_list locations;
  for (basic_block bb : blocks)
    for (gimple_stmt_iterator at
         = branches ? gsi_last_nondebug_bb (bb) : gsi_start_bb (bb);
         bb->loop_father == around && !gsi_end_p (at); gsi_next (&at))
      {
        gimple *stmt = gsi_stmt (at);
        bool is_branch = is_a<gcond *> (stmt) || is_a<gswitch *> (stmt);
        bool acts = is_gimple_call (stmt) || is_a<gasm *> (stmt)
                    || (is_gimple_assign (stmt) && !gimple_clobber_p (stmt));
        if ((is_branch || (acts && !branches))
            && LOCATION_LOCUS (gimple_location (stmt)) > BUILTINS_LOCATION)
          locations.push_back (gimple_location (stmt));
      }
  return locations;
}

source_loop *
common_loop (source_loop *a, source_loop *b)
{
  while (a && b && a != b)
    if (source_loop_depth (a) > source_loop_depth (b))
      a = a->parent;
    else
      b = b->parent;
  return a == b ? a : nullptr;
}

/* The innermost source loop around all LOCATIONS.  */
claim
enclosing (const location_list &locations)
{
  claim found;
  std::vector<std::vector<frame>> paths;
  for (location_t location : locations)
    {
      paths.push_back (frames_of (location));
      if (paths.size () == 1)
        found.frames = paths[0];
      while (found.frames.size () > paths.back ().size ()
             || found.scope ()
                    != paths.back ()[found.frames.size () - 1].scope)
        found.frames.pop_back ();
    }
  for (; !found.frames.empty (); found.frames.pop_back ())
    {
      source_function *function = source_of (found.frames.back ().decl);
      if ((found.foreign = !function || function->system))
        break;
      bool first = true;
      for (const std::vector<frame> &path : paths)
        {
          ir_position at
              = position_of (path[found.frames.size () - 1].location);
          source_loop *own = loop_around (function, at);
          /* GCC places the checks of contracts there.  */
          if (!own && compare_positions (at, function->end) == 0)
            continue;
          found.loop = std::exchange (first, false)
                           ? own
                           : common_loop (found.loop, own);
        }
      if (found.loop)
        break;
    }
  return found;
}

/* The tallest claim of a loop directly in LOOP that equals OWN, or null.  */
const claim *
rival (class loop *loop, const claim &own)
{
  const claim *tallest = nullptr;
  for (class loop *inner = loop->inner; inner && own.loop; inner = inner->next)
    if (claims[inner->num] == own
        && (!tallest || claims[inner->num].height > tallest->height))
      tallest = &claims[inner->num];
  return tallest;
}

/* Can the tests of the loop around LOOP lie where LOOP's do?  gfortran places
   those of "do concurrent" at its last statement, and at link time all of a
   macro is at one position.  */
bool
hides_parent (const source_loop *loop)
{
  return loop->parent
         && (source_loop_has_parts (loop->parent)
             || compare_places (loop->parent->first, loop->first) == 0);
}

bool
only_starts (const location_list &locations, const source_loop *inner)
{
  return std::ranges::all_of (
      locations,
      [inner] (location_t location)
        {
          return inner->test_last.file
                 && compare_places (position_of (location), inner->test_last)
                        <= 0;
        });
}

claim
find_claim (class loop *loop)
{
  block_list blocks = blocks_of (loop);
  location_list branches = own_locations (blocks, loop, true);
  claim own = enclosing (branches);
  if ((own.loop && !rival (loop, own)) || (own.foreign && !reporting ()))
    return own;
  location_list all = own_locations (blocks, loop, false);
  own = all.empty () && loop->inner ? claims[loop->inner->num]
                                    : enclosing (all);
  const claim *inner = rival (loop, own);
  if (!inner)
    return own;
  own.height = inner->height + 1;
  if (own.height > own.loop->levels
      && (hides_parent (own.loop)
          || (branches.empty () && only_starts (all, own.loop))))
    {
      own.loop = own.loop->parent;
      own.height = 1;
    }
  return own;
}

/* The blocks on the ways from the target of BACK to its source.  */
block_list
cycle_of (edge back, class loop *around, const std::vector<int> &order)
{
  std::set<int> reach[2];
  for (bool forward : { false, true })
    for (block_list pending = { forward ? back->dest : back->src };
         !pending.empty ();)
      {
        basic_block bb = pending.back ();
        pending.pop_back ();
        if (order[bb->index] < order[back->dest->index]
            || !flow_bb_inside_loop_p (around, bb)
            || !reach[forward].insert (bb->index).second)
          continue;
        for (edge e : forward ? bb->succs : bb->preds)
          pending.push_back (forward ? e->dest : e->src);
      }
  block_list blocks;
  for (int index : reach[0])
    if (reach[1].count (index))
      blocks.push_back (BASIC_BLOCK_FOR_FN (cfun, index));
  return blocks;
}

bool
is_turned_off (gimple *test)
{
  for (const frame &each : frames_of (test ? gimple_location (test) : 0))
    if (lookup_attribute ("no_doall", DECL_ATTRIBUTES (each.decl)))
      return true;
  return false;
}

/* The user's word must never reach the wrong loop.  So the test of the loop
   must be that in the header, and no other loop may stand at that place.  */
bool
is_surely (class loop *loop, const claim &own)
{
  const source_loop *source = own.loop;
  if (own.surplus || source_loop_has_parts (source))
    return source->kind == KIND_DO_CONCURRENT || source->kind == KIND_FORALL
               ? own.height <= source->levels
               : !own.surplus;
  gimple *test = loop_test (loop);
  if (!test || !source->test_first.file || own.height > 1)
    return false;
  ir_position at = position_of (gimple_location (test)),
              first = source->test_first, last = source->test_last;
  first.handle = last.handle = 0;
  return compare_places (first, at) <= 0 && compare_places (at, last) <= 0;
}

} // namespace

void
locate_loops (function *fn)
{
  claims.clear ();
  if (!source_functions.n && !in_lto_p)
    return;
  claims.resize (number_of_loops (fn));
  for (class loop *loop : loops_list (fn, LI_FROM_INNERMOST))
    {
      claim &own = claims[loop->num] = find_claim (loop);
      own.surplus = false;
      for (class loop *inner = loop->inner; inner; inner = inner->next)
        claims[inner->num].surplus = own.loop && claims[inner->num] == own;
    }
}

const claim &
claim_of (class loop *loop)
{
  static const claim none;
  return static_cast<size_t> (loop->num) < claims.size () ? claims[loop->num]
                                                          : none;
}

std::vector<tangle>
find_tangles (function *fn)
{
  std::vector<tangle> tangles;
  std::vector<int> order = block_order (fn);
  basic_block bb = nullptr;
  FOR_EACH_BB_FN (bb, fn)
    for (edge e : bb->preds)
      if (!(e->flags & EDGE_ABNORMAL) && enters_tangle (e, order))
        {
          class loop *around
              = find_common_loop (e->src->loop_father, bb->loop_father);
          block_list blocks = cycle_of (e, around, order);
          tangles.push_back (
              { blocks, around,
                enclosing (own_locations (blocks, around, true)) });
        }
  return tangles;
}

unsigned
loop_directives (class loop *loop)
{
  unsigned directives = is_turned_off (loop_test (loop)) ? IR_OFF : 0;
  const claim &own = claim_of (loop);
  if (!own.loop)
    return directives;
  FOR_EACH (other, own.loop->function->loops)
    if (other->parent == own.loop->parent
        && compare_places (other->first, own.loop->first) == 0)
      directives |= other->directives & IR_OFF;
  directives |= own.loop->directives & IR_REQUIRE;
  return own.loop->directives & IR_INDEPENDENT && is_surely (loop, own)
             ? directives | IR_INDEPENDENT
             : directives;
}
