/* Make one entry for each source loop, from the findings for its copies.

   An entry states what holds for every copy.  The survey adds what GCC's
   optimizers have hidden: the scalars that the source shares between
   iterations, although no copy has a variable for them any more.  */

#include "passes/report/report.h"

#include <stdlib.h>

static const char *const notes[]
    = { [FATE_UNUSED] = "its function is never used",
        [FATE_NO_LOOP] = "it is never reached, or never repeats",
        [FATE_MERGED] = "GCC merged it with the loop around it",
        [FATE_LOOP] = "GCC deleted it, or left only one iteration",
        [FATE_STREAMED] = "-flto puts the analysis off until link time" };

/* A temporary of an inlined function is not the loop's to privatize.  */
static bool
is_foreign (const struct condition *condition, const struct source_loop *loop)
{
  struct ir_position declared = condition->declared;
  if (!declared.file || !loop->first.file)
    return false;
  FOR_EACH (variable, loop->variables)
    if (compare_text (variable->name, condition->variable) == 0)
      return false;
  return declared.line < loop->function->position.line
         || declared.line >= loop->position.line;
}

static struct condition *
reduction_of (const struct finding *finding, const char *name)
{
  FOR_EACH (condition, finding->conditions)
    if (condition->kind == CONDITION_REDUCTION
        && compare_text (condition->variable, name) == 0)
      return condition;
  return nullptr;
}

/* A reduction without a name is of the one variable that the source carries
   and that has none.  */
static void
name_reduction (struct finding *finding, const struct source_loop *loop)
{
  struct condition *unnamed = reduction_of (finding, UNNAMED_SCALAR);
  const char *name = nullptr;
  int candidates = 0;
  FOR_EACH (variable, loop->variables)
    if (variable->role == ROLE_CARRIED
        && !reduction_of (finding, variable->name))
      {
        name = variable->name;
        candidates++;
      }
  if (unnamed && candidates == 1)
    unnamed->variable = name;
}

static void
settle_conditions (struct finding *finding, const struct source_loop *loop)
{
  int kept = 0;
  FOR_EACH (condition, finding->conditions)
    if (!is_foreign (condition, loop))
      finding->conditions.at[kept++] = condition;
  finding->conditions.n = kept;
  FOR_EACH (variable, loop->variables)
    if (variable->role == ROLE_PRIVATE
        && !reduction_of (finding, variable->name))
      finding_add_condition (
          finding, (struct condition){ .classes = ALL_CLASSES,
                                       .kind = CONDITION_PRIVATIZATION,
                                       .variable = variable->name,
                                       .last_value = variable->last_value });
  name_reduction (finding, loop);
}

static void
settle_entry (struct entry *entry)
{
  const struct source_loop *loop = entry->loop;
  if (!entry->copies.n)
    entry->copies = loop->twins;
  if (!entry->copies.n)
    {
      entry->status
          = loop->fate == FATE_STREAMED ? STATUS_DEFERRED : STATUS_REMOVED;
      entry->note = notes[loop->fate];
      return;
    }
  struct finding *finding = entry->finding = finding_new (
      loop->function->name, loop->position, entry->copies.at[0]->depth);
  finding->trips = entry->copies.at[0]->trips;
  FOR_EACH (copy, entry->copies)
    {
      finding_absorb (finding, copy);
      finding->count += copy->count;
      finding->trips = copy->trips == finding->trips ? copy->trips : -1;
    }
  settle_conditions (finding, loop);
}

bool
entry_sometimes_lacks (const struct entry *entry, const struct reason *reason)
{
  FOR_EACH (copy, entry->copies)
    {
      bool has = false;
      FOR_EACH (own, copy->reasons)
        has |= reasons_equal (own, reason);
      if (!has)
        return true;
    }
  return false;
}

/* Entries keep their provisional numbers where all else is equal, as it is
   within one use of a macro.  */
static int
compare_entries (const void *left, const void *right)
{
  const struct entry *a = *(struct entry *const *)left,
                     *b = *(struct entry *const *)right;
  int order = compare_positions (a->loop->function->position,
                                 b->loop->function->position);
  if (!order)
    order = compare_text (a->loop->function->name, b->loop->function->name);
  if (!order)
    order = compare_positions (a->loop->position, b->loop->position);
  return order ? order : a->number - b->number;
}

/* At link time, each compilation that had a function brings its loops.  */
static struct entry *
earlier_entry (const struct report *report, const struct source_loop *loop)
{
  for (int i = report->entries.n - 1;
       i >= 0
       && compare_positions (report->entries.at[i]->loop->position,
                             loop->position)
              == 0;
       i--)
    if (compare_text (report->entries.at[i]->loop->key, loop->key) == 0)
      return report->entries.at[i];
  return nullptr;
}

static void
unite_entries (struct report *report)
{
  typeof (report->entries) sorted = report->entries;
  report->entries.n = 0;
  FOR_EACH (entry, sorted)
    {
      struct entry *earlier = earlier_entry (report, entry->loop);
      if (earlier)
        FOR_EACH (copy, entry->copies)
          PUSH_IN (&findings_pool, earlier->copies, copy);
      else
        {
          report->entries.at[report->entries.n++] = entry;
          entry->number = report->entries.n;
        }
    }
}

void
report_assemble (struct report *report)
{
  calls_see_through_system (report->functions);
  FOR_EACH (function, report->functions)
    {
      survey_assign_keys (function);
      FOR_EACH (loop, function->loops)
        {
          /* A header's function that this file does not use is not its own. */
          if (loop->fate == FATE_UNUSED && !loop->copies.n
              && !source_is_main (function->position))
            continue;
          struct entry *entry = NEW_IN (&findings_pool, struct entry, 1);
          *entry = (struct entry){ .loop = loop,
                                   .number = report->entries.n,
                                   .copies = loop->copies };
          PUSH_IN (&findings_pool, report->entries, entry);
        }
    }
  if (report->entries.n)
    qsort ((void *)report->entries.at, (size_t)report->entries.n,
           sizeof *report->entries.at, compare_entries);
  unite_entries (report);
  FOR_EACH (entry, report->entries)
    settle_entry (entry);
}

struct report
report_of_findings (const char *source, finding_list findings)
{
  struct report report = { .source = source, .optimized = true };
  FOR_EACH (finding, findings)
    {
      struct source_function *function = nullptr;
      FOR_EACH (known, report.functions)
        if (compare_text (known->name, finding->function) == 0)
          function = known;
      if (!function)
        function = survey_add_function (&report.functions, finding->function,
                                        finding->position);
      finding->source
          = survey_adopt (function, KIND_OTHER, finding->position, FORM_FREE);
      PUSH_IN (&findings_pool, finding->source->copies, finding);
    }
  report_assemble (&report);
  return report;
}
