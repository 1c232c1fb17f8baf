/* Share out the independent tasks of a stage.  SPDX-License-Identifier: MIT

   Each worker is dealt a contiguous share of the tasks, the same one whenever
   the stage recurs, so that it finds its data in its own cache.  It takes them
   from the front, and then takes from the back of the others' shares.  That
   balances triangles and uneven bodies, and covers for an absent worker.

   A share is one word, with its first task in the low half and one past its
   last in the high half.  Shares only shrink, so one round of them is
   enough.  */

#include "team.h"

enum
{
  /* Tasks per worker.  Tiles are made smaller than their size only to reach
     the minimum; beyond the maximum, a task holds several tiles.  */
  MIN_TASKS = 4,
  MAX_TASKS = 64
};

void
doall_rt_plan_parallel (const struct doall_rt_team *team, struct job *job,
                        const int64_t range[2], int n_workers)
{
  const struct doall_rt_stage *stage = job->stage;
  int64_t affordable = clamp (stage->work / (n_workers * GRAIN),
                              forced (team) ? MIN_TASKS : 2, MAX_TASKS);
  int64_t least = min (MIN_TASKS, affordable), each = affordable;
  if (stage->dims[0].size > 0)
    each = clamp (
        divide_up (doall_rt_fewest_tiles (&stage->dims[0], range), n_workers),
        least, affordable);

  job->rows = doall_rt_cut (&stage->dims[0], range, each * n_workers);
  job->n_columns = 1;
  if (job->rows.n < least * n_workers && stage->n_dims > 1
      && stage->dims[1].parallel)
    job->n_columns = divide_up (least * n_workers, job->rows.n);
}

/* Run the part COLUMN of the row that is in the box of WALK.  */
static void
run_column (struct walk *walk, int64_t column, int64_t n_columns)
{
  if (!find_range (walk, 1))
    return;
  struct cut columns
      = doall_rt_cut (&walk->stage->dims[1], &walk->box[2], n_columns);
  if (column >= columns.n)
    return;
  get_part (&columns, column, &walk->box[2]);
  doall_rt_walk_part (walk, 1);
}

static void
run_task (struct crew *crew, int id, int64_t task)
{
  const struct job *job = &crew->job;
  struct walk walk;
  begin_task (crew, id, &walk);
  if (job->n_columns > 1)
    {
      get_part (&job->rows, task / job->n_columns, walk.box);
      run_column (&walk, task % job->n_columns, job->n_columns);
    }
  else
    {
      get_part (&job->rows, task, walk.box);
      if (walk.stage->merge)
        walk.stage->tile (walk.context, walk.box, walk.scratch,
                          crew->slots + task * crew->slot_stride);
      else
        doall_rt_walk_part (&walk, 0);
    }
  end_task (crew, id, task);
}

/* Claim the first or else the last task of LANE.  Returns -1 if it has
   none.  */
static int64_t
claim (struct lane *lane, bool first)
{
  uint64_t share = LOAD (&lane->share, relaxed);
  for (;;)
    {
      uint32_t begin = share, end = share >> 32;
      if (begin == end)
        return -1;
      if (atomic_compare_exchange_weak_explicit (
              &lane->share, &share,
              first ? share + 1 : share - (UINT64_C (1) << 32),
              memory_order_acquire, memory_order_relaxed))
        return first ? begin : end - 1;
    }
}

int64_t
doall_rt_take_tasks (struct crew *crew, int id, int n_workers)
{
  int64_t n = 0, task;
  int owner = id;
  do
    {
      for (; (task = claim (&crew->lanes[owner], owner == id)) >= 0; n++)
        run_task (crew, id, task);
      owner = owner + 1 < n_workers ? owner + 1 : 0;
    }
  while (owner != id);
  return n;
}

void
doall_rt_run_parallel (struct doall_rt_team *team, const struct job *job,
                       int n_workers)
{
  struct crew *crew = team->crew;
  int64_t n_tasks = job->rows.n * job->n_columns;
  n_workers = min (n_workers, n_tasks);

  doall_rt_begin_job (team, job);
  uint64_t begin = 0;
  for (int id = 0; id < n_workers; id++)
    {
      uint64_t end = divide_up (n_tasks * (id + 1), n_workers);
      STORE (&crew->lanes[id].share, end << 32 | begin, release);
      begin = end;
    }
  doall_rt_post (team, PARALLEL_STAGE, n_workers);

  int64_t start = now ();
  int64_t own = doall_rt_take_tasks (crew, 0, n_workers);
  int64_t busy = now () - start;
  int64_t waited = doall_rt_end_job (team, n_tasks - own);
  doall_rt_account (team, busy, waited, own, n_tasks - own);
}
