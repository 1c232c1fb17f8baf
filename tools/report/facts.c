/* Put a loop's entry into words.  What several classes say alike is said
   once.  */

#include "tools/report/report.h"

static const json_t *
class_of (const json_t *details, const char *class)
{
  return json_object_get (json_object_get (details, "classes"), class);
}

bool
is_parallel_in (const json_t *details, const char *class)
{
  return flag_at (class_of (details, class), "parallel");
}

const char *
loop_label (const struct loop *loop, const json_t *details)
{
  const char *classes = nullptr;
  FOR_EACH (class, class_names ())
    if (is_parallel_in (details, class))
      classes = join (classes, ",", class);
  return classes                         ? FORMAT ("PARALLEL(%s)", classes)
         : loop->status == LOOP_ANALYZED ? "SEQUENTIAL"
         : loop->status == LOOP_REMOVED  ? "REMOVED"
                                         : "NOT ANALYZED";
}

static const char *
distribution_text (const json_t *condition)
{
  const json_t *halo = json_object_get (condition, "halo");
  double before = json_number_value (json_array_get (halo, 0));
  double after = json_number_value (json_array_get (halo, 1));
  if (!equal (text_at (condition, "layout", ""), "block"))
    return " replicated";
  return before || after
             ? FORMAT (" in blocks with halo [%g, %g]", before, after)
             : " in blocks";
}

static const char *
condition_text (const json_t *condition)
{
  const char *kind = text_at (condition, "kind", "a condition"), *rest = "";
  const char *subject
      = text_at (condition, "variable", text_at (condition, "test", nullptr));
  if (equal (kind, "distribution"))
    rest = distribution_text (condition);
  else if (equal (kind, "reduction"))
    rest = FORMAT (" with %s%s", text_at (condition, "operator", "?"),
                   flag_at (condition, "reassociates")
                       ? ", which rounds differently"
                       : "");
  else if (flag_at (condition, "last_value"))
    rest = ", keeping its last value";
  return subject ? FORMAT ("needs %s: %s%s", kind, subject, rest)
                 : FORMAT ("needs %s", kind);
}

static void
add_fact (fact_list *facts, const char *kind, const char *class,
          const char *text)
{
  FOR_EACH (fact, *facts)
    if (equal (fact->text, text))
      {
        if (class && fact->classes && !ends_with (fact->classes, class))
          fact->classes = join (fact->classes, ", ", class);
        return;
      }
  struct fact *fact = MAKE (struct fact);
  *fact = (struct fact){ kind, class, text };
  APPEND (*facts, fact);
}

static void
add_verdicts (fact_list *facts, const json_t *details)
{
  FOR_EACH (class, class_names ())
    FOR_EACH_AT (reason, class_of (details, class), "reasons")
      add_fact (facts, "reason", class,
                FORMAT ("%s: %s", text_at (reason, "code", "reason"),
                        text_at (reason, "message", "")));
  FOR_EACH (class, class_names ())
    FOR_EACH_AT (reason, class_of (details, class), "reasons")
      if (text_at (reason, "hint", nullptr))
        add_fact (facts, "hint", nullptr,
                  FORMAT ("hint: %s", text_at (reason, "hint", "")));
  FOR_EACH (class, class_names ())
    FOR_EACH_AT (condition, class_of (details, class), "conditions")
      add_fact (facts, "condition", class, condition_text (condition));
  const char *all = join_all (nullptr, ", ", class_names ());
  FOR_EACH (fact, *facts)
    if (equal (fact->classes, all))
      fact->classes = nullptr;
}

static const char *
list_text (const json_t *object, const char *key, const char *separator)
{
  const char *list = nullptr;
  FOR_EACH_AT (item, object, key)
    if (json_is_string (item))
      list = join (list, separator, json_string_value (item));
  return list;
}

static void
add_fate (fact_list *facts, const char *label, const char *text)
{
  if (text)
    add_fact (facts, "fate", nullptr, FORMAT ("%s: %s", label, text));
}

fact_list
loop_facts (const struct loop *loop, const json_t *details)
{
  fact_list facts = {};
  const json_t *rewrite = json_object_get (details, "rewrite");
  add_verdicts (&facts, details);
  add_fate (&facts, "note", text_at (details, "note", nullptr));
  add_fate (
      &facts, "rewritten",
      text_at (rewrite, "description", list_text (rewrite, "methods", ", ")));
  if (text_at (rewrite, "steps", nullptr))
    add_fate (&facts, "steps",
              FORMAT ("%s, for %s iterations", text_at (rewrite, "steps", ""),
                      text_at (rewrite, "iterations", "all the")));
  add_fate (&facts, "guard", list_text (rewrite, "guard", "; "));
  add_fate (&facts, "left alone", text_at (details, "left_alone", nullptr));
  if (!loop->parallel && !loop->threaded && loop->node.covered > 0)
    add_fate (&facts, "under a parallel loop",
              FORMAT ("%s of its runs", percent_text (loop->node.covered)));
  return facts;
}

const char *
arc_label (const json_t *arc)
{
  const json_t *distances = json_object_get (arc, "distance");
  const json_t *directions = json_object_get (arc, "direction");
  const char *vector = nullptr;
  for (size_t i = 0; i < json_array_size (distances); i++)
    {
      const json_t *distance = json_array_get (distances, i);
      const char *direction
          = json_string_value (json_array_get (directions, i));
      vector = join (
          vector, ", ",
          json_is_integer (distance)
              ? FORMAT ("%" JSON_INTEGER_FORMAT, json_integer_value (distance))
          : direction ? direction
                      : "*");
    }
  return FORMAT ("%s (%s)", text_at (arc, "kind", "?"), vector ? vector : "");
}

const char *
arc_colour (const json_t *arc)
{
  const char *kind = text_at (arc, "kind", "");
  return equal (kind, "RAW")   ? "#c62828"
         : equal (kind, "WAR") ? "#1565c0"
         : equal (kind, "WAW") ? "#8e24aa"
                               : "#757575";
}

const char *
totals_text (const struct program *program)
{
  static const char *const verdicts[]
      = { "parallel", "threaded", "sequential", "removed", "unknown" };
  const char *counts = nullptr;
  int files = 0;
  FOR_EACH (file, program->files)
    files += file->loops.n > 0;
  for (int i = 0; i < COUNT_OF (verdicts); i++)
    {
      int count = 0;
      FOR_EACH (loop, program->loops)
        count += equal (verdict_text (loop), verdicts[i]);
      if (count)
        counts = join (counts, ", ", FORMAT ("%d %s", count, verdicts[i]));
    }
  return FORMAT ("%d loop%s in %d file%s%s", program->loops.n,
                 plural (program->loops.n), files, plural (files),
                 counts ? FORMAT ("; for %s, %s", program->class, counts)
                        : "");
}
