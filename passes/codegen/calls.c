/* Hand code to the runtime.  The variables that it reads but does not set
   travel in a context, which the driver fills in.  */

#include "passes/codegen/calls.h"

enum
{
  WORD_BYTES = 8
};

struct ir_expr *
new_word (ir_block *out, struct ir_expr *value)
{
  return ir_hold (out, ir_convert (ir_word, value));
}

struct ir_expr *
call_runtime (const char *name, const struct ir_datatype *type,
              struct ir_expr *const *args)
{
  struct ir_callee *callee = NEW (struct ir_callee);
  callee->name = name;
  int n = 0;
  while (args[n])
    n++;
  return ir_call (type ? type : ir_bytes_type (0), callee, n, args);
}

static struct ir_access *
field_access (const struct ir_datatype *type)
{
  return ir_new_access (nullptr, type->bytes < WORD_BYTES ? (int)type->bytes
                                                          : WORD_BYTES);
}

struct ir_expr *
load_field (const struct ir_datatype *type, struct ir_expr *base,
            int64_t offset)
{
  return ir_load (type, field_access (type),
                  ir_with_const (IR_ADD, base, offset));
}

void
store_field (ir_block *out, struct ir_expr *base, int64_t offset,
             struct ir_expr *value)
{
  ir_add_store (out, field_access (value->type),
                ir_with_const (IR_ADD, base, offset), value);
}

struct ir_expr *
local_bytes (int64_t bytes)
{
  return ir_address (ir_new_var (ir_bytes_type (bytes), nullptr));
}

struct ir_expr *
shared_bytes (ir_block *out, int64_t bytes)
{
  return ir_read (ir_add_assign (out, ir_new_var (ir_pointer, nullptr),
                                 local_bytes (bytes))
                      ->var);
}

struct span
read_box (struct generator *gen, int dim, ir_block *out)
{
  int64_t offset = (int64_t)dim * 2 * WORD_BYTES;
  struct ir_expr *first
      = new_word (out, load_field (ir_word, ir_read (gen->box), offset));
  return (struct span){ first,
                        new_word (out, load_field (ir_word, ir_read (gen->box),
                                                   offset + WORD_BYTES)) };
}

struct closure
{
  ir_vars captured;
  struct ir_map offsets;
  int64_t bytes;
  /* Of the function in hand.  */
  struct ir_map known;
  ir_block prologue;
  struct ir_expr *context;
};

static bool
capture (struct ir_expr *expr, void *data)
{
  struct closure *closure = data;
  if (expr->op != IR_VAR || ir_lookup (&closure->known, expr->var))
    return false;
  ir_bind (&closure->known, expr->var, expr);
  if (!ir_lookup (&closure->offsets, expr->var))
    {
      ir_bind (&closure->offsets, expr->var, ir_number (closure->bytes));
      PUSH (closure->captured, expr->var);
      closure->bytes
          += (expr->type->bytes + WORD_BYTES - 1) / WORD_BYTES * WORD_BYTES;
    }
  ir_add_assign (&closure->prologue, expr->var,
                 load_field (expr->type, closure->context,
                             ir_lookup (&closure->offsets, expr->var)->value));
  return false;
}

/* Return the address of a function with BODY and PARAMS, which end with
   null.  */
static struct ir_expr *
close_function (struct generator *gen, struct closure *closure, ir_block body,
                struct ir_var *const *params)
{
  struct ir_function *function = NEW (struct ir_function);
  prune_dead_code (&body, &(struct ir_map){});
  closure->known = (struct ir_map){};
  closure->prologue = (ir_block){};
  for (; *params; params++)
    {
      PUSH (function->params, *params);
      ir_bind (&closure->known, *params, ir_read (*params));
    }
  FOR_EACH_STMT (stmt, body)
    if (stmt->var)
      ir_bind (&closure->known, stmt->var, ir_read (stmt->var));
  ir_any_in_block (body, capture, closure);
  function->body = closure->prologue;
  ir_add_block (&function->body, body);
  PUSH (gen->program->functions, function);

  struct ir_expr *address = ir_node (IR_FUNCTION, ir_pointer, 0, nullptr);
  address->function = function;
  return address;
}

static struct callable
fill_context (const struct closure *closure, struct ir_expr *code,
              ir_block *out)
{
  struct ir_expr *context = local_bytes (closure->bytes + WORD_BYTES);
  FOR_EACH (var, closure->captured)
    {
      int64_t offset = ir_lookup (&closure->offsets, var)->value;
      if (var->type->bytes < WORD_BYTES)
        store_field (out, context, offset, ir_number (0));
      store_field (out, context, offset, ir_read (var));
    }
  return (struct callable){ code, context, closure->bytes };
}

struct callable
prepare_function (struct generator *gen, ir_block body,
                  struct ir_var *const *params, ir_block *out)
{
  struct closure closure = { .context = ir_read (gen->context) };
  struct ir_expr *function = close_function (gen, &closure, body, params);
  return fill_context (&closure, function, out);
}

struct callable
prepare_stage (struct generator *gen, struct ir_expr *work,
               struct stage_code *code, ir_block *out)
{
  struct closure closure = { .context = ir_read (gen->context) };
  struct ir_expr *stage = local_bytes (DIM_FIELD (code->n_dims, parallel));
  store_field (out, stage, STAGE_FIELD (range),
               close_function (gen, &closure, code->range,
                               (struct ir_var *[]){ gen->context, code->dim,
                                                    gen->box, nullptr }));
  struct ir_expr *tile = close_function (
      gen, &closure, code->tile,
      (struct ir_var *[]){ gen->context, gen->box, gen->scratch, gen->slot,
                           nullptr });
  tile->function->is_wide = code->is_wide;
  store_field (out, stage, STAGE_FIELD (tile), tile);
  store_field (out, stage, STAGE_FIELD (merge),
               code->merge.n
                   ? close_function (gen, &closure, code->merge,
                                     (struct ir_var *[]){ gen->context,
                                                          gen->slot, nullptr })
                   : ir_const (ir_pointer, 0));
  store_field (out, stage, STAGE_FIELD (work), work);
  store_field (out, stage, STAGE_FIELD (n_dims), ir_number (code->n_dims));
  for (int dim = 0; dim < code->n_dims; dim++)
    {
      store_field (out, stage, DIM_FIELD (dim, parallel),
                   ir_number (code->dims[dim].parallel));
      store_field (out, stage, DIM_FIELD (dim, size),
                   ir_number (code->dims[dim].size));
      store_field (out, stage, DIM_FIELD (dim, quantum),
                   ir_number (code->dims[dim].quantum));
    }
  return fill_context (&closure, stage, out);
}

void
call_stage (struct generator *gen, struct callable stage, ir_block *out)
{
  struct ir_expr *args[] = { gen->team, stage.code, stage.context, nullptr };
  ir_add_assign (out, nullptr, call_runtime ("doall_rt_run", nullptr, args));
}

void
run_stage (struct generator *gen, const struct plan_node *node,
           struct stage_code *code, ir_block *out)
{
  struct ir_expr *work
      = statements_work (gen->model, node->statements, node->depth);
  call_stage (gen, prepare_stage (gen, work, code, out), out);
}

struct stage_code
line_stage (struct generator *gen, struct ir_expr *length, bool parallel)
{
  struct stage_code code
      = { .dim = ir_new_var (ir_word, nullptr), .n_dims = 1 };
  code.dims[0] = (struct doall_rt_dim){ .parallel = parallel, .quantum = 1 };
  store_field (&code.range, ir_read (gen->box), 0, ir_number (0));
  store_field (&code.range, ir_read (gen->box), ir_word->bytes, length);
  return code;
}

struct ir_stmt *
add_iterations (const struct ir_stmt *source, struct span range, ir_block body,
                ir_block *out)
{
  struct ir_stmt *loop
      = ir_add_loop (out, source->var, range.first, range.end, 1);
  loop->body = body;
  loop->position = source->position;
  return loop;
}
