/* Keep each calling thread's state, through thread exit, fork and unloading.
   SPDX-License-Identifier: MIT

   Seats are entries of a static table, claimed without locks, and buffers come
   from mmap, so a signal handler may ask for either.  Since a seat's own
   storage is never freed, the destructor can close the seats of threads that
   go on running while the process exits.  A thread without a seat still runs
   its nests, alone and with a buffer of the moment.  */

#include "seat.h"

#include <pthread.h>
#include <sys/mman.h>

enum
{
  N_SEATS = 256,
  /* A larger buffer is not kept for the next nest.  */
  MAX_KEPT_BYTES = 64 << 20,
  BUFFER_GRANULE = 64 << 10
};

enum seat_state
{
  VACANT,
  IDLE,
  TAKEN
};

static struct seat seats[N_SEATS];
static pthread_key_t seat_key;
static bool has_keys;
static atomic_bool seats_open;

/* Whether the fork under way left libgomp with no record of threads.  */
static _Thread_local bool drained;

bool
doall_rt_reserve (struct buffer *buffer, int64_t size)
{
  if ((uint64_t)size <= buffer->size)
    return true;
  if (size > PTRDIFF_MAX - BUFFER_GRANULE)
    return false;
  doall_rt_release (buffer);
  size = round_up (size, BUFFER_GRANULE);
  int saved_errno = errno;
  void *bytes = mmap (NULL, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  errno = saved_errno;
  if (bytes == MAP_FAILED)
    return false;
  *buffer = (struct buffer){ bytes, size };
  return true;
}

void
doall_rt_release (struct buffer *buffer)
{
  if (buffer->bytes)
    munmap (buffer->bytes, buffer->size);
  *buffer = (struct buffer){ NULL, 0 };
}

static bool
take_if (struct seat *seat, int state)
{
  return LOAD (&seat->state, relaxed) == state
         && atomic_compare_exchange_strong (&seat->state, &state, TAKEN);
}

/* Take a new seat, and put it after LAST in this thread's chain.  */
static struct seat *
take_vacant_seat (struct seat *last)
{
  struct seat *seat = seats;
  while (!take_if (seat, VACANT))
    if (++seat == seats + N_SEATS)
      return NULL;
  seat->outermost = !last;
  if (last)
    {
      last->inner = seat;
      return seat;
    }
  int saved_errno = errno;
  int error = pthread_setspecific (seat_key, seat);
  errno = saved_errno;
  if (error)
    STORE (&seat->state, VACANT, release);
  return error ? NULL : seat;
}

struct seat *
doall_rt_take_seat (void)
{
  if (!LOAD (&seats_open, acquire))
    return NULL;
  struct seat *last = NULL;
  for (struct seat *seat = pthread_getspecific (seat_key); seat;
       last = seat, seat = seat->inner)
    if (take_if (seat, IDLE))
      return seat;
  return take_vacant_seat (last);
}

void
doall_rt_return_seat (struct seat *seat)
{
  if (seat->buffer.size > MAX_KEPT_BYTES)
    doall_rt_release (&seat->buffer);
  STORE (&seat->state, IDLE, release);
}

static void
vacate (struct seat *seat)
{
  if (!take_if (seat, IDLE))
    return;
  doall_rt_release (&seat->buffer);
  STORE (&seat->pool.size, 0, relaxed);
  seat->pool.retry_time = 0;
  seat->inner = NULL;
  STORE (&seat->state, VACANT, release);
}

static void
at_thread_exit (void *first)
{
  for (struct seat *seat = first, *inner; seat; seat = inner)
    {
      inner = seat->inner;
      vacate (seat);
    }
}

/* The child of a fork would wait for ever for the threads in libgomp's
   records.  End them first; parent and child each start new ones.  Threads
   that hold the program's values stay, unless a nest started them.  */
static void
before_fork (void)
{
  drained = false;
  if (!LOAD (&seats_open, acquire))
    return;
  struct seat *seat = pthread_getspecific (seat_key);
  if (seat && !take_if (seat, IDLE))
    return;
  if (!doall_rt_has_threadprivate ()
      || (seat && LOAD (&seat->pool.size, relaxed)))
    drained = doall_rt_drain_pool ();
  if (seat)
    {
      STORE (&seat->pool.size, 0, relaxed);
      doall_rt_return_seat (seat);
    }
}

static void
in_child (void)
{
  doall_rt_settle_threadprivate ();
  if (!drained)
    {
      STORE (&seats_open, false, relaxed);
      return;
    }
  pthread_setspecific (seat_key, NULL);
  for (struct seat *seat = seats; seat < seats + N_SEATS; seat++)
    vacate (seat);
}

/* The priority puts this before the program's own constructors, and
   close_seats after its destructors.  */
__attribute__ ((constructor (101))) static void
open_seats (void)
{
  int saved_errno = errno;
  if (pthread_atfork (before_fork, NULL, in_child) == 0
      && pthread_key_create (&seat_key, at_thread_exit) == 0)
    {
      has_keys = doall_rt_init_pools ();
      if (!has_keys)
        pthread_key_delete (seat_key);
      STORE (&seats_open, has_keys, release);
    }
  errno = saved_errno;
}

/* Idle seats are left taken, so that their threads cannot come back.  */
__attribute__ ((destructor (101))) static void
close_seats (void)
{
  STORE (&seats_open, false, relaxed);
  if (!has_keys)
    return;
  pthread_key_delete (seat_key);
  doall_rt_finish_pools ();
  for (struct seat *seat = seats; seat < seats + N_SEATS; seat++)
    if (take_if (seat, IDLE))
      doall_rt_release (&seat->buffer);
}
