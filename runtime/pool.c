/* Get threads from libgomp without harm to the program.
   SPDX-License-Identifier: MIT

   libgomp keeps a pool of threads for each thread that opens regions, and
   resizes it to each team.  It exits if it cannot create a thread, and a new
   thread inherits the signal mask of the moment.  So the pool is filled ahead
   of use, after a probe and with asynchronous signals blocked, and every team
   has the size that the program's own regions have by default.

   Those regions may shrink the pool all the same.  Each worker carries a key
   whose destructor reports its exit, and the pool is then filled anew.

   Where the pool's threads hold threadprivate values, a team stands apart from
   it.  It is nested in a team of one, and so gets new threads.  */

#include "gomp.h"
#include "seat.h"

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <sys/auxv.h>

enum
{
  RETRY_DELAY = 1000 * MILLISECOND
};

static pthread_key_t worker_key;

/* Block all signals but those that an instruction of a tile can raise.  */
static void
block_asynchronous_signals (sigset_t *old)
{
  static const int synchronous[]
      = { SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP };
  sigset_t set;
  sigfillset (&set);
  for (size_t i = 0; i < sizeof synchronous / sizeof *synchronous; i++)
    sigdelset (&set, synchronous[i]);
  pthread_sigmask (SIG_BLOCK, &set, old);
}

/* A thread that the program's own region started has its signals blocked here,
   before its first tile.  */
void
doall_rt_enlist (struct pool *pool)
{
  if (pthread_getspecific (worker_key) == pool)
    return;
  block_asynchronous_signals (NULL);
  pthread_setspecific (worker_key, pool);
}

static void
enlist_new_worker (void *pool)
{
  doall_rt_enlist (pool);
}

static void
report_exit (void *data)
{
  struct pool *pool = data;
  STORE (&pool->size, 0, relaxed);
}

/* The program's own regions have taken the processors, or chosen not to.  */
int
doall_rt_team_size (void)
{
  if (omp_get_level () > 0)
    return 1;
  return min (omp_get_max_threads (), omp_get_thread_limit ());
}

static bool
secure_threads (struct pool *pool, int size, bool fills)
{
  if (pool->retry_time && now () < pool->retry_time)
    return false;

  int saved_errno = errno, cancel_state;
  sigset_t mask;
  pthread_setcancelstate (PTHREAD_CANCEL_DISABLE, &cancel_state);
  block_asynchronous_signals (&mask);
  /* One thread more than libgomp needs leaves room for its allocations.  */
  bool available = doall_rt_probe (size);
  if (available && fills)
    {
      GOMP_parallel_start (enlist_new_worker, pool, size);
      GOMP_parallel_end ();
      STORE (&pool->size, size, relaxed);
    }
  if (available)
    pool->n_processors = omp_get_num_procs ();
  pool->retry_time = available ? 0 : now () + RETRY_DELAY;
  pthread_sigmask (SIG_SETMASK, &mask, NULL);
  pthread_setcancelstate (cancel_state, NULL);
  errno = saved_errno;
  return available;
}

bool
doall_rt_fill_pool (struct pool *pool, int size)
{
  return LOAD (&pool->size, relaxed) >= size
         || secure_threads (pool, size, true);
}

bool
doall_rt_try_apart (struct pool *pool, int size)
{
  return secure_threads (pool, size, false);
}

void
doall_rt_start_apart (void (*fn) (void *), void *data, int size)
{
  sigset_t mask;
  block_asynchronous_signals (&mask);
  GOMP_parallel_start (fn, data, 1);
  GOMP_parallel_start (fn, data, size);
  pthread_sigmask (SIG_SETMASK, &mask, NULL);
}

void
doall_rt_end_apart (void)
{
  GOMP_parallel_end ();
  GOMP_parallel_end ();
}

bool
doall_rt_drain_pool (void)
{
  int saved_errno = errno, cancel_state;
  pthread_setcancelstate (PTHREAD_CANCEL_DISABLE, &cancel_state);
  bool drained = omp_pause_resource_all (omp_pause_soft) == 0;
  pthread_setcancelstate (cancel_state, NULL);
  errno = saved_errno;
  return drained;
}

/* Idle workers wait in libgomp's code, so it must stay mapped when the library
   that brought it in is closed.  dlopen is looked up, since a reference to it
   would draw a warning from every static link.  */
static void
keep_libgomp_loaded (void)
{
  Dl_info self, program, libgomp;
  if (!dladdr (&worker_key, &self)
      || !dladdr ((void *)getauxval (AT_PHDR), &program)
      || self.dli_fbase == program.dli_fbase
      || !dladdr ((void *)GOMP_parallel_start, &libgomp)
      || libgomp.dli_fbase == program.dli_fbase)
    return;
  void *(*open_library) (const char *, int) = dlsym (RTLD_DEFAULT, "dlopen");
  if (open_library)
    open_library (libgomp.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

bool
doall_rt_init_pools (void)
{
  doall_rt_read_stack_size ();
  keep_libgomp_loaded ();
  return pthread_key_create (&worker_key, report_exit) == 0;
}

void
doall_rt_finish_pools (void)
{
  pthread_key_delete (worker_key);
}
