/* A shared library with its own copy of the runtime, for unload.c.  */

#include "check.h"

void
compute (int64_t scratch)
{
  omp_set_num_threads (2);
  on_a_worker (NULL);
  CHECK (run_sum (DOALL_RT_FORCED, scratch) != REFUSED);
}
