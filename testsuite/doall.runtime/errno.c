/* The caller gets the errno of the last task that set one, and otherwise keeps
   its own.  */

#include "check.h"

enum
{
  LENGTH = 64,
  UNTOUCHED = 12345
};

/* The value that each row sets, or 0.  */
static int errors[LENGTH];

static void
range (void *context, int64_t dim, int64_t *box)
{
  (void)context;
  box[2 * dim] = 0;
  box[2 * dim + 1] = LENGTH;
}

static void
tile (void *context, const int64_t *box, void *scratch, void *slot)
{
  (void)context, (void)scratch, (void)slot;
  sched_yield ();
  for (int64_t i = box[0]; i < box[1]; i++)
    if (errors[i])
      errno = errors[i];
}

static void
run_nest (uint64_t *seed)
{
  site_words site = { 0 };
  team_words team;
  union stage stage;
  int expected = errno = UNTOUCHED;
  CHECK (doall_rt_enter (TEAM (team), SITE (site), 1,
                         DOALL_RT_FORCED | DOALL_RT_ERRNO, 0, 0, 0));
  for (int n = 0; n < 3; n++)
    {
      for (int i = 0; i < LENGTH; i++)
        {
          errors[i] = pick (seed, 0, LENGTH) ? 0 : pick (seed, 1, 100000);
          expected = errors[i] ? errors[i] : expected;
        }
      simple_stage (&stage, range, tile, 1);
      stage.s.n_dims = 2;
      stage.s.dims[1] = stage.s.dims[0];
      stage.s.dims[0].parallel = pick (seed, 0, 1);
      doall_rt_run (TEAM (team), &stage.s, NULL);
      CHECK (errno == expected);
    }
  doall_rt_leave (TEAM (team));
  CHECK (errno == expected);
}

int
main (void)
{
  uint64_t seed = 1;
  for (int threads = 1; threads <= 4; threads++)
    {
      omp_set_num_threads (threads);
      for (int round = 0; round < 20; round++)
        run_nest (&seed);
    }

  /* A failing mmap, and then new threads, leave no trace.  */
  errno = UNTOUCHED;
  CHECK (run_sum (0, INT64_C (1) << 48) == REFUSED);
  omp_set_num_threads (5);
  on_a_worker (NULL);
  CHECK (errno == UNTOUCHED);
  return 0;
}
