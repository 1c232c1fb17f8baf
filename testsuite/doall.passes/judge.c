/* Compare a finding with the trace of its nest, pair of events by pair.  */

#include "testsuite/doall.passes/judge.h"

#include <string.h>

/* The pairs of events between two sites that one loop lists together.  */
struct traced_arc
{
  const struct site *from, *to;
  bool carried;
  int common, least[MAX_DEPTH], most[MAX_DEPTH];
  /* In lockstep, some pair is out of order; and is so by an inner loop, which
     no order of the statements can change.  */
  bool backward, reversed;
  bool tied; /* Some pair is in the same iteration of all inner loops.  */
  bool listed;
};

struct judge
{
  const struct affine_nest *nest;
  const struct finding *finding;
  int depth; /* Loops around the finding's.  */
  VEC (struct traced_arc *) arcs;
};

static const char *
kind_of (const struct traced_arc *arc)
{
  static const char *const kinds[2][2]
      = { { "RAR", "WAR" }, { "RAW", "WAW" } };
  return kinds[arc->from->is_write][arc->to->is_write];
}

static bool
is_inside (const struct judge *judge, const struct event *event)
{
  return event->site->depth > judge->depth
         && event->site->loops[judge->depth] == judge->finding->position.line;
}

/* Are A and B at one cell, in the loop, and in the same iterations of the
   outermost N loops?  */
static bool
meet (const struct judge *judge, const struct event *a, const struct event *b,
      int n)
{
  return a->cell == b->cell && is_inside (judge, a) && is_inside (judge, b)
         && memcmp (a->iterations, b->iterations, (size_t)n * sizeof (int))
                == 0;
}

static struct traced_arc *
find_arc (const struct judge *judge, int from, int to, bool carried)
{
  FOR_EACH (arc, judge->arcs)
    if (arc->from->line == from && arc->to->line == to
        && arc->carried == carried)
      return arc;
  return nullptr;
}

static void
add_pair (struct judge *judge, const struct event *a, const struct event *b)
{
  int common = 0, inner = 0;
  while (common < a->site->depth && common < b->site->depth
         && a->site->loops[common] == b->site->loops[common])
    common++;
  bool carried = a->iterations[judge->depth] != b->iterations[judge->depth];
  if (!carried && common > judge->depth + 1)
    return;
  struct traced_arc *known
      = find_arc (judge, a->site->line, b->site->line, carried);
  struct traced_arc *arc = known ? known : NEW (struct traced_arc);
  if (!known)
    {
      *arc = (struct traced_arc){
        .from = a->site, .to = b->site, .carried = carried, .common = common
      };
      PUSH (judge->arcs, arc);
    }
  for (int i = 0; i < common; i++)
    {
      int distance = b->iterations[i] - a->iterations[i];
      if (!known || distance < arc->least[i])
        arc->least[i] = distance;
      if (!known || distance > arc->most[i])
        arc->most[i] = distance;
      if (i > judge->depth && !inner)
        inner = distance;
    }
  arc->tied |= inner == 0;
  arc->reversed |= inner < 0;
  arc->backward |= inner ? inner < 0 : a->site->line >= b->site->line;
}

static void
trace_arcs (struct judge *judge)
{
  struct event **trace = judge->nest->trace.at;
  for (int i = 0; i < judge->nest->trace.n; i++)
    for (int j = i + 1; j < judge->nest->trace.n; j++)
      if (meet (judge, trace[i], trace[j], judge->depth))
        add_pair (judge, trace[i], trace[j]);
}

/* The signs from LEAST to MOST, as a mask of negative, zero and positive.  */
static int
signs_between (int least, int most)
{
  return (least < 0) | (least <= 0 && most >= 0) << 1 | (most > 0) << 2;
}

static int
signs_of (const char *direction)
{
  if (strcmp (direction, "*") == 0)
    return signs_between (-1, 1);
  return (strchr (direction, '>') != nullptr)
         | (strchr (direction, '=') != nullptr) << 1
         | (strchr (direction, '<') != nullptr) << 2;
}

static bool
distances_agree (const struct traced_arc *arc,
                 const struct dependence *dependence)
{
  if (dependence->distances.n != arc->common)
    return false;
  for (int i = 0; i < arc->common; i++)
    {
      struct distance distance = dependence->distances.at[i];
      bool constant = arc->least[i] == arc->most[i];
      int traced = signs_between (arc->least[i], arc->most[i]);
      int listed = signs_of (distance.direction);
      if (distance.constant ? !constant || distance.value != arc->least[i]
                            : constant)
        return false;
      if (listed != traced)
        return false;
    }
  return true;
}

static bool
complain (const struct judge *judge, const char *what, const char *kind,
          int from, int to)
{
  printf ("loop at %d: %s from %d to %d %s\n", judge->finding->position.line,
          kind, from, to, what);
  return false;
}

static bool
arcs_agree (const struct judge *judge)
{
  FOR_EACH (listed, judge->finding->dependences)
    {
      int from = listed->from.position.line, to = listed->to.position.line;
      struct traced_arc *arc = find_arc (judge, from, to, listed->carried);
      if (!arc || !listed->certain)
        return complain (judge, arc ? "is uncertain" : "does not occur",
                         listed->kind, from, to);
      if (strcmp (listed->kind, kind_of (arc)) != 0
          || !distances_agree (arc, listed))
        return complain (judge, "has the wrong kind or distance", listed->kind,
                         from, to);
      arc->listed = true;
    }
  FOR_EACH (arc, judge->arcs)
    if (!arc->listed)
      return complain (judge, "is not listed", kind_of (arc), arc->from->line,
                       arc->to->line);
  return true;
}

/* Has the finding a condition of KIND, on VARIABLE unless that is null?  */
static bool
has_condition (const struct finding *finding, enum condition_kind kind,
               const char *variable)
{
  FOR_EACH (condition, finding->conditions)
    if (condition->kind == kind
        && (!variable || strcmp (condition->variable, variable) == 0))
      return true;
  return false;
}

static bool
is_written (const struct judge *judge, const struct event *read)
{
  FOR_EACH (event, judge->nest->trace)
    if (event->site->is_write && meet (judge, event, read, judge->depth))
      return true;
  return false;
}

/* Does each read of a privatized cell follow a write of its iteration?  */
static bool
copies_suffice (const struct judge *judge)
{
  struct event **trace = judge->nest->trace.at;
  for (int i = 0; i < judge->nest->trace.n; i++)
    {
      const struct site *site = trace[i]->site;
      bool covered = site->is_write || !is_inside (judge, trace[i])
                     || !has_condition (judge->finding,
                                        CONDITION_PRIVATIZATION, site->array)
                     || !is_written (judge, trace[i]);
      for (int j = 0; j < i && !covered; j++)
        covered = trace[j]->site->is_write
                  && meet (judge, trace[j], trace[i], judge->depth + 1);
      if (!covered)
        return complain (judge, "reads a private copy that is not set", "RAW",
                         0, site->line);
    }
  return true;
}

/* The place in ORDER of the store of the statement that has SITE.  */
static int
rank_of (const struct judge *judge, const struct site *site,
         mention_list order)
{
  while (!site->is_write)
    site = judge->nest->sites.at[site->line];
  int rank = 0;
  while (rank < order.n && order.at[rank].position.line != site->line)
    rank++;
  return rank;
}

static bool
is_saved (const struct site *site, mention_list temporaries)
{
  for (int i = 0; i < temporaries.n; i++)
    if (temporaries.at[i].position.line == site->line)
      return true;
  return false;
}

/* Do the order and temporaries of a "reorder" make the arcs run forward, where
   no inner loop does?  */
static bool
order_works (const struct judge *judge)
{
  FOR_EACH (condition, judge->finding->conditions)
    FOR_EACH (arc, judge->arcs)
      if (condition->kind == CONDITION_REORDER && arc->tied
          && (arc->from->is_write || arc->to->is_write)
          && !(arc->carried
               && has_condition (judge->finding, CONDITION_PRIVATIZATION,
                                 arc->from->array))
          && !is_saved (arc->from, condition->temporaries)
          && rank_of (judge, arc->from, condition->order) + arc->from->is_write
                 > rank_of (judge, arc->to, condition->order))
        return complain (judge, "runs backward in the new order",
                         kind_of (arc), arc->from->line, arc->to->line);
  return true;
}

/* The classes that the trace allows, on the finding's conditions.  */
static unsigned
traced_classes (const struct judge *judge)
{
  unsigned classes = ALL_CLASSES;
  bool reorders = has_condition (judge->finding, CONDITION_REORDER, nullptr);
  FOR_EACH (arc, judge->arcs)
    {
      if (!arc->carried || (!arc->from->is_write && !arc->to->is_write)
          || has_condition (judge->finding, CONDITION_PRIVATIZATION,
                            arc->from->array))
        continue;
      classes &= ~CLASS_BIT (CLASS_MISM);
      if (arc->from->is_write)
        classes &= ~(CLASS_BIT (CLASS_SIDM) | CLASS_BIT (CLASS_MIDM));
      if (reorders ? arc->reversed || (arc->backward && arc->from == arc->to)
                   : arc->backward)
        classes &= ~CLASS_BIT (CLASS_SISM);
    }
  return classes;
}

static bool
classes_agree (const struct judge *judge)
{
  unsigned traced = traced_classes (judge);
  unsigned claimed = finding_classes (judge->finding);
  unsigned wrong = claimed ^ traced;
  for (int i = 0; i < N_CLASSES; i++)
    if (wrong & CLASS_BIT (i))
      printf ("loop at %d: %s is wrongly %s\n", judge->finding->position.line,
              class_keys[i], claimed & CLASS_BIT (i) ? "claimed" : "refused");
  return !wrong;
}

bool
finding_agrees (const struct affine_nest *nest, const struct finding *finding)
{
  struct judge judge
      = { .nest = nest, .finding = finding, .depth = finding->depth };
  trace_arcs (&judge);
  return arcs_agree (&judge) && copies_suffice (&judge) && order_works (&judge)
         && classes_agree (&judge);
}
