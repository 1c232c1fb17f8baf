/* Decide which accesses may touch the same memory.

   Arrays whose extents the guard can compute are taken to be apart, and
   checked.  Types and restrict are relied on only where nothing can be
   checked, since programs break those rules and still work.  */

#include "passes/model/model.h"

bool
array_is_bounded (const struct array *array)
{
  return array->footprint || array->object_bytes;
}

static bool
is_object (const struct array *array)
{
  return array->base && array->base->op == IR_VAR
         && array->base->var->is_object;
}

enum overlap
refs_overlap (const struct model *model, const struct ref *a,
              const struct ref *b)
{
  const struct ir_nest *nest = model->region->nest;
  bool may = nest->may_alias[a->access->alias_class * nest->n_alias_classes
                             + b->access->alias_class];
  bool bounded = array_is_bounded (a->array) && array_is_bounded (b->array);
  if (may)
    return bounded ? OVERLAP_CHECKED : OVERLAP_UNKNOWN;
  if (!bounded || !a->statement || !b->statement
      || (is_object (a->array) && is_object (b->array)))
    return OVERLAP_NEVER;
  return OVERLAP_UNLIKELY;
}

__isl_give isl_map *
refs_conflict (const struct model *model, const struct ref *a,
               const struct ref *b)
{
  if (a->array != b->array)
    return refs_overlap (model, a, b) != OVERLAP_UNKNOWN
               ? NULL
               : isl_map_from_domain_and_range (
                   isl_set_copy (a->place.domain),
                   isl_set_copy (b->place.domain));
  for (int dim = 0; a->subscripts && b->subscripts && dim < a->array->n_dims;
       dim++)
    {
      /* The classical cheap test, for constants that differ.  */
      int64_t unit = poly_const_term (a->array->strides[a->array->n_dims - 1]);
      bool one_cell = dim + 1 < a->array->n_dims
                      || (a->type->bytes == unit && b->type->bytes == unit);
      if (one_cell && poly_is_invariant (a->subscripts[dim]))
        {
          struct poly gap
              = poly_add (a->subscripts[dim], -1, b->subscripts[dim]);
          if (gap.n && poly_is_const (gap))
            return NULL;
        }
    }
  return isl_map_apply_range (isl_map_copy (a->cells),
                              isl_map_reverse (isl_map_copy (b->cells)));
}

enum overlap
arrays_overlap (const struct model *model, const struct array *a,
                const struct array *b)
{
  enum overlap worst = OVERLAP_NEVER;
  if (a->written || b->written)
    FOR_EACH (x, a->refs)
      FOR_EACH (y, b->refs)
        if ((x->is_write || y->is_write) && refs_overlap (model, x, y) > worst)
          worst = refs_overlap (model, x, y);
  return worst;
}
