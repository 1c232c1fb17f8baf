/* Read source files once, and cut them into tokens.

   This is no preprocessor: it expands no macro and takes both sides of an
   "#if".  It only has to find the text at positions that GCC gives, whose
   columns count bytes from 1.  */

#include "passes/report/source.h"

#include "passes/report/findings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum
{
  MAX_TEXT = 120,
  FIXED_MARK_COLUMN = 6
};

struct source_file
{
  const char *name, *text;
  size_t size;
  VEC (struct token) tokens;
  /* The index of the first token, and of each that follows a "#line".  */
  VEC (int) segments;
};

static VEC (struct source_file *) files;
static const char *main_name, *main_alias;

static struct source_file *
add_file (const char *name, const char *text, size_t size)
{
  struct source_file *file = NEW_IN (&findings_pool, struct source_file, 1);
  size_t mark = size >= 3 && memcmp (text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
  *file = (struct source_file){ .name = kept_text (name),
                                .text = text + mark,
                                .size = size - mark };
  PUSH_IN (&findings_pool, files, file);
  return file;
}

void
source_provide (const char *name, const char *text, size_t size)
{
  add_file (name, memcpy (pool_alloc (&findings_pool, size + 1), text, size),
            size);
}

void
source_set_main (const char *name, const char *alias)
{
  main_name = name;
  main_alias = alias;
}

/* What is not a plain file counts as empty: a pipe cannot be read twice.  */
static struct source_file *
find_file (const char *name)
{
  FOR_EACH (file, files)
    if (strcmp (file->name, name) == 0)
      return file;
  struct stat status;
  FILE *in = stat (name, &status) == 0 && S_ISREG (status.st_mode)
                 ? fopen (name, "rb")
                 : nullptr;
  if (!in)
    return add_file (name, "", 0);
  char *text = pool_alloc (&findings_pool, (size_t)status.st_size + 1);
  size_t size = fread (text, 1, (size_t)status.st_size, in);
  fclose (in);
  return add_file (name, text, size);
}

bool
source_mentions (const char *name, const char *word)
{
  size_t length = strlen (word);
  const struct source_file *file = find_file (name);
  for (const char *at = strchr (file->text, word[length - 1]); at;
       at = strchr (at + 1, word[length - 1]))
    if ((size_t)(at + 1 - file->text) >= length
        && strncasecmp (at + 1 - length, word, length) == 0)
      return true;
  return false;
}

struct lexer
{
  struct source_file *file;
  enum source_form form;
  const char *at, *end, *line_start, *last_end;
  struct ir_position position;
  VEC (int) arms; /* The open ones, from the outermost.  */
  int n_arms;
  bool in_statement;
};

static bool
is_name_byte (char byte)
{
  return isalnum ((unsigned char)byte) || byte == '_' || byte == '$'
         || (unsigned char)byte >= 0x80;
}

static int
newline_length (const char *at)
{
  return at[0] == '\r' ? 1 + (at[1] == '\n') : at[0] == '\n';
}

/* Move to TO, counting the lines on the way.  */
static void
advance (struct lexer *lexer, const char *to)
{
  while (lexer->at < to && lexer->at < lexer->end)
    if (newline_length (lexer->at))
      {
        lexer->line_start = lexer->at += newline_length (lexer->at);
        lexer->position.line++;
      }
    else
      lexer->at++;
}

static const char *
line_end (const char *at)
{
  return at + strcspn (at, "\r\n");
}

/* The same, where a backslash joins lines.  */
static const char *
joined_line_end (const char *at)
{
  for (at = line_end (at); *at && at[-1] == '\\'; at = line_end (at))
    at += newline_length (at);
  return at;
}

static void
add_token (struct lexer *lexer, const char *end)
{
  struct token token
      = { .text = lexer->at,
          .length = (int)(end - lexer->at),
          .position = lexer->position,
          .spaced = lexer->at != lexer->last_end,
          .arm = lexer->arms.n ? lexer->arms.at[lexer->arms.n - 1] : 0 };
  token.position.column = (int)(lexer->at - lexer->line_start) + 1;
  PUSH_IN (&findings_pool, lexer->file->tokens, token);
  advance (lexer, end);
  lexer->last_end = end;
}

static void
end_statement (struct lexer *lexer)
{
  if (!lexer->in_statement)
    return;
  struct token end = lexer->file->tokens.at[lexer->file->tokens.n - 1];
  /* gfortran may place a statement at the end of its comment.  */
  end.position.column = INT32_MAX;
  end.text = ";";
  end.length = 1;
  PUSH_IN (&findings_pool, lexer->file->tokens, end);
  lexer->in_statement = false;
}

/* Obey the "#line" or line marker whose number is at TEXT.  */
static void
renumber (struct lexer *lexer, const char *text)
{
  char *rest = nullptr;
  long line = strtol (text, &rest, 10);
  if (rest == text || line < 0 || line > INT32_MAX / 2)
    return;
  lexer->position.line = (int)line - 1;
  rest += strspn (rest, " \t");
  if (*rest == '"')
    lexer->position.file = pool_format (
        &findings_pool, "%.*s", (int)strcspn (rest + 1, "\"\r\n"), rest + 1);
  PUSH_IN (&findings_pool, lexer->file->segments, lexer->file->tokens.n);
}

static const char *
string_end (const char *at, bool escapes)
{
  char quote = *at++;
  while (*at && *at != quote && !newline_length (at))
    at += escapes && at[0] == '\\' && at[1]
              ? 1 + (newline_length (at + 1) ? newline_length (at + 1) : 1)
              : 1;
  return at + (*at == quote);
}

/* The end of the C comment at AT, or AT if there is none.  */
static const char *
comment_end (const char *at)
{
  if (at[0] != '/' || (at[1] != '/' && at[1] != '*'))
    return at;
  if (at[1] == '/')
    return joined_line_end (at);
  const char *close = strstr (at + 2, "*/");
  return close ? close + 2 : at + strlen (at);
}

static void
skip_preprocessor_line (struct lexer *lexer)
{
  const char *word = lexer->at + 1 + strspn (lexer->at + 1, " \t"),
             *end = word;
  while (*end && !newline_length (end))
    end = comment_end (end) != end ? comment_end (end)
          : *end == '"'            ? string_end (end, true)
          : *end == '\\'           ? end + 1 + newline_length (end + 1)
                                   : end + 1;
  advance (lexer, end);
  if (strncmp (word, "if", 2) == 0)
    PUSH (lexer->arms, ++lexer->n_arms);
  else if (strncmp (word, "el", 2) == 0 && lexer->arms.n)
    lexer->arms.at[lexer->arms.n - 1] = ++lexer->n_arms;
  else if (strncmp (word, "endif", strlen ("endif")) == 0 && lexer->arms.n)
    lexer->arms.n--;
  else if (strncmp (word, "line", strlen ("line")) == 0)
    renumber (lexer, word + strlen ("line"));
  else if (isdigit ((unsigned char)*word))
    renumber (lexer, word);
}

/* QUOTE opens a raw string of C++.  */
static const char *
raw_string_end (const char *quote)
{
  size_t length = strcspn (quote + 1, "( \r\n");
  for (const char *at = strchr (quote, ')'); at && quote[length + 1] == '(';
       at = strchr (at + 1, ')'))
    if (strncmp (at + 1, quote + 1, length) == 0 && at[length + 1] == '"')
      return at + length + 2;
  return string_end (quote, true);
}

static const char *
token_end (const char *at, bool is_c)
{
  static const char operators[][4]
      = { "<<=", ">>=", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=",
          "&&",  "||",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "::" };
  bool number = isdigit ((unsigned char)*at);
  const char *end = at;
  while (is_name_byte (*end)
         || (number && is_c
             && (*end == '.' || (*end == '\'' && is_name_byte (end[1])))))
    end++;
  if (end > at)
    return is_c && *end == '"' && end[-1] == 'R' ? raw_string_end (end) : end;
  if (*at == '"' || *at == '\'')
    return string_end (at, is_c);
  for (size_t i = 0; i < sizeof operators / sizeof *operators; i++)
    if (strncmp (at, operators[i], strlen (operators[i])) == 0)
      return at + strlen (operators[i]);
  return at + 1;
}

static bool
is_blank (char byte)
{
  return (unsigned char)byte <= ' ' || byte == '\\';
}

static void
lex_c (struct lexer *lexer)
{
  while (lexer->at < lexer->end)
    if (is_blank (*lexer->at))
      advance (lexer, lexer->at + 1);
    else if (comment_end (lexer->at) != lexer->at)
      advance (lexer, comment_end (lexer->at));
    else if (*lexer->at == '#')
      skip_preprocessor_line (lexer);
    else
      add_token (lexer, token_end (lexer->at, true));
}

/* Take the tokens up to the end of a line of Fortran, and return whether an
   "&" continues it.  */
static bool
lex_fortran_tokens (struct lexer *lexer)
{
  bool continued = false;
  for (const char *end = line_end (lexer->at);
       lexer->at < end && *lexer->at != '!';)
    if (is_blank (*lexer->at) || *lexer->at == '&')
      continued |= *lexer->at++ == '&';
    else
      {
        lexer->in_statement = *lexer->at != ';';
        add_token (lexer, token_end (lexer->at, false));
        continued = lexer->last_end[-1] == '&'; /* Within a string.  */
      }
  return continued;
}

/* The column after which a line of fixed form continues the statement before
   it, or 0.  */
static int
continuation_mark (const char *line)
{
  if (line[0] == '\t')
    return line[1] > '0' && line[1] <= '9' ? 2 : 0;
  return strspn (line, " ") == FIXED_MARK_COLUMN - 1
                 && !is_blank (line[FIXED_MARK_COLUMN - 1])
                 && line[FIXED_MARK_COLUMN - 1] != '0'
             ? FIXED_MARK_COLUMN
             : 0;
}

static void
lex_fortran_line (struct lexer *lexer)
{
  bool fixed = lexer->form == FORM_FIXED;
  int mark = fixed ? continuation_mark (lexer->at) : 0;
  lexer->at += mark ? (size_t)mark : strspn (lexer->at, " \t");
  bool comment = !mark
                 && (*lexer->at == '!'
                     || (fixed && lexer->at == lexer->line_start
                         && strchr ("cC*", *lexer->at)));
  if (lexer->at == line_end (lexer->at))
    return;
  if (comment && strncasecmp (lexer->at + 1, "doall$", strlen ("doall$")) == 0)
    {
      end_statement (lexer);
      add_token (lexer, line_end (lexer->at));
      lexer->in_statement = true;
      end_statement (lexer);
    }
  else if (*lexer->at == '#' && !mark)
    skip_preprocessor_line (lexer);
  else if (!comment)
    {
      if (fixed && !mark)
        end_statement (lexer);
      if (!lex_fortran_tokens (lexer) && !fixed)
        end_statement (lexer);
    }
}

static const struct source_file *
lexed_file (const char *name, enum source_form form)
{
  struct source_file *file = find_file (name);
  if (file->tokens.n)
    return file;
  struct lexer lexer = { .file = file,
                         .form = form,
                         .at = file->text,
                         .end = file->text + file->size,
                         .line_start = file->text,
                         .position = { .file = file->name, .line = 1 } };
  add_token (&lexer, lexer.at);
  PUSH_IN (&findings_pool, file->segments, 1);
  if (form == FORM_C)
    lex_c (&lexer);
  for (; lexer.at < lexer.end; advance (&lexer, line_end (lexer.at) + 1))
    lex_fortran_line (&lexer);
  end_statement (&lexer);
  add_token (&lexer, lexer.at);
  return file;
}

const struct token *
source_tokens (const char *name, enum source_form form)
{
  return lexed_file (name, form)->tokens.at + 1;
}

/* Search the tokens from LOW up to HIGH, which are in order.  */
static const struct token *
search (const struct token *low, const struct token *high,
        struct ir_position position)
{
  const struct token *begin = low, *end = high;
  if (low == high || strcmp (low->position.file, position.file) != 0)
    return nullptr;
  while (low < high)
    {
      const struct token *middle = low + (high - low) / 2;
      if (compare_positions (middle->position, position) <= 0)
        low = middle + 1;
      else
        high = middle;
    }
  if (low > begin && low[-1].position.line == position.line)
    return low - 1;
  return low < end && low->position.line == position.line ? low : nullptr;
}

/* Several segments may have the line.  One with a token at the very column is
   preferred.  */
static const struct token *
token_in (const struct source_file *file, struct ir_position position)
{
  const struct token *near = nullptr;
  for (int i = 0; i < file->segments.n; i++)
    {
      int end = i + 1 < file->segments.n ? file->segments.at[i + 1]
                                         : file->tokens.n - 1;
      const struct token *found
          = search (file->tokens.at + file->segments.at[i],
                    file->tokens.at + end, position);
      if (found && found->position.column == position.column)
        return found;
      near = near ? near : found;
    }
  return near;
}

const struct token *
source_token_at (struct ir_position position, enum source_form form)
{
  if (!position.file)
    return nullptr;
  const struct token *found
      = main_name ? token_in (lexed_file (main_name, form), position)
                  : nullptr;
  return found ? found : token_in (lexed_file (position.file, form), position);
}

/* Preprocessed text has its headers in it, and is known by its alias.  */
bool
source_is_main (struct ir_position position)
{
  if (!main_name || compare_text (position.file, main_alias) == 0)
    return true;
  return position.file && strcmp (main_name, main_alias) == 0
         && token_in (find_file (main_name), position);
}

bool
token_is (const struct token *token, const char *text)
{
  return (size_t)token->length == strlen (text)
         && strncmp (token->text, text, (size_t)token->length) == 0;
}

bool
token_among (const struct token *token, const char *words)
{
  for (size_t length = 0; *words; words += length + (words[length] == ' '))
    {
      length = strcspn (words, " ");
      if (length == (size_t)token->length
          && strncmp (token->text, words, length) == 0)
        return true;
    }
  return false;
}

bool
token_is_name (const struct token *token)
{
  return token->length && is_name_byte (token->text[0])
         && !isdigit ((unsigned char)token->text[0]);
}

const struct token *
token_partner (const struct token *token)
{
  static const char brackets[] = "()[]{}";
  const char *own
      = token->length == 1 ? strchr (brackets, token->text[0]) : nullptr;
  if (!own)
    return nullptr;
  int step = (own - brackets) % 2 ? -1 : 1;
  for (int depth = 0; token->length; token += step)
    {
      if (token->length == 1)
        depth += (token->text[0] == own[0]) - (token->text[0] == own[step]);
      if (depth == 0)
        return token;
    }
  return nullptr;
}

const char *
tokens_text (const struct token *first, const struct token *last)
{
  char *text = pool_alloc (&findings_pool, MAX_TEXT + sizeof " ...");
  int length = 0;
  for (const struct token *token = first; token <= last; token++)
    {
      if (length + token->length >= MAX_TEXT)
        {
          memcpy (text + length, " ...", sizeof " ...");
          break;
        }
      if (token > first && token->spaced)
        text[length++] = ' ';
      for (int i = 0; i < token->length; i++)
        text[length++]
            = (char)((unsigned char)token->text[i] < ' ' ? ' '
                                                         : token->text[i]);
    }
  return text;
}

/* FNV-1a, with a zero after each piece.  */
uint64_t
digest_add (uint64_t digest, const char *text, size_t length)
{
  for (size_t i = 0; i <= length; i++)
    digest = (digest ^ (i < length ? (unsigned char)text[i] : 0U))
             * UINT64_C (0x100000001b3);
  return digest;
}

uint64_t
tokens_digest (const struct token *first, const struct token *last)
{
  uint64_t digest = DIGEST_START;
  for (; first <= last; first++)
    digest = digest_add (digest, first->text, (size_t)first->length);
  return digest;
}
