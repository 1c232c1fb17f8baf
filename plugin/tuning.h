/* The options under which GCC compiles a generated function.  */

#ifndef DOALL_TUNING_H
#define DOALL_TUNING_H

#include "plugin/gcc.h"

/* The optimization node for FUNCTION.  */
tree kernel_options (const ir_function *function);

#endif
