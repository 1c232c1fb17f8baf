/* What a function does that matters to a caller on another thread.  */

#ifndef DOALL_SUMMARIES_H
#define DOALL_SUMMARIES_H

#include "plugin/gcc.h"

/* Bytes that a function may touch: at fixed offsets from one of its arguments,
   or anywhere in a variable.  */
struct touched_bytes
{
  int argument; /* Negative for a variable.  */
  tree variable;
  int64_t begin, end; /* Equal if they are not known.  */
  bool written;
};

struct summary
{
  int n_parameters = 0, sets_errno = 0, cost = 0;
  int64_t stack_bytes = 0;
  std::vector<touched_bytes> touched;
};

/* Note what FN does, if it is harmless.  GCC compiles callees first.  */
void summarize_function (function *fn);
/* Null unless CALL goes to a builtin or a function that is harmless: it
   touches only its own frame and what the summary lists, and nothing of its
   thread's.  */
const summary *summarize_call (gcall *call, summary *room);

/* The function that CALL is sure to run, and to return from; or null.  */
tree sure_callee (gcall *call);
/* Which parameter NAME holds on entry, from 0; or -1.  */
int parameter_position (tree name);
bool does_nothing (gimple *stmt);
/* Does STMT mean the same on any thread, apart from what it calls?  */
bool is_ordinary (gimple *stmt);
/* Is CALL to a function of libm that may round otherwise than GCC does when it
   knows the arguments?  */
bool may_round_inexactly (gcall *call);

#endif
