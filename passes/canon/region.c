/* Cut a region out of a nest.  */

#include "passes/canon/liveness.h"

enum
{
  MAX_STMTS = 40000,
  MAX_VARS = 12000
};

bool
loop_within (const struct ir_loop *inner, const struct ir_loop *outer)
{
  while (inner && inner != outer)
    inner = inner->parent;
  return inner == outer;
}

static bool
varies (struct ir_expr *expr, void *)
{
  return expr->op == IR_LOAD || (expr->op == IR_VAR && !expr->var->invariant);
}

bool
region_is_invariant (struct ir_expr *expr)
{
  return !ir_any (expr, varies, nullptr);
}

static bool
sets_errno (struct ir_expr *expr, void *)
{
  return expr->op == IR_CALL && expr->callee->sets_errno;
}

bool
expr_sets_errno (struct ir_expr *expr)
{
  return expr->pinned && ir_any (expr, sets_errno, nullptr);
}

static bool
note_errno (struct ir_expr *expr, void *values)
{
  if (expr->op == IR_CALL)
    *(int *)values |= expr->callee->sets_errno;
  return false;
}

int
region_errno_values (const struct region *region)
{
  int values = 0;
  ir_any_in_block (region->body, note_errno, &values);
  return values;
}

bool
region_errno_commutes (const struct region *region)
{
  return region_errno_values (region) != (IR_EDOM | IR_ERANGE);
}

static bool
has_effect (struct ir_expr *expr, void *unused)
{
  return sets_errno (expr, unused)
         || (expr->op == IR_CALL
             && (expr->callee->writes || !expr->callee->handle));
}

bool
expr_has_effect (struct ir_expr *expr)
{
  return expr->pinned && ir_any (expr, has_effect, nullptr);
}

const char *
stmt_effect (const struct ir_stmt *stmt, const struct ir_loop *loop)
{
  const struct ir_callee *callee = stmt->value && stmt->value->op == IR_CALL
                                       ? stmt->value->callee
                                       : nullptr;
  if (callee && callee->vouched_by && callee->vouched_by != loop)
    return pool_format (&nest_pool, "a call to %s", callee->name);
  return stmt->kind == IR_EFFECT ? stmt->text : nullptr;
}

static bool
count_use (struct ir_expr *expr, void *amount)
{
  if (expr->op == IR_VAR)
    expr->var->uses += *(int *)amount;
  return false;
}

static void
count_uses (ir_block block, int amount)
{
  FOR_EACH_STMT (stmt, block)
    {
      ir_any_in_stmt (stmt, count_use, &amount);
      if (stmt->kind == IR_LOOP)
        FOR_EACH (phi, stmt->loop->phis)
          {
            ir_any (phi->init, count_use, &amount);
            ir_any (phi->next, count_use, &amount);
          }
    }
}

static void
note_places (ir_block block, struct ir_loop *loop)
{
  FOR_EACH (stmt, block)
    {
      if (stmt->var)
        stmt->var->defined_in = loop;
      if (stmt->kind == IR_LOOP)
        {
          stmt->loop->parent = loop;
          FOR_EACH (phi, stmt->loop->phis)
            phi->var->defined_in = stmt->loop;
        }
      note_places (stmt->body, stmt->kind == IR_LOOP ? stmt->loop : loop);
      note_places (stmt->otherwise, loop);
    }
}

bool
nest_may_alias (const struct ir_nest *nest, const struct ir_access *a,
                const struct ir_access *b)
{
  return nest
      ->may_alias[a->alias_class * nest->n_alias_classes + b->alias_class];
}

struct writing
{
  const struct ir_nest *nest;
  const struct ir_access *store;
};

static bool
is_overwritten (struct ir_expr *expr, void *data)
{
  const struct writing *writing = data;
  return expr->op == IR_LOAD
         && nest_may_alias (writing->nest, writing->store, expr->access);
}

bool
stmt_interferes (const struct ir_nest *nest, struct ir_stmt *stmt,
                 struct ir_expr *expr)
{
  FOR_EACH_STMT (inner, ir_only (stmt))
    if (inner->kind == IR_STORE
            ? ir_any (expr, is_overwritten,
                      &(struct writing){ nest, inner->access })
            : (inner->kind != IR_ASSIGN && inner->kind != IR_IF)
                  || expr_has_effect (inner->value))
      return true;
  return false;
}

void
nest_prepare (struct ir_nest *nest)
{
  nest_choose_values (nest);
  nest_see_through_temporaries (nest);
  nest_anticipate_pointers (nest);
  note_places (nest->body, nullptr);
  count_uses (nest->body, 1);
}

struct ir_var *
region_new_var (struct region *region, const struct ir_datatype *type,
                struct ir_var *origin)
{
  struct ir_var *var = ir_new_var (type, origin ? origin->name : nullptr);
  var->origin = origin;
  if (origin)
    var->declared = origin->declared;
  var->index = region->vars.n;
  PUSH (region->vars, var);
  return var;
}

static void
add_output (struct region *region, struct ir_map *listed, struct ir_var *var)
{
  if (ir_lookup (listed, var))
    return;
  ir_bind (listed, var, ir_read (var));
  struct region_output *output = NEW (struct region_output);
  output->origin = var;
  PUSH (region->outputs, output);
}

/* Is VAR, which the region assigns, used outside it?  */
static bool
is_output (const struct region *region, const struct ir_var *var)
{
  const struct ir_loop *reach = var->defined_in;
  for (int i = 0; reach && i < var->outlives; i++)
    reach = reach->parent;
  return var->uses || var->escapes
         || (var->outlives
             && loop_within (region->source.at[0]->loop->parent, reach));
}

/* A statement between two loops counts as used, because a later region may
   look through a definition to find it.  */
static void
find_outputs (struct region *region)
{
  struct ir_map listed = {};
  FOR_EACH (stmt, region->source)
    if (stmt->var && stmt->var->handle && ir_is_integral (stmt->var->type))
      add_output (region, &listed, stmt->var);
  count_uses (region->source, -1);
  FOR_EACH_STMT (stmt, region->source)
    {
      if (stmt->var && is_output (region, stmt->var))
        add_output (region, &listed, stmt->var);
      if (stmt->kind == IR_LOOP)
        FOR_EACH (phi, stmt->loop->phis)
          if (is_output (region, phi->var))
            add_output (region, &listed, phi->var);
    }
  count_uses (region->source, 1);
}

void
region_forget_doubts (ir_block source)
{
  FOR_EACH_STMT (stmt, source)
    if (stmt->var)
      stmt->var->unsteady = false;
    else if (stmt->kind == IR_LOOP)
      stmt->loop->uncountable = false;
}

struct region *
region_build (struct ir_nest *nest, ir_block source, bool unrolls)
{
  int n_stmts = 0;
  FOR_EACH_STMT (stmt, source)
    n_stmts++;
  if (n_stmts > MAX_STMTS)
    return nullptr;

  struct region *region = NEW (struct region);
  region->nest = nest;
  region->source = source;
  region->unrolls = unrolls;
  region->premise = ir_const (ir_bool, true);
  find_outputs (region);
  region_rebuild (region);
  if (region->vars.n > MAX_VARS)
    return nullptr;
  region_simplify (region);
  if (unrolls && region_give_rows (region))
    liveness_compute (region, nullptr, nullptr);
  region_hold_leaders (region);
  if (unrolls)
    region_split_small_arrays (region);
  return region;
}
