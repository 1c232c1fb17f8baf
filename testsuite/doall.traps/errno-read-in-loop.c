/* Calls set errno, and the loop reads it, by name or through a pointer. */
#include "case.h"
#include <errno.h>
#include <math.h>

static double in[1000], out[1000];
static int seen[1000];

KERNEL static int count_failures(int n) {
  int failures = 0;
  errno = 0;
  for (int i = 0; i < n; i++) { /* expect: carried untouched */
    errno = 0;
    out[i] = log(in[i] - 0.6);
    if (errno) failures++;
  }
  return failures;
}

KERNEL static void note(int n, const int *status) {
  for (int i = 0; i < n; i++) {
    out[i] = log(in[i] - 0.52);
    seen[i] = *status;
  }
}

int main(void) {
  FILL_DOUBLES(in);
  hash_int(count_failures(900));
  errno = 0;
  note(900, &errno);
  HASH(seen);
  return report();
}
