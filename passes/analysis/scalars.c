/* List the dependences on scalars.

   One that an iteration reads before it writes it, or that is used after the
   loop, meets itself in every later iteration.  Within an iteration, each of
   the user's variables flows from its assignment to its uses.  Induction
   variables give no arcs.  */

#include "passes/analysis/classify.h"

#include <string.h>

/* The first read of a scalar in a loop, and its last write.  */
struct ends
{
  struct mention read, write;
  bool certain;
};

static bool
has_name (struct ir_expr *expr, void *name)
{
  return expr->op == IR_VAR && expr->var->name == name;
}

/* A named scalar is looked for in the nest, whose statements are still the
   user's.  The copies that stand for the PHI of a join are not.  */
static struct ends
find_ends (const struct model *model, struct ir_var *var)
{
  struct ir_stmt *loop
      = var->name ? model->region->source.at[0] : model->levels.at[0]->stmt;
  struct mention anywhere = { loop->position, name_of_var (var) };
  struct ends ends = { anywhere, anywhere, false };
  bool is_read = false;
  FOR_EACH_STMT (stmt, loop->body)
    {
      bool writes
          = stmt->var && stmt->position.file
            && (var->name ? stmt->var->name == var->name : stmt->var == var);
      bool joins = var->name && writes && !stmt->var->definition
                   && has_name (stmt->value, (void *)var->name);
      if (!is_read && !joins && stmt->position.file
          && (var->name ? ir_any_in_stmt (stmt, has_name, (void *)var->name)
                        : ir_stmt_mentions (stmt, var)))
        {
          ends.read.position = stmt->position;
          is_read = true;
        }
      if (writes && !joins)
        ends.write.position = stmt->position;
    }
  struct ir_stmt *canonical = model->levels.at[0]->stmt;
  ends.certain = var_set_has (canonical->flow->exposed, var);
  FOR_EACH (stmt, canonical->body)
    ends.certain |= stmt->var == var;
  if (!is_read && !var_set_has (canonical->flow->exposed, var))
    ends.read.text = nullptr;
  return ends;
}

static struct dependence *
list_arc (struct finding *finding, enum arc_kind kind, bool carried,
          struct ends ends)
{
  struct dependence dependence
      = dependence_new (finding, kind, ends.write.text, carried);
  dependence.certain = ends.certain || !carried;
  dependence.from = kind == ARC_WAR ? ends.read : ends.write;
  dependence.to = kind == ARC_RAW ? ends.read : ends.write;
  PUSH_IN (&findings_pool, dependence.distances,
           (struct distance){ !carried, 0, carried ? "<" : "=" });
  return finding_add_dependence (finding, dependence);
}

static void
list_carried (const struct model *model, struct ir_var *var,
              struct finding *finding)
{
  struct ends ends = find_ends (model, var);
  for (enum arc_kind kind = ends.read.text ? ARC_RAW : ARC_WAW;
       kind <= ARC_WAW; kind++)
    list_arc (finding, kind, true, ends);
}

struct reason
scalar_as_reason (const struct model *model, struct ir_var *var,
                  struct finding *finding)
{
  struct ends ends = find_ends (model, var);
  const char *home = finding->position.file;
  return (struct reason){
    .classes = ALL_CLASSES,
    .code = REASON_DEPENDENCE,
    .position = ends.read.position,
    .message = pool_format (
        &findings_pool, "%s is read as %s in a later iteration (RAW)",
        mention_text (ends.write, home), mention_text (ends.read, home)),
    .hint
    = strcmp (ends.write.text, UNNAMED_SCALAR) == 0
          ? "compute the value from the index, and not from the iteration "
            "before"
          : pool_format (&findings_pool,
                         "set %s before each iteration reads it, from the "
                         "index if need be; or only add to it, and read it "
                         "after the loop",
                         ends.write.text),
    .dependence = list_arc (finding, ARC_RAW, true, ends)
  };
}

struct flows
{
  struct finding *finding;
  struct ir_stmt *user;
  ir_block definitions;
  struct ir_map places; /* Variable -> its place among those.  */
};

static bool
list_flow (struct ir_expr *expr, void *data)
{
  struct flows *flows = data;
  struct ir_expr *place
      = expr->op == IR_VAR ? ir_lookup (&flows->places, expr->var) : nullptr;
  if (!place)
    return false;
  const char *name = name_of_var (expr->var);
  list_arc (
      flows->finding, ARC_RAW, false,
      (struct ends){
          .read = { flows->user->position, name },
          .write = { flows->definitions.at[place->value]->position, name } });
  return false;
}

static bool
is_induction (const struct model *model, const struct ir_var *var)
{
  FOR_EACH (level, model->levels)
    FOR_EACH (phi, level->stmt->loop->phis)
      if (phi->var->name == var->name && ir_is_integral (var->type))
        return true;
  return false;
}

static void
list_flows (const struct model *model, struct finding *finding)
{
  struct ir_stmt *loop = model->region->source.at[0];
  struct flows flows = { .finding = finding };
  FOR_EACH_STMT (stmt, loop->body)
    {
      struct ir_var *var = stmt->var;
      flows.user = stmt;
      if (!stmt->position.file || (var && !var->definition))
        continue;
      ir_any_in_stmt (stmt, list_flow, &flows);
      if (var && var->name && strncmp (var->name, "__", 2) != 0
          && var->defined_in == loop->loop && !is_induction (model, var))
        {
          ir_bind (&flows.places, var, ir_number (flows.definitions.n));
          PUSH (flows.definitions, stmt);
        }
    }
}

void
list_scalar_dependences (const struct model *model,
                         const struct carried *carried,
                         struct finding *finding)
{
  FOR_EACH (var, carried->scalars)
    list_carried (model, var, finding);
  FOR_EACH (copy, carried->copies)
    if (copy->var && (copy->var->name || copy->kind != COPY_PRIVATE))
      list_carried (model, copy->var, finding);
  list_flows (model, finding);
}
