/* Check that a loop is written as OpenMP wants it (version 5.0, "Canonical
   Loop Form").  GCC can count many a loop that OpenMP cannot, so this reads
   the source:

     for (TYPE i = FIRST; i < BOUND; i += STEP)     do i = FIRST, LAST, STEP

   The test may be any of < <= > >= !=, either way round.  */

#include "tools/openmp/openmp.h"

#include <ctype.h>

#define TESTS "< <= > >= !="
/* Operators that bind less tightly than a sum, or that change something.  */
#define LOOSE "< <= > >= == != & ^ | && || ? : ,"
#define CHANGES "= += -= *= /= %= &= |= ^= ++ --"

void
obstruct (struct candidate *candidate, const char *obstacle)
{
  if (!candidate->obstacle)
    candidate->obstacle = obstacle;
}

static text_list
slice (text_list tokens, int first, int end)
{
  return first < end && tokens.at
             ? (text_list){ tokens.at + first, end - first, 0 }
             : (text_list){};
}

/* Is token AT the "<" of a cast, or as in "min<int> ("?  */
static bool
opens_template (text_list tokens, int at)
{
  return equal (tokens.at[at], "<")
         && (ends_with (token_at (tokens, at - 1), "_cast")
             || (equal (token_at (tokens, at + 2), ">")
                 && equal (token_at (tokens, at + 3), "(")));
}

/* The first of WORDS that is outside all brackets, or the number of tokens. */
static int
find_outermost (text_list tokens, const char *words)
{
  int depth = 0, templates = 0;
  for (int i = 0; i < tokens.n; i++)
    {
      const char *token = tokens.at[i];
      if (opens_template (tokens, i))
        templates++;
      else if (templates)
        templates -= equal (token, ">");
      else if (depth == 0 && is_among (token, words))
        return i;
      else
        depth += is_among (token, "( [ {") - is_among (token, ") ] }");
    }
  return tokens.n;
}

static bool
has_outermost (text_list tokens, const char *words)
{
  return find_outermost (tokens, words) < tokens.n;
}

/* Note the names in TOKENS, an operand of the header that must have none of
   the FORBIDDEN operators at its top.  */
static bool
take_operand (struct candidate *candidate, text_list tokens,
              const char *forbidden)
{
  FOR_EACH (token, tokens)
    if (strchr (token, '.') && token[1] && !strchr ("'\"", *token))
      return false;
    else
      APPEND (candidate->header_words, token);
  return tokens.n && !has_token (tokens, candidate->index)
         && !has_token (tokens, CHANGES) && !has_outermost (tokens, forbidden);
}

static bool
take_start (struct candidate *candidate, text_list tokens)
{
  int equals = find_outermost (tokens, "=");
  candidate->index = token_at (tokens, equals - 1);
  return is_identifier (candidate->index)
         && !has_token (slice (tokens, 0, equals), ", . -> & register")
         && !equal (token_at (tokens, 0), "*")
         && !equal (token_at (tokens, equals - 2), "::")
         && take_operand (candidate, slice (tokens, equals + 1, tokens.n),
                          ",");
}

/* Returns 1 if the index must go up, -1 if down, 2 for either, 0 if the test
   has no such form.  */
static int
take_test (struct candidate *candidate, text_list tokens)
{
  bool first = equal (token_at (tokens, 0), candidate->index);
  const char *test = token_at (tokens, first ? 1 : tokens.n - 2);
  if (!is_among (test, TESTS)
      || !(first || equal (token_at (tokens, tokens.n - 1), candidate->index))
      || !take_operand (candidate,
                        first ? slice (tokens, 2, tokens.n)
                              : slice (tokens, 0, tokens.n - 2),
                        LOOSE))
    return 0;
  candidate->unequal = *test == '!';
  return candidate->unequal ? 2 : (*test == '<') == first ? 1 : -1;
}

/* Returns the sign that the step is written with, or 0.  */
static int
take_step (struct candidate *candidate, text_list tokens)
{
  const char *index = candidate->index;
  bool first = equal (token_at (tokens, 0), index);
  const char *operation = token_at (tokens, first);
  if (tokens.n == 2 && has_token (tokens, index)
      && is_among (operation, "++ --"))
    return *operation == '+' ? 1 : -1;

  bool spelled_out
      = equal (operation, "=") && equal (token_at (tokens, 2), index);
  text_list step = slice (tokens, spelled_out ? 4 : 2, tokens.n);
  if (spelled_out)
    operation = token_at (tokens, 3);
  if (!first || !is_among (operation, spelled_out ? "+ -" : "+= -=")
      || !take_operand (candidate, step,
                        spelled_out ? LOOSE " + - << >>" : ",")
      || (candidate->unequal
          && (step.n != 1 || !equal (token_at (step, 0), "1"))))
    return 0;
  return (*operation == '+') != equal (token_at (step, 0), "-") ? 1 : -1;
}

static bool
take_for_header (struct candidate *candidate, text_list header)
{
  text_list parts[3];
  for (int i = 0; i < 3; i++)
    {
      int end = find_outermost (header, ";");
      parts[i] = slice (header, 0, end);
      header = slice (header, end + 1, header.n);
    }
  if (!take_start (candidate, parts[0]))
    return false;
  int way = take_test (candidate, parts[1]);
  int step = take_step (candidate, parts[2]);
  candidate->climbs
      = step > 0 && equal (token_at (parts[0], parts[0].n - 2), "=")
        && isdigit ((unsigned char)*token_at (parts[0], parts[0].n - 1));
  return step && (way == 2 || way == step);
}

/* The compiler has not seen a jump that is never taken, but OpenMP's will.  */
static bool
has_stray_jump (const struct candidate *candidate)
{
  const struct node *node = &candidate->loop->node;
  bool encloses = has_token (candidate->words, "switch");
  FOR_EACH (edge, node->out)
    encloses |= edge->to->loop != nullptr;
  return has_token (candidate->words, "return goto throw")
         || (!encloses && has_token (candidate->words, "break exit"));
}

static void
check_c (struct candidate *candidate)
{
  struct place place = candidate->loop->node.place;
  text_list words = candidate->words;
  text_list rest = slice (words, 2, words.n);
  text_list header = slice (rest, 0, find_outermost (rest, ")"));
  bool ranged = equal (text_at (candidate->details, "kind", ""), "range-for");
  const char *above = source_line (place.file, place.line - 1);
  if (ranged)
    candidate->index = RANGE_INDEX;
  if (!equal (token_at (words, 0), "for") || !equal (token_at (words, 1), "(")
      || (ranged ? has_outermost (header, ";")
                 : !take_for_header (candidate, header)))
    obstruct (candidate, "its header is not of the form for (i = first; "
                         "i < bound; i += step)");
  if ((above && ends_with (above, "\\")) || has_token (header, "#"))
    obstruct (candidate, "another directive is in the way");
}

static void
check_fortran (struct candidate *candidate)
{
  text_list words = candidate->words;
  int at = equal (token_at (words, 1), ":") ? 2 : 0;
  bool counted = equal (token_at (words, at++), "do");
  bool labelled = !is_identifier (token_at (words, at));
  at += labelled + equal (token_at (words, at + labelled), ",");
  candidate->index = token_at (words, at);
  if (!counted || !equal (token_at (words, at + 1), "="))
    obstruct (candidate, "its line does not start with do i = first, last");
  struct place place = candidate->loop->node.place;
  place.column = 0;
  text_list line = tokens_of (place, place.line);
  candidate->header_words = slice (line, at + 2, line.n);
  for (const struct loop *outer = candidate->loop->parent; outer;
       outer = outer->parent)
    {
      text_list header = tokens_of (
          (struct place){ .file = place.file, outer->node.place.line },
          outer->node.place.line);
      if (has_token (header, "concurrent forall")
          || (labelled && has_token (header, token_at (words, 1))))
        obstruct (candidate, "the loop around it does not allow a directive");
    }
}

void
check_form (struct candidate *candidate)
{
  struct place place = candidate->loop->node.place;
  candidate->fortran = file_language (place.file) != LANGUAGE_C;
  if (candidate->fortran)
    place.column = 0;
  candidate->words = tokens_of (place, candidate->loop->end_line);
  if (!file_source (place.file))
    obstruct (candidate, "its file cannot be read");
  else if (*place.file->name == '/')
    obstruct (candidate, "its file is outside the root; see --root");
  else if (flag_at (candidate->details, "macro"))
    obstruct (candidate, "it comes from a macro");
  else if (!is_among (text_at (candidate->details, "kind", ""),
                      candidate->fortran ? "do" : "for range-for"))
    obstruct (candidate, candidate->fortran ? "it is not a counted do loop"
                                            : "it is not a for loop");
  else if (!is_current (candidate))
    obstruct (candidate, "its source has changed since it was compiled");
  else
    (candidate->fortran ? check_fortran : check_c) (candidate);
  if (has_stray_jump (candidate))
    obstruct (candidate, "its text has a jump, which may lead out of it");
}
