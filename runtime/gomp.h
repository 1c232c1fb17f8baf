/* The entry points of libgomp that are used.  SPDX-License-Identifier: MIT  */

#ifndef DOALL_RT_GOMP_H
#define DOALL_RT_GOMP_H

#include <omp.h>

/* Start a team whose other threads call FN (DATA), and return at once.  The
   team may be smaller than N_THREADS.  */
void GOMP_parallel_start (void (*fn) (void *), void *data, unsigned n_threads);

/* Wait until they have all returned.  */
void GOMP_parallel_end (void);

#endif
