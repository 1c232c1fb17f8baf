/* Give rows to a loop that runs through a whole matrix.

   A copy of n * m cells, as memcpy is, overruns the rows that the other loops
   of the region see in the same array.  As two loops it has their subscripts,
   and can share their tiles.  */

#include "passes/canon/region.h"

#include <stdckdint.h>

enum
{
  MAX_FACTORS = 3,
  FACTOR_BITS = 20 /* So that their product fits a word.  */
};

struct product
{
  int n;
  struct ir_expr *factors[MAX_FACTORS];
  int64_t constant;
};

static struct ir_expr *
unconverted (struct ir_expr *expr)
{
  while (expr->op == IR_CONVERT || expr->op == IR_NARROW)
    expr = expr->args[0];
  return expr;
}

/* This is only a guess, which the guard checks.  */
static bool
add_factors (struct product *product, struct ir_expr *expr)
{
  expr = unconverted (expr);
  if (expr->op == IR_MUL)
    return add_factors (product, expr->args[0])
           && add_factors (product, expr->args[1]);
  if (expr->op == IR_CONST)
    return !ckd_mul (&product->constant, product->constant, expr->value);
  if (product->n == MAX_FACTORS || !ir_is_integral (expr->type))
    return false;
  product->factors[product->n++] = ir_convert (ir_word, expr);
  return true;
}

/* COUNT may be a size in bytes, divided by that of an element.  */
static bool
is_product (struct ir_expr *count, struct product *product)
{
  int64_t divisor = 1;
  *product = (struct product){ .constant = 1 };
  count = unconverted (count);
  if (count->op == IR_FLOOR_DIV && count->args[1]->op == IR_CONST)
    {
      divisor = count->args[1]->value;
      count = unconverted (count->args[0]);
      if (count->op == IR_ADD && ir_is_const (count->args[1], divisor - 1))
        count = count->args[0];
    }
  return add_factors (product, count) && product->n > 1
         && product->constant == divisor;
}

static bool
is_read_by (struct ir_expr *expr, void *count)
{
  return expr->op == IR_VAR && ir_mentions (count, expr->var);
}

/* The depth of the deepest loop in BLOCK whose count has to do with FACTOR; or
   0.  */
static int
depth_of (struct ir_expr *factor, ir_block block)
{
  int deepest = 0;
  FOR_EACH (stmt, block)
    {
      int depth = depth_of (factor, stmt->body);
      struct product unused;
      if (stmt->kind == IR_LOOP)
        depth += depth
                 || (stmt->to && !is_product (stmt->to, &unused)
                     && ir_any (factor, is_read_by, stmt->to));
      deepest = depth > deepest ? depth : deepest;
    }
  return deepest;
}

/* Put the factors in the order of the loops around them in BLOCK.  Returns
   false if no nest there has them.  */
static bool
sort_factors (struct product *product, ir_block block)
{
  int depths[MAX_FACTORS] = {};
  for (int i = 0; i < product->n; i++)
    {
      struct ir_expr *factor = product->factors[i];
      int depth = depth_of (factor, block), at = i;
      for (; at > 0 && depths[at - 1] > depth; at--)
        {
          depths[at] = depths[at - 1];
          product->factors[at] = product->factors[at - 1];
        }
      depths[at] = depth;
      product->factors[at] = factor;
    }
  return depths[0] > 0 && depths[product->n - 1] >= product->n;
}

static void
add_rows (struct region *region, struct ir_stmt *flat,
          const struct product *product, ir_block *out)
{
  struct ir_stmt *assumption = ir_add_stmt (out, IR_ASSUME);
  struct ir_expr *index = ir_number (0), *cells = ir_const (ir_wrapping, 1),
                 *bits = ir_const (ir_wrapping, 0);
  for (int i = 0; i < product->n; i++)
    {
      struct ir_expr *factor = product->factors[i];
      struct ir_stmt *loop
          = ir_add_loop (out, region_new_var (region, ir_word, nullptr),
                         ir_number (0), factor, 1);
      loop->loop = loop->var->carried_by = loop->var->defined_in = flat->loop;
      loop->position = flat->position;
      out = &loop->body;
      index = ir_binary (IR_ADD, ir_binary (IR_MUL, index, factor),
                         ir_read (loop->var));
      cells = ir_binary (IR_MUL, cells, ir_convert (ir_wrapping, factor));
      bits = ir_binary (IR_OR, bits, ir_convert (ir_wrapping, factor));
    }
  struct ir_expr *misfit = ir_binary (
      IR_OR, ir_with_const (IR_AND, bits, -(INT64_C (1) << FACTOR_BITS)),
      ir_binary (IR_XOR, cells, ir_convert (ir_wrapping, flat->to)));
  assumption->value = ir_with_const (IR_EQ, misfit, 0);
  assumption->loop = flat->loop;

  struct ir_map counter = {};
  ir_bind (&counter, flat->var, index);
  *out = flat->body;
  ir_substitute_block (*out, &counter);
}

static bool
only_stores (ir_block block)
{
  FOR_EACH (stmt, block)
    if (stmt->kind != IR_STORE)
      return false;
  return true;
}

/* BLOCK is the body of a loop, or a branch in the body WHOLE.  */
static void
find_flat_loops (struct region *region, ir_block *block, ir_block whole)
{
  ir_block out = {};
  FOR_EACH (stmt, *block)
    {
      struct product product;
      if (stmt->kind == IR_IF)
        find_flat_loops (region, &stmt->body, whole);
      if (stmt->kind == IR_LOOP && stmt->to && !stmt->to->pinned
          && region_is_invariant (stmt->to) && !stmt->loop->moves
          && only_stores (stmt->body) && is_product (stmt->to, &product)
          && sort_factors (&product, whole))
        add_rows (region, stmt, &product, &out);
      else
        PUSH (out, stmt);
    }
  *block = out;
}

bool
region_give_rows (struct region *region)
{
  int n_vars = region->vars.n;
  FOR_EACH (stmt, region->body)
    if (stmt->kind == IR_LOOP)
      find_flat_loops (region, &stmt->body, stmt->body);
  return region->vars.n > n_vars;
}
