/* Decide whether each iteration of a loop may have its own copy of an array:
   every read must follow a write of the same iteration.  */

#include "passes/analysis/carried.h"

#include <isl/space.h>

enum
{
  MAX_LOCALS = 2
};

bool
ref_in_loop (const struct ref *ref, const struct level *loop)
{
  return ref->statement && ref->place.level
         && level_within (ref->place.level, loop);
}

/* The loops in whose every iteration WRITE surely happens if READ does; or
   -1.  */
static int
depth_of_certainty (const struct ref *write, const struct ref *read)
{
  if (!write->subscripts || write->loose || write->access->by_callee
      || poly_has (write->offset, ATOM_OPAQUE))
    return -1;
  const struct doubt *doubt = read->place.doubt;
  while (doubt && doubt != write->place.doubt)
    doubt = doubt->outer;
  return doubt != write->place.doubt ? -1 : doubt ? doubt->depth : 0;
}

/* False if constants in the subscripts before the last keep A and B apart, or
   in the last if each covers one cell.  */
static bool
may_share_a_cell (const struct ref *a, const struct ref *b)
{
  int last = a->array->n_dims - 1;
  int64_t unit = poly_const_term (a->array->strides[last]);
  for (int dim = 0; a->subscripts && b->subscripts && dim <= last; dim++)
    if (poly_is_const (a->subscripts[dim])
        && poly_is_const (b->subscripts[dim])
        && !poly_equal (a->subscripts[dim], b->subscripts[dim])
        && (dim < last || (a->type->bytes == unit && b->type->bytes == unit)))
      return false;
  return true;
}

/* The iterations at which READ may read what that iteration of LOOP has not
   written.  */
static __isl_give isl_set *
exposed_reads (const struct ref *read, const struct level *loop)
{
  isl_map *exposed = isl_map_copy (read->cells);
  FOR_EACH (write, read->array->refs)
    {
      int depth = depth_of_certainty (write, read);
      if (!write->is_write || depth < 0 || !ref_in_loop (write, loop)
          || !may_share_a_cell (write, read))
        continue;
      isl_map *order
          = isl_map_from_domain_and_range (isl_set_copy (write->place.domain),
                                           isl_set_copy (read->place.domain));
      order = pairs_in_order (
          pairs_within (order, depth > 1 ? depth : 1),
          level_common (write->place.level, read->place.level)->depth,
          write->order < read->order);
      isl_set *written = isl_map_wrap (isl_map_apply_range (
          isl_map_reverse (order), isl_map_copy (write->cells)));
      if (set_has_few_locals (written, MAX_LOCALS))
        exposed = isl_map_subtract (exposed, isl_set_unwrap (written));
      else
        isl_set_free (written);
      if (isl_map_plain_is_empty (exposed) != isl_bool_false)
        break;
    }
  return isl_map_domain (exposed);
}

/* The cells of ARRAY that ITERATIONS of its loop may write, or SURELY do.  */
static __isl_give isl_set *
cells_written (const struct array *array, __isl_take isl_set *iterations,
               bool surely)
{
  isl_set *cells = isl_set_empty (
      isl_space_set_alloc (isl_set_get_ctx (array->refs.at[0]->place.domain),
                           0, (unsigned)array->n_dims));
  FOR_EACH (write, array->refs)
    if (write->is_write && (write->exact || !surely))
      cells = isl_set_union (
          cells, isl_set_apply (isl_set_add_dims (
                                    isl_set_copy (iterations), isl_dim_set,
                                    (unsigned)place_depth (&write->place) - 1),
                                isl_map_copy (write->cells)));
  isl_set_free (iterations);
  return cells;
}

/* Does the last iteration of LOOP surely write each cell of ARRAY that any
   may?  */
bool
last_writes_all (const struct array *array, const struct level *loop)
{
  isl_set *any = cells_written (array, isl_set_copy (loop->domain), false),
          *last = cells_written (
              array, isl_set_lexmax (isl_set_copy (loop->domain)), true);
  bool all = set_has_few_locals (any, MAX_LOCALS)
             && set_has_few_locals (last, MAX_LOCALS)
             && isl_set_is_subset (any, last) == isl_bool_true;
  isl_set_free (any);
  isl_set_free (last);
  return all;
}

/* Is ARRAY read, and has it cells that both ends of LOOP may write, for all
   INPUTS?  Otherwise it is an output, and a copy would be as large as it.  */
static bool
is_reused (const struct array *array, const struct level *loop,
           __isl_keep isl_set *inputs)
{
  bool read = false;
  FOR_EACH (ref, array->refs)
    read |= !ref->is_write && ref->statement;
  isl_set *sharing = isl_set_params (isl_set_intersect (
      cells_written (array, isl_set_lexmin (isl_set_copy (loop->domain)),
                     false),
      cells_written (array, isl_set_lexmax (isl_set_copy (loop->domain)),
                     false)));
  /* This only weighs a copy, so remainders, which are dear, are left out.  */
  isl_set *all = isl_set_remove_divs (isl_set_copy (inputs));
  sharing = isl_set_remove_divs (sharing);
  bool reused = read && isl_set_is_subset (all, sharing) == isl_bool_true;
  isl_set_free (all);
  isl_set_free (sharing);
  return reused;
}

/* Do some of the USUAL inputs, outside BAD, make every loop of MODEL long that
   can be?  */
static bool
spares_long_loops (const struct model *model, __isl_keep isl_set *usual,
                   __isl_keep isl_set *bad)
{
  enum
  {
    LONG_LOOP = 32
  };
  /* With remainders, isl can take minutes here in few operations.  */
  FOR_EACH (level, model->levels)
    if (isl_set_involves_locals (level->domain) != isl_bool_false
        || isl_set_n_basic_set (level->domain) > 2)
      return false;
  if (isl_set_involves_locals (bad) != isl_bool_false
      || isl_set_involves_locals (usual) != isl_bool_false)
    return false;
  isl_set *inputs = isl_set_copy (usual);
  bool any_long = false;
  FOR_EACH (level, model->levels)
    {
      isl_set *longer
          = isl_set_intersect (isl_set_params (isl_set_lower_bound_si (
                                   isl_set_copy (level->domain), isl_dim_set,
                                   (unsigned)level->depth - 1, LONG_LOOP)),
                               isl_set_copy (inputs));
      bool possible = isl_set_is_empty (longer) == isl_bool_false;
      any_long |= possible;
      isl_set_free (possible ? inputs : longer);
      inputs = possible ? isl_set_coalesce (longer) : inputs;
    }
  bool spares = any_long && isl_set_is_subset (inputs, bad) == isl_bool_false;
  isl_set_free (inputs);
  return spares;
}

/* Every read must follow a write, except on inputs that leave out a write
   altogether, as an empty row does.  The guard turns those away.  The report
   also allows for bounds that only the program knows to fit each other.  */
bool
is_privatizable (struct model *model, struct carried *carried,
                 struct array *array)
{
  const struct level *loop = carried->loop;
  if (array->tangled)
    return false;
  FOR_EACH (ref, array->refs)
    if (!loop->counted || (ref->statement && !ref_in_loop (ref, loop)))
      return false;
  isl_set *bad = isl_set_empty (isl_set_get_space (model->context)),
          *usual = isl_set_copy (model->context);
  FOR_EACH (ref, array->refs)
    if (ref->is_write)
      usual = isl_set_intersect (
          usual, isl_set_params (isl_set_copy (ref->place.domain)));
    else if (ref->statement)
      bad = isl_set_union (bad, isl_set_params (exposed_reads (ref, loop)));
  bool scratch
      = last_writes_all (array, loop) || is_reused (array, loop, usual),
      covered = isl_set_is_empty (bad) == isl_bool_true;
  if (scratch && !covered && isl_set_is_empty (usual) == isl_bool_false
      && (isl_set_is_disjoint (bad, usual) == isl_bool_true
          || (model->purpose == MODEL_TO_REPORT && !carried->effects.n
              && spares_long_loops (model, usual, bad))))
    {
      isl_set *iterations = isl_set_add_dims (
          isl_set_from_params (isl_set_copy (bad)), isl_dim_set, 1);
      covered = model->purpose == MODEL_TO_REPORT
                || model_exclude (model, isl_set_copy (iterations),
                                  &(struct place){ .domain = loop->domain },
                                  false);
      isl_set_free (iterations);
      if (covered)
        PUSH (carried->filled, array);
    }
  isl_set_free (bad);
  isl_set_free (usual);
  return scratch && covered;
}
