/* Admit a nest, and choose how many threads run each of its stages.
   SPDX-License-Identifier: MIT

   doall_rt_enter secures all that could fail later: the threads, and one
   buffer that holds the crew, the workers' scratch areas, the slots and the
   backup.  If threads or their memory cannot be had, the nest gets one thread.
   The region itself is opened by the first stage that has enough work to
   share.  */

#include "team.h"

enum
{
  /* The least work in a nest that pays for opening and closing a region.  */
  MIN_NEST_WORK = 16384,
  /* The work in a stage that pays for each worker, the caller included.  */
  WORK_PER_WORKER = 4096,
  WORK_PER_PIPELINE_WORKER = 32768,
  /* The work in a nest that pays for each thread of a team apart.  */
  WORK_PER_NEW_THREAD = 524288
};

/* No sum of buffer sizes overflows if each is below this.  */
#define MAX_BYTES (INT64_C (1) << 48)

/* Lay out the buffer for the team's present number of workers.  */
static bool
allocate (struct doall_rt_team *team)
{
  int64_t n = team->n_workers;
  int64_t crew
      = n > 1 ? sizeof (struct crew) + (n + 1) * sizeof (struct lane) : 0;
  int64_t scratch = n * team->scratch_stride;
  int64_t slots = team->slot_stride;
  if (slots)
    slots *= doall_rt_count_slots (team, team->work);

  struct buffer *buffer = team->seat ? &team->seat->buffer : &team->own_buffer;
  if (!doall_rt_reserve (buffer, crew + scratch + slots + team->backup_size))
    return false;
  team->crew = (struct crew *)buffer->bytes;
  team->scratch = buffer->bytes + crew;
  team->slots = team->scratch + scratch;
  team->backup = team->slots + slots;
  return true;
}

/* Try to give TEAM N_THREADS threads and their memory.  */
static bool
recruit (struct doall_rt_team *team, int n_threads)
{
  if (!team->seat || !team->seat->outermost)
    return false;
  struct pool *pool = &team->seat->pool;
  team->apart = doall_rt_has_threadprivate ();
  if (team->apart && !forced (team))
    n_threads = min (n_threads, team->work / WORK_PER_NEW_THREAD);
  if (n_threads < 2
      || !(team->apart ? doall_rt_try_apart (pool, n_threads)
                       : doall_rt_fill_pool (pool, n_threads)))
    return false;
  /* Threads beyond the processors would only take turns with the others.  */
  int n = min (n_threads, MAX_WORKERS);
  if (!forced (team))
    n = min (n, pool->n_processors);
  team->n_threads = n_threads;
  team->n_workers = n;
  return n > 1;
}

static void
give_back_memory (struct doall_rt_team *team)
{
  if (team->seat)
    doall_rt_return_seat (team->seat);
  else if (team->own_buffer.bytes)
    doall_rt_release (&team->own_buffer);
}

static int64_t
refuse (struct doall_rt_team *team, enum doall_rt_check check)
{
  give_back_memory (team);
  return doall_rt_refuse (team->site, check);
}

int64_t
doall_rt_enter (struct doall_rt_team *team, struct doall_rt_site *site,
                int64_t work, int64_t flags, int64_t scratch, int64_t slot,
                int64_t backup)
{
  if (doall_rt_fp_traps ())
    return doall_rt_refuse (site, DOALL_RT_TRAPS);
  if (scratch < 0 || scratch > MAX_BYTES || slot < 0 || slot > MAX_BYTES
      || backup < 0 || backup > MAX_BYTES)
    return doall_rt_refuse (site, DOALL_RT_MEMORY);
  *team = (struct doall_rt_team){ .site = site,
                                  .work = work,
                                  .flags = flags,
                                  .scratch_stride
                                  = round_up (scratch, CACHE_LINE),
                                  .slot_stride = round_up (slot, CACHE_LINE),
                                  .backup_size = backup };
  bool needs_memory = scratch || slot || backup;

  /* What stands in the way if the nest gets no threads.  */
  enum doall_rt_check obstacle = DOALL_RT_THREADS;
  int n_threads = 1;
  if (!forced (team) && work < MIN_NEST_WORK)
    obstacle = DOALL_RT_WORK;
  else if (forced (team) || !doall_rt_resting (site))
    n_threads = doall_rt_team_size ();

  if (n_threads > 1 || needs_memory)
    team->seat = doall_rt_take_seat ();
  if (n_threads > 1 && recruit (team, n_threads))
    {
      if (allocate (team))
        return 1;
      obstacle = DOALL_RT_MEMORY;
    }

  team->n_workers = 1;
  if (flags & DOALL_RT_NEEDS_THREADS)
    return refuse (team, obstacle);
  if (needs_memory && !allocate (team))
    return refuse (team, DOALL_RT_MEMORY);
  return 1;
}

int64_t
doall_rt_workers (const struct doall_rt_team *team)
{
  return team->n_workers;
}

void
doall_rt_leave (struct doall_rt_team *team)
{
  if (team->open)
    doall_rt_close_region (team);
  give_back_memory (team);
  doall_rt_count (team->site,
                  team->open ? RAN_IN_PARALLEL : RAN_ON_ONE_THREAD);
}

int64_t
doall_rt_abandon (struct doall_rt_team *team)
{
  if (team->open)
    {
      /* Later chunks may have set flags or errno from values out of turn.  */
      doall_rt_close_region (team);
      doall_rt_fp_restore (&team->crew->fp_env);
      errno = team->saved_errno;
    }
  return refuse (team, DOALL_RT_OVERLAP);
}

static int
count_workers (struct doall_rt_team *team, const struct doall_rt_stage *stage)
{
  bool parallel = stage->dims[0].parallel;
  if (team->n_workers == 1 || (!parallel && stage->n_dims == 1))
    return 1;
  if (forced (team))
    return team->n_workers;
  int64_t n = parallel ? stage->work / WORK_PER_WORKER
                       : stage->work / WORK_PER_PIPELINE_WORKER;
  if (n < 2 || doall_rt_resting (team->site))
    return 1;
  return min (n, team->n_workers);
}

/* Run JOB on N_WORKERS threads, unless RANGE makes only one task.  */
static bool
share_out (struct doall_rt_team *team, struct job *job, const int64_t range[2],
           int n_workers)
{
  if (job->stage->dims[0].parallel)
    {
      doall_rt_plan_parallel (team, job, range, n_workers);
      if (job->rows.n * job->n_columns == 1 && !forced (team))
        return false;
      doall_rt_run_parallel (team, job, n_workers);
    }
  else
    {
      doall_rt_plan_pipeline (team, job, range, n_workers);
      if (job->rows.n == 1 && !forced (team))
        return false;
      doall_rt_run_pipeline (team, job, n_workers);
    }
  return true;
}

/* The box of WALK holds the range of the first dimension.  */
static void
run_stage (struct doall_rt_team *team, struct walk *walk, int n_workers)
{
  struct job job;
  job.stage = walk->stage;
  job.context = walk->context;
  if (job.stage->merge)
    doall_rt_run_merging (team, &job, walk->box, n_workers);
  else if (n_workers == 1 || !share_out (team, &job, walk->box, n_workers))
    doall_rt_walk_part (walk, 0);
}

void
doall_rt_run (struct doall_rt_team *team, const struct doall_rt_stage *stage,
              void *context)
{
  struct walk walk;
  walk.stage = stage;
  walk.context = context;
  walk.scratch = team->scratch;
  if (!find_range (&walk, 0))
    return;

  int n_workers = count_workers (team, stage);
  enum timing timing = UNTIMED;
  if (n_workers > 1 && !forced (team))
    team->timing = timing = doall_rt_choose_timing (team->site, stage->work);

  int64_t start = timing == UNTIMED ? 0 : now ();
  run_stage (team, &walk, timing == TIMED_ALONE ? 1 : n_workers);
  if (timing != UNTIMED)
    doall_rt_record_stage (team->site, timing, stage->work, now () - start);
}
