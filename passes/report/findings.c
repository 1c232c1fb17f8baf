/* Collect what is found of a loop, each thing once.  */

#include "passes/report/findings.h"

#include <string.h>

#define AS_KEY(id, key) key,
const char *const method_keys[] = { DOALL_METHODS (AS_KEY) };
const char *const condition_keys[] = { DOALL_CONDITIONS (AS_KEY) };
const char *const class_keys[] = { "SISM", "SIDM", "MISM", "MIDM" };
const char *const directive_keys[]
    = { "off", "independent", "require", "openmp" };

struct pool findings_pool;

const char *
kept_text (const char *text)
{
  return text ? pool_format (&findings_pool, "%s", text) : nullptr;
}

int
compare_text (const char *a, const char *b)
{
  return strcmp (a ? a : "", b ? b : "");
}

int
compare_positions (struct ir_position a, struct ir_position b)
{
  int order = compare_text (a.file, b.file);
  return order              ? order
         : a.line != b.line ? a.line - b.line
                            : a.column - b.column;
}

const char *
mention_text (struct mention mention, const char *home)
{
  struct ir_position at = mention.position;
  if (!at.file)
    return mention.text ? mention.text : "an unknown place";
  bool away = compare_text (at.file, home) != 0;
  const char *place
      = pool_format (&findings_pool, "%s%s%d:%d", away ? at.file : "",
                     away ? ":" : "", at.line, at.column);
  return mention.text
             ? pool_format (&findings_pool, "%s (%s)", mention.text, place)
             : place;
}

const char *
reason_hint (const struct reason *reason)
{
  return reason->hint ? reason->hint : reason_entry (reason->code)->hint;
}

bool
reasons_equal (const struct reason *a, const struct reason *b)
{
  return a->code == b->code && compare_text (a->message, b->message) == 0;
}

struct finding *
finding_new (const char *function, struct ir_position position, int depth)
{
  struct finding *finding = NEW_IN (&findings_pool, struct finding, 1);
  *finding = (struct finding){ .function = kept_text (function),
                               .position = position,
                               .depth = depth,
                               .trips = -1 };
  return finding;
}

unsigned
finding_classes (const struct finding *finding)
{
  unsigned classes = ALL_CLASSES;
  FOR_EACH (reason, finding->reasons)
    classes &= ~reason->classes;
  return classes;
}

void
finding_add_reason (struct finding *finding, struct reason reason)
{
  FOR_EACH (known, finding->reasons)
    if (reasons_equal (known, &reason))
      {
        known->classes |= reason.classes;
        return;
      }
  struct reason *copy = NEW_IN (&findings_pool, struct reason, 1);
  *copy = reason;
  PUSH_IN (&findings_pool, finding->reasons, copy);
}

void
finding_add_condition (struct finding *finding, struct condition condition)
{
  FOR_EACH (known, finding->conditions)
    if (known->kind == condition.kind
        && known->dimension == condition.dimension
        && compare_text (known->variable, condition.variable) == 0
        && compare_text (known->text, condition.text) == 0)
      {
        known->classes |= condition.classes;
        known->last_value |= condition.last_value;
        known->partial |= condition.partial;
        known->reassociates |= condition.reassociates;
        for (int side = 0; side < 2; side++)
          known->halo[side] = condition.halo[side] > known->halo[side]
                                  ? condition.halo[side]
                                  : known->halo[side];
        return;
      }
  struct condition *copy = NEW_IN (&findings_pool, struct condition, 1);
  *copy = condition;
  PUSH_IN (&findings_pool, finding->conditions, copy);
}

static bool
same_mention (struct mention a, struct mention b)
{
  return a.position.line == b.position.line
         && compare_positions (a.position, b.position) == 0
         && compare_text (a.text, b.text) == 0;
}

static bool
same_dependence (const struct dependence *a, const struct dependence *b)
{
  if (a->kind != b->kind || a->carried != b->carried
      || a->certain != b->certain || a->distances.n != b->distances.n
      || !same_mention (a->from, b->from) || !same_mention (a->to, b->to)
      || compare_text (a->variable, b->variable))
    return false;
  for (int i = 0; i < a->distances.n; i++)
    if (a->distances.at[i].constant != b->distances.at[i].constant
        || a->distances.at[i].value != b->distances.at[i].value
        || strcmp (a->distances.at[i].direction, b->distances.at[i].direction)
               != 0)
      return false;
  return true;
}

struct dependence *
finding_add_dependence (struct finding *finding, struct dependence dependence)
{
  FOR_EACH (known, finding->dependences)
    if (same_dependence (known, &dependence))
      return known;
  struct dependence *copy = NEW_IN (&findings_pool, struct dependence, 1);
  *copy = dependence;
  PUSH_IN (&findings_pool, finding->dependences, copy);
  return copy;
}

void
finding_set_depth (struct finding *finding, int depth)
{
  FOR_EACH (dependence, finding->dependences)
    {
      struct dependence old = *dependence;
      dependence->distances.n = dependence->distances.capacity = 0;
      for (int i = finding->depth - depth; i < old.distances.n; i++)
        PUSH_IN (&findings_pool, dependence->distances,
                 i < 0 ? (struct distance){ true, 0, "=" }
                       : old.distances.at[i]);
    }
  finding->depth = depth;
}

void
finding_absorb (struct finding *finding, const struct finding *other)
{
  FOR_EACH (reason, other->reasons)
    finding_add_reason (finding, *reason);
  FOR_EACH (condition, other->conditions)
    finding_add_condition (finding, *condition);
  finding->sampled |= other->sampled;
  /* Those of one finding differ already, and there may be thousands.  */
  if (!finding->dependences.n)
    {
      finding->dependences = other->dependences;
      finding->dependences.capacity = other->dependences.n;
    }
  else
    FOR_EACH (dependence, other->dependences)
      finding_add_dependence (finding, *dependence);
  if (!finding->rewrite)
    {
      finding->rewrite = other->rewrite;
      finding->outline = other->outline;
      finding->serial = other->serial;
    }
  if (!finding->left_alone)
    finding->left_alone = other->left_alone;
}
