/* Run stages whose tasks leave partial results.  SPDX-License-Identifier: MIT

   The result must not depend on the threads, so the tasks are chosen from the
   range, the work and the size of a slot alone, and one thread goes through
   the same steps as many: all tasks first, then all merges, in order.  */

#include "team.h"

enum
{
  MAX_SLOTS = 256,
  /* Merging is sequential, so a task should do this much work per byte of its
     slot.  A few tasks still gain with much less.  */
  WORK_PER_BYTE = 16,
  FEW_SLOTS = 4,
  FEW_WORK_PER_BYTE = 2,
  /* Only a few slots may take more memory than this in all.  */
  MAX_SLOT_BYTES = 32 << 20,
  FORCED_SLOTS = 32
};

/* This never decreases as WORK grows, and is a power of two, which divides
   evenly among the usual numbers of threads.  */
int64_t
doall_rt_count_slots (const struct doall_rt_team *team, int64_t work)
{
  int64_t bytes = max (team->slot_stride, 1);
  int64_t n = max (work / bytes / WORK_PER_BYTE,
                   min (work / bytes / FEW_WORK_PER_BYTE, FEW_SLOTS));
  n = clamp (min (n, work / GRAIN), forced (team) ? FORCED_SLOTS : 1,
             clamp (MAX_SLOT_BYTES / bytes, FEW_SLOTS, MAX_SLOTS));
  return 1 << (31 - __builtin_clz (n));
}

void
doall_rt_run_merging (struct doall_rt_team *team, struct job *job,
                      const int64_t range[2], int n_workers)
{
  const struct doall_rt_stage *stage = job->stage;
  int64_t n = doall_rt_count_slots (team, min (stage->work, team->work));
  job->rows = doall_rt_cut (&stage->dims[0], range, n);
  job->n_columns = 1;

  if (n_workers > 1 && (job->rows.n > 1 || forced (team)))
    doall_rt_run_parallel (team, job, n_workers);
  else
    for (int64_t task = 0; task < job->rows.n; task++)
      {
        int64_t box[2];
        get_part (&job->rows, task, box);
        stage->tile (job->context, box, team->scratch,
                     team->slots + task * team->slot_stride);
      }

  for (int64_t task = 0; task < job->rows.n; task++)
    stage->merge (job->context, team->slots + task * team->slot_stride);
}
