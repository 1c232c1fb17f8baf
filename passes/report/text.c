/* Write the report for people.  */

#include "passes/report/report.h"

#include "passes/support/text.h"

#include <inttypes.h>
#include <string.h>

enum
{
  /* Of the dependences within an iteration, unless details are asked for.  */
  MAX_HARMLESS = 8
};

#define INDENT "       "

static const char *
join (const char *list, const char *separator, const char *item)
{
  return text_join (&findings_pool, list, separator, item);
}

static const char *
class_names (unsigned classes, const char *separator)
{
  const char *names = nullptr;
  for (int index = 0; index < N_CLASSES; index++)
    if (classes & CLASS_BIT (index))
      names = join (names, separator, class_keys[index]);
  return names;
}

static const char *
verdict (const struct finding *finding)
{
  unsigned classes = finding_classes (finding);
  return classes ? KEEP ("PARALLEL(%s)", class_names (classes, ","))
                 : "SEQUENTIAL";
}

static const char *
entry_verdict (const struct entry *entry)
{
  return entry->finding                    ? verdict (entry->finding)
         : entry->status == STATUS_REMOVED ? "REMOVED"
                                           : "DEFERRED";
}

static const char *
list_mentions (mention_list mentions, const char *home)
{
  const char *list = mention_text (mentions.at[0], home);
  for (int i = 1; i < mentions.n; i++)
    list = join (list, ", ", mention_text (mentions.at[i], home));
  return list;
}

const char *
reason_message (const struct reason *reason, const char *home)
{
  const char *message = reason->message;
  for (int i = 1; i < reason->chain.n; i++)
    message = join (message, i == 1 ? ", which leads to " : ", then ",
                    mention_text (reason->chain.at[i], home));
  return message;
}

const char *
entry_summary (const struct entry *entry)
{
  const struct finding *finding = entry->finding;
  if (!finding)
    return join (entry_verdict (entry), ", ", entry->note);
  if (finding->rewrite)
    return KEEP ("%s, rewritten: %s", verdict (finding),
                 finding->rewrite->description);
  FOR_EACH (reason, finding->reasons)
    if (reason->classes & CLASS_BIT (CLASS_MISM))
      return KEEP ("%s, %s: %s", verdict (finding),
                   reason_entry (reason->code)->code,
                   reason_message (reason, finding->position.file));
  return finding->left_alone ? KEEP ("%s, left alone: %s", verdict (finding),
                                     finding->left_alone)
                             : verdict (finding);
}

static const char *
describe_distribution (const struct condition *condition)
{
  if (!condition->dimension)
    return join (condition->variable, " ", "replicated");
  const char *text = join (condition->variable, " ", "in blocks");
  if (condition->dimension > 1)
    text = KEEP ("%s along dimension %d", text, condition->dimension - 1);
  if (!condition->halo[0] && !condition->halo[1])
    return text;
  return KEEP ("%s with halo [%" PRId64 ", %" PRId64 "]", text,
               condition->halo[0], condition->halo[1]);
}

static const char *
describe_reorder (const struct condition *condition, const char *home)
{
  const char *text = nullptr;
  if (condition->temporaries.n)
    text = KEEP ("read %s into %s ahead of %s",
                 list_mentions (condition->temporaries, home),
                 condition->temporaries.n > 1 ? "temporaries" : "a temporary",
                 condition->temporaries.n > 1 ? "the stores that change them"
                                              : "the store that changes it");
  if (condition->order.n)
    text = join (text, "; ",
                 KEEP ("store in the order %s",
                       list_mentions (condition->order, home)));
  return text ? text : "statements in another order";
}

static const char *
describe (const struct condition *condition, const char *home)
{
  switch (condition->kind)
    {
    case CONDITION_PRIVATIZATION:
      return KEEP ("%s%s", condition->variable,
                   condition->last_value ? ", keeping its last value" : "");
    case CONDITION_REDUCTION:
      return KEEP ("%s with %s%s", condition->variable, condition->text,
                   condition->reassociates ? ", which reassociates" : "");
    case CONDITION_DISTRIBUTION:
      return describe_distribution (condition);
    case CONDITION_RUNTIME_CHECK:
      return condition->text;
    case CONDITION_REORDER:
      return describe_reorder (condition, home);
    default:
      return "assignments under a condition";
    }
}

static void
write_conditions (FILE *out, const struct finding *finding,
                  enum condition_kind kind)
{
  unsigned classes = 0, parallel = finding_classes (finding);
  FOR_EACH (condition, finding->conditions)
    if (condition->kind == kind)
      classes |= condition->classes & parallel;
  if (!classes)
    return;
  fprintf (out, INDENT "%s%s %s",
           classes == parallel ? "" : class_names (classes, ", "),
           classes == parallel       ? "needs"
           : classes & (classes - 1) ? " need"
                                     : " needs",
           condition_keys[kind]);
  int count = 0;
  FOR_EACH (condition, finding->conditions)
    if (condition->kind == kind && condition->classes & parallel)
      fprintf (out, "%s%s", count++ ? "; " : ": ",
               describe (condition, finding->position.file));
  fputc ('\n', out);
}

/* As ", distance (0, 1), direction (=, <)".  */
static void
write_vectors (FILE *out, const struct dependence *dependence)
{
  fputs (", distance (", out);
  for (int i = 0; i < dependence->distances.n; i++)
    if (dependence->distances.at[i].constant)
      fprintf (out, "%s%" PRId64, i ? ", " : "",
               dependence->distances.at[i].value);
    else
      fprintf (out, "%s*", i ? ", " : "");
  fputs ("), direction (", out);
  for (int i = 0; i < dependence->distances.n; i++)
    fprintf (out, "%s%s", i ? ", " : "",
             dependence->distances.at[i].direction);
  fputc (')', out);
}

static void
write_reasons (FILE *out, const struct finding *finding)
{
  VEC (const char *) hints = {};
  FOR_EACH (reason, finding->reasons)
    {
      fputs (INDENT, out);
      if (reason->classes != ALL_CLASSES)
        fprintf (out, "not %s: ", class_names (reason->classes, ", "));
      fprintf (out, "%s: %s", reason_entry (reason->code)->code,
               reason_message (reason, finding->position.file));
      if (reason->dependence)
        write_vectors (out, reason->dependence);
      fputc ('\n', out);
      bool known = false;
      FOR_EACH (hint, hints)
        known |= strcmp (hint, reason_hint (reason)) == 0;
      if (!known)
        PUSH_IN (&findings_pool, hints, reason_hint (reason));
    }
  FOR_EACH (hint, hints)
    fprintf (out, INDENT "hint: %s\n", hint);
}

/* The reasons and conditions tell of the carried dependences that matter, and
   "x += y" needs no telling.  */
static bool
is_notable (const struct dependence *arc)
{
  return !arc->carried && strcmp (arc->kind, "RAR") != 0
         && compare_positions (arc->from.position, arc->to.position) != 0;
}

static void
write_dependences (FILE *out, const struct finding *finding, bool details)
{
  int count = 0;
  const char *home = finding->position.file;
  FOR_EACH (arc, finding->dependences)
    {
      if (!details && (!is_notable (arc) || ++count > MAX_HARMLESS))
        continue;
      fprintf (out, INDENT "%s%s %s: %s then %s",
               arc->certain ? "" : "possible ", arc->kind,
               arc->carried ? "carried" : "within an iteration",
               mention_text (arc->from, home), mention_text (arc->to, home));
      if (details)
        write_vectors (out, arc);
      fputc ('\n', out);
    }
  if (finding->sampled)
    fputs (INDENT "it has too many dependences to list them all\n", out);
  else if (count > MAX_HARMLESS)
    fprintf (out, INDENT "and %d more within an iteration\n",
             count - MAX_HARMLESS);
}

static bool
copies_differ (const struct entry *entry)
{
  const struct finding *first = entry->copies.at[0];
  FOR_EACH (copy, entry->copies)
    if (finding_classes (copy) != finding_classes (first)
        || !copy->rewrite != !first->rewrite)
      return true;
  return false;
}

static void
write_copies (FILE *out, const struct entry *entry)
{
  const char *home = entry->loop->position.file;
  fprintf (out, INDENT "its %d copies differ:\n", entry->copies.n);
  FOR_EACH (copy, entry->copies)
    {
      fprintf (out, INDENT "  %s", copy->function);
      if (copy->call.text)
        fprintf (out, " inlined into %s", mention_text (copy->call, home));
      fprintf (out, ": %s%s", verdict (copy),
               copy->rewrite ? ", rewritten" : "");
      FOR_EACH (reason, copy->reasons)
        if (entry_sometimes_lacks (entry, reason))
          fprintf (out, "; %s", reason->message);
      fputc ('\n', out);
    }
}

static void
write_outline (FILE *out, const struct outline *outline, bool details)
{
  if (outline->steps && outline->iterations)
    fprintf (out, INDENT "takes %s step%s for %s iterations\n", outline->steps,
             strcmp (outline->steps, "1") == 0 ? "" : "s",
             outline->iterations);
  for (int i = 0; i < outline->guard.n; i++)
    fprintf (out, "%s%s%s", i ? "; " : INDENT "guard: ", outline->guard.at[i],
             i + 1 == outline->guard.n ? "\n" : "");
  for (int row = 0; details && row < outline->n_rows; row++)
    {
      fprintf (out, INDENT "schedule row %d:", row + 1);
      for (int loop = 0; loop < outline->loops.n; loop++)
        fprintf (out, " %" PRId64,
                 outline->schedule[row * outline->loops.n + loop]);
      fputc ('\n', out);
    }
}

/* The first entry up to ENTRY in a run of those with its rewrite.  */
static const struct entry *
start_of_rewrite (const struct report *report, const struct entry *entry)
{
  while (entry->number > 1)
    {
      const struct entry *before = report->entries.at[entry->number - 2];
      if (!before->finding
          || before->finding->rewrite != entry->finding->rewrite)
        break;
      entry = before;
    }
  return entry;
}

static void
write_fate (FILE *out, const struct report *report, const struct entry *entry,
            bool details)
{
  const struct finding *finding = entry->finding;
  if (!finding->rewrite)
    {
      if (finding->left_alone
          && finding_classes (finding) & CLASS_BIT (CLASS_MISM))
        fprintf (out, INDENT "left alone: %s\n", finding->left_alone);
    }
  else if (start_of_rewrite (report, entry) != entry)
    fprintf (out, INDENT "rewritten with loop %d\n",
             start_of_rewrite (report, entry)->number);
  else
    {
      fprintf (out, INDENT "rewritten: %s\n", finding->rewrite->description);
      if (finding->outline)
        write_outline (out, finding->outline, details);
    }
}

static void
write_entry (FILE *out, const struct report *report, const struct entry *entry,
             bool details)
{
  const struct source_loop *loop = entry->loop;
  fprintf (out, "%3d  %s  %s:%d  %s\n", entry->number, entry_verdict (entry),
           loop->position.file, loop->position.line,
           loop->header ? loop->header : loop_kind_keys[loop->kind]);
  if (!entry->finding)
    {
      if (entry->status == STATUS_REMOVED)
        fprintf (out, INDENT "%s\n", entry->note);
      return;
    }
  for (int kind = 0; kind < N_CONDITIONS; kind++)
    write_conditions (out, entry->finding, kind);
  write_reasons (out, entry->finding);
  write_dependences (out, entry->finding, details);
  if (copies_differ (entry))
    write_copies (out, entry);
  write_fate (out, report, entry, details);
}

static void
write_totals (FILE *out, const struct report *report)
{
  int by_status[STATUS_DEFERRED + 1] = {}, parallel = 0;
  FOR_EACH (entry, report->entries)
    {
      by_status[entry->status]++;
      parallel += entry->finding && finding_classes (entry->finding);
    }
  fprintf (out, "%s: %d loop%s, %d parallel, %d sequential", report->source,
           report->entries.n, report->entries.n == 1 ? "" : "s", parallel,
           by_status[STATUS_ANALYZED] - parallel);
  if (by_status[STATUS_REMOVED])
    fprintf (out, ", %d removed", by_status[STATUS_REMOVED]);
  if (by_status[STATUS_DEFERRED])
    fprintf (out,
             ", %d deferred\n-flto puts the analysis off until link time.  "
             "Give the link command the same plugin flags.",
             by_status[STATUS_DEFERRED]);
  else if (!report->optimized && report->entries.n)
    fputs ("\nThis build optimizes little, and rewrites no loop.  With -O2 "
           "doall sees more.",
           out);
  fputc ('\n', out);
}

void
report_write_text (FILE *out, const struct report *report, bool details)
{
  write_totals (out, report);
  const struct source_function *previous = nullptr;
  FOR_EACH (entry, report->entries)
    {
      const struct source_function *function = entry->loop->function;
      if (!previous || compare_text (previous->name, function->name)
          || compare_positions (previous->position, function->position))
        fprintf (out, "\n%s:\n", function->name);
      previous = function;
      write_entry (out, report, entry, details);
    }
}
