/* Decide whether threads pay at a site.  SPDX-License-Identifier: MIT

   Each site has an account.  It is credited with the time that the caller
   would have needed for the workers' tasks, and charged with the time that the
   caller spent waiting for them, in libgomp's barriers too.  An overdrawn site
   rests: it uses one thread for a multiple of the time that it lost, and then
   tries again.  The multiple doubles with each rest in a row, so that trying
   takes an ever smaller part of the run, and a rest always ends.  */

#include "site.h"

enum
{
  /* Savings absorb the odd preemption on an idle machine.  Their limit bounds
     the loss when the machine becomes busy.  */
  MAX_SAVINGS = 20 * MILLISECOND,
  MAX_OVERDRAFT = MILLISECOND,
  MAX_DOUBLINGS = 7,
  MAX_REST = 1000 * MILLISECOND
};

bool
doall_rt_resting (struct doall_rt_site *site)
{
  int64_t end = LOAD (&site->rest_end, relaxed);
  if (end == 0)
    return false;
  if (now () < end)
    return true;
  STORE (&site->rest_end, 0, relaxed);
  return false;
}

void
doall_rt_rest (struct doall_rt_site *site, _Atomic int64_t *n_rests,
               int64_t time)
{
  int64_t n = min (LOAD (n_rests, relaxed) + 1, MAX_DOUBLINGS);
  STORE (n_rests, n, relaxed);
  STORE (&site->rest_end, now () + min (time << n, MAX_REST), relaxed);
}

void
doall_rt_settle (struct doall_rt_site *site, int64_t gain)
{
  int64_t balance = LOAD (&site->balance, relaxed) + gain;
  if (balance >= MAX_SAVINGS)
    {
      balance = MAX_SAVINGS;
      STORE (&site->n_rests, 0, relaxed);
    }
  else if (balance < -MAX_OVERDRAFT)
    {
      doall_rt_rest (site, &site->n_rests, -balance);
      balance = 0;
    }
  STORE (&site->balance, balance, relaxed);
}
