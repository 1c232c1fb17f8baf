/* A loop's verdict for the program's class.

   Where several reports have the loop, the least favourable verdict stands,
   and any verdict takes the place of "deferred" or "removed".  The reasons are
   the bulk of a report, and are read only for the loops that need them.  */

#include "tools/input/document.h"

struct place
place_in (const struct unit *unit, struct file *file, const json_t *object)
{
  const char *name = text_at (object, "file", "");
  if (*name)
    file = program_file (unit->program, unit->directory, name);
  return (struct place){ file, line_at (object, "line"),
                         line_at (object, "column"),
                         keep (text_at (object, "text", nullptr)) };
}

struct place
read_place (const struct loop *loop, const json_t *object)
{
  struct place place
      = place_in (loop->node.extent.unit, loop->node.place.file, object);
  return place.line ? place : (struct place){};
}

static const json_t *
class_in (const struct unit *unit, const json_t *entry)
{
  return json_object_get (json_object_get (entry, "classes"),
                          unit->program->class);
}

/* The variable of a reduction that the build may not reorder, or null.  Where
   the report does not say what the build allows, a rewrite shows it.  */
static const char *
ordered_reduction (const struct unit *unit, const json_t *entry)
{
  if (unit->reassociate
      || (!unit->surveyed
          && json_is_object (json_object_get (entry, "rewrite"))))
    return nullptr;
  FOR_EACH_AT (condition, class_in (unit, entry), "conditions")
    if (flag_at (condition, "reassociates"))
      return text_at (condition, "variable", "a variable");
  return nullptr;
}

static enum loop_status
status_of (const json_t *entry)
{
  const char *status = text_at (entry, "status", "");
  return equal (status, "analyzed")   ? LOOP_ANALYZED
         : equal (status, "removed")  ? LOOP_REMOVED
         : equal (status, "deferred") ? LOOP_DEFERRED
                                      : LOOP_UNKNOWN;
}

/* The first method of REWRITE that is a workaround, or null.  */
static const char *
workaround_of (const json_t *rewrite)
{
  FOR_EACH_AT (method, rewrite, "methods")
    if (is_workaround (json_string_value (method)))
      return json_string_value (method);
  return nullptr;
}

/* Greater for the verdict that stands when two differ.  */
static int
precedence (const struct loop *loop)
{
  return loop->status != LOOP_ANALYZED ? (int)loop->status
         : loop->parallel              ? LOOP_ANALYZED
         : loop->threaded              ? LOOP_ANALYZED + 1
                                       : LOOP_ANALYZED + 2;
}

void
take_verdict (struct loop *loop, struct extent extent, const json_t *entry)
{
  struct unit *unit = extent.unit;
  const json_t *parallel
      = json_object_get (class_in (unit, entry), "parallel");
  const json_t *rewrite = json_object_get (entry, "rewrite");
  bool threads = equal (unit->program->class, "MISM");
  struct loop copy = { .status = status_of (entry) };
  if (copy.status == LOOP_ANALYZED && !json_is_boolean (parallel))
    fail_on (extent, FORMAT ("has no verdict for %s", unit->program->class));
  copy.parallel = (json_is_true (parallel) && !ordered_reduction (unit, entry))
                  || (threads && lists_at (entry, "directives", "openmp"));
  copy.threaded = threads && !copy.parallel && !flag_at (entry, "serial")
                  && flag_at (rewrite, "threads") && !workaround_of (rewrite);
  unit->deferred |= copy.status == LOOP_DEFERRED;

  add_copy (
      &loop->node,
      (struct copy){ extent, .analyzed = copy.status == LOOP_ANALYZED,
                     .compiled = !unit->link && copy.status != LOOP_REMOVED });
  if (loop->node.extent.unit && precedence (&copy) <= precedence (loop))
    return;
  loop->node.extent = extent;
  loop->status = copy.status;
  loop->parallel = copy.parallel;
  loop->threaded = copy.threaded;
  loop->workaround = keep (workaround_of (rewrite));
  loop->reasons.n = 0;
}

static void
add_reason (struct loop *loop, struct reason reason)
{
  struct reason *copy = MAKE (struct reason);
  *copy = reason;
  APPEND (loop->reasons, copy);
}

static void
read_reasons (struct loop *loop)
{
  const struct unit *unit = loop->node.extent.unit;
  const struct pick class[] = { { unit->program->class, nullptr }, { 0 } };
  const struct pick picks[] = {
    { "classes", class }, { "note", nullptr }, { "rewrite", nullptr }, { 0 }
  };
  const json_t *entry = parse_again (loop->node.extent, picks);
  FOR_EACH_AT (reason, class_in (unit, entry), "reasons")
    add_reason (loop, (struct reason){
                          keep (text_at (reason, "code", NOT_ANALYZED)),
                          keep (text_at (reason, "message", "")),
                          keep (text_at (reason, "hint", nullptr)),
                          keep (text_at (reason, "variable", nullptr)),
                          read_place (loop, reason),
                          read_place (loop, json_object_get (reason, "from")),
                          read_place (loop, json_object_get (reason, "to")) });
  const char *ordered = keep (ordered_reduction (unit, entry));
  if (ordered)
    add_reason (loop,
                (struct reason){ REASSOCIATION,
                                 FORMAT ("the reduction of %s would round "
                                         "differently in parallel",
                                         ordered),
                                 .variable = ordered });
  if (!loop->reasons.n)
    add_reason (loop,
                (struct reason){ NOT_ANALYZED,
                                 .message = keep (text_at (
                                     entry, "note", "it has no verdict")) });
}

reason_list
loop_reasons (const struct loop *loop)
{
  if (!loop->parallel && !loop->reasons.n)
    read_reasons (loop->node.loop);
  return loop->reasons;
}
