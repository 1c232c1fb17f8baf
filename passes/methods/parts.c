/* Parts of a program that several methods need.  */

#include "passes/methods/subject.h"

static void
copy_replacing (ir_block block, const struct ir_stmt *loop,
                ir_block replacement, ir_block *out)
{
  FOR_EACH (stmt, block)
    if (stmt == loop)
      ir_add_block (out, replacement);
    else
      {
        struct ir_stmt *copy = ir_add_stmt (out, stmt->kind);
        *copy = *stmt;
        copy->body = copy->otherwise = (ir_block){};
        copy_replacing (stmt->body, loop, replacement, &copy->body);
        copy_replacing (stmt->otherwise, loop, replacement, &copy->otherwise);
      }
}

void
replace_loop (const struct subject *subject, ir_block replacement,
              ir_block *out)
{
  copy_replacing (subject->model->region->body, subject->loop, replacement,
                  out);
}

ir_block *
add_while (struct ir_expr *condition, ir_block *out)
{
  struct ir_stmt *loop = ir_add_loop (out, ir_new_var (ir_word, nullptr),
                                      ir_number (0), nullptr, 1);
  ir_add_stmt (&ir_add_if (&loop->body, ir_unary (IR_NOT, condition))->body,
               IR_BREAK);
  return &loop->body;
}

struct ir_expr *
quotient_up (struct ir_expr *a, struct ir_expr *b)
{
  return ir_binary (IR_DIV,
                    ir_with_const (IR_SUB, ir_binary (IR_ADD, a, b), 1), b);
}

struct ir_expr *
team_workers (struct generator *gen, ir_block *out)
{
  return new_word (out,
                   call_runtime ("doall_rt_workers", ir_word,
                                 (struct ir_expr *[]){ gen->team, nullptr }));
}

void
run_job (struct generator *gen, const char *function, struct ir_expr *job,
         ir_block *out)
{
  ir_add_assign (
      out, nullptr,
      call_runtime (function, nullptr,
                    (struct ir_expr *[]){ gen->team, job, nullptr }));
}

void
add_chunk (struct generator *gen, struct carried *carried, struct span range,
           struct chunk_code *chunk, struct stage_code *stage)
{
  struct plan_node node
      = { .kind = PLAN_CHUNKS, .level = carried->loop, .carried = carried };
  chunk_make_copies (gen, &node, range, chunk);
  ir_add_block (&stage->tile, chunk->enter);
  ir_add_block (&stage->tile, chunk->body);
  ir_add_block (&stage->tile, chunk->leave);
  stage->merge = chunk->merge;
}

struct cells
cells_new (const struct subject *subject, ir_block *out)
{
  struct cells cells
      = { lasting_scalars (subject->model->region, subject->loop->flow),
          nullptr };
  cells.base
      = shared_bytes (out, (int64_t)cells.vars.n * PROGRAM_OUTPUT_BYTES + 1);
  cells_store (cells, out);
  return cells;
}

struct ir_expr *
cell_of (struct cells cells, const struct ir_var *var)
{
  for (int i = 0; i < cells.vars.n; i++)
    if (cells.vars.at[i] == var)
      return ir_with_const (IR_ADD, cells.base,
                            (int64_t)i * PROGRAM_OUTPUT_BYTES);
  return nullptr;
}

void
cells_load (struct cells cells, ir_block *out)
{
  FOR_EACH (var, cells.vars)
    ir_add_assign (out, var, load_field (var->type, cell_of (cells, var), 0));
}

void
cells_store (struct cells cells, ir_block *out)
{
  FOR_EACH (var, cells.vars)
    store_field (out, cell_of (cells, var), 0, ir_read (var));
}
