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
};

static struct ir_expr *
lies_in (const struct watched *watched, struct ir_expr *address, int64_t bytes)
{
  const struct ir_datatype *modular = ir_int_type (64, false, true);
  struct ir_expr *start = ir_with_const (
      IR_SUB, ir_convert (modular, watched->begin), bytes - 1);
  struct ir_expr *offset
      = ir_binary (IR_SUB, ir_convert (modular, address), start);
  return ir_binary (
      IR_LT, offset,
      ir_with_const (IR_ADD, ir_convert (modular, watched->size), bytes - 1));
}

static bool
check_load (struct ir_expr *expr, void *data)
{
  struct watcher *watcher = data;
  FOR_EACH (watched, watcher->arrays)
    if (expr->op == IR_LOAD && expr->access->ref
        && expr->access->ref->array != watched->array
        && arrays_overlap (watcher->gen->model, expr->access->ref->array,
                           watched->array)
               == OVERLAP_WATCHED)
      {
        ir_block *stop
            = &ir_add_if (watcher->out,
                          lies_in (watched, expr->args[0], expr->type->bytes))
                   ->body;
        store_field (stop, watcher->alarm, 0, ir_number (true));
        ir_add_stmt (stop, IR_RETURN);
      }
  return false;
}

static void
check_loads (struct watcher *watcher, ir_block *block)
{
  ir_block checked = { 0 };
  FOR_EACH (stmt, *block)
    {
      watcher->out = &checked;
      ir_any_in_stmt (stmt, check_load, watcher);
      PUSH (checked, stmt);
      check_loads (watcher, &stmt->body);
      check_loads (watcher, &stmt->otherwise);
    }
  *block = checked;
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
      refuse_if (gen, lies_in (watched, other->base, 1), DOALL_RT_OVERLAP);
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
  check_loads (&watcher, body);

  ir_block *undo
      = &ir_add_if (after,
                    ir_with_const (
                        IR_NE, load_field (ir_word, watcher.alarm, 0), false))
             ->body;
  transfer (&watcher, "doall_rt_restore", undo);
  ir_add_stmt (undo, IR_RETURN)->value = call_runtime (
      "doall_rt_abandon", ir_word, (struct ir_expr *[]){ gen->team, NULL });
}
