/* Search for a band of skewed and shifted rows: Lamport's hyperplanes (The
   Parallel Execution of DO Loops, 1974), for statements in different loops.

   Each row takes one loop of the deepest unit.  Every other unit lines up the
   loop, if any, whose distances from the rest stay bounded.  What still runs
   backward is cured by adding multiples of the earlier rows, as few as will
   do, and by shifting units against each other, which is a shortest-path
   problem. For "b[i] = f (a[i - 1], a[i + 1]); a[i] = g (b[i - 1], b[i + 1])"
   under t, that gives 2t + i and 2t + i + 1.

   isl's scheduler finds more kinds of rows, but solves one integer program
   over all the edges at once, and takes most of a minute on a dozen
   statements. Here each question is about one edge.  */

#include "passes/plan/plan.h"

#include <isl/ilp.h>
#include <isl/space.h>
#include <isl/val.h>

enum
{
  MAX_UNITS = 40,
  MAX_SKEW = 8,
  MAX_SHIFT = 8,
  NO_LOOP = -1,
  UNPLACED = -2
};

/* An affine function of a unit's counters.  */
struct sum
{
  int factors[MODEL_MAX_DEPTH];
  int constant;
};

struct member
{
  struct unit unit;
  unsigned used;                  /* Loops that lead an earlier row.  */
  struct sum rows[BAND_MAX_DIMS]; /* The last is the one being sought.  */
  int loop;                       /* That leads it.  */
};

struct search
{
  struct planner *planner;
  struct band *band;
  VEC (struct member *)
  members;                   /* The deepest, then each next to an earlier.  */
  struct member **member_of; /* By statement.  */
  int skews[BAND_MAX_DIMS];  /* The multiple of each earlier row.  */
  int *least;                /* By edge, its least distance in the new row.  */
};

static void
set_loop (const struct search *search, struct member *member, int loop)
{
  struct sum sum = { { 0 }, 0 };
  for (int dim = 0; dim < search->band->n_dims; dim++)
    {
      for (int i = 0; i < MODEL_MAX_DEPTH; i++)
        sum.factors[i] += search->skews[dim] * member->rows[dim].factors[i];
      sum.constant += search->skews[dim] * member->rows[dim].constant;
    }
  if (loop >= 0)
    sum.factors[loop]++;
  member->rows[search->band->n_dims] = sum;
  member->loop = loop;
}

static __isl_give isl_aff *
add_sum (__isl_take isl_aff *aff, const struct sum *sum, int sign, int first,
         int n)
{
  for (int i = 0; i < n; i++)
    aff = isl_aff_add_coefficient_si (aff, isl_dim_in, first + i,
                                      sign * sum->factors[i]);
  return isl_aff_add_constant_si (aff, sign * sum->constant);
}

/* Set *LEAST to the least distance of EDGE in the new row.  Returns false if
   no shift could make up for it.  */
static bool
least_distance (const struct search *search, const struct edge *edge,
                int *least)
{
  const struct member *from = search->member_of[edge->from->id],
                      *to = search->member_of[edge->to->id];
  int dim = search->band->n_dims, n_from = place_depth (&edge->from->place);
  isl_set *pairs = isl_set_flatten (isl_map_wrap (isl_map_copy (edge->pairs)));
  isl_aff *distance
      = add_sum (isl_aff_zero_on_domain_space (isl_set_get_space (pairs)),
                 &from->rows[dim], -1, 0, n_from);
  distance = add_sum (distance, &to->rows[dim], 1, n_from,
                      place_depth (&edge->to->place));
  isl_val *value = isl_set_min_val (pairs, distance);
  bool bounded = isl_val_is_int (value) == isl_bool_true
                 && isl_val_cmp_si (value, from == to ? 0 : -MAX_SHIFT) >= 0;
  *least = bounded && isl_val_cmp_si (value, INT16_MAX) < 0
               ? (int)isl_val_get_num_si (value)
               : INT16_MAX;
  isl_val_free (value);
  isl_aff_free (distance);
  isl_set_free (pairs);
  return bounded;
}

/* Lead MEMBER's row with LOOP, if that suits the members placed so far.  */
static bool
try_loop (struct search *search, struct member *member, int loop)
{
  edge_list edges = search->band->group.edges;
  set_loop (search, member, loop);
  for (int i = 0; i < edges.n; i++)
    {
      const struct member *from = search->member_of[edges.at[i]->from->id],
                          *to = search->member_of[edges.at[i]->to->id];
      if ((from == member || to == member) && from->loop != UNPLACED
          && to->loop != UNPLACED
          && !least_distance (search, edges.at[i], &search->least[i]))
        return false;
    }
  return true;
}

/* A loop of its own is best, and one that it has used is next, since a
   statement after an inner loop belongs at that loop's end.  */
static bool
place (struct search *search, struct member *member)
{
  int first = search->band->group.depth;
  for (int loop = first; loop < member->unit.depth; loop++)
    if (!(member->used >> loop & 1) && try_loop (search, member, loop))
      return true;
  if (member->unit.depth == search->members.at[0]->unit.depth)
    return false;
  for (int loop = member->unit.depth; loop-- > first;)
    if (member->used >> loop & 1 && try_loop (search, member, loop))
      return true;
  return try_loop (search, member, NO_LOOP);
}

/* Shift the members until no distance is negative, as Bellman and Ford do.  */
static bool
shift (struct search *search)
{
  edge_list edges = search->band->group.edges;
  int *shifts = NEW_ARRAY (int, search->planner->model->statements.n);
  bool changed = true;
  for (int round = 0; changed && round <= search->members.n; round++)
    {
      changed = false;
      for (int i = 0; i < edges.n; i++)
        {
          int *from = &shifts[search->member_of[edges.at[i]->from->id]
                                  ->unit.statements.at[0]
                                  ->id];
          int *to = &shifts[search->member_of[edges.at[i]->to->id]
                                ->unit.statements.at[0]
                                ->id];
          changed |= *to < *from - search->least[i];
          *to = *to < *from - search->least[i] ? *from - search->least[i]
                                               : *to;
        }
    }
  FOR_EACH (member, search->members)
    member->rows[search->band->n_dims].constant
        += shifts[member->unit.statements.at[0]->id];
  return !changed;
}

/* Is there a row with the present skews that the deepest unit leads with
   LOOP?  */
static bool
try_row (struct search *search, int loop)
{
  FOR_EACH (member, search->members)
    member->loop = UNPLACED;
  FOR_EACH (member, search->members)
    if (member == search->members.at[0] ? !try_loop (search, member, loop)
                                        : !place (search, member))
      return false;
  return shift (search);
}

/* More skew never hurts, so the most is tried early and then whittled down. */
static bool
find_skews (struct search *search, int loop)
{
  int n = search->band->n_dims;
  for (int dim = 0; dim < n; dim++)
    search->skews[dim] = 0;
  if (try_row (search, loop))
    return true;
  for (int dim = 0; dim < n; dim++)
    search->skews[dim] = MAX_SKEW;
  if (n == 0 || !try_row (search, loop))
    return false;
  for (int dim = n; dim-- > 0;)
    for (search->skews[dim] = 0;
         !try_row (search, loop) && search->skews[dim] < MAX_SKEW;)
      search->skews[dim]++;
  search->band->skewed = true;
  return true;
}

static bool
add_row (struct search *search)
{
  struct band *band = search->band;
  row row = row_new (search->planner);
  FOR_EACH (statement, band->group.statements)
    {
      struct member *member = search->member_of[statement->id];
      int depth = place_depth (&statement->place);
      isl_aff *zero = isl_aff_zero_on_domain_space (isl_space_set_alloc (
          search->planner->model->ctx, 0, (unsigned)depth));
      row_set (search->planner, row, statement,
               add_sum (zero, &member->rows[band->n_dims], 1, 0, depth));
      member->used |= member->loop >= 0 ? 1U << member->loop : 0;
    }
  return band_extend (band, row);
}

static void
enlist (struct search *search, struct statement *statement)
{
  if (search->member_of[statement->id])
    return;
  struct member *member = NEW (struct member);
  member->unit = unit_of (search->planner, search->band->group, statement);
  FOR_EACH (part, member->unit.statements)
    search->member_of[part->id] = member;
  PUSH (search->members, member);
}

static void
enlist_all (struct search *search)
{
  struct group group = search->band->group;
  struct statement *deepest = group.statements.at[0];
  FOR_EACH (statement, group.statements)
    if (unit_of (search->planner, group, statement).depth
        > unit_of (search->planner, group, deepest).depth)
      deepest = statement;
  enlist (search, deepest);
  for (int i = 0; i < search->members.n; i++)
    FOR_EACH (edge, group.edges)
      if (search->member_of[edge->from->id] == search->members.at[i]
          || search->member_of[edge->to->id] == search->members.at[i])
        {
          enlist (search, edge->from);
          enlist (search, edge->to);
        }
  FOR_EACH (statement, group.statements)
    enlist (search, statement);
}

struct band *
band_by_search (struct planner *planner, struct group group)
{
  struct search search
      = { .planner = planner,
          .band = NEW (struct band),
          .least = NEW_ARRAY (int, group.edges.n),
          .member_of
          = NEW_ARRAY (struct member *, planner->model->statements.n) };
  search.band->group = group;
  enlist_all (&search);
  if (!search.members.at || search.members.n > MAX_UNITS)
    return nullptr;
  for (int loop = group.depth; loop < search.members.at[0]->unit.depth
                               && search.band->n_dims < BAND_MAX_DIMS;
       loop++)
    if (find_skews (&search, loop) && !add_row (&search))
      break;
  return search.band->n_dims ? search.band : nullptr;
}
