/* Decide what keeps the iterations of a loop in order.

   A scalar does so if an iteration reads it before writing it, and memory if
   an arc is carried.  Neither counts if it is a reduction, or if it can be
   privatized: every read follows a write of the same iteration.  */

#include "passes/analysis/carried.h"

static struct copy *
add_copy (struct carried *carried, enum copy_kind kind, struct ir_var *var,
          struct array *array)
{
  struct copy *copy = NEW (struct copy);
  *copy = (struct copy){
    .kind = kind, .var = var, .array = array, .type = var ? var->type : nullptr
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
    if (flow_carries (flow, var))
      {
        var_set_add (settled, var);
        struct copy *copy = scalar_reduction (carried->loop, var);
        copy = copy ? copy : scalar_extremum (carried->loop, var);
        copy = copy ? copy : scalar_latch (model->region, carried->loop, var);
        if (!copy)
          {
            PUSH (carried->scalars, var);
            continue;
          }
        PUSH (carried->copies, copy);
        if (copy->kind != COPY_EXTREMUM)
          continue;
        FOR_EACH (update, copy->updates.at[0]->body)
          if (update->var != var)
            {
              add_copy (carried, COPY_COMPANION, update->var, nullptr)->leader
                  = copy;
              var_set_add (settled, update->var);
            }
      }
  FOR_EACH (var, model->region->vars)
    if (var_set_has (flow->assigned, var) && var_set_has (flow->after, var)
        && !var_set_has (settled, var))
      add_copy (carried, COPY_PRIVATE, var, nullptr);
}

static bool
is_scoped (const struct array *array, const struct level *loop)
{
  struct ir_var *object
      = array->base && !array->table && array_is_bounded (array)
            ? array->base->var->origin
            : nullptr;
  return object && object->scope
         && loop_within (object->scope, loop->stmt->loop);
}

static void
try_copy (struct model *model, struct carried *carried, struct array *array)
{
  if (!array_is_bounded (array) || array->table)
    return;
  FOR_EACH (ref, array->refs)
    if (ref->access->by_callee)
      return;
  struct copy *reduction = array_reduction (carried->loop, array);
  if (reduction)
    PUSH (carried->copies, reduction);
  else if (is_privatizable (model, carried, array))
    add_copy (carried, COPY_PRIVATE, nullptr, array)->scattered
        = !last_writes_all (array, carried->loop);
}

struct copy *
carried_copy_of (const struct carried *carried, const struct array *array)
{
  FOR_EACH (copy, carried->copies)
    if (copy->array == array)
      return copy;
  return nullptr;
}

static void
find_arrays (struct model *model, struct carried *carried, arc_list arcs)
{
  FOR_EACH (array, model->arrays)
    if (is_scoped (array, carried->loop))
      add_copy (carried, COPY_SCOPED, nullptr, array);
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
        try_copy (model, carried, array);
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

static bool
is_window (const struct carried *carried, const struct array *array)
{
  return !array_is_bounded (array) && carried_copy_of (carried, array);
}

/* Could the guard keep a window for ARRAY apart from every other array?  */
static bool
has_known_neighbours (const struct model *model, const struct carried *carried,
                      const struct array *array)
{
  FOR_EACH (other, model->arrays)
    if (other != array && arrays_overlap (model, array, other) != OVERLAP_NEVER
        && (other->table
            || !(array_is_bounded (other)
                 || carried_copy_of (carried, other))))
      return false;
  return true;
}

struct carried *
carried_with_windows (const struct model *model, struct carried *carried)
{
  struct carried *wider = NEW (struct carried);
  *wider = *carried;
  wider->arcs = (arc_list){};
  wider->copies.capacity = wider->copies.n;
  FOR_EACH (array, model->arrays)
    {
      bool open = carried->arcs.n && array->written && array->base
                  && !array->table && !array_is_bounded (array);
      FOR_EACH (ref, array->refs)
        open &= ref_in_loop (ref, carried->loop) && !ref->access->by_callee;
      struct copy *copy
          = open ? array_reduction (carried->loop, array) : nullptr;
      if (copy)
        PUSH (wider->copies, copy);
    }
  for (int i = carried->copies.n; i < wider->copies.n; i++)
    if (!has_known_neighbours (model, wider, wider->copies.at[i]->array))
      return carried;
  FOR_EACH (arc, carried->arcs)
    if (!is_window (wider, arc->from->array)
        && !is_window (wider, arc->to->array))
      return carried;
  return carried->arcs.n && carried_allows_threads (wider) ? wider : carried;
}

bool
carried_allows_threads (const struct carried *carried)
{
  return carried->loop->counted && !carried->arcs.n && !carried->scalars.n
         && !carried->effects.n;
}

/* Does BLOCK give VAR no value but the invariant *ONLY, which may yet be
   null?  */
static bool
assigns_only (ir_block block, const struct ir_var *var, struct ir_expr **only)
{
  FOR_EACH (stmt, block)
    if (stmt->var == var)
      {
        if (stmt->kind != IR_ASSIGN || stmt->value->n_args
            || stmt->value->op == IR_UNDEFINED
            || !region_is_invariant (stmt->value)
            || (*only && !ir_equal (*only, stmt->value)))
          return false;
        *only = stmt->value;
      }
    else if (!assigns_only (stmt->body, var, only)
             || !assigns_only (stmt->otherwise, var, only))
      return false;
  return true;
}

struct ir_expr *
copy_only_value (const struct carried *carried, const struct copy *copy)
{
  struct ir_expr *only = nullptr;
  return copy->kind == COPY_PRIVATE && copy->var
                 && assigns_only (carried->loop->stmt->body, copy->var, &only)
             ? only
             : nullptr;
}
