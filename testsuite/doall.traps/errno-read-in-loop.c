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

static const int *places[1000];

KERNEL static void note_each(int n, const int *const *status) {
  for (int i = 0; i < n; i++) {
    out[i] = log(in[i] - 0.52);
    seen[i] += *status[i];
  }
}

/* GCC takes sin to leave errno alone, but libm does not. */
KERNEL static void sines(int n) {
  for (int i = 0; i < n; i++) out[i] = sin(in[i]);
}

int main(void) {
  FILL_DOUBLES(in);
  hash_int(count_failures(900));
  errno = 0;
  note(900, &errno);
  for (volatile int i = 0; i < 1000; i++) places[i] = &errno;
  errno = 0;
  note_each(900, places);
  HASH(seen);
  in[995] = INFINITY;
  errno = 0;
  sines(1000);
  hash_int(errno);
  return report();
}
