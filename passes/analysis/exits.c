/* Say what is wrong with a loop's control flow: where its other exits are, or
   what its test reads that keeps the iterations from being counted.  */

#include "passes/analysis/classify.h"

#include "passes/support/text.h"

enum
{
  MAX_LOOKBACK = 64,
  MAX_LISTED = 6
};

/* Collect the branches in BLOCK that decide on leaving the loop around it.  */
static void
find_exits (ir_block block, struct ir_stmt *branch, ir_block *exits)
{
  FOR_EACH (stmt, block)
    if (stmt->kind == IR_BREAK && branch)
      PUSH (*exits, branch);
    else if (stmt->kind == IR_IF)
      {
        find_exits (stmt->body, stmt, exits);
        find_exits (stmt->otherwise, stmt, exits);
      }
}

static struct reason
many_exits (const struct ir_stmt *loop, const struct finding *finding)
{
  struct reason reason = { .classes = ALL_CLASSES,
                           .code = REASON_MULTIPLE_EXITS,
                           .position = finding->position };
  ir_block exits = {};
  find_exits (loop->body, nullptr, &exits);
  const char *places = nullptr;
  for (int i = 0; i < exits.n && i <= MAX_LISTED; i++)
    {
      struct mention exit = { exits.at[i]->position, nullptr };
      if (!exit.position.file)
        continue;
      if (reason.position.line == finding->position.line)
        reason.position = exit.position;
      places = text_join (&findings_pool, places, ", ",
                          i == MAX_LISTED
                              ? "..."
                              : mention_text (exit, finding->position.file));
    }
  reason.message = KEEP ("the loop has %d exits%s%s", loop->loop->n_exits,
                         places ? ", at " : "", places ? places : "");
  return reason;
}

/* What an exit test depends on.  */
struct inputs
{
  struct ir_loop *loop;
  const struct region *region;
  const struct ir_access *fixed, *moving; /* Loads, by their addresses.  */
  const struct ir_var *recurrence;
  bool has_phi;
  int followed; /* Definitions, so far.  */
};

static bool
is_recurrence (const struct region *region, const struct ir_var *phi)
{
  FOR_EACH_STMT (stmt, region->body)
    if (stmt->var && stmt->var->carried_by == phi->defined_in
        && stmt->var->origin && stmt->var->name == phi->name)
      return true;
  return false;
}

static void
trace (struct inputs *inputs, struct ir_expr *expr)
{
  struct ir_var *var = expr->op == IR_VAR ? expr->var : nullptr;
  if (var && var->defined_in && loop_within (var->defined_in, inputs->loop))
    {
      inputs->has_phi |= !var->definition;
      if (!var->definition && var->name && is_recurrence (inputs->region, var))
        inputs->recurrence = var;
      if (var->definition && inputs->followed++ < MAX_LOOKBACK)
        trace (inputs, var->definition);
    }
  bool had_phi = inputs->has_phi;
  inputs->has_phi &= expr->op != IR_LOAD;
  for (int i = 0; i < expr->n_args; i++)
    trace (inputs, expr->args[i]);
  if (expr->op == IR_LOAD)
    *(inputs->has_phi ? &inputs->moving : &inputs->fixed) = expr->access;
  inputs->has_phi |= had_phi;
}

static struct reason
no_trip_count (const struct model *model, const struct finding *finding)
{
  struct ir_stmt *loop = model->region->source.at[0];
  struct reason reason = { .classes = ALL_CLASSES,
                           .code = REASON_NON_CANONICAL,
                           .position = finding->position,
                           .message = "the trip count is not known on entry" };
  ir_block exits = {};
  find_exits (loop->body, nullptr, &exits);
  struct inputs inputs = { .loop = loop->loop, .region = model->region };
  FOR_EACH (exit, exits)
    trace (&inputs, exit->value);

  const char *home = finding->position.file;
  reason.tentative
      = loop->loop->n_exits && !inputs.moving && !inputs.recurrence;
  if (!loop->loop->n_exits)
    reason.message = "the loop never ends";
  else if (inputs.moving)
    reason.message
        = KEEP ("%s: the exit test reads %s", reason.message,
                mention_text (mention_of_access (inputs.moving), home));
  else if (inputs.recurrence)
    reason.message = KEEP ("%s: %s does not move by a fixed step",
                           reason.message, inputs.recurrence->name);
  else if (inputs.fixed)
    {
      struct mention bound = mention_of_access (inputs.fixed);
      reason.message = KEEP ("%s: the body may change %s", reason.message,
                             mention_text (bound, home));
      reason.hint = KEEP ("if the body does not change %s, copy it into a "
                          "local variable before the loop",
                          bound.text);
    }
  return reason;
}

void
judge_control (const struct model *model, const struct level *loop,
               struct finding *finding)
{
  if (loop->stmt->loop->n_exits > 1)
    finding_add_reason (finding,
                        many_exits (model->region->source.at[0], finding));
  else if (!loop->counted)
    finding_add_reason (finding, no_trip_count (model, finding));
  FOR_EACH (inner, model->levels)
    if (inner != loop && !inner->stmt->to)
      finding_add_reason (
          finding,
          (struct reason){
              .classes = CLASS_BIT (CLASS_SISM) | CLASS_BIT (CLASS_SIDM),
              .code = REASON_NON_ASSIGNMENT,
              .position = inner->stmt->position,
              .message = KEEP (
                  "%s has no trip count",
                  inner->stmt->position.file
                      ? mention_text ((struct mention){ inner->stmt->position,
                                                        "the inner loop" },
                                      finding->position.file)
                      : "a loop in a function that it calls") });
}
