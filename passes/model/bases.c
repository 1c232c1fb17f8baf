/* Sort accesses into arrays by the pointer that they start from.

   An invariant pointer is an array.  So are all the pointers in one table
   taken together, as in m[i][j] for a "double **" or a vector of vectors: the
   place in the table is then the first subscript, and the guard checks that
   the rows are apart.  Any other pointer is an array of its own, of which
   nothing is known.  */

#include "passes/model/model.h"

#include <isl/space.h>

static struct array *
array_at (struct model *model, struct ir_expr *base)
{
  bool invariant = !base->pinned && region_is_invariant (base);
  if (invariant && base->op != IR_VAR)
    {
      FOR_EACH (step, model->steps)
        if (step->kind == STEP_DEFINE && ir_equal (step->value, base))
          return array_at (model, ir_read (step->var));
      struct step *step = model_add_step (model, STEP_DEFINE);
      step->var = ir_new_var (ir_pointer, nullptr);
      step->var->invariant = true;
      step->value = base;
      base = ir_read (step->var);
    }
  FOR_EACH (array, model->arrays)
    if (invariant && array->base && !array->table
        && array->base->var == base->var)
      return array;
  struct array *array = NEW (struct array);
  array->id = model->arrays.n;
  array->base = invariant ? base : nullptr;
  if (invariant && base->var->is_object)
    array->object_bytes = base->var->origin->object_bytes;
  PUSH (model->arrays, array);
  return array;
}

/* The distance between the pointers that ENTRY loads, or 0 if they are not in
   a plain table.  */
static int64_t
pitch_of (const struct ref *entry)
{
  int64_t pitch = 0;
  for (int i = 0; i < entry->offset.n; i++)
    {
      const struct term *term = &entry->offset.terms[i];
      if (term->degree > 1
          || (term->degree && term->atoms[0]->kind != ATOM_COUNTER
              && term->atoms[0]->kind != ATOM_PARAM))
        return 0;
      pitch = gcd_of (pitch, term->degree ? term->factor : 0);
    }
  bool plain = entry->array->base && !entry->array->table && entry->place.exact
               && !poly_is_invariant (entry->offset);
  return plain && pitch >= ir_pointer->bytes ? pitch : 0;
}

static struct array *
rows_at (struct model *model, struct array *table, int64_t pitch,
         int64_t field)
{
  FOR_EACH (array, model->arrays)
    if (array->table == table && array->pitch == pitch
        && array->field == field)
      return array;
  struct array *array = NEW (struct array);
  *array = (struct array){ .id = model->arrays.n,
                           .base = table->base,
                           .table = table,
                           .pitch = pitch,
                           .field = field };
  PUSH (model->arrays, array);
  return array;
}

void
ref_find_array (struct model *model, struct ref *ref, struct ir_expr *base)
{
  struct ir_expr *load
      = base->op == IR_VAR ? ir_lookup (&model->definitions, base->var) : base;
  const struct ref *entry
      = load && load->op == IR_LOAD ? load->access->ref : nullptr;
  ref->entry = entry;
  FOR_EACH (step, model->steps)
    if (step->kind == STEP_PRELOAD && ir_is_var (base, step->var)
        && step->value->op == IR_LOAD)
      ref->entry = step->value->access->ref;
  int64_t pitch = entry && level_within (ref->place.level, entry->place.level)
                      ? pitch_of (entry)
                      : 0;
  if (!pitch)
    {
      ref->array = array_at (model, base);
      return;
    }
  if (!model->row)
    {
      struct ir_var *stride = ir_new_var (ir_word, nullptr);
      stride->invariant = true;
      model->row = model_atom (model, ATOM_POINTER, ir_read (stride));
    }
  int64_t field = (poly_const_term (entry->offset) % pitch + pitch) % pitch;
  struct poly bytes = poly_add (entry->offset, -field, poly_const (1)),
              index = poly_divide (&bytes, poly_const (pitch)), rows;
  poly_multiply (index, poly_atom (model->row), &rows);
  ref->offset = poly_add (ref->offset, 1, rows);
  ref->array = rows_at (model, entry->array, pitch, field);
}

/* The values of the first subscript at the accesses of ARRAY that are exact,
   or at ALL.  */
static __isl_give isl_set *
first_subscripts (const struct model *model, const struct array *array,
                  bool all)
{
  isl_set *values = isl_set_empty (isl_space_set_alloc (model->ctx, 0, 1));
  FOR_EACH (ref, array->refs)
    if (all || ref->exact)
      values = isl_set_union (
          values,
          isl_set_project_out (isl_map_range (isl_map_copy (ref->cells)),
                               isl_dim_set, 1, (unsigned)array->n_dims - 1));
  return isl_set_coalesce (values);
}

static void
find_touched (struct model *model, struct array *array)
{
  isl_set *sure = first_subscripts (model, array, false),
          *all = first_subscripts (model, array, true);
  if (isl_set_is_subset (all, sure) == isl_bool_true
      && isl_set_n_basic_set (sure) == 1
      && isl_set_is_box (sure) == isl_bool_true)
    array->touched = model_own_set (model, isl_set_copy (sure));
  isl_set_free (sure);
  isl_set_free (all);
}

/* The guard reads the table from the least row to the greatest.  The region
   loads both of those pointers whenever it uses their rows.  */
static bool
find_rows (struct model *model, struct array *array)
{
  if (!array->footprint || array->n_dims != 2
      || array_may_change (model, array->table) || !array->table->footprint
      || !poly_equal (array->strides[0], poly_atom (model->row)))
    return false;

  array->touched
      = model_own_set (model, first_subscripts (model, array, true));
  return true;
}

void
arrays_settle (struct model *model)
{
  bool any_unbounded = false;
  bool *lost = NEW_ARRAY (bool, model->arrays.n);
  for (bool changed = true; changed;)
    {
      changed = false;
      FOR_EACH (array, model->arrays)
        if (array->table && !lost[array->id] && !find_rows (model, array))
          {
            array->footprint = array->touched = nullptr;
            array_forget_subscripts (model, array);
            changed = lost[array->id] = true;
          }
    }
  FOR_EACH (array, model->arrays)
    any_unbounded |= !array_is_bounded (array);
  FOR_EACH (array, model->arrays)
    if (any_unbounded && array->written && array->footprint
        && array->n_dims == 1 && !array->table && !array->tangled)
      find_touched (model, array);
}
