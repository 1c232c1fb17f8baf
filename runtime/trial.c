/* Time short stages with threads and without.  SPDX-License-Identifier: MIT

   The account of payoff.c sees waiting, but not tasks that run slowly because
   their data comes from another core's cache, which can make a short stage
   slower on two threads than on one.  So a site that runs many short stages
   holds a trial now and then: it times a series of them with threads, and a
   much shorter series on the caller alone, and compares the time per unit of
   work.  If threads lose, the site rests, twice as long after each defeat in a
   row.  While they keep winning, trials become rare.  */

#include "site.h"

enum
{
  /* Longer stages outgrow a core's cache anyway, and are costly to try.  */
  MAX_STAGE_WORK = 1 << 20,
  /* The series with threads has at least this length and duration.  */
  MIN_STAGES = 256,
  MIN_TIME = 2 * MILLISECOND,
  /* The other ends at this fraction of its length, or of its duration.  */
  STAGES_RATIO = 16,
  TIME_RATIO = 8,
  /* After N wins in a row, up to this many, N * N - 1 series are left out.  */
  MAX_WINS = 6
};

static int64_t
add (_Atomic int64_t *counter, int64_t amount)
{
  int64_t sum = LOAD (counter, relaxed) + amount;
  STORE (counter, sum, relaxed);
  return sum;
}

static void
clear (struct series *series)
{
  STORE (&series->n_stages, 0, relaxed);
  STORE (&series->time, 0, relaxed);
  STORE (&series->work, 0, relaxed);
}

/* Time per unit of work, in fixed point.  */
static int64_t
pace (struct series *series)
{
  return LOAD (&series->time, relaxed) * 4096
         / max (LOAD (&series->work, relaxed), 1);
}

enum timing
doall_rt_choose_timing (struct doall_rt_site *site, int64_t work)
{
  struct trial *trial = &site->trial;
  if (work > MAX_STAGE_WORK)
    return UNTIMED;
  if (LOAD (&trial->stages_to_skip, relaxed) > 0)
    {
      add (&trial->stages_to_skip, -1);
      return UNTIMED;
    }
  return LOAD (&trial->threaded.n_stages, relaxed) >= MIN_STAGES
                 && LOAD (&trial->threaded.time, relaxed) >= MIN_TIME
             ? TIMED_ALONE
             : TIMED_WITH_THREADS;
}

static void
judge (struct doall_rt_site *site)
{
  struct trial *trial = &site->trial;
  if (pace (&trial->threaded) > pace (&trial->alone))
    {
      STORE (&trial->n_wins, 0, relaxed);
      doall_rt_rest (site, &trial->n_defeats,
                     LOAD (&trial->threaded.time, relaxed));
    }
  else
    {
      /* One win may be owed to a preemption of the caller.  */
      int64_t n_wins = min (add (&trial->n_wins, 1), MAX_WINS);
      if (n_wins > 1)
        STORE (&trial->n_defeats, 0, relaxed);
      STORE (&trial->stages_to_skip,
             LOAD (&trial->threaded.n_stages, relaxed) * (n_wins * n_wins - 1),
             relaxed);
    }
  clear (&trial->threaded);
  clear (&trial->alone);
}

void
doall_rt_record_stage (struct doall_rt_site *site, enum timing timing,
                       int64_t work, int64_t time)
{
  struct series *threaded = &site->trial.threaded;
  struct series *series
      = timing == TIMED_ALONE ? &site->trial.alone : threaded;
  int64_t n_stages = add (&series->n_stages, 1);
  /* The first stage of a series moves the data between the caches.  */
  if (n_stages == 1)
    return;
  add (&series->work, work);
  time = add (&series->time, time);
  if (timing == TIMED_ALONE
      && (n_stages * STAGES_RATIO >= LOAD (&threaded->n_stages, relaxed)
          || time * TIME_RATIO >= LOAD (&threaded->time, relaxed)))
    judge (site);
}

void
doall_rt_record_overhead (struct doall_rt_site *site, enum timing timing,
                          int64_t time)
{
  if (timing == TIMED_WITH_THREADS)
    add (&site->trial.threaded.time, time);
}
