/* Test, before the first store, all that the model assumed.

   The steps come in the order of the text, so each rests only on those before
   it.  The guard reads no cell that the loops would not have read, and each
   parameter is bounded before anything is computed from it.  */

#include "passes/codegen/codegen.h"

#include <stddef.h>

void
refuse_if (struct generator *gen, struct ir_expr *condition,
           enum doall_rt_check check)
{
  if (ir_is_const (condition, false))
    return;
  struct ir_stmt *refusal
      = ir_add_stmt (&ir_add_if (&gen->guard, condition)->body, IR_RETURN);
  refusal->value
      = !gen->options->stats
            ? ir_number (0)
            : call_runtime ("doall_rt_refuse", ir_word,
                            (struct ir_expr *[]){ gen->site, ir_number (check),
                                                  nullptr });
}

void
refuse_unless (struct generator *gen, const char *question,
               enum doall_rt_check check)
{
  struct ir_expr *answer
      = call_runtime (question, ir_word, (struct ir_expr *[]){ nullptr });
  refuse_if (gen, ir_with_const (IR_EQ, new_word (&gen->guard, answer), 0),
             check);
}

void
refuse_unless_work (struct generator *gen, struct ir_expr *work)
{
  if (gen->options->threshold != 0)
    refuse_if (gen, ir_binary (IR_LT, gen->work, work), DOALL_RT_WORK);
}

#define EXTENT_FIELD(field) ((int64_t)offsetof (struct doall_rt_extent, field))
#define AXIS_FIELD(dim, field)                                                \
  (EXTENT_FIELD (axes)                                                        \
   + (int64_t)((dim) * sizeof (struct doall_rt_axis)                          \
               + offsetof (struct doall_rt_axis, field)))

/* The guard computes a stride before it knows that the loops do.  */
static struct ir_expr *
make_wrapping (struct ir_expr *expr, void *)
{
  if (expr->op != IR_ADD && expr->op != IR_MUL)
    return expr;
  return ir_convert (
      ir_word, ir_binary (expr->op, ir_convert (ir_wrapping, expr->args[0]),
                          ir_convert (ir_wrapping, expr->args[1])));
}

/* Must the guard show that ARRAY's subscripts name different cells?  */
static bool
needs_distinct_cells (const struct array *array)
{
  return array->written && !array->table && array->n_dims > 1
         && array->refs.at[0]->subscripts;
}

static struct span
measure_footprint (struct generator *gen, const struct array *array)
{
  ir_block *out = &gen->guard;
  struct ir_expr *extent = local_bytes (AXIS_FIELD (array->n_dims, stride));
  store_field (out, extent, EXTENT_FIELD (base),
               ir_convert (ir_word, array->base));
  store_field (out, extent, EXTENT_FIELD (element),
               poly_expr (array->strides[array->n_dims - 1]));
  store_field (out, extent, EXTENT_FIELD (n_axes), ir_number (array->n_dims));
  for (int dim = 0; dim < array->n_dims; dim++)
    {
      struct span span = set_span (isl_set_copy (array->footprint), dim);
      store_field (out, extent, AXIS_FIELD (dim, stride),
                   ir_rewrite (poly_expr (array->strides[dim]), make_wrapping,
                               nullptr));
      store_field (out, extent, AXIS_FIELD (dim, low), span.first);
      struct ir_expr *high = ir_with_const (IR_SUB, span.end, 1),
                     *stepped = last_stepped_cell (array, dim);
      store_field (out, extent, AXIS_FIELD (dim, high),
                   stepped ? ir_binary (IR_MIN, high, stepped) : high);
    }
  struct ir_expr *fits = call_runtime (
      "doall_rt_measure", ir_word,
      (struct ir_expr *[]){ extent, ir_number (needs_distinct_cells (array)),
                            nullptr });
  refuse_if (gen, ir_with_const (IR_EQ, new_word (out, fits), 0),
             DOALL_RT_RANGE);
  struct ir_expr *begin
      = new_word (out, load_field (ir_word, extent, EXTENT_FIELD (begin)));
  return (struct span){
    begin, new_word (out, load_field (ir_word, extent, EXTENT_FIELD (end)))
  };
}

struct span
measure_array (struct generator *gen, const struct array *array)
{
  if (!gen->begins[array->id])
    {
      struct ir_expr *base = ir_convert (ir_word, array->base);
      struct span span
          = array->footprint
                ? measure_footprint (gen, array)
                : (struct span){ base, ir_with_const (IR_ADD, base,
                                                      array->object_bytes) };
      gen->begins[array->id] = span.first;
      gen->ends[array->id] = span.end;
    }
  return (struct span){ gen->begins[array->id], gen->ends[array->id] };
}

static void
define (struct generator *gen, const struct step *step)
{
  ir_add_assign (&gen->guard, step->var, step->value);
  struct ir_expr *source
      = step->value->op == IR_CONVERT ? step->value->args[0] : step->value;
  if (step->var->type != ir_word || source->type->bits <= MODEL_PARAM_BITS)
    return;
  int64_t limit = INT64_C (1) << MODEL_PARAM_BITS;
  struct ir_expr *value = ir_read (step->var);
  refuse_if (gen,
             ir_binary (IR_OR, ir_with_const (IR_LT, value, -limit),
                        ir_with_const (IR_GT, value, limit)),
             DOALL_RT_RANGE);
}

static void
preload (struct generator *gen, int position)
{
  struct step *const *steps = gen->model->steps.at, *step = steps[position];
  int first = 0;
  while (steps[first]->var != step->var)
    first++;
  struct ir_expr *reached = step->set
                                ? generate_test (isl_set_copy (step->set))
                                : ir_const (ir_bool, true);
  /* The loops may replace a divisor before they use it.  */
  struct ir_expr *divisor
      = ir_is_division (step->value->op) ? step->value->args[1] : nullptr;
  if (divisor)
    refuse_if (gen,
               ir_binary (IR_AND, reached,
                          ir_binary (IR_OR, ir_with_const (IR_EQ, divisor, 0),
                                     ir_with_const (IR_EQ, divisor, -1))),
               DOALL_RT_RANGE);
  if (first == position)
    ir_add_assign (&gen->guard, step->var, ir_const (step->var->type, 0));
  ir_add_assign (&ir_add_if (&gen->guard, reached)->body, step->var,
                 step->value);
  /* If an earlier place was not reached, what was derived there is out of
     date.  */
  for (int i = first; i < position; i++)
    if (steps[i]->kind == STEP_DEFINE)
      define (gen, steps[i]);
}

static void
confine (struct generator *gen, const struct step *step)
{
  struct span span = measure_footprint (gen, step->range);
  struct ir_expr *above
      = ir_with_const (IR_GT, ir_with_const (IR_SUB, span.end, 1), step->high);
  refuse_if (
      gen,
      ir_binary (IR_OR, ir_with_const (IR_LT, span.first, step->low), above),
      DOALL_RT_RANGE);
}

static void
compare_lengths (struct generator *gen, const struct step *step)
{
  enum
  {
    MIN_LENGTH = 24 /* Shorter rows cost more to check than to run.  */
  };
  struct span rows = set_exact_span (isl_set_copy (step->set), 0);
  rows.first = new_word (&gen->guard, rows.first);
  rows.end = new_word (&gen->guard, rows.end);
  struct ir_expr *length = ir_read (step->var);
  ir_add_assign (&gen->guard, step->var, ir_number (0));
  ir_add_assign (
      &ir_add_if (&gen->guard, ir_binary (IR_LT, rows.first, rows.end))->body,
      step->var, ir_replace (step->value, step->counter, rows.first));
  if (gen->options->threshold != 0)
    refuse_if (gen, ir_with_const (IR_LT, length, MIN_LENGTH), DOALL_RT_WORK);

  struct ir_var *row = ir_new_var (ir_word, nullptr),
                *differs = ir_new_var (ir_bool, nullptr);
  ir_add_assign (&gen->guard, differs, ir_const (ir_bool, false));
  ir_add_assign (
      &ir_add_loop (&gen->guard, row, rows.first, rows.end, 1)->body, differs,
      ir_binary (
          IR_OR, ir_read (differs),
          ir_binary (IR_NE, length,
                     ir_replace (step->value, step->counter, ir_read (row)))));
  refuse_if (gen, ir_read (differs), DOALL_RT_RANGE);
}

void
generate_invariants (struct generator *gen)
{
  for (int i = 0; i < gen->model->steps.n; i++)
    {
      const struct step *step = gen->model->steps.at[i];
      if (step->kind == STEP_DEFINE)
        define (gen, step);
      else if (step->kind == STEP_PRELOAD)
        preload (gen, i);
      else if (step->kind == STEP_EXCLUDE)
        refuse_if (gen, generate_test (isl_set_copy (step->set)),
                   DOALL_RT_RANGE);
      else if (step->kind == STEP_CONFINE)
        confine (gen, step);
      else
        compare_lengths (gen, step);
    }
}

static void
check_apart (struct generator *gen, const struct array *a,
             const struct array *b)
{
  struct span x = measure_array (gen, a), y = measure_array (gen, b);
  struct ir_expr *overlap
      = ir_binary (IR_AND, ir_binary (IR_LT, x.first, y.end),
                   ir_binary (IR_LT, y.first, x.end));
  if (arrays_may_coincide (a, b))
    overlap = ir_binary (IR_AND, overlap, ir_binary (IR_NE, a->base, b->base));
  refuse_if (gen, overlap, DOALL_RT_OVERLAP);
}

#define ROWS_FIELD(index, field)                                              \
  ((int64_t)((index) * sizeof (struct doall_rt_rows)                          \
             + offsetof (struct doall_rt_rows, field)))

/* Describe ARRAY as entry INDEX of LIST, and return how many rows it has.  */
static struct ir_expr *
list_rows (struct generator *gen, const struct array *array,
           struct ir_expr *list, int index)
{
  struct ir_expr *table = ir_const (ir_pointer, 0), *count = ir_number (1);
  struct span bytes;
  if (array->table)
    {
      struct span rows = set_exact_span (isl_set_copy (array->touched), 0),
                  cells = set_span (isl_set_copy (array->footprint), 1);
      int64_t element = poly_const_term (array->strides[1]);
      table = ir_binary (
          IR_ADD, array->base,
          ir_with_const (IR_ADD,
                         ir_with_const (IR_MUL, rows.first, array->pitch),
                         array->field));
      count = new_word (&gen->guard, ir_binary (IR_SUB, rows.end, rows.first));
      bytes = (struct span){ ir_with_const (IR_MUL, cells.first, element),
                             ir_with_const (IR_MUL, cells.end, element) };
    }
  else
    bytes = measure_array (gen, array);
  store_field (&gen->guard, list, ROWS_FIELD (index, table), table);
  store_field (&gen->guard, list, ROWS_FIELD (index, pitch),
               ir_number (array->pitch));
  store_field (&gen->guard, list, ROWS_FIELD (index, count), count);
  store_field (&gen->guard, list, ROWS_FIELD (index, begin), bytes.first);
  store_field (&gen->guard, list, ROWS_FIELD (index, end), bytes.end);
  store_field (&gen->guard, list, ROWS_FIELD (index, written),
               ir_number (array->written));
  return count;
}

/* Check rows in tables against each other and against every other array.  */
static void
check_rows (struct generator *gen, const bool *involved)
{
  enum
  {
    WORK_PER_ROW = 60
  };
  struct ir_expr *list
      = local_bytes (ROWS_FIELD (gen->model->arrays.n, table)),
      *rows = ir_number (0);
  int n = 0;
  FOR_EACH (array, gen->model->arrays)
    if (involved[array->id])
      rows = ir_binary (IR_ADD, rows, list_rows (gen, array, list, n++));
  if (n == 0)
    return;
  refuse_unless_work (gen, ir_with_const (IR_MUL, rows, WORK_PER_ROW));
  struct ir_expr *apart
      = call_runtime ("doall_rt_apart", ir_word,
                      (struct ir_expr *[]){ list, ir_number (n), nullptr });
  refuse_if (gen, ir_with_const (IR_EQ, new_word (&gen->guard, apart), 0),
             DOALL_RT_OVERLAP);
}

/* Is REF to one of several cells from its pointer, and so not to a lone int?
 */
static bool
runs_along_row (const struct model *model, const struct ref *ref)
{
  struct poly offset = ref->offset;
  if (ref->array->table)
    poly_divide (&offset, poly_atom (model->row));
  return !poly_is_invariant (offset);
}

/* Calls may set errno unseen by the model, and the runtime saves and restores
   it, so no pointer may lead to it.  Unless a call SETS it, reads through
   loaded pointers are let be.  */
static void
check_errno (struct generator *gen, const struct array *array, bool sets)
{
  bool possible = false, plain = array->base && !array->table;
  FOR_EACH (ref, array->refs)
    possible |= ref->access->may_be_errno
                && (plain || !runs_along_row (gen->model, ref))
                && (sets || ref->is_write || (plain && ref->statement));
  if (!possible
      || (array->base && array->base->var->is_object && !array->table))
    return;
  if (!array->base || (array->table && !array->touched))
    {
      gen->refusal
          = sets ? "its calls set errno, to which a pointer in it may lead; "
                   "-fno-math-errno stops that"
                 : "it stores through a pointer that may lead to errno";
      return;
    }
  struct ir_expr *address
      = new_word (&gen->guard, call_runtime ("doall_rt_errno_address", ir_word,
                                             (struct ir_expr *[]){ nullptr })),
      *pointer = array->base,
      *found = ir_hold (&gen->guard, ir_const (ir_bool, false));
  ir_block *out = &gen->guard;
  if (array->table)
    {
      struct span rows = set_exact_span (isl_set_copy (array->touched), 0);
      struct ir_stmt *loop = ir_add_loop (out, ir_new_var (ir_word, nullptr),
                                          rows.first, rows.end, 1);
      out = &loop->body;
      pointer
          = load_field (ir_pointer,
                        ir_binary (IR_ADD, array->base,
                                   ir_with_const (IR_MUL, ir_read (loop->var),
                                                  array->pitch)),
                        array->field);
    }
  struct ir_expr *distance = ir_convert (
      ir_unsigned, ir_binary (IR_SUB, ir_convert (ir_wrapping, pointer),
                              ir_convert (ir_wrapping, address)));
  ir_add_assign (
      out, found->var,
      ir_binary (IR_OR, found, ir_with_const (IR_LE, distance, sizeof (int))));
  refuse_if (gen, found, DOALL_RT_OVERLAP);
}

void
generate_memory_checks (struct generator *gen)
{
  bool *with_rows = NEW_ARRAY (bool, gen->model->arrays.n);
  FOR_EACH (a, gen->model->arrays)
    {
      bool apart = true, coincides = false;
      with_rows[a->id] = a->table && a->footprint && a->written;
      if (a->footprint && needs_distinct_cells (a))
        measure_array (gen, a);
      FOR_EACH (b, gen->model->arrays)
        {
          enum overlap overlap
              = a == b ? OVERLAP_NEVER : arrays_overlap (gen->model, a, b);
          apart &= overlap < OVERLAP_WATCHED;
          if (overlap != OVERLAP_CHECKED && overlap != OVERLAP_UNLIKELY)
            continue;
          coincides |= !a->written && arrays_may_coincide (a, b);
          if (a->table || b->table)
            with_rows[a->id] = true;
          else if (a->id < b->id)
            check_apart (gen, a, b);
        }
      /* GCC must not move a load into a variable past the store that it
         feeds, as it might if told that the two are apart.  */
      FOR_EACH (ref, a->refs)
        ref->access->partition
            = apart && ref->statement
                      && (!coincides || ref->stmt->kind == IR_STORE)
                  ? a->id + 1
                  : 0;
    }
  check_rows (gen, with_rows);
  bool sets_errno = region_errno_values (gen->model->region);
  FOR_EACH (array, gen->model->arrays)
    check_errno (gen, array, sets_errno);
}
