/* Run a loop's chunks before their turn, and commit them in order.
   SPDX-License-Identifier: MIT

   A worker claims the next chunk, runs it into its journal, and waits until it
   is the oldest.  It then replays the journal an iteration at a time.  One
   that loaded a stale value is squashed and run again as written; the others
   stand.  So the window holds one chunk for each worker.  The scheme is that
   of Cintra and Llanos, Toward Efficient and Robust Software Speculative
   Parallelization on Multiprocessors, 2003, with loads checked by value.

   Exception flags and errno are put back after a guess.  If it raised one that
   the loop has not raised yet, the whole chunk is run again.

   The loop goes in rounds, each timed against the sequential pace.  */

#include "journal.h"

#include <string.h>

enum
{
  FIRST_ROUND = 500 * MICROSECOND,
  LONGEST_ROUND = 4 * MILLISECOND,
  /* The time on threads after which the pace is taken again.  */
  MAX_AGE = 2 * MILLISECOND,
  /* A debt is repaid in stretches, lest the pace be far off.  */
  STRETCH = MILLISECOND,
  MAX_OVERDRAFT = 2 * MILLISECOND,
  OVERDRAFT_SHARE = 16,
  MAX_CHUNK = 1 << 16,
  FORCED_CHUNKS = 96,
  FEWEST_PAGES = 256,
  SET_ERRNO = 1 << 30
};

struct window
{
  alignas (CACHE_LINE) _Atomic int64_t unclaimed;

  /* The first iteration that is not committed.  Its chunk owns the rest.  */
  alignas (CACHE_LINE) _Atomic int64_t turn;
  int effects;     /* The flags that the loop has raised, and SET_ERRNO.  */
  int64_t longest; /* The chunk that fits a journal.  */

  alignas (CACHE_LINE) const struct doall_rt_loop *loop;
  struct pages pages;
  int64_t end, length; /* Of the round, and of its chunks.  */
  bool always_guesses;
};

/* Go back to ENV, and return the effects that this thread had until now.  */
static int
effects_until (const struct fp_env *env)
{
  return doall_rt_fp_restore (env) | (errno ? SET_ERRNO : 0);
}

static int
present_effects (void)
{
  struct fp_env env;
  doall_rt_fp_save (&env);
  return effects_until (&env);
}

/* Run iterations from the journal's first toward END.  Returns their
   effects.  */
static int
guess (struct journal *journal, int64_t end, void *scratch)
{
  const struct doall_rt_loop *loop = journal->loop;
  struct fp_env env;
  doall_rt_fp_save (&env);
  int saved_errno = errno;
  for (; journal->first + journal->iteration < end && !journal->stopped
         && journal->n_entries < MAX_ENTRIES / 2;
       journal->iteration++)
    {
      journal->spoiled = false;
      loop->step (loop->step_context, journal->first + journal->iteration,
                  journal, scratch);
    }
  int effects = effects_until (&env);
  errno = saved_errno;
  return effects;
}

/* Returns the first iteration that has not run.  */
static int64_t
commit (struct journal *journal, void *scratch)
{
  /* Not sooner, lest the lines be taken from the chunk before.  */
  for (int at = 0; at < journal->n_entries; at++)
    __builtin_prefetch (journal->entries[at].address);
  for (int first = 0, end = 0; first < journal->n_entries; first = end)
    {
      uint32_t iteration = journal->entries[first].iteration;
      while (end < journal->n_entries
             && journal->entries[end].iteration == iteration)
        end++;
      if (!doall_rt_replay (journal, first, end))
        run_iterations (journal->loop, journal->first + iteration,
                        journal->first + iteration + 1, scratch, NULL);
    }
  return journal->first + journal->iteration;
}

static void
run_chunk (struct window *window, struct journal *journal, int64_t first,
           void *scratch)
{
  int64_t end = min (first + window->length, window->end), done = first;
  if (window->always_guesses || LOAD (&window->turn, acquire) != first)
    {
      journal->first = first;
      journal->iteration = journal->n_entries = 0;
      journal->stopped = false;
      int effects = guess (journal, end, scratch);
      for (int turns = 0; LOAD (&window->turn, acquire) != first;)
        relax (&turns);
      if (journal->n_entries >= MAX_ENTRIES / 2)
        window->longest = journal->iteration - journal->iteration / 4;
      if (!(effects & ~window->effects))
        done = commit (journal, scratch);
    }
  run_iterations (window->loop, done, end, scratch, NULL);
  window->effects |= present_effects ();
  STORE (&window->turn, end, release);
}

static void
serve (void *data, void *scratch)
{
  struct window *window = data;
  struct journal *journal = scratch;
  journal->loop = window->loop;
  journal->pages = window->pages;
  journal->turn = &window->turn;
  int saved_errno = errno;
  errno = 0;
  for (int64_t first;
       (first = atomic_fetch_add_explicit (&window->unclaimed, window->length,
                                           memory_order_relaxed))
       < window->end;)
    run_chunk (window, journal, first, scratch);
  errno = errno ? errno : saved_errno;
}

/* What an earlier nest knew of pages may no longer hold.  */
static struct pages
clear_pages (const struct course *course)
{
  size_t n = FEWEST_PAGES;
  while (n < (size_t)course->loop->trips
         && n < DOALL_RT_PAGES_BYTES / sizeof (uintptr_t))
    n *= 2;
  memset (course->team->backup, 0, n * sizeof (uintptr_t));
  return (struct pages){ (_Atomic uintptr_t *)course->team->backup, n - 1 };
}

/* Returns whether threads gained on the next N iterations.  */
static bool
run_round (struct course *course, struct window *window, int64_t n,
           int64_t length)
{
  int64_t start = now ();
  n = min (n, course->loop->trips - course->done);
  if (!window->pages.slots)
    window->pages = clear_pages (course);
  window->end = course->done + n;
  window->length = min (length, window->longest);
  STORE (&window->unclaimed, course->done, relaxed);
  STORE (&window->turn, course->done, relaxed);
  doall_rt_run_everywhere (course->team, serve, window);
  course->done += n;
  return doall_rt_book (course, n, now () - start);
}

void
doall_rt_speculate (struct doall_rt_team *team,
                    const struct doall_rt_loop *loop)
{
  struct venture *venture = &team->site->venture;
  struct course course = { team, loop, venture, 0 };
  struct window window = { .loop = loop,
                           .always_guesses = forced (team),
                           .effects = present_effects () & ~SET_ERRNO,
                           .longest = MAX_CHUNK };
  if (forced (team) && loop->trips > 0)
    run_round (&course, &window, loop->trips, loop->trips / FORCED_CHUNKS + 2);
  /* Workers are slow to wake, so an attempt may overdraw for a few rounds.  */
  int64_t least_credit = 0;
  for (int64_t time = FIRST_ROUND; course.done < loop->trips;)
    if (!LOAD (&venture->pace, relaxed)
        || LOAD (&venture->age, relaxed) > MAX_AGE)
      doall_rt_sample (&course);
    else if (LOAD (&venture->credit, relaxed) < least_credit)
      {
        doall_rt_run_alone (&course, doall_rt_trips_in (&course, STRETCH));
        least_credit = 0;
      }
    else
      {
        least_credit
            = -min (doall_rt_time_of (&course, loop->trips) / OVERDRAFT_SHARE,
                    MAX_OVERDRAFT);
        int64_t length = doall_rt_trips_in (&course, CHUNK_TIME);
        int64_t n = max (doall_rt_trips_in (&course, time),
                         4 * length * team->n_workers);
        time = run_round (&course, &window, n, length)
                   ? min (2 * time, LONGEST_ROUND)
                   : FIRST_ROUND;
      }
}
