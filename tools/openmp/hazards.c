/* Find what belongs to one thread, and so goes wrong on OpenMP's.

   doall's runtime hands the floating-point environment and errno between its
   threads, blocks signals in them and survives a fork.  OpenMP does none of
   that, so it matters whether the program, anywhere, uses such things.  What a
   loop itself does is gathered from all that it calls.  */

#include "tools/openmp/openmp.h"

#include <math.h>

enum
{
  /* Half of the least that libgomp and libomp give a worker on Linux.  */
  MAX_STACK_BYTES = 1 << 20
};

enum trait
{
  FLOATING = 1,
  THREAD_LOCAL = 2,
  VECTOR_CALLS = 4,
  CALLS_LIBRARY = 8,
  CALLS_FUNCTIONS = 16,
  BESIDE_THREAD_LOCAL = 32 /* The program has such data somewhere.  */
};

/* A loop with all the TRAITS runs the RISK in a program that calls any of the
   SYMBOLS.  */
static const struct
{
  enum risk risk;
  unsigned traits;
  const char *symbols, *consequence;
} uses[] = {
  { RISK_FENV, FLOATING,
    "fesetround fesetenv feupdateenv feholdexcept fesetmode feenableexcept "
    "fetestexcept fegetexceptflag _mm_setcsr _mm_getcsr "
    "__builtin_ia32_ldmxcsr __builtin_ia32_stmxcsr "
    "_gfortran_ieee_procedure_entry",
    "each thread has its own floating-point modes and flags" },
  { RISK_ERRNO, FLOATING | CALLS_LIBRARY, "__errno_location",
    "each thread has its own errno, which the loop may set" },
  { RISK_FORK, 0, "fork daemon",
    "libgomp hangs in the child of a process that has used it" },
  { RISK_SIGNALS, 0, "sigprocmask pthread_sigmask",
    "a worker may get a signal that is blocked later" },
  { RISK_THREADPRIVATE, BESIDE_THREAD_LOCAL, "GOMP_parallel",
    "a new region may end threads that hold threadprivate values" },
};

struct hazards
{
  /* By a node's order, with all that it leads to.  */
  unsigned *traits;
  double *stack;
  unsigned everywhere;               /* Traits that all loops have.  */
  const char *used[COUNT_OF (uses)]; /* A symbol that the program calls.  */
};

static void
gather (struct hazards *hazards, const struct node *node)
{
  pool_empty (&scratch);
  const json_t *sharings = node_sharings (node);
  unsigned traits = node->foreign.n ? CALLS_LIBRARY : 0;
  double own = 0;
  for (size_t i = 0; i < json_array_size (sharings); i++)
    {
      const json_t *sharing = json_array_get (sharings, i);
      traits |= (flag_at (sharing, "floating") ? FLOATING : 0)
                | (flag_at (sharing, "thread_local") ? THREAD_LOCAL : 0)
                | (flag_at (sharing, "vector_calls") ? VECTOR_CALLS : 0);
      if (json_is_object (sharing))
        own = fmax (own, amount_at (sharing, "stack", INFINITY));
    }
  double stack = node->back.n ? INFINITY : own;
  FOR_EACH (edge, node->out)
    {
      traits |= hazards->traits[edge->to->order]
                | (edge->to->function ? CALLS_FUNCTIONS : 0);
      stack = fmax (stack, hazards->stack[edge->to->order]
                               + (edge->to->function ? own : 0));
    }
  hazards->traits[node->order] = traits | (node->back.n ? CALLS_FUNCTIONS : 0);
  hazards->stack[node->order] = stack;
  hazards->everywhere |= traits & THREAD_LOCAL ? BESIDE_THREAD_LOCAL : 0;
  FOR_EACH (symbol, node->foreign)
    for (int i = 0; i < COUNT_OF (uses); i++)
      if (is_among (symbol, uses[i].symbols))
        hazards->used[i] = symbol;
}

struct hazards *
find_hazards (const struct program *program)
{
  struct hazards *hazards = MAKE (struct hazards);
  hazards->traits = MAKE_ARRAY (unsigned, program->nodes.n);
  hazards->stack = MAKE_ARRAY (double, program->nodes.n);
  for (int i = program->nodes.n - 1; i >= 0; i--)
    gather (hazards, program->nodes.at[i]);
  return hazards;
}

bool
calls_functions (const struct hazards *hazards, const struct loop *loop)
{
  return hazards->traits[loop->node.order] & CALLS_FUNCTIONS;
}

void
check_hazards (const struct hazards *hazards, struct candidate *candidate)
{
  int order = candidate->loop->node.order;
  unsigned traits = hazards->traits[order] | hazards->everywhere;
  if (traits & THREAD_LOCAL)
    obstruct (candidate, "it uses a thread-local variable");
  if (traits & VECTOR_CALLS)
    candidate->risks[RISK_REASSOCIATION]
        = "it calls a function whose vector version rounds differently";
  if (hazards->stack[order] + candidate->private_bytes > MAX_STACK_BYTES)
    candidate->risks[RISK_STACK]
        = "each thread may need more than 1 MiB of stack; see OMP_STACKSIZE";
  for (int i = 0; i < COUNT_OF (uses); i++)
    if (hazards->used[i] && (traits & uses[i].traits) == uses[i].traits)
      candidate->risks[uses[i].risk]
          = FORMAT ("the program calls %s, and %s", hazards->used[i],
                    uses[i].consequence);
}
