/* Decide what keeps the iterations of a loop in order.

   A scalar does so if an iteration reads it before writing it, and memory if
   an arc is carried.  Neither counts if it is a reduction, or if it can be
   privatized: every read follows a write of the same iteration, and the value
   left after the loop can be had from the last one.  */

#include "passes/analysis/carried.h"

static struct copy *
add_copy (struct carried *carried, enum copy_kind kind, struct ir_var *var,
          struct array *array)
{
  struct copy *copy = NEW (struct copy);
  *copy = (struct copy){
    .kind = kind, .var = var, .array = array, .type = var ? var->type : NULL
  };
  PUSH (carried->copies, copy);
  return copy;
}

static void
find_scalars (struct model *model, struct carried *carried)
{
  const struct flow *flow = carried->loop->stmt->flow;
  struct var_set settled = var_set_new (model->region);
  FOR_EACH (var, model->region->vars)
    if (var_set_has (flow->assigned, var) && var_set_has (flow->exposed, var))
      {
        var_set_add (settled, var);
        struct copy *copy = scalar_reduction (carried->loop, var);
        if (!copy && !(copy = scalar_extremum (carried->loop, var)))
          {
            PUSH (carried->scalars, var);
            continue;
          }
        PUSH (carried->copies, copy);
        FOR_EACH (update, copy->updates.at[0]->body)
          if (update->var != var)
            {
              add_copy (carried, COPY_COMPANION, update->var, NULL)->leader
                  = copy;
              var_set_add (settled, update->var);
            }
      }
  FOR_EACH (var, model->region->vars)
    if (var_set_has (flow->assigned, var) && var_set_has (flow->after, var)
        && !var_set_has (settled, var))
      add_copy (carried, COPY_PRIVATE, var, NULL);
}

static bool
in_loop (const struct ref *ref, const struct level *loop)
{
  return ref->statement && ref->place.level
         && level_within (ref->place.level, loop);
}

/* Has the same iteration of LOOP surely written all that READ may read?  */
static bool
is_covered (const struct ref *read, const struct level *loop)
{
  isl_map *exposed = isl_map_copy (read->cells);
  FOR_EACH (write, read->array->refs)
    if (write->is_write && write->exact && in_loop (write, loop))
      {
        isl_map *order = isl_map_from_domain_and_range (
            isl_set_copy (write->place.domain),
            isl_set_copy (read->place.domain));
        order = pairs_in_order (
            pairs_within (order, 1),
            level_common (write->place.level, read->place.level)->depth,
            write->order < read->order);
        exposed = isl_map_subtract (
            exposed, isl_map_apply_range (isl_map_reverse (order),
                                          isl_map_copy (write->cells)));
      }
  return !pairs_exist (exposed);
}

/* Does the last iteration of LOOP surely write each cell of ARRAY that any
 * may?  */
static bool
last_writes_all (const struct array *array, const struct level *loop)
{
  isl_set *last = isl_set_lexmax (isl_set_copy (loop->domain));
  isl_set *missed = NULL;
  FOR_EACH (write, array->refs)
    if (write->is_write)
      missed = missed ? isl_set_union (
                   missed, isl_map_range (isl_map_copy (write->cells)))
                      : isl_map_range (isl_map_copy (write->cells));
  FOR_EACH (write, array->refs)
    if (write->is_write && write->exact)
      {
        isl_set *iterations
            = isl_set_add_dims (isl_set_copy (last), isl_dim_set,
                                (unsigned)place_depth (&write->place) - 1);
        missed = isl_set_subtract (
            missed, isl_set_apply (iterations, isl_map_copy (write->cells)));
      }
  bool all = isl_set_is_empty (missed) == isl_bool_true;
  isl_set_free (missed);
  isl_set_free (last);
  return all;
}

static bool
is_privatizable (const struct array *array, const struct level *loop)
{
  FOR_EACH (ref, array->refs)
    if (!in_loop (ref, loop) || (!ref->is_write && !is_covered (ref, loop)))
      return false;
  return last_writes_all (array, loop);
}

static bool
is_scoped (const struct array *array, const struct level *loop)
{
  struct ir_var *object
      = array->base && !array->table && array_is_bounded (array)
            ? array->base->var->origin
            : NULL;
  return object && object->scope
         && loop_within (object->scope, loop->stmt->loop);
}

static void
try_copy (struct carried *carried, struct array *array)
{
  if (!array_is_bounded (array) || array->table)
    return;
  FOR_EACH (ref, array->refs)
    if (ref->access->by_callee)
      return;
  struct copy *reduction = array_reduction (carried->loop, array);
  if (reduction)
    PUSH (carried->copies, reduction);
  else if (is_privatizable (array, carried->loop))
    add_copy (carried, COPY_PRIVATE, NULL, array);
}

struct copy *
carried_copy_of (const struct carried *carried, const struct array *array)
{
  FOR_EACH (copy, carried->copies)
    if (copy->array == array)
      return copy;
  return NULL;
}

static void
find_arrays (struct model *model, struct carried *carried, arc_list arcs)
{
  FOR_EACH (array, model->arrays)
    if (is_scoped (array, carried->loop))
      add_copy (carried, COPY_SCOPED, NULL, array);
  if (level_is_independent (carried->loop))
    return;

  /* An array that may be reached in another way cannot be copied.  */
  bool *tried = NEW_ARRAY (bool, model->arrays.n);
  FOR_EACH (arc, arcs)
    if (arc->from->array != arc->to->array)
      tried[arc->from->array->id] = tried[arc->to->array->id] = true;

  FOR_EACH (arc, arcs)
    {
      struct array *array = arc->from->array;
      if (arc->kind == ARC_RAR
          || (arc->to->array == array && carried_copy_of (carried, array))
          || !arc_is_carried (arc, 1))
        continue;
      if (!tried[array->id])
        try_copy (carried, array);
      tried[array->id] = true;
      if (arc->to->array != array || !carried_copy_of (carried, array))
        PUSH (carried->arcs, arc);
    }
}

struct carried *
carried_find (struct model *model, arc_list arcs)
{
  struct carried *carried = NEW (struct carried);
  carried->loop = model->levels.at[0];
  FOR_EACH_STMT (stmt, carried->loop->stmt->body)
    if (stmt_effect (stmt, carried->loop->stmt->loop))
      PUSH (carried->effects, stmt);
  find_scalars (model, carried);
  find_arrays (model, carried, arcs);
  return carried;
}

bool
carried_allows_threads (const struct carried *carried)
{
  return carried->loop->counted && !carried->arcs.n && !carried->scalars.n
         && !carried->effects.n;
}
