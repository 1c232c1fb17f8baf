/* Speculation: have the runtime run chunks before their turn, and commit them
   in order.

   It needs nothing of the addresses, and pays if the journal costs little
   beside the body.  A scalar that each iteration passes to the next would
   squash them all, unless it is only updated.  */

#include "passes/methods/dynamic.h"

enum
{
  LEAST_WORK = 40,
  /* The most work in a speculative iteration, in percent of a plain one.  */
  MOST_PERCENT = 150
};

struct speculation
{
  const struct subject *subject;
  struct guess *guess;
};

/* Give BODY its own copy of each array that is declared in it.  */
static void
copy_own_arrays (const struct subject *subject, ir_block body)
{
  struct ir_map copies = {};
  FOR_EACH (copy, subject->carried->copies)
    if (copy->kind == COPY_SCOPED)
      ir_bind (&copies, copy->array->base->var,
               local_bytes (copy->array->object_bytes));
  ir_substitute_block (body, &copies);
}

static void
generate (struct generator *gen, void *data, ir_block *out)
{
  const struct speculation *choice = data;
  const struct subject *subject = choice->subject;
  struct guess *guess = choice->guess;
  reserve_bytes (gen, &gen->scratch_bytes, ir_number (DOALL_RT_JOURNAL_BYTES));
  reserve_bytes (gen, &gen->backup_bytes, ir_number (DOALL_RT_PAGES_BYTES));
  ir_block code = {}, direct = {};
  struct cells cells = cells_new (subject, &code);
  ir_add_assign (&code, guess->cells.base->var, cells.base);

  struct stage_code stage = line_stage (gen, subject->loop->to, false);
  add_iterations (subject->loop, read_box (gen, 0, &stage.tile),
                  ir_copy_block (subject->loop->body), &direct);
  cells_load (cells, &stage.tile);
  ir_add_block (&stage.tile, direct);
  cells_store (cells, &stage.tile);
  copy_own_arrays (subject, direct);
  copy_own_arrays (subject, guess->step.body);

  struct ir_expr *loop = describe_loop (gen, subject, &stage, &guess->step,
                                        LOOP_FIELD (probes), &code);
  if (guess->n_updates)
    store_field (
        &code, loop, LOOP_FIELD (update),
        prepare_function (gen, guess->updates,
                          (struct ir_var *[]){ gen->context, guess->index,
                                               guess->address, guess->operands,
                                               nullptr },
                          &code)
            .code);
  run_job (gen, "doall_rt_speculate", loop, &code);
  cells_load (cells, &code);
  replace_loop (subject, code, out);
}

/* Is VAR set whatever branches BLOCK takes, if its loops run at all?  */
static bool
is_always_set (ir_block block, const struct ir_var *var)
{
  FOR_EACH (stmt, block)
    if (stmt->var == var
        || (is_always_set (stmt->body, var)
            && (stmt->kind == IR_LOOP
                || is_always_set (stmt->otherwise, var))))
      return true;
  return false;
}

static bool
always_conflicts (const struct subject *subject)
{
  ir_block body = subject->loop->body;
  FOR_EACH (var, lasting_scalars (subject->model->region, subject->loop->flow))
    if (var_set_has (subject->loop->flow->exposed, var)
        && is_always_set (body, var) && !is_only_updated (body, var))
      return true;
  return false;
}

static struct ir_expr *
pays (const struct subject *subject, const struct guess *guess)
{
  struct ir_expr *work
      = ir_convert (ir_wrapping, subject_iteration_work (subject));
  return ir_binary (
      IR_AND, ir_with_const (IR_GE, work, LEAST_WORK),
      ir_binary (
          IR_LE,
          ir_with_const (IR_MUL, step_work (subject, &guess->step), 100),
          ir_with_const (IR_MUL, work, MOST_PERCENT)));
}

bool
speculation_is_sure (const struct subject *subject)
{
  struct guess *guess = guess_iteration (subject);
  return guess && !guess->loads_results
         && ir_is_const (pays (subject, guess), true);
}

bool
speculation_propose (const struct subject *subject, struct proposal *proposal)
{
  if (!dynamic_is_candidate (subject, LEAST_WORK)
      || (!subject->asked && always_conflicts (subject)))
    return false;
  struct speculation *choice = NEW (struct speculation);
  *choice = (struct speculation){ subject, guess_iteration (subject) };
  if (!choice->guess)
    return false;
  proposal->recipe
      = (struct recipe){ dynamic_is_worthwhile (subject,
                                                pays (subject, choice->guess)),
                         subject_work (subject), false, generate, choice };
  proposal->rewrite = (struct rewrite){
    .methods = METHOD_BIT (METHOD_SPECULATION),
    .description = choice->guess->loads_results
                       ? "threads over speculative chunks, which commit in "
                         "order"
                       : "threads over chunks whose stores and updates commit "
                         "in order"
  };
  return true;
}
