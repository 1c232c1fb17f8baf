/* Choose the data-sharing clauses.

   The verdict speaks of the loop as GCC has simplified it, where a temporary
   may have left no trace.  The report's "sharing" member lists the variables
   that the source writes.  Each of those must get a clause or be an array that
   the verdict has seen, and each of the verdict's conditions must be about one
   of them.  Anything else is an obstacle.  */

#include "tools/openmp/openmp.h"

#include <math.h>

#define COPIES_DIFFER "its compilations need different clauses"

struct chooser
{
  struct candidate *candidate;
  const json_t *sharing, *verdict;
  bool calls_functions, reduces;
  double private_bytes;
};

/* Variables with the same OPENING share a clause.  */
static void
add_clause (struct candidate *candidate, const char *opening, const char *name)
{
  for (int i = 0; i < candidate->clauses.n; i++)
    {
      const char **clause = &candidate->clauses.at[i];
      if (starts_with (*clause, opening) && !equal (opening, "linear(")
          && !strchr (*clause + strlen (opening), ':'))
        {
          *clause
              = FORMAT ("%.*s, %s)", (int)strlen (*clause) - 1, *clause, name);
          return;
        }
    }
  APPEND (candidate->clauses, FORMAT ("%s%s)", opening, name));
}

static void
refuse (struct chooser *chooser, const char *name, const char *trouble)
{
  obstruct (chooser->candidate, FORMAT ("%s %s", name, trouble));
}

/* The element of the array KEY of OBJECT whose member FIELD is NAME.  */
static const json_t *
find_named (const json_t *object, const char *key, const char *field,
            const char *name)
{
  FOR_EACH_AT (item, object, key)
    if (equal (text_at (item, field, nullptr), name))
      return item;
  return nullptr;
}

static bool
has_type (const json_t *variable, const char *types)
{
  return is_among (text_at (variable, "type", ""), types);
}

static bool
may_not_run (const struct candidate *candidate)
{
  return amount_at (candidate->details, "trips", 0) < 1;
}

static bool
may_reassociate (const struct loop *loop)
{
  bool allowed = true;
  for (const struct copy *copy = loop->node.copies; copy; copy = copy->next)
    allowed &= !copy->analyzed || copy->extent.unit->reassociate;
  return allowed;
}

/* Null if OpenMP has none.  */
static const char *
reduction_operator (const struct chooser *chooser, const json_t *variable,
                    const char *symbol)
{
  bool logical = has_type (variable, "boolean");
  if (!has_type (variable, "signed unsigned real boolean"))
    return nullptr;
  if (logical && is_among (symbol, "& && min"))
    return chooser->candidate->fortran ? ".and." : "&&";
  if (logical && is_among (symbol, "| || max"))
    return chooser->candidate->fortran ? ".or." : "||";
  if (!logical && is_among (symbol, "+ * min max"))
    return symbol;
  if (logical || !is_among (symbol, "& | ^"))
    return nullptr;
  return !chooser->candidate->fortran ? symbol
         : *symbol == '&'             ? "iand"
         : *symbol == '|'             ? "ior"
                                      : "ieor";
}

static void
share_reduction (struct chooser *chooser, const json_t *variable,
                 const char *name, const json_t *condition)
{
  struct candidate *candidate = chooser->candidate;
  const char *symbol = text_at (condition, "operator", "?");
  const char *spelling = reduction_operator (chooser, variable, symbol);
  if (!spelling)
    refuse (chooser, name,
            FORMAT ("is a reduction with %s, which OpenMP lacks", symbol));
  else
    add_clause (candidate, FORMAT ("reduction(%s: ", spelling), name);
  if (has_type (variable, "real") && !may_reassociate (candidate->loop))
    candidate->risks[RISK_REASSOCIATION]
        = FORMAT (is_among (symbol, "min max")
                      ? "the reduction of %s may pick another zero, or a NaN"
                      : "the reduction of %s would round differently",
                  name);
}

static void
share_induction (struct chooser *chooser, const json_t *variable,
                 const char *name)
{
  const json_t *step = json_object_get (
      find_named (chooser->candidate->details, "inductions", "variable", name),
      "step");
  if (json_is_integer (step) && has_type (variable, "signed unsigned pointer")
      && !flag_at (variable, "static") && !flag_at (variable, "reference"))
    add_clause (
        chooser->candidate, "linear(",
        FORMAT ("%s: %" JSON_INTEGER_FORMAT, name, json_integer_value (step)));
  else
    refuse (chooser, name, "passes from one iteration to the next");
}

/* A copy starts with the old value, which must come through if there is no
   iteration, and in the cells of an array that none writes.  */
static void
share_scratch (struct chooser *chooser, const json_t *variable,
               const char *name)
{
  if (flag_at (variable, "aggregate") || may_not_run (chooser->candidate))
    add_clause (chooser->candidate, "firstprivate(", name);
  if (flag_at (variable, "live"))
    add_clause (chooser->candidate, "lastprivate(", name);
}

static void
share_scalar (struct chooser *chooser, const json_t *variable,
              const char *name)
{
  if (flag_at (variable, "carried"))
    share_induction (chooser, variable, name);
  else if (!flag_at (variable, "live"))
    add_clause (chooser->candidate, "private(", name);
  else if (chooser->reduces && flag_at (variable, "derived"))
    refuse (chooser, name, "may be left with a partial result");
  else if (flag_at (variable, "always"))
    share_scratch (chooser, variable, name);
  else if (flag_at (variable, "reference") || has_type (variable, "other"))
    refuse (chooser, name, "is assigned in only some iterations");
  else
    add_clause (chooser->candidate, "lastprivate(conditional: ", name);
}

/* Every array that the verdict takes as shared has a distribution.  */
static bool
is_seen_in_memory (const struct chooser *chooser, const char *name)
{
  const json_t *classes
      = json_object_get (chooser->candidate->details, "classes");
  FOR_EACH_AT (condition, json_object_get (classes, "MIDM"), "conditions")
    {
      const char *array = text_at (condition, "variable", "");
      if (starts_with (array, name) && strchr (".%[(", array[strlen (name)]))
        return true;
    }
  return false;
}

/* The verdict may know an array by the name of a pointer into it.  GCC deletes
   no store to a static one whose address is taken.  */
static bool
needs_clause (const struct chooser *chooser, const json_t *variable,
              const char *name, const json_t *condition)
{
  return condition || !flag_at (variable, "aggregate")
         || !(is_seen_in_memory (chooser, name)
              || (flag_at (variable, "static")
                  && flag_at (variable, "indirect")));
}

/* Might NAME, by itself, mean something else at the header than in WORDS?  */
static bool
is_qualified (text_list words, const char *name)
{
  for (int i = 1; i < words.n; i++)
    if (equal (words.at[i], name) && is_among (words.at[i - 1], ":: . ->"))
      return true;
  return has_token (words, "extern using");
}

/* A clause changes what the name means in the loop's text, and nowhere else.
 */
static void
check_reach (struct chooser *chooser, const json_t *variable, const char *name)
{
  if (flag_at (variable, "indirect")
      || (flag_at (variable, "static")
          && is_qualified (chooser->candidate->words, name))
      || !has_token (chooser->candidate->words, name)
      || (chooser->calls_functions
          && (flag_at (variable, "static")
              || flag_at (variable, "reference"))))
    refuse (chooser, name, "may be reached other than by its name");
  if (has_token (chooser->candidate->header_words, name))
    refuse (chooser, name, "is both written and used in the header");
}

static void
share_variable (struct chooser *chooser, const json_t *variable)
{
  const char *name = keep (text_at (variable, "name", ""));
  const json_t *condition
      = find_named (chooser->verdict, "conditions", "variable", name);
  if (!needs_clause (chooser, variable, name, condition))
    return;
  check_reach (chooser, variable, name);
  chooser->private_bytes += amount_at (variable, "bytes", 0);
  if (equal (text_at (condition, "kind", ""), "reduction"))
    share_reduction (chooser, variable, name, condition);
  else if (!flag_at (variable, "aggregate"))
    share_scalar (chooser, variable, name);
  else if (flag_at (condition, "partial") && flag_at (variable, "live"))
    refuse (chooser, name, "is not all written by the last iteration");
  else if (flag_at (condition, "array")
           || !(flag_at (variable, "carried") || flag_at (variable, "live")))
    share_scratch (chooser, variable, name);
  else
    refuse (chooser, name, "is written in a way that no clause can follow");
}

static void
add_check (struct candidate *candidate, const char *test)
{
  const char **checks = &candidate->risks[RISK_RUNTIME_CHECK];
  if (!*checks || !strstr (*checks, test))
    *checks = join (*checks, "; ", test);
}

/* OpenMP converts the bound to the type of the INDEX, where C converts the
   index.  That is harmless if a signed index climbs to an unsigned bound, as
   to a size: it would overflow before the two differ.  */
static void
check_test (struct candidate *candidate, const json_t *index)
{
  const char *compared_as = text_at (index, "compared_as", nullptr);
  if (compared_as
      && !(candidate->climbs && has_type (index, "signed")
           && equal (compared_as, "unsigned")))
    add_check (candidate, FORMAT ("%s and its bound fit each other's types",
                                  candidate->index));
  if (candidate->unequal && has_type (index, "unsigned"))
    add_check (candidate,
               FORMAT ("%s does not wrap around", candidate->index));
}

/* OpenMP leaves the index unset after a loop of no iterations.  */
static void
share_index (struct chooser *chooser, const json_t *variable)
{
  struct candidate *candidate = chooser->candidate;
  const char *name = candidate->index;
  const char *shown
      = equal (name, RANGE_INDEX) ? "its range's iterator" : name;
  if (!has_type (variable, "signed unsigned pointer iterator"))
    refuse (chooser, shown, "is of no type that OpenMP can count with");
  else if (amount_at (variable, "writes", 0) != 1
           || flag_at (variable, "indirect") || flag_at (variable, "reference")
           || (flag_at (variable, "static") && chooser->calls_functions))
    refuse (chooser, shown, "may be changed or reached outside the header");
  else if (flag_at (variable, "live") && may_not_run (candidate))
    refuse (chooser, shown,
            "may be used after the loop, which OpenMP does not provide for "
            "if there is no iteration");
  else if (flag_at (variable, "live"))
    add_clause (candidate, "lastprivate(", name);
  check_test (candidate, variable);
}

/* A scalar of the verdict's that the source does not show is a part of some
   variable that it does, or is declared in the body.  */
static void
check_condition (struct chooser *chooser, const json_t *condition)
{
  const char *kind = text_at (condition, "kind", "");
  const char *name = text_at (condition, "variable", "a variable");
  const json_t *first
      = find_named (chooser->verdict, "conditions", "variable", name);
  chooser->reduces |= equal (kind, "reduction");
  if (equal (kind, "runtime-check"))
    add_check (chooser->candidate, text_at (condition, "test", ""));
  else if (!is_among (kind, "reduction privatization"))
    refuse (chooser, "its condition", FORMAT ("%s has no clause", kind));
  else if (first
           && !equal (text_at (first, "operator", ""),
                      text_at (condition, "operator", "")))
    obstruct (chooser->candidate, COPIES_DIFFER);
  else if (!find_named (chooser->sharing, "variables", "name", name)
           && (equal (kind, "reduction") || flag_at (condition, "array")
               || flag_at (condition, "last_value")))
    refuse (chooser, name,
            FORMAT ("needs %s, and is no variable that a clause could name",
                    kind));
}

/* Returns the clauses, as one text.  */
static const char *
choose_for (const struct hazards *hazards, struct candidate *candidate,
            const json_t *sharing)
{
  const json_t *details = candidate->details;
  candidate->clauses.n = 0;
  struct chooser chooser
      = { candidate, sharing,
          json_object_get (json_object_get (details, "classes"), "MISM"),
          .calls_functions = calls_functions (hazards, candidate->loop) };
  FOR_EACH_AT (condition, chooser.verdict, "conditions")
    check_condition (&chooser, condition);
  if (amount_at (chooser.sharing, "exits", 0) != 1)
    obstruct (candidate, "as written it has more than one exit");
  share_index (&chooser, find_named (chooser.sharing, "variables", "name",
                                     candidate->index));
  FOR_EACH_AT (variable, chooser.sharing, "variables")
    if (!equal (text_at (variable, "name", ""), candidate->index))
      share_variable (&chooser, variable);
  candidate->private_bytes
      = fmax (candidate->private_bytes, chooser.private_bytes);
  return join_all ("", " ", candidate->clauses);
}

void
choose_clauses (const struct hazards *hazards, struct candidate *candidate)
{
  const char *chosen = nullptr;
  for (size_t i = 0; i < json_array_size (candidate->sharings); i++)
    {
      const char *clauses = choose_for (
          hazards, candidate, json_array_get (candidate->sharings, i));
      if (chosen && !equal (chosen, clauses))
        obstruct (candidate, COPIES_DIFFER);
      chosen = clauses;
    }
}
