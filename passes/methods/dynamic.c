/* Hand the runtime a loop whose dependences show only as it runs.  */

#include "passes/methods/dynamic.h"

enum
{
  /* Of the threshold: a survey or a round needs more than a region does.  */
  WORK_PERCENT = 2000,
  MAX_REFS = 200
};

bool
dynamic_is_candidate (const struct subject *subject, int64_t work)
{
  const struct model *model = subject->model;
  if (model->arrays.n > DOALL_RT_MAX_ARRAYS || model->refs.n > MAX_REFS
      || !region_errno_commutes (subject->model->region))
    return false;
  FOR_EACH (ref, model->refs)
    if (ref->access->by_callee && ref->is_write)
      return false;
  if (subject->asked)
    return true;
  FOR_EACH (arc, subject->carried->arcs)
    if (arc->certain && arc->kind == ARC_RAW && arc_joins_neighbours (arc))
      return false;
  return !subject->has_rival
         && !ir_is_const (
             ir_with_const (IR_GE, subject_iteration_work (subject), work),
             false)
         && !subject_yields_to_inner_loop (subject);
}

int64_t *
find_rivals (const struct model *model)
{
  int64_t *rivals = NEW_ARRAY (int64_t, model->arrays.n);
  FOR_EACH (array, model->arrays)
    FOR_EACH (other, model->arrays)
      if (array != other
          && arrays_overlap (model, array, other) >= OVERLAP_WATCHED)
        rivals[array->id] |= INT64_C (1) << other->id;
  return rivals;
}

struct ir_expr *
tell_watcher (const struct step_code *step, const char *name, int work,
              const struct ir_datatype *type, struct ir_expr *const *args,
              ir_block *out)
{
  VEC (struct ir_expr *) all = {};
  PUSH (all, ir_read (step->watcher));
  do
    PUSH (all, *args);
  while (*args++);
  struct ir_expr *call = call_runtime (name, type, all.at);
  call->callee->cost = work;
  return ir_let (out, call);
}

void
return_if (struct ir_expr *word, ir_block *out)
{
  struct ir_stmt *branch = ir_add_if (out, ir_with_const (IR_NE, word, 0));
  branch->unlikely = true;
  ir_add_stmt (&branch->body, IR_RETURN);
}

struct ir_expr *
step_work (const struct subject *subject, const struct step_code *step)
{
  ir_block whole = {};
  struct statement *statement = NEW (struct statement);
  statement->stmt = ir_add_if (&whole, ir_const (ir_bool, true));
  statement->stmt->body = step->body;
  statement_list statements = {};
  PUSH (statements, statement);
  return work_times (ir_number (1),
                     statements_work (subject->model, statements, 0));
}

struct ir_expr *
dynamic_is_worthwhile (const struct subject *subject, struct ir_expr *pays)
{
  if (subject->asked
      || (subject_is_forced (subject) && !ir_is_const (pays, false)))
    pays = ir_const (ir_bool, true);
  return ir_binary (
      IR_AND, pays,
      subject_has_work (subject, subject_work (subject), WORK_PERCENT));
}

struct ir_expr *
describe_loop (struct generator *gen, const struct subject *subject,
               struct stage_code *stage, const struct step_code *step,
               int64_t bytes, ir_block *out)
{
  if (!subject_is_forced (subject))
    {
      struct ir_expr *debt = call_runtime (
          "doall_rt_in_debt", ir_word,
          (struct ir_expr *[]){ gen->site, gen->work, nullptr });
      refuse_if (gen, ir_with_const (IR_NE, new_word (&gen->guard, debt), 0),
                 DOALL_RT_THREADS);
    }
  struct callable direct = prepare_stage (gen, gen->work, stage, out);
  struct callable stepper = prepare_function (
      gen, step->body,
      (struct ir_var *[]){ gen->context, subject->loop->var, step->watcher,
                           gen->scratch, nullptr },
      out);
  struct ir_expr *loop = shared_bytes (out, bytes);
  store_field (out, loop, LOOP_FIELD (trips),
               ir_with_const (IR_MAX, subject->loop->to, 0));
  store_field (out, loop, LOOP_FIELD (stage), direct.code);
  store_field (out, loop, LOOP_FIELD (context), direct.context);
  store_field (out, loop, LOOP_FIELD (step), stepper.code);
  store_field (out, loop, LOOP_FIELD (step_context), stepper.context);
  store_field (out, loop, LOOP_FIELD (step_context_bytes),
               ir_number (stepper.context_bytes));
  return loop;
}
