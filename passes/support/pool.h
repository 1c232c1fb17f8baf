/* Memory that is freed all at once, and growing arrays that live in it.  */

#ifndef DOALL_POOL_H
#define DOALL_POOL_H

#include <stddef.h>

struct pool
{
  struct pool_chunk *chunks;
  char *next;
  size_t left;
};

/* Holds everything about the nest in hand, except isl's objects.  */
extern struct pool nest_pool;

/* Returns zeroed memory.  Like GCC, ends the process if there is none.  */
void *pool_alloc (struct pool *pool, size_t bytes);
void pool_empty (struct pool *pool);
char *pool_format (struct pool *pool, const char *format, ...)
    __attribute__ ((format (printf, 2, 3)));

/* Returns room for N + 1 items, of which the first N are those in ITEMS.  */
void *pool_grow (struct pool *pool, void *items, int n, int *capacity,
                 size_t size);

#define NEW_IN(pool, type, n)                                                 \
  ((type *)pool_alloc (pool, sizeof (type) * (size_t)(n)))
#define NEW_ARRAY(type, n) NEW_IN (&nest_pool, type, n)
#define NEW(type) NEW_ARRAY (type, 1)

#define VEC(type)                                                             \
  struct                                                                      \
  {                                                                           \
    type *at;                                                                 \
    int n, capacity;                                                          \
  }

/* The item is evaluated before the array grows, and may itself grow it.  */
#define PUSH_IN(pool, vec, ...)                                               \
  do                                                                          \
    {                                                                         \
      typeof (*(vec).at) pushed_ = __VA_ARGS__;                               \
      (vec).at = (typeof ((vec).at))pool_grow (pool, (void *)(vec).at,        \
                                               (vec).n, &(vec).capacity,      \
                                               sizeof (typeof (pushed_)));    \
      (vec).at[(vec).n++] = pushed_;                                          \
    }                                                                         \
  while (0)
#define PUSH(vec, ...) PUSH_IN (&nest_pool, vec, __VA_ARGS__)

/* Set ITEM to each pointer in VEC, which holds no null.  */
/* NOLINTBEGIN(bugprone-macro-parentheses): it declares the name.  */
#define FOR_EACH(item, vec)                                                   \
  for (typeof (**(vec).at) *item,                                             \
       **item##_at = (vec).at,                                                \
       **item##_end = (vec).n ? item##_at + (vec).n : item##_at;              \
       item##_at && item##_at != item##_end && ((item) = *item##_at);         \
       item##_at++)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
