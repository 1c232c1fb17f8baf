/* Run a property test over a range of seeds.  */

#include "testsuite/doall.passes/property.h"

#include "passes/report/findings.h"

#include <stdlib.h>

enum
{
  MAX_FAILURES = 5,
  /* A test that compares fewer than one case in so many has lost its use.  */
  MAX_CASES_PER_CHECK = 5
};

static uint64_t state;

/* SplitMix64.  */
uint64_t
random_bits (void)
{
  uint64_t bits = state += 0x9e3779b97f4a7c15U;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31);
}

int
random_between (int least, int most)
{
  return least + (int)(random_bits () % (uint64_t)(most - least + 1));
}

bool
one_in (int n)
{
  return random_between (1, n) == 1;
}

int
main (int argc, char **argv)
{
  long first = argc == 2 || argc == 3 ? strtol (argv[1], nullptr, 10) : 0;
  long last = argc == 3 ? strtol (argv[2], nullptr, 10) : first;
  if (first < 1 || last < first)
    {
      fprintf (stderr, "usage: %s FIRST-SEED [LAST-SEED]\n", argv[0]);
      return 2;
    }
  long held = 0, failed = 0, tried = 0;
  for (; first + tried <= last && failed < MAX_FAILURES; tried++)
    {
      state = (uint64_t)(first + tried);
      enum verdict verdict = try_case ();
      held += verdict == CASE_HOLDS;
      failed += verdict == CASE_FAILS;
      if (verdict == CASE_FAILS)
        printf ("seed %ld fails\n\n", first + tried);
      ir_reset ();
      pool_empty (&findings_pool);
    }
  printf ("%ld cases: %ld hold, %ld fail\n", tried, held, failed);
  return failed || held * MAX_CASES_PER_CHECK < tried;
}
