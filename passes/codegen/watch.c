/* Check, as a loop runs, the accesses whose extent the guard cannot know.

   In "y[i] += a[k] * x[col[k]]" nothing short of running the loop shows
   whether x reaches into y.  So each such read first compares its address with
   y's bounds, and a chunk that would read y stops.  "h[key[i]]++" likewise
   stops outside the window that its copies cover.  Then y is restored from a
   backup, and the original loop runs.  Where there can be no backup, a scan
   makes just the checks, ahead of the loop.  So no iteration sees a value out
   of turn, and none can trap or hang where the original would not.

   An update beyond a window is the exception: later chunks may already have
   read its cell.  A loop that such a value could lead astray is scanned first,
   and left alone if the scan could go astray too.  */

#include "passes/codegen/codegen.h"

enum
{
  /* Bytes of backup that a unit of work pays for.  */
  BYTES_PER_UNIT = 2,
  /* Units of work for each byte of a window, which leaves room for a few.  */
  UNITS_PER_WINDOW_BYTE = 8,
  MIN_WINDOW_BYTES = 1024,
  MAX_WINDOW_BYTES = 16 << 20
};

struct watched
{
  struct array *array;
  struct ir_expr *begin, *size;
};

struct watcher
{
  struct generator *gen;
  VEC (struct watched *) arrays;
  struct ir_expr *alarm; /* The address of a flag in the driver.  */
  ir_block *out;
  struct ir_stmt *loop; /* The innermost within the chunk, or null.  */
  ir_block *before_loop;
  bool grows;       /* The code is for a chunk, and not for a scan.  */
  bool conditional; /* Not every iteration of LOOP gets here.  */
};

/* Whether WATCHED has any of the BYTES at ADDRESS.  The sum is arranged so
   that GCC hoists all but one addition and one comparison.  */
static struct ir_expr *
lies_in (const struct watched *watched, struct ir_expr *address,
         struct ir_expr *bytes)
{
  struct ir_expr *spare
      = ir_with_const (IR_SUB, ir_convert (ir_unsigned, bytes), 1);
  struct ir_expr *base = address->op == IR_ADD ? address->args[0] : address;
  struct ir_expr *offset = ir_binary (
      IR_SUB, ir_binary (IR_ADD, ir_convert (ir_unsigned, base), spare),
      ir_convert (ir_unsigned, watched->begin));
  if (base != address)
    offset = ir_binary (IR_ADD, offset,
                        ir_convert (ir_unsigned, address->args[1]));
  return ir_binary (
      IR_LT, offset,
      ir_binary (IR_ADD, ir_convert (ir_unsigned, watched->size), spare));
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
                       = address->op == IR_ADD ? address->args[1] : nullptr;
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
  out = rarely (out, ir_binary (IR_GE, ir_convert (ir_unsigned, index),
                                ir_convert (ir_unsigned, first)));
  return rarely (out, ir_binary (IR_AND, ir_binary (IR_GE, index, first),
                                 ir_binary (IR_LT, index, end)));
}

static bool
varies (struct ir_expr *expr, void *data)
{
  struct ir_stmt *loop = data;
  return (expr->op == IR_LOAD
          && (expr->access->ref->array->written
              || ir_mentions (expr, loop->var)))
         || expr->op == IR_CALL
         || (expr->op == IR_VAR && !expr->var->invariant
             && var_set_has (loop->flow->assigned, expr->var));
}

/* The bytes by which LOAD moves up in each iteration of the watcher's loop, or
   -1 if that is not known ahead of it.  */
static int64_t
even_stride (const struct watcher *watcher, struct ir_expr *load)
{
  struct ir_stmt *loop = watcher->loop;
  struct ir_expr *address = load->args[0];
  if (!loop || !loop->to || ir_any (address, varies, loop)
      || (address->pinned && watcher->conditional)
      || ir_mentions (address->op == IR_ADD ? address->args[0] : address,
                      loop->var))
    return -1;
  struct poly offset = load->access->ref->offset;
  int64_t stride = 0;
  for (int i = 0; i < offset.n; i++)
    if (ir_mentions (poly_expr (poly_term (offset.terms[i])), loop->var))
      {
        if (offset.terms[i].degree != 1
            || offset.terms[i].atoms[0]->kind != ATOM_COUNTER)
          return -1;
        stride = offset.terms[i].factor;
      }
  return stride >= 0 ? stride : -1;
}

static void
raise_alarm (const struct watcher *watcher, ir_block *out)
{
  store_field (out, watcher->alarm, 0, ir_number (true));
  ir_add_stmt (out, IR_RETURN);
}

/* A read that walks along an array is checked once, before its loop.  */
static void
check_read (const struct watcher *watcher, const struct watched *watched,
            struct ir_expr *load)
{
  struct ir_stmt *loop = watcher->loop;
  struct ir_expr *address = load->args[0],
                 *bytes = ir_number (load->type->bytes);
  ir_block *out = watcher->out;
  int64_t stride = even_stride (watcher, load);
  if (stride >= 0)
    {
      struct ir_expr *steps = ir_with_const (
          IR_SUB, ir_binary (IR_SUB, loop->to, loop->from), 1);
      out = &ir_add_if (watcher->before_loop, ir_with_const (IR_GE, steps, 0))
                 ->body;
      address = ir_replace (address, loop->var, loop->from);
      bytes = ir_binary (IR_ADD, ir_with_const (IR_MUL, steps, stride), bytes);
    }
  raise_alarm (watcher, stride < 0 && is_indexed (load)
                            ? check_index (watched, load, out)
                            : rarely (out, lies_in (watched, address, bytes)));
}

struct window *
window_of (const struct generator *gen, const struct array *array)
{
  FOR_EACH (window, gen->windows)
    if (window->array == array)
      return window;
  return nullptr;
}

/* Each update reads its cell first.  A chunk clears its copy as far as it
   gets, which a scan need not.  */
static void
check_update (const struct watcher *watcher, struct window *window,
              struct ir_expr *load)
{
  struct poly bytes = load->access->ref->offset;
  struct ir_expr *index = ir_convert (
      ir_unsigned,
      poly_expr (poly_divide (&bytes, poly_const (load->type->bytes))));
  ir_block *out = watcher->out;
  if (watcher->grows)
    {
      out = rarely (out, ir_binary (IR_GE, index,
                                    ir_convert (ir_unsigned,
                                                ir_read (window->reached))));
      PUSH (window->growths, watcher->out->at[watcher->out->n - 1]);
      ir_add_assign (out, window->wanted,
                     ir_convert (ir_word, ir_with_const (IR_ADD, index, 1)));
    }
  struct ir_expr *size = ir_with_const (
      IR_DIV, ir_binary (IR_SUB, window->span.end, window->span.first),
      load->type->bytes);
  raise_alarm (
      watcher,
      rarely (out, ir_binary (IR_GE, index, ir_convert (ir_unsigned, size))));
}

static bool
check_load (struct ir_expr *expr, void *data)
{
  const struct watcher *watcher = data;
  const struct array *array = expr->op == IR_LOAD && expr->access->ref
                                  ? expr->access->ref->array
                                  : nullptr;
  if (array && window_of (watcher->gen, array))
    check_update (watcher, window_of (watcher->gen, array), expr);
  FOR_EACH (watched, watcher->arrays)
    if (array && array != watched->array
        && arrays_overlap (watcher->gen->model, array, watched->array)
               == OVERLAP_WATCHED)
      check_read (watcher, watched, expr);
  return false;
}

static void
check_loads (struct watcher watcher, ir_block *block)
{
  ir_block checked = {};
  watcher.out = &checked;
  FOR_EACH (stmt, *block)
    {
      struct watcher inner = watcher;
      inner.conditional = stmt->kind != IR_LOOP;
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
  struct span extent = measure_array (gen, array);
  struct watched *watched = NEW (struct watched);
  *watched = (struct watched){
    array, extent.first,
    new_word (&gen->guard, ir_binary (IR_SUB, extent.end, extent.first))
  };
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

/* A window starts at the array's base, and ends before any other array.  */
static void
add_window (struct generator *gen, const struct copy *copy)
{
  struct ir_expr *first = ir_convert (ir_word, copy->array->base);
  struct ir_expr *size = ir_with_const (
      IR_MIN,
      ir_with_const (IR_MAX,
                     ir_with_const (IR_DIV, gen->work, UNITS_PER_WINDOW_BYTE),
                     MIN_WINDOW_BYTES),
      MAX_WINDOW_BYTES);
  FOR_EACH (other, gen->model->arrays)
    if (other != copy->array
        && arrays_overlap (gen->model, other, copy->array) == OVERLAP_UNKNOWN)
      {
        struct ir_expr *base = ir_convert (ir_word, other->base);
        struct span extent
            = array_is_bounded (other)
                  ? measure_array (gen, other)
                  : (struct span){ base, ir_with_const (IR_ADD, base, 1) };
        struct ir_expr *room = ir_binary (IR_SUB, extent.first, first);
        size = new_word (&gen->guard,
                         ir_select (ir_binary (IR_LE, extent.end, first), size,
                                    ir_binary (IR_MIN, size, room)));
      }
  size = new_word (&gen->guard,
                   ir_with_const (IR_AND, size, -copy->type->bytes));
  refuse_if (gen, ir_with_const (IR_LE, size, 0), DOALL_RT_OVERLAP);
  struct window *window = NEW (struct window);
  *window
      = (struct window){ .array = copy->array,
                         .span = { first, ir_binary (IR_ADD, first, size) },
                         .reached = ir_new_var (ir_word, nullptr),
                         .wanted = ir_new_var (ir_word, nullptr) };
  PUSH (gen->windows, window);
}

/* Does a chunk that stops leave ARRAY changed, in a way that matters?  */
static bool
needs_undoing (const struct carried *carried, const struct array *array)
{
  const struct copy *copy = carried_copy_of (carried, array);
  return array->written
         && (!copy || (copy->kind == COPY_PRIVATE && !copy->scattered));
}

static void
back_up (struct generator *gen, const struct array *array, ir_block *before,
         ir_block *undo)
{
  struct span span = set_exact_span (isl_set_copy (array->touched), 0);
  int64_t element = poly_const_term (array->strides[0]);
  struct ir_expr *cells = ir_let (
      &gen->guard, ir_binary (IR_ADD, array->base,
                              ir_with_const (IR_MUL, span.first, element)));
  struct ir_expr *size = new_word (
      &gen->guard,
      ir_with_const (IR_MUL, ir_binary (IR_SUB, span.end, span.first),
                     element));
  struct ir_expr *args[]
      = { gen->team, reserve_bytes (gen, &gen->backup_bytes, size), cells,
          size, nullptr };
  ir_add_assign (before, nullptr,
                 call_runtime ("doall_rt_back_up", nullptr, args));
  ir_add_assign (undo, nullptr,
                 call_runtime ("doall_rt_restore", nullptr, args));
}

/* Is EXPR something that a scan cannot know or do ahead of the loop?  */
static bool
needs_the_loop (struct ir_expr *expr, void *data)
{
  const struct flow *flow = ((struct ir_stmt *)data)->flow;
  return (expr->op == IR_LOAD && expr->access->ref->array->written)
         || (expr->op == IR_CALL && expr_has_effect (expr))
         || (expr->op == IR_VAR && !expr->var->invariant && expr->var->origin
             && flow_carries (flow, expr->var));
}

static bool
may_trap (struct ir_expr *expr, void *gen)
{
  const struct array *array = expr->op == IR_LOAD && expr->access->ref
                                  ? expr->access->ref->array
                                  : nullptr;
  if (array)
    return !array_is_bounded (array) && !window_of (gen, array);
  return expr->op == IR_CALL
             ? !expr->callee->is_total
             : ir_is_division (expr->op) && expr->type->kind == IR_INT
                   && !region_is_invariant (expr->args[1]);
}

/* Could BODY trap or hang on values that an update beyond a window
   should have replaced?  */
static bool
may_go_astray (struct generator *gen, ir_block body)
{
  bool stale = false;
  FOR_EACH (window, gen->windows)
    FOR_EACH (other, gen->model->arrays)
      stale |= other != window->array
               && arrays_overlap (gen->model, other, window->array)
                      == OVERLAP_UNKNOWN;
  FOR_EACH_STMT (stmt, body)
    if (stale
        && ((stmt->kind == IR_LOOP && !stmt->to)
            || ir_any_in_stmt (stmt, may_trap, gen)))
      return true;
  return false;
}

/* What the checks of BODY need, without its other work.  */
static ir_block
make_scan (struct watcher watcher, struct ir_stmt *loop, ir_block body)
{
  ir_block scan = ir_copy_block (body);
  watcher.grows = false;
  check_loads (watcher, &scan);
  prune_to_returns (&scan);
  if (ir_any_in_block (scan, needs_the_loop, loop))
    watcher.gen->refusal = "where it reads depends on what it writes";
  else if (may_go_astray (watcher.gen, scan))
    watcher.gen->refusal = "its bins may overlap the data that chooses them; "
                           "restrict rules that out";
  return scan;
}

struct watch
watch_accesses (struct generator *gen, const struct plan_node *node,
                struct chunk_code *chunk)
{
  struct watcher watcher = { .gen = gen, .grows = true };
  bool undoable = true;
  FOR_EACH (array, gen->model->arrays)
    {
      const struct copy *copy = carried_copy_of (node->carried, array);
      if (array_is_watched (gen->model, array))
        add_watched (&watcher, array);
      if (copy && !array_is_bounded (array))
        add_window (gen, copy);
      undoable &= !needs_undoing (node->carried, array)
                  || (array->touched && !array->table);
    }
  struct watch watch = {};
  if (!watcher.arrays.n && !gen->windows.n)
    return watch;

  undoable &= !may_go_astray (gen, chunk->body);
  watch.alarm = watcher.alarm = shared_bytes (&chunk->before, ir_word->bytes);
  store_field (&chunk->before, watcher.alarm, 0, ir_number (false));
  FOR_EACH (array, gen->model->arrays)
    if (undoable && needs_undoing (node->carried, array))
      back_up (gen, array, &chunk->before, &watch.undo);
  refuse_unless_work (
      gen, ir_with_const (IR_DIV, gen->backup_bytes, BYTES_PER_UNIT));
  if (!undoable)
    {
      watch.scan = make_scan (watcher, node->level->stmt, chunk->body);
      watcher.arrays.n = 0;
    }
  check_loads (watcher, &chunk->body);
  return watch;
}
