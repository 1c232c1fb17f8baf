/* Copy a nest's statements into a region, evaluating them symbolically.

   Integer arithmetic that cannot trap leaves no statement: its value is
   carried forward to its uses, through branches as a select.  That is sound
   because the nest is in SSA form, so the operands still hold there.  Loops
   are finished innermost first, and the closed forms that an inner loop leaves
   behind make induction variables of the outer one.  */

#include "passes/canon/rebuild.h"

/* A larger value is held in a variable.  This keeps every tree that shares
   subtrees cheap to walk.  */
enum
{
  MAX_CARRIED_SIZE = 240
};

struct ir_var *
builder_var (struct builder *builder, const struct ir_datatype *type,
             struct ir_var *origin)
{
  struct ir_var *var = region_new_var (builder->region, type, origin);
  var->defined_in = builder->loop;
  return var;
}

static bool
can_carry (const struct ir_expr *value)
{
  return !value->pinned && value->size <= MAX_CARRIED_SIZE
         && (value->n_args == 0 || ir_is_integral (value->type));
}

static bool
out_of_reach (struct ir_expr *expr, void *builder)
{
  return expr->op == IR_VAR
         && (!expr->var->handle
             || !loop_within (((struct builder *)builder)->outside,
                              expr->var->defined_in));
}

static struct ir_expr *
new_input (struct builder *builder, struct ir_var *origin, void *handle)
{
  struct ir_var *input
      = region_new_var (builder->region, origin->type, origin);
  input->invariant = true;
  input->handle = handle;
  input->is_object = origin->is_object;
  PUSH (builder->region->inputs, input);
  return ir_read (input);
}

/* The value of VAR, which is set before the region.  Looking through its
   definition shows how it is related to the other inputs.  */
static struct ir_expr *
read_input (struct builder *builder, struct ir_var *var)
{
  struct ir_expr *definition = var->definition;
  if (definition && can_carry (definition)
      && loop_within (builder->outside, var->defined_in)
      && !ir_any (definition, out_of_reach, builder))
    {
      struct ir_expr *value = builder_value (builder, definition);
      if (value->size <= MAX_CARRIED_SIZE / 4)
        return value;
    }
  struct region *region = builder->region;
  struct ir_expr *input = new_input (builder, var, var->handle);
  if (!var->usually_one || !region->nest->contiguous)
    return input;
  region->premise
      = ir_binary (IR_AND, region->premise, ir_with_const (IR_EQ, input, 1));
  return ir_const (input->type, 1);
}

static struct ir_expr *
evaluate_node (struct ir_expr *expr, void *data)
{
  struct builder *builder = data;
  if (expr->op != IR_VAR)
    return expr;
  if (!ir_lookup (&builder->values, expr->var))
    ir_bind (&builder->values, expr->var, read_input (builder, expr->var));
  return ir_lookup (&builder->values, expr->var);
}

struct ir_expr *
builder_value (struct builder *builder, struct ir_expr *expr)
{
  return expr ? ir_rewrite (expr, evaluate_node, builder) : nullptr;
}

static struct ir_expr *
cell_of (struct builder *builder, struct ir_var *var)
{
  if (!ir_lookup (&builder->cells, var))
    ir_bind (&builder->cells, var,
             ir_read (builder_var (builder, var->type, var)));
  return ir_lookup (&builder->cells, var);
}

/* Could VALUE be worked out early, given its operands?  */
static bool
is_hoistable (const struct ir_expr *value)
{
  if (!ir_is_integral (value->type) || value->op == IR_CALL
      || value->op == IR_OPAQUE)
    return false;
  for (int i = 0; i < value->n_args; i++)
    if (value->args[i]->pinned || !ir_is_integral (value->args[i]->type))
      return false;
  return true;
}

/* Make an invariant of what STMT loads or divides, if its operands are.  */
static void
try_invariant (struct builder *builder, struct ir_stmt *stmt,
               struct ir_var *origin)
{
  struct ir_expr *value = stmt->value;
  if (origin->unsteady || !is_hoistable (value)
      || !region_is_invariant (value->op == IR_LOAD ? value->args[0] : value))
    return;
  stmt->steady = origin;
  FOR_EACH (earlier, builder->invariants)
    if (ir_equal (earlier->value, value))
      {
        stmt->var = earlier->var;
        return;
      }
  stmt->var->invariant = true;
  PUSH (builder->invariants, stmt);
}

static void
rebuild_assignment (struct builder *builder, struct ir_stmt *source,
                    ir_block *out)
{
  struct ir_var *var = source->var;
  struct ir_expr *value = var && var->is_object
                              ? new_input (builder, var, nullptr)
                              : builder_value (builder, source->value);
  value = read_swapped (&builder->swaps, value);
  bool carried = var && can_carry (value);
  if (!carried || !var->definition)
    {
      struct ir_stmt *stmt = ir_add_assign (out, nullptr, value);
      stmt->position = source->position;
      if (!var)
        return;
      stmt->var = var->definition ? builder_var (builder, var->type, var)
                                  : cell_of (builder, var)->var;
      if (var->definition)
        try_invariant (builder, stmt, var);
      if (!carried)
        value = ir_read (stmt->var);
    }
  ir_bind (&builder->values, var, value);
}

static bool
is_newer (struct ir_expr *expr, void *first)
{
  return expr->op == IR_VAR && !expr->var->invariant
         && expr->var->index >= *(int *)first;
}

static bool
is_phi (struct ir_expr *expr, void *)
{
  return expr->op == IR_VAR && expr->var->carried_by;
}

static bool
is_data (struct ir_expr *expr, void *)
{
  return expr->op == IR_VAR && !expr->var->carried_by && !expr->var->invariant;
}

/* The value that is A if CONDITION holds and B if not, either of which may be
   missing; or null if it has to stay in a variable.  Variables from FIRST on
   were set inside the branches.  An update that depends on data keeps its
   branch, which is how reductions are recognized.  */
static struct ir_expr *
merge (struct ir_expr *condition, struct ir_expr *a, struct ir_expr *b,
       int first)
{
  if (!a || !b)
    return a ? a : b;
  if (a == b)
    return a;
  struct ir_expr *value = ir_select (condition, a, b);
  if (!can_carry (value) || ir_any (value, is_newer, &first)
      || (ir_any (condition, is_data, nullptr)
          && (ir_any (a, is_phi, nullptr) || ir_any (b, is_phi, nullptr))))
    return nullptr;
  return value;
}

static ir_vars
cells_assigned (struct ir_stmt *source)
{
  ir_vars cells = {};
  struct ir_map seen = {};
  FOR_EACH_STMT (stmt, ir_only (source))
    if (stmt->kind == IR_ASSIGN && stmt->var && !stmt->var->definition
        && !ir_lookup (&seen, stmt->var))
      {
        ir_bind (&seen, stmt->var, stmt->value);
        PUSH (cells, stmt->var);
      }
  return cells;
}

static void
rebuild_if (struct builder *builder, struct ir_stmt *source, ir_block *out)
{
  struct ir_stmt *stmt
      = ir_add_if (out, builder_value (builder, source->value));
  stmt->position = source->position;
  int first = builder->region->vars.n;
  ir_vars cells = cells_assigned (source);
  struct ir_expr **saved = NEW_ARRAY (struct ir_expr *, cells.n);
  for (int i = 0; i < cells.n; i++)
    saved[i] = ir_lookup (&builder->values, cells.at[i]);

  rebuild_block (builder, source->body, &stmt->body);
  for (int i = 0; i < cells.n; i++)
    {
      struct ir_expr *before = saved[i];
      saved[i] = ir_lookup (&builder->values, cells.at[i]);
      ir_bind (&builder->values, cells.at[i], before);
    }
  rebuild_block (builder, source->otherwise, &stmt->otherwise);
  for (int i = 0; i < cells.n; i++)
    {
      struct ir_expr *value
          = merge (stmt->value, saved[i],
                   ir_lookup (&builder->values, cells.at[i]), first);
      ir_bind (&builder->values, cells.at[i],
               value ? value : cell_of (builder, cells.at[i]));
    }
}

bool
is_exit_test (const struct ir_stmt *stmt)
{
  return stmt->kind == IR_IF && !stmt->otherwise.n && stmt->body.n == 1
         && stmt->body.at[0]->kind == IR_BREAK;
}

static void
rebuild_body (struct builder *builder, struct parts *parts)
{
  FOR_EACH (stmt, parts->source->body)
    {
      ir_block *out = parts->test.n ? &parts->tail : &parts->head;
      if (parts->source->loop->n_exits == 1 && is_exit_test (stmt))
        out = &parts->test;
      else if (!parts->test.n)
        PUSH (parts->source_head, stmt);
      rebuild_block (builder, ir_only (stmt), out);
    }
}

/* Rebuild the body, and turn each PHI into a closed form or a variable.  */
static void
resolve_phis (struct builder *builder, struct parts *parts, ir_block *out)
{
  struct ir_loop *loop = parts->source->loop;
  struct ir_var **vars = parts->vars
      = NEW_ARRAY (struct ir_var *, loop->phis.n);
  for (int i = 0; i < loop->phis.n; i++)
    {
      vars[i] = builder_var (builder, loop->phis.at[i]->var->type,
                             loop->phis.at[i]->var);
      vars[i]->carried_by = loop;
      ir_bind (&builder->values, loop->phis.at[i]->var, ir_read (vars[i]));
    }
  rebuild_body (builder, parts);

  for (int i = 0; i < loop->phis.n; i++)
    {
      struct ir_expr *init = builder_value (builder, loop->phis.at[i]->init);
      struct ir_expr *next = builder_value (builder, loop->phis.at[i]->next);
      struct ir_expr *closed
          = induction_closed_form (vars[i], init, next, loop, parts->counter);
      if (closed && closed->size <= MAX_CARRIED_SIZE)
        {
          ir_bind (&parts->closed_forms, vars[i], closed);
          ir_add_assign (&parts->inductions, vars[i], closed);
          continue;
        }
      struct ir_var *cell
          = builder_var (builder, vars[i]->type, vars[i]->origin);
      cell->carried_by = loop;
      ir_add_assign (out, cell, init)->position = loop->position;
      ir_add_assign (&parts->enter, vars[i], ir_read (cell))->position
          = loop->position;
      ir_add_assign (&parts->leave, cell, next)->position = loop->position;
    }
  ir_substitute_block (parts->head, &parts->closed_forms);
  ir_substitute_block (parts->test, &parts->closed_forms);
  ir_substitute_block (parts->tail, &parts->closed_forms);
  ir_substitute_block (parts->leave, &parts->closed_forms);
}

/* Move to OUT the loads and divisions that the exit test needs and that do not
   depend on the iteration.  The first iteration would make them anyway.  */
static void
hoist_bounds (struct parts *parts, ir_block *out)
{
  struct ir_loop *loop = parts->source->loop;
  ir_block users = ir_only (parts->test.at[0]), kept = {};
  bool *wanted = NEW_ARRAY (bool, parts->head.n);
  for (int i = parts->head.n; i-- > 0;)
    {
      struct ir_stmt *stmt = parts->head.at[i];
      wanted[i] = stmt->kind == IR_ASSIGN && stmt->var
                  && stmt->var->origin->definition
                  && (stmt->var->invariant || !stmt->var->origin->unsteady)
                  && is_hoistable (stmt->value)
                  && ir_block_mentions (users, stmt->var);
      if (wanted[i])
        PUSH (users, stmt);
    }
  for (int i = 0; i < parts->head.n; i++)
    {
      struct ir_stmt *stmt = parts->head.at[i];
      if (!wanted[i] || expr_varies_in (stmt->value, loop))
        {
          PUSH (kept, stmt);
          continue;
        }
      stmt->steady = stmt->steady ? stmt->steady : stmt->var->origin;
      stmt->loop = loop;
      stmt->var->defined_in = loop->parent;
      PUSH (*out, stmt);
      PUSH (parts->hoisted, stmt);
    }
  parts->head = kept;
}

static struct ir_expr *
find_trip_count (struct parts *parts, ir_block *out)
{
  struct ir_loop *loop = parts->source->loop;
  if (!parts->test.n || loop->uncountable)
    return nullptr;
  hoist_bounds (parts, out);
  parts->notes.assumed = ir_const (ir_bool, true);
  struct ir_expr *count
      = induction_trip_count (ir_unary (IR_NOT, parts->test.at[0]->value),
                              loop, parts->counter, &parts->notes);
  struct ir_expr *assumed = parts->notes.assumed;
  if (!count || ir_is_const (assumed, false)
      || count->size > 4 * MAX_CARRIED_SIZE)
    return nullptr;
  if (!ir_is_const (assumed, true))
    {
      struct ir_stmt *assumption = ir_add_stmt (out, IR_ASSUME);
      assumption->value = assumed;
      assumption->loop = loop;
    }
  return count;
}

/* Each loop around VAR makes its value larger, by a factor if the bounds
   depend on one another.  Past a limit it is assigned to a variable in OUT. */
static void
settle (struct builder *builder, struct ir_var *var, struct parts *parts,
        struct ir_map *counter, ir_block *out)
{
  struct ir_expr *value = ir_lookup (&builder->values, var);
  if (!value)
    return;
  value = ir_substitute (ir_substitute (value, &parts->closed_forms), counter);
  if (value->size > 4 * MAX_CARRIED_SIZE)
    value = ir_read (
        ir_add_assign (out, builder_var (builder, var->type, var), value)
            ->var);
  ir_bind (&builder->values, var, value);
}

/* Give the loop's variables the values that they have when it is left, with
   its counter at LAST.  */
static void
settle_values (struct builder *builder, struct parts *parts,
               struct ir_expr *last, ir_block *out)
{
  struct ir_map counter = {};
  ir_bind (&counter, parts->counter, last);
  FOR_EACH (cell, cells_assigned (parts->source))
    ir_bind (&builder->values, cell, cell_of (builder, cell));
  FOR_EACH_STMT (stmt, ir_only (parts->source))
    {
      if (stmt->var)
        settle (builder, stmt->var, parts, &counter, out);
      if (stmt->kind == IR_LOOP)
        FOR_EACH (phi, stmt->loop->phis)
          settle (builder, phi->var, parts, &counter, out);
    }
}

/* Is the head just the preparation of the test?  */
static bool
tests_at_top (const struct parts *parts)
{
  FOR_EACH_STMT (stmt, parts->head)
    if (stmt->kind == IR_STORE || stmt->kind == IR_LOOP
        || stmt->kind == IR_EFFECT
        || (stmt->value && expr_has_effect (stmt->value)))
      return false;
  return parts->tail.n || !parts->head.n;
}

/* Closed forms use the steps of induction variables, which may be loaded at
   the end of the body.  Move those to the head, with what they need.  Every
   iteration runs the whole tail.  */
static void
load_steps_first (struct parts *parts)
{
  ir_block early = {}, kept = {};
  bool *wanted = NEW_ARRAY (bool, parts->tail.n);
  for (int i = parts->tail.n; i-- > 0;)
    {
      struct ir_stmt *stmt = parts->tail.at[i];
      wanted[i] = stmt->kind == IR_ASSIGN && stmt->steady
                  && stmt->var->invariant
                  && (ir_block_mentions (early, stmt->var)
                      || ir_block_mentions (parts->inductions, stmt->var));
      if (wanted[i])
        PUSH (early, stmt);
    }
  for (int i = 0; i < parts->tail.n; i++)
    if (wanted[i])
      PUSH (parts->head, parts->tail.at[i]);
    else
      PUSH (kept, parts->tail.at[i]);
  parts->tail = kept;
}

void
forget_cells (struct builder *builder, struct ir_stmt *stmt)
{
  FOR_EACH (cell, cells_assigned (stmt))
    {
      ir_bind (&builder->cells, cell, nullptr);
      ir_bind (&builder->values, cell, nullptr);
    }
}

/* Append the pass through the head that ends the loop.  */
static void
repeat_head (struct builder *builder, struct parts *parts, ir_block *out)
{
  FOR_EACH (stmt, parts->enter)
    {
      struct ir_var *var
          = builder_var (builder, stmt->var->type, stmt->var->origin);
      ir_add_assign (out, var, stmt->value)->position = stmt->position;
      ir_bind (&builder->values, var->origin, ir_read (var));
    }
  FOR_EACH (stmt, parts->source_head)
    forget_cells (builder, stmt);
  rebuild_block (builder, parts->source_head, out);
}

static void
rebuild_loop (struct builder *builder, struct ir_stmt *source, ir_block *out)
{
  struct ir_loop *around = builder->loop;
  builder->loop = source->loop;
  struct parts parts = { .source = source,
                         .counter = builder_var (builder, ir_word, nullptr) };
  parts.counter->carried_by = source->loop;
  resolve_phis (builder, &parts, out);
  builder->loop = around;

  struct ir_expr *count = find_trip_count (&parts, out);
  if (source->loop->moves && !count)
    *ir_add_stmt (out, IR_EFFECT)
        = (struct ir_stmt){ .kind = IR_EFFECT,
                            .position = source->position,
                            .text
                            = "a call to memmove whose operands may overlap" };
  struct ir_expr *last
      = count ? ir_with_const (IR_MAX, count, 0) : ir_read (parts.counter);
  bool at_top = count && tests_at_top (&parts);
  if (at_top && unroll_turns (builder, &parts, count, out))
    return;
  if (at_top)
    load_steps_first (&parts);
  struct ir_stmt *stmt
      = ir_add_loop (out, parts.counter, ir_number (0), count, 1);
  stmt->loop = source->loop;
  stmt->start = count ? parts.notes.start : nullptr;
  stmt->position = source->loop->position;
  ir_add_block (&stmt->body, parts.enter);
  ir_add_block (&stmt->body, parts.head);

  ir_block *rest = &stmt->body;
  if (!count)
    ir_add_block (rest, parts.test);
  else if (!at_top)
    {
      stmt->to = ir_with_const (IR_MAX, ir_with_const (IR_ADD, count, 1), 1);
      if (parts.tail.n)
        rest = &ir_add_if (rest,
                           ir_binary (IR_LT, ir_read (parts.counter), count))
                    ->body;
    }
  ir_add_block (rest, parts.tail);
  ir_add_block (rest, parts.leave);

  settle_values (builder, &parts, last, out);
  if (at_top)
    repeat_head (builder, &parts, out);
  /* The last iteration has worked out the next values too.  */
  else if (count && !parts.tail.n)
    FOR_EACH (update, parts.leave)
      FOR_EACH (phi, source->loop->phis)
        if (phi->var == update->var->origin && phi->next->op == IR_VAR
            && phi->next->var->definition
            && phi->next->var->defined_in == source->loop)
          ir_bind (&builder->values, phi->next->var, ir_read (update->var));
}

void
rebuild_block (struct builder *builder, ir_block source, ir_block *out)
{
  FOR_EACH (stmt, source)
    if (stmt->kind == IR_ASSIGN)
      rebuild_assignment (builder, stmt, out);
    else if (stmt->kind == IR_IF)
      rebuild_if (builder, stmt, out);
    else if (stmt->kind == IR_LOOP)
      rebuild_loop (builder, stmt, out);
    else if (!is_swap (&builder->swaps, stmt))
      {
        struct ir_stmt *copy = ir_add_stmt (out, stmt->kind);
        *copy = *stmt;
        copy->value = builder_value (builder, stmt->value);
        copy->address = builder_value (builder, stmt->address);
        if (stmt->var)
          {
            copy->var = builder_var (builder, stmt->var->type, stmt->var);
            ir_bind (&builder->values, stmt->var, ir_read (copy->var));
          }
      }
}

void
region_rebuild (struct region *region)
{
  struct ir_loop *outside = region->source.at[0]->loop->parent;
  struct builder builder
      = { .region = region, .loop = outside, .outside = outside };
  rebuild_block (&builder, region->source, &region->body);
  FOR_EACH (output, region->outputs)
    {
      output->var
          = builder_var (&builder, output->origin->type, output->origin);
      ir_add_assign (&region->body, output->var,
                     builder_value (&builder, ir_read (output->origin)));
    }
}
