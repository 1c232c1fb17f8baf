/* Phrases that every kind of output shares.  */

#include "tools/input/program.h"

#include <math.h>

const char *
place_text (struct place place)
{
  return FORMAT (place.column ? "%s:%d:%d" : "%s:%d", place.file->name,
                 place.line, place.column);
}

const char *
percent_text (double share)
{
  return FORMAT ("%.1f%%", 100 * share);
}

const char *
verdict_text (const struct loop *loop)
{
  return loop->parallel                  ? "parallel"
         : loop->threaded                ? "threaded"
         : loop->status == LOOP_ANALYZED ? "sequential"
         : loop->status == LOOP_REMOVED  ? "removed"
                                         : "unknown";
}

/* Infinite if all the work is parallel.  */
static double
amdahl_bound (const struct program *program)
{
  return program->parallel_share < 1 ? 1 / (1 - program->parallel_share)
                                     : INFINITY;
}

const char *
summary_text (const struct program *program)
{
  static const char *const bases[] = {
    [BASIS_ESTIMATE] = "a static estimate, not measured",
    [BASIS_PROFILE] = "counts from -fprofile-use",
    [BASIS_GCOV] = "counts from gcov",
  };
  double bound = amdahl_bound (program);
  return FORMAT ("%s of the work is parallel (%s); Amdahl's bound on the "
                 "speed-up is %s",
                 percent_text (program->parallel_share), bases[program->basis],
                 bound < 1000 ? FORMAT ("%.2fx", bound) : "above 1000x");
}
