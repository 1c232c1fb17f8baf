/* "doall gate", and its findings as lines of text.  */

#include "tools/gate/gate.h"

#include "tools/command.h"
#include "tools/input/source.h"
#include "tools/support/escape.h"
#include "tools/support/system.h"

/* A line of a CI job's log must not start with "::", whatever the file.  */
static void
write_text (FILE *out, const struct gate *gate)
{
  FOR_EACH (finding, gate->findings)
    {
      struct message message = finding_message (finding);
      const char *place = as_line (place_text (finding->place));
      fprintf (out, "%s%s: error: %s [%s]\n",
               *skip_blanks (place) == ':' ? "./" : "", place,
               as_line (message.headline), as_line (message.code));
      FOR_EACH (remark, message.remarks)
        fprintf (out, "  - %s\n", remark_text (remark));
      fputc ('\n', out);
    }
}

static void
write_github (FILE *out, const struct gate *gate)
{
  FOR_EACH (finding, gate->findings)
    {
      struct message message = finding_message (finding);
      struct place place = finding->place;
      fprintf (out, "::error file=%s,line=%d,",
               as_github_property (place.file->name), place.line);
      if (place.column)
        fprintf (out, "col=%d,", character_column (place));
      fprintf (out, "title=%s::%s\n",
               as_github_property (FORMAT ("doall: %s", message.code)),
               as_github_message (message_text (&message)));
    }
}

/* The summary goes to standard error where it would spoil the output, or
   where nobody would see it.  */
static void
write_findings (const struct gate *gate, const struct options *options)
{
  FILE *out = output_open (options->output);
  bool json = is_among (options->format, "sarif gitlab");
  (equal (options->format, "sarif")    ? write_sarif
   : equal (options->format, "gitlab") ? write_gitlab
   : equal (options->format, "github") ? write_github
                                       : write_text) (out, gate);
  text_list summary = gate_summary (gate);
  FOR_EACH (line, summary)
    {
      if (!json)
        fprintf (out, "%s\n", as_line (line));
      if (json || options->output)
        fprintf (stderr, "%s\n", as_line (line));
    }
  output_close (out, options->output);
}

/* The new baseline accepts every finding, so an output that was asked for is
   written with none.  */
static void
update_baseline (struct gate *gate, const struct options *options)
{
  const struct program *program = gate->program;
  entries_describe (program, gate->today);
  baseline_write (options->baseline, program->class, gate->today);
  gate->accepted = gate->findings.n;
  gate->findings.n = 0;
  bool asked = options->output || !equal (options->format, "text");
  if (asked)
    write_findings (gate, options);
  else
    {
      FOR_EACH (note, program->notes)
        printf ("note: %s\n", as_line (note));
      puts (summary_text (program));
    }
  int watched = gate->today.n - gate->accepted;
  fprintf (asked ? stderr : stdout,
           "wrote %s: %d finding%s accepted, %d parallel loop%s watched\n",
           as_line (options->baseline), gate->accepted,
           plural (gate->accepted), watched, plural (watched));
}

enum exit_status
run_gate (const struct options *options)
{
  struct gate gate = { .hot = option_number ("--hot", options->hot, 100) / 100,
                       .baseline_path = options->baseline };
  if (options->update_baseline && !options->baseline)
    fail ("--update-baseline needs --baseline FILE");
  if (options->baseline && !options->update_baseline)
    gate.baseline = baseline_read (options->baseline, options->class);
  gate.program = load_program (options);
  gate_judge (&gate);
  if (options->update_baseline)
    update_baseline (&gate, options);
  else
    write_findings (&gate, options);
  return gate.findings.n ? EXIT_FINDINGS : EXIT_PASSED;
}
