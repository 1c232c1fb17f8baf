/* Judge one loop for the four machine classes of docs/report.md.

   The loop is modelled by itself, with the indexes of the loops around it as
   parameters, so that nothing outside it can cloud the verdict.  */

#include "passes/analysis/classify.h"

#include "passes/analysis/lockstep.h"

enum
{
  BUDGET = 12000000,
  LOCKSTEP = CLASS_BIT (CLASS_SISM) | CLASS_BIT (CLASS_SIDM),
  DISTRIBUTED = CLASS_BIT (CLASS_SIDM) | CLASS_BIT (CLASS_MIDM)
};

static void
refuse (struct finding *finding, unsigned classes, enum reason_code code,
        struct ir_position position, const char *message)
{
  finding_add_reason (finding,
                      (struct reason){ classes, code, position, message });
}

static void
judge_effects (struct ir_stmt *loop, struct finding *finding)
{
  FOR_EACH_STMT (stmt, loop->body)
    if (stmt_effect (stmt, loop->loop))
      refuse (finding, ALL_CLASSES,
              stmt->unsupported ? REASON_TOO_COMPLEX : REASON_SIDE_EFFECTS,
              stmt->position,
              pool_format (&findings_pool, "%s (%d:%d)",
                           stmt_effect (stmt, loop->loop), stmt->position.line,
                           stmt->position.column));
}

static void
judge_control (const struct model *model, const struct level *loop,
               struct finding *finding)
{
  int exits = loop->stmt->loop->n_exits;
  if (exits > 1)
    refuse (finding, ALL_CLASSES, REASON_MULTIPLE_EXITS, finding->position,
            pool_format (&findings_pool, "the loop has %d exits", exits));
  else if (!loop->counted)
    refuse (finding, ALL_CLASSES, REASON_NON_CANONICAL, finding->position,
            "the trip count is not known on entry");
  FOR_EACH (inner, model->levels)
    if (inner != loop && !inner->stmt->to)
      refuse (finding, LOCKSTEP, REASON_NON_ASSIGNMENT, inner->stmt->position,
              pool_format (&findings_pool,
                           "the loop at line %d has no trip count",
                           inner->stmt->position.line));
}

static void
judge_carried (struct model *model, const struct carried *carried,
               arc_list arcs, struct finding *finding)
{
  bool forward = true;
  FOR_EACH (arc, carried->arcs)
    forward = forward && lockstep_runs_forward (arc);
  bool reorder = !forward && lockstep_can_reorder (model, carried, arcs);
  if (reorder)
    finding_add_condition (
        finding, (struct condition){ .classes = CLASS_BIT (CLASS_SISM),
                                     .kind = CONDITION_REORDER });

  FOR_EACH (var, carried->scalars)
    finding_add_reason (finding, scalar_as_reason (carried->loop, var));
  FOR_EACH (arc, carried->arcs)
    {
      struct reason reason = arc_as_reason (arc);
      if (arc->kind == ARC_WAR)
        reason.classes &= ~(unsigned)DISTRIBUTED;
      if (forward || reorder || lockstep_runs_forward (arc))
        reason.classes &= ~CLASS_BIT (CLASS_SISM);
      finding_add_reason (finding, reason);
    }
}

/* Returns false if the budget runs out.  */
static bool
judge (struct model *model, struct finding *finding)
{
  model_set_budget (model, BUDGET);
  arc_list arcs = arcs_find (model, true);
  if (model_failed (model))
    return false;
  struct carried *carried = carried_find (model, arcs);
  judge_control (model, carried->loop, finding);
  judge_carried (model, carried, arcs, finding);
  list_conditions (model, carried, finding);
  list_dependences (carried, arcs, finding);
  return !model_failed (model);
}

void
classify_loop (struct ir_nest *nest, struct ir_stmt *stmt,
               struct finding *finding)
{
  struct finding blank = *finding;
  struct model *model = model_build (nest, ir_only (stmt), MODEL_TO_REPORT);
  judge_effects (stmt, finding);
  if (!model || !judge (model, finding))
    {
      *finding = blank;
      judge_effects (stmt, finding);
      refuse (finding, ALL_CLASSES, REASON_TOO_COMPLEX, finding->position,
              "the analysis ran out of its budget");
    }
  model_free (model);
}
