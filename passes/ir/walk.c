/* Search, copy and rewrite the loop IR.  */

#include "passes/ir/walk.h"

static void
collect (ir_block block, ir_block *all)
{
  FOR_EACH (stmt, block)
    {
      PUSH (*all, stmt);
      collect (stmt->body, all);
      collect (stmt->otherwise, all);
    }
}

struct ir_stmt **
ir_flatten (ir_block block)
{
  ir_block all = {};
  collect (block, &all);
  PUSH (all, nullptr);
  return all.at;
}

ir_block
ir_only (struct ir_stmt *stmt)
{
  ir_block block = {};
  PUSH (block, stmt);
  return block;
}

int
ir_operands (struct ir_stmt *stmt, struct ir_expr **operands[IR_MAX_OPERANDS])
{
  struct ir_expr **first = stmt->kind == IR_LOOP ? &stmt->from : &stmt->value;
  struct ir_expr **second = stmt->kind == IR_LOOP ? &stmt->to : &stmt->address;
  int n = 0;
  if (*first)
    operands[n++] = first;
  if (*second)
    operands[n++] = second;
  return n;
}

bool
ir_any (struct ir_expr *expr, ir_visit_fn *visit, void *data)
{
  for (int i = 0; i < expr->n_args; i++)
    if (ir_any (expr->args[i], visit, data))
      return true;
  return visit (expr, data);
}

bool
ir_any_in_stmt (struct ir_stmt *stmt, ir_visit_fn *visit, void *data)
{
  struct ir_expr **operands[IR_MAX_OPERANDS];
  int n = ir_operands (stmt, operands);
  for (int i = 0; i < n; i++)
    if (ir_any (*operands[i], visit, data))
      return true;
  return false;
}

bool
ir_any_in_block (ir_block block, ir_visit_fn *visit, void *data)
{
  FOR_EACH (stmt, block)
    if (ir_any_in_stmt (stmt, visit, data)
        || ir_any_in_block (stmt->body, visit, data)
        || ir_any_in_block (stmt->otherwise, visit, data))
      return true;
  return false;
}

static bool
reads (struct ir_expr *expr, void *var)
{
  return ir_is_var (expr, var);
}

bool
ir_mentions (struct ir_expr *expr, struct ir_var *var)
{
  return ir_any (expr, reads, var);
}

bool
ir_stmt_mentions (struct ir_stmt *stmt, struct ir_var *var)
{
  return ir_any_in_stmt (stmt, reads, var);
}

bool
ir_block_mentions (ir_block block, struct ir_var *var)
{
  return ir_any_in_block (block, reads, var);
}

int
ir_count_assignments (ir_block block, const struct ir_var *var)
{
  int n = 0;
  FOR_EACH_STMT (stmt, block)
    n += stmt->var == var;
  return n;
}

bool
ir_has_kind (ir_block block, enum ir_stmt_kind kind)
{
  FOR_EACH (stmt, block)
    if (stmt->kind == kind || ir_has_kind (stmt->body, kind)
        || ir_has_kind (stmt->otherwise, kind))
      return true;
  return false;
}

struct ir_expr *
ir_rewrite (struct ir_expr *expr, ir_rewrite_fn *rewrite, void *data)
{
  struct ir_expr **args = nullptr;
  for (int i = 0; i < expr->n_args; i++)
    {
      struct ir_expr *arg = ir_rewrite (expr->args[i], rewrite, data);
      if (arg != expr->args[i] && !args)
        {
          args = NEW_ARRAY (struct ir_expr *, expr->n_args);
          for (int j = 0; j < i; j++)
            args[j] = expr->args[j];
        }
      if (args)
        args[i] = arg;
    }
  if (!args)
    return rewrite (expr, data);
  /* A node that folds away to an operand has been rewritten already.  */
  struct ir_expr *fresh = ir_with_args (expr, args);
  return fresh->op == expr->op ? rewrite (fresh, data) : fresh;
}

void
ir_rewrite_stmt (struct ir_stmt *stmt, ir_rewrite_fn *rewrite, void *data)
{
  struct ir_expr **operands[IR_MAX_OPERANDS];
  int n = ir_operands (stmt, operands);
  for (int i = 0; i < n; i++)
    *operands[i] = ir_rewrite (*operands[i], rewrite, data);
  if (stmt->start)
    stmt->start = ir_rewrite (stmt->start, rewrite, data);
}

void
ir_rewrite_block (ir_block block, ir_rewrite_fn *rewrite, void *data)
{
  FOR_EACH (stmt, block)
    {
      ir_rewrite_stmt (stmt, rewrite, data);
      ir_rewrite_block (stmt->body, rewrite, data);
      ir_rewrite_block (stmt->otherwise, rewrite, data);
    }
}

ir_block
ir_copy_block (ir_block block)
{
  ir_block copy = {};
  FOR_EACH (stmt, block)
    {
      struct ir_stmt *twin = ir_add_stmt (&copy, stmt->kind);
      *twin = *stmt;
      twin->body = ir_copy_block (stmt->body);
      twin->otherwise = ir_copy_block (stmt->otherwise);
    }
  return copy;
}

/* The slot that holds VAR, or the free one where it belongs.  */
static struct ir_binding *
find (const struct ir_map *map, const struct ir_var *var)
{
  unsigned mask = (unsigned)map->capacity - 1,
           at = ((unsigned)var->id * 40503U) & mask;
  while (map->slots[at].var && map->slots[at].var != var)
    at = (at + 1) & mask;
  return &map->slots[at];
}

void
ir_bind (struct ir_map *map, const struct ir_var *var, struct ir_expr *value)
{
  if (2 * map->n >= map->capacity)
    {
      struct ir_map old = *map;
      map->capacity = old.capacity ? 4 * old.capacity : 8;
      map->slots = NEW_ARRAY (struct ir_binding, map->capacity);
      for (int i = 0; i < old.capacity; i++)
        if (old.slots[i].var)
          *find (map, old.slots[i].var) = old.slots[i];
    }
  struct ir_binding *slot = find (map, var);
  map->n += !slot->var;
  *slot = (struct ir_binding){ var, value };
}

struct ir_expr *
ir_lookup (const struct ir_map *map, const struct ir_var *var)
{
  return map->n ? find (map, var)->value : nullptr;
}

static struct ir_expr *
apply (struct ir_expr *expr, void *map)
{
  struct ir_expr *value
      = expr->op == IR_VAR ? ir_lookup (map, expr->var) : nullptr;
  return value ? value : expr;
}

struct ir_expr *
ir_substitute (struct ir_expr *expr, struct ir_map *map)
{
  return ir_rewrite (expr, apply, map);
}

struct ir_expr *
ir_replace (struct ir_expr *expr, struct ir_var *var, struct ir_expr *value)
{
  struct ir_map map = {};
  ir_bind (&map, var, value);
  return ir_substitute (expr, &map);
}

void
ir_substitute_block (ir_block block, struct ir_map *map)
{
  ir_rewrite_block (block, apply, map);
  FOR_EACH_STMT (stmt, block)
    if (stmt->var && ir_lookup (map, stmt->var))
      stmt->var = ir_lookup (map, stmt->var)->var;
}
