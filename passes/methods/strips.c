/* Write the sweeps of a loop as loops over a strip, which GCC vectorizes.

   A value that passes between sweeps is expanded into an array on the stack.
   So is a scalar that one sweep leaves for the next iteration of another: its
   array starts with the value that the strip inherits.  */

#include "passes/methods/lockstep.h"

enum
{
  STRIP = 256,
  MAX_STACK_BYTES = 16384,
  ALIGN = 64
};

struct writer
{
  const struct sweeps *sweeps;
  struct ir_expr **arrays; /* By operation, for those that are expanded.  */
  struct span strip;
};

/* The cell of OPERATION's array for the iteration INDEX.  */
static struct ir_expr *
cell_at (const struct writer *writer, const struct operation *operation,
         struct ir_expr *index)
{
  struct ir_expr *place = ir_binary (IR_SUB, index, writer->strip.first);
  return ir_binary (
      IR_ADD, writer->arrays[operation->id],
      ir_with_const (IR_MUL, place, operation->stmt->value->type->bytes));
}

static struct ir_expr *
load_cell (const struct writer *writer, const struct operation *operation,
           struct ir_expr *index, int back)
{
  return load_field (
      operation->stmt->value->type,
      cell_at (writer, operation, ir_with_const (IR_SUB, index, back)), 0);
}

/* What OPERATION computes, once OUT has fetched its operands.  */
static struct ir_expr *
fetch_operands (const struct writer *writer, const struct operation *operation,
                ir_block *out)
{
  struct ir_expr *index = ir_read (writer->sweeps->subject->loop->var);
  FOR_EACH (link, writer->sweeps->links)
    if (link->to == operation && link->from->sweep != operation->sweep)
      {
        if (link->kind == LINK_VALUE)
          ir_add_assign (out, link->from->stmt->var,
                         load_cell (writer, link->from, index, 0));
        else if (link->from->kind == OPERATION_BEQUEATH)
          return load_cell (writer, link->from, index, 1);
      }
  return operation->stmt->value;
}

static void
write_operation (const struct writer *writer,
                 const struct operation *operation, ir_block *out)
{
  struct ir_stmt stmt = *operation->stmt;
  stmt.value = fetch_operands (writer, operation, out);
  if (operation->kind == OPERATION_BEQUEATH)
    stmt.var = operation->expanded ? ir_new_var (stmt.value->type, nullptr)
                                   : operation->scalar;
  if (operation->guard && stmt.var)
    ir_add_assign (out, stmt.var,
                   operation->otherwise
                       ? operation->otherwise
                       : ir_node (IR_UNDEFINED, stmt.var->type, 0, nullptr));
  *ir_add_stmt (operation->guard ? &ir_add_if (out, operation->guard)->body
                                 : out,
                stmt.kind) = stmt;
  if (operation->expanded)
    store_field (out,
                 cell_at (writer, operation,
                          ir_read (writer->sweeps->subject->loop->var)),
                 0, ir_read (stmt.var));
}

/* A scalar that stays in its variable is read before all else.  */
static void
write_sweep (const struct writer *writer, int sweep, ir_block *out)
{
  const struct sweeps *sweeps = writer->sweeps;
  ir_block body = {};
  FOR_EACH (operation, sweeps->operations)
    if (operation->sweep == sweep && operation->kind == OPERATION_INHERIT)
      write_operation (writer, operation, &body);
  for (int component = 0; component < sweeps->operations.n; component++)
    FOR_EACH (operation, sweeps->operations)
      if (operation->sweep == sweep && operation->component == component
          && operation->kind != OPERATION_INHERIT)
        write_operation (writer, operation, &body);
  if (body.n)
    add_iterations (sweeps->subject->loop, writer->strip, body, out);
}

static void
write_strip (const struct writer *writer, ir_block *out)
{
  ir_block after = {};
  FOR_EACH (operation, writer->sweeps->operations)
    if (operation->kind == OPERATION_BEQUEATH && operation->expanded)
      {
        store_field (out,
                     cell_at (writer, operation,
                              ir_with_const (IR_SUB, writer->strip.first, 1)),
                     0, ir_read (operation->scalar));
        ir_add_assign (&after, operation->scalar,
                       load_cell (writer, operation, writer->strip.end, 1));
      }
  for (int sweep = 0; sweep < writer->sweeps->n_sweeps; sweep++)
    write_sweep (writer, sweep, out);
  ir_add_block (out, after);
}

static int64_t
strip_length (const struct sweeps *sweeps)
{
  int64_t bytes = 0, length = STRIP;
  FOR_EACH (operation, sweeps->operations)
    bytes += operation->expanded ? operation->stmt->value->type->bytes : 0;
  while (length > 1 && length * bytes > MAX_STACK_BYTES)
    length /= 2;
  return length;
}

void
generate_strips (const struct sweeps *sweeps, struct span range, ir_block *out)
{
  struct writer writer
      = { sweeps, NEW_ARRAY (struct ir_expr *, sweeps->operations.n), range };
  if (sweeps->n_sweeps == 1)
    {
      write_strip (&writer, out);
      return;
    }
  int64_t length = strip_length (sweeps);
  FOR_EACH (operation, sweeps->operations)
    if (operation->expanded)
      writer.arrays[operation->id] = ir_with_const (
          IR_ADD,
          local_bytes (ALIGN + length * operation->stmt->value->type->bytes),
          ALIGN);
  struct ir_stmt *strips = ir_add_loop (out, ir_new_var (ir_word, nullptr),
                                        range.first, range.end, length);
  writer.strip.first = ir_read (strips->var);
  writer.strip.end = new_word (
      &strips->body,
      ir_binary (IR_MIN, ir_with_const (IR_ADD, writer.strip.first, length),
                 range.end));
  write_strip (&writer, &strips->body);
}
