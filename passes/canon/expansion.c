/* Give a scalar of a factorization a cell for each of its values.

   In "m = a[i][k] / a[k][k]; for (j ...) a[i][j] -= m * a[k][j]" the scalar
   ties the loop over j to one k and one i, so it cannot be tiled.  With
   m[k][i] in its place it can.  The array is no larger than the matrix.  */

#include "passes/canon/liveness.h"

enum
{
  MAX_EXPANDED = 2,
  /* Keeps rows from falling into the same sets of the cache.  */
  PADDING = 8
};

struct expansion
{
  struct ir_var *var;
  struct ir_access *access;
  struct ir_expr *address;
};

static struct ir_expr *
read_cell (struct ir_expr *expr, void *data)
{
  const struct expansion *expansion = data;
  return ir_is_var (expr, expansion->var)
             ? ir_load (expr->type, expansion->access, expansion->address)
             : expr;
}

/* Is STMT, in the body of LOOP, the only assignment to a number that a loop
   further in uses, and that lives for one iteration?  */
static bool
ties_a_loop (const struct ir_stmt *loop, const struct ir_stmt *stmt)
{
  struct ir_var *var = stmt->var;
  if (stmt->kind != IR_ASSIGN || !var || stmt->steady || !stmt->value->has_load
      || !ir_fits_lane (var->type) || var_set_has (loop->flow->exposed, var)
      || var_set_has (loop->flow->after, var))
    return false;
  bool used = false;
  FOR_EACH (inner, loop->body)
    used |= inner->kind == IR_LOOP && ir_block_mentions (inner->body, var);
  FOR_EACH_STMT (inner, loop->body)
    used &= (inner == stmt || inner->var != var)
            && !(inner->address && ir_mentions (inner->address, var))
            && !(inner->to && ir_mentions (inner->to, var));
  return used;
}

/* The offset in cells for an iteration of LOOP within OUTER, or null.  The
   guard checks that the rows are long enough.  */
static struct ir_expr *
cell_index (const struct ir_stmt *outer, const struct ir_stmt *loop)
{
  struct ir_expr *last
      = ir_with_const (IR_SUB, outer->to, 1),
      *start = loop->start ? ir_convert (ir_word, loop->start) : ir_number (0);
  struct ir_expr *length
      = ir_binary (IR_MAX, ir_replace (loop->to, outer->var, ir_number (0)),
                   ir_replace (loop->to, outer->var, last));
  if (!region_is_invariant (length)
      || !region_is_invariant (ir_replace (start, outer->var, last)))
    return nullptr;
  length = ir_with_const (IR_MAX, ir_with_const (IR_ADD, length, PADDING), 1);
  return ir_binary (IR_ADD, ir_binary (IR_MUL, ir_read (outer->var), length),
                    ir_binary (IR_ADD, ir_read (loop->var), start));
}

static void
expand (struct region *region, struct ir_stmt *loop, struct ir_stmt *stmt,
        struct ir_expr *index)
{
  struct ir_var *var = stmt->var,
                *base = region_new_var (region, ir_pointer, var->origin);
  base->invariant = true;
  PUSH (region->expanded, base);
  struct expansion expansion
      = { var, ir_new_access (var->name, (int)var->type->bytes),
          ir_binary (IR_ADD, ir_read (base),
                     ir_with_const (IR_MUL, index, var->type->bytes)) };
  expansion.access->alias_class = IR_OWN_CLASS;
  ir_rewrite_block (loop->body, read_cell, &expansion);
  *stmt = (struct ir_stmt){ .kind = IR_STORE,
                            .position = stmt->position,
                            .access = expansion.access,
                            .address = expansion.address,
                            .value = stmt->value };
}

bool
region_expand_scalars (struct region *region)
{
  FOR_EACH (outer, region->body)
    FOR_EACH (loop, outer->body)
      {
        bool counted = outer->kind == IR_LOOP && outer->to
                       && loop->kind == IR_LOOP && loop->to;
        struct ir_expr *index = counted ? cell_index (outer, loop) : nullptr;
        FOR_EACH (stmt, loop->body)
          if (index && region->expanded.n < MAX_EXPANDED
              && ties_a_loop (loop, stmt))
            expand (region, loop, stmt, index);
      }
  if (region->expanded.n)
    liveness_compute (region, nullptr, nullptr);
  return region->expanded.n > 0;
}
