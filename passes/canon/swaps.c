/* Find pointers that take turns in memory, as those of two std::vectors do.

   If a time loop ends each step by permuting some cells, it may leave them
   alone and read the one that would have taken each one's place.  They are
   permuted once, after the loop.  Cells of different objects are then in
   different arrays, which the guard checks to be apart.  */

#include "passes/canon/rebuild.h"

enum
{
  MAX_CELLS = 24
};

struct cell
{
  struct ir_expr *address; /* In the region's terms.  */
  struct ir_stmt *store;
  struct cell *from; /* Whose value it has after a step.  */
};

static struct ir_expr *
base_of (struct ir_expr *address)
{
  return address->op == IR_ADD && address->args[1]->op == IR_CONST
             ? address->args[0]
             : address;
}

static int64_t
offset_of (struct ir_expr *address)
{
  return base_of (address) == address ? 0 : address->args[1]->value;
}

static bool
is_fixed (struct ir_expr *address)
{
  return base_of (address)->op == IR_VAR && region_is_invariant (address);
}

static struct cell *
cell_at (const struct swaps *swaps, struct ir_expr *address)
{
  FOR_EACH (cell, swaps->cells)
    if (ir_equal (cell->address, address))
      return cell;
  return nullptr;
}

/* The cell whose value at the start of BODY is stored by the statement at
   INDEX, or null.  */
static struct cell *
source_of (struct builder *builder, const struct swaps *swaps, ir_block body,
           int index)
{
  struct ir_expr *value = body.at[index]->value;
  while (--index >= 0 && value->op != IR_LOAD)
    if (body.at[index]->kind == IR_ASSIGN && value->op == IR_VAR
        && body.at[index]->var == value->var && value->var->definition)
      value = body.at[index]->value;
  struct cell *cell
      = value->op == IR_LOAD
            ? cell_at (swaps, builder_value (builder, value->args[0]))
            : nullptr;
  for (; cell && index >= 0; index--)
    if (body.at[index] == cell->store)
      return nullptr;
  return cell;
}

/* Might an access meet a cell unseen by the guard?  */
static bool
may_meet (const struct builder *builder, const struct swaps *swaps,
          const struct ir_access *access, struct ir_expr *address,
          int64_t bytes)
{
  FOR_EACH (cell, swaps->cells)
    {
      int64_t gap = offset_of (cell->address) - offset_of (address);
      if (is_fixed (address) && !access->by_callee
              ? ir_equal (base_of (address), base_of (cell->address))
                    && gap < bytes && -gap < ir_pointer->bytes
              : nest_may_alias (builder->region->nest, access,
                                cell->store->access))
        return true;
    }
  return false;
}

struct check
{
  const struct builder *builder;
  const struct swaps *swaps;
};

static bool
may_read_cell (struct ir_expr *expr, void *data)
{
  const struct check *check = data;
  return expr->op == IR_LOAD
         && may_meet (check->builder, check->swaps, expr->access,
                      expr->args[0], expr->type->bytes);
}

bool
is_swap (const struct swaps *swaps, const struct ir_stmt *stmt)
{
  FOR_EACH (cell, swaps->cells)
    if (cell->store == stmt)
      return true;
  return false;
}

/* Are the cells written only by the swaps, and read only whole, and by
   neither the loop's test nor the steps of its indexes?  */
static bool
are_private (const struct builder *builder, const struct parts *parts)
{
  const struct swaps *swaps = &parts->swaps;
  struct check check = { builder, swaps };
  int stores = 0;
  FOR_EACH_STMT (stmt, parts->tail)
    {
      bool reads_whole = stmt->kind == IR_ASSIGN && stmt->value->op == IR_LOAD
                         && stmt->value->type == ir_pointer
                         && cell_at (swaps, stmt->value->args[0]);
      if ((!reads_whole && ir_any_in_stmt (stmt, may_read_cell, &check))
          || (stmt->var && ir_block_mentions (parts->inductions, stmt->var)))
        return false;
      stores += stmt->kind == IR_STORE
                && may_meet (builder, swaps, stmt->access, stmt->address,
                             stmt->value->type->bytes);
    }
  return stores == swaps->cells.n
         && !ir_any_in_block (parts->head, may_read_cell, &check)
         && !ir_any_in_block (parts->hoisted, may_read_cell, &check);
}

/* Make a cell of each store from the last loop of BODY on.  Nothing there may
   do anything else.  */
static bool
list_cells (struct builder *builder, ir_block body, struct swaps *swaps)
{
  for (int i = body.n; i-- > 0 && body.at[i]->kind != IR_LOOP;)
    {
      struct ir_stmt *stmt = body.at[i];
      if (stmt->kind == IR_ASSIGN && !expr_has_effect (stmt->value))
        continue;
      if (stmt->kind != IR_STORE || stmt->value->type != ir_pointer
          || swaps->cells.n == MAX_CELLS)
        return false;
      struct cell *cell = NEW (struct cell);
      *cell = (struct cell){ builder_value (builder, stmt->address), stmt,
                             nullptr };
      if (!is_fixed (cell->address) || !base_of (cell->address)->var->handle
          || may_meet (builder, swaps, stmt->access, cell->address,
                       ir_pointer->bytes))
        return false;
      PUSH (swaps->cells, cell);
    }
  return true;
}

int
find_swaps (struct builder *builder, struct parts *parts, int most)
{
  struct swaps *swaps = &parts->swaps;
  ir_block body = parts->source->body;
  bool fits = builder->region->source.n == 1
              && list_cells (builder, body, swaps) && swaps->cells.n;
  for (int i = 0; fits && i < body.n; i++)
    FOR_EACH (cell, swaps->cells)
      if (cell->store == body.at[i])
        fits = (cell->from = source_of (builder, swaps, body, i)) != nullptr;
  int period = 0;
  for (int i = 0; fits && i < swaps->cells.n; i++)
    {
      int length = 1;
      const struct cell *cell = swaps->cells.at[i], *at = cell->from;
      for (; at != cell && length < most; length++)
        at = at->from;
      fits = at == cell && length > 1 && (!period || length == period);
      period = length;
    }
  if (fits && are_private (builder, parts))
    return period;
  swaps->cells.n = 0;
  return 1;
}

static struct ir_expr *
load_after (const struct cell *cell, int steps)
{
  while (steps-- > 0)
    cell = cell->from;
  return ir_load (ir_pointer, cell->store->access, cell->address);
}

struct ir_expr *
read_swapped (const struct swaps *swaps, struct ir_expr *value)
{
  const struct cell *cell
      = value->op == IR_LOAD ? cell_at (swaps, value->args[0]) : nullptr;
  return cell && swaps->turn ? load_after (cell, swaps->turn) : value;
}

void
add_swaps (struct builder *builder, const struct swaps *swaps, int steps,
           ir_block *out)
{
  ir_vars values = {};
  FOR_EACH (cell, swaps->cells)
    PUSH (values,
          ir_add_assign (out, builder_var (builder, ir_pointer, nullptr),
                         load_after (cell, steps))
              ->var);
  for (int i = 0; i < values.n; i++)
    ir_add_store (out, swaps->cells.at[i]->store->access,
                  swaps->cells.at[i]->address, ir_read (values.at[i]))
        ->position = swaps->cells.at[i]->store->position;
}
