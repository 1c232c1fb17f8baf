/* Bound one dimension of a set by expressions in the parameters.

   The other dimensions are eliminated over the rationals, and conditions on
   the parameters alone are ignored.  So the range may be too wide, but it is
   cheap to find and to evaluate, and has no cases.  */

#include "passes/codegen/codegen.h"

#include <isl/constraint.h>
#include <isl/id.h>
#include <isl/space.h>
#include <isl/val.h>

typedef VEC (struct ir_expr *) expr_list;

static int64_t
take_number (__isl_take isl_val *val)
{
  int64_t number = val ? isl_val_get_num_si (val) : 0;
  isl_val_free (val);
  return number;
}

/* Add BOUND to LIST, of which only the extreme by OP matters.  */
static void
add_bound (expr_list *list, enum ir_op op, struct ir_expr *bound)
{
  for (int i = 0; i < list->n; i++)
    {
      struct ir_expr *extreme = ir_binary (op, list->at[i], bound);
      if (extreme == bound || extreme == list->at[i]
          || extreme->op == IR_CONST)
        {
          list->at[i] = extreme;
          return;
        }
    }
  PUSH (*list, bound);
}

static struct ir_expr *
extreme_of (expr_list list, enum ir_op op, int64_t otherwise)
{
  struct ir_expr *extreme = list.n ? list.at[0] : ir_number (otherwise);
  for (int i = 1; i < list.n; i++)
    extreme = ir_binary (op, extreme, list.at[i]);
  return extreme;
}

/* SIGN times all of CONSTRAINT but its one variable.  */
static struct ir_expr *
rest_of (__isl_keep isl_constraint *constraint, int sign)
{
  isl_space *space = isl_constraint_get_space (constraint);
  struct ir_expr *sum = ir_number (0);
  for (int i = 0; i < isl_space_dim (space, isl_dim_param); i++)
    {
      isl_id *id = isl_space_get_dim_id (space, isl_dim_param, (unsigned)i);
      int64_t factor = sign
                       * take_number (isl_constraint_get_coefficient_val (
                           constraint, isl_dim_param, i));
      if (id && factor)
        sum = ir_binary (
            IR_ADD, sum,
            ir_with_const (IR_MUL, ir_read (isl_id_get_user (id)), factor));
      isl_id_free (id);
    }
  isl_space_free (space);
  return ir_with_const (
      IR_ADD, sum,
      sign * take_number (isl_constraint_get_constant_val (constraint)));
}

struct bound_lists
{
  expr_list lows, highs;
  int dim;
};

static isl_stat
add_constraint (__isl_take isl_constraint *constraint, void *data)
{
  struct bound_lists *limits = data;
  int64_t factor = take_number (
      isl_constraint_get_coefficient_val (constraint, isl_dim_set, 0));
  bool equality = isl_constraint_is_equality (constraint) == isl_bool_true;
  if (factor)
    {
      int64_t size = factor > 0 ? factor : -factor;
      struct ir_expr *rest = rest_of (constraint, factor > 0 ? -1 : 1);
      if (factor > 0 || equality)
        add_bound (&limits->lows, IR_MAX,
                   ir_with_const (IR_FLOOR_DIV,
                                  ir_with_const (IR_ADD, rest, size - 1),
                                  size));
      if (factor < 0 || equality)
        add_bound (&limits->highs, IR_MIN,
                   ir_with_const (IR_FLOOR_DIV, rest, size));
    }
  isl_constraint_free (constraint);
  return isl_stat_ok;
}

static isl_stat
add_piece (__isl_take isl_basic_set *piece, void *data)
{
  struct bound_lists *all = data, limits = {};
  int after = isl_basic_set_dim (piece, isl_dim_set) - all->dim - 1;
  piece = isl_basic_set_remove_dims (isl_basic_set_remove_divs (piece),
                                     isl_dim_set, (unsigned)all->dim + 1,
                                     (unsigned)after);
  piece = isl_basic_set_remove_redundancies (
      isl_basic_set_remove_dims (piece, isl_dim_set, 0, (unsigned)all->dim));
  if (isl_basic_set_is_empty (piece) == isl_bool_false
      && isl_basic_set_foreach_constraint (piece, add_constraint, &limits)
             == isl_stat_ok)
    {
      if (!limits.lows.n || !limits.highs.n)
        isl_ctx_set_error (isl_basic_set_get_ctx (piece),
                           isl_error_unsupported);
      add_bound (&all->lows, IR_MIN, extreme_of (limits.lows, IR_MAX, 0));
      add_bound (&all->highs, IR_MAX, extreme_of (limits.highs, IR_MIN, 0));
    }
  isl_basic_set_free (piece);
  return isl_stat_ok;
}

static void
add_set (struct bound_lists *limits, __isl_take isl_set *set)
{
  isl_set_foreach_basic_set (set, add_piece, limits);
  isl_set_free (set);
}

static struct span
span_of (const struct bound_lists *limits)
{
  return (struct span){
    extreme_of (limits->lows, IR_MIN, 0),
    ir_with_const (IR_ADD, extreme_of (limits->highs, IR_MAX, -1), 1)
  };
}

struct span
set_span (__isl_take isl_set *set, int dim)
{
  struct bound_lists limits = { .dim = dim };
  add_set (&limits, set);
  return span_of (&limits);
}

struct span
set_exact_span (__isl_take isl_set *set, int dim)
{
  isl_val *one = isl_val_one (isl_set_get_ctx (set));
  struct ir_expr *first
      = generate_value (isl_set_dim_min (isl_set_copy (set), dim));
  return (struct span){ first, generate_value (isl_pw_aff_add_constant_val (
                                   isl_set_dim_max (set, dim), one)) };
}

struct span
row_span (const struct model *model, row row, isl_set **domains)
{
  struct bound_lists limits = { .dim = 0 };
  for (int id = 0; id < model->statements.n; id++)
    if (domains[id])
      {
        isl_map *graph = isl_map_intersect_domain (
            isl_map_from_aff (isl_aff_copy (row[id])), domains[id]);
        add_set (&limits,
                 isl_set_flatten (isl_map_wrap (isl_map_reverse (graph))));
      }
  return span_of (&limits);
}

__isl_give isl_set *
set_shifted (__isl_take isl_set *set, int loop, int distance)
{
  isl_multi_aff *shift
      = isl_multi_aff_identity_on_domain_space (isl_set_get_space (set));
  isl_aff *moved
      = isl_aff_add_constant_si (isl_multi_aff_get_at (shift, loop), distance);
  return isl_set_preimage_multi_aff (
      set, isl_multi_aff_set_at (shift, loop, moved));
}

/* The most that TERM of a subscript of REF can be, or null.  */
static struct ir_expr *
greatest_term (const struct ref *ref, struct term term, bool *stepped)
{
  if (term.degree > 1)
    return nullptr;
  struct ir_expr *value = term.degree ? term.atoms[0]->expr : ir_number (1);
  for (const struct level *level = ref->place.level; value && level;
       level = level->parent)
    if (ir_is_var (value, level->stmt->var))
      {
        if (!level->counted)
          return nullptr;
        *stepped |= term.factor > 1 && level->stmt->to->op == IR_FLOOR_DIV;
        value = term.factor < 0 ? level->stmt->from
                                : ir_with_const (IR_SUB, level->stmt->to, 1);
        break;
      }
  return value && !value->pinned && region_is_invariant (value)
             ? ir_with_const (IR_MUL, ir_convert (ir_wrapping, value),
                              term.factor)
             : nullptr;
}

struct ir_expr *
last_stepped_cell (const struct array *array, int dim)
{
  enum
  {
    MAX_REFS = 128
  };
  if (array->refs.n > MAX_REFS)
    return nullptr;
  expr_list highs = {};
  bool stepped = false;
  FOR_EACH (ref, array->refs)
    {
      int64_t unit = poly_const_term (array->strides[array->n_dims - 1]);
      struct ir_expr *sum = ir_const (
          ir_wrapping,
          dim + 1 < array->n_dims ? 0 : ref->type->bytes / unit - 1);
      if (!ref->subscripts || poly_has (ref->subscripts[dim], ATOM_OPAQUE))
        return nullptr;
      for (int i = 0; i < ref->subscripts[dim].n; i++)
        {
          struct ir_expr *part
              = greatest_term (ref, ref->subscripts[dim].terms[i], &stepped);
          if (!part)
            return nullptr;
          sum = ir_binary (IR_ADD, sum, part);
        }
      add_bound (&highs, IR_MAX, ir_convert (ir_word, sum));
    }
  return stepped ? extreme_of (highs, IR_MAX, 0) : nullptr;
}
