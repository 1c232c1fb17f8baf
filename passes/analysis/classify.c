/* Judge one loop for the four machine classes of docs/report.md.

   The loop is modelled by itself, with the indexes of the loops around it as
   parameters, so that nothing outside it can cloud the verdict.  */

#include "passes/analysis/classify.h"

#include "passes/analysis/lockstep.h"

enum
{
  BUDGET = 12000000,
  /* More accesses than this have too many arcs to list.  */
  MAX_LISTED_REFS = 600,
  SAMPLED_ARCS = 8,
  DISTRIBUTED = CLASS_BIT (CLASS_SIDM) | CLASS_BIT (CLASS_MIDM)
};

static void
judge_effects (struct ir_stmt *loop, struct finding *finding)
{
  FOR_EACH_STMT (stmt, loop->body)
    {
      struct mention effect
          = { stmt->position, stmt_effect (stmt, loop->loop) };
      if (effect.text)
        finding_add_reason (
            finding, (struct reason){
                         .classes = ALL_CLASSES,
                         .code = stmt->unsupported ? REASON_TOO_COMPLEX
                                                   : REASON_SIDE_EFFECTS,
                         .position = stmt->position,
                         .message = kept_text (
                             mention_text (effect, finding->position.file)),
                         .hint = stmt->unsupported
                                     ? reason_entry (REASON_SIDE_EFFECTS)->hint
                                     : nullptr,
                         .tentative = stmt->unsupported });
    }
}

static void
judge_carried (struct model *model, const struct carried *carried,
               arc_list arcs, struct finding *finding)
{
  bool forward = true;
  FOR_EACH (arc, carried->arcs)
    forward = forward && lockstep_runs_forward (arc);
  struct condition order
      = { .classes = CLASS_BIT (CLASS_SISM), .kind = CONDITION_REORDER };
  bool reorder = !forward && lockstep_reorder (model, carried, arcs, &order);
  if (reorder)
    finding_add_condition (finding, order);

  FOR_EACH (var, carried->scalars)
    finding_add_reason (finding, scalar_as_reason (model, var, finding));
  FOR_EACH (arc, carried->arcs)
    {
      struct reason reason = arc_as_reason (model, carried, arc, finding);
      if (arc->kind == ARC_WAR)
        reason.classes &= ~(unsigned)DISTRIBUTED;
      if (forward || reorder || lockstep_runs_forward (arc))
        reason.classes &= ~CLASS_BIT (CLASS_SISM);
      finding_add_reason (finding, reason);
    }
}

static void
give_up (unsigned classes, struct finding *finding)
{
  finding_add_reason (
      finding,
      (struct reason){ .classes = classes,
                       .code = REASON_TOO_COMPLEX,
                       .position = finding->position,
                       .message = reason_entry (REASON_TOO_COMPLEX)->summary,
                       .tentative = true });
}

/* Any carried arc stops threads, but the other classes turn on all of them. */
static void
judge_sample (struct model *model, const struct carried *carried,
              struct finding *finding)
{
  FOR_EACH (var, carried->scalars)
    finding_add_reason (finding, scalar_as_reason (model, var, finding));
  FOR_EACH (arc, carried->arcs)
    {
      struct reason reason = arc_as_reason (model, carried, arc, finding);
      reason.classes
          &= CLASS_BIT (CLASS_MISM) | (arc->kind == ARC_WAR ? 0 : DISTRIBUTED);
      finding_add_reason (finding, reason);
    }
  if (carried->arcs.n && finding_classes (finding))
    give_up (finding_classes (finding), finding);
}

/* Returns false if the budget runs out.  */
static bool
judge (struct model *model, struct finding *finding)
{
  model_set_analysis_budget (model, BUDGET);
  arc_list arcs = finding->sampled ? arcs_sample (model, SAMPLED_ARCS)
                                   : arcs_find (model, true);
  if (model_failed (model))
    return false;
  struct carried *carried
      = carried_with_windows (model, carried_find (model, arcs));
  judge_control (model, carried->loop, finding);
  if (finding->sampled)
    judge_sample (model, carried, finding);
  else
    judge_carried (model, carried, arcs, finding);
  list_conditions (model, carried, finding);
  list_dependences (model, carried, arcs, finding);
  list_scalar_dependences (model, carried, finding);
  struct ir_expr *count = carried->loop->stmt->to;
  if (carried->loop->counted && count->op == IR_CONST)
    finding->trips = count->value > 0 ? count->value : 0;
  return !model_failed (model);
}

void
classify_loop (struct ir_nest *nest, struct ir_stmt *stmt,
               struct finding *finding)
{
  struct finding blank = *finding;
  for (bool sampled = false;; sampled = true)
    {
      struct model *model
          = model_build (nest, ir_only (stmt), MODEL_TO_REPORT, nullptr);
      *finding = blank;
      finding->sampled = sampled || (model && model->refs.n > MAX_LISTED_REFS);
      judge_effects (stmt, finding);
      bool judged = model && judge (model, finding);
      model_free (model);
      if (judged)
        return;
      if (!model || finding->sampled)
        break;
    }
  *finding = blank;
  judge_effects (stmt, finding);
  give_up (ALL_CLASSES, finding);
}
