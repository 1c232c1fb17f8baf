/* Ends calls in every way.  runtime.exp checks the lines printed at exit.  */

#include "check.h"

static site_words busy, idle, unwatched;

static bool
call (site_words site, int64_t work, int64_t flags, int64_t scratch)
{
  team_words team;
  union stage stage;
  struct sum sum = { .caller = pthread_self () };
  if (site != unwatched)
    doall_rt_watch (SITE (site), site == busy ? "a.c:1" : "b.c:2");
  if (!doall_rt_enter (TEAM (team), SITE (site), work, flags, scratch, 0, 0))
    return false;
  simple_stage (&stage, sum_range, sum_tile, work);
  doall_rt_run (TEAM (team), &stage.s, &sum);
  doall_rt_leave (TEAM (team));
  return true;
}

int
main (void)
{
  omp_set_num_threads (2);
  for (int n = 0; n < 3; n++)
    CHECK (call (busy, 1, DOALL_RT_FORCED, 8));
  CHECK (call (idle, 1, 0, 8) && call (unwatched, 1, 0, 8));
  CHECK (call (busy, 1, 0, 8) && call (busy, 1, 0, 8));
  CHECK (!call (busy, 1, DOALL_RT_NEEDS_THREADS, 8));
  CHECK (!call (busy, 1, 0, -1));
#pragma omp parallel for
  for (int n = 0; n < 1000; n++)
    CHECK (doall_rt_refuse (SITE (busy), DOALL_RT_OVERLAP) == 0);
  omp_set_num_threads (1);
  CHECK (!call (busy, MUCH_WORK, DOALL_RT_NEEDS_THREADS, 8));
  return 0;
}
