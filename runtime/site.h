/* What is remembered about a nest.  SPDX-License-Identifier: MIT

   Threads share a site without a lock.  Its counts are exact; an update of the
   account or trial may be lost, which only delays a decision.  */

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

/* Stages that were timed one after another.  */
struct series
{
  _Atomic int64_t n_stages, time, work;
};

/* The state of trial.c.  */
struct trial
{
  struct series threaded, alone;
  _Atomic int64_t stages_to_skip, n_wins, n_defeats;
};

/* The account of venture.c, in nanoseconds.  */
struct venture
{
  _Atomic int64_t pace;   /* Of the sequential loop; 0 until it is timed.  */
  _Atomic int64_t age;    /* Spent since then.  */
  _Atomic int64_t credit; /* What may be risked.  */
  _Atomic int64_t price;  /* The credit that the next attempt needs.  */
};

struct doall_rt_site
{
  /* The account that payoff.c keeps: the time that threads have saved, when
     the present rest ends (0 if there is none), and the rests in a row.  */
  _Atomic int64_t balance, rest_end, n_rests;
  struct trial trial;

  /* Null unless the site is watched.  */
  const char *_Atomic name;
  struct doall_rt_site *next_watched;
  _Atomic int64_t counts[N_OUTCOMES];

  struct venture venture;
};

_Static_assert (sizeof (struct doall_rt_site) <= DOALL_RT_SITE_WORDS * 8,
                "a site fits the storage that generated code gives it");

/* Count OUTCOME if SITE is watched.  */
HIDDEN void doall_rt_count (struct doall_rt_site *site, int64_t outcome);

/* Should SITE do without threads for now?  */
HIDDEN bool doall_rt_resting (struct doall_rt_site *site);

/* Record that threads saved SITE the time GAIN, which is negative for a loss.
   This may start a rest.  */
HIDDEN void doall_rt_settle (struct doall_rt_site *site, int64_t gain);

/* Start a rest after threads failed for TIME.  *N_RESTS counts such failures
   in a row.  */
HIDDEN void doall_rt_rest (struct doall_rt_site *site,
                           _Atomic int64_t *n_rests, int64_t time);

enum timing
{
  UNTIMED,
  TIMED_WITH_THREADS,
  TIMED_ALONE
};

/* How to run the next stage, which has enough WORK for threads.  */
HIDDEN enum timing doall_rt_choose_timing (struct doall_rt_site *site,
                                           int64_t work);

/* Record the TIME of a timed stage.  This may start a rest.  */
HIDDEN void doall_rt_record_stage (struct doall_rt_site *site,
                                   enum timing timing, int64_t work,
                                   int64_t time);

/* Record the TIME of closing a region, whose last stage had TIMING.  */
HIDDEN void doall_rt_record_overhead (struct doall_rt_site *site,
                                      enum timing timing, int64_t time);

#endif
