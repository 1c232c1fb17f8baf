/* What the property tests share: seeds, random choices and verdicts.

   Each test is a program "TEST FIRST [LAST]" that tries one case for each of
   those seeds, and prints the first few that fail.  */

#ifndef DOALL_PROPERTY_H
#define DOALL_PROPERTY_H

#include <stdint.h>
#include <stdio.h>

enum verdict
{
  CASE_HOLDS,
  CASE_FAILS,
  CASE_IDLE /* The case gave nothing to compare.  */
};

/* Each test defines this.  It describes a failure on standard output.  */
enum verdict try_case (void);

uint64_t random_bits (void);
int random_between (int least, int most);
bool one_in (int n);

#define LENGTH(array) ((int)(sizeof (array) / sizeof (array)[0]))
#define RANDOM_ITEM(array) ((array)[random_between (0, LENGTH (array) - 1)])

#endif
