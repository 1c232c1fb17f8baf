/* Tests that need no model, which keep ordinary code quick to compile.

   Most loops of most programs move a few table entries or step a state
   machine.  Modelling them, or compiling a second version of them, would add a
   sixth to the time of a build and nothing to the program's speed.  */

#include "passes/plan/plan.h"

#include "passes/analysis/marks.h"
#include "passes/canon/liveness.h"

enum
{
  /* Fewer operations beside a cursor are not worth taking apart from it.  */
  MIN_FREE_OPERATIONS = 32,
  MAX_CHAINED_TOTALS = 4,
  /* Who counts in so few bits expects few updates.  */
  MAX_SMALL_BIN_BITS = 16,
  /* A loop of so few trips is no more than its operations.  */
  MAX_SHORT_TRIPS = 16,
  /* No plan or method pays with less than this part of the threshold.  */
  LEAST_SHARE = 8
};

static bool
is_heavy (struct ir_expr *expr, void *)
{
  return expr->op == IR_CALL || expr->type->kind == IR_FLOAT;
}

/* Is EXPR anything but a step towards an affine function of COUNTER?  */
static bool
is_irregular (struct ir_expr *expr, void *counter)
{
  if (expr->op == IR_VAR)
    return !expr->var->invariant && expr->var != counter;
  if (expr->op == IR_MUL)
    return !region_is_invariant (expr->args[0])
           && !region_is_invariant (expr->args[1]);
  bool mixes
      = (expr->op >= IR_AND && expr->op <= IR_SHR && expr->type != ir_bool)
        || (ir_is_division (expr->op) && expr->op != IR_EXACT_DIV);
  return expr->op == IR_LOAD || (mixes && !region_is_invariant (expr));
}

static struct ir_expr *
unconverted (struct ir_expr *value)
{
  while ((value->op == IR_CONVERT || value->op == IR_NARROW)
         && ir_is_integral (value->type))
    value = value->args[0];
  return value;
}

/* Is VALUE just passed on from a variable, or from a cell in a row?  */
static bool
is_moved (struct ir_expr *value, struct ir_var *counter)
{
  value = unconverted (value);
  return value->op == IR_LOAD
             ? !ir_any (value->args[0], is_irregular, counter)
             : value->n_args == 0 || region_is_invariant (value);
}

static bool
only_moves (struct ir_stmt *loop)
{
  FOR_EACH_STMT (stmt, loop->body)
    if (stmt->kind == IR_LOOP
        || (stmt->kind == IR_IF
            && ir_any (stmt->value, is_irregular, loop->var))
        || (stmt->kind == IR_STORE
            && ir_any (stmt->address, is_irregular, loop->var))
        || ((stmt->kind == IR_STORE || stmt->kind == IR_ASSIGN)
            && !is_moved (stmt->value, loop->var)))
      return false;
  return true;
}

static bool
only_fills_small_bins (struct ir_stmt *loop)
{
  bool any = false;
  FOR_EACH_STMT (stmt, loop->body)
    if (stmt->kind == IR_STORE)
      {
        struct ir_expr *sum = unconverted (stmt->value);
        any = true;
        if (stmt->value->type->bits > MAX_SMALL_BIN_BITS || sum->op != IR_ADD
            || !ir_is_const (sum->args[1], 1)
            || !ir_any (stmt->address, is_irregular, loop->var))
          return false;
      }
    else if (stmt->kind == IR_LOOP)
      return false;
  return any;
}

/* Mark the values that depend on an earlier iteration of LOOP, through a
   scalar or through a cell with a fixed address.  */
static void
mark_state (const struct region *region, struct ir_stmt *loop,
            struct marks *marks)
{
  FOR_EACH (var, region->vars)
    if (flow_carries (loop->flow, var))
      marks_raise (marks, var, 1);
  ir_block stores = {};
  FOR_EACH_STMT (stmt, loop->body)
    if (stmt->kind == IR_STORE && region_is_invariant (stmt->address))
      PUSH (stores, stmt);
  FOR_EACH_STMT (stmt, loop->body)
    FOR_EACH (store, stores)
      if (stmt->steady && stmt->value->op == IR_LOAD
          && ir_equal (stmt->value->args[0], store->address))
        marks_raise (marks, stmt->var, 1);
  marks_spread (marks, loop->body);
}

struct census
{
  struct marks marks;
  bool controlled; /* A marked value decides whether the statement runs.  */
  int free_operations, bound_operations;
  bool steered;       /* An address is marked.  */
  bool has_free_loop; /* Its trip count is not, and may be large.  */
};

static bool
count_operation (struct ir_expr *expr, void *data)
{
  struct census *census = data;
  bool marked = marks_of (&census->marks, expr, 0);
  census->steered |= marked && expr->op == IR_LOAD;
  if (marked || census->controlled)
    census->bound_operations += is_operation (expr);
  else
    census->free_operations += is_operation (expr);
  return false;
}

static bool
is_short (const struct ir_stmt *loop)
{
  return loop->to && loop->to->op == IR_CONST
         && loop->to->value <= MAX_SHORT_TRIPS;
}

static void
count_block (struct census *census, ir_block block, bool controlled)
{
  FOR_EACH (stmt, block)
    {
      census->controlled = controlled;
      ir_any_in_stmt (stmt, count_operation, census);
      census->steered |= marks_of (&census->marks, stmt->address, 0);
      bool is_loop = stmt->kind == IR_LOOP,
           marked = marks_of (&census->marks,
                              is_loop ? ir_read (stmt->var) : stmt->value, 0);
      census->has_free_loop |= is_loop && !marked && !is_short (stmt);
      count_block (census, stmt->body, controlled || marked);
      count_block (census, stmt->otherwise, controlled || marked);
    }
}

/* Does LOOP access memory where earlier iterations tell it to, as in
   "out[n++] = x" or a table of states, and do little else?  */
static bool
follows_a_cursor (const struct region *region, struct ir_stmt *loop)
{
  struct census census = {};
  mark_state (region, loop, &census.marks);
  count_block (&census, loop->body, false);
  return census.steered && !census.has_free_loop
         && (census.free_operations < MIN_FREE_OPERATIONS
             || census.free_operations < census.bound_operations);
}

static bool
is_choice (struct ir_expr *expr, void *)
{
  return expr->op == IR_SELECT;
}

/* Does LOOP only make one running value out of another, as a checksum does?
   A choice would be how a maximum gives its position.  */
static bool
only_chains_totals (const struct region *region, struct ir_stmt *loop)
{
  FOR_EACH (stmt, loop->body)
    if (stmt->kind != IR_ASSIGN || ir_any (stmt->value, is_choice, nullptr))
      return false;
  int n_totals = 0;
  FOR_EACH (total, region->vars)
    if (flow_carries (loop->flow, total) && n_totals++ < MAX_CHAINED_TOTALS)
      {
        struct marks marks = {};
        marks_raise (&marks, total, 1);
        marks_spread (&marks, loop->body);
        FOR_EACH (other, region->vars)
          if (other != total && flow_carries (loop->flow, other)
              && marks_of (&marks, ir_read (other), 0))
            return true;
      }
  return false;
}

bool
region_is_small (const struct region *region,
                 const struct doall_options *options)
{
  struct ir_expr *work = block_work (region->body);
  return work->op == IR_CONST
         && work->value < plan_threshold (options) / LEAST_SHARE;
}

const char *
screen_region (struct region *region, const struct doall_options *options)
{
  bool moves = true;
  FOR_EACH (loop, region->body)
    {
      if (loop->kind != IR_LOOP)
        continue;
      if (!loop->to)
        return "its trip count is not known on entry";
      if (plan_is_eager (options) || loop->loop->directives & IR_INDEPENDENT
          || ir_any_in_block (loop->body, is_heavy, nullptr))
        {
          moves = false;
          continue;
        }
      if (follows_a_cursor (region, loop) || only_chains_totals (region, loop))
        return "each iteration hands a value on to the next";
      if (only_fills_small_bins (loop))
        return "it only counts, in bins too narrow for much work";
      moves &= only_moves (loop);
    }
  if (region_is_small (region, options))
    return "it has too little work";
  return moves ? "it only fills or copies integers and pointers" : nullptr;
}
