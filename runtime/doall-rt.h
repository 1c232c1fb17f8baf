/* What rewritten programs call.  SPDX-License-Identifier: MIT

   The code generated for a nest has this shape:

       if (!guard)
         return doall_rt_refuse (&site, check);
       if (!doall_rt_enter (&team, &site, work, flags, scratch, slot, 0))
         return 0;
       ... sequential code, and doall_rt_run once per parallel stage ...
       doall_rt_leave (&team);
       return 1;

   A result of 0 sends the caller down the original nest.  Everything that can
   fail happens before the first store, except the checks that a loop makes as
   it runs, which undo its stores and end in doall_rt_abandon.

   Generated code knows only integers, addresses and arrays of 64-bit words,
   so every structure here that it fills in is a sequence of such words.
   Work is counted in units of about one simple operation.  */

#ifndef DOALL_RT_H
#define DOALL_RT_H

#include <stdint.h>

enum
{
  /* Words of zeroed static storage that each rewritten nest owns.  */
  DOALL_RT_SITE_WORDS = 32,
  /* Words of uninitialized stack that hold a team from enter to leave.  */
  DOALL_RT_TEAM_WORDS = 128,
  DOALL_RT_MAX_DIMS = 8
};

/* The name of an ELF note.  It says that libgomp's idle threads may hold
   values of the program's.  */
#define DOALL_RT_THREADPRIVATE_NOTE "doall threadprivate"

struct doall_rt_site;
struct doall_rt_team;

/* Why a call went down the original nest.  */
enum doall_rt_check
{
  DOALL_RT_WORK,    /* Too little work.  */
  DOALL_RT_RANGE,   /* A subscript leaves its row, or an index would wrap.  */
  DOALL_RT_OVERLAP, /* Arrays overlap.  */
  DOALL_RT_MEMORY,  /* No memory for buffers.  */
  DOALL_RT_THREADS, /* One thread only, or threads do not pay at present.  */
  DOALL_RT_TRAPS,   /* Floating-point exceptions are set to trap.  */
  DOALL_RT_PROCESSOR, /* It lacks the instructions that the tiles use.  */
  DOALL_RT_N_CHECKS
};

/* Have the counts of SITE printed on standard error when the program ends or
   its library is unloaded, under NAME ("file:line").  Called on every entry to
   a nest built with the stats argument, before anything else.  */
void doall_rt_watch (struct doall_rt_site *site, const char *name);

/* Count a refusal for CHECK if SITE is watched.  Returns 0.  */
int64_t doall_rt_refuse (struct doall_rt_site *site, int64_t check);

/* The address of the caller's errno.  */
int64_t doall_rt_errno_address (void);
int64_t doall_rt_has_avx2 (void);
int64_t doall_rt_has_avx512 (void);
/* Do fmin and fmax give the second of two zeros, as they do in vectors?  */
int64_t doall_rt_knows_extrema (void);

/* The cells that a nest touches in one array: ELEMENT bytes at each address
   BASE + the sum over the axes of STRIDE * x, for LOW <= x <= HIGH.  */
struct doall_rt_axis
{
  int64_t stride, low, high;
};

struct doall_rt_extent
{
  /* Set by doall_rt_measure: the bytes from BEGIN up to END hold every cell.
     Both are 0 if some axis has LOW > HIGH.  */
  int64_t begin, end;
  int64_t base, element, n_axes;
  struct doall_rt_axis axes[];
};

/* Set the bounds of EXTENT.  Returns 0 if they overflow, or if DISTINCT is
   nonzero and two different subscript vectors may share a byte; else 1.
   Strides have any sign and come in any order.  */
int64_t doall_rt_measure (struct doall_rt_extent *extent, int64_t distinct);

/* The greatest common divisor of two numbers that are not negative.  */
int64_t doall_rt_gcd (int64_t a, int64_t b);

/* COUNT rows, each from BEGIN up to END bytes past its pointer.  The pointers
   are PITCH bytes apart at TABLE.  Without a table, BEGIN and END are
   addresses.  */
struct doall_rt_rows
{
  const char *table;
  int64_t pitch, count, begin, end, written;
};

/* Returns 1 if no written row of ARRAYS shares a byte with any other row; 0 if
   one does, or if there is no memory to find out.  */
int64_t doall_rt_apart (const struct doall_rt_rows *arrays, int64_t n_arrays);

enum doall_rt_flags
{
  /* The rewritten nest is no faster on one thread: refuse in that case.  */
  DOALL_RT_NEEDS_THREADS = 1,
  /* Use threads however small the work, and whether or not they pay.  */
  DOALL_RT_FORCED = 2,
  /* Tiles may set errno.  The caller gets the value set by the last task, in
     the order of the tasks, that set one.  */
  DOALL_RT_ERRNO = 4
};

/* Prepare to run a nest of WORK units.  Each worker gets SCRATCH bytes, and
   each task of a stage that merges gets SLOT bytes.  BACKUP bytes are set
   aside for doall_rt_back_up.  Returns 0, having counted
   the refusal, if the original nest must run instead.  */
int64_t doall_rt_enter (struct doall_rt_team *team, struct doall_rt_site *site,
                        int64_t work, int64_t flags, int64_t scratch,
                        int64_t slot, int64_t backup);

/* The threads that the nest may give tasks to, the caller included.  */
int64_t doall_rt_workers (const struct doall_rt_team *team);

/* End the region, and give the caller the workers' exception flags.  */
void doall_rt_leave (struct doall_rt_team *team);

/* Copy SIZE bytes at CELLS to OFFSET in the backup area, or back from
   there.  */
void doall_rt_back_up (struct doall_rt_team *team, int64_t offset,
                       const void *cells, int64_t size);
void doall_rt_restore (struct doall_rt_team *team, int64_t offset, void *cells,
                       int64_t size);

/* The area itself, which is aligned to 64 bytes.  */
void *doall_rt_backup_area (const struct doall_rt_team *team);

/* As doall_rt_leave, for a nest that found an overlap and has restored all
   that it wrote.  Returns 0.  */
int64_t doall_rt_abandon (struct doall_rt_team *team);

/* A box is two words per dimension: the first coordinate, and one past the
   last.  Coordinates and their differences stay below 2^62.  */

/* Set dimension DIM of BOX to a range that holds every iteration whose
   coordinates before DIM lie in BOX.  The range may be empty.  */
typedef void doall_rt_range_fn (void *context, int64_t dim, int64_t *box);

/* Run the iterations in BOX.  SCRATCH belongs to the worker and SLOT to the
   task; both are aligned to 64 bytes and hold leftovers.  */
typedef void doall_rt_tile_fn (void *context, const int64_t *box,
                               void *scratch, void *slot);

/* Fold one task's SLOT into CONTEXT.  */
typedef void doall_rt_merge_fn (void *context, void *slot);

struct doall_rt_dim
{
  /* Nonzero if no dependence crosses this dimension.  Otherwise dependences
     run toward higher coordinates.  */
  int64_t parallel;
  /* The longest tile that suits the caches, or 0 for no limit.  */
  int64_t size;
  /* Every tile has a multiple of this length, and the last the rest too, by
     which it may exceed SIZE.  */
  int64_t quantum;
};

/* A space of iterations that may be cut into boxes anywhere.  Tiles are nested
   in the order of the dimensions.

   If the first dimension is parallel, its tiles are independent tasks, divided
   along the second as well if that is parallel and the first is too short.
   If not, rows of tiles along the second dimension run as a pipeline.

   A stage with MERGE has one dimension, which is parallel.  Each task is one
   call of TILE, on a box that is not empty.  The tasks depend on the range,
   the work, and the flags and SLOT given to doall_rt_enter, but never on the
   number of threads; MERGE sees their slots in order, on the calling
   thread.  */
struct doall_rt_stage
{
  doall_rt_range_fn *range;
  doall_rt_tile_fn *tile;
  doall_rt_merge_fn *merge; /* Or null.  */
  int64_t work;
  int64_t n_dims;
  struct doall_rt_dim dims[];
};

/* Run all of STAGE, and return when it is done.  */
void doall_rt_run (struct doall_rt_team *team,
                   const struct doall_rt_stage *stage, void *context);

#endif
