/* Print what the runtime adds to a streaming loop, beyond the loop's own time
   divided by the number of threads.  */

#include "bench.h"
#include "runtime/doall-rt.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum
{
  CELLS = 4096,
  /* Enough for the runtime to use every thread that it may.  */
  WORK = 1 << 30
};

static _Alignas (64) double cells[CELLS];

static void
range (void *context, int64_t dim, int64_t *box)
{
  (void)context, (void)dim;
  box[0] = 0;
  box[1] = CELLS;
}

KERNEL static void
tile (void *context, const int64_t *box, void *scratch, void *slot)
{
  (void)context, (void)scratch, (void)slot;
  for (int64_t i = box[0], end = box[1]; i < end; i++)
    cells[i] += 1;
}

/* The site is new each time, so that it never rests.  */
static void
run_nest (long n_stages)
{
  int64_t site[DOALL_RT_SITE_WORDS] = { 0 }, words[DOALL_RT_TEAM_WORDS];
  struct doall_rt_team *team = (struct doall_rt_team *)words;
  union
  {
    struct doall_rt_stage s;
    int64_t words[8];
  } stage = { .s = { range, tile, NULL, WORK, 1 } };
  stage.s.dims[0]
      = (struct doall_rt_dim){ 1, 0, CELLS / omp_get_max_threads () };
  if (!doall_rt_enter (team, (struct doall_rt_site *)site, WORK, 0, 0, 0, 0))
    abort ();
  for (long i = 0; i < n_stages; i++)
    doall_rt_run (team, &stage.s, NULL);
  doall_rt_leave (team);
}

static void
loops (void *unused, long times)
{
  for (long i = 0; i < times; i++)
    tile (unused, (int64_t[]){ 0, CELLS }, NULL, NULL);
}

static void
nests (void *unused, long times)
{
  (void)unused;
  for (long i = 0; i < times; i++)
    run_nest (1);
}

static void
stages (void *unused, long times)
{
  (void)unused;
  run_nest (times);
}

static void
regions (void *unused, long times)
{
  for (long i = 0; i < times; i++)
#pragma omp parallel
    {
      int64_t id = omp_get_thread_num (), n = omp_get_num_threads ();
      tile (unused, (int64_t[]){ CELLS * id / n, CELLS * (id + 1) / n }, NULL,
            NULL);
    }
}

static void
report (const char *name, void (*run) (void *, long), int n_threads)
{
  omp_set_num_threads (n_threads);
  double share = bench_each (loops, NULL) / n_threads;
  printf ("%-32s%8.2f us\n", name, 1e6 * (bench_each (run, NULL) - share));
}

int
main (void)
{
  int n_threads = omp_get_max_threads ();
  report ("A nest on one thread", nests, 1);
  report ("A stage in an open region", stages, n_threads);
  report ("A nest on all threads", nests, n_threads);
  report ("#pragma omp parallel", regions, n_threads);
  return 0;
}
