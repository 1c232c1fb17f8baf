/* Keep workers in one libgomp region, and tell them of stages.
   SPDX-License-Identifier: MIT

   The caller puts up a stage's tasks, and then changes one word, the notice,
   on which idle workers spin, then yield, then sleep.  The notice is only a
   hint where to look: a worker that acts on an old one finds no task, or a
   task of the present stage, which it may as well run.  So the caller waits
   for tasks and never for workers, until the region closes.

   Claiming a task acquires what the caller wrote before, and counting it as
   finished releases its results.  Nothing relies on libgomp's barriers for the
   order of memory accesses.  */

#include "gomp.h"
#include "team.h"

#include <limits.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A notice holds, from the lowest bit: whether a worker sleeps on it, the kind
   of stage, the number of workers called for (0 closes the region), and a
   serial number.  */
enum
{
  SLEEPER = 1,
  KIND_SHIFT = 1,
  WORKERS_SHIFT = 2,
  SERIAL_SHIFT = 14,

  /* How long an idle worker stays awake.  */
  PATIENCE = 2 * MILLISECOND
};

_Static_assert (MAX_WORKERS == (1 << (SERIAL_SHIFT - WORKERS_SHIFT)) - 1,
                "MAX_WORKERS is the mask of its field");

static int
workers_called (uint32_t notice)
{
  return notice >> WORKERS_SHIFT & MAX_WORKERS;
}

static void
futex (_Atomic uint32_t *word, int operation, uint32_t value)
{
  int saved_errno = errno;
  syscall (SYS_futex, word, operation, value, NULL, NULL, 0);
  errno = saved_errno;
}

/* Return the first notice that differs from SEEN.  */
static uint32_t
await_notice (struct crew *crew, uint32_t seen)
{
  int64_t bedtime = 0;
  for (int turns = 0;;)
    {
      uint32_t notice = LOAD (&crew->notice, acquire);
      if ((notice & ~SLEEPER) != seen)
        return notice & ~SLEEPER;
      if (turns == SPINS && bedtime == 0)
        bedtime = now () + PATIENCE;
      if (bedtime == 0 || now () < bedtime)
        relax (&turns);
      else if (atomic_compare_exchange_strong (&crew->notice, &notice,
                                               seen | SLEEPER))
        futex (&crew->notice, FUTEX_WAIT_PRIVATE, seen | SLEEPER);
    }
}

/* Serve as worker ID, from NOTICE until the region closes.  Returns the
   exception flags that were raised.  */
static int
serve (struct crew *crew, int id, uint32_t notice)
{
  struct fp_env own;
  doall_rt_fp_save (&own);
  doall_rt_fp_adopt (&crew->fp_env);
  for (; workers_called (notice); notice = await_notice (crew, notice))
    if (id < workers_called (notice))
      {
        int64_t n
            = (notice >> KIND_SHIFT & 1) == PIPELINED_STAGE
                  ? doall_rt_take_rows (crew, id)
                  : doall_rt_take_tasks (crew, id, workers_called (notice));
        if (n)
          atomic_fetch_add_explicit (&crew->n_finished, n,
                                     memory_order_release);
      }
  return doall_rt_fp_restore (&own);
}

/* The body of the region, for every thread but the caller.  */
static void
worker_main (void *data)
{
  struct crew *crew = data;
  uint32_t notice = LOAD (&crew->notice, acquire) & ~SLEEPER;
  int saved_errno = errno, id = omp_get_thread_num ();
  if (crew->pool)
    doall_rt_enlist (crew->pool);
  int fp_flags = id < crew->n_workers ? serve (crew, id, notice) : 0;
  atomic_fetch_or_explicit (&crew->fp_flags, fp_flags, memory_order_release);
  errno = saved_errno;
}

/* The crew's memory holds leftovers of other nests.  */
static void
init_crew (struct doall_rt_team *team)
{
  struct crew *crew = team->crew;
  crew->n_workers = team->n_workers;
  crew->tracks_errno = team->flags & DOALL_RT_ERRNO;
  crew->pool = team->apart ? NULL : &team->seat->pool;
  crew->scratch = team->scratch;
  crew->slots = team->slots;
  crew->scratch_stride = team->scratch_stride;
  crew->slot_stride = team->slot_stride;
  doall_rt_fp_save (&crew->fp_env);
  STORE (&crew->notice, 0, relaxed);
  STORE (&crew->n_finished, 0, relaxed);
  STORE (&crew->fp_flags, 0, relaxed);
  STORE (&crew->rows_left, 0, relaxed);
  for (int id = 0; id < team->n_workers; id++)
    {
      STORE (&crew->lanes[id].share, 0, relaxed);
      crew->lanes[id].error_task = -1;
    }
}

void
doall_rt_begin_job (struct doall_rt_team *team, const struct job *job)
{
  if (!team->open)
    init_crew (team);
  team->crew->job = *job;
  team->saved_errno = errno;
}

/* Charge the site with the time since START, and return that time.  */
static int64_t
charge (struct doall_rt_team *team, int64_t start)
{
  int64_t time = now () - start;
  if (!forced (team))
    doall_rt_settle (team->site, -time);
  return time;
}

static void
open_region (struct doall_rt_team *team)
{
  int saved_errno = errno;
  int64_t start = now ();
  if (team->apart)
    doall_rt_start_apart (worker_main, team->crew, team->n_threads);
  else
    GOMP_parallel_start (worker_main, team->crew, team->n_threads);
  team->open = true;
  charge (team, start);
  errno = saved_errno;
}

void
doall_rt_post (struct doall_rt_team *team, enum stage_kind kind, int n_workers)
{
  struct crew *crew = team->crew;
  uint32_t notice = ++team->n_notices << SERIAL_SHIFT
                    | n_workers << WORKERS_SHIFT | kind << KIND_SHIFT;
  if (atomic_exchange_explicit (&crew->notice, notice, memory_order_release)
      & SLEEPER)
    {
      int64_t start = now ();
      futex (&crew->notice, FUTEX_WAKE_PRIVATE, INT_MAX);
      charge (team, start);
    }
  if (!team->open)
    open_region (team);

  /* Forced stages are often so short that the caller would be through before a
     worker looked, and then no race could show.  Give them a head start.  */
  if (forced (team) && n_workers > 1)
    for (int turns = 0; turns < SPINS / 32;)
      relax (&turns);
}

bool
doall_rt_wanted (struct crew *crew, int id)
{
  return id < workers_called (LOAD (&crew->notice, relaxed));
}

static void
collect_errno (struct doall_rt_team *team)
{
  int64_t last = -1;
  errno = team->saved_errno;
  for (int id = 0; id < team->n_workers; id++)
    {
      struct lane *lane = &team->crew->lanes[id];
      if (lane->error_task < 0)
        continue;
      if (lane->error_task > last)
        {
          last = lane->error_task;
          errno = lane->error;
        }
      lane->error_task = -1;
    }
}

int64_t
doall_rt_end_job (struct doall_rt_team *team, int64_t n_tasks)
{
  struct crew *crew = team->crew;
  int64_t waited = 0;
  team->n_finished += n_tasks;
  if (LOAD (&crew->n_finished, acquire) != team->n_finished)
    {
      int64_t start = now ();
      for (int turns = 0;
           LOAD (&crew->n_finished, acquire) != team->n_finished;)
        relax (&turns);
      waited = now () - start;
    }
  if (crew->tracks_errno)
    collect_errno (team);
  return waited;
}

/* Tasks are taken to be alike, though no worker is credited with more time
   than the caller was busy.  A caller that got no task has no measure of the
   work that it waited for, and the spell counts for nothing.  */
void
doall_rt_account (struct doall_rt_team *team, int64_t busy, int64_t waited,
                  int64_t own, int64_t others)
{
  if (forced (team) || own == 0)
    return;
  int64_t saved = min (busy / own * others, busy * (team->n_workers - 1));
  doall_rt_settle (team->site, saved - waited);
}

void
doall_rt_close_region (struct doall_rt_team *team)
{
  int saved_errno = errno;
  doall_rt_post (team, PARALLEL_STAGE, 0);
  int64_t start = now ();
  if (team->apart)
    doall_rt_end_apart ();
  else
    GOMP_parallel_end ();
  doall_rt_record_overhead (team->site, team->timing, charge (team, start));
  doall_rt_fp_raise (LOAD (&team->crew->fp_flags, acquire));
  errno = saved_errno;
}
