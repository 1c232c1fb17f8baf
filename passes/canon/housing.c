/* Keep an accumulator in the cell where it ends up.

   In "s = a[i][j]; for (k ...) s -= ...; a[i][j] = s / d" the scalar ties the
   three statements together, so the loop over k cannot be tiled.  With a[i][j]
   in its place it can.  That is right if nothing else touches the cell in the
   meantime, which the model checks.  The idea is that of Kruse and Grosser,
   DeLICM: Scalar Dependence Removal at Zero Memory Cost, 2018.  */

#include "passes/canon/liveness.h"

struct tenant
{
  struct ir_var *var;
  struct ir_stmt *store;
  struct ir_access *access;
};

/* Counters are the variables without an origin.  */
static bool
is_unstable (struct ir_expr *expr, void *)
{
  return expr->op == IR_LOAD
         || (expr->op == IR_VAR && !expr->var->invariant && expr->var->origin);
}

static int
count_users (ir_block block, struct ir_var *var)
{
  int n = 0;
  FOR_EACH_STMT (stmt, block)
    n += stmt->var == var || ir_stmt_mentions (stmt, var);
  return n;
}

/* Bounds, assumptions and steady values cannot read a cell that changes.  */
static bool
allows_cell (struct ir_stmt *stmt, struct ir_var *var)
{
  bool ordinary
      = stmt->kind != IR_LOOP && stmt->kind != IR_ASSUME && !stmt->steady;
  return stmt->kind != IR_BREAK
         && (stmt->var == var ? ordinary && stmt->kind == IR_ASSIGN
                              : ordinary || !ir_stmt_mentions (stmt, var));
}

/* The statements of BLOCK that hold the whole life of VAR, if they start by
   setting it, update it in a loop, and end at LAST; else none.  */
static ir_block
life_of (const struct region *region, ir_block block, int last,
         struct ir_var *var)
{
  int first = 0;
  while (first < last && block.at[first]->var != var)
    first++;
  ir_block life = { block.at + first, last - first + 1, last - first + 1 };
  bool accumulates = false;
  FOR_EACH (stmt, life)
    accumulates
        |= stmt->kind == IR_LOOP && var_set_has (stmt->flow->assigned, var);
  FOR_EACH (output, region->outputs)
    accumulates &= output->var != var;
  FOR_EACH_STMT (stmt, life)
    accumulates &= allows_cell (stmt, var);
  bool whole = accumulates && !ir_stmt_mentions (life.at[0], var)
               && count_users (life, var) == count_users (region->body, var);
  return whole ? life : (ir_block){};
}

static struct ir_expr *
read_cell (struct ir_expr *expr, void *data)
{
  const struct tenant *tenant = data;
  return ir_is_var (expr, tenant->var)
             ? ir_load (expr->type, tenant->access, tenant->store->address)
             : expr;
}

static void
move_in (struct tenant tenant, ir_block life)
{
  tenant.access = ir_copy_access (tenant.store->access);
  tenant.access->houses = true;
  tenant.store->access = tenant.access;
  ir_rewrite_block (life, read_cell, &tenant);
  FOR_EACH_STMT (stmt, life)
    if (stmt->var == tenant.var)
      *stmt = (struct ir_stmt){ .kind = IR_STORE,
                                .position = stmt->position,
                                .access = tenant.access,
                                .address = tenant.store->address,
                                .value = stmt->value };
}

static bool
house_in_block (struct region *region, ir_block block)
{
  bool any = false;
  for (int i = 0; i < block.n; i++)
    {
      struct ir_stmt *stmt = block.at[i];
      any |= house_in_block (region, stmt->body);
      any |= house_in_block (region, stmt->otherwise);
      if (stmt->kind != IR_STORE || stmt->access->houses
          || ir_any (stmt->address, is_unstable, nullptr))
        continue;
      FOR_EACH (var, region->vars)
        {
          bool fits = var->type == stmt->value->type && var->origin
                      && !stmt->access->houses
                      && ir_mentions (stmt->value, var);
          ir_block life
              = fits ? life_of (region, block, i, var) : (ir_block){};
          if (life.n)
            move_in ((struct tenant){ var, stmt, nullptr }, life);
          any |= life.n > 0;
        }
    }
  return any;
}

bool
region_house_scalars (struct region *region)
{
  if (!house_in_block (region, region->body))
    return false;
  liveness_compute (region, nullptr, nullptr);
  return true;
}
