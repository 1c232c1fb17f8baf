/* Check, as a loop runs, the reads whose extent the guard cannot know.

   In "y[i] += a[k] * x[col[k]]" nothing short of running the loop shows
   whether x reaches into y.  So y is backed up, and each such read first
   compares its address with y's bounds.  A chunk that would read y stops, y is
   restored, and the original loop runs.  No iteration ever sees a value out of
   turn, so none can trap or hang where the original would not.  */

#include "passes/codegen/codegen.h"

enum
{
  /* Bytes of backup that a unit of work pays for.  */
  BYTES_PER_UNIT = 2
};

struct watched
{
  struct array *array;
  struct ir_expr *cells, *begin, *size, *offset;
};

struct watcher
{
  struct generator *gen;
  VEC (struct watched *) arrays;
  struct ir_expr *alarm; /* The address of a flag in the driver.  */
  ir_block *out;
  struct ir_stmt *loop; /* The innermost within the chunk, or null.  */
  ir_block *before_loop;
};

/* Whether WATCHED has any of the BYTES at ADDRESS.  The sum is arranged so
   that GCC hoists all but one addition and one comparison.  */
static struct ir_expr *
lies_in (const struct watched *watched, struct ir_expr *address,
         struct ir_expr *bytes)
{
  const struct ir_datatype *modular = ir_int_type (64, false, true);
  struct ir_expr *spare
      = ir_with_const (IR_SUB, ir_convert (modular, bytes), 1);
  struct ir_expr *base = address->op == IR_ADD ? address->args[0] : address;
  struct ir_expr *offset = ir_binary (
      IR_SUB, ir_binary (IR_ADD, ir_convert (modular, base), spare),
      ir_convert (modular, watched->begin));
  if (base != address)
    offset
        = ir_binary (IR_ADD, offset, ir_convert (modular, address->args[1]));
  return ir_binary (
      IR_LT, offset,
      ir_binary (IR_ADD, ir_convert (modular, watched->size), spare));
}

/* Append to OUT a branch that is rarely taken, and return its body.  */
static ir_block *
rarely (ir_block *out, struct ir_expr *condition)
{
  struct ir_stmt *branch = ir_add_if (out, condition);
  branch->unlikely = true;
  return &branch->body;
}

static bool
is_indexed (const struct ir_expr *load)
{
  const struct ir_expr *address = load->args[0],
                       *offset
                       = address->op == IR_ADD ? address->args[1] : NULL;
  const struct array *array = load->access->ref->array;
  return offset && address->args[0] == array->base && !array->table
         && offset->op == IR_MUL && offset->args[1]->op == IR_CONST
         && offset->args[1]->value > 0;
}

/* Append a branch for when LOAD, which is indexed, reads from WATCHED.  The
   guard has seen its base to be outside, so one unsigned comparison of the
   index clears all the cells from there up to WATCHED.  */
static ir_block *
check_index (const struct watched *watched, struct ir_expr *load,
             ir_block *out)
{
  const struct ir_datatype *modular = ir_int_type (64, false, true);
  struct ir_expr *index = load->args[0]->args[1]->args[0];
  int64_t stride = load->args[0]->args[1]->args[1]->value;
  struct ir_expr *distance = ir_binary (
      IR_SUB, watched->begin, ir_convert (ir_word, load->args[0]->args[0]));
  struct ir_expr *first = ir_with_const (
      IR_FLOOR_DIV,
      ir_with_const (IR_ADD, distance, stride - load->type->bytes), stride);
  struct ir_expr *end = ir_with_const (
      IR_FLOOR_DIV,
      ir_with_const (IR_ADD, ir_binary (IR_ADD, distance, watched->size),
                     stride - 1),
      stride);
  out = rarely (out, ir_binary (IR_GE, ir_convert (modular, index),
                                ir_convert (modular, first)));
  return rarely (out, ir_binary (IR_AND, ir_binary (IR_GE, index, first),
                                 ir_binary (IR_LT, index, end)));
}

static bool
is_assigned (struct ir_expr *expr, void *loop)
{
  return expr->op == IR_LOAD
         || (expr->op == IR_VAR && !expr->var->invariant
             && var_set_has (((struct ir_stmt *)loop)->flow->assigned,
                             expr->var));
}

/* The bytes by which LOAD moves up in each iteration of LOOP, or 0 if it does
   not move evenly.  */
static int64_t
even_stride (struct ir_expr *load, struct ir_stmt *loop)
{
  struct poly offset = load->access->ref->offset;
  int64_t stride = 0;
  if (!loop || !loop->to || ir_any (load->args[0], is_assigned, loop)
      || ir_mentions (load->args[0]->op == IR_ADD ? load->args[0]->args[0]
                                                  : load->args[0],
                      loop->var))
    return 0;
  for (int i = 0; i < offset.n; i++)
    if (ir_mentions (poly_expr (poly_term (offset.terms[i])), loop->var))
      {
        if (offset.terms[i].degree != 1
            || offset.terms[i].atoms[0]->kind != ATOM_COUNTER)
          return 0;
        stride = offset.terms[i].factor;
      }
  return stride > 0 ? stride : 0;
}

/* A read that walks along an array is checked once, before its loop.  */
static bool
check_load (struct ir_expr *expr, void *data)
{
  const struct watcher *watcher = data;
  FOR_EACH (watched, watcher->arrays)
    {
      if (expr->op != IR_LOAD || !expr->access->ref
          || expr->access->ref->array == watched->array
          || arrays_overlap (watcher->gen->model, expr->access->ref->array,
                             watched->array)
                 != OVERLAP_WATCHED)
        continue;
      struct ir_stmt *loop = watcher->loop;
      struct ir_expr *address = expr->args[0],
                     *bytes = ir_number (expr->type->bytes);
      ir_block *out = watcher->out;
      int64_t stride = even_stride (expr, loop);
      if (stride)
        {
          struct ir_expr *steps = ir_with_const (
              IR_SUB, ir_binary (IR_SUB, loop->to, loop->from), 1);
          out = &ir_add_if (watcher->before_loop,
                            ir_with_const (IR_GE, steps, 0))
                     ->body;
          address = ir_replace (address, loop->var, loop->from);
          bytes = ir_binary (IR_ADD, ir_with_const (IR_MUL, steps, stride),
                             bytes);
        }
      ir_block *stop = !stride && is_indexed (expr)
                           ? check_index (watched, expr, out)
                           : rarely (out, lies_in (watched, address, bytes));
      store_field (stop, watcher->alarm, 0, ir_number (true));
      ir_add_stmt (stop, IR_RETURN);
    }
  return false;
}

static void
check_loads (struct watcher watcher, ir_block *block)
{
  ir_block checked = { 0 };
  watcher.out = &checked;
  FOR_EACH (stmt, *block)
    {
      struct watcher inner = watcher;
      if (stmt->kind == IR_LOOP)
        {
          inner.loop = stmt;
          inner.before_loop = &checked;
        }
      ir_any_in_stmt (stmt, check_load, &watcher);
      check_loads (inner, &stmt->body);
      check_loads (inner, &stmt->otherwise);
      PUSH (checked, stmt);
    }
  *block = checked;
}

static int64_t
widest_access (const struct array *array)
{
  int64_t bytes = 1;
  FOR_EACH (ref, array->refs)
    bytes = ref->type->bytes > bytes ? ref->type->bytes : bytes;
  return bytes;
}

static void
add_watched (struct watcher *watcher, struct array *array)
{
  struct generator *gen = watcher->gen;
  struct span span = set_exact_span (isl_set_copy (array->touched), 0);
  int64_t element = poly_const_term (array->strides[0]);
  struct watched *watched = NEW (struct watched);
  watched->array = array;
  watched->cells = ir_let (
      &gen->guard, ir_binary (IR_ADD, array->base,
                              ir_with_const (IR_MUL, span.first, element)));
  watched->begin = new_word (&gen->guard, watched->cells);
  watched->size = new_word (
      &gen->guard,
      ir_with_const (IR_MUL, ir_binary (IR_SUB, span.end, span.first),
                     element));
  watched->offset = reserve_bytes (gen, &gen->backup_bytes, watched->size);
  PUSH (watcher->arrays, watched);

  /* An array that starts inside the other is sure to be stopped.  */
  FOR_EACH (other, gen->model->arrays)
    if (other != array && other->base && !other->table
        && arrays_overlap (gen->model, other, array) == OVERLAP_WATCHED)
      refuse_if (
          gen,
          lies_in (watched, other->base, ir_number (widest_access (other))),
          DOALL_RT_OVERLAP);
}

static void
transfer (const struct watcher *watcher, const char *function, ir_block *out)
{
  FOR_EACH (watched, watcher->arrays)
    ir_add_assign (out, NULL,
                   call_runtime (function, NULL,
                                 (struct ir_expr *[]){
                                     watcher->gen->team, watched->offset,
                                     watched->cells, watched->size, NULL }));
}

void
watch_reads (struct generator *gen, ir_block *body, ir_block *before,
             ir_block *after)
{
  struct watcher watcher = { .gen = gen };
  FOR_EACH (array, gen->model->arrays)
    if (array_is_watched (gen->model, array))
      add_watched (&watcher, array);
  if (!watcher.arrays.n)
    return;
  refuse_unless_work (
      gen, ir_with_const (IR_DIV, gen->backup_bytes, BYTES_PER_UNIT));

  watcher.alarm = shared_bytes (before, ir_word->bytes);
  store_field (before, watcher.alarm, 0, ir_number (false));
  transfer (&watcher, "doall_rt_back_up", before);
  check_loads (watcher, body);

  ir_block *undo
      = &ir_add_if (after,
                    ir_with_const (
                        IR_NE, load_field (ir_word, watcher.alarm, 0), false))
             ->body;
  transfer (&watcher, "doall_rt_restore", undo);
  ir_add_stmt (undo, IR_RETURN)->value = call_runtime (
      "doall_rt_abandon", ir_word, (struct ir_expr *[]){ gen->team, NULL });
}
