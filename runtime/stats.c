/* Count how the calls of watched nests end.  SPDX-License-Identifier: MIT

   A site joins a lock-free list when it is first entered.  The list is printed
   in that order when the program or library that holds it goes away.  */

#include "site.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

/* The latest site first.  */
static struct doall_rt_site *_Atomic watched;

static const char *const check_names[DOALL_RT_N_CHECKS] = {
  [DOALL_RT_WORK] = "work",           [DOALL_RT_RANGE] = "range",
  [DOALL_RT_OVERLAP] = "overlap",     [DOALL_RT_MEMORY] = "memory",
  [DOALL_RT_THREADS] = "threads",     [DOALL_RT_TRAPS] = "traps",
  [DOALL_RT_PROCESSOR] = "processor",
};

void
doall_rt_watch (struct doall_rt_site *site, const char *name)
{
  if (LOAD (&site->name, relaxed) || atomic_exchange (&site->name, name))
    return;
  struct doall_rt_site *head = LOAD (&watched, relaxed);
  do
    site->next_watched = head;
  while (!atomic_compare_exchange_weak (&watched, &head, site));
}

void
doall_rt_count (struct doall_rt_site *site, int64_t outcome)
{
  if (LOAD (&site->name, relaxed))
    atomic_fetch_add_explicit (&site->counts[outcome], 1,
                               memory_order_relaxed);
}

int64_t
doall_rt_refuse (struct doall_rt_site *site, int64_t check)
{
  if (check >= 0 && check < DOALL_RT_N_CHECKS)
    doall_rt_count (site, check);
  return 0;
}

/* The line goes out in one piece, and not through stderr, which the program
   may have closed.  */
static void
print_site (struct doall_rt_site *site)
{
  char checks[DOALL_RT_N_CHECKS * 40] = "";
  int length = 0;
  int64_t refused = 0;
  for (int check = 0; check < DOALL_RT_N_CHECKS; check++)
    {
      int64_t count = LOAD (&site->counts[check], relaxed);
      if (count)
        length += snprintf (checks + length, sizeof checks - length,
                            "%s%s %" PRId64, refused ? ", " : " (",
                            check_names[check], count);
      refused += count;
    }
  dprintf (STDERR_FILENO,
           "doall: %s: %" PRId64 " in parallel, %" PRId64
           " on one thread, %" PRId64 " in the original nest%s%s\n",
           LOAD (&site->name, relaxed),
           LOAD (&site->counts[RAN_IN_PARALLEL], relaxed),
           LOAD (&site->counts[RAN_ON_ONE_THREAD], relaxed), refused, checks,
           refused ? ")" : "");
}

/* The child of a fork reports its own calls only.  */
static void
forget_counts (void)
{
  for (struct doall_rt_site *site = LOAD (&watched, acquire); site;
       site = site->next_watched)
    for (int outcome = 0; outcome < N_OUTCOMES; outcome++)
      STORE (&site->counts[outcome], 0, relaxed);
}

__attribute__ ((constructor (101))) static void
start_counting (void)
{
  pthread_atfork (NULL, NULL, forget_counts);
}

__attribute__ ((destructor (101))) static void
print_watched (void)
{
  int saved_errno = errno;
  struct doall_rt_site *site = atomic_exchange (&watched, NULL);
  struct doall_rt_site *reversed = NULL;
  while (site)
    {
      struct doall_rt_site *next = site->next_watched;
      site->next_watched = reversed;
      reversed = site;
      site = next;
    }
  for (site = reversed; site; site = site->next_watched)
    print_site (site);
  errno = saved_errno;
}
