/* What the user has said about loops in C and C++.  */

#ifndef DOALL_PRAGMAS_H
#define DOALL_PRAGMAS_H

#include "plugin/sources.h"

void register_pragmas (const char *plugin);
/* LAST may be unknown.  */
bool has_pragma_between (ir_position first, ir_position last);
/* Give the pragmas in FUNCTION, which ends at END, to its loops.  */
void attach_pragmas (source_function *function, ir_position end);
/* Keep "off" in FN alive wherever that is inlined.  */
void keep_callers_apart (function *fn);
void warn_of_idle_pragmas ();

#endif
