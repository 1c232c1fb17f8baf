/* Workers block asynchronous signals only, and a handler may enter a nest.  */

#include "check.h"

#include <signal.h>

static bool
blocked (int signal)
{
  sigset_t mask;
  pthread_sigmask (SIG_BLOCK, NULL, &mask);
  return sigismember (&mask, signal);
}

static void
check_worker_mask (void)
{
  CHECK (blocked (SIGUSR1) && blocked (SIGINT) && blocked (SIGALRM));
  CHECK (blocked (SIGCHLD) && blocked (SIGRTMIN));
  CHECK (!blocked (SIGSEGV) && !blocked (SIGBUS));
  CHECK (!blocked (SIGFPE) && !blocked (SIGILL));
}

/* If any thread could receive it, the signal would end the process.  */
static void
check_signal_waits (void)
{
  sigset_t set;
  int received;
  sigemptyset (&set);
  sigaddset (&set, SIGUSR1);
  pthread_sigmask (SIG_BLOCK, &set, NULL);
  kill (getpid (), SIGUSR1);
  usleep (10000);
  CHECK (sigwait (&set, &received) == 0 && received == SIGUSR1);
  pthread_sigmask (SIG_UNBLOCK, &set, NULL);
}

static volatile sig_atomic_t n_handled;

static void
handler (int signal)
{
  (void)signal;
  CHECK (run_sum (DOALL_RT_FORCED, 1 << 20) == ALONE);
  n_handled++;
}

static void
interrupted_tile (void *context, const int64_t *box, void *scratch, void *slot)
{
  sum_tile (context, box, scratch, slot);
  long partial = *(volatile long *)scratch;
  if (omp_get_thread_num () == 0)
    raise (SIGUSR2);
  else
    usleep (1000);
  CHECK (*(volatile long *)scratch == partial);
}

/* The signal comes before the region opens, during stages, and after.  */
static void
check_nest_in_handler (void)
{
  site_words site = { 0 };
  team_words team;
  union stage stage;
  struct sum sum = { .caller = pthread_self () };
  CHECK (
      doall_rt_enter (TEAM (team), SITE (site), 1, DOALL_RT_FORCED, 8, 0, 0));
  raise (SIGUSR2);
  simple_stage (&stage, sum_range, interrupted_tile, 1);
  doall_rt_run (TEAM (team), &stage.s, &sum);
  raise (SIGUSR2);
  doall_rt_leave (TEAM (team));
  CHECK (n_handled >= 2 && sum.total == SUM_LENGTH * (SUM_LENGTH - 1) / 2);
}

int
main (void)
{
  omp_set_num_threads (4);
  on_a_worker (check_worker_mask);
  CHECK (!blocked (SIGUSR1) && !blocked (SIGINT));
  check_signal_waits ();

  /* The program's own regions shrink the pool, and refill it unprotected.  */
#pragma omp parallel num_threads(2)
  CHECK (omp_get_num_threads () == 2);
#pragma omp parallel num_threads(4)
  CHECK (omp_get_num_threads () == 4);
  usleep (50000);
  on_a_worker (check_worker_mask);
  check_signal_waits ();

  sigaction (SIGUSR2, &(struct sigaction){ .sa_handler = handler }, NULL);
  check_nest_in_handler ();
  return 0;
}
