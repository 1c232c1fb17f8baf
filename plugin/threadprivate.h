/* Tell the runtime of files whose OpenMP threads may hold values.  */

#ifndef DOALL_THREADPRIVATE_H
#define DOALL_THREADPRIVATE_H

/* Called once for each source file, when all its variables are known.  */
void note_threadprivate ();

#endif
