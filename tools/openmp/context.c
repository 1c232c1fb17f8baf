/* Find what forbids a directive in the text around a loop: other directives,
   and the declaration of its function.

   A directive may stand behind comments and under an "#if", or be a _Pragma.
   Macros are not expanded, so one is taken for a directive by its words.  */

#include "tools/openmp/openmp.h"

#include "passes/report/source.h"

#include <ctype.h>
#include <strings.h>

#define MACRO_WORDS "omp pragma parallel simd ivdep unroll vectorize"
/* Directives that govern no statement after them.  */
#define LONE_WORDS                                                            \
  "threadprivate declare requires barrier flush taskwait taskyield "          \
  "diagnostic"

static enum directive
greater (enum directive a, enum directive b)
{
  return a > b ? a : b;
}

/* Does a token from FIRST to LAST contain one of WORDS, in either case, and
   not in the midst of other letters?  */
static bool
mentions (const struct token *first, const struct token *last,
          const char *words)
{
  for (size_t length; *words; words = skip_blanks (words + length))
    {
      length = strcspn (words, " ");
      for (const struct token *token = first; token <= last; token++)
        for (size_t at = 0; at + length <= (size_t)token->length; at++)
          if (strncasecmp (token->text + at, words, length) == 0
              && !(at > 0 && isalpha ((unsigned char)token->text[at - 1])
                   && isalpha ((unsigned char)token->text[at + length])
                   && !(islower ((unsigned char)token->text[at - 1])
                        && isupper ((unsigned char)token->text[at]))))
            return true;
    }
  return false;
}

/* The pragma whose first word is at AT in WORDS, and which ends at a "#".  */
static enum directive
read_pragma (text_list words, int at)
{
  const char *space = token_at (words, at);
  if (is_among (token_at (words, at + 1), LONE_WORDS))
    return NO_DIRECTIVE;
  if (!is_among (space, "omp acc"))
    return is_among (space, "doall scop endscop") ? NO_DIRECTIVE
                                                  : DIRECTIVE_OF_LOOP;
  for (; at < words.n && !equal (words.at[at], "#"); at++)
    if (equal (space, "omp") && is_among (words.at[at], "for loop taskloop"))
      return DIRECTIVE_FOR_THREADS;
  return DIRECTIVE_OF_REGION;
}

/* The "#pragma" lines between TOKEN and the one before it.  */
static enum directive
pragmas_before (struct file *file, const struct token *token)
{
  struct place start
      = { file, token[-1].position.line,
          .column = token[-1].position.column + token[-1].length };
  text_list words = tokens_of (start, token->position.line - 1);
  enum directive found = NO_DIRECTIVE;
  for (int i = 0; i < words.n; i++)
    if (equal (words.at[i], "#") && equal (token_at (words, i + 1), "pragma"))
      found = greater (found, read_pragma (words, i + 2));
  return found;
}

/* The start of the _Pragma, macro or attribute before TOKEN, or null.  */
static const struct token *
prefix_of (const struct token *token)
{
  const struct token *first
      = token_among (token - 1, ") ]") ? token_partner (token - 1) : token - 1;
  if (!first || token_is (first, "["))
    return first;
  first -= token_is (first, "(");
  return token_is_name (first)
                 && !token_among (first,
                                  "if else for while do switch constexpr")
             ? first
             : nullptr;
}

static enum directive
c_directive (struct place place)
{
  enum directive found = NO_DIRECTIVE;
  for (const struct token *token = token_near (place), *prefix; token;
       token = prefix)
    {
      found = greater (found, pragmas_before (place.file, token));
      prefix = prefix_of (token);
      if (prefix && token_is (prefix, "_Pragma") && token - prefix == 4)
        {
          const char *text
              = keep_bytes (prefix[2].text + 1, (size_t)prefix[2].length - 1);
          found
              = greater (found, read_pragma (tokens_in (text, place.file), 0));
        }
      else if (prefix && mentions (prefix, token - 1, MACRO_WORDS))
        found = greater (found, DIRECTIVE_OF_REGION);
    }
  return found;
}

/* What follows the comment sign on that line, or null if it is no comment.  */
static const char *
fortran_comment (struct file *file, const char *line)
{
  if (file_language (file) == LANGUAGE_FIXED_FORTRAN && *line
      && strchr ("cC*", *line))
    return line + 1;
  line = skip_blanks (line);
  return *line == '!' ? line + 1 : *line && *line != '#' ? nullptr : "";
}

/* The search goes up through the comments.  An "end" closes what is above.  */
static enum directive
fortran_directive (struct place place)
{
  enum directive found = NO_DIRECTIVE;
  const char *text;
  while ((text = source_line (place.file, --place.line))
         && (text = fortran_comment (place.file, text)))
    {
      bool omp = strncasecmp (text, "$omp", 4) == 0;
      if (omp || strncasecmp (text, "$acc", 4) == 0)
        {
          if (strncasecmp (skip_blanks (text + 4), "end", 3) == 0)
            break;
          if (is_among (token_at (tokens_in (text + 4, place.file), 0),
                        LONE_WORDS))
            continue;
          found = greater (found,
                           omp ? DIRECTIVE_FOR_THREADS : DIRECTIVE_OF_REGION);
        }
      else if (strncasecmp (text, "gcc$", 4) == 0
               && !has_token (tokens_in (text + 4, place.file), "attributes"))
        found = greater (found, DIRECTIVE_OF_LOOP);
    }
  return found;
}

enum directive
directive_over (const struct loop *loop)
{
  struct place place = loop->node.place;
  return file_language (place.file) == LANGUAGE_C ? c_directive (place)
                                                  : fortran_directive (place);
}

/* Most directives bind to the region around them, which a new one would
   replace.  Only a "parallel" opens its own, and "simd" needs none.  */
static bool
holds_bound_directive (const struct candidate *candidate)
{
  struct place place = candidate->loop->node.place;
  const char *line;
  while (place.line < candidate->loop->end_line
         && (line = source_line (place.file, ++place.line)))
    {
      const char *comment = fortran_comment (place.file, line);
      const char *keyword
          = candidate->fortran ? nullptr : strstr (line, "_Pragma"),
          *quote = keyword ? strchr (keyword, '"') : nullptr;
      text_list words = tokens_in (quote                 ? quote + 1
                                   : !candidate->fortran ? line
                                   : comment             ? comment
                                                         : "",
                                   place.file);
      int at = candidate->fortran || quote ? 0 : 2;
      if (equal (token_at (words, at), candidate->fortran ? "$omp" : "omp")
          && is_among (token_at (words, at + 1),
                       "for do loop sections single master masked barrier "
                       "ordered workshare"))
        return true;
    }
  return false;
}

/* A pure procedure or a constexpr function may hold no directive.  Its
   declaration may start and end on other lines than its name's.  */
static bool
is_restricted (const struct node *function, bool fortran)
{
  const struct token *first = token_near (function->place), *last = first;
  if (!first)
    return false;
  /* Braces inside a type, as in "enable_if_t<trait<T>{}, T>", end nothing.  */
  while (first[-1].length)
    if (token_is (first - 1, "}") && token_among (first, ", > >> ) && || .")
        && token_partner (first - 1))
      first = token_partner (first - 1);
    else if (token_among (first - 1, "; { }"))
      break;
    else
      first--;
  while (last[1].length
         && (last[1].position.line == function->place.line
             || !token_among (last, "; { }")))
    last++;
  if (!fortran)
    return mentions (first, last, "constexpr consteval");
  for (; first <= last; first++)
    if (has_token (tokens_in (keep_bytes (first->text, (size_t)first->length),
                              function->place.file),
                   "pure elemental"))
      return true;
  return false;
}

void
check_context (struct candidate *candidate)
{
  const struct loop *loop = candidate->loop;
  bool crowded = directive_over (loop) || holds_bound_directive (candidate);
  for (; loop->parent; loop = loop->parent)
    crowded |= directive_over (loop->parent) >= DIRECTIVE_OF_REGION;
  if (crowded)
    obstruct (candidate, "another directive is in the way");
  FOR_EACH (edge, loop->node.in)
    if (is_restricted (edge->from, candidate->fortran))
      obstruct (candidate, "its function may hold no directive");
}
