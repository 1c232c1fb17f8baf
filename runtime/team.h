/* The state of a running nest.  SPDX-License-Identifier: MIT

   The team is private to the calling thread.  The crew is what that thread
   shares with the workers.  Worker 0 is the caller itself.  */

#ifndef DOALL_RT_TEAM_H
#define DOALL_RT_TEAM_H

#include "fp.h"
#include "seat.h"
#include "site.h"
#include "tiles.h"

enum
{
  MAX_WORKERS = 4095,
  /* The least work for which one more task or tile is cut.  */
  GRAIN = 4096
};

/* A stage, as cut into tasks.  A worker may read this only while it holds a
   task, since only that keeps the caller from posting the next stage.  */
struct job
{
  const struct doall_rt_stage *stage;
  void *context;
  /* The first dimension is cut into rows, and each row into this many parts:
     tasks in a parallel stage, and at least so many tiles in a pipeline.  */
  struct cut rows;
  int64_t n_columns;
};

/* What belongs to one worker.  */
struct lane
{
  /* Its unclaimed tasks in a parallel stage; see parallel.c.  */
  alignas (CACHE_LINE) _Atomic uint64_t share;
  /* The last of its tasks that set errno, or -1, and the value.  */
  int64_t error_task;
  int error;
  /* An entry of the ring of a pipeline; see pipeline.c.  */
  alignas (CACHE_LINE) _Atomic int64_t progress;
};

struct crew
{
  /* The latest notice to the workers; see crew.c.  */
  alignas (CACHE_LINE) _Atomic uint32_t notice;
  struct job job;

  /* Constant while the region is open.  */
  alignas (CACHE_LINE) int n_workers;
  bool tracks_errno;
  struct pool *pool; /* Null for a team apart.  */
  char *scratch, *slots;
  int64_t scratch_stride, slot_stride;
  struct fp_env fp_env;

  /* The tasks that workers other than the caller have finished since the
     region opened, and the exception flags of those that have left it.  */
  alignas (CACHE_LINE) _Atomic int64_t n_finished;
  _Atomic int fp_flags;

  /* The unclaimed rows of a pipeline.  */
  alignas (CACHE_LINE) _Atomic int64_t rows_left;

  /* One per worker, and one more for the ring.  */
  struct lane lanes[];
};

struct doall_rt_team
{
  struct doall_rt_site *site;
  int64_t work, flags;

  /* The memory is the seat's, or else OWN_BUFFER.  */
  struct seat *seat;
  struct buffer own_buffer;
  char *scratch, *slots, *backup;
  int64_t scratch_stride, slot_stride, backup_size;

  /* The threads to ask of libgomp, and how many of them get tasks.  There is
     no crew if that is one.  */
  int n_threads, n_workers;
  struct crew *crew;
  bool open;
  /* Its threads are not those of the seat's pool.  */
  bool apart;
  uint32_t n_notices;

  /* What the crew's N_FINISHED was when the last stage ended.  */
  int64_t n_finished;
  /* The caller's errno before the present stage.  */
  int saved_errno;
  /* Of the last stage that had enough work for threads.  */
  enum timing timing;
};

_Static_assert (sizeof (struct doall_rt_team) <= DOALL_RT_TEAM_WORDS * 8,
                "a team fits the storage that generated code gives it");

static inline bool
forced (const struct doall_rt_team *team)
{
  return team->flags & DOALL_RT_FORCED;
}

/* Start worker ID on a task of the crew's job.  */
static inline void
begin_task (struct crew *crew, int id, struct walk *walk)
{
  walk->stage = crew->job.stage;
  walk->context = crew->job.context;
  walk->scratch = crew->scratch + id * crew->scratch_stride;
  if (crew->tracks_errno)
    errno = 0;
}

static inline void
end_task (struct crew *crew, int id, int64_t task)
{
  struct lane *lane = &crew->lanes[id];
  if (crew->tracks_errno && errno != 0 && task > lane->error_task)
    {
      lane->error_task = task;
      lane->error = errno;
    }
}

/* crew.c */

enum stage_kind
{
  PARALLEL_STAGE,
  PIPELINED_STAGE
};

/* Make JOB the crew's job.  Its tasks can be put up for claiming next.  */
HIDDEN void doall_rt_begin_job (struct doall_rt_team *team,
                                const struct job *job);

/* Tell the first N_WORKERS workers to look for tasks, and the others to stop.
   Opens the region if need be.  */
HIDDEN void doall_rt_post (struct doall_rt_team *team, enum stage_kind kind,
                           int n_workers);

/* Is worker ID among those that the latest notice calls for?  */
HIDDEN bool doall_rt_wanted (struct crew *crew, int id);

/* Wait until the other workers have finished N_TASKS tasks of the job, and
   collect errno.  Returns the time spent waiting.  */
HIDDEN int64_t doall_rt_end_job (struct doall_rt_team *team, int64_t n_tasks);

/* Settle with the site for a spell in which the caller was BUSY with OWN tasks
   and WAITED besides, while the workers ran OTHERS.  */
HIDDEN void doall_rt_account (struct doall_rt_team *team, int64_t busy,
                              int64_t waited, int64_t own, int64_t others);

HIDDEN void doall_rt_close_region (struct doall_rt_team *team);

/* parallel.c */

/* Cut RANGE, the first dimension of the stage of JOB, for N_WORKERS.  */
HIDDEN void doall_rt_plan_parallel (const struct doall_rt_team *team,
                                    struct job *job, const int64_t range[2],
                                    int n_workers);
HIDDEN void doall_rt_run_parallel (struct doall_rt_team *team,
                                   const struct job *job, int n_workers);

/* Run tasks as worker ID of N_WORKERS until none is left.  Returns how
   many.  */
HIDDEN int64_t doall_rt_take_tasks (struct crew *crew, int id, int n_workers);

/* pipeline.c: likewise.  */

HIDDEN void doall_rt_plan_pipeline (const struct doall_rt_team *team,
                                    struct job *job, const int64_t range[2],
                                    int n_workers);
HIDDEN void doall_rt_run_pipeline (struct doall_rt_team *team,
                                   const struct job *job, int n_workers);
HIDDEN int64_t doall_rt_take_rows (struct crew *crew, int id);

/* merge.c */

/* The most tasks that a merging stage of TEAM may have, given its WORK.  */
HIDDEN int64_t doall_rt_count_slots (const struct doall_rt_team *team,
                                     int64_t work);
HIDDEN void doall_rt_run_merging (struct doall_rt_team *team, struct job *job,
                                  const int64_t range[2], int n_workers);

#endif
