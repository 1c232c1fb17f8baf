/* A site does without threads while they lose time, and comes back to them.
   Workers that sleep in their tiles stand for preempted ones.  */

#include "check.h"

static site_words site;

static void
stall (void)
{
  usleep (30000);
}

static bool
enter (team_words team, int64_t flags)
{
  return doall_rt_enter (TEAM (team), SITE (site), MUCH_WORK,
                         flags | DOALL_RT_NEEDS_THREADS, 0, 0, 0);
}

static bool
gets_threads (int64_t flags)
{
  team_words team;
  if (!enter (team, flags))
    return false;
  doall_rt_leave (TEAM (team));
  return true;
}

/* The caller's tiles wait only until a worker holds one.  */
static void
stalling_tile (void *context, const int64_t *box, void *scratch, void *slot)
{
  (void)box, (void)scratch, (void)slot;
  atomic_int *arrivals = context;
  int own = omp_get_thread_num () == 0 ? 1 : 2;
  int before = atomic_fetch_or (arrivals, own);
  while (*arrivals != 3)
    sched_yield ();
  if (own == 2 && !(before & 2))
    usleep (200000);
}

static void
check_rest (void)
{
  team_words team;
  union stage stage;
  atomic_int arrivals = 0;
  CHECK (enter (team, 0));
  simple_stage (&stage, sum_range, stalling_tile, MUCH_WORK);
  doall_rt_run (TEAM (team), &stage.s, &arrivals);
  doall_rt_leave (TEAM (team));

  CHECK (!gets_threads (0));
  CHECK (gets_threads (DOALL_RT_FORCED));
  for (int waits = 0; !gets_threads (0); waits++)
    {
      CHECK (waits < 150);
      usleep (10000);
    }
}

/* The rows of a pipeline that the caller and the workers started.  */
static atomic_int rows[2];

static void
row_tile (void *context, const int64_t *box, void *scratch, void *slot)
{
  (void)context, (void)scratch, (void)slot;
  bool worker = omp_get_thread_num () != 0;
  if (box[2] != 0)
    return;
  rows[worker]++;
  if (worker)
    stall ();
  else if (rows[1] == 0)
    usleep (1000);
}

static void
check_pipeline_goes_on_alone (void)
{
  team_words team;
  union stage stage;
  memset (site, 0, sizeof site);
  CHECK (enter (team, 0));
  simple_stage (&stage, sum_range, row_tile, MUCH_WORK);
  stage.s.n_dims = 2;
  stage.s.dims[0] = (struct doall_rt_dim){ 0, 10, 1 };
  stage.s.dims[1] = (struct doall_rt_dim){ 0, 0, 1 };
  doall_rt_run (TEAM (team), &stage.s, NULL);
  doall_rt_leave (TEAM (team));
  CHECK (rows[0] + rows[1] == SUM_LENGTH / 10 && rows[1] > 0 && rows[1] < 20);
}

/* Tiles that sleep need no processor, so their threads pay on any machine.  */
static void
paying_tile (void *context, const int64_t *box, void *scratch, void *slot)
{
  (void)context, (void)box, (void)scratch, (void)slot;
  usleep (500);
}

static void
check_no_needless_rest (void)
{
  team_words team;
  union stage stage;
  int admitted = 0;
  memset (site, 0, sizeof site);
  simple_stage (&stage, sum_range, paying_tile, MUCH_WORK);
  for (int round = 0; round < 8; round++)
    if (enter (team, 0))
      {
        doall_rt_run (TEAM (team), &stage.s, NULL);
        doall_rt_leave (TEAM (team));
        admitted++;
      }
    else
      stall ();
  CHECK (admitted >= 6);
}

/* A stage that is 16 times slower when it is cut, as if its data had to move
   between caches.  Nobody waits for anybody.  */
static void
migrating_tile (void *context, const int64_t *box, void *scratch, void *slot)
{
  (void)scratch, (void)slot;
  bool whole = box[1] - box[0] == SUM_LENGTH;
  double end = omp_get_wtime () + (box[1] - box[0]) * (whole ? 2e-8 : 32e-8);
  while (omp_get_wtime () < end)
    continue;
  if (whole)
    ++*(int *)context;
}

static void
check_trial (void)
{
  team_words team;
  union stage stage;
  int n_alone = 0;
  memset (site, 0, sizeof site);
  simple_stage (&stage, sum_range, migrating_tile, 1 << 18);
  CHECK (enter (team, 0));
  for (int n = 0; n < 5000; n++)
    doall_rt_run (TEAM (team), &stage.s, &n_alone);
  doall_rt_leave (TEAM (team));
  CHECK (n_alone > 3500 && n_alone < 5000);
}

int
main (void)
{
  if (omp_get_num_procs () < 2)
    return UNSUPPORTED;
  omp_set_num_threads (2);
  check_rest ();
  check_pipeline_goes_on_alone ();
  check_no_needless_rest ();
  check_trial ();
  return 0;
}
