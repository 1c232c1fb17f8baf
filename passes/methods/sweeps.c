/* Sort the operations of a loop into sweeps, and estimate what that gains.

   A sweep runs some operations over a strip of iterations, so a link from an
   earlier sweep holds whichever iterations it joins.  Operations on a cycle,
   and those with no vector form, go to sweeps of their own.  Each goes to the
   earliest sweep that its links allow, and then sinks toward its users, so
   that few values pass between sweeps.  This is Lamport's coordinate method,
   The Parallel Execution of DO Loops, 1974, with partial fission.  */

#include "passes/methods/lockstep.h"

#include "passes/support/graph.h"

#include <limits.h>

/* In cycles for 100 iterations.  */
enum
{
  ISSUE = 30,
  DIVISION = 400,
  CALL_UNIT = 80,
  LOOP = 40,
  MASKED_STORE = 120,
  INTEGER_DELAY = 100,
  FLOAT_DELAY = 350,
  MEMORY_DELAY = 200,
  DIVISION_DELAY = 1300
};

/* In the innermost loop around REF.  */
static bool
is_contiguous (const struct ref *ref)
{
  int64_t stride = 0;
  for (int i = 0; i < ref->offset.n; i++)
    {
      struct term term = ref->offset.terms[i];
      if (poly_has (poly_term (term), ATOM_OPAQUE))
        return false;
      if (!ir_mentions (poly_expr (poly_term (term)),
                        ref->place.level->stmt->var))
        continue;
      if (term.degree != 1 || term.atoms[0]->kind != ATOM_COUNTER)
        return false;
      stride = term.factor;
    }
  return ref->array->base && !ref->array->table
         && (stride == ref->type->bytes || stride == -ref->type->bytes
             || (stride == 0 && !ref->is_write));
}

static bool
lacks_lanes (const struct ir_expr *expr)
{
  bool is_float = expr->type->kind == IR_FLOAT;
  if (!ir_fits_lane (expr->type) && expr->type != ir_bool)
    return true;
  switch (expr->op)
    {
    case IR_CALL:
      return !expr->callee->is_root || expr->callee->sets_errno;
    case IR_OPAQUE:
      return true;
    case IR_SHL:
    case IR_SHR:
      return !region_is_invariant (expr->args[1]);
    case IR_CONVERT:
      {
        const struct ir_datatype *from = expr->args[0]->type;
        return is_float != (from->kind == IR_FLOAT)
               && (is_float ? from : expr->type)->bytes > 4;
      }
    default:
      return ir_is_division (expr->op) && !is_float
             && (expr->pinned || expr->type->bytes > 4);
    }
}

bool
expr_fits_lanes (const struct ir_expr *expr)
{
  if (expr->op == IR_LOAD)
    return ir_fits_lane (expr->type) && is_contiguous (expr->access->ref);
  for (int i = 0; i < expr->n_args; i++)
    if (!expr_fits_lanes (expr->args[i]))
      return false;
  return !lacks_lanes (expr);
}

/* GCC computes nothing in an idle lane that could raise a flag.  */
bool
operation_fits_lanes (const struct operation *operation)
{
  struct ir_expr *value = operation->stmt->value;
  if (operation->ref)
    return is_contiguous (operation->ref) && ir_fits_lane (value->type)
           && (!operation->guard || value->type->bytes >= 4);
  return expr_fits_lanes (value) && !(operation->guard && value->pinned);
}

static int
find_components (struct sweeps *sweeps)
{
  struct graph graph = graph_new (sweeps->operations.n);
  int *component = NEW_ARRAY (int, graph.n);
  FOR_EACH (link, sweeps->links)
    graph_add_edge (&graph, link->from->id, link->to->id);
  int n = graph_components (&graph, component);
  FOR_EACH (link, sweeps->links)
    link->to->on_cycle |= component[link->from->id] == component[link->to->id];
  FOR_EACH (operation, sweeps->operations)
    {
      operation->component = component[operation->id];
      operation->has_lanes
          = !operation->on_cycle && operation_fits_lanes (operation);
    }
  return n;
}

/* The least number of sweeps from one end of LINK to the other.  */
static int
gap (const struct link *link)
{
  return link->kind == LINK_CARRIED
         && (link->from->has_lanes || link->to->has_lanes);
}

/* It is not worth a temporary to give a mere transfer lanes.  */
static bool
may_join (const struct operation *operation, int sweep)
{
  return sweep % 2 == !operation->has_lanes
         || (operation->has_lanes && operation->kind != OPERATION_VALUE);
}

static void
place_early (struct sweeps *sweeps, int component)
{
  int sweep = 0, fed_in = -1;
  FOR_EACH (link, sweeps->links)
    if (link->to->component == component && link->from->component != component)
      {
        int least = link->from->sweep + gap (link);
        sweep = least > sweep ? least : sweep;
        fed_in = link->kind == LINK_VALUE && least > fed_in ? least : fed_in;
      }
  FOR_EACH (operation, sweeps->operations)
    if (operation->component == component)
      operation->sweep
          = sweep
            + (fed_in == sweep ? !may_join (operation, sweep)
                               : sweep % 2 == operation->has_lanes);
}

static void
sink (struct sweeps *sweeps, struct operation *operation)
{
  int sweep = INT_MAX, used_in = INT_MAX;
  FOR_EACH (link, sweeps->links)
    if (link->from == operation)
      {
        int most = link->to->sweep - gap (link);
        sweep = most < sweep ? most : sweep;
        used_in = link->kind == LINK_VALUE && most < used_in ? most : used_in;
      }
  if (used_in == INT_MAX || operation->on_cycle)
    return;
  sweep -= sweep == used_in ? !may_join (operation, sweep)
                            : sweep % 2 == operation->has_lanes;
  operation->sweep = sweep > operation->sweep ? sweep : operation->sweep;
}

void
sweeps_sort (struct sweeps *sweeps)
{
  int n = find_components (sweeps);
  for (int component = 0; component < n; component++)
    place_early (sweeps, component);
  for (int component = n; component-- > 0;)
    FOR_EACH (operation, sweeps->operations)
      if (operation->component == component)
        sink (sweeps, operation);
  FOR_EACH (link, sweeps->links)
    if (link->from->sweep != link->to->sweep
        && (link->kind == LINK_VALUE
            || link->from->kind == OPERATION_BEQUEATH))
      link->from->expanded = true;
  FOR_EACH (operation, sweeps->operations)
    {
      sweeps->n_expanded += operation->expanded;
      if (operation->sweep >= sweeps->n_sweeps)
        sweeps->n_sweeps = operation->sweep + 1;
    }
}

static bool
divides (const struct ir_expr *value)
{
  return ir_is_division (value->op)
         || (value->op == IR_CALL && value->callee->is_root);
}

static int64_t
issue_cost (const struct operation *operation)
{
  const struct ir_expr *value = operation->stmt->value;
  if (operation->kind != OPERATION_VALUE)
    return operation->ref ? ISSUE : 0;
  return divides (value)        ? DIVISION
         : value->op == IR_CALL ? CALL_UNIT * value->callee->cost
                                : ISSUE;
}

static int64_t
delay (const struct operation *operation)
{
  const struct ir_expr *value = operation->stmt->value;
  if (!operation->on_cycle || operation->scalar)
    return 0;
  return operation->ref                  ? MEMORY_DELAY
         : divides (value)               ? DIVISION_DELAY
         : value->op == IR_CALL          ? 2 * issue_cost (operation)
         : value->type->kind == IR_FLOAT ? FLOAT_DELAY
                                         : INTEGER_DELAY;
}

/* A scalar loop takes as long as its longest cycle, or as issuing all of it
   and its TRANSFERS.  SWEEP is -1 for the whole body, which may skip every
   branch.  */
static int64_t
scalar_cost (const struct sweeps *sweeps, int sweep, int transfers)
{
  int64_t issued = LOOP + transfers * ISSUE, longest = 0;
  int64_t *cycles = NEW_ARRAY (int64_t, sweeps->operations.n);
  FOR_EACH (operation, sweeps->operations)
    if (sweep < 0 ? !operation->guard : operation->sweep == sweep)
      {
        issued += issue_cost (operation);
        int64_t cycle = cycles[operation->component] += delay (operation);
        longest = cycle > longest ? cycle : longest;
      }
  return issued > longest ? issued : longest;
}

int64_t
sweeps_cost_before (const struct sweeps *sweeps)
{
  return scalar_cost (sweeps, -1, 0);
}

static int64_t
sweep_cost (const struct sweeps *sweeps, int sweep)
{
  int transfers = 0, members = 0;
  int64_t issued = LOOP, masked = 0, widest = 1;
  FOR_EACH (link, sweeps->links)
    transfers += link->to->sweep == sweep && link->from->sweep != sweep
                 && link->from->expanded;
  FOR_EACH (operation, sweeps->operations)
    if (operation->sweep == sweep)
      {
        int64_t bytes = operation->stmt->value->type->bytes;
        members++;
        transfers += operation->expanded;
        issued += issue_cost (operation);
        widest = bytes > widest ? bytes : widest;
        if (operation->kind == OPERATION_STORE && operation->guard)
          masked += MASKED_STORE;
      }
  int64_t lanes = sweeps->subject->options->vector_bytes / widest;
  if (members == 0)
    return 0;
  if (sweep % 2 || lanes < 2)
    return scalar_cost (sweeps, sweep, transfers);
  /* Vectors issue at about two thirds of the rate of scalars.  */
  return (issued + transfers * ISSUE) * 3 / 2 / lanes + masked;
}

int64_t
sweeps_cost_after (const struct sweeps *sweeps)
{
  int64_t cost = 0;
  for (int sweep = 0; sweep < sweeps->n_sweeps; sweep++)
    cost += sweep_cost (sweeps, sweep);
  return cost;
}
