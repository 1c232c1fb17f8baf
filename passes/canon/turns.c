/* Unroll a time loop whose buffers take turns.

   After "t = a; a = b; b = t" nothing says which array a pointer is in.  With
   one copy of the body for each turn, every access has an array again.  */

#include "passes/canon/rebuild.h"

enum
{
  MAX_PERIOD = 3
};

/* The PHI of LOOP whose value PHI takes in the next iteration, or null.  */
static const struct ir_phi *
successor (const struct ir_loop *loop, const struct ir_phi *phi)
{
  struct ir_expr *next = phi->next;
  while (next->op == IR_VAR && next->var->definition)
    next = next->var->definition;
  FOR_EACH (other, loop->phis)
    if (other != phi && ir_is_var (next, other->var))
      return other;
  return nullptr;
}

/* After how many iterations the PHIs that take turns, as swapped pointers do,
   are back in their places.  It is 1 if there are none, and 0 if there are
   others too.  */
static int
find_period (const struct parts *parts)
{
  const struct ir_loop *loop = parts->source->loop;
  int period = 1, turning = 0;
  FOR_EACH (phi, loop->phis)
    {
      int length = 1;
      const struct ir_phi *at = successor (loop, phi);
      for (; at && at != phi && length < MAX_PERIOD; length++)
        at = successor (loop, at);
      if (at != phi)
        continue;
      if (turning++ && length != period)
        return 0;
      period = length;
    }
  return turning == parts->enter.n ? period : 0;
}

/* Bind each PHI to its value after so many STEPS, which leave TURN modulo the
   period.  TURN is -1 if that is not known.  */
static void
bind_phis (struct builder *builder, struct parts *parts, struct ir_expr *steps,
           int turn)
{
  const struct ir_loop *loop = parts->source->loop;
  for (int i = 0; i < loop->phis.n; i++)
    {
      const struct ir_phi *phi = loop->phis.at[i], *at = phi;
      struct ir_expr *value = ir_lookup (&parts->closed_forms, parts->vars[i]);
      if (value)
        value = ir_replace (value, parts->counter, steps);
      for (int k = 0; successor (loop, phi) && k < parts->period; k++)
        {
          struct ir_expr *init = builder_value (builder, at->init);
          if (k == 0 || k == turn)
            value = init;
          else if (turn < 0)
            value = ir_select (
                ir_with_const (
                    IR_EQ, ir_with_const (IR_FLOOR_MOD, steps, parts->period),
                    k),
                init, value);
          at = successor (loop, at);
        }
      ir_bind (&builder->values, phi->var, value);
    }
}

/* Append a loop that does COUNT iterations, a period at a time.  */
static void
unroll (struct builder *builder, struct parts *parts, struct ir_expr *count,
        ir_block *out)
{
  struct ir_loop *around = builder->loop;
  builder->loop = parts->source->loop;
  struct ir_stmt *stmt = ir_add_loop (
      out, builder_var (builder, ir_word, nullptr), ir_number (0),
      ir_with_const (IR_FLOOR_DIV,
                     ir_with_const (IR_ADD, count, parts->period - 1),
                     parts->period),
      1);
  stmt->loop = stmt->var->carried_by = builder->loop;
  stmt->position = stmt->loop->position;
  for (int turn = 0; turn < parts->period; turn++)
    {
      struct ir_expr *steps = ir_with_const (
          IR_ADD, ir_with_const (IR_MUL, ir_read (stmt->var), parts->period),
          turn);
      ir_block *body
          = turn ? &ir_add_if (&stmt->body, ir_binary (IR_LT, steps, count))
                        ->body
                 : &stmt->body;
      forget_cells (builder, parts->source);
      bind_phis (builder, parts, steps, turn);
      builder->swaps = parts->swaps;
      builder->swaps.turn = turn;
      FOR_EACH (inner, parts->source->body)
        if (!is_exit_test (inner))
          rebuild_block (builder, ir_only (inner), body);
    }
  builder->loop = around;
  builder->swaps = (struct swaps){};
  forget_cells (builder, parts->source);
  count = ir_with_const (IR_MAX, count, 0);
  bind_phis (builder, parts, count, -1);
  rebuild_block (builder, parts->source_head, out);
  struct ir_expr *left = ir_with_const (IR_FLOOR_MOD, count, parts->period);
  /* Whole periods store too, so that the guard checks the cells.  */
  for (int turn = 0; parts->swaps.cells.n && turn < parts->period; turn++)
    add_swaps (
        builder, &parts->swaps, turn,
        &ir_add_if (out, ir_binary (IR_AND, ir_with_const (IR_GT, count, 0),
                                    ir_with_const (IR_EQ, left, turn)))
             ->body);
}

bool
unroll_turns (struct builder *builder, struct parts *parts,
              struct ir_expr *count, ir_block *out)
{
  bool unrolls = builder->region->unrolls
                 && parts->source == builder->region->source.at[0]
                 && ir_has_kind (parts->source->body, IR_LOOP);
  parts->period = unrolls ? find_period (parts) : 0;
  if (parts->period == 1)
    parts->period = find_swaps (builder, parts, MAX_PERIOD);
  if (parts->period > 1)
    unroll (builder, parts, count, out);
  return parts->period > 1;
}
