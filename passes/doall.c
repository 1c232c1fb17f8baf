/* Take a nest through the passes: judge every loop for the report, then
   rewrite those that gain by it.  */

#include "passes/analysis/classify.h"
#include "passes/session.h"

static void
analyze_block (struct session *session, ir_block block, int depth)
{
  FOR_EACH (stmt, block)
    {
      bool required
          = stmt->kind == IR_LOOP && stmt->loop->directives & IR_REQUIRE;
      if (stmt->kind == IR_LOOP && stmt->loop->position.file
          && (required || session->options->analyze))
        {
          struct outcome *outcome = NEW (struct outcome);
          *outcome
              = (struct outcome){ stmt->loop,
                                  finding_new (stmt->loop->function,
                                               stmt->loop->position, depth) };
          outcome->finding->handle = stmt->loop->handle;
          classify_loop (session->nest, stmt, outcome->finding);
          PUSH (session->outcomes, outcome);
          PUSH_IN (&findings_pool, session->result.findings, outcome->finding);
        }
      analyze_block (session, stmt->body, depth + (stmt->kind == IR_LOOP));
      analyze_block (session, stmt->otherwise, depth);
    }
}

void
session_record (struct session *session, ir_block source,
                struct rewrite *rewrite, const char *refusal)
{
  FOR_EACH (stmt, source)
    FOR_EACH (outcome, session->outcomes)
      if (stmt->kind == IR_LOOP
          && (rewrite ? loop_within (outcome->loop, stmt->loop)
                      : outcome->loop == stmt->loop))
        {
          outcome->finding->rewrite = rewrite;
          outcome->finding->left_alone = refusal;
        }
}

void
session_dump (const struct session *session, const char *title, ir_block block)
{
  if (!session->options->dump)
    return;
  fprintf (session->options->dump, "\n# %s\n", title);
  ir_print_block (session->options->dump, block, 0);
}

static const char *
why_untried (const struct session *session, const struct ir_loop *loop)
{
  FOR_EACH (inner, session->outcomes)
    if (inner->loop->directives & IR_OFF && loop_within (inner->loop, loop))
      return "doall is turned off for a loop in it";
  return loop->replaceable || loop->n_exits != 1
             ? "it is not parallel"
             : "its exit also leaves the loop around it, or an exception or "
               "jump may pass through it";
}

struct doall_result
doall_process (struct ir_nest *nest, const struct doall_options *options)
{
  struct session session = { .nest = nest, .options = options };
  nest_prepare (nest);
  session_dump (&session, "nest", (ir_block){});
  if (options->dump)
    ir_print_nest (options->dump, nest);
  analyze_block (&session, nest->body, 0);
  if (!options->rewrite)
    return session.result;
  rewrite_block (&session, nest->body);
  FOR_EACH (outcome, session.outcomes)
    if (!outcome->finding->rewrite && !outcome->finding->left_alone)
      outcome->finding->left_alone = why_untried (&session, outcome->loop);
  return session.result;
}
