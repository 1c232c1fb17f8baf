/* Questions that several methods ask of a region.  */

#include "passes/methods/subject.h"

enum
{
  /* An inner loop with no more iterations is not worth a rewrite.  */
  SHORT_LOOP = 64
};

bool
subject_is_forced (const struct subject *subject)
{
  return subject->options->threshold == 0;
}

struct ir_expr *
subject_has_work (const struct subject *subject, struct ir_expr *work,
                  int percent)
{
  int64_t threshold = plan_threshold (subject->options);
  return threshold ? ir_with_const (IR_GE, work, threshold * percent / 100)
                   : ir_const (ir_bool, true);
}

struct ir_expr *
subject_iteration_work (const struct subject *subject)
{
  struct ir_expr *work
      = statements_work (subject->model, subject->statements, 1);
  work = ir_with_const (IR_MIN, ir_with_const (IR_MAX, work, 1), 1 << 24);
  return ir_convert (ir_word, work);
}

struct ir_expr *
subject_work (const struct subject *subject)
{
  return statements_work (subject->model, subject->statements, 0);
}

bool
subject_arcs_are_complete (const struct subject *subject)
{
  FOR_EACH (array, subject->model->arrays)
    FOR_EACH (other, subject->model->arrays)
      if (array->id < other->id
          && arrays_overlap (subject->model, array, other) >= OVERLAP_WATCHED)
        return false;
  return true;
}

static bool
carries_scalar (const struct region *region, const struct flow *flow)
{
  for (struct ir_var *var = nullptr;
       (var = var_set_next (region, flow->exposed, var ? var->index + 1 : 0));)
    if (var_set_has (flow->assigned, var))
      return true;
  return false;
}

/* A loop whose bounds come from data is taken to be a short row of a sparse
   structure, unless it stores to consecutive cells.  */
static bool
is_promising (const struct model *model, const struct level *level)
{
  const struct ir_expr *to = level->stmt->to;
  if (!to || (to->op == IR_CONST && to->value <= SHORT_LOOP)
      || carries_scalar (model->region, level->stmt->flow))
    return false;
  int64_t step[MODEL_MAX_DEPTH] = {};
  step[level->depth - 1] = 1;
  FOR_EACH (ref, model->refs)
    if (ref->is_write && level_within (ref->place.level, level)
        && (level->counted || ref_stride (ref, step) == STRIDE_UNIT))
      return true;
  return false;
}

bool
subject_yields_to_inner_loop (const struct subject *subject)
{
  FOR_EACH (level, subject->model->levels)
    if (level->parent && is_promising (subject->model, level))
      return true;
  return false;
}

bool
copy_is_exact (const struct copy *copy)
{
  return !copy->reassociates && !copy->skips && !copy->scattered
         && !copy->negated && !copy->call
         && !(copy->array && copy->kind == COPY_REDUCTION);
}

bool
subject_copies_are_exact (const struct subject *subject)
{
  FOR_EACH (copy, subject->carried->copies)
    if (!copy_is_exact (copy))
      return false;
  return true;
}

bool
arc_joins_neighbours (const struct arc *arc)
{
  struct poly gap = poly_add (arc->from->offset, -1, arc->to->offset);
  if (arc->from->array != arc->to->array || !poly_is_const (gap)
      || place_depth (&arc->from->place) > 1)
    return false;
  int64_t step = 0;
  for (int i = 0; i < arc->from->offset.n; i++)
    {
      const struct term *term = &arc->from->offset.terms[i];
      if (term_variables (term)
          && (term->degree != 1 || term->atoms[0]->kind != ATOM_COUNTER))
        return false;
      step = term_variables (term) ? term->factor : step;
    }
  return poly_const_term (gap) == step || poly_const_term (gap) == -step;
}

__isl_give isl_map *
arc_iterations (const struct arc *arc)
{
  isl_map *pairs = pairs_carried (isl_map_copy (arc->pairs), 0);
  pairs = isl_map_project_out (pairs, isl_dim_in, 1,
                               (unsigned)place_depth (&arc->from->place) - 1);
  return isl_map_project_out (pairs, isl_dim_out, 1,
                              (unsigned)place_depth (&arc->to->place) - 1);
}
