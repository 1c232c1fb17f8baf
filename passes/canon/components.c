/* Make variables of the components of small local arrays.

   "double d[3]" with loops over k < 3 is how many people write points.  The
   loops are unrolled, and each cell becomes a variable, which lanes can
   hold.  */

#include "passes/canon/liveness.h"

enum
{
  MAX_TRIPS = 4,
  MAX_BODY = 12,
  MAX_BYTES = 64
};

struct object
{
  struct region *region;
  struct ir_var *address;
  const struct ir_datatype *type;
  struct ir_expr *cells[MAX_BYTES];
  int accesses, mentions;
};

static bool
is_small_loop (const struct ir_stmt *stmt)
{
  int size = 0;
  FOR_EACH_STMT (inner, stmt->body)
    size += inner->kind == IR_ASSIGN || inner->kind == IR_STORE
                    || inner->kind == IR_IF
                ? 1
                : MAX_BODY + 1;
  return stmt->kind == IR_LOOP && stmt->to && stmt->to->op == IR_CONST
         && stmt->to->value <= MAX_TRIPS && size <= MAX_BODY
         && !stmt->loop->moves;
}

static void
unroll_block (ir_block *block, int depth)
{
  ir_block out = {};
  FOR_EACH (stmt, *block)
    {
      unroll_block (&stmt->body, depth + (stmt->kind == IR_LOOP));
      unroll_block (&stmt->otherwise, depth);
      bool unrolls = depth > 0 && is_small_loop (stmt);
      if (!unrolls)
        PUSH (out, stmt);
      for (int64_t trip = 0; unrolls && trip < stmt->to->value; trip++)
        {
          struct ir_map counter = {};
          ir_bind (&counter, stmt->var, ir_number (trip));
          ir_block copy = ir_copy_block (stmt->body);
          ir_substitute_block (copy, &counter);
          ir_add_block (&out, copy);
        }
    }
  *block = out;
}

/* The offset of ADDRESS in OBJECT, or -1.  */
static int64_t
offset_in (const struct object *object, const struct ir_expr *address)
{
  int64_t offset = 0;
  for (; address->op == IR_ADD && address->args[1]->op == IR_CONST;
       address = address->args[0])
    offset += address->args[1]->value;
  return ir_is_var (address, object->address) && offset >= 0
                 && offset < MAX_BYTES
             ? offset
             : -1;
}

static void
count_access (struct object *object, const struct ir_expr *address,
              const struct ir_datatype *type, const struct ir_access *access)
{
  int64_t offset = offset_in (object, address);
  if (offset < 0 || !ir_fits_lane (type) || offset % type->bytes
      || access->by_callee || (object->type && object->type != type))
    return;
  object->type = type;
  object->accesses++;
}

static bool
count_node (struct ir_expr *expr, void *data)
{
  struct object *object = data;
  object->mentions += ir_is_var (expr, object->address);
  if (expr->op == IR_LOAD)
    count_access (object, expr->args[0], expr->type, expr->access);
  return false;
}

static struct ir_expr *
cell_at (struct object *object, int64_t offset)
{
  if (!object->cells[offset])
    object->cells[offset] = ir_read (region_new_var (
        object->region, object->type, object->address->origin));
  return object->cells[offset];
}

static struct ir_expr *
read_cell (struct ir_expr *expr, void *object)
{
  int64_t offset
      = expr->op == IR_LOAD ? offset_in (object, expr->args[0]) : -1;
  return offset < 0 ? expr : cell_at (object, offset);
}

/* "= { 0 }" clears the whole of an array.  */
static bool
clears (const struct object *object, const struct ir_stmt *stmt)
{
  return stmt->kind == IR_STORE && ir_is_var (stmt->address, object->address)
         && ir_is_zeros (stmt->value)
         && stmt->value->type->bytes == object->address->origin->object_bytes;
}

/* "a.f = f" copies the whole of one out.  */
static bool
copies_out (const struct object *object, const struct ir_stmt *stmt)
{
  return stmt->kind == IR_STORE && stmt->value->op == IR_LOAD
         && stmt->value->type->kind == IR_BYTES && !stmt->address->has_load
         && ir_is_var (stmt->value->args[0], object->address)
         && stmt->value->type->bytes == object->address->origin->object_bytes;
}

static void
store_cells (struct object *object, ir_block *block)
{
  ir_block out = {};
  FOR_EACH (stmt, *block)
    {
      store_cells (object, &stmt->body);
      store_cells (object, &stmt->otherwise);
      bool whole = clears (object, stmt) || copies_out (object, stmt);
      for (int64_t at = 0; whole && at < stmt->value->type->bytes;
           at += object->type->bytes)
        if (clears (object, stmt))
          ir_add_assign (&out, cell_at (object, at)->var,
                         ir_convert (object->type, ir_number (0)));
        else
          {
            struct ir_access *part = NEW (struct ir_access);
            *part = *stmt->access;
            part->align = 1;
            part->handle = nullptr;
            ir_add_store (&out, part,
                          ir_with_const (IR_ADD, stmt->address, at),
                          cell_at (object, at))
                ->position = stmt->position;
          }
      if (whole)
        continue;
      ir_rewrite_stmt (stmt, read_cell, object);
      int64_t offset
          = stmt->kind == IR_STORE ? offset_in (object, stmt->address) : -1;
      if (offset >= 0)
        *stmt = (struct ir_stmt){ .kind = IR_ASSIGN,
                                  .position = stmt->position,
                                  .var = cell_at (object, offset)->var,
                                  .value = stmt->value };
      PUSH (out, stmt);
    }
  *block = out;
}

/* Does only REGION see the object at ADDRESS, and start it afresh?  */
static bool
is_local (const struct region *region, const struct ir_var *address)
{
  struct ir_var *object = address->origin;
  struct ir_stmt *root = region->source.at[0];
  if (!address->is_object || object->object_bytes <= 0
      || object->object_bytes > MAX_BYTES)
    return false;
  if (object->scope)
    return loop_within (object->scope, root->loop);
  FOR_EACH (stmt, region->nest->body)
    if (stmt != root && ir_block_mentions (ir_only (stmt), object))
      return false;
  return object->confined && !root->loop->parent;
}

/* No value passes from one iteration of LOOP to the next.  */
static void
start_afresh (const struct object *object, struct ir_stmt *loop)
{
  ir_block body = {};
  for (int at = 0; at < MAX_BYTES; at++)
    if (object->cells[at])
      ir_add_assign (&body, object->cells[at]->var,
                     ir_node (IR_UNDEFINED, object->type, 0, nullptr));
  ir_add_block (&body, loop->body);
  loop->body = body;
}

static bool
split_object (struct region *region, struct ir_var *address)
{
  struct object object = { .region = region, .address = address };
  ir_any_in_block (region->body, count_node, &object);
  FOR_EACH_STMT (stmt, region->body)
    if (clears (&object, stmt) || copies_out (&object, stmt))
      object.accesses++;
    else if (stmt->kind == IR_STORE)
      count_access (&object, stmt->address, stmt->value->type, stmt->access);
    else if (stmt->steady && ir_stmt_mentions (stmt, address))
      return false;
  if (!object.type || object.accesses != object.mentions
      || address->origin->object_bytes % object.type->bytes)
    return false;
  store_cells (&object, &region->body);
  FOR_EACH_STMT (stmt, region->body)
    if (stmt->kind == IR_LOOP && stmt->loop == address->origin->scope)
      start_afresh (&object, stmt);
  return true;
}

void
region_split_small_arrays (struct region *region)
{
  bool any = false;
  FOR_EACH (input, region->inputs)
    any |= is_local (region, input) && ir_block_mentions (region->body, input);
  if (!any)
    return;
  ir_block before = region->body;
  region->body = ir_copy_block (before);
  unroll_block (&region->body, 0);
  any = false;
  FOR_EACH (input, region->inputs)
    any |= is_local (region, input) && split_object (region, input);
  region->body = any ? region->body : before;
  liveness_compute (region, nullptr, nullptr);
}
