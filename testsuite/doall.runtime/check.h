/* What the tests of the runtime share.  A test exits with 0 if it passes.  */

#ifndef CHECK_H
#define CHECK_H

#include "runtime/doall-rt.h"

#include <dirent.h>
#include <errno.h>
#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CHECK(condition)                                                      \
  ((condition) ? (void)0                                                      \
               : (fprintf (stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, \
                           #condition),                                       \
                  _exit (1)))

#define COUNT(array) ((int)(sizeof (array) / sizeof *(array)))

enum
{
  /* The exit status of a test that cannot run on this machine.  */
  UNSUPPORTED = 77,
  MUCH_WORK = 1 << 30
};

/* Storage as generated code provides it.  */
typedef int64_t site_words[DOALL_RT_SITE_WORDS];
typedef int64_t team_words[DOALL_RT_TEAM_WORDS];
#define SITE(words) ((struct doall_rt_site *)(words))
#define TEAM(words) ((struct doall_rt_team *)(words))

union stage
{
  struct doall_rt_stage s;
  int64_t words[5 + 3 * DOALL_RT_MAX_DIMS];
};

/* Make STAGE one of a single parallel dimension.  */
static inline void
simple_stage (union stage *stage, doall_rt_range_fn *range,
              doall_rt_tile_fn *tile, int64_t work)
{
  *stage = (union stage){ .s = { range, tile, NULL, work, 1 } };
  stage->s.dims[0] = (struct doall_rt_dim){ 1, 0, 1 };
}

/* A number from LOW to HIGH, from a linear congruential generator.  */
static inline int64_t
pick (uint64_t *seed, int64_t low, int64_t high)
{
  *seed = *seed * 6364136223846793005u + 1442695040888963407u;
  return low + (int64_t)(*seed >> 33) % (high - low + 1);
}

static inline int
count_threads (void)
{
  DIR *tasks = opendir ("/proc/self/task");
  CHECK (tasks);
  int n = 0;
  for (struct dirent *entry; (entry = readdir (tasks));)
    n += entry->d_name[0] != '.';
  closedir (tasks);
  return n;
}

/* The size of the address space, in bytes.  */
static inline int64_t
mapped_bytes (void)
{
  char line[128];
  FILE *file = fopen ("/proc/self/statm", "r");
  CHECK (file && fgets (line, sizeof line, file));
  fclose (file);
  return strtol (line, NULL, 10) * sysconf (_SC_PAGESIZE);
}

/* A nest that adds up the numbers below SUM_LENGTH through its scratch area,
   and notes whether another thread took part.  */

enum
{
  SUM_LENGTH = 1000
};

struct sum
{
  pthread_t caller;
  atomic_long total;
  atomic_bool shared;
};

static inline void
sum_range (void *context, int64_t dim, int64_t *box)
{
  (void)context;
  box[2 * dim] = 0;
  box[2 * dim + 1] = SUM_LENGTH;
}

static inline void
sum_tile (void *context, const int64_t *box, void *scratch, void *slot)
{
  (void)slot;
  struct sum *sum = context;
  volatile long *partial = scratch;
  *partial = 0;
  for (int64_t i = box[0]; i < box[1]; i++)
    *partial += i;
  atomic_fetch_add_explicit (&sum->total, *partial, memory_order_relaxed);
  if (!pthread_equal (pthread_self (), sum->caller))
    atomic_store_explicit (&sum->shared, true, memory_order_relaxed);
}

enum outcome
{
  REFUSED,
  ALONE,
  SHARED
};

/* Run that nest with SCRATCH bytes, at least those of a long, and check it. */
static inline enum outcome
run_sum (int64_t flags, int64_t scratch)
{
  static site_words site;
  team_words team;
  union stage stage;
  struct sum sum = { .caller = pthread_self () };
  if (!doall_rt_enter (TEAM (team), SITE (site), MUCH_WORK, flags, scratch, 0,
                       0))
    return REFUSED;
  simple_stage (&stage, sum_range, sum_tile, MUCH_WORK);
  doall_rt_run (TEAM (team), &stage.s, &sum);
  doall_rt_leave (TEAM (team));
  CHECK (sum.total == SUM_LENGTH * (SUM_LENGTH - 1) / 2);
  return sum.shared ? SHARED : ALONE;
}

/* A stage that is sure to run ACTION on a worker, since the caller's tiles
   wait for that.  If no worker comes, the test runs out of time.  */

struct errand
{
  void (*action) (void);
  pthread_t caller;
  atomic_bool done;
};

static inline void
errand_tile (void *context, const int64_t *box, void *scratch, void *slot)
{
  (void)box, (void)scratch, (void)slot;
  struct errand *errand = context;
  if (pthread_equal (pthread_self (), errand->caller))
    while (!atomic_load_explicit (&errand->done, memory_order_relaxed))
      sched_yield ();
  else
    {
      if (errand->action)
        errand->action ();
      atomic_store_explicit (&errand->done, true, memory_order_relaxed);
    }
}

static inline void
run_errand (struct doall_rt_team *team, void (*action) (void))
{
  union stage stage;
  struct errand errand = { .action = action, .caller = pthread_self () };
  simple_stage (&stage, sum_range, errand_tile, MUCH_WORK);
  doall_rt_run (team, &stage.s, &errand);
  CHECK (errand.done);
}

/* Run a nest of that one stage.  */
static inline void
on_a_worker (void (*action) (void))
{
  static site_words site;
  team_words team;
  CHECK (doall_rt_enter (TEAM (team), SITE (site), MUCH_WORK,
                         DOALL_RT_FORCED | DOALL_RT_NEEDS_THREADS, 0, 0, 0));
  run_errand (TEAM (team), action);
  doall_rt_leave (TEAM (team));
}

#endif
