/* Remember which functions called themselves.  */

#ifndef DOALL_RECURSION_H
#define DOALL_RECURSION_H

#include "plugin/gcc.h"

/* To be called just before GCC turns tail calls into loops.  */
void note_recursion (function *fn);
/* May a loop of FN span several of the user's calls?  */
bool may_span_calls (function *fn);

#endif
