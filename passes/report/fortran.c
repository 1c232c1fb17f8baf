/* Find the loops, directives and accesses of Fortran in its text.

   gfortran shows a plugin no syntax tree, and places the test of a "do
   concurrent" in its body.  So the constructs are matched here, a statement at
   a time.  Blanks mean nothing in fixed form, so a statement is known by its
   text without them.  */

#include "passes/report/survey.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool
is_word (const struct token *token, const char *word)
{
  return (size_t)token->length == strlen (word)
         && strncasecmp (token->text, word, (size_t)token->length) == 0;
}

static bool
is_directive (const struct token *token)
{
  return token->length > (int)strlen ("doall$")
         && strncasecmp (token->text + 1, "doall$", strlen ("doall$")) == 0;
}

unsigned
fortran_directive (const struct token *token)
{
  const char *word = token->text + strlen ("!doall$");
  word += strspn (word, " \t");
  struct token name
      = { .text = word, .length = (int)strcspn (word, " \t\r\n!") };
  for (int i = 0; i < N_DIRECTIVES; i++)
    if (is_word (&name, directive_keys[i]))
      return 1U << i;
  return 0;
}

unsigned
fortran_directives_above (const struct token *first)
{
  unsigned directives = 0;
  /* Whether another arm of an "#if" is compiled is not known here.  */
  for (const struct token *at = first; at[-1].length && is_directive (at - 2);
       at -= 2)
    directives |= fortran_directive (at - 2)
                  & (at[-2].arm && at[-2].arm != first->arm ? IR_OFF : ~0U);
  return directives;
}

struct statement_text
{
  const struct token *start; /* Of all of it.  */
  const struct token *first; /* After its label and name.  */
  const struct token *end;   /* Its ";".  */
  long label;
  /* In lower case, without blanks or what is in parentheses.  */
  const char *shape;
};

static struct statement_text
read_statement (const struct token *token)
{
  struct statement_text statement = { .start = token };
  if (isdigit ((unsigned char)token->text[0]))
    statement.label = strtol (token++->text, nullptr, 10);
  if (token_is_name (token) && token_is (token + 1, ":"))
    token += 2;
  statement.first = token;
  VEC (char) shape = {};
  for (int depth = 0; token->length && !token_is (token, ";"); token++)
    {
      depth -= token_is (token, ")");
      for (int i = 0; depth <= 0 && i < token->length; i++)
        PUSH (shape, (char)tolower ((unsigned char)token->text[i]));
      depth += token_is (token, "(");
    }
  PUSH (shape, 0);
  statement.shape = shape.at;
  statement.end = token;
  return statement;
}

/* What follows PREFIX in TEXT, or null.  */
static const char *
after (const char *text, const char *prefix)
{
  return strncmp (text, prefix, strlen (prefix)) == 0 ? text + strlen (prefix)
                                                      : nullptr;
}

/* The kind of loop that SHAPE opens, or KIND_OTHER; and the LABEL at which it
   ends, if any.  */
static enum loop_kind
kind_of (const char *shape, long *label)
{
  const char *rest = after (shape, "forall()");
  if (rest)
    return !*rest || isalpha ((unsigned char)*rest) ? KIND_FORALL : KIND_OTHER;
  if (!(rest = after (shape, "do")))
    return KIND_OTHER;
  *label = isdigit ((unsigned char)*rest) ? strtol (rest, nullptr, 10) : 0;
  rest += strspn (rest, "0123456789,");
  const char *equals = strchr (rest, '=');
  if (equals)
    return strchr (equals, ',') && !strpbrk (equals, "[\"'") ? KIND_DO
                                                             : KIND_OTHER;
  return !*rest                         ? KIND_DO
         : after (rest, "while()")      ? KIND_DO_WHILE
         : after (rest, "concurrent()") ? KIND_DO_CONCURRENT
                                        : KIND_OTHER;
}

struct open_construct
{
  struct construct *construct;
  const struct token *first;
  long label;
};

struct scanner
{
  struct fortran_file file;
  VEC (struct open_construct) open;
  VEC (const struct token *) procedures;
};

static void
close_construct (struct scanner *scanner, const struct token *end)
{
  struct open_construct open = scanner->open.at[--scanner->open.n];
  struct source_loop *loop = &open.construct->loop;
  loop->last = end->position;
  loop->end_line = end->position.line;
  loop->digest = tokens_digest (open.first, end);
}

/* Each has an "=" in the statement's first parentheses.  */
static int
count_indexes (struct statement_text statement)
{
  int count = 0, depth = 0;
  for (const struct token *token = statement.first;
       token < statement.end && !(count && !depth); token++)
    {
      depth += token_is (token, "(") - token_is (token, ")");
      count += depth == 1 && token_is (token, "=");
    }
  return count ? count : 1;
}

static void
open_construct (struct scanner *scanner, struct statement_text statement,
                enum loop_kind kind, long label)
{
  struct construct *construct = NEW_IN (&findings_pool, struct construct, 1);
  construct->loop = (struct source_loop){
    .kind = kind,
    .position = statement.first->position,
    .first = statement.start->position,
    .last = statement.end->position,
    .levels = 1,
    .header = tokens_text (statement.first, statement.end - 1),
    .directives = fortran_directives_above (statement.start)
  };
  if (strpbrk (statement.shape, "=(") && kind != KIND_DO_CONCURRENT
      && kind != KIND_FORALL)
    {
      construct->loop.test_first = statement.start->position;
      construct->loop.test_last = statement.end->position;
    }
  if (source_loop_has_parts (&construct->loop))
    construct->loop.levels = count_indexes (statement);
  construct->conditional = statement.first->arm != 0;
  if (scanner->procedures.n)
    construct->procedure = scanner->procedures.at[scanner->procedures.n - 1];
  PUSH_IN (&findings_pool, scanner->file.constructs, construct);
  PUSH (scanner->open,
        (struct open_construct){ construct, statement.first, label });
  if (kind == KIND_FORALL && strcmp (statement.shape, "forall()") != 0)
    close_construct (scanner, statement.end);
}

static void
follow_procedures (struct scanner *scanner, struct statement_text statement)
{
  const char *rest = after (statement.shape, "end");
  if (rest && scanner->procedures.n
      && (!*rest || after (rest, "subroutine") || after (rest, "function")
          || after (rest, "program")))
    scanner->procedures.n--;
  for (const struct token *token = statement.first;
       !rest && token < statement.end; token++)
    if ((is_word (token, "subroutine") || is_word (token, "function")
         || is_word (token, "program"))
        && token_is_name (token + 1))
      PUSH (scanner->procedures, token + 1);
}

static void
scan_statement (struct scanner *scanner, struct statement_text statement)
{
  long label = 0;
  enum loop_kind kind = kind_of (statement.shape, &label);
  bool assigns = strchr (statement.shape, '=') != nullptr;
  int n_open = scanner->open.n;
  while (statement.label && scanner->open.n
         && scanner->open.at[scanner->open.n - 1].label == statement.label)
    close_construct (scanner, statement.end);
  if (is_directive (statement.start))
    PUSH_IN (&findings_pool, scanner->file.directives, statement.start);
  else if (kind != KIND_OTHER)
    open_construct (scanner, statement, kind, label);
  else if (!assigns && n_open && scanner->open.n == n_open
           && (after (statement.shape, "enddo")
               || after (statement.shape, "endforall")))
    close_construct (scanner, statement.end);
  else if (!assigns)
    follow_procedures (scanner, statement);
}

struct fortran_file
fortran_scan (const char *name, enum source_form form)
{
  struct scanner scanner = {};
  for (const struct token *token = source_tokens (name, form); token->length;)
    {
      struct statement_text statement = read_statement (token);
      scan_statement (&scanner, statement);
      token = statement.end + (statement.end->length != 0);
    }
  return scanner.file;
}

struct ir_position
fortran_label_of (struct ir_position position, enum source_form form)
{
  const struct token *first = nullptr, *last = nullptr;
  if (!statement_at (position, form, &first, &last))
    return (struct ir_position){};
  if (!isdigit ((unsigned char)first->text[0]) && first[-1].length
      && is_word (first - 2, "continue"))
    first -= 3;
  return first->length && isdigit ((unsigned char)first->text[0])
             ? first->position
             : (struct ir_position){};
}

bool
fortran_may_jump (struct ir_position position, enum source_form form)
{
  const struct token *first = nullptr, *last = nullptr;
  if (!statement_at (position, form, &first, &last))
    return false;
  struct statement_text own = read_statement (first);
  return after (own.shape, "if(") || after (own.shape, "goto")
         || (own.end->length
             && after (read_statement (own.end + 1).shape, "goto"));
}

bool
header_counts (const struct source_loop *loop, const char *name)
{
  const char *equals = loop->header ? strchr (loop->header, '=') : nullptr;
  while (equals && equals > loop->header && equals[-1] == ' ')
    equals--;
  size_t length = strlen (name);
  return equals && (size_t)(equals - loop->header) > length
         && strncasecmp (equals - length, name, length) == 0
         && !isalpha ((unsigned char)*(equals - length - 1));
}

/* The last token of the designator that goes on from the name TOKEN.  */
static const struct token *
designator_end (const struct token *token)
{
  while (true)
    if (token_is (token + 1, "(") && token_partner (token + 1))
      token = token_partner (token + 1);
    else if (token_is (token + 1, "%") && token_is_name (token + 2))
      token += 2;
    else
      return token;
}

static const struct token *
designator_start (const struct token *token)
{
  while (token_is (token - 1, "%"))
    {
      const struct token *open = token_partner (token - 2);
      token = open ? open - 1 : token - 2;
    }
  return token;
}

/* The constant that is added to the name TOKEN.  */
static int64_t
addend_of (const struct token *token)
{
  if (token_among (token + 1, "+ -")
      && isdigit ((unsigned char)token[2].text[0])
      && !token_is (token + 3, "*"))
    return (token_is (token + 1, "-") ? -1 : 1)
           * strtoll (token[2].text, nullptr, 10);
  return token_is (token - 1, "+")
                 && isdigit ((unsigned char)token[-2].text[0])
             ? strtoll (token[-2].text, nullptr, 10)
             : 0;
}

/* How well the subscripts from FIRST to LAST agree with TERMS.  */
static int
agreement (const struct token *first, const struct token *last,
           subscript_terms terms)
{
  int score = 0;
  for (const struct token *token = first + 1; token < last; token++)
    {
      int best = token_is_name (token) ? -1 : 0;
      for (int i = 0; i < terms.n; i++)
        if (is_word (token, terms.at[i].name))
          best = terms.at[i].addend == addend_of (token) ? 2
                 : best == 2                             ? 2
                                                         : 0;
      score += best;
    }
  return score;
}

const char *
fortran_quote_access (struct ir_position *position, enum source_form form,
                      const char *name, bool is_write, subscript_terms terms)
{
  const struct token *first = nullptr, *last = nullptr, *best = nullptr;
  if (!statement_at (*position, form, &first, &last))
    return nullptr;
  int best_score = 0;
  bool tied = false;
  for (const struct token *token = first; token <= last; token++)
    {
      const struct token *end = designator_end (token);
      if (!is_word (token, name) || token_is (end + 1, "=") != is_write)
        continue;
      int score = agreement (token, end, terms);
      if (!best || score > best_score)
        {
          best = token;
          best_score = score;
          tied = false;
        }
      else if (score == best_score)
        tied |= tokens_digest (token, end)
                != tokens_digest (best, designator_end (best));
    }
  if (!best || tied)
    return best ? pool_format (&findings_pool, "%s(...)", name) : nullptr;
  *position = designator_start (best)->position;
  return tokens_text (designator_start (best), designator_end (best));
}
