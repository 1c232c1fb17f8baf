/* Choose among the methods for loops that carry dependences.

   The one that the user prefers is taken wherever it is legal.  Otherwise they
   are tried from the cheapest at run time to the dearest, and the first that
   expects to beat both the original loop and the plan gets the region.  Each
   starts with tests that need no isl, so ordinary loops cost little.  */

#include "passes/methods/methods.h"

#include "passes/methods/subject.h"

enum
{
  BUDGET = 2000000
};

static const struct
{
  propose_fn *propose;
  enum method method;
  bool takes_runs; /* Of several loops.  */
} methods[] = {
  { search_propose, METHOD_COORDINATE, false },
  { coordinate_propose, METHOD_COORDINATE, false },
  { parallelepiped_propose, METHOD_PARALLELEPIPED, false },
  { pyramid_propose, METHOD_PYRAMID, true },
  { inspection_propose, METHOD_INSPECTION, false },
  { speculation_propose, METHOD_SPECULATION, false },
};

static bool
is_eligible (const struct plan *plan)
{
  if (!plan->carried || plan->carried->effects.n
      || plan->planner.model->purpose != MODEL_TO_REWRITE
      || level_is_independent (plan->carried->loop))
    return false;
  /* An array of variable length that is declared in the body.  */
  FOR_EACH (input, plan->planner.model->region->inputs)
    if (!input->handle)
      return false;
  const struct level *level = plan->carried->loop;
  return level->first <= level->last && ir_is_const (level->stmt->from, 0);
}

static struct subject *
new_subject (struct plan *plan, bool usable)
{
  struct subject *subject = NEW (struct subject);
  struct level *level = plan->carried->loop;
  *subject = (struct subject){
    .plan = plan,
    .model = plan->planner.model,
    .options = plan->planner.options,
    .carried = plan->carried,
    .level = level,
    .loop = level->stmt,
    .has_rival = usable && !ir_is_const (plan_is_worthwhile (plan), false)
  };
  FOR_EACH (statement, subject->model->statements)
    if (statement->stmt && statement->id >= level->first
        && statement->id <= level->last)
      PUSH (subject->statements, statement);
  return subject;
}

static struct program *
try_method (struct subject *subject, propose_fn *propose,
            struct rewrite *rewrite)
{
  struct proposal proposal = {};
  model_set_analysis_budget (subject->model, BUDGET);
  if (!propose (subject, &proposal) || model_failed (subject->model)
      || ir_is_const (proposal.recipe.worthwhile, false))
    return nullptr;
  *rewrite = proposal.rewrite;
  return generate_recipe (subject->plan, &proposal.recipe);
}

struct program *
methods_rewrite (struct plan *plan, bool usable, struct rewrite *rewrite)
{
  if (!is_eligible (plan))
    return nullptr;
  struct subject *subject = new_subject (plan, usable);
  int preferred = subject->options->method;
  bool keeps_plan
      = usable && preferred >= 0 && plan->methods & METHOD_BIT (preferred);
  struct program *program = nullptr;
  for (int asked = 1; asked >= keeps_plan && subject->statements.n; asked--)
    for (size_t i = 0; !program && i < sizeof methods / sizeof *methods; i++)
      if (((int)methods[i].method == preferred) == asked
          && (methods[i].takes_runs || subject->model->region->source.n == 1))
        {
          subject->asked = asked;
          program = try_method (subject, methods[i].propose, rewrite);
        }
  return program;
}
