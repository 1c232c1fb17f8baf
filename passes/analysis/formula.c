/* Write isl's affine functions of a model's parameters as the user would.  */

#include "passes/analysis/formula.h"

#include "passes/report/findings.h"
#include "passes/support/text.h"

#include <inttypes.h>
#include <isl/id.h>
#include <isl/space.h>
#include <isl/val.h>
#include <string.h>
#include <stdckdint.h>

enum
{
  LARGE = 1 << 20,
  MAX_NESTING = 6
};

static const char *
as_factor (const char *text)
{
  return text && (strstr (text, " + ") || strstr (text, " - "))
             ? KEEP ("(%s)", text)
             : text;
}

/* Null if some part of EXPR has no name.  */
static const char *
expr_text (const struct ir_expr *expr, int nesting)
{
  static const char *const signs[IR_N_OPS]
      = { [IR_ADD] = "+", [IR_SUB] = "-",       [IR_MUL] = "*",
          [IR_DIV] = "/", [IR_EXACT_DIV] = "/", [IR_FLOOR_DIV] = "/" };
  if (!expr || nesting > MAX_NESTING)
    return nullptr;
  if (expr->op == IR_CONST)
    return KEEP ("%" PRId64, expr->value);
  if (expr->op == IR_VAR)
    {
      const struct ir_var *var
          = expr->var->origin ? expr->var->origin : expr->var;
      return var->name && var->name[0] != '_'
                 ? kept_text (var->name)
                 : expr_text (var->definition, nesting + 1);
    }
  if (expr->op == IR_LOAD)
    return expr->access->position.file ? expr->access->text : nullptr;
  if (expr->op == IR_CONVERT || expr->op == IR_NARROW
      || (expr->op == IR_MAX && ir_is_const (expr->args[1], 0)))
    return expr_text (expr->args[0], nesting);
  if (!signs[expr->op])
    return nullptr;
  const char *a = expr_text (expr->args[0], nesting + 1),
             *b = expr_text (expr->args[1], nesting + 1);
  return a && b
             ? KEEP ("%s %s %s", as_factor (a), signs[expr->op], as_factor (b))
             : nullptr;
}

static int64_t
take_integer (__isl_take isl_val *value)
{
  int64_t integer = isl_val_get_num_si (value);
  isl_val_free (value);
  return integer;
}

/* The terms that are added come first.  */
struct sum
{
  const char *added, *taken;
  bool unknown;
};

/* NAME is null for the constant.  */
static void
add_term (struct sum *sum, int64_t factor, const char *name)
{
  int64_t size = factor < 0 ? -factor : factor;
  const char **list = factor < 0 ? &sum->taken : &sum->added;
  if (factor)
    *list = text_join (&findings_pool, *list, factor < 0 ? " - " : " + ",
                       !name       ? KEEP ("%" PRId64, size)
                       : size == 1 ? name
                                   : KEEP ("%" PRId64 " * %s", size, name));
}

static const char *
sum_text (struct sum sum)
{
  const char *text = sum.added ? sum.added : "0";
  return sum.taken ? KEEP ("%s - %s", text, sum.taken) : text;
}

static const char *
param_text (struct model *model, __isl_keep isl_aff *aff, int dim)
{
  isl_space *space = isl_aff_get_domain_space (aff);
  isl_id *id = isl_space_get_dim_id (space, isl_dim_param, (unsigned)dim);
  const char *text
      = id ? expr_text (ir_lookup (&model->sources, isl_id_get_user (id)), 0)
           : nullptr;
  isl_id_free (id);
  isl_space_free (space);
  return as_factor (text);
}

static const char *
aff_text (struct model *model, __isl_take isl_aff *aff)
{
  int64_t divisor = take_integer (isl_aff_get_denominator_val (aff));
  aff = isl_aff_scale_val (aff, isl_val_int_from_si (model->ctx, divisor));
  struct sum sum = { .unknown = !aff };
  for (enum isl_dim_type type = isl_dim_param; type != isl_dim_all;
       type = type == isl_dim_param ? isl_dim_div : isl_dim_all)
    for (int dim = 0; dim < isl_aff_dim (aff, type); dim++)
      {
        int64_t factor
            = take_integer (isl_aff_get_coefficient_val (aff, type, dim));
        const char *name = !factor ? ""
                           : type == isl_dim_param
                               ? param_text (model, aff, dim)
                               : aff_text (model, isl_aff_get_div (aff, dim));
        sum.unknown |= !name;
        add_term (&sum, factor, name);
      }
  add_term (&sum, take_integer (isl_aff_get_constant_val (aff)), nullptr);
  isl_aff_free (aff);
  const char *text = sum_text (sum);
  return sum.unknown   ? nullptr
         : divisor > 1 ? KEEP ("%s / %" PRId64, as_factor (text), divisor)
                       : text;
}

/* Keep in *CHOSEN the piece for large parameters, or else the first.  */
static isl_stat
choose_piece (__isl_take isl_set *where, __isl_take isl_aff *aff, void *chosen)
{
  for (int dim = 0; dim < isl_set_dim (where, isl_dim_param); dim++)
    where
        = isl_set_lower_bound_si (where, isl_dim_param, (unsigned)dim, LARGE);
  isl_aff **slot = (isl_aff **)chosen;
  bool better = !*slot || isl_set_is_empty (where) == isl_bool_false;
  isl_aff_free (better ? *slot : aff);
  *slot = better ? aff : *slot;
  isl_set_free (where);
  return isl_stat_ok;
}

static const char *
extent_in_trips (const struct place *place, const int64_t *coefficients)
{
  struct sum sum = {};
  int64_t constant = 1;
  for (int dim = 0; dim < place_depth (place); dim++)
    {
      int64_t size = imaxabs (coefficients[dim]);
      add_term (&sum, size,
                KEEP ("trips(%d)",
                      level_at (place->level, dim + 1)->stmt->position.line));
      constant -= size;
    }
  add_term (&sum, constant, nullptr);
  return sum_text (sum);
}

void
formula_times_extent (struct formula *product, struct model *model,
                      const struct place *place, const int64_t *coefficients)
{
  isl_set *domain = place->domain;
  /* With remainders in its bounds, as from an index that may wrap, isl can
     take minutes over a deep nest, in few operations.  */
  if (place_depth (place) > 2
      && isl_set_involves_locals (domain) != isl_bool_false)
    {
      product->unknown = true;
      return;
    }
  isl_aff *sum = isl_aff_zero_on_domain_space (isl_set_get_space (domain));
  for (int dim = 0; dim < isl_set_dim (domain, isl_dim_set); dim++)
    sum = isl_aff_set_coefficient_si (sum, isl_dim_in, dim,
                                      (int)coefficients[dim]);
  isl_set *values
      = isl_set_apply (isl_set_copy (domain), isl_map_from_aff (sum));
  isl_pw_aff *least = isl_set_dim_min (isl_set_copy (values), 0);
  isl_pw_aff *span = isl_pw_aff_sub (isl_set_dim_max (values, 0), least);
  isl_aff *extent = nullptr;
  isl_pw_aff_foreach_piece (span, choose_piece, (void *)&extent);
  isl_pw_aff_free (span);
  extent = isl_aff_add_constant_si (extent, 1);

  if (!extent || model_failed (model) || isl_aff_is_nan (extent))
    product->unknown = true;
  else if (isl_aff_is_cst (extent) == isl_bool_true)
    product->unknown
        |= ckd_mul (&product->constant, product->constant,
                    take_integer (isl_aff_get_constant_val (extent)));
  else
    {
      const char *text = aff_text (model, isl_aff_copy (extent));
      PUSH (product->factors,
            text ? text : extent_in_trips (place, coefficients));
    }
  isl_aff_free (extent);
}

const char *
formula_text (const struct formula *product)
{
  if (product->unknown)
    return nullptr;
  const char *text = product->constant != 1 || !product->factors.n
                         ? KEEP ("%" PRId64, product->constant)
                         : nullptr;
  if (!text && product->factors.n == 1)
    return product->factors.at[0];
  FOR_EACH (factor, product->factors)
    text = text_join (&findings_pool, text, " * ",
                      strstr (factor, " / ") ? KEEP ("(%s)", factor)
                                             : as_factor (factor));
  return text;
}
