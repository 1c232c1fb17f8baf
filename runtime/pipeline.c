/* Run the rows of an ordered stage as a wavefront.
   SPDX-License-Identifier: MIT

   Workers claim rows in order, and run each from left to right.  A tile starts
   when all earlier rows have passed its right edge.  Rows have different
   ranges, so progress is a coordinate of the second dimension, and it is
   transitive: a row publishes X when it and all rows before it have run every
   iteration left of X.  A row that waits passes on what it learns, and it ends
   only after the row before, so each row watches one counter.

   With W workers at most W rows are under way, and W + 1 counters make a ring.
   A row resets its predecessor's counter as it ends, being its only reader.

   One preempted worker stalls all later rows.  The caller therefore settles
   the site's account after each of its rows, and goes on alone during a
   rest.  */

#include "team.h"

#define NOT_STARTED INT64_MIN
#define FINISHED INT64_MAX

enum
{
  /* Rows per worker: at least, and if the dimension has no size.  */
  MIN_ROWS = 2,
  UNSIZED_ROWS = 4,
  /* Tiles in a row, per worker, so that a row need not wait for the last.  */
  MIN_COLUMNS = 2,
  GOOD_COLUMNS = 4,
  /* Filling the pipeline should take about one part in this many.  */
  FILL_RATIO = 32
};

void
doall_rt_plan_pipeline (const struct doall_rt_team *team, struct job *job,
                        const int64_t range[2], int n_workers)
{
  const struct doall_rt_dim *dim = &job->stage->dims[0];
  int64_t n = n_workers;
  /* With a multiple of N, no worker is idle during the last rows.  */
  int64_t n_rows = max (round_up (doall_rt_fewest_tiles (dim, range), n),
                        (dim->size > 0 ? MIN_ROWS : UNSIZED_ROWS) * n);
  job->rows = doall_rt_cut (dim, range, n_rows);

  /* The last worker starts about N - 1 tiles late, and runs 1 / N of all.  */
  job->n_columns
      = max (GOOD_COLUMNS * n, FILL_RATIO * n * (n - 1) / job->rows.n);
  if (!forced (team))
    job->n_columns = clamp (job->stage->work / job->rows.n / GRAIN,
                            MIN_COLUMNS * n, job->n_columns);
}

/* A row under way.  */
struct row
{
  _Atomic int64_t *before, *own;
  /* The latest value read from BEFORE.  */
  int64_t seen;
  int64_t waited;
};

/* Wait until the earlier rows have passed GOAL.  ROW itself has nothing more
   to run left of POSITION.  */
static void
await_progress (struct row *row, int64_t position, int64_t goal)
{
  if (row->seen >= goal || (row->seen = LOAD (row->before, acquire)) >= goal)
    return;
  int64_t start = now (), published = LOAD (row->own, relaxed);
  int turns = 0;
  do
    {
      if (min (row->seen, position) > published)
        {
          published = min (row->seen, position);
          STORE (row->own, published, release);
        }
      relax (&turns);
    }
  while ((row->seen = LOAD (row->before, acquire)) < goal);
  row->waited += now () - start;
}

static void
run_tiles (struct walk *walk, struct row *row, int64_t n_columns)
{
  const struct doall_rt_dim *dim = &walk->stage->dims[1];
  int64_t *range = &walk->box[2];
  struct cut tiles = doall_rt_cut (
      dim, range, max (doall_rt_fewest_tiles (dim, range), n_columns));
  for (int64_t k = 0; k < tiles.n; k++)
    {
      get_part (&tiles, k, range);
      await_progress (row, range[0], range[1]);
      doall_rt_walk (walk, 2);
      STORE (row->own, range[1], release);
    }
}

/* Run row INDEX as worker ID.  Returns the time spent waiting.  */
static int64_t
run_row (struct crew *crew, int id, int64_t index)
{
  int ring = crew->n_workers + 1;
  struct row row = { .before = &crew->lanes[index % ring].progress,
                     .own = &crew->lanes[(index + 1) % ring].progress,
                     .seen = NOT_STARTED };
  struct walk walk;
  begin_task (crew, id, &walk);
  get_part (&crew->job.rows, index, walk.box);
  if (find_range (&walk, 1))
    run_tiles (&walk, &row, crew->job.n_columns);
  end_task (crew, id, index);

  await_progress (&row, FINISHED, FINISHED);
  STORE (row.before, NOT_STARTED, relaxed);
  STORE (row.own, FINISHED, release);
  return row.waited;
}

/* Returns the next row, or -1.  The chain of claims also orders the reset of a
   counter before its next use.  */
static int64_t
claim_row (struct crew *crew)
{
  int64_t left = LOAD (&crew->rows_left, relaxed);
  while (left > 0)
    if (atomic_compare_exchange_weak_explicit (&crew->rows_left, &left,
                                               left - 1, memory_order_acq_rel,
                                               memory_order_relaxed))
      return crew->job.rows.n - left;
  return -1;
}

int64_t
doall_rt_take_rows (struct crew *crew, int id)
{
  int64_t n = 0, index;
  for (; doall_rt_wanted (crew, id) && (index = claim_row (crew)) >= 0; n++)
    run_row (crew, id, index);
  return n;
}

/* The caller's part.  Returns the number of rows that it ran.  */
static int64_t
lead (struct doall_rt_team *team, int n_workers)
{
  int64_t n = 0, index, previous = -1, start = now ();
  int called = n_workers;
  for (; (index = claim_row (team->crew)) >= 0; n++, previous = index)
    {
      int64_t waited = run_row (team->crew, 0, index), end = now ();
      /* No row lies before the first, but others run beside it.  */
      doall_rt_account (team, end - start - waited, waited, 1,
                        index == 0 ? n_workers - 1 : index - previous - 1);
      start = end;
      int wanted
          = !forced (team) && doall_rt_resting (team->site) ? 1 : n_workers;
      if (wanted != called)
        doall_rt_post (team, PIPELINED_STAGE, called = wanted);
    }
  return n;
}

void
doall_rt_run_pipeline (struct doall_rt_team *team, const struct job *job,
                       int n_workers)
{
  struct crew *crew = team->crew;
  n_workers = min (n_workers, job->rows.n);

  doall_rt_begin_job (team, job);
  for (int k = 0; k <= team->n_workers; k++)
    STORE (&crew->lanes[k].progress, k == 0 ? FINISHED : NOT_STARTED, relaxed);
  STORE (&crew->rows_left, job->rows.n, release);
  doall_rt_post (team, PIPELINED_STAGE, n_workers);

  int64_t own = lead (team, n_workers);
  int64_t waited = doall_rt_end_job (team, job->rows.n - own);
  doall_rt_account (team, 0, waited, own, 0);
}
