/* The statements of a block, and the ways in which vectors reach memory.  */

#include "passes/codegen/lanes.h"

static void
store_vector (const struct spot *spot, struct ir_stmt *store,
              struct ir_expr *value)
{
  bool whole = is_contiguous (spot, store->access->ref);
  for (int lane = 0; lane < (whole ? 1 : value->type->lanes); lane++)
    ir_add_store (spot->out, store->access,
                  scalar_at (*spot, store->address, lane),
                  whole ? value : lane_of (value, lane))
        ->position = store->position;
}

/* Append to *OUT a loop up to OWN, or else to ALL, that moves COUNTERS along
   DIM.  Moves *OUT into it, and returns its counter.  */
static struct ir_expr *
step_along (const struct spot *spot, int dim, struct ir_expr *own, int all,
            struct ir_map *counters, ir_block **out)
{
  if (dim < 0)
    return ir_number (0);
  struct ir_var *counter = lanes_counter (spot->lanes, spot->statement, dim);
  struct ir_stmt *loop = ir_add_loop (
      *out, ir_new_var (ir_word, nullptr), ir_number (0),
      own ? ir_with_const (IR_MIN, own, all) : ir_number (all), 1);
  loop->scalar = true;
  *out = &loop->body;
  ir_bind (counters, counter,
           ir_binary (IR_ADD, ir_lookup (spot->counters, counter),
                      ir_read (loop->var)));
  return ir_read (loop->var);
}

/* Store the block's own lanes of VALUES one by one.  If the source might not
   store a cell, it is stored only if it has changed.  */
static void
store_slowly (struct spot spot, struct ir_stmt *store, struct ir_var **values,
              ir_block *out)
{
  const struct blocking *shape = spot.lanes->band->blocking;
  const struct ir_datatype *vector = values[0]->type;
  const struct ir_datatype *bits
      = ir_int_type ((int)vector->element->bytes * 8, false, true);
  int n = shape->copies * shape->vectors,
      width = shape->vectors * shape->lanes;
  struct ir_expr *buffer = local_bytes (n * vector->bytes);
  for (int i = 0; i < n; i++)
    store_field (out, buffer, i * vector->bytes, ir_read (values[i]));

  struct ir_map counters = {};
  for (struct level *level = spot.statement->place.level; level;
       level = level->parent)
    ir_bind (&counters, level->stmt->var,
             ir_lookup (spot.counters, level->stmt->var));
  struct ir_expr *row
      = step_along (&spot, shape->copy_dim, spot.lanes->own_copies,
                    shape->copies, &counters, &out);
  struct ir_expr *lane = step_along (
      &spot, shape->vector_dim, spot.lanes->own_lanes, width, &counters, &out);
  struct ir_expr *from = ir_binary (
      IR_ADD, buffer,
      ir_with_const (
          IR_MUL, ir_binary (IR_ADD, ir_with_const (IR_MUL, row, width), lane),
          bits->bytes));
  struct ir_expr *to = ir_substitute (store->address, &counters);
  if (!ref_is_surely_written (store->access->ref))
    out = &ir_add_if (out, ir_binary (IR_NE, load_field (bits, from, 0),
                                      ir_load (bits, store->access, to)))
               ->body;
  ir_add_store (out, store->access, to, load_field (vector->element, from, 0));
}

static void
store_all (struct spot spot, struct ir_stmt *store, struct ir_var **values)
{
  const struct lanes *lanes = spot.lanes;
  const struct blocking *shape = lanes->band->blocking;
  struct ir_expr *whole
      = ir_const (ir_bool, ref_is_surely_written (store->access->ref));
  if (lanes->own_lanes)
    whole = ir_binary (IR_AND, whole,
                       ir_with_const (IR_EQ, lanes->own_lanes,
                                      (int64_t)shape->lanes * shape->vectors));
  if (lanes->own_copies)
    whole
        = ir_binary (IR_AND, whole,
                     ir_with_const (IR_EQ, lanes->own_copies, shape->copies));
  struct ir_stmt *branch = ir_add_if (spot.out, whole);
  if (!ir_is_const (whole, true))
    store_slowly (spot, store, values, &branch->otherwise);
  spot.out = &branch->body;
  while (!ir_is_const (whole, false) && next_spot (&spot, shape->copies))
    store_vector (&spot, store, ir_read (*values++));
}

void
lanes_statement (void *data, struct statement *statement,
                 struct ir_map *counters, ir_block *out)
{
  struct lanes *lanes = data;
  struct ir_stmt *stmt = statement->stmt;
  const struct spot start = before_first (lanes, statement, counters, out);
  if (stmt->kind == IR_IF || stmt->kind == IR_LOOP)
    {
      masked_statement (start, stmt);
      return;
    }
  struct wide *target
      = find_wide (lanes, stmt->var, stmt->var ? nullptr : stmt->access->ref);
  ir_vars values = {};
  for (struct spot spot = start;
       next_spot (&spot, lanes->band->blocking->copies);)
    {

      struct ir_expr *value = vector_at (&spot, stmt->value);
      struct ir_var *var = target ? part_of (&spot, target)
                                  : ir_new_var (value->type, nullptr);
      ir_add_assign (out, var, value)->position = stmt->position;
      PUSH (values, var);
    }
  if (!target && values.n)
    store_all (start, stmt, values.at);
}

void
lanes_transfer (struct lanes *lanes, const struct wide *wide,
                struct ir_map *counters, bool store, ir_block *out)
{
  struct ir_stmt *stmt = wide->store->stmt;
  struct spot spot
      = before_first (lanes, wide->store->statement, counters, out);
  if (store)
    store_all (spot, stmt, wide->parts);
  while (!store && next_spot (&spot, lanes->band->blocking->copies))
    ir_add_assign (out, part_of (&spot, wide),
                   load_cells (&spot, ir_load (wide->store->type, stmt->access,
                                               stmt->address)));
}
