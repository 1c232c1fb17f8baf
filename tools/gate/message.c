/* Put findings, and the gate's summary, into words.  */

#include "tools/gate/gate.h"

#include "tools/codes.h"
#include "tools/input/source.h"
#include "tools/support/escape.h"

enum
{
  MAX_REASONS = 4
};

static void
remark (struct message *message, const char *label, const char *text,
        struct place place)
{
  struct remark *added = MAKE (struct remark);
  *added = (struct remark){ label, text ? text : "", place };
  APPEND (message->remarks, added);
}

static void
say (struct message *message, const char *label, const char *text)
{
  remark (message, label, text, (struct place){});
}

static void
say_hint (struct message *message, const char *code, const char *hint)
{
  if (!hint && code_named (code))
    hint = code_named (code)->hint;
  FOR_EACH (known, message->remarks)
    if (equal (known->text, hint))
      return;
  if (hint)
    say (message, "hint", hint);
}

static void
say_reasons (struct message *message, reason_list reasons)
{
  int n = reasons.n < MAX_REASONS ? reasons.n : MAX_REASONS;
  for (int i = 0; i < n; i++)
    {
      const struct reason *reason = reasons.at[i];
      say (message, reason->code, reason->message);
      if (reason->from.file && reason->to.file)
        {
          remark (message, "from", reason->from.text, reason->from);
          remark (message, "to", reason->to.text, reason->to);
        }
      else if (reason->at.file)
        remark (message, "at", nullptr, reason->at);
    }
  if (n < reasons.n)
    say (message, "note",
         FORMAT ("and %d more, which doall report lists", reasons.n - n));
  for (int i = 0; i < n; i++)
    say_hint (message, reasons.at[i]->code, reasons.at[i]->hint);
}

/* Freeing the loop around a sum is usually better than reordering the sum.  */
static void
say_outer_loop (struct message *message, const struct loop *loop)
{
  const struct loop *outer = loop->parent;
  if (equal (message->code, REASSOCIATION) && outer && !outer->parallel
      && !equal (loop_reasons (outer).at[0]->code, REASSOCIATION))
    remark (
        message, "around it",
        FORMAT ("is sequential too: %s", loop_reasons (outer).at[0]->message),
        outer->node.place);
}

static void
describe_dropped (struct message *message, const struct finding *finding)
{
  const struct entry *entry = finding->entry;
  message->code = DROPPED;
  message->headline = FORMAT (
      "hot loop in %s of %s was parallel, and has dropped out of the "
      "analysis",
      entry->function, entry->file);
  say (message, "loop", entry->header);
  if (finding->loop)
    say (message, "note", loop_reasons (finding->loop).at[0]->message);
  say_hint (message, DROPPED, nullptr);
}

struct message
finding_message (const struct finding *finding)
{
  const struct loop *loop = finding->loop;
  const struct entry *entry = finding->entry;
  struct message message
      = { .identity = FORMAT ("%s\n%s\n%s",
                              loop ? loop->node.place.file->name : entry->file,
                              loop ? loop->function : entry->function,
                              loop ? loop_header (loop) : entry->header) };
  if (!loop || (entry && loop->status != LOOP_ANALYZED))
    {
      describe_dropped (&message, finding);
      return message;
    }
  message.code = loop_reasons (loop).at[0]->code;
  message.headline = FORMAT ("hot loop in %s is %s parallel: %s of the work",
                             loop->function, entry ? "no longer" : "not",
                             percent_text (finding->share));
  if (*loop_header (loop))
    say (&message, "loop", loop_header (loop));
  say_reasons (&message, loop_reasons (loop));
  say_outer_loop (&message, loop);
  if (loop->workaround)
    say (&message, "note",
         FORMAT ("doall speeds it up by the %s method, but the dependence "
                 "remains",
                 loop->workaround));
  return message;
}

const char *
remark_text (const struct remark *remark)
{
  return as_line (FORMAT ("%s: %s%s%s", remark->label,
                          remark->place.file ? place_text (remark->place) : "",
                          remark->place.file && *remark->text ? " " : "",
                          remark->text));
}

const char *
message_text (const struct message *message)
{
  const char *text = as_line (message->headline);
  FOR_EACH (remark, message->remarks)
    text = join (text, "\n", remark_text (remark));
  return text;
}

text_list
gate_summary (const struct gate *gate)
{
  const struct program *program = gate->program;
  text_list lines = {};
  FOR_EACH (note, program->notes)
    APPEND (lines, FORMAT ("note: %s", note));
  if (gate->outdated)
    APPEND (
        lines,
        FORMAT ("note: %d loop%s that the baseline accepts %s now parallel "
                "or gone; run with --update-baseline to keep the gain",
                gate->outdated, plural (gate->outdated),
                gate->outdated == 1 ? "is" : "are"));
  APPEND (lines, summary_text (program));
  APPEND (lines,
          FORMAT ("doall gate %s: %d finding%s%s in %d loop%s (class %s, hot "
                  "from %g%%)",
                  gate->findings.n ? "failed" : "passed", gate->findings.n,
                  plural (gate->findings.n),
                  gate->accepted
                      ? FORMAT (" and %d in the baseline,", gate->accepted)
                      : "",
                  program->loops.n, plural (program->loops.n), program->class,
                  100 * gate->hot));
  return lines;
}
