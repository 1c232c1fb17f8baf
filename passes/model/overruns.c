/* Decide whether an array's subscripts stay within their rows.  If they never
   can, its dimensions were a bad guess.  */

#include "passes/model/model.h"

/* The parameters for which two subscripts in dimension DIM of ARRAY differ by
   LENGTH or more.  */
static __isl_give isl_set *
inputs_spanning (struct model *model, const struct array *array, int dim,
                 struct ir_expr *length)
{
  isl_set *range = isl_set_copy (array->footprint);
  range = isl_set_project_out (range, isl_dim_set, (unsigned)dim + 1,
                               (unsigned)(array->n_dims - dim - 1));
  range = isl_set_coalesce (
      isl_set_project_out (range, isl_dim_set, 0, (unsigned)dim));
  isl_set *spans = isl_map_deltas (
      isl_map_from_domain_and_range (isl_set_copy (range), range));
  isl_set *limit = isl_set_from_pw_aff (
      isl_pw_aff_project_domain_on_params (model_aff (model, length, 0)));
  isl_set *reaching = isl_map_domain (isl_set_lex_ge_set (spans, limit));
  return isl_set_intersect (isl_set_params (reaching),
                            isl_set_copy (model->context));
}

/* Do the subscripts in dimension DIM stay within a row of the one before?  */
static enum fit
check_row (struct model *model, const struct array *array, int dim)
{
  isl_set *several = inputs_spanning (model, array, dim - 1, ir_number (1));
  enum fit fit
      = isl_set_is_empty (several) == isl_bool_true ? ALWAYS_FITS : MAY_FIT;
  struct poly left = array->strides[dim - 1],
              row = poly_divide (&left, array->strides[dim]);
  /* Constant strides that do not nest were a bad guess.  */
  if (fit == MAY_FIT && left.n && poly_is_const (array->strides[dim - 1]))
    fit = NEVER_FITS;
  if (fit == MAY_FIT && left.n == 0 && model_linearize (model, &row))
    {
      isl_set *overrun = inputs_spanning (model, array, dim, poly_expr (row));
      if (isl_set_is_empty (overrun) == isl_bool_true)
        fit = ALWAYS_FITS;
      else if (isl_set_is_subset (several, overrun) == isl_bool_true)
        {
          /* A stride that is negative, or unrelated to the bounds, may still
             keep the rows apart.  */
          isl_set *positive = isl_set_params (
              model_set (model, ir_with_const (IR_GT, poly_expr (row), 0), 0));
          if (isl_set_is_disjoint (several, positive) == isl_bool_false)
            fit = NEVER_FITS;
          isl_set_free (positive);
        }
      isl_set_free (overrun);
    }
  isl_set_free (several);
  return fit;
}

enum fit
array_rows_fit (struct model *model, const struct array *array)
{
  enum fit worst = ALWAYS_FITS;
  for (int dim = 1; dim < array->n_dims && worst != NEVER_FITS; dim++)
    {
      enum fit fit
          = array->footprint ? check_row (model, array, dim) : NEVER_FITS;
      worst = fit > worst ? fit : worst;
    }
  return worst;
}

static bool
is_declared (const struct ref *ref, struct poly stride)
{
  for (int i = 0; poly_is_const (stride) && i < ref->access->strides.n; i++)
    if (ref->access->strides.at[i] == poly_const_term (stride))
      return true;
  return false;
}

/* Does the language promise what the guard checks of REF?  Only if its
   subscripts are surely the user's own, and a loop that starts at a parameter
   leaves that open in a row of constant length.  */
bool
ref_stays_in_row (const struct ref *ref)
{
  for (int dim = 1; ref->subscripts && dim < ref->array->n_dims; dim++)
    if (poly_is_const (ref->array->strides[dim - 1])
        && poly_has (ref->subscripts[dim], ATOM_PARAM)
        && !poly_is_invariant (ref->subscripts[dim]))
      return false;
  for (int dim = 0; ref->access->flattened && dim + 1 < ref->array->n_dims;
       dim++)
    if (!is_declared (ref, ref->array->strides[dim]))
      return false;
  return ref->access->in_bounds && !ref->array->table;
}

/* If every input that can occur is known, and one of them overruns a row of
   constant length, then the rows were a bad guess.  */
bool
array_surely_overruns (const struct array *array)
{
  if (!poly_is_const (array->strides[0]))
    return false;
  isl_set *inputs
      = isl_set_drop_unused_params (isl_set_copy (array->footprint));
  inputs = isl_set_move_dims (inputs, isl_dim_set, 0, isl_dim_param, 0,
                              (unsigned)isl_set_dim (inputs, isl_dim_param));
  bool finite = isl_set_is_bounded (inputs) == isl_bool_true;
  isl_set_free (inputs);
  return finite;
}
