/* Find the hot loops that are not parallel.

   Work is settled if it is at or under a parallel loop, also through calls.
   The rest is handed up, from the inside out, until a loop has gathered enough
   of it to be hot.  That loop is the finding, unless most of its work is in
   parallel loops, as a time loop's is.  A loop around a finding that is
   stopped by the same thing joins that finding.

   A loop that the baseline knew as parallel is a finding as soon as it is not,
   and answers for all the work under it.  */

#include "tools/gate/gate.h"

/* Shares are sums of rounded terms.  */
static const double slack = 1e-9;

/* Each array is indexed by a node's order.  */
struct judge
{
  struct gate *gate;
  const struct entry **entries;
  struct finding **findings;
  double *under_parallel, *settled;
  double *left; /* The share that it hands up.  */
  VEC (struct finding *) all;
};

static bool
is_hot (const struct gate *gate, double share)
{
  return share >= gate->hot * (1 - slack);
}

static bool
is_whole (double part)
{
  return part > 1 - slack;
}

static bool
is_parallel (const struct loop *loop, const void *)
{
  return loop->parallel;
}

static bool
settles (const struct loop *loop, const void *data)
{
  const struct judge *judge = data;
  return loop->parallel || loop->threaded || judge->findings[loop->node.order];
}

static struct finding *
add_finding (struct judge *judge, struct loop *loop, const struct entry *entry,
             double share)
{
  struct finding *finding = MAKE (struct finding);
  *finding = (struct finding){ loop, entry, .share = share,
                               .accepted
                               = entry && entry->state == STATE_SEQUENTIAL };
  if (loop)
    finding->place = loop->node.place;
  else
    finding->place = (struct place){ program_file (judge->gate->program, ".",
                                                   judge->gate->baseline_path),
                                     .line = entry->line };
  APPEND (judge->all, finding);
  return finding;
}

static bool
has_regressed (const struct judge *judge, const struct entry *entry)
{
  const struct loop *loop = entry->loop;
  if (entry->state == STATE_SEQUENTIAL)
    return false;
  return !loop
         || !is_whole (entry->state == STATE_PARALLEL
                           ? judge->under_parallel[loop->node.order]
                           : loop->node.covered);
}

static void
check_baseline (struct judge *judge)
{
  FOR_EACH (entry, judge->gate->baseline)
    {
      struct loop *loop = entry->loop;
      if (loop && judge->entries[loop->node.order])
        continue;
      if (loop)
        judge->entries[loop->node.order] = entry;
      if (entry->state == STATE_SEQUENTIAL)
        judge->gate->outdated += !loop || is_whole (loop->node.covered);
      if (!has_regressed (judge, entry))
        continue;
      struct finding *finding
          = add_finding (judge, loop, entry, loop ? loop->node.share : 0);
      if (loop)
        judge->findings[loop->node.order] = finding;
    }
}

static bool
same_place (struct place a, struct place b)
{
  return a.file && a.file == b.file && a.line == b.line
         && a.column == b.column;
}

static bool
share_a_cause (const struct loop *outer, const struct loop *inner)
{
  pool_empty (&scratch);
  reason_list outers = loop_reasons (outer), inners = loop_reasons (inner);
  FOR_EACH (a, outers)
    FOR_EACH (b, inners)
      if (same_place (a->at, b->at) || equal (a->message, b->message)
          || (a->variable && equal (a->variable, b->variable)))
        return true;
  return false;
}

/* The hottest finding directly inside LOOP that has the same cause.  */
static struct finding *
finding_to_join (const struct judge *judge, const struct loop *loop)
{
  struct finding *best = nullptr;
  FOR_EACH (edge, loop->node.out)
    {
      struct finding *finding = judge->findings[edge->to->order];
      if (finding && finding->loop && (!best || finding->share > best->share)
          && share_a_cause (loop, finding->loop))
        best = finding;
    }
  return best;
}

/* OWN is the part of what LOOP has gathered that is its own work.  */
static void
judge_loop (struct judge *judge, struct loop *loop, double own)
{
  int order = loop->node.order;
  const struct entry *entry = judge->entries[order];
  double *left = &judge->left[order];
  bool accepted = entry && entry->state == STATE_SEQUENTIAL;
  bool hot = is_hot (judge->gate, *left) && *left >= loop->node.parallel_share;
  struct finding *joined = accepted ? nullptr : finding_to_join (judge, loop);
  if (joined)
    {
      joined->share += hot ? *left : own;
      *left = hot ? 0 : *left - own;
      judge->findings[order] = joined;
    }
  else if (hot || accepted)
    {
      judge->findings[order] = add_finding (judge, loop, entry, *left);
      *left = 0;
    }
}

static void
hand_up (struct judge *judge, struct node *node)
{
  double open = 1 - judge->settled[node->order];
  double own = node->work ? open * node->work / judge->gate->program->work : 0;
  judge->left[node->order] = own;
  FOR_EACH (edge, node->out)
    if (!is_whole (judge->settled[edge->to->order]))
      judge->left[node->order] += judge->left[edge->to->order] * edge->weight
                                  * open
                                  / (1 - judge->settled[edge->to->order]);
  if (node->loop && node->loop->status != LOOP_REMOVED)
    judge_loop (judge, node->loop, own);
}

static void
remember (struct gate *gate, struct loop *loop, enum state state)
{
  struct entry *entry = MAKE (struct entry);
  *entry = (struct entry){ .state = state, .loop = loop };
  APPEND (gate->today, entry);
}

static bool
is_inside_parallel (const struct judge *judge, const struct node *node)
{
  double part = 0;
  FOR_EACH (edge, node->in)
    part += edge->weight * judge->under_parallel[edge->from->order];
  return is_whole (part);
}

/* The outermost parallel loops, and the innermost of a wavefront.  */
static void
remember_parallel (const struct judge *judge, struct loop *loop)
{
  struct gate *gate = judge->gate;
  if (!is_hot (gate, loop->node.share)
      || is_inside_parallel (judge, &loop->node))
    return;
  if (loop->parallel)
    remember (gate, loop, STATE_PARALLEL);
  else if (loop->threaded
           && is_hot (gate, loop->node.work / gate->program->work))
    remember (gate, loop, STATE_THREADED);
}

static int
hotter_first (const void *left, const void *right)
{
  const struct finding *a = *(struct finding *const *)left;
  const struct finding *b = *(struct finding *const *)right;
  if (a->share != b->share)
    return a->share > b->share ? -1 : 1;
  return compare_places (a->place, b->place);
}

void
gate_judge (struct gate *gate)
{
  struct program *program = gate->program;
  int n = program->nodes.n;
  struct judge judge
      = { .gate = gate,
          .entries = MAKE_ARRAY (const struct entry *, n),
          .findings = MAKE_ARRAY (struct finding *, n),
          .under_parallel = part_under (program, is_parallel, nullptr),
          .left = MAKE_ARRAY (double, n) };
  entries_match (gate);
  check_baseline (&judge);
  judge.settled = part_under (program, settles, &judge);
  for (int i = n - 1; i >= 0; i--)
    if (!is_whole (judge.settled[i]))
      hand_up (&judge, program->nodes.at[i]);

  FOR_EACH (finding, judge.all)
    {
      gate->accepted += finding->accepted;
      if (!finding->accepted)
        APPEND (gate->findings, finding);
      if (!finding->entry)
        remember (gate, finding->loop, STATE_SEQUENTIAL);
    }
  SORT (gate->findings, hotter_first);
  FOR_EACH (loop, program->loops)
    remember_parallel (&judge, loop);
}
