/* Write the speculative version of a loop's body.

   Its stores, and its loads of what the loop may store, go through the
   runtime's journal.  So do the scalars that outlive an iteration, as cells of
   the driver's.  Whatever depends on such a load is doubtful, and so is all
   that runs under a doubtful condition.  A doubtful address, divisor or loop
   is put to the runtime first, where GCC cannot reason the test away; anything
   else that might trap rules the method out.  */

#include "passes/methods/dynamic.h"

enum
{
  MAX_ACCESS_BYTES = 16,
  MAX_OWN_BYTES = 32768,
  MAX_UPDATES = 1000,
  OPERAND_BYTES = 8,
  TRIPS_PER_POLL = 4096,
  /* Of a call, and of replaying it.  */
  ENTRY_WORK = 24,
  CHECK_WORK = 3
};

struct guesser
{
  const struct subject *subject;
  struct guess *guess;
  struct marks doubts;
  struct ir_map updated; /* The scalars that are only updated.  */
  struct ir_var *fuel;
  bool failed;

  ir_block *out;
  int control; /* Nonzero under a doubtful condition.  */
};

/* A long double or a structure has bytes that a store need not write.  */
static bool
fits_entry (const struct ir_datatype *type)
{
  return type->bytes > 0 && type->bytes <= MAX_ACCESS_BYTES
         && !(type->bytes & (type->bytes - 1)) && type->kind != IR_BYTES
         && (type->kind != IR_FLOAT || type->bytes <= OPERAND_BYTES);
}

static bool
is_doubtful (const struct guesser *guesser, const struct ir_expr *expr)
{
  return marks_of (&guesser->doubts, expr, guesser->control);
}

/* Where the journal takes an access of TYPE at ADDRESS.  EXTRA may be null. */
static struct ir_expr *
enter (struct guesser *guesser, const char *function,
       const struct ir_datatype *type, struct ir_expr *address,
       struct ir_expr *extra)
{
  guesser->failed |= !fits_entry (type);
  return tell_watcher (
      &guesser->guess->step, function, ENTRY_WORK, ir_pointer,
      (struct ir_expr *[]){ address, ir_number (type->bytes), extra, nullptr },
      guesser->out);
}

static struct ir_expr *
confine (struct guesser *guesser, const struct ref *ref,
         struct ir_expr *address)
{
  guesser->failed |= !fits_entry (ref->type);
  return tell_watcher (
      &guesser->guess->step, "doall_rt_confine", CHECK_WORK, ir_pointer,
      (struct ir_expr *[]){ address, ir_number (ref->type->bytes),
                            ref->array->base,
                            ir_number (ref->array->object_bytes), nullptr },
      guesser->out);
}

static struct ir_expr *
doubtful_load (struct guesser *guesser, const struct ir_datatype *type,
               struct ir_expr *address)
{
  struct ir_expr *value = ir_let (
      guesser->out, ir_load (type, ir_new_access (nullptr, 1), address));
  marks_raise (&guesser->doubts, value->var, 1);
  return value;
}

static bool
is_own (const struct guesser *guesser, const struct ref *ref)
{
  return guesser->doubts.contents[ref->array->id] != nullptr;
}

static struct ir_expr *
guard_load (struct guesser *guesser, struct ir_expr *load)
{
  const struct ref *ref = load->access->ref;
  struct ir_expr *address = load->args[0];
  bool wild = is_doubtful (guesser, address),
       is_result = guesser->doubts.of_refs[ref->order];
  if (load->access->by_callee)
    guesser->failed |= wild || is_result || is_own (guesser, ref);
  if (load->access->by_callee || (!wild && !is_result))
    return load;
  guesser->guess->loads_results |= is_result;
  if (!is_result && (is_own (guesser, ref) || ref->array->object_bytes))
    return doubtful_load (guesser, load->type,
                          confine (guesser, ref, address));
  return doubtful_load (guesser, load->type,
                        enter (guesser,
                               wild ? "doall_rt_peek" : "doall_rt_load",
                               load->type, address, nullptr));
}

static struct ir_expr *
guard_division (struct guesser *guesser, struct ir_expr *division)
{
  struct ir_expr *divisor = division->args[1];
  if ((divisor->op == IR_CONST && divisor->value > 0)
      || (!divisor->type->is_signed && !is_doubtful (guesser, divisor)))
    return division;
  guesser->failed |= divisor->type->bytes > ir_word->bytes;
  struct ir_expr *safe = tell_watcher (
      &guesser->guess->step, "doall_rt_divisor", CHECK_WORK, ir_word,
      (struct ir_expr *[]){ ir_convert (ir_word, divisor), nullptr },
      guesser->out);
  marks_raise (&guesser->doubts, safe->var, 1);
  return ir_binary (division->op, division->args[0],
                    ir_convert (divisor->type, safe));
}

static struct ir_expr *
guard_node (struct ir_expr *expr, void *data)
{
  struct guesser *guesser = data;
  if (expr->op == IR_LOAD)
    return guard_load (guesser, expr);
  bool divides = ir_is_division (expr->op) && expr->type->kind != IR_FLOAT;
  bool unsafe = expr->op == IR_CALL
                    ? !expr->callee->is_total
                    : expr->op == IR_OPAQUE && expr->value & IR_OPAQUE_DIVIDES;
  if (!(divides || unsafe) || !is_doubtful (guesser, expr))
    return expr;
  guesser->failed |= unsafe;
  return divides ? guard_division (guesser, expr) : expr;
}

/* EXPR made safe, in a variable if it is more than one.  */
static struct ir_expr *
guarded (struct guesser *guesser, struct ir_expr *expr)
{
  expr = ir_rewrite (expr, guard_node, guesser);
  struct ir_expr *value = ir_let (guesser->out, expr);
  if (value != expr)
    marks_raise (&guesser->doubts, value->var, is_doubtful (guesser, expr));
  return value;
}

/* Put off until the commit VALUE, an update of the cell at ADDRESS by its
   operand OPERAND.  */
static void
defer (struct guesser *guesser, struct ir_expr *address, struct ir_expr *value,
       int operand)
{
  struct guess *guess = guesser->guess;
  const struct ir_datatype *type = value->type;
  struct ir_expr *other = value->args[operand], *parts[2], *noted[2];
  int n = other->op == IR_MUL && type->kind == IR_FLOAT ? 2 : 1;
  for (int i = 0; i < n; i++)
    {
      parts[i] = guarded (guesser, n == 2 ? other->args[i] : other);
      noted[i] = load_field (type, ir_read (guess->operands),
                             (int64_t)i * OPERAND_BYTES);
    }
  struct ir_expr *room = enter (guesser, "doall_rt_update", type, address,
                                ir_number (guess->n_updates));
  for (int i = 0; i < n; i++)
    store_field (guesser->out, room, (int64_t)i * OPERAND_BYTES, parts[i]);

  struct ir_access *access = ir_new_access (nullptr, 1);
  struct ir_expr *args[2];
  args[operand] = n == 2 ? ir_with_args (other, noted) : noted[0];
  args[!operand] = ir_load (type, access, ir_read (guess->address));
  struct ir_stmt *branch = ir_add_if (
      &guess->updates,
      ir_with_const (IR_EQ, ir_read (guess->index), guess->n_updates++));
  ir_add_store (&branch->body, access, ir_read (guess->address),
                ir_with_args (value, args));
  guesser->failed |= guess->n_updates > MAX_UPDATES;
}

static void
write_store (struct guesser *guesser, const struct ir_stmt *store)
{
  const struct ref *ref = store->access->ref;
  const struct ir_datatype *type = store->value->type;
  int operand = update_operand (store->value,
                                ir_load (type, store->access, store->address));
  if (operand >= 0 && !is_own (guesser, ref))
    {
      defer (guesser, guarded (guesser, store->address), store->value,
             operand);
      return;
    }
  struct ir_expr *value = guarded (guesser, store->value),
                 *address = guarded (guesser, store->address);
  if (!is_own (guesser, ref))
    address = enter (guesser, "doall_rt_store", type, address, nullptr);
  else if (is_doubtful (guesser, address))
    address = confine (guesser, ref, address);
  ir_add_store (guesser->out, ir_new_access (nullptr, 1), address, value)
      ->position = store->position;
}

/* A short loop ends of itself, whatever its values.  */
static void
add_poll (struct guesser *guesser, struct ir_stmt *loop)
{
  if (!is_doubtful (guesser, ir_read (loop->var))
      || (loop->to && loop->to->op == IR_CONST && loop->from->op == IR_CONST
          && loop->to->value - loop->from->value <= TRIPS_PER_POLL
          && !ir_has_kind (loop->body, IR_LOOP)))
    return;
  ir_block body = {};
  struct ir_expr *fuel = ir_read (guesser->fuel);
  ir_add_assign (&body, guesser->fuel, ir_with_const (IR_SUB, fuel, 1));
  struct ir_stmt *empty = ir_add_if (&body, ir_with_const (IR_LT, fuel, 0));
  empty->unlikely = true;
  ir_add_assign (&empty->body, guesser->fuel, ir_number (TRIPS_PER_POLL));
  return_if (tell_watcher (&guesser->guess->step, "doall_rt_poll", 0, ir_word,
                           (struct ir_expr *[]){ nullptr }, &empty->body),
             &empty->body);
  ir_add_block (&body, loop->body);
  loop->body = body;
}

static void write_block (struct guesser *guesser, ir_block block, int control,
                         ir_block *out);

static void
write_other (struct guesser *guesser, struct ir_stmt *stmt)
{
  ir_block *out = guesser->out;
  int control = guesser->control;
  int inner = is_doubtful (guesser, stmt->kind == IR_LOOP ? ir_read (stmt->var)
                                                          : stmt->value);
  struct ir_stmt copy = *stmt;
  copy.body = copy.otherwise = (ir_block){};
  copy.start = nullptr;
  ir_rewrite_stmt (&copy, guard_node, guesser);
  write_block (guesser, stmt->body, inner, &copy.body);
  write_block (guesser, stmt->otherwise, inner, &copy.otherwise);
  guesser->out = out;
  guesser->control = control;
  if (stmt->kind == IR_LOOP)
    add_poll (guesser, &copy);
  *ir_add_stmt (out, stmt->kind) = copy;

  struct ir_expr *cell
      = stmt->var ? cell_of (guesser->guess->cells, stmt->var) : nullptr;
  guesser->failed |= cell && stmt->kind != IR_ASSIGN;
  if (cell)
    store_field (
        out, enter (guesser, "doall_rt_store", stmt->var->type, cell, nullptr),
        0, ir_read (stmt->var));
}

static void
write_block (struct guesser *guesser, ir_block block, int control,
             ir_block *out)
{
  guesser->out = out;
  guesser->control = control;
  FOR_EACH (stmt, block)
    if (stmt->kind == IR_STORE)
      write_store (guesser, stmt);
    else if (stmt->var && ir_lookup (&guesser->updated, stmt->var))
      defer (guesser, cell_of (guesser->guess->cells, stmt->var), stmt->value,
             update_operand (stmt->value, ir_read (stmt->var)));
    else
      write_other (guesser, stmt);
}

/* Mark the loads that may see what the loop stores.  */
static void
find_results (struct guesser *guesser)
{
  const struct subject *subject = guesser->subject;
  const struct model *model = subject->model;
  const int64_t *rivals = find_rivals (model);
  struct marks *doubts = &guesser->doubts;
  doubts->of_refs = NEW_ARRAY (int, model->refs.n);
  doubts->contents = NEW_ARRAY (struct ir_var *, model->arrays.n);
  int64_t own_bytes = 0;
  FOR_EACH (copy, subject->carried->copies)
    if (copy->kind == COPY_SCOPED)
      {
        doubts->contents[copy->array->id] = ir_new_var (ir_bool, nullptr);
        own_bytes += copy->array->object_bytes;
        guesser->failed |= rivals[copy->array->id] != 0
                           || !copy->array->object_bytes
                           || own_bytes > MAX_OWN_BYTES;
      }
  FOR_EACH (ref, model->refs)
    doubts->of_refs[ref->order] = rivals[ref->array->id] != 0;
  FOR_EACH (arc, subject->plan->planner.arcs)
    if (arc->common && arc->kind == ARC_RAW && !is_own (guesser, arc->to))
      doubts->of_refs[arc->to->order] = 1;
}

static void
load_scalars (struct guesser *guesser, ir_block body)
{
  struct guess *guess = guesser->guess;
  FOR_EACH (var, guess->cells.vars)
    if (is_only_updated (body, var))
      ir_bind (&guesser->updated, var, ir_read (var));
    else if (var_set_has (guesser->subject->loop->flow->exposed, var))
      {
        struct ir_expr *room = enter (guesser, "doall_rt_load", var->type,
                                      cell_of (guess->cells, var), nullptr);
        ir_add_assign (guesser->out, var, load_field (var->type, room, 0));
        marks_raise (&guesser->doubts, var, 1);
        guess->loads_results = true;
      }
}

struct guess *
guess_iteration (const struct subject *subject)
{
  struct guess *guess = NEW (struct guess);
  *guess = (struct guess){
    .step.watcher = ir_new_var (ir_pointer, "journal"),
    .cells = { lasting_scalars (subject->model->region, subject->loop->flow),
               ir_read (ir_new_var (ir_pointer, nullptr)) },
    .index = ir_new_var (ir_word, nullptr),
    .address = ir_new_var (ir_pointer, nullptr),
    .operands = ir_new_var (ir_pointer, nullptr)
  };
  struct guesser guesser = { .subject = subject,
                             .guess = guess,
                             .fuel = ir_new_var (ir_word, nullptr),
                             .out = &guess->step.body };
  ir_block body = spread_products (subject, subject->loop->body);
  ir_add_assign (guesser.out, guesser.fuel, ir_number (TRIPS_PER_POLL));
  find_results (&guesser);
  load_scalars (&guesser, body);
  marks_spread (&guesser.doubts, body);
  write_block (&guesser, body, 0, &guess->step.body);
  return guesser.failed ? nullptr : guess;
}
