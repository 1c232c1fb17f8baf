/* The dependences between the chunks of an inspected loop.
   SPDX-License-Identifier: MIT  */

#ifndef DOALL_RT_MAP_H
#define DOALL_RT_MAP_H

#include "venture.h"

/* An array that grows.  Zero is an empty one.  */
struct list
{
  struct buffer buffer;
  size_t used;
};

#define ITEMS(type, list) ((type *)(list).buffer.bytes)
#define COUNT_OF(type, list) ((int64_t)((list).used / sizeof (type)))

/* Each of its ranges ends where that of the next chunk starts.  */
struct chunk
{
  int64_t first;
  int64_t first_source; /* The chunks that it waits for.  */
  int64_t first_run;    /* The index loads that it was mapped from.  */
  int64_t level;        /* Higher than that of any source.  */
  int64_t depth;        /* The iterations on the longest path to its end.  */
};

/* COUNT cells of BYTES each, STRIDE apart, and where their copy starts.  */
struct run
{
  uintptr_t address, stride;
  size_t count, bytes, copy;
};

enum
{
  /* The runs of so many chunks in a row are independent of all others.  */
  CHUNKS_PER_SNAPSHOT = 16
};

struct map
{
  /* The chunks form waves of this many.  Each wave waits for the one before,
     so only the sources in a chunk's own wave are listed.  */
  int64_t wave;
  /* CHUNKS ends with one that is empty.  SOURCES and ORDER hold uint32_t.  */
  struct list chunks, sources, order;
  /* What it was made from.  */
  struct list runs, copies, context;
  struct list states; /* For graph.c, while it runs.  */
  int64_t n_uses;
};

static inline int64_t
count_chunks (const struct map *map)
{
  return COUNT_OF (struct chunk, map->chunks) - 1;
}

/* maps.c */

HIDDEN bool doall_rt_grow (struct list *list, size_t bytes);

/* Add BYTES to LIST, and return them; or null if there is no memory.  */
static inline void *
extend (struct list *list, size_t bytes)
{
  if ((!list->buffer.bytes || list->used + bytes > list->buffer.size)
      && !doall_rt_grow (list, bytes))
    return NULL;
  list->used += bytes;
  return list->buffer.bytes + list->used - bytes;
}

HIDDEN void doall_rt_free_map (struct map *map);
/* Keep MAP, which covers the rest of COURSE's loop, or else free it.  */
HIDDEN void doall_rt_keep_map (const struct course *course, struct map *map);
/* Take back one that was kept for the same loop and context.  */
HIDDEN bool doall_rt_take_map (const struct course *course, struct map *map);

/* survey.c */

/* The part of a map that is in the making.  */
struct survey
{
  const struct doall_rt_loop *loop;
  struct map *map;
  int64_t next, length; /* The iteration, and that of a full chunk.  */
  int64_t level, depth; /* The greatest of any chunk.  */
  int64_t tracked;
  bool failed; /* For want of memory, or because an index is overwritten.  */

  struct hull
  {
    uintptr_t begin, end;
  } reached[DOALL_RT_MAX_ARRAYS], written[DOALL_RT_MAX_ARRAYS];

  struct list cells, readers, stamps, touches;
  int cell_bits, grain_bits;
  /* Before the present wave.  */
  uint32_t old_chunks, old_readers;
  int64_t old_level, old_depth;
  uintptr_t last_written;
  int64_t chain; /* Iterations in a row that used what the one before wrote. */
  struct run open_runs[DOALL_RT_MAX_PROBES];
};

/* SURVEY has its loop, map, next, length and tracked set, and is otherwise
   zero.  Its table gets about N_CELLS cells.  */
HIDDEN void doall_rt_begin_survey (struct survey *survey, int64_t n_cells);
HIDDEN void doall_rt_survey_chunk (struct survey *survey);
/* The arrays that are not tracked, but overlap one that is written, or are
   written and overlap another; and those others.  */
HIDDEN int64_t doall_rt_overlapping (const struct survey *survey);
HIDDEN void doall_rt_end_survey (struct survey *survey);

/* snapshot.c */

/* Note the index load of PROBE at ADDRESS.  */
HIDDEN void doall_rt_note_index (struct survey *survey, int64_t probe,
                                 uintptr_t address);
/* Copy the cells of all the loads that were noted.  */
HIDDEN void doall_rt_close_runs (struct survey *survey);
/* Would the index loads give the values that MAP was made from?  */
HIDDEN bool doall_rt_is_current (const struct course *course,
                                 const struct map *map);

/* graph.c */

/* Make MAP ready to run.  Returns false if there is no memory.  */
HIDDEN bool doall_rt_order_chunks (const struct course *course,
                                   struct map *map);
/* Run the chunks of MAP, the first of which comes next in COURSE.  */
HIDDEN void doall_rt_run_graph (struct course *course, const struct map *map);

#endif
