/* The JSON report for a random affine nest, compiled from C, agrees with its
   trace, and quotes each loop and access as it was written.

   The environment variable COMPILE holds the compiler's command with the
   plugin.  Files are made in the working folder.  */

#include "testsuite/doall.passes/judge.h"
#include "testsuite/doall.passes/language.h"
#include "testsuite/doall.passes/property.h"

#include <glob.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static source_lines lines;
static bool misquoted;

static const char *
text_of (const json_t *object, const char *key)
{
  return kept_text (json_string_value (json_object_get (object, key)));
}

/* OBJECT has a line of the C file, and its text under KEY.  */
static struct mention
read_mention (const json_t *object, const char *key)
{
  json_int_t number = json_integer_value (json_object_get (object, "line"));
  const struct source_line *line
      = lines.at[number >= 1 && number <= lines.n ? number - 1 : 0];
  struct mention mention = { { .line = line->number }, text_of (object, key) };
  if (!line->quoted || compare_text (line->quoted, mention.text) != 0)
    {
      printf ("line %d is quoted as %s\n", (int)number, mention.text);
      misquoted = true;
    }
  return mention;
}

static mention_list
read_mentions (const json_t *array)
{
  mention_list mentions = {};
  for (size_t i = 0; i < json_array_size (array); i++)
    PUSH (mentions, read_mention (json_array_get (array, i), "text"));
  return mentions;
}

static struct dependence *
read_dependence (const json_t *object)
{
  struct dependence *arc = NEW (struct dependence);
  *arc = (struct dependence){
    .kind = text_of (object, "kind"),
    .carried = json_is_true (json_object_get (object, "carried")),
    .certain = json_is_true (json_object_get (object, "certain")),
    .from = read_mention (json_object_get (object, "from"), "text"),
    .to = read_mention (json_object_get (object, "to"), "text")
  };
  const json_t *distances = json_object_get (object, "distance"),
               *directions = json_object_get (object, "direction");
  for (size_t i = 0; i < json_array_size (distances); i++)
    PUSH (
        arc->distances,
        (struct distance){
            json_is_integer (json_array_get (distances, i)),
            json_integer_value (json_array_get (distances, i)),
            kept_text (json_string_value (json_array_get (directions, i))) });
  return arc;
}

static void
read_class (const json_t *object, int index, struct finding *finding)
{
  if (!json_is_true (json_object_get (object, "parallel")))
    finding_add_reason (finding,
                        (struct reason){ .classes = CLASS_BIT (index) });
  const json_t *conditions = json_object_get (object, "conditions");
  for (size_t i = 0; i < json_array_size (conditions); i++)
    {
      const json_t *each = json_array_get (conditions, i);
      struct condition condition
          = { .classes = CLASS_BIT (index),
              .variable = text_of (each, "variable"),
              .order = read_mentions (json_object_get (each, "order")),
              .temporaries
              = read_mentions (json_object_get (each, "temporaries")) };
      while (strcmp (condition_keys[condition.kind], text_of (each, "kind"))
             != 0)
        condition.kind++;
      finding_add_condition (finding, condition);
    }
}

static bool
loop_agrees (const struct affine_nest *nest, const json_t *loop)
{
  struct finding *finding
      = finding_new (nullptr, read_mention (loop, "header").position, 0);
  if (compare_text (text_of (loop, "status"), "analyzed") != 0)
    {
      printf ("loop at %d is not analyzed\n", finding->position.line);
      return false;
    }
  FOR_EACH (site, nest->sites)
    for (int depth = 0; depth < site->depth; depth++)
      if (site->loops[depth] == finding->position.line)
        finding->depth = depth;
  for (int index = 0; index < N_CLASSES; index++)
    read_class (
        json_object_get (json_object_get (loop, "classes"), class_keys[index]),
        index, finding);
  const json_t *arcs = json_object_get (loop, "dependences");
  for (size_t i = 0; i < json_array_size (arcs); i++)
    PUSH (finding->dependences, read_dependence (json_array_get (arcs, i)));
  return finding_agrees (nest, finding);
}

/* Null if the file cannot be compiled.  */
static json_t *
compile (void)
{
  FILE *file = fopen ("nest.c", "w");
  if (!file)
    return nullptr;
  FOR_EACH (line, lines)
    fprintf (file, "%s\n", line->text);
  glob_t found = {};
  bool compiled
      = fclose (file) == 0
        /* NOLINTNEXTLINE(bugprone-command-processor): the suite's own.  */
        && system ("eval \"${COMPILE?}\" -fplugin-arg-doall-analyze-only "
                   "-fplugin-arg-doall-json=. -w -S nest.c")
               == 0
        && glob ("nest.c-*.json", 0, nullptr, &found) == 0;
  json_t *report
      = compiled ? json_load_file (found.gl_pathv[0], 0, nullptr) : nullptr;
  globfree (&found);
  return report;
}

enum verdict
try_case (void)
{
  struct affine_nest nest = random_affine_nest ();
  while (!nest_survives (&nest))
    nest = random_affine_nest ();
  lines = nest_in_c (&nest);
  misquoted = false;
  json_t *report = compile ();
  const json_t *loops = json_object_get (report, "loops");
  size_t n_loops = 0;
  FOR_EACH (line, lines)
    n_loops += line->number >= FIRST_LOOP_LINE;
  bool agrees = json_array_size (loops) == n_loops;
  for (size_t i = 0; i < json_array_size (loops); i++)
    agrees &= loop_agrees (&nest, json_array_get (loops, i));
  json_decref (report);
  if (agrees && !misquoted)
    return CASE_HOLDS;
  FOR_EACH (line, lines)
    printf (line->number ? "%s /* %d */\n" : "%s\n", line->text, line->number);
  return CASE_FAILS;
}
