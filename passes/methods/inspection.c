/* Inspection: have the runtime map the dependences between chunks from their
   addresses, and then run the chunks as a graph.

   It pays if the addresses cost little beside the body.  A sparse kernel in
   floating point may pay too, since it tends to run many times with the same
   indexes, and its map is kept.  Where the loop only adds to its results and
   never reads them, speculation does better: no chunk waits for another.  */

#include "passes/methods/dynamic.h"

enum
{
  /* The work of an iteration, in multiples of that of its slice.  */
  LEAST_RATIO = 3,
  /* And in units, if the map is kept.  */
  LEAST_WORK = 12
};

#define PROBE_FIELD(index, field)                                             \
  (LOOP_FIELD (probes)                                                        \
   + (int64_t)((index) * sizeof (struct doall_rt_probe)                       \
               + offsetof (struct doall_rt_probe, field)))

struct inspection
{
  const struct subject *subject;
  struct carried *carried;
  struct slice *slice;
};

static void
describe_probes (const struct slice *slice, struct ir_expr *loop,
                 ir_block *out)
{
  store_field (out, loop, LOOP_FIELD (keeps_map),
               ir_number (slice->keeps_map));
  store_field (out, loop, LOOP_FIELD (tracked), ir_number (slice->tracked));
  store_field (out, loop, LOOP_FIELD (n_probes), ir_number (slice->probes.n));
  for (int i = 0; i < slice->probes.n; i++)
    {
      struct doall_rt_probe probe = slice->probes.at[i];
      store_field (out, loop, PROBE_FIELD (i, array), ir_number (probe.array));
      store_field (out, loop, PROBE_FIELD (i, bytes), ir_number (probe.bytes));
      store_field (out, loop, PROBE_FIELD (i, flags), ir_number (probe.flags));
      store_field (out, loop, PROBE_FIELD (i, rivals),
                   ir_number (probe.rivals));
    }
}

static void
generate (struct generator *gen, void *data, ir_block *out)
{
  const struct inspection *choice = data;
  const struct subject *subject = choice->subject;
  struct stage_code stage = line_stage (gen, subject->loop->to, false);
  struct span range = read_box (gen, 0, &stage.tile);
  struct chunk_code chunk = {};
  add_iterations (subject->loop, range, ir_copy_block (subject->loop->body),
                  &chunk.body);
  add_chunk (gen, choice->carried, range, &chunk, &stage);

  ir_block code = chunk.before;
  struct ir_expr *loop
      = describe_loop (gen, subject, &stage, &choice->slice->step,
                       PROBE_FIELD (choice->slice->probes.n, array), &code);
  describe_probes (choice->slice, loop, &code);
  run_job (gen, "doall_rt_inspect", loop, &code);
  ir_add_block (&code, chunk.after);
  replace_loop (subject, code, out);
}

static bool
computes_in_floats (struct ir_expr *expr, void *)
{
  return expr->type->kind == IR_FLOAT && expr->op >= IR_ADD
         && expr->op <= IR_DIV;
}

static struct ir_expr *
pays (const struct subject *subject, const struct slice *slice)
{
  struct ir_expr *work = subject_iteration_work (subject);
  if (slice->keeps_map
      && ir_any_in_block (subject->loop->body, computes_in_floats, nullptr))
    return ir_with_const (IR_GE, work, LEAST_WORK);
  return ir_binary (
      IR_GE, ir_convert (ir_wrapping, work),
      ir_with_const (IR_MUL, step_work (subject, &slice->step), LEAST_RATIO));
}

/* An array that is summed into is tracked like any other.  */
static struct carried *
exact_copies (const struct subject *subject)
{
  struct carried *carried = NEW (struct carried);
  carried->loop = subject->level;
  FOR_EACH (copy, subject->carried->copies)
    if (copy_is_exact (copy))
      PUSH (carried->copies, copy);
  return carried;
}

static bool
has_doubts (const struct subject *subject)
{
  FOR_EACH (arc, subject->carried->arcs)
    if (!arc->certain)
      return true;
  FOR_EACH (copy, subject->carried->copies)
    if (!copy_is_exact (copy))
      return true;
  return false;
}

bool
inspection_propose (const struct subject *subject, struct proposal *proposal)
{
  FOR_EACH (copy, subject->carried->copies)
    if (copy->var && !copy_is_exact (copy))
      return false;
  if (subject->carried->scalars.n || (!subject->asked && !has_doubts (subject))
      || !dynamic_is_candidate (subject, LEAST_WORK))
    return false;
  struct inspection *choice = NEW (struct inspection);
  choice->subject = subject;
  choice->carried = exact_copies (subject);
  choice->slice = slice_addresses (subject, choice->carried);
  if (!choice->slice || (!subject->asked && speculation_is_sure (subject)))
    return false;
  proposal->recipe
      = (struct recipe){ dynamic_is_worthwhile (subject,
                                                pays (subject, choice->slice)),
                         subject_work (subject), false, generate, choice };
  proposal->rewrite = (struct rewrite){
    .methods = METHOD_BIT (METHOD_INSPECTION),
    .description = choice->slice->keeps_map
                       ? "threads over a graph of chunks, mapped from the "
                         "addresses and kept while the indexes stay the same"
                       : "threads over a graph of chunks, mapped from the "
                         "addresses"
  };
  return true;
}
