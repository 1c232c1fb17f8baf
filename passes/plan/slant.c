/* Recognize tables in which each cell comes from those above and to its left,
   as in the alignment of two sequences.  */

#include "passes/plan/plan.h"

bool
slant_distance (const struct ref *store, const struct ref *ref, int *rows,
                int *columns)
{
  const struct level *level = store->statement->place.level;
  struct poly row = ref_movement (store, level->parent),
              column = ref_movement (store, level);
  for (int corner = 0; corner < 4; corner++)
    {
      *rows = corner >> 1;
      *columns = corner & 1;
      if (ref->type == store->type && row.n && column.n
          && poly_equal (
              store->offset,
              poly_add (poly_add (ref->offset, *rows, row), *columns, column)))
        return true;
    }
  return false;
}

const struct ref *
first_store (const struct array *array, statement_list statements)
{
  FOR_EACH (ref, array->refs)
    if (ref->is_write && statements_have (statements, ref->statement))
      return ref;
  return nullptr;
}

/* Each cell must be written just once, so that registers agree with memory. */
static bool
is_table (const struct ref *store)
{
  int depth = place_depth (&store->statement->place);
  if (!ref_is_surely_written (store)
      || poly_has (store->offset, ATOM_PIECEWISE))
    return false;
  isl_map *again = pairs_within (
      isl_map_apply_range (isl_map_copy (store->cells),
                           isl_map_reverse (isl_map_copy (store->cells))),
      depth - 2);
  return !pairs_exist (pairs_in_order (again, depth, false));
}

static bool
fits (const struct model *model, statement_list statements,
      const struct ref *ref)
{
  FOR_EACH (other, model->arrays)
    if (other != ref->array
        && arrays_overlap (model, other, ref->array) >= OVERLAP_WATCHED)
      return false;
  const struct ref *store = first_store (ref->array, statements);
  int rows, columns;
  return !store
         || (slant_distance (store, ref, &rows, &columns)
             && !(ref->is_write && (rows || columns))
             && (ref != store || is_table (store)));
}

bool
band_can_slant (const struct planner *planner, const struct band *band)
{
  statement_list statements = band->group.statements;
  const struct statement *first = statements.at[0];
  int n = band->n_dims;
  if (n < 2 || band->parallel[n - 1] || band->parallel[n - 2]
      || (band->vectorizes && !band->planes)
      || place_depth (&first->place) != band->group.depth + n)
    return false;
  FOR_EACH (statement, statements)
    {
      for (int dim = 0; dim < n; dim++)
        if (statement->place.level != first->place.level
            || row_counter (band->rows[dim], statement)
                   != band->group.depth + dim
            || !row_is_linear (band->rows[dim], statement))
          return false;
      if (isl_set_is_equal (statement->place.domain, first->place.domain)
          != isl_bool_true)
        return false;
      FOR_EACH (ref, statement->refs)
        if (!fits (planner->model, statements, ref))
          return false;
    }
  return true;
}
