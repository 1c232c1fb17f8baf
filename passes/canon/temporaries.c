/* See through the small objects that only carry values.

   Iterators, closures and Fortran's descriptors are still in memory when the
   nest is lifted, and so are the arguments of a callee's body.  A load of what
   is known to be there gets the value itself, or reads the original of a copy.
   Constants are passed on, into the subscripts of small constant tables too.
   An object that is then never read loses its stores.  */

#include "passes/canon/region.h"

enum
{
  MAX_CELLS = 64
};

/* BYTES at OFFSET in OBJECT.  Without an object, or with no bytes, only the
   access says where it is.  */
struct spot
{
  struct ir_var *object;
  int64_t offset, bytes;
  const struct ir_access *access;
  const struct ir_var *root; /* The pointer that its address starts from.  */
};

/* VALUE reads no memory, or is the load of an aggregate that is as it was.  */
struct cell
{
  struct spot spot;
  struct ir_expr *value;
  /* Only the guard of a loop that holds the copy can vouch for that load: a
     store may have given the original a new type, or its life may be over.  */
  bool fragile;
};

struct memory
{
  const struct ir_nest *nest;
  int n;
  struct cell cells[MAX_CELLS];
};

static struct spot
locate (const struct ir_access *access, struct ir_expr *address, int64_t bytes)
{
  struct spot spot = { nullptr, 0, bytes, access, nullptr };
  while (address && !(address->op == IR_VAR && address->var->is_object))
    if (address->op == IR_ADD)
      {
        spot.bytes = address->args[1]->op == IR_CONST ? spot.bytes : 0;
        spot.offset += spot.bytes ? address->args[1]->value : 0;
        address = address->args[0];
      }
    else if (address->op == IR_VAR)
      {
        spot.root = address->var;
        address = address->var->definition;
      }
    else
      address = nullptr;
  spot.object = address ? address->var : nullptr;
  return spot;
}

static struct spot
spot_of_load (struct ir_expr *load)
{
  return locate (load->access, load->args[0], load->type->bytes);
}

static struct spot
spot_of_store (const struct ir_stmt *store)
{
  return locate (store->access, store->address, store->value->type->bytes);
}

static bool
may_meet (const struct ir_nest *nest, struct spot a, struct spot b)
{
  /* A store may give allocated memory a new type.  The guard looks for that
     only between different pointers.  */
  if (!a.object && !b.object && a.root && a.root == b.root)
    return true;
  if (!a.object || !b.object)
    return !(a.object && a.object->confined)
           && !(b.object && b.object->confined)
           && nest_may_alias (nest, a.access, b.access);
  return a.object == b.object
         && (!a.bytes || !b.bytes
             || (a.offset < b.offset + b.bytes
                 && b.offset < a.offset + a.bytes));
}

static bool
holds (struct spot whole, struct spot part)
{
  return part.object && whole.object == part.object && part.bytes
         && whole.offset <= part.offset
         && part.offset + part.bytes <= whole.offset + whole.bytes;
}

static void
forget (struct memory *memory, struct spot written)
{
  int n = 0;
  for (int i = 0; i < memory->n; i++)
    {
      struct cell cell = memory->cells[i];
      cell.fragile |= cell.value->op == IR_LOAD && !written.object;
      if (!may_meet (memory->nest, cell.spot, written)
          && !(cell.value->op == IR_LOAD
               && may_meet (memory->nest, spot_of_load (cell.value), written)))
        memory->cells[n++] = cell;
    }
  memory->n = n;
}

static bool
is_writing_call (struct ir_expr *expr, void *)
{
  return expr->op == IR_CALL && expr->callee->writes;
}

/* Forget what STMT, or anything in it, may change.  */
static void
forget_writes (struct memory *memory, struct ir_stmt *stmt)
{
  if (stmt->kind == IR_EFFECT
      || ir_any_in_stmt (stmt, is_writing_call, nullptr))
    memory->n = 0;
  if (stmt->kind == IR_STORE)
    forget (memory, spot_of_store (stmt));
  for (int i = 0; memory->n && i < stmt->body.n; i++)
    forget_writes (memory, stmt->body.at[i]);
  for (int i = 0; memory->n && i < stmt->otherwise.n; i++)
    forget_writes (memory, stmt->otherwise.at[i]);
}

static void
remember (struct memory *memory, struct spot spot, struct ir_expr *value)
{
  if (memory->n < MAX_CELLS)
    memory->cells[memory->n++]
        = (struct cell){ spot, value,
                         value->op == IR_LOAD && spot_of_load (value).object };
}

static struct ir_expr *
folded (struct ir_expr *expr)
{
  struct ir_expr *value = expr->op == IR_VAR ? expr->var->definition : nullptr;
  return value && value->op == IR_CONST ? value : expr;
}

/* The integer of TYPE at SPOT in a constant table, or null.  */
static struct ir_expr *
table_entry (struct spot spot, const struct ir_datatype *type)
{
  if (!spot.object || !spot.object->contents || !spot.bytes
      || type->kind != IR_INT || type->bits != 8 * spot.bytes
      || spot.offset < 0
      || spot.offset > spot.object->object_bytes - spot.bytes)
    return nullptr;
  uint64_t bits = 0;
  for (int64_t i = spot.bytes; i-- > 0;)
    bits = bits << 8 | spot.object->contents[spot.offset + i];
  return ir_const (type, (int64_t)bits);
}

static struct ir_expr *
known_value (struct ir_expr *load, void *data)
{
  const struct memory *memory = data;
  if (load->op != IR_LOAD || load->access->by_callee)
    return folded (load);
  struct spot spot = spot_of_load (load);
  struct ir_expr *entry = table_entry (spot, load->type);
  if (entry)
    return entry;
  for (int i = 0; i < memory->n; i++)
    {
      const struct cell *cell = &memory->cells[i];
      if (!holds (cell->spot, spot))
        continue;
      if (ir_is_zeros (cell->value))
        return load->type->kind == IR_INT ? ir_const (load->type, 0) : load;
      if (cell->value->op != IR_LOAD && cell->value->type == load->type)
        return folded (cell->value);
      if (cell->value->op != IR_LOAD)
        continue;
      struct ir_access *part = NEW (struct ir_access);
      *part = *cell->value->access;
      part->align = 1;
      part->handle = nullptr;
      return ir_load (load->type, part,
                      ir_with_const (IR_ADD, cell->value->args[0],
                                     spot.offset - cell->spot.offset));
    }
  return load;
}

/* The known cells of SOURCE are now at TARGET too.  They come first, so that
   a load prefers them to the original.  */
static void
copy_cells (struct memory *memory, struct spot source, struct spot target)
{
  for (int i = 0, n = memory->n; i < n; i++)
    if (holds (source, memory->cells[i].spot))
      {
        struct spot spot = target;
        spot.offset += memory->cells[i].spot.offset - source.offset;
        spot.bytes = memory->cells[i].spot.bytes;
        remember (memory, spot, memory->cells[i].value);
        memory->cells[memory->n - 1].fragile |= memory->cells[i].fragile;
      }
}

static void
note_store (struct memory *memory, struct ir_stmt *store)
{
  struct spot spot = spot_of_store (store);
  struct ir_expr *value = store->value;
  if (value->op == IR_LOAD && value->type->kind == IR_BYTES)
    {
      struct spot source = spot_of_load (value);
      bool apart = !may_meet (memory->nest, source, spot);
      forget (memory, spot);
      if (!spot.object || !spot.bytes || !apart)
        return;
      copy_cells (memory, source, spot);
      value = store->value = known_value (value, memory);
      if (!may_meet (memory->nest, spot_of_load (value), spot))
        remember (memory, spot, value);
      return;
    }
  forget (memory, spot);
  if (spot.object && spot.bytes && (!value->pinned || ir_is_zeros (value)))
    remember (memory, spot, value);
}

static bool
has_no_handle (struct ir_expr *expr, void *)
{
  return expr->op == IR_VAR && !expr->var->handle;
}

/* A program for a loop can be given only what the user's function has.  */
static void
forget_unnamed (struct memory *memory)
{
  int n = 0;
  for (int i = 0; i < memory->n; i++)
    if (!memory->cells[i].fragile
        && !ir_any (memory->cells[i].value, has_no_handle, nullptr))
      memory->cells[n++] = memory->cells[i];
  memory->n = n;
}

static void
forward_block (const struct memory *before, ir_block block)
{
  if (!block.n)
    return;
  struct memory *memory = NEW (struct memory);
  *memory = *before;
  FOR_EACH (stmt, block)
    {
      if (stmt->kind == IR_ASSIGN && memory->n)
        ir_rewrite_stmt (stmt, known_value, memory);
      if (stmt->kind == IR_ASSIGN && stmt->var && stmt->var->definition)
        stmt->var->definition = stmt->value;
      if (stmt->kind == IR_LOOP && stmt->loop->replaceable)
        forget_unnamed (memory);
      if (stmt->kind == IR_LOOP)
        forget_writes (memory, stmt);
      forward_block (memory, stmt->body);
      forward_block (memory, stmt->otherwise);
      if (stmt->kind == IR_STORE)
        note_store (memory, stmt);
      else
        forget_writes (memory, stmt);
    }
}

struct reading
{
  const struct ir_nest *nest;
  struct spot object;
};

static bool
may_read (struct ir_expr *expr, void *data)
{
  const struct reading *reading = data;
  if (expr->op != IR_LOAD)
    return expr->op == IR_CALL && expr->callee->vouched_by;
  /* The function's arguments are older than its objects.  */
  struct spot read = spot_of_load (expr);
  return (read.object || !read.root || !read.root->is_argument)
         && may_meet (reading->nest, read, reading->object);
}

static bool
is_dead (const struct ir_nest *nest, struct ir_stmt *store)
{
  struct reading reading = { nest, spot_of_store (store) };
  const struct ir_var *object = reading.object.object;
  if (!object || !reading.object.bytes || !(object->scope || object->confined))
    return false;
  FOR_EACH_STMT (stmt, nest->body)
    if (stmt->kind == IR_LOOP && stmt->loop == object->scope)
      return !ir_has_kind (stmt->body, IR_EFFECT)
             && !ir_any_in_block (stmt->body, may_read, &reading);
  return object->confined && !ir_has_kind (nest->body, IR_EFFECT)
         && !ir_any_in_block (nest->body, may_read, &reading);
}

/* What is left of a store keeps the loops around it from being fused, since
   the user's function may still read the object after them.  */
static void
remove_dead_stores (const struct ir_nest *nest)
{
  enum
  {
    MAX_STORES = 400
  };
  ir_block stores = {};
  FOR_EACH_STMT (stmt, nest->body)
    if (stmt->kind == IR_STORE && spot_of_store (stmt).object)
      PUSH (stores, stmt);
  for (int i = stores.n <= MAX_STORES ? stores.n : 0; i-- > 0;)
    if (is_dead (nest, stores.at[i]))
      *stores.at[i]
          = (struct ir_stmt){ .kind = IR_ASSIGN, .value = ir_number (0) };
}

void
nest_see_through_temporaries (struct ir_nest *nest)
{
  bool any = false;
  FOR_EACH_STMT (stmt, nest->body)
    {

      struct spot spot
          = stmt->kind == IR_STORE ? spot_of_store (stmt) : (struct spot){};
      any |= spot.object && spot.bytes;
    }
  if (!any)
    return;
  forward_block (&(struct memory){ .nest = nest }, nest->body);
  remove_dead_stores (nest);
}
