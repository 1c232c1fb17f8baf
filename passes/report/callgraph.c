/* Leave the functions of system headers out of the call graph.

   A call to std::for_each stands for the calls that it makes, directly or
   through other such functions.  They are told at the user's call, and inside
   the library's loop if the report has one there.  */

#include "passes/report/report.h"

#include <stdlib.h>
#include <string.h>

struct node
{
  const char *symbol;
  const struct instance *instance;
  const struct source_call *reached_from;
};

struct library
{
  VEC (struct node) nodes; /* By symbol.  */
};

static int
compare_nodes (const void *a, const void *b)
{
  return strcmp (((const struct node *)a)->symbol,
                 ((const struct node *)b)->symbol);
}

/* Add to CALLER what ORIGIN leads to through a call of SYMBOL.  */
static void
follow (struct library *library, struct instance *caller,
        const struct source_call *origin, const char *symbol)
{
  struct node key = { .symbol = symbol };
  struct node *node
      = bsearch (&key, library->nodes.at, (size_t)library->nodes.n, sizeof key,
                 compare_nodes);
  if (node && node->reached_from == origin)
    return;
  if (!node || symbol == origin->symbol)
    {
      struct source_call *call
          = NEW_IN (&findings_pool, struct source_call, 1);
      *call = (struct source_call){ symbol, origin->position, origin->loop };
      PUSH_IN (&findings_pool, caller->calls, call);
    }
  if (!node)
    return;
  node->reached_from = origin;
  FOR_EACH (call, node->instance->calls)
    follow (library, caller, origin, call->symbol);
}

static void
see_through (struct library *library, const struct source_function *function,
             struct instance *instance)
{
  struct instance old = *instance;
  instance->calls.n = instance->calls.capacity = 0;
  FOR_EACH (call, old.calls)
    {
      FOR_EACH (loop, function->loops)
        if (loop->kind == KIND_LIBRARY
            && compare_positions (loop->position, call->position) == 0)
          call->loop = loop;
      follow (library, instance, call, call->symbol);
    }
}

void
calls_see_through_system (function_list functions)
{
  struct library library = {};
  FOR_EACH (function, functions)
    FOR_EACH (instance, function->instances)
      if (function->system)
        PUSH_IN (&findings_pool, library.nodes,
                 (struct node){ instance->symbol, instance, nullptr });
  if (!library.nodes.n)
    return;
  qsort (library.nodes.at, (size_t)library.nodes.n, sizeof (struct node),
         compare_nodes);
  FOR_EACH (function, functions)
    FOR_EACH (instance, function->instances)
      if (!function->system)
        see_through (&library, function, instance);
}
