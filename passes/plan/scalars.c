/* Find how scalars tie a region's statements together.

   A scalar that lives within one iteration of some loop needs no dependences:
   the statements that use it stay together there, and each thread has its own.
   One that only holds what was loaded from an unchanging array is loaded again
   where it is used, so that it ties nothing.  */

#include "passes/plan/plan.h"

/* By the index of each variable.  */
static struct scalar_use *
find_users (const struct model *model)
{
  struct scalar_use *scalars
      = NEW_ARRAY (struct scalar_use, model->region->vars.n);
  FOR_EACH (statement, model->statements)
    {
      if (!statement->stmt)
        continue;
      struct var_set used = var_set_new (model->region),
                     written = var_set_new (model->region);
      FOR_EACH_STMT (stmt, ir_only (statement->stmt))
        {
          var_set_add_reads (used, stmt);
          if (stmt->var)
            var_set_add (written, stmt->var);
        }
      var_set_unite (used, written);
      for (struct ir_var *var = nullptr;
           (var
            = var_set_next (model->region, used, var ? var->index + 1 : 0));)
        {
          PUSH (scalars[var->index].users, statement);
          if (var_set_has (written, var))
            PUSH (scalars[var->index].writers, statement);
        }
    }
  return scalars;
}

static int
find_home (const struct scalar_use *scalar, const struct ir_var *var)
{
  struct level *level = statements_level (scalar->users);
  while (level
         && (var_set_has (level->stmt->flow->exposed, var)
             || var_set_has (level->stmt->flow->after, var)))
    level = level->parent;
  return level ? level->depth : 0;
}

struct reload
{
  const struct model *model;
  const struct scalar_use *scalars;
};

static bool
may_change (struct ir_expr *expr, void *data)
{
  const struct reload *reload = data;
  if (expr->op == IR_VAR)
    return !expr->var->invariant
           && reload->scalars[expr->var->index].writers.n;
  if (expr->op == IR_LOAD)
    return array_may_change (reload->model, expr->access->ref->array);
  return expr->op == IR_CALL || (expr->op == IR_DIV && expr->pinned);
}

/* Put the value of VAR into its users, if one is in a deeper loop or it is the
   address of a row.  */
static void
try_reload (const struct model *model, struct scalar_use *scalars,
            struct ir_var *var)
{
  struct scalar_use *scalar = &scalars[var->index];
  struct statement *writer
      = scalar->writers.n == 1 ? scalar->writers.at[0] : nullptr;
  if (!writer || writer->stmt->kind != IR_ASSIGN || !writer->place.level
      || (statements_depth (scalar->users) == place_depth (&writer->place)
          && var->type != ir_pointer)
      || find_home (scalar, var) != place_depth (&writer->place)
      || ir_any (writer->stmt->value, may_change,
                 &(struct reload){ model, scalars }))
    return;
  FOR_EACH (user, scalar->users)
    if (user != writer && ir_has_kind (ir_only (user->stmt), IR_LOOP))
      return;

  struct ir_map value = {};
  ir_bind (&value, var, writer->stmt->value);
  FOR_EACH (user, scalar->users)
    if (user != writer)
      {
        ir_substitute_block (ir_only (user->stmt), &value);
        FOR_EACH (ref, writer->refs)
          PUSH (user->refs, ref);
      }
  writer->stmt = nullptr;
  *scalar = (struct scalar_use){};
}

/* Of equal candidates the first or the last wins, but that shows only in the
   sign of a zero.  */
static bool
has_no_order (const struct model *model, const struct copy *copy)
{
  if (copy->kind == COPY_REDUCTION)
    return copy->type->kind == IR_INT || (!copy->reassociates && !copy->call);
  if (copy->type->kind != IR_INT && copy->op != IR_LT && copy->op != IR_GT
      && copy->type->bits != 32 && copy->type->bits != 64)
    return false;
  FOR_EACH (update, copy->updates)
    {
      struct ir_expr *value = update->body.at[0]->value;
      FOR_EACH_STMT (stmt, model->region->body)
        if (ir_is_var (value, stmt->var) && copy->type->kind != IR_INT
            && (stmt->kind != IR_ASSIGN || stmt->value->op != IR_ABS))
          return false;
      if (update->body.n > 1 || copy->negated
          || (copy->type->kind != IR_INT && value->op != IR_ABS
              && (value->op != IR_VAR || value->var->invariant)))
        return false;
    }
  return true;
}

static void
find_tally (const struct model *model, struct scalar_use *scalar,
            struct ir_var *var)
{
  FOR_EACH (level, model->levels)
    if (!scalar->tally && level->regular
        && flow_carries (level->stmt->flow, var))
      {
        struct copy *copy = scalar_reduction (level, var);
        copy = copy ? copy : scalar_extremum (level, var);
        scalar->tally = copy && has_no_order (model, copy) ? copy : nullptr;
        scalar->tallied = level;
      }
}

bool
is_tally_of (const struct scalar_use *scalar, statement_list statements,
             int depth)
{
  bool updates = false;
  FOR_EACH (user, scalar->users)
    if (scalar->tally && statements_have (statements, user))
      {
        if (!user->place.level
            || !level_within (user->place.level, scalar->tallied))
          return false;
        updates = true;
      }
  return updates && scalar->home <= depth
         && depth + 1 >= scalar->tallied->depth;
}

void
scalars_find (struct planner *planner)
{
  const struct model *model = planner->model;
  struct scalar_use *scalars = find_users (model);
  FOR_EACH (var, model->region->vars)
    try_reload (model, scalars, var);
  FOR_EACH (var, model->region->vars)
    if (scalars[var->index].writers.n)
      {
        scalars[var->index].home = find_home (&scalars[var->index], var);
        find_tally (model, &scalars[var->index], var);
        PUSH (planner->scalars, &scalars[var->index]);
      }
}

struct unit
unit_of (const struct planner *planner, struct group group,
         struct statement *statement)
{
  struct unit unit = { .depth = place_depth (&statement->place) };
  int first = statement->id, last = statement->id;
  for (bool grown = true; grown;)
    {
      grown = false;
      FOR_EACH (scalar, planner->scalars)
        {
          int from = scalar->users.at[0]->id,
              to = scalar->users.at[scalar->users.n - 1]->id;
          if (scalar->home <= group.depth || from > last || to < first)
            continue;
          grown |= from < first || to > last;
          first = from < first ? from : first;
          last = to > last ? to : last;
          unit.depth = scalar->home < unit.depth ? scalar->home : unit.depth;
        }
    }
  FOR_EACH (member, group.statements)
    if (member->id >= first && member->id <= last)
      PUSH (unit.statements, member);
  return unit;
}

bool
group_writes_shared (const struct planner *planner, struct group group)
{
  FOR_EACH (scalar, planner->scalars)
    if (scalar->home <= group.depth
        && !(planner->tallies
             && is_tally_of (scalar, group.statements, group.depth)))
      FOR_EACH (writer, scalar->writers)
        if (statements_have (group.statements, writer))
          return true;
  return false;
}
