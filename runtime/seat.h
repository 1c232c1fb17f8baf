/* What a calling thread keeps between nests.  SPDX-License-Identifier: MIT  */

#ifndef DOALL_RT_SEAT_H
#define DOALL_RT_SEAT_H

#include "base.h"

struct buffer
{
  char *bytes;
  size_t size;
};

/* What is known of the threads that libgomp keeps for one calling thread.  */
struct pool
{
  /* A team of this size needs no new thread.  A worker that exits sets 0.  */
  _Atomic int size;
  int n_processors;
  /* After a failure to start threads, do not try again before this time.  */
  int64_t retry_time;
};

struct seat
{
  alignas (CACHE_LINE) _Atomic int state;
  struct buffer buffer;
  struct pool pool;
  /* A nest may start inside another, from a tile or a signal handler.  It gets
     the next seat of the chain, for its buffer only.  */
  struct seat *inner;
  bool outermost;
};

/* seat.c */

/* Take this thread's first idle seat.  Returns null if it can have none.  */
HIDDEN struct seat *doall_rt_take_seat (void);
HIDDEN void doall_rt_return_seat (struct seat *seat);

/* Make BUFFER at least SIZE bytes long.  Its contents may be lost.  */
HIDDEN bool doall_rt_reserve (struct buffer *buffer, int64_t size);
HIDDEN void doall_rt_release (struct buffer *buffer);

/* pool.c */

/* Called once at load time, and once at unload time if that succeeded.  */
HIDDEN bool doall_rt_init_pools (void);
HIDDEN void doall_rt_finish_pools (void);

/* The size of the team that this thread should ask libgomp for.  */
HIDDEN int doall_rt_team_size (void);

/* Have libgomp start the threads for a team of SIZE, if it has not yet.
   Returns false if they cannot be had.  */
HIDDEN bool doall_rt_fill_pool (struct pool *pool, int size);

/* Can a team of SIZE have threads of its own, beside those of POOL?  */
HIDDEN bool doall_rt_try_apart (struct pool *pool, int size);

/* Like GOMP_parallel_start and GOMP_parallel_end, with such threads.  */
HIDDEN void doall_rt_start_apart (void (*fn) (void *), void *data, int size);
HIDDEN void doall_rt_end_apart (void);

/* Called by each worker of POOL as it enters a region.  */
HIDDEN void doall_rt_enlist (struct pool *pool);

/* End the threads that libgomp keeps for this thread.  Returns false if it
   cannot, as inside an OpenMP region.  */
HIDDEN bool doall_rt_drain_pool (void);

/* threadprivate.c */

/* May libgomp's idle threads hold values that the program will want again?  */
HIDDEN bool doall_rt_has_threadprivate (void);

/* Keep the last answer from now on.  The child of a fork must, since the list
   of modules may have been locked by a thread that it does not have.  */
HIDDEN void doall_rt_settle_threadprivate (void);

/* probe.c */

/* Note the stack size that libgomp gives its threads.  */
HIDDEN void doall_rt_read_stack_size (void);

/* Can N threads like libgomp's be started, with enough stack for tiles?  */
HIDDEN bool doall_rt_probe (int n);

#endif
