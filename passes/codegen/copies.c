/* The copies that make the iterations of a loop independent.

   Each chunk leaves its partial results in a slot, and the slots are merged in
   the order of the loop, so ties and last values come out as they would have.
   A private array lives in the worker's scratch area, and the last chunk uses
   the array itself.  If that would not leave the right values in it, each
   chunk marks the cells that it writes.  */

#include "passes/codegen/codegen.h"

enum
{
  ALIGN = 64,
  FIELD_BYTES = PROGRAM_OUTPUT_BYTES,
  MAX_LOCAL_BYTES = 2048,
  /* Units of work that pay for clearing and merging one byte of a copy.  */
  WORK_PER_COPIED_BYTE = 1
};

struct chunker
{
  struct generator *gen;
  const struct plan_node *node;
  struct span range;
  struct ir_expr *results; /* In the driver: FIELD_BYTES for each copy.  */
  struct chunk_code *code;
  struct ir_expr **bases; /* By array, for those that are copied.  */
  struct ir_expr *
      *marks; /* By array: the bytes from a copied cell to its mark.  */
  struct ir_map scoped; /* The address of an object in the body -> its copy. */
};

/* Put MORE after each assignment to VAR in BLOCK.  */
static void
follow_assignments (ir_block *block, struct ir_var *var, ir_block more)
{
  ir_block followed = {};
  FOR_EACH (stmt, *block)
    {
      follow_assignments (&stmt->body, var, more);
      follow_assignments (&stmt->otherwise, var, more);
      PUSH (followed, stmt);
      if (stmt->var == var
          && !(stmt->kind == IR_ASSIGN && stmt->value->op == IR_UNDEFINED))
        ir_add_block (&followed, ir_copy_block (more));
    }
  *block = followed;
}

/* Where the scalar COPY is kept in a slot and among the results.  */
static int64_t
field_of (const struct chunker *chunker, const struct copy *copy)
{
  int index = 0;
  while (chunker->node->carried->copies.at[index] != copy)
    index++;
  return (int64_t)index * FIELD_BYTES;
}

/* Whether TEST held after some assignment to COPY, as the merge sees it.  Each
   such flag has its own NUMBER, from 1.  */
static struct ir_expr *
track (struct chunker *chunker, const struct copy *copy, struct ir_expr *test,
       int number)
{
  /* A Boolean would keep GCC from vectorizing the loop.  */
  const struct ir_datatype *type = ir_int_type (32, false, true);
  struct ir_var *flag = ir_new_var (type, nullptr);
  int64_t offset = field_of (chunker, copy) + FIELD_BYTES - number;
  ir_block update = {};
  ir_add_assign (&update, flag,
                 ir_binary (IR_OR, ir_read (flag), ir_convert (type, test)));
  ir_add_assign (&chunker->code->enter, flag, ir_const (type, 0));
  follow_assignments (&chunker->code->body, copy->var, update);
  store_field (&chunker->code->leave, ir_read (chunker->gen->slot), offset,
               ir_with_const (IR_NE, ir_read (flag), 0));
  return load_field (ir_bool, ir_read (chunker->gen->slot), offset);
}

/* The part of the merge that runs if the chunk set COPY.  */
static ir_block *
if_assigned (struct chunker *chunker, const struct copy *copy)
{
  return &ir_add_if (&chunker->code->merge,
                     track (chunker, copy, ir_const (ir_bool, true), 1))
              ->body;
}

/* Does the PARTIAL result of an extremum replace the TOTAL?  */
static struct ir_expr *
wins (struct chunker *chunker, const struct copy *copy,
      struct ir_expr *partial, struct ir_expr *total)
{
  if (!copy->negated)
    return ir_binary (copy->op, partial, total);
  struct ir_expr *value = ir_read (copy->var);
  return ir_binary (
      IR_OR, track (chunker, copy, ir_binary (IR_NE, value, value), 2),
      ir_unary (IR_NOT, ir_binary (ir_opposite (copy->op), partial, total)));
}

static void
merge_winner (struct chunker *chunker, const struct copy *copy,
              struct ir_expr *partial, struct ir_expr *total)
{
  ir_block *out = if_assigned (chunker, copy);
  if (copy->kind == COPY_EXTREMUM)
    out = &ir_add_if (out, wins (chunker, copy, partial, total))->body;
  FOR_EACH (other, chunker->node->carried->copies)
    if (other == copy || other->leader == copy)
      store_field (out, chunker->results, field_of (chunker, other),
                   load_field (other->type, ir_read (chunker->gen->slot),
                               field_of (chunker, other)));
}

/* Anything replaces a NaN that an earlier chunk has left in the negated
   extremum COPY, even the infinity from which this one starts.  */
static void
take_first_candidate (struct chunker *chunker, const struct copy *copy)
{
  struct ir_expr *first
      = ir_hold (&chunker->code->enter, ir_const (ir_bool, true));
  FOR_EACH_STMT (branch, chunker->code->body)
    if (branch->kind == IR_IF && ir_mentions (branch->value, copy->var))
      {
        branch->value = ir_binary (IR_OR, branch->value, first);
        ir_add_assign (&branch->body, first->var, ir_const (ir_bool, false));
      }
}

static void
copy_scalar (struct chunker *chunker, const struct copy *copy)
{
  int64_t field = field_of (chunker, copy);
  struct ir_expr *slot = ir_read (chunker->gen->slot),
                 *value = ir_read (copy->var);
  struct ir_expr *partial = load_field (copy->type, slot, field),
                 *total = load_field (copy->type, chunker->results, field);
  struct ir_var *incoming = ir_new_var (copy->type, nullptr);
  ir_add_assign (&chunker->code->before, incoming, value);
  store_field (&chunker->code->before, chunker->results, field, value);

  ir_add_assign (&chunker->code->enter, copy->var,
                 copy_start (copy, ir_read (incoming)));
  if (copy->negated)
    take_first_candidate (chunker, copy);
  /* The loop is simpler to vectorize if it need not carry a flag's value.  */
  struct ir_expr *only = copy_only_value (chunker->node->carried, copy);
  store_field (&chunker->code->leave, slot, field, only ? only : value);
  if (copy->kind == COPY_REDUCTION)
    store_field (copy->logical || copy->call ? if_assigned (chunker, copy)
                                             : &chunker->code->merge,
                 chunker->results, field, copy_fold (copy, total, partial));
  else if (copy->kind != COPY_COMPANION)
    merge_winner (chunker, copy, partial, total);
  ir_add_assign (&chunker->code->after, copy->var, total);
}

/* Reserve a copy of EXTENT in *TOTAL, aligned as the original is.  Returns
   what must be added to the area's address to get from a cell to its copy.  */
static struct ir_expr *
reserve_copy (struct generator *gen, struct ir_expr **total,
              struct span extent)
{
  struct ir_expr *start = ir_with_const (IR_AND, extent.first, -ALIGN);
  struct ir_expr *offset
      = reserve_bytes (gen, total, ir_binary (IR_SUB, extent.end, start));
  return new_word (&gen->guard, ir_binary (IR_SUB, offset, start));
}

static struct ir_expr *
moved (struct ir_var *area, struct ir_expr *shift, struct ir_expr *address)
{
  return ir_binary (IR_ADD, ir_read (area),
                    ir_binary (IR_ADD, shift, ir_convert (ir_word, address)));
}

static struct ir_expr *
privatize_array (struct chunker *chunker, const struct copy *copy)
{
  struct generator *gen = chunker->gen;
  const struct array *array = copy->array;
  if (copy->kind == COPY_SCOPED && array->object_bytes
      && array->object_bytes <= MAX_LOCAL_BYTES)
    return local_bytes (array->object_bytes);
  struct ir_expr *base = moved (
      gen->scratch,
      reserve_copy (gen, &gen->scratch_bytes, measure_array (gen, array)),
      array->base);
  if (copy->kind == COPY_PRIVATE)
    base = ir_select (
        ir_binary (IR_GE, chunker->range.end, chunker->node->level->stmt->to),
        array->base, base);
  return ir_let (&chunker->code->enter, base);
}

/* A copy of an array in each task's slot, and loops over its cells.  */
struct twin
{
  struct ir_expr *shift; /* As reserve_copy gives it.  */
  ir_block *clear, *merge;
  struct ir_expr *cell, *copy; /* Their addresses in those loops.  */
};

static struct twin
new_twin (struct chunker *chunker, const struct array *array,
          struct span reserved, struct span cleared, struct span merged)
{
  struct generator *gen = chunker->gen;
  struct ir_var *at = ir_new_var (ir_word, nullptr);
  int64_t size = array->refs.at[0]->type->bytes;
  struct ir_expr *shift = reserve_copy (gen, &gen->slot_bytes, reserved);
  return (struct twin){
    shift,
    &ir_add_loop (&chunker->code->enter, at, cleared.first, cleared.end, size)
         ->body,
    &ir_add_loop (&chunker->code->merge, at, merged.first, merged.end, size)
         ->body,
    ir_binary (
        IR_ADD, array->base,
        ir_binary (IR_SUB, ir_read (at), ir_convert (ir_word, array->base))),
    moved (gen->slot, shift, ir_read (at))
  };
}

static struct twin
whole_twin (struct chunker *chunker, const struct array *array)
{
  struct span extent = measure_array (chunker->gen, array);
  refuse_unless_work (
      chunker->gen,
      ir_with_const (IR_MUL, ir_binary (IR_SUB, extent.end, extent.first),
                     WORK_PER_COPIED_BYTE));
  return new_twin (chunker, array, extent, extent, extent);
}

/* Only so much of a window is cleared and merged as the chunk has reached.  */
static struct twin
window_twin (struct chunker *chunker, const struct copy *copy)
{
  struct window *window = window_of (chunker->gen, copy->array);
  struct ir_expr *slot = ir_read (chunker->gen->slot),
                 *first = window->span.first;
  int64_t field = field_of (chunker, copy);
  ir_block *enter = &chunker->code->enter;
  ir_add_assign (enter, window->reached, ir_number (0));
  store_field (&chunker->code->leave, slot, field, ir_read (window->reached));
  struct ir_expr *ends[]
      = { ir_read (window->reached), ir_read (window->wanted),
          load_field (ir_word, slot, field) };
  for (int i = 0; i < 3; i++)
    ends[i] = ir_binary (IR_ADD, first,
                         ir_with_const (IR_MUL, ends[i], copy->type->bytes));
  struct twin twin = new_twin (chunker, copy->array, window->span,
                               (struct span){ ends[0], ends[1] },
                               (struct span){ first, ends[2] });
  struct ir_stmt *clearing = enter->at[--enter->n];
  FOR_EACH (growth, window->growths)
    {
      PUSH (growth->body, clearing);
      ir_add_assign (&growth->body, window->reached, ir_read (window->wanted));
    }
  return twin;
}

/* A cell that still holds the identity is not merged, since the loop may never
   have touched it.  */
static struct ir_expr *
reduce_array (struct chunker *chunker, const struct copy *copy)
{
  struct ir_access *access = ir_new_access (nullptr, 1);
  int64_t size = copy->type->bytes;
  struct ir_expr *pattern = local_bytes (size);
  ir_add_store (&chunker->code->merge, access, pattern, copy_identity (copy));
  struct twin twin = array_is_bounded (copy->array)
                         ? whole_twin (chunker, copy->array)
                         : window_twin (chunker, copy);
  ir_add_store (twin.clear, access, twin.copy, copy_identity (copy));

  const struct ir_datatype *bits = ir_int_type ((int)size * 8, false, true);
  ir_block *out
      = &ir_add_if (twin.merge,
                    ir_binary (IR_NE, ir_load (bits, access, twin.copy),
                               ir_load (bits, access, pattern)))
             ->body;
  struct ir_expr *total = ir_load (copy->type, access, twin.cell),
                 *partial = ir_load (copy->type, access, twin.copy);
  /* A cell that is never beaten is only read, and may not be writable.  */
  if (copy->test)
    out = &ir_add_if (out, ir_binary (copy->test, partial, total))->body;
  ir_add_store (out, access, twin.cell,
                copy->test ? partial : copy_fold (copy, total, partial));
  return ir_let (&chunker->code->enter,
                 moved (chunker->gen->slot, twin.shift, copy->array->base));
}

static struct ir_expr *
scatter_array (struct chunker *chunker, const struct array *array)
{
  struct generator *gen = chunker->gen;
  struct ir_access *access = ir_new_access (nullptr, 1);
  struct twin twin = whole_twin (chunker, array);
  struct ir_expr *gap = chunker->marks[array->id] = new_word (
      &gen->guard, ir_binary (IR_SUB,
                              reserve_copy (gen, &gen->slot_bytes,
                                            measure_array (gen, array)),
                              twin.shift));
  struct ir_expr *mark = ir_binary (IR_ADD, twin.copy, gap);
  ir_add_store (twin.clear, access, mark, ir_const (ir_bool, false));
  ir_add_store (&ir_add_if (twin.merge, ir_load (ir_bool, access, mark))->body,
                access, twin.cell,
                ir_load (ir_bytes_type (array->refs.at[0]->type->bytes),
                         access, twin.copy));
  return ir_let (&chunker->code->enter,
                 moved (gen->slot, twin.shift, array->base));
}

/* ADDRESS, which adds offsets to the base of ACCESS's array, in its copy.  */
static struct ir_expr *
redirect (const struct chunker *chunker, const struct ir_access *access,
          struct ir_expr *address)
{
  struct ir_expr *base
      = access->ref ? chunker->bases[access->ref->array->id] : nullptr;
  if (!base)
    return address;
  return address->op != IR_ADD
             ? base
             : ir_binary (IR_ADD, redirect (chunker, access, address->args[0]),
                          address->args[1]);
}

static struct ir_expr *
redirect_load (struct ir_expr *expr, void *chunker)
{
  return expr->op != IR_LOAD
             ? expr
             : ir_load (expr->type, expr->access,
                        redirect (chunker, expr->access, expr->args[0]));
}

static void
redirect_stores (const struct chunker *chunker, ir_block *block)
{
  ir_block out = {};
  FOR_EACH (stmt, *block)
    {
      redirect_stores (chunker, &stmt->body);
      redirect_stores (chunker, &stmt->otherwise);
      if (stmt->kind == IR_STORE && stmt->access->ref)
        {
          struct ir_expr *gap = chunker->marks[stmt->access->ref->array->id];
          stmt->address = redirect (chunker, stmt->access, stmt->address);
          if (gap)
            store_field (&out, ir_binary (IR_ADD, stmt->address, gap), 0,
                         ir_const (ir_bool, true));
        }
      PUSH (out, stmt);
    }
  *block = out;
}

static void
make_copies (struct chunker *chunker)
{
  FOR_EACH (copy, chunker->node->carried->copies)
    {
      if (copy->var)
        copy_scalar (chunker, copy);
      else
        chunker->bases[copy->array->id]
            = copy->kind == COPY_REDUCTION ? reduce_array (chunker, copy)
              : copy->scattered ? scatter_array (chunker, copy->array)
                                : privatize_array (chunker, copy);
      if (copy->kind == COPY_REDUCTION)
        ir_rewrite_block (chunker->code->body, allow_overflow, copy);
      if (copy->kind == COPY_SCOPED)
        ir_bind (&chunker->scoped, copy->array->base->var,
                 chunker->bases[copy->array->id]);
    }
  ir_substitute_block (chunker->code->body, &chunker->scoped);
  ir_rewrite_block (chunker->code->body, redirect_load, chunker);
  redirect_stores (chunker, &chunker->code->body);
}

void
chunk_make_copies (struct generator *gen, const struct plan_node *node,
                   struct span range, struct chunk_code *code)
{
  int64_t fields = (int64_t)node->carried->copies.n * FIELD_BYTES;
  struct chunker chunker
      = { .gen = gen,
          .node = node,
          .range = range,
          .results = shared_bytes (&code->before, fields + 1),
          .code = code,
          .bases = NEW_ARRAY (struct ir_expr *, gen->model->arrays.n),
          .marks = NEW_ARRAY (struct ir_expr *, gen->model->arrays.n) };
  gen->slot_bytes = ir_number (fields);
  make_copies (&chunker);
  if (!code->merge.n)
    gen->slot_bytes = ir_number (0);
}
