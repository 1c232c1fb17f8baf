/* Recognize a chain of stencil stages, perhaps in a loop over time.

   A stage is a loop that carries no dependence, and whose accesses to written
   arrays stay within a constant number of rows of its counter.  What happens
   along a row is free.  The cells that are touched must form boxes, so that a
   tile can copy them and no others.  */

#include "passes/methods/stencil.h"

enum
{
  MAX_REACH = 64
};

/* Set *OFFSET to the row of REF less the counter of LEVEL.  */
static bool
find_row (const struct ref *ref, const struct level *level,
          struct poly *offset)
{
  const struct array *array = ref->array;
  if (!ref->exact || array->table || array->n_dims > DOALL_RT_MAX_AXES
      || ref->type->bytes
             != poly_const_term (array->strides[array->n_dims - 1]))
    return false;
  struct poly row = ref->subscripts[0];
  for (int i = 0; i < row.n; i++)
    if (row.terms[i].degree == 1
        && ir_is_var (row.terms[i].atoms[0]->expr, level->stmt->var))
      {
        *offset = poly_add (row, -1, poly_atom (row.terms[i].atoms[0]));
        return poly_is_invariant (*offset);
      }
  return false;
}

static bool
measure_stage (const struct model *model, struct sweep *stage)
{
  bool stores = false;
  for (int writes = 1; writes >= 0; writes--)
    FOR_EACH (ref, model->refs)
      {
        struct poly offset;
        if (!ref->array->written || ref->is_write != writes || !ref->statement
            || !level_within (ref->place.level, stage->level))
          continue;
        if (!find_row (ref, stage->level, &offset))
          return false;
        stage->shift = stores ? stage->shift : offset;
        stores |= writes;
        offset = poly_add (offset, -1, stage->shift);
        int64_t rows = poly_const_term (offset),
                *reach = writes ? &stage->store_reach : &stage->load_reach;
        if (!poly_is_const (offset) || rows > MAX_REACH || rows < -MAX_REACH)
          return false;
        rows = rows < 0 ? -rows : rows;
        *reach = rows > *reach ? rows : *reach;
      }
  /* A tile's copy has room for the stores only if they count as loads too.  */
  if (stage->load_reach < stage->store_reach)
    stage->load_reach = stage->store_reach;
  return stores;
}

/* The iterations of STAGE in which PLACE is reached.  */
static __isl_give isl_set *
iterations_with (const struct place *place, const struct level *stage)
{
  return isl_set_project_out (isl_set_copy (place->domain), isl_dim_set,
                              (unsigned)stage->depth,
                              (unsigned)(place_depth (place) - stage->depth));
}

/* Tiles run only the iterations that store, so no other may raise a flag.  */
static bool
only_works_to_store (const struct model *model, const struct level *stage)
{
  isl_set *storing = isl_set_empty (isl_set_get_space (stage->domain)),
          *working = isl_set_copy (storing);
  for (int id = stage->first; id <= stage->last; id++)
    {
      const struct statement *statement = model->statements.at[id];
      if (!statement->stmt)
        continue;
      isl_set **set
          = ir_has_kind (ir_only (statement->stmt), IR_STORE) ? &storing
            : !statement->stmt->value || statement->stmt->value->pinned
                ? &working
                : nullptr;
      if (set)
        *set
            = isl_set_union (*set, iterations_with (&statement->place, stage));
    }
  bool only = isl_set_is_subset (working, storing) == isl_bool_true;
  isl_set_free (storing);
  isl_set_free (working);
  return only;
}

static bool
find_stages (struct stencil *stencil)
{
  const struct model *model = stencil->subject->model;
  int depth = stencil->time ? 2 : 1;
  FOR_EACH (ref, model->refs)
    if (ref->array->written
        && (!ref->statement || place_depth (&ref->place) < depth))
      return false;
  FOR_EACH (level, model->levels)
    {
      if (level->depth > depth)
        continue;
      struct sweep *stage = NEW (struct sweep);
      stage->level = level;
      if (!level->regular || !level->counted
          || lasting_scalars (model->region, level->stmt->flow).n
          || (level != stencil->time
              && (!measure_stage (model, stage)
                  || !only_works_to_store (model, level))))
        return false;
      if (level != stencil->time)
        PUSH (stencil->stages, stage);
    }
  FOR_EACH (arc, stencil->subject->plan->planner.arcs)
    if (arc_is_carried (arc, depth))
      return false;
  return stencil->stages.n > !stencil->time;
}

static int64_t
add_box (struct model *model, struct layer *layer, __isl_take isl_set *cells)
{
  cells = model_own_set (model, isl_set_coalesce (cells));
  if (isl_set_is_box (cells) != isl_bool_true
      || layer->boxes.n == DOALL_RT_MAX_BOXES)
    return 0;
  for (int i = 0; i < layer->boxes.n; i++)
    if (isl_set_is_equal (layer->boxes.at[i], cells) == isl_bool_true)
      return INT64_C (1) << i;
  PUSH (layer->boxes, cells);
  return INT64_C (1) << (layer->boxes.n - 1);
}

/* Over time a tile takes in all that it writes back, since a block of steps
   may not store it.  A chain takes only what no earlier stage has stored.  */
static bool
find_boxes (const struct stencil *stencil, struct layer *layer)
{
  struct model *model = stencil->subject->model;
  FOR_EACH (ref, layer->array->refs)
    {
      isl_set *cells = isl_map_range (isl_map_copy (ref->cells));
      bool stored = false;
      FOR_EACH (store, layer->array->refs)
        if (!stencil->time && store->is_write && store->order < ref->order
            && !level_common (store->place.level, ref->place.level))
          stored |= !pairs_exist (isl_map_subtract_range (
              isl_map_copy (ref->cells),
              isl_map_range (isl_map_copy (store->cells))));
      int64_t box = add_box (model, layer, cells);
      if (!box)
        return false;
      layer->returned |= ref->is_write ? box : 0;
      layer->taken |= stencil->time || (!ref->is_write && !stored) ? box : 0;
    }
  return true;
}

/* The last stage of a chain covers just a tile's own rows.  */
static bool
is_final_output (const struct stencil *stencil, const struct array *array)
{
  const struct sweep *last = stencil->stages.at[stencil->stages.n - 1];
  FOR_EACH (ref, array->refs)
    if (!ref->is_write || !level_within (ref->place.level, last->level))
      return false;
  return !stencil->time && last->store_reach == 0;
}

struct stencil *
stencil_find (const struct subject *subject)
{
  const struct model *model = subject->model;
  struct stencil *stencil = NEW (struct stencil);
  stencil->subject = subject;
  stencil->time = model->region->source.n == 1 ? subject->level : nullptr;
  if (!find_stages (stencil))
    return nullptr;
  FOR_EACH (array, model->arrays)
    if (array->written && !is_final_output (stencil, array))
      {
        struct layer *layer = NEW (struct layer);
        layer->array = array;
        if (!array->footprint || !find_boxes (stencil, layer))
          return nullptr;
        PUSH (stencil->layers, layer);
      }
  return stencil->layers.n && stencil->layers.n <= DOALL_RT_MAX_COPIES
             ? stencil
             : nullptr;
}

struct sweep *
stencil_stage (const struct stencil *stencil, const struct ir_stmt *stmt)
{
  FOR_EACH (stage, stencil->stages)
    if (stage->level->stmt == stmt)
      return stage;
  return nullptr;
}

int64_t
stencil_reach (const struct stencil *stencil, ir_block block)
{
  int64_t reach = 0;
  FOR_EACH (stmt, block)
    {
      const struct sweep *stage = stencil_stage (stencil, stmt);
      int64_t body = stage ? stage->load_reach + stage->store_reach
                           : stencil_reach (stencil, stmt->body),
              otherwise = stencil_reach (stencil, stmt->otherwise);
      reach += body > otherwise ? body : otherwise;
    }
  return reach;
}
