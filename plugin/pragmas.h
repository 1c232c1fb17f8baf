/* What the user has said about loops.  */

#ifndef DOALL_PRAGMAS_H
#define DOALL_PRAGMAS_H

#include "plugin/gcc.h"

void register_pragmas (const char *plugin);

/* The directives, as a mask, for the loop whose exit is decided by TEST. OUTER
   is where the loop around it is.  */
unsigned loop_directives (gimple *test, ir_position outer);

/* The function in whose source STMT stands.  */
tree source_function (gimple *stmt);

#endif
