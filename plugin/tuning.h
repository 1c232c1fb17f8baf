/* The options under which GCC compiles a generated function.  */

#ifndef DOALL_TUNING_H
#define DOALL_TUNING_H

#include "plugin/gcc.h"

/* The optimization node for FUNCTION.  */
tree kernel_options (const ir_function *function);

/* Is the current pass of no use to the generated function in hand?  */
bool pass_is_wasted ();

#endif
