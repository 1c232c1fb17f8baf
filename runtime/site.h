/* What is remembered about a nest.  SPDX-License-Identifier: MIT

   Threads share a site without a lock.  Its counts are exact; an update of the
   account may be lost, which only delays a decision.  */

#ifndef DOALL_RT_SITE_H
#define DOALL_RT_SITE_H

#include "base.h"

/* How a call ended: refused by one of enum doall_rt_check, or one of these. */
enum
{
  RAN_IN_PARALLEL = DOALL_RT_N_CHECKS,
  RAN_ON_ONE_THREAD,
  N_OUTCOMES
};

struct doall_rt_site
{
  /* The account that payoff.c keeps: the time that threads have saved, when
     the present rest ends (0 if there is none), and the rests in a row.  */
  _Atomic int64_t balance, rest_end, n_rests;

  /* Null unless the site is watched.  */
  const char *_Atomic name;
  struct doall_rt_site *next_watched;
  _Atomic int64_t counts[N_OUTCOMES];
};

_Static_assert(sizeof (struct doall_rt_site) <= DOALL_RT_SITE_WORDS * 8,
               "a site fits the storage that generated code gives it");

/* Count OUTCOME if SITE is watched.  */
HIDDEN void doall_rt_count (struct doall_rt_site *site, int64_t outcome);

/* Should SITE do without threads for now?  */
HIDDEN bool doall_rt_resting (struct doall_rt_site *site);

/* Record that threads saved SITE the time GAIN, which is negative for a loss.
   This may start a rest.  */
HIDDEN void doall_rt_settle (struct doall_rt_site *site, int64_t gain);

#endif
