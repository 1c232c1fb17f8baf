/* Work out each node's share of the program's work.

   A node's own work is its runs times its cost.  The runs are counted, or else
   estimated from the top down: a function that nothing calls runs once, and a
   loop multiplies the runs around it by its trips.  A function's work is then
   charged to its callers in proportion to their calls, as gprof does.  */

#include "tools/input/program.h"

#include <math.h>

enum
{
  LEAST_ASSUMED_TRIPS = 100
};

/* Keeps the sums finite, however deep the loops and calls go.  */
static const double most_runs = 1e200;

/* The largest constant is the best guess at the size of the problem.  */
static double
assumed_trips (const struct program *program)
{
  double trips = LEAST_ASSUMED_TRIPS;
  FOR_EACH (loop, program->loops)
    trips = fmax (trips, loop->trips);
  return trips;
}

static double
runs_around (const struct node *node)
{
  double runs = !node->in.n;
  FOR_EACH (edge, node->in)
    runs += edge->from->runs;
  return runs;
}

static void
estimate_runs (struct program *program)
{
  double assumed = assumed_trips (program);
  FOR_EACH (node, program->nodes)
    {
      double trips = !node->loop                          ? 1
                     : node->loop->trips >= 0             ? node->loop->trips
                     : node->loop->status == LOOP_REMOVED ? 1
                                                          : assumed;
      node->runs = fmin (runs_around (node) * trips, most_runs);
      node->work = node->runs * node->cost;
    }
}

static void
take_profile (struct program *program)
{
  FOR_EACH (node, program->nodes)
    {
      node->runs = fmax (node->counted[0], node->counted[1]);
      node->work = node->runs * node->cost;
    }
}

/* A loop without counts passes as cold, which is right only if it is so.  */
static void
note_uncounted (struct program *program)
{
  const struct file *first = nullptr;
  int files = 0;
  FOR_EACH (file, program->files)
    {
      bool counted = !file->loops.n || file->counts.n;
      FOR_EACH (loop, file->loops)
        counted |= program->basis == BASIS_PROFILE
                   && (loop->node.extent.unit->profiled || loop->node.runs);
      first = first || counted ? first : file;
      files += !counted;
    }
  if (first)
    APPEND (program->notes,
            FORMAT ("the profile lacks %d file%s with loops, taken as never "
                    "run: %s%s",
                    files, plural (files), first->name,
                    files > 1 ? " and others" : ""));
}

static void
weigh_edges (const struct program *program, struct node *node)
{
  double total = 0;
  FOR_EACH (edge, node->in)
    total += edge->weight
        = program->basis == BASIS_GCOV && edge->line
              ? line_count (edge->from->place.file, edge->line)
              : edge->from->runs;
  FOR_EACH (edge, node->in)
    edge->weight = total > 0 ? edge->weight / total : 1.0 / node->in.n;
}

static bool
runs_in_parallel (const struct loop *loop, const void *)
{
  return loop->parallel || loop->threaded;
}

static void
add_up_shares (struct program *program)
{
  double *covered = part_under (program, runs_in_parallel, nullptr);
  for (int i = program->nodes.n - 1; i >= 0 && program->work > 0; i--)
    {
      struct node *node = program->nodes.at[i];
      node->covered = covered[i];
      node->share = node->work / program->work;
      program->parallel_share += node->share * node->covered;
      FOR_EACH (edge, node->out)
        {
          node->share += edge->weight * edge->to->share;
          node->parallel_share += edge->weight * edge->to->parallel_share;
        }
      if (node->loop && runs_in_parallel (node->loop, nullptr))
        node->parallel_share = node->share;
    }
}

static int
hotter_first (const void *left, const void *right)
{
  const struct node *a = &(*(struct loop *const *)left)->node;
  const struct node *b = &(*(struct loop *const *)right)->node;
  if (a->share != b->share)
    return a->share > b->share ? -1 : 1;
  int order = compare_places (a->place, b->place);
  return order ? order : a->order - b->order;
}

static void
count_runs (struct program *program, const char *gcov_folder,
            const char *gcov_tool)
{
  const char *profile = gcov_folder;
  FOR_EACH (unit, program->units)
    profile = !profile && unit->profiled ? unit->path : profile;
  program->basis = gcov_folder ? BASIS_GCOV
                   : profile   ? BASIS_PROFILE
                               : BASIS_ESTIMATE;
  if (!profile)
    {
      estimate_runs (program);
      return;
    }
  if (gcov_folder)
    read_gcov (program, gcov_folder, gcov_tool);
  else
    take_profile (program);

  bool ran = !program->loops.n;
  FOR_EACH (loop, program->loops)
    ran |= loop->node.runs > 0;
  if (!ran)
    fail ("%s: the profile matches nothing: no loop of the reports ran in it",
          profile);
  note_uncounted (program);
}

void
program_weigh (struct program *program, const char *gcov_folder,
               const char *gcov_tool)
{
  count_runs (program, gcov_folder, gcov_tool);
  settle_deferred (program);
  program->work = program->loose_work;
  FOR_EACH (node, program->nodes)
    {
      if (node->loop && node->loop->status == LOOP_REMOVED)
        node->work = 0;
      program->work += node->work;
      weigh_edges (program, node);
    }
  add_up_shares (program);
  SORT (program->loops, hotter_first);
}
