/* Nests when threads or memory are short.  The argument names what to expect:
   "alone" or "threads" from the environment, or "memory" from a limit that the
   test sets itself.  */

#include "check.h"

#include <sys/resource.h>

static void
use_tile_stack (void)
{
  volatile char bytes[128 << 10];
  for (size_t i = sizeof bytes; i > 0; i -= 1024)
    bytes[i - 1] = 1;
}

static void
check_alone (void)
{
  int n_threads = count_threads ();
  errno = 0;
  CHECK (run_sum (DOALL_RT_FORCED, 8) == ALONE);
  CHECK (run_sum (DOALL_RT_FORCED | DOALL_RT_NEEDS_THREADS, 8) == REFUSED);
  CHECK (errno == 0);
  if (omp_get_max_threads () == 1)
    CHECK (count_threads () == n_threads);
}

static void
allow_bytes (int64_t bytes)
{
  struct rlimit limit;
  CHECK (getrlimit (RLIMIT_AS, &limit) == 0);
  limit.rlim_cur = mapped_bytes () + bytes;
  CHECK (setrlimit (RLIMIT_AS, &limit) == 0);
}

/* Expects 4 threads with stacks of 16 MiB.  */
static void
check_memory (void)
{
  allow_bytes (40 << 20);
  check_alone ();
  CHECK (run_sum (0, 100 << 20) == REFUSED);

  /* Threads are tried again a second later.  */
  allow_bytes (200 << 20);
  usleep (1100000);
  on_a_worker (NULL);

  /* There is scratch memory for one worker, but not for all.  */
  allow_bytes (150 << 20);
  CHECK (run_sum (DOALL_RT_FORCED, 100 << 20) == ALONE);

  /* So large a buffer is not kept.  */
  void *volatile room = malloc (100 << 20);
  CHECK (room);
  free (room);
}

static void
check_absurd_sizes (void)
{
  static const int64_t sizes[]
      = { -1, INT64_MIN, INT64_MAX, INT64_C (1) << 61, INT64_C (1) << 48 };
  site_words site = { 0 };
  team_words team;
  for (int i = 0; i < COUNT (sizes); i++)
    {
      CHECK (run_sum (DOALL_RT_FORCED, sizes[i]) == REFUSED);
      CHECK (!doall_rt_enter (TEAM (team), SITE (site), INT64_MAX, 0, 0,
                              sizes[i], 0));
    }
}

int
main (int argc, char **argv)
{
  CHECK (argc == 2);
  if (strcmp (argv[1], "alone") == 0)
    check_alone ();
  else if (strcmp (argv[1], "memory") == 0)
    check_memory ();
  else
    {
      check_absurd_sizes ();
      on_a_worker (use_tile_stack);
    }
  return 0;
}
