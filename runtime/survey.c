/* Map the dependences between chunks, from a loop's addresses alone.
   SPDX-License-Identifier: MIT

   The iterations are stepped through in order.  A table gives for each cell
   the last chunk that wrote it and the chunks that have read it since, of
   which only those in the present wave matter.  Cells may share an entry,
   which only adds dependences.  Of an array that is not tracked just the hull
   is kept, to show that it meets no other.

   No store is made, so an index that the loop would have overwritten by now
   is stale.  The survey fails before it makes such a load.  */

#include "map.h"

/* Chunks and readers are counted from 1.  */
struct cell
{
  uint32_t writer, readers;
};

struct reader
{
  uint32_t chunk, next;
};

struct touch
{
  uintptr_t grain;
  bool writes;
};

static bool
meet (struct hull a, struct hull b)
{
  return a.begin < b.end && b.begin < a.end;
}

static inline void
widen (struct hull *hull, struct hull more)
{
  hull->begin = more.begin < hull->begin ? more.begin : hull->begin;
  hull->end = more.end > hull->end ? more.end : hull->end;
}

static inline void *
append (struct survey *survey, struct list *list, size_t bytes)
{
  void *item = extend (list, bytes);
  survey->failed |= !item;
  return item;
}

static int64_t
check_index (struct survey *survey, int64_t probe, struct hull cell)
{
  for (uint64_t rivals = survey->loop->probes[probe].rivals; rivals;
       rivals &= rivals - 1)
    survey->failed |= meet (cell, survey->written[__builtin_ctzll (rivals)]);
  if (survey->loop->keeps_map && !survey->failed)
    doall_rt_note_index (survey, probe, cell.begin);
  return survey->failed;
}

int64_t
doall_rt_touch (void *watcher, int64_t probe, const void *address)
{
  struct survey *survey = watcher;
  const struct doall_rt_probe *access = &survey->loop->probes[probe];
  struct hull cell
      = { (uintptr_t)address, (uintptr_t)address + access->bytes };
  bool writes = access->flags & DOALL_RT_WRITE;
  widen (&survey->reached[access->array], cell);
  if (writes)
    widen (&survey->written[access->array], cell);
  /* An access that is never made may have any address, even the last.  */
  uintptr_t first = cell.begin >> survey->grain_bits,
            within = cell.begin - (first << survey->grain_bits),
            count = ((within + access->bytes - 1) >> survey->grain_bits) + 1;
  if (survey->tracked >> access->array & 1 && access->bytes > 0)
    for (uintptr_t i = 0; i < count && !survey->failed; i++)
      {
        struct touch *touch = append (survey, &survey->touches, sizeof *touch);
        if (touch)
          *touch = (struct touch){ first + i, writes };
      }
  return access->flags & DOALL_RT_INDEX ? check_index (survey, probe, cell)
                                        : 0;
}

/* Neighbouring cells get neighbouring entries, and arrays a power of two apart
   do not line up.  */
static struct cell *
entry_of (const struct survey *survey, uintptr_t grain)
{
  uintptr_t mixed = grain + (grain >> survey->cell_bits) * 0x9e3779b1U;
  return &ITEMS (
      struct cell,
      survey->cells)[mixed & (((uintptr_t)1 << survey->cell_bits) - 1)];
}

static struct chunk *
last_chunk (const struct survey *survey)
{
  return &ITEMS (struct chunk,
                 survey->map->chunks)[count_chunks (survey->map)];
}

/* Make the open chunk, number SELF, wait for SOURCE.  */
static inline void
depend (struct survey *survey, uint32_t self, uint32_t source)
{
  if (source <= survey->old_chunks || source == self)
    return;
  uint32_t *stamp
      = ITEMS (uint32_t, survey->stamps) + (source - survey->old_chunks - 1);
  if (*stamp == self)
    return;
  *stamp = self;
  uint32_t *edge = append (survey, &survey->map->sources, sizeof *edge);
  if (edge)
    *edge = source - 1;
  const struct chunk *before
      = &ITEMS (struct chunk, survey->map->chunks)[source - 1];
  struct chunk *chunk = last_chunk (survey);
  chunk->level = max (chunk->level, before->level + 1);
  chunk->depth = max (chunk->depth, before->depth);
}

/* Null if the reader with this NUMBER is in an earlier wave.  */
static const struct reader *
reader_at (const struct survey *survey, uint32_t number)
{
  return number <= survey->old_readers
             ? NULL
             : &ITEMS (struct reader,
                       survey->readers)[number - survey->old_readers - 1];
}

static void
enter_touch (struct survey *survey, uint32_t self, struct touch touch)
{
  struct cell *cell = entry_of (survey, touch.grain);
  const struct reader *last = reader_at (survey, cell->readers);
  depend (survey, self, cell->writer);
  if (touch.writes)
    {
      for (; last; last = reader_at (survey, last->next))
        depend (survey, self, last->chunk);
      *cell = (struct cell){ self, 0 };
      survey->last_written = touch.grain;
    }
  else if (cell->writer != self && (!last || last->chunk != self))
    {
      struct reader *reader
          = append (survey, &survey->readers, sizeof *reader);
      if (!reader)
        return;
      *reader = (struct reader){ self, cell->readers };
      cell->readers
          = survey->old_readers + COUNT_OF (struct reader, survey->readers);
      survey->failed |= cell->readers == UINT32_MAX;
    }
}

static void
open_chunk (struct survey *survey)
{
  struct map *map = survey->map;
  int64_t n = COUNT_OF (struct chunk, map->chunks);
  if (n % map->wave == 0)
    {
      survey->old_chunks = n;
      survey->old_readers += COUNT_OF (struct reader, survey->readers);
      survey->old_level = n ? survey->level + 1 : 0;
      survey->old_depth = survey->depth;
      survey->readers.used = 0;
    }
  struct chunk *chunk = append (survey, &map->chunks, sizeof *chunk);
  if (chunk)
    *chunk = (struct chunk){ .first = survey->next,
                             .first_source = COUNT_OF (uint32_t, map->sources),
                             .first_run = COUNT_OF (struct run, map->runs),
                             .level = survey->old_level,
                             .depth = survey->old_depth };
  survey->failed |= n == INT32_MAX / 2;
}

static void
close_chunk (struct survey *survey)
{
  if ((count_chunks (survey->map) + 1) % CHUNKS_PER_SNAPSHOT == 0
      || survey->next == survey->loop->trips)
    doall_rt_close_runs (survey);
  struct chunk *chunk = last_chunk (survey);
  chunk->depth += survey->next - chunk->first;
  survey->depth = max (survey->depth, chunk->depth);
  survey->level = max (survey->level, chunk->level);
  open_chunk (survey);
}

/* Does a long chain end before the iteration in hand?  A chunk that went on
   would join it to the next, as at the end of a row in a grid.  */
static bool
breaks_chain (struct survey *survey)
{
  const struct touch *touches = ITEMS (struct touch, survey->touches);
  bool chained = false, was_long = survey->chain > survey->length / 2;
  for (int64_t i = 0; i < COUNT_OF (struct touch, survey->touches); i++)
    chained |= touches[i].grain == survey->last_written;
  survey->chain = chained ? survey->chain + 1 : 0;
  return was_long && !chained;
}

void
doall_rt_survey_chunk (struct survey *survey)
{
  const struct doall_rt_loop *loop = survey->loop;
  while (!survey->failed && survey->next < loop->trips
         && survey->next - last_chunk (survey)->first < survey->length)
    {
      survey->touches.used = 0;
      loop->step (loop->step_context, survey->next, survey, NULL);
      if (breaks_chain (survey) && survey->next > last_chunk (survey)->first)
        close_chunk (survey);
      uint32_t self = count_chunks (survey->map) + 1;
      for (int64_t i = 0;
           i < COUNT_OF (struct touch, survey->touches) && !survey->failed;
           i++)
        enter_touch (survey, self, ITEMS (struct touch, survey->touches)[i]);
      survey->next++;
    }
  if (!survey->failed)
    close_chunk (survey);
}

int64_t
doall_rt_overlapping (const struct survey *survey)
{
  const struct doall_rt_loop *loop = survey->loop;
  int64_t arrays = 0;
  for (const struct doall_rt_probe *probe = loop->probes;
       probe < loop->probes + loop->n_probes; probe++)
    for (uint64_t rivals = probe->rivals; rivals; rivals &= rivals - 1)
      if (meet (survey->reached[probe->array],
                survey->written[__builtin_ctzll (rivals)]))
        arrays |= INT64_C (1) << probe->array | (int64_t)(rivals & -rivals);
  return arrays & ~survey->tracked;
}

void
doall_rt_begin_survey (struct survey *survey, int64_t n_cells)
{
  const struct doall_rt_loop *loop = survey->loop;
  for (int i = 0; i < DOALL_RT_MAX_ARRAYS; i++)
    survey->reached[i].begin = survey->written[i].begin = UINTPTR_MAX;
  int64_t sizes = CACHE_LINE;
  for (int64_t i = 0; i < loop->n_probes; i++)
    if (survey->tracked >> loop->probes[i].array & 1)
      sizes |= loop->probes[i].bytes;
  survey->grain_bits = __builtin_ctzll (sizes);
  while (survey->tracked && INT64_C (2) << survey->cell_bits <= n_cells)
    survey->cell_bits++;
  size_t bytes = sizeof (struct cell) << survey->cell_bits;
  char *table = append (survey, &survey->cells, bytes);
  /* A page that is read first would fault again when it is written.  */
  for (size_t at = 0; table && at < bytes; at += 4096)
    ((volatile char *)table)[at] = 0;
  append (survey, &survey->stamps, survey->map->wave * sizeof (uint32_t));
  open_chunk (survey);
}

void
doall_rt_end_survey (struct survey *survey)
{
  doall_rt_release (&survey->cells.buffer);
  doall_rt_release (&survey->readers.buffer);
  doall_rt_release (&survey->stamps.buffer);
  doall_rt_release (&survey->touches.buffer);
}
