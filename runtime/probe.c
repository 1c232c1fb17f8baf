/* Find out whether libgomp's threads would start, and be fit for tiles.
   SPDX-License-Identifier: MIT

   The probe starts threads with the same stack size, holds them until all
   exist, and joins them.  That meets every limit that libgomp would meet.  It
   also shows how much of a stack is left after the program's thread-local
   variables have been carved from it.  */

#include "seat.h"

#include <ctype.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum
{
  /* What tiles may use, and a margin for the runtime and the C library.  */
  STACK_NEEDED = (128 + 32) << 10
};

/* 0 for the C library's default.  */
static size_t stack_size;

/* Parse a number and an optional unit B, K, M or G, by default K.  */
static bool
parse_size (const char *text, size_t *size)
{
  static const char units[] = "bkmg";
  char *end;
  errno = 0;
  unsigned long value = strtoul (text, &end, 10);
  if (errno || end == text)
    return false;
  while (isspace ((unsigned char)*end))
    end++;
  const char *unit
      = strchr (units, *end ? tolower ((unsigned char)*end++) : 'k');
  while (isspace ((unsigned char)*end))
    end++;
  return unit && !*end
         && !__builtin_mul_overflow (value, 1 << 10 * (unit - units), size);
}

/* libgomp reads these when it is loaded, and takes the first valid one.  */
void
doall_rt_read_stack_size (void)
{
  static const char *const names[]
      = { "OMP_STACKSIZE", "GOMP_STACKSIZE", "OMP_STACKSIZE_ALL" };
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    {
      const char *text = getenv (names[i]);
      size_t size;
      if (text && parse_size (text, &size))
        {
          stack_size = size;
          return;
        }
    }
}

/* Returns the address at which this thread's usable stack starts.  */
static void *
wait_at_gate (void *gate)
{
  pthread_mutex_lock (gate);
  pthread_mutex_unlock (gate);
  return __builtin_frame_address (0);
}

/* The upper end of the stack block of THREAD, or 0 if that is not known.  */
static uintptr_t
stack_top (pthread_t thread)
{
  pthread_attr_t attr;
  void *bottom;
  size_t size;
  if (pthread_getattr_np (thread, &attr) != 0)
    return 0;
  pthread_attr_getstack (&attr, &bottom, &size);
  pthread_attr_destroy (&attr);
  return (uintptr_t)bottom + size;
}

static bool
try_threads (pthread_t *threads, int n, const pthread_attr_t *attr)
{
  pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
  int started = 0;
  pthread_mutex_lock (&gate);
  while (started < n
         && pthread_create (&threads[started], attr, wait_at_gate, &gate) == 0)
    started++;
  uintptr_t top = started == n ? stack_top (threads[0]) : 0;
  pthread_mutex_unlock (&gate);

  void *frame = NULL;
  while (started > 0)
    pthread_join (threads[--started], &frame);
  pthread_mutex_destroy (&gate);

  /* A recycled block may be larger than was asked for, so count from its top
     and not from its bottom.  */
  size_t size;
  pthread_attr_getstacksize (attr, &size);
  return top && size >= top - (uintptr_t)frame + STACK_NEEDED;
}

bool
doall_rt_probe (int n)
{
  pthread_attr_t attr;
  if (pthread_attr_init (&attr) != 0)
    return false;
  /* A size below the system's minimum leaves the default, as in libgomp.  */
  if (stack_size)
    pthread_attr_setstacksize (&attr, stack_size);
  pthread_t *threads = calloc (n, sizeof *threads);
  bool fit = threads && try_threads (threads, n, &attr);
  free (threads);
  pthread_attr_destroy (&attr);
  return fit;
}
