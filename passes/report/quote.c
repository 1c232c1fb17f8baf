/* Find the text of a loop or an access in C or C++, from the one token at
   which GCC places it.  Whatever does not look as expected is not quoted.  */

#include "passes/report/survey.h"

static const char assignments[] = "= += -= *= /= %= &= |= ^= <<= >>=";
static const char keywords[]
    = "if else for while do switch return case sizeof goto";

/* The ")" of the "(" that follows TOKEN, or null.  */
static const struct token *
parentheses_after (const struct token *token)
{
  return token_is (token + 1, "(") ? token_partner (token + 1) : nullptr;
}

/* The last token of the statement that starts at FIRST, or null.  */
static const struct token *
statement_end (const struct token *first)
{
  if (!first || !first->length)
    return nullptr;
  if (token_is (first, "{"))
    return token_partner (first);
  if (token_is (first, "do"))
    {
      const struct token *body = statement_end (first + 1);
      return body && token_is (body + 1, "while") ? statement_end (body + 1)
                                                  : nullptr;
    }
  const struct token *close = parentheses_after (first);
  /* A macro before a brace or keyword stands for the head of a statement.  */
  if (close
      && (token_among (first, "if for while switch")
          || token_is (close + 1, "{") || token_among (close + 1, keywords)))
    {
      const struct token *end = statement_end (close + 1);
      return end && token_is (first, "if") && token_is (end + 1, "else")
                 ? statement_end (end + 2)
                 : end;
    }
  while (first && first->length && !token_among (first, "; }"))
    first = token_among (first, "( [ {")
                ? (token_partner (first) ? token_partner (first) + 1 : nullptr)
                : first + 1;
  return first && token_is (first, ";") ? first : nullptr;
}

/* The C parser places "while" at its parenthesis, and "do" at its body.  */
static const struct token *
find_keyword (const struct source_loop *loop)
{
  const struct token *token = source_token_at (loop->position, FORM_C);
  const char *word = loop->kind == KIND_WHILE ? "while"
                     : loop->kind == KIND_DO  ? "do"
                                              : "for";
  if (!token
      || (loop->position.column
          && token->position.column != loop->position.column))
    return nullptr;
  if (token_is (token, word)
      && !(loop->parent && loop->kind == KIND_DO && token_is (token - 1, word)
           && compare_positions (loop->parent->position, token[-1].position)))
    return token;
  if (token_is (token - 1, word))
    return token - 1;
  return loop->macro && token_is_name (token) ? token : nullptr;
}

static const char *
header_of (const struct token *keyword, const struct token *end)
{
  if (!token_is (keyword, "do"))
    return tokens_text (keyword, parentheses_after (keyword)
                                     ? parentheses_after (keyword)
                                     : keyword);
  const struct token *open = end ? token_partner (end - 1) : nullptr;
  return open ? pool_format (&findings_pool, "do ... %s",
                             tokens_text (open - 1, end - 1))
              : "do";
}

void
quote_loop (struct source_loop *loop)
{
  const struct token *keyword = find_keyword (loop);
  loop->end_line = loop->last.line;
  if (!keyword)
    return;
  if (compare_positions (keyword->position, loop->position))
    loop->position = keyword->position;
  loop->macro &= !token_among (keyword, keywords);

  const struct token *end = statement_end (keyword),
                     *last = source_token_at (loop->last, FORM_C);
  loop->header = header_of (keyword, end);
  if (last && compare_text (last->position.file, keyword->position.file) == 0
      && (!end || end < last) && last >= keyword)
    end = last;
  loop->end_line = end ? end->position.line : loop->end_line;
  loop->digest = tokens_digest (keyword, end ? end : keyword);
}

void
quote_label (struct source_loop *loop, enum source_form form)
{
  const struct token *label = source_token_at (loop->position, form),
                     *last = source_token_at (loop->last, form);
  loop->end_line = loop->last.line;
  if (!label)
    return;
  loop->header = pool_format (
      &findings_pool, "%s%s ... goto %s", tokens_text (label, label),
      form == FORM_C ? ":" : "", tokens_text (label, label));
  loop->macro = form == FORM_C && !token_is (label + 1, ":");
  if (loop->macro)
    loop->header = tokens_text (label, label);
  bool ordered
      = last && compare_text (last->position.file, label->position.file) == 0
        && last > label;
  loop->digest = tokens_digest (label, ordered ? last : label);
}

bool
statement_at (struct ir_position position, enum source_form form,
              const struct token **first, const struct token **last)
{
  const struct token *token = source_token_at (position, form);
  if (!token)
    return false;
  token -= token_is (token, ";") && token[-1].length;
  *first = *last = token;
  if (form == FORM_C && token_is (token, ")") && token_partner (token))
    *first = token_partner (token);
  while ((*first)[-1].length
         && !token_among (*first - 1, form == FORM_C ? "; { } else" : ";"))
    {
      const struct token *open = token_among (*first - 1, ") ]")
                                     ? token_partner (*first - 1)
                                     : nullptr;
      if (open && form == FORM_C && token_among (open - 1, "for while if"))
        break;
      *first = open ? open : *first - 1;
    }
  while ((*last)[1].length && !token_among (*last + 1, "; { }"))
    ++*last;
  return true;
}

static bool
is_operand (const struct token *token)
{
  return token_is_name (token) && !token_among (token, keywords);
}

/* Does an operand end at TOKEN?  The parenthesis of a statement or a cast
   looks the same, and is told by what stands before it.  */
static bool
ends_operand (const struct token *token)
{
  const struct token *open = token_is (token, ")") ? token_partner (token) : 0;
  return open ? !token_among (open - 1, keywords)
              : is_operand (token) || token_is (token, "]");
}

/* The first token of the postfix expression that ends at LAST, or null.  */
static const struct token *
postfix_start (const struct token *last)
{
  if (token_among (last, "++ --"))
    return postfix_start (last - 1);
  if (is_operand (last))
    return token_among (last - 1, ". -> ::") && ends_operand (last - 2)
               ? postfix_start (last - 2)
               : last;
  const struct token *open
      = token_among (last, ") ]") ? token_partner (last) : nullptr;
  if (open && ends_operand (open - 1)
      && (token_is (open, "[") || !token_is (open - 1, ")")
          || (token_partner (open - 1)
              && token_is (token_partner (open - 1) + 1, "*"))))
    return postfix_start (open - 1);
  return open;
}

/* The last token of the unary expression that starts at FIRST, or null.  */
static const struct token *
unary_end (const struct token *first)
{
  while (token_among (first, "* ++ --"))
    first++;
  const struct token *last = token_is (first, "(") ? token_partner (first)
                             : is_operand (first)  ? first
                                                   : nullptr;
  while (last)
    if (token_among (last + 1, "( ["))
      last = token_partner (last + 1);
    else if (token_among (last + 1, ". -> ::") && is_operand (last + 2))
      last += 2;
    else if (token_among (last + 1, "++ --"))
      last++;
    else
      break;
  return last;
}

static const char *
quote_between (const struct token *first, const struct token *last)
{
  return first && last ? tokens_text (first, last) : nullptr;
}

/* The operand before the assignment or increment SIGN.  */
static const char *
quote_target (const struct token *sign)
{
  const struct token *first = postfix_start (sign - 1);
  while (first && token_among (first - 1, "* ++ --")
         && token_among (sign, assignments))
    first--;
  return quote_between (first, sign - 1);
}

/* A macro is quoted if it stands for an operand, and not for a statement.  */
static const char *
quote_macro (const struct token *name)
{
  const struct token *last = is_operand (name) ? unary_end (name) : nullptr;
  bool alone = last && token_among (name - 1, "; { } ) else do")
               && !token_among (last + 1, assignments);
  return alone ? nullptr : quote_between (name, last);
}

const char *
quote_access (struct ir_position position, bool is_write, bool from_macro)
{
  const struct token *token = source_token_at (position, FORM_C);
  if (!token || token->position.column != position.column)
    return nullptr;
  if (from_macro)
    return quote_macro (token);
  if (token_is (token, "=") && !is_write)
    {
      const struct token *last = unary_end (token + 1);
      return last && token_among (last + 1, "; , )")
                 ? quote_between (token + 1, last)
                 : nullptr;
    }
  if (token_among (token, assignments)
      || (token_among (token, "++ --") && ends_operand (token - 1)))
    return quote_target (token);
  if (token_among (token, "++ --"))
    return quote_between (token + 1, unary_end (token + 1));
  if (token_is (token, "*"))
    return ends_operand (token - 1) && !token_is (token - 1, ")")
               ? nullptr
               : quote_between (token, unary_end (token));
  const struct token *last = token_among (token, "[ (") ? token_partner (token)
                             : token_among (token, ". ->") ? token + 1
                                                           : token;
  const struct token *first = last ? postfix_start (last) : nullptr;
  return first == last ? nullptr : quote_between (first, last);
}
