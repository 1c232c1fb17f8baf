/* A bump allocator over a list of chunks.  */

#include "passes/support/pool.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum
{
  CHUNK_BYTES = 32 * 1024
};

struct pool_chunk
{
  struct pool_chunk *next;
  max_align_t data[];
};

struct pool nest_pool;

void *
pool_alloc (struct pool *pool, size_t bytes)
{
  size_t align = alignof (max_align_t);
  bytes = (bytes + align) / align * align;
  if (bytes > pool->left)
    {
      size_t size = bytes > CHUNK_BYTES ? bytes : CHUNK_BYTES;
      struct pool_chunk *chunk = calloc (1, sizeof *chunk + size);
      if (!chunk)
        {
          fputs ("doall: out of memory\n", stderr);
          exit (EXIT_FAILURE);
        }
      chunk->next = pool->chunks;
      pool->chunks = chunk;
      pool->next = (char *)chunk->data;
      pool->left = size;
    }
  void *memory = pool->next;
  pool->next += bytes;
  pool->left -= bytes;
  return memory;
}

void
pool_empty (struct pool *pool)
{
  while (pool->chunks)
    {
      struct pool_chunk *next = pool->chunks->next;
      free (pool->chunks);
      pool->chunks = next;
    }
  pool->left = 0;
}

char *
pool_format (struct pool *pool, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  size_t size = (size_t)vsnprintf (nullptr, 0, format, args) + 1;
  va_end (args);
  char *text = pool_alloc (pool, size);
  va_start (args, format);
  vsnprintf (text, size, format, args);
  va_end (args);
  return text;
}

void *
pool_grow (struct pool *pool, void *items, int n, int *capacity, size_t size)
{
  if (n < *capacity)
    return items;
  *capacity = n ? 2 * n : 4;
  void *room = pool_alloc (pool, (size_t)*capacity * size);
  if (n)
    memcpy (room, items, (size_t)n * size);
  return room;
}
