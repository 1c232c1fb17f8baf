/* Changes to a function that keep its meaning and let more of it be lifted. */

#ifndef DOALL_PREPARE_H
#define DOALL_PREPARE_H

#include "plugin/gcc.h"

void load_before_choosing (function *fn);

#endif
