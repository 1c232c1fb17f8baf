/* Recover an array's dimensions from the offsets at which it is accessed.

   What multiplies an index is a stride: a polynomial in invariants, as n is in
   a[i * n + j], or a constant.  Dividing each offset by the strides, largest
   first, gives its subscripts.  Any such split is sound, because the guard
   checks that different subscripts mean different cells; the guesses here only
   decide whether that check can pass.  */

#include "passes/model/model.h"

#include <isl/ilp.h>
#include <isl/space.h>
#include <isl/val.h>

enum
{
  MAX_DIMS = 8,
  /* Cells that take more quotients to describe are only bounded.  */
  MAX_LOCALS = 4,
  /* Constant factors closer than this are left in one dimension.  */
  MIN_ROW_RATIO = 8
};

struct shape
{
  int n;
  struct poly strides[MAX_DIMS];
  int votes[MAX_DIMS];
};

static struct atom *
index_of (const struct term *term)
{
  struct atom *index = nullptr;
  for (int i = 0; i < term->degree; i++)
    if (!term->atoms[i]->invariant || (term->atoms[i]->index && !index))
      index = term->atoms[i];
  return index;
}

static bool
is_analyzable (const struct ref *ref)
{
  for (int i = 0; i < ref->offset.n; i++)
    {
      struct atom *index = index_of (&ref->offset.terms[i]);
      if (term_variables (&ref->offset.terms[i]) > 1
          || (index && index->kind == ATOM_OPAQUE && !index->low))
        return false;
    }
  return true;
}

static int
count_indexes (struct poly offset)
{
  int n = 0;
  for (int i = 0; i < offset.n; i++)
    {
      struct atom *index = index_of (&offset.terms[i]);
      bool repeated = !index;
      for (int j = 0; j < i; j++)
        repeated |= index_of (&offset.terms[j]) == index;
      n += !repeated;
    }
  return n;
}

/* Larger strides first.  */
static int
compare_strides (struct poly a, struct poly b)
{
  int order = term_compare (&a.terms[0], &b.terms[0]);
  if (order || !poly_is_const (a))
    return order;
  return (a.terms[0].factor < b.terms[0].factor)
         - (a.terms[0].factor > b.terms[0].factor);
}

static struct poly
with_content (struct poly poly, int64_t content)
{
  return poly_scale (poly_divide (&poly, poly_const (poly_content (poly))),
                     content);
}

/* Of symbolic strides that start alike, such as n and the n + 1 of a diagonal,
   the one from the access with the most indexes wins, and then that of a loop
   in the region.  */
static void
propose (struct shape *shape, struct poly stride, int votes)
{
  if (stride.terms[0].factor < 0)
    stride = poly_scale (stride, -1);
  int at = 0;
  while (at < shape->n && compare_strides (shape->strides[at], stride) < 0)
    at++;
  if (at < shape->n && compare_strides (shape->strides[at], stride) == 0)
    {
      int64_t content
          = gcd_of (poly_content (stride), poly_content (shape->strides[at]));
      shape->strides[at] = with_content (
          votes > shape->votes[at] ? stride : shape->strides[at], content);
      shape->votes[at] = votes > shape->votes[at] ? votes : shape->votes[at];
      return;
    }
  if (shape->n == MAX_DIMS - 1)
    return;
  for (int i = shape->n++; i > at; i--)
    {
      shape->strides[i] = shape->strides[i - 1];
      shape->votes[i] = shape->votes[i - 1];
    }
  shape->strides[at] = stride;
  shape->votes[at] = votes;
}

/* Is FACTOR, the constant stride of one index in OFFSET, that of a row along
   which another index runs?  */
static bool
starts_row (struct poly offset, int64_t factor)
{
  for (int i = 0; i < offset.n; i++)
    {
      const struct term *term = &offset.terms[i];
      if (term->degree == 1 && index_of (term) && factor % term->factor == 0
          && (factor / term->factor >= MIN_ROW_RATIO
              || factor / term->factor <= -MIN_ROW_RATIO))
        return true;
    }
  return false;
}

/* Is FACTOR about a small multiple of a constant stride in SHAPE?  */
static bool
is_covered (const struct shape *shape, int64_t factor)
{
  factor = factor < 0 ? -factor : factor;
  for (int i = 0; i < shape->n; i++)
    if (poly_is_const (shape->strides[i])
        && factor / MIN_ROW_RATIO < poly_const_term (shape->strides[i])
        && poly_const_term (shape->strides[i]) / 2 < factor)
      return true;
  return false;
}

static bool
divides (struct term divisor, struct term term)
{
  struct poly rest = with_content (poly_term (term), 1);
  poly_divide (&rest, with_content (poly_term (divisor), 1));
  return rest.n == 0;
}

/* No index runs through the planes of u[p - 1][i][j] = u[1][i][j], but their
   stride shows: as an invariant term, a multiple of the row's, of which a
   larger term is a multiple in turn.  */
static void
find_plane_stride (const struct array *array, struct shape *shape)
{
  struct poly terms = {};
  FOR_EACH (ref, array->refs)
    for (int i = 0; i < ref->offset.n && terms.n < POLY_MAX_TERMS; i++)
      if (shape->n && ref->offset.terms[i].degree > 1
          && !index_of (&ref->offset.terms[i]))
        {
          struct term term = ref->offset.terms[i];
          term.factor = 1;
          terms = poly_add (terms, 1, poly_term (term));
        }
  for (int i = 0; i < terms.n; i++)
    for (int j = 0; j < i; j++)
      {
        struct term row = shape->strides[0].terms[0], plane = terms.terms[i];
        plane.factor = row.factor;
        if (shape->strides[0].n == 1 && row.degree
            && plane.degree == row.degree + 1 && divides (row, plane)
            && terms.terms[j].degree > plane.degree
            && divides (plane, terms.terms[j]))
          {
            propose (shape, poly_term (plane), 0);
            return;
          }
      }
}

static void
find_strides (struct array *array, bool flat, struct shape *shape)
{
  FOR_EACH (ref, array->refs)
    for (int i = 0; !flat && i < ref->access->strides.n; i++)
      if (ref->access->strides.at[i] > ref->type->bytes)
        propose (shape, poly_const (ref->access->strides.at[i]), 0);
  FOR_EACH (ref, array->refs)
    for (int i = 0; is_analyzable (ref) && i < ref->offset.n; i++)
      {
        struct atom *index = index_of (&ref->offset.terms[i]);
        struct poly stride
            = index ? poly_coefficient (ref->offset, index) : poly_const (0);
        int64_t factor = poly_const_term (stride);
        if (!index || !poly_is_invariant (stride) || factor == INT64_MIN)
          continue;
        if (!poly_is_const (stride)
            || (!flat && factor && starts_row (ref->offset, factor)
                && !is_covered (shape, factor)))
          propose (shape, stride,
                   2 * count_indexes (ref->offset) + !index->invariant);
      }
}

/* Indexes that step by 2n do not make n any less of a stride.  */
static void
refine_strides (const struct array *array, struct shape *shape)
{
  for (int dim = 0; dim < shape->n && !poly_is_const (shape->strides[dim]);
       dim++)
    FOR_EACH (ref, array->refs)
      {
        struct poly rest = ref->offset,
                    unit = with_content (shape->strides[dim], 1);
        for (int outer = 0; outer < dim; outer++)
          poly_divide (&rest, shape->strides[outer]);
        struct poly multiple = poly_divide (&rest, unit);
        shape->strides[dim]
            = with_content (unit, gcd_of (poly_content (shape->strides[dim]),
                                          poly_content (multiple)));
      }
}

/* As poly_divide, but taking from each term the nearest multiple.  */
static struct poly
divide_to_nearest (struct poly *rest, int64_t stride)
{
  struct poly quotient = {};
  for (int i = 0; i < rest->n; i++)
    {
      struct term term = rest->terms[i];
      int64_t left = term.factor % stride;
      term.factor = term.factor / stride + (left > stride / 2)
                    - (left < -(stride / 2));
      quotient = poly_add (quotient, 1, poly_term (term));
    }
  *rest = poly_add (*rest, -stride, quotient);
  return quotient;
}

/* Is the greatest value of SUBSCRIPT at REF negative, or its least if
   LEAST?  */
static bool
is_negative (struct model *model, const struct ref *ref, struct poly subscript,
             bool least)
{
  if (poly_const_term (subscript) >= 0 || !model_linearize (model, &subscript))
    return false;
  isl_map *values = model_values (model, subscript, place_depth (&ref->place));
  isl_set *range = isl_set_apply (isl_set_copy (ref->place.domain), values);
  isl_val *limit = least ? isl_set_dim_min_val (range, 0)
                         : isl_set_dim_max_val (range, 0);
  bool negative = isl_val_is_int (limit) == isl_bool_true
                  && isl_val_is_neg (limit) == isl_bool_true;
  isl_val_free (limit);
  return negative;
}

/* Split REF's offset.  The last subscript is left in bytes.  a[i][n - 1] looks
   like a[i + 1][-1] at first, and is moved back into its row.  */
static void
find_subscripts (struct model *model, struct ref *ref,
                 const struct shape *shape)
{
  struct poly rest = ref->offset;
  ref->subscripts = NEW_ARRAY (struct poly, shape->n + 1);
  for (int dim = 0; dim < shape->n; dim++)
    ref->subscripts[dim]
        = poly_is_const (shape->strides[dim])
              ? divide_to_nearest (&rest,
                                   poly_const_term (shape->strides[dim]))
              : poly_divide (&rest, shape->strides[dim]);
  ref->subscripts[shape->n] = rest;

  for (int dim = shape->n; dim > 0; dim--)
    {
      struct poly left = shape->strides[dim - 1];
      bool declared
          = ref->access->strides.n && ref->place.exact && poly_is_const (left);
      struct poly row = poly_divide (
          &left, dim < shape->n ? shape->strides[dim] : poly_const (1));
      if (left.n == 0
          && is_negative (model, ref, ref->subscripts[dim], declared))
        {
          ref->subscripts[dim] = poly_add (ref->subscripts[dim], 1, row);
          ref->subscripts[dim - 1]
              = poly_add (ref->subscripts[dim - 1], -1, poly_const (1));
        }
    }
}

static __isl_give isl_map *
any_cell (const struct array *array, const struct ref *ref)
{
  isl_space *space = isl_space_set_alloc (isl_set_get_ctx (ref->place.domain),
                                          0, (unsigned)array->n_dims);
  return isl_map_from_domain_and_range (isl_set_copy (ref->place.domain),
                                        isl_set_universe (space));
}

static __isl_give isl_map *
find_cells (struct model *model, const struct array *array, struct ref *ref)
{
  int last = array->n_dims - 1;
  for (int dim = 0; ref->subscripts && dim <= last; dim++)
    if (!model_linearize (model, &ref->subscripts[dim]))
      ref->subscripts = nullptr;
  ref->exact = ref->subscripts && ref->place.exact
               && !poly_has (ref->offset, ATOM_OPAQUE);
  if (!ref->subscripts)
    return any_cell (array, ref);

  isl_map *cells = isl_map_from_domain (isl_set_copy (ref->place.domain));
  int64_t width = ref->type->bytes / poly_const_term (array->strides[last]);
  for (int dim = 0; dim <= last; dim++)
    {
      struct poly subscript = ref->subscripts[dim];
      if (dim == last && width > 1)
        {
          struct atom *part = model_atom (model, ATOM_OPAQUE, nullptr);
          part->low = ir_number (0);
          part->high = ir_number (width - 1);
          subscript = poly_add (subscript, 1, poly_atom (part));
        }
      cells = isl_map_flat_range_product (
          cells, model_values (model, subscript, place_depth (&ref->place)));
    }
  isl_set *pairs = isl_map_wrap (isl_map_coalesce (cells));
  ref->loose = !set_has_few_locals (pairs, MAX_LOCALS);
  if (ref->loose)
    {
      pairs = isl_set_remove_divs (pairs);
      ref->exact = false;
    }
  return isl_set_unwrap (pairs);
}

/* Does a subscript of REF add up three indexes, two of them in steps?  */
static bool
is_tangled (const struct ref *ref)
{
  for (int dim = 0; ref->subscripts && dim < ref->array->n_dims; dim++)
    {
      struct poly subscript = ref->subscripts[dim];
      int moving = 0, stepping = 0;
      for (int i = 0; i < subscript.n; i++)
        if (index_of (&subscript.terms[i]))
          {
            moving++;
            stepping += subscript.terms[i].factor > 1
                        || subscript.terms[i].factor < -1
                        || subscript.terms[i].atoms[0]->kind == ATOM_PIECEWISE;
          }
      if (moving >= 3 && stepping >= 2)
        return true;
    }
  return false;
}

static void
find_footprint (struct model *model, struct array *array)
{
  isl_set *footprint = isl_set_empty (
      isl_space_set_alloc (model->ctx, 0, (unsigned)array->n_dims));
  bool bounded = true;
  FOR_EACH (ref, array->refs)
    {
      ref->cells = model_own_map (model, find_cells (model, array, ref));
      bounded &= ref->subscripts != nullptr;
      if (bounded)
        footprint = isl_set_union (
            footprint,
            isl_set_remove_divs (isl_map_range (isl_map_copy (ref->cells))));
    }
  array->tangled = false;
  FOR_EACH (ref, array->refs)
    array->tangled |= is_tangled (ref);

  if (bounded && isl_set_is_bounded (footprint) == isl_bool_true)
    array->footprint = model_own_set (model, footprint);
  else
    array->footprint = isl_set_free (footprint);
}

static void
split_offsets (struct model *model, struct array *array, bool flat)
{
  struct shape shape = {};
  if (array->table)
    propose (&shape, poly_atom (model->row), INT16_MAX);
  find_strides (array, flat || array->table, &shape);
  if (!array->table && !flat)
    find_plane_stride (array, &shape);
  if (!array->table)
    refine_strides (array, &shape);
  int64_t unit = 0;
  FOR_EACH (ref, array->refs)
    {
      ref->subscripts = nullptr;
      if (array->base && is_analyzable (ref))
        find_subscripts (model, ref, &shape);
      unit = gcd_of (gcd_of (unit, ref->type->bytes),
                     ref->subscripts ? poly_content (ref->subscripts[shape.n])
                                     : 0);
    }
  FOR_EACH (ref, array->refs)
    if (ref->subscripts)
      {
        struct poly bytes = ref->subscripts[shape.n];
        ref->subscripts[shape.n] = poly_divide (&bytes, poly_const (unit));
      }
  array->n_dims = shape.n + 1;
  array->strides = NEW_ARRAY (struct poly, array->n_dims);
  for (int dim = 0; dim < array->n_dims; dim++)
    array->strides[dim]
        = dim < shape.n ? shape.strides[dim] : poly_const (unit);
  find_footprint (model, array);
}

void
array_find_shape (struct model *model, struct array *array)
{
  split_offsets (model, array, false);
  /* Only the report asks which reads meet.  */
  if (!array->written && model->purpose != MODEL_TO_REPORT)
    return;
  enum fit fit = array_rows_fit (model, array);
  if (fit == NEVER_FITS
      || (fit == MAY_FIT && model->purpose == MODEL_TO_REPORT
          && array_surely_overruns (array)))
    {
      split_offsets (model, array, true);
      fit = array_rows_fit (model, array);
    }
  FOR_EACH (ref, array->refs)
    array->rows_may_overlap
        |= fit == MAY_FIT && array->written && !ref_stays_in_row (ref);
  if (fit == NEVER_FITS && array->written)
    array_forget_subscripts (model, array);
}

void
array_forget_subscripts (struct model *model, struct array *array)
{
  FOR_EACH (ref, array->refs)
    {
      ref->subscripts = nullptr;
      ref->exact = false;
      ref->cells = model_own_map (model, any_cell (array, ref));
    }
}
