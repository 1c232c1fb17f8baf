/* Write the driver of a program, and decide when it is worth calling.  */

#include "passes/codegen/codegen.h"

enum
{
  BUDGET = 8000000,
  ALIGN = 64
};

struct ir_expr *
reserve_bytes (struct generator *gen, struct ir_expr **total,
               struct ir_expr *bytes)
{
  struct ir_expr *offset = *total;
  bytes = ir_with_const (IR_MIN, ir_with_const (IR_MAX, bytes, 0),
                         INT64_C (1) << 52);
  *total = new_word (
      &gen->guard,
      ir_binary (IR_ADD, offset,
                 ir_with_const (IR_AND,
                                ir_with_const (IR_ADD, bytes, ALIGN - 1),
                                -ALIGN)));
  return offset;
}

/* Copy those parts of BLOCK that lead to NODE's statements.  If NODE is a
   loop, it gets BODY.  */
static void
copy_as_written (ir_block block, const struct plan_node *node, ir_block body,
                 ir_block *out)
{
  FOR_EACH (stmt, block)
    {
      bool whole = false;
      FOR_EACH (statement, node->statements)
        whole |= statement->stmt == stmt;
      if (whole)
        {
          ir_add_block (out, ir_copy_block (ir_only (stmt)));
          continue;
        }
      struct ir_stmt shell = *stmt;
      shell.body = shell.otherwise = (ir_block){};
      if (node->level && stmt == node->level->stmt)
        shell.body = body;
      else
        copy_as_written (stmt->body, node, body, &shell.body);
      copy_as_written (stmt->otherwise, node, body, &shell.otherwise);
      if (shell.body.n || shell.otherwise.n)
        *ir_add_stmt (out, stmt->kind) = shell;
    }
}

static void
generate_as_written (struct generator *gen, const struct plan_node *node,
                     ir_block *out)
{
  if (!node->statements.n)
    return;
  struct level *around
      = level_at (statements_level (node->statements), node->depth);
  ir_block body = {};
  generate_nodes (gen, node->children, &body);
  copy_as_written (around ? around->stmt->body : gen->model->region->body,
                   node, body, out);
}

void
generate_nodes (struct generator *gen, plan_list nodes, ir_block *out)
{
  FOR_EACH (node, nodes)
    if (node->row_length)
      generate_collapsed (gen, node, out);
    else if (node->kind == PLAN_STAGE)
      generate_stage (gen, node, out);
    else if (node->kind == PLAN_CHUNKS)
      generate_chunks (gen, node, out);
    else if (node->kind == PLAN_INLINE)
      generate_band (gen, node->bands.at[0],
                     (struct span[BAND_MAX_DIMS]){ { 0 } },
                     (int64_t[BAND_MAX_DIMS]){}, out);
    else
      generate_as_written (gen, node, out);
}

static bool
is_not_input (struct ir_expr *expr, void *)
{
  return expr->op == IR_VAR && !expr->var->handle;
}

/* TEST as the user's function can make it, or true if it cannot.  */
static struct ir_expr *
before_driver (const struct generator *gen, struct ir_expr *test)
{
  struct ir_map loads = {};
  FOR_EACH (step, gen->model->steps)
    if (step->kind == STEP_PRELOAD
        && (!step->set
            || isl_set_plain_is_universe (step->set) == isl_bool_true))
      ir_bind (&loads, step->var, ir_substitute (step->value, &loads));
  test = ir_substitute (test, &loads);
  return gen->options->stats || ir_any (test, is_not_input, nullptr)
             ? ir_const (ir_bool, true)
             : test;
}

static bool
gains_on_one_thread (plan_list nodes)
{
  FOR_EACH (node, nodes)
    {
      if (gains_on_one_thread (node->children))
        return true;
      FOR_EACH (band, node->bands)
        if (band->blocking || band->planes || band->vectorizes
            || band->reordered)
          return true;
      /* The result must not depend on the number of threads.  */
      if (node->carried)
        FOR_EACH (copy, node->carried->copies)
          if (copy->reassociates)
            return true;
    }
  return false;
}

/* GCC takes sin and others never to set errno, but libm lets them.  */
static bool
is_call (struct ir_expr *expr, void *)
{
  return expr->op == IR_CALL;
}

static struct ir_expr *
enter_flags (const struct generator *gen, const struct recipe *recipe)
{
  bool errors = ir_any_in_block (gen->model->region->body, is_call, nullptr);
  int mode = gen->options->threshold == 0  ? DOALL_RT_FORCED
             : recipe->gains_on_one_thread ? 0
                                           : DOALL_RT_NEEDS_THREADS;
  return ir_number (mode | (errors ? DOALL_RT_ERRNO : 0));
}

static void
return_word (ir_block *out, int64_t value)
{
  ir_add_stmt (out, IR_RETURN)->value = ir_number (value);
}

/* The guard has measured them from address 0.  */
static void
place_own_arrays (struct generator *gen, ir_block *out)
{
  FOR_EACH (array, gen->model->arrays)
    if (array->refs.at[0]->access->alias_class == IR_OWN_CLASS)
      {
        if (!array->footprint)
          {
            gen->refusal = "the values of a scalar do not fit an array";
            return;
          }
        struct span extent = measure_array (gen, array);
        struct ir_expr *offset
            = reserve_bytes (gen, &gen->backup_bytes,
                             ir_binary (IR_SUB, extent.end, extent.first));
        struct ir_expr *area
            = call_runtime ("doall_rt_backup_area", ir_pointer,
                            (struct ir_expr *[]){ gen->team, nullptr });
        ir_add_assign (out, array->base->var,
                       ir_binary (IR_ADD, area,
                                  ir_binary (IR_SUB, offset, extent.first)));
      }
}

static void
generate_driver (struct generator *gen, const struct recipe *recipe)
{
  const struct region *region = gen->model->region;
  struct ir_function *driver = NEW (struct ir_function);
  driver->returns = true;
  for (int i = 0; i < PROGRAM_FIXED_PARAMS; i++)
    PUSH (driver->params, ir_new_var (ir_pointer, nullptr));
  gen->site = ir_read (driver->params.at[0]);
  if (gen->options->stats)
    ir_add_assign (&gen->guard, nullptr,
                   call_runtime ("doall_rt_watch", nullptr,
                                 (struct ir_expr *[]){
                                     gen->site, ir_read (driver->params.at[1]),
                                     nullptr }));
  FOR_EACH (base, region->expanded)
    ir_add_assign (&gen->guard, base, ir_const (ir_pointer, 0));
  generate_invariants (gen);
  refuse_if (gen, ir_unary (IR_NOT, recipe->worthwhile), DOALL_RT_WORK);
  if (gen->options->needs_avx2)
    refuse_unless (gen, "doall_rt_has_avx2", DOALL_RT_PROCESSOR);
  gen->work = new_word (&gen->guard, recipe->work);
  generate_memory_checks (gen);

  ir_block body = {};
  ir_block *first = &ir_add_if (&body, ir_const (ir_bool, true))->body;
  recipe->generate (gen, recipe->data, &body);
  place_own_arrays (gen, first);
  struct ir_expr *args[] = { gen->team,          gen->site,
                             gen->work,          enter_flags (gen, recipe),
                             gen->scratch_bytes, gen->slot_bytes,
                             gen->backup_bytes,  nullptr };
  struct ir_expr *entered
      = new_word (&gen->guard, call_runtime ("doall_rt_enter", ir_word, args));
  return_word (
      &ir_add_if (&gen->guard, ir_with_const (IR_EQ, entered, 0))->body, 0);
  ir_add_assign (&body, nullptr,
                 call_runtime ("doall_rt_leave", nullptr,
                               (struct ir_expr *[]){ gen->team, nullptr }));
  FOR_EACH (output, region->outputs)
    {
      store_field (&body, ir_read (driver->params.at[2]),
                   (int64_t)gen->program->outputs.n * PROGRAM_OUTPUT_BYTES,
                   ir_read (output->var));
      PUSH (gen->program->outputs, output->origin);
    }
  return_word (&body, 1);

  driver->body = gen->guard;
  ir_add_block (&driver->body, body);
  struct ir_map needed = {};
  prune_dead_code (&driver->body, &needed);
  FOR_EACH (input, region->inputs)
    if (ir_lookup (&needed, input))
      {
        PUSH (driver->params, input);
        PUSH (gen->program->inputs, input);
      }
  PUSH (gen->program->functions, driver);
}

struct program *
generate_recipe (struct plan *plan, const struct recipe *recipe)
{
  struct model *model = plan->planner.model;
  struct generator gen
      = { .model = model,
          .plan = plan,
          .options = plan->planner.options,
          .program = NEW (struct program),
          .team = local_bytes (ir_word->bytes * DOALL_RT_TEAM_WORDS),
          .scratch_bytes = ir_number (0),
          .slot_bytes = ir_number (0),
          .backup_bytes = ir_number (0),
          .begins = NEW_ARRAY (struct ir_expr *, model->arrays.n),
          .ends = NEW_ARRAY (struct ir_expr *, model->arrays.n),
          .context = ir_new_var (ir_pointer, "context"),
          .box = ir_new_var (ir_pointer, "box"),
          .scratch = ir_new_var (ir_pointer, "scratch"),
          .slot = ir_new_var (ir_pointer, "slot") };
  if (ir_is_const (recipe->worthwhile, false))
    {
      plan->refusal = "it has too little work";
      return nullptr;
    }
  model_set_budget (model, BUDGET);
  generate_driver (&gen, recipe);
  gen.program->worthwhile
      = ir_binary (IR_AND, model->region->premise,
                   before_driver (&gen, recipe->worthwhile));
  gen.program->first = model->region->source.at[0]->loop;
  gen.program->last
      = model->region->source.at[model->region->source.n - 1]->loop;
  if (!model_failed (model) && !gen.refusal)
    return gen.program;
  plan->refusal
      = gen.refusal ? gen.refusal : "writing its loops ran out of its budget";
  return nullptr;
}

/* Is PLAN one loop as written, which GCC can vectorize as well by itself?  */
static bool
only_adds_threads (const struct plan *plan)
{
  const struct model *model = plan->planner.model;
  FOR_EACH (step, model->steps)
    if (step->kind == STEP_PRELOAD)
      return false;
  return plan->planner.options->as_vectorized && model->levels.n == 1
         && plan->methods == METHOD_BIT (METHOD_DOALL)
         && plan->nodes.at[0]->kind == PLAN_STAGE
         && !ir_has_kind (model->region->body, IR_IF);
}

static void
generate_plan (struct generator *gen, void *plan, ir_block *out)
{
  generate_nodes (gen, ((struct plan *)plan)->nodes, out);
}

struct program *
generate_program (struct plan *plan)
{
  struct recipe recipe
      = { plan_is_worthwhile (plan), plan_work (plan),
          gains_on_one_thread (plan->nodes) && !only_adds_threads (plan),
          generate_plan, plan };
  return generate_recipe (plan, &recipe);
}
