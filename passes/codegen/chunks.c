/* The code of a loop that is cut into chunks.  */

#include "passes/codegen/codegen.h"

enum
{
  LINE_BYTES = 64
};

/* A stage over the loop SOURCE of NODE, whose tile has the RANGE of a
   chunk.  */
static struct stage_code
open_stage (struct generator *gen, const struct plan_node *node,
            const struct ir_stmt *source, struct span *range)
{
  struct stage_code code = line_stage (gen, source->to, true);
  if (!ir_has_kind (source->body, IR_LOOP))
    code.dims[0].quantum = LINE_BYTES / statements_element (node->statements);
  *range = read_box (gen, 0, &code.tile);
  return code;
}

static ir_block *
if_alarm (const struct watch *watch, bool raised, ir_block *out)
{
  return &ir_add_if (out, ir_with_const (raised ? IR_NE : IR_EQ,
                                         load_field (ir_word, watch->alarm, 0),
                                         false))
              ->body;
}

static void
give_up_on_alarm (struct generator *gen, const struct watch *watch,
                  ir_block *out)
{
  out = if_alarm (watch, true, out);
  ir_add_block (out, watch->undo);
  ir_add_stmt (out, IR_RETURN)->value = call_runtime (
      "doall_rt_abandon", ir_word, (struct ir_expr *[]){ gen->team, nullptr });
}

static void
run_scan (struct generator *gen, const struct plan_node *node,
          const struct watch *watch, ir_block *out)
{
  struct span range;
  struct stage_code code = open_stage (gen, node, node->level->stmt, &range);
  add_iterations (node->level->stmt, range, watch->scan, &code.tile);
  run_stage (gen, node, &code, out);
  give_up_on_alarm (gen, watch, out);
}

void
generate_chunks (struct generator *gen, const struct plan_node *node,
                 ir_block *out)
{
  struct span range;
  struct stage_code code = open_stage (gen, node, node->level->stmt, &range);
  struct chunk_code chunk = {};
  generate_nodes (gen, node->children, &chunk.body);
  struct watch watch = watch_accesses (gen, node, &chunk);
  chunk_make_copies (gen, node, range, &chunk);

  if (watch.alarm)
    ir_add_stmt (if_alarm (&watch, true, &code.tile), IR_RETURN);
  ir_add_block (&code.tile, chunk.enter);
  struct ir_stmt *loop
      = add_iterations (node->level->stmt, range, chunk.body, &code.tile);
  loop->independent = !ir_has_kind (loop->body, IR_LOOP)
                      && !ir_has_kind (loop->body, IR_RETURN);
  FOR_EACH (copy, node->carried->copies)
    loop->independent &= !copy->array;
  ir_add_block (&code.tile, chunk.leave);
  if (chunk.merge.n)
    *(watch.alarm ? if_alarm (&watch, false, &code.merge) : &code.merge)
        = chunk.merge;

  ir_add_block (out, chunk.before);
  if (watch.scan.n)
    run_scan (gen, node, &watch, out);
  run_stage (gen, node, &code, out);
  if (watch.alarm && !watch.scan.n)
    give_up_on_alarm (gen, &watch, out);
  ir_add_block (out, chunk.after);
}

/* Row 0 is taken to go on through all the others.  */
void
generate_collapsed (struct generator *gen, const struct plan_node *node,
                    ir_block *out)
{
  const struct level *inner = node->statements.at[0]->place.level;
  struct ir_stmt *outer = inner->parent->stmt, whole = *inner->stmt;
  whole.to = ir_binary (IR_MUL, ir_with_const (IR_MAX, outer->to, 0),
                        ir_with_const (IR_MAX, node->row_length, 0));
  struct span range;
  struct stage_code code = open_stage (gen, node, &whole, &range);
  struct ir_stmt *loop
      = ir_add_loop (&code.tile, whole.var, range.first, range.end, 1);
  loop->position = whole.position;
  loop->independent = true;
  FOR_EACH (statement, node->statements)
    ir_add_block (&loop->body, ir_copy_block (ir_only (statement->stmt)));
  struct ir_map first_row = {};
  ir_bind (&first_row, outer->var, ir_number (0));
  ir_substitute_block (loop->body, &first_row);
  run_stage (gen, node, &code, out);
}
