/* Split source text into tokens, as far as a loop's header needs: names and
   numbers, quoted text, and operators of up to two characters.  */

#include "tools/openmp/openmp.h"

#include <ctype.h>

struct lexer
{
  enum language language;
  bool in_comment;
  text_list tokens;
};

static bool
is_word_character (char c)
{
  return isalnum ((unsigned char)c) || c == '_' || c == '$' || c & 0x80;
}

bool
is_identifier (const char *token)
{
  const char *at = token;
  while (is_word_character (*at))
    at++;
  return *token && !*at && !isdigit ((unsigned char)*token);
}

const char *
token_at (text_list tokens, int index)
{
  return tokens.at && index >= 0 && index < tokens.n ? tokens.at[index] : "";
}

bool
has_token (text_list tokens, const char *words)
{
  FOR_EACH (token, tokens)
    if (is_among (token, words))
      return true;
  return false;
}

static size_t
token_length (const char *text, bool fortran)
{
  size_t length = 1;
  bool number = isdigit ((unsigned char)*text);
  if (*text == '"' || *text == '\'')
    {
      while (text[length] && text[length] != *text)
        length += 1 + (!fortran && text[length] == '\\' && text[length + 1]);
      return length + (text[length] != '\0');
    }
  if (!is_word_character (*text))
    return 1
           + (text[1]
              && is_among ((char[]){ text[0], text[1], 0 },
                           "++ -- += -= *= /= %= &= |= ^= <= >= == != && || "
                           "<< >> -> ::"));
  while (is_word_character (text[length])
         || (number && strchr (".'", text[length]) && text[length]))
    length++;
  return length;
}

/* What follows any comments and blanks at TEXT.  */
static const char *
skip_comments (struct lexer *lexer, const char *text)
{
  bool fortran = lexer->language != LANGUAGE_C;
  for (;; text = skip_blanks (text))
    if (lexer->in_comment && strstr (text, "*/"))
      {
        text = strstr (text, "*/") + 2;
        lexer->in_comment = false;
      }
    else if (lexer->in_comment || starts_with (text, fortran ? "!" : "//"))
      return "";
    else if (!fortran && starts_with (text, "/*"))
      {
        text += 2;
        lexer->in_comment = true;
      }
    else if (text == skip_blanks (text))
      return text;
}

static void
split_line (struct lexer *lexer, const char *text)
{
  bool fortran = lexer->language != LANGUAGE_C;
  while (*(text = skip_comments (lexer, text)))
    {
      size_t length = token_length (text, fortran);
      char *token = keep_bytes (text, length);
      for (char *at = token; fortran && *at; at++)
        *at = (char)tolower ((unsigned char)*at);
      APPEND (lexer->tokens, token);
      text += length;
    }
}

text_list
tokens_of (struct place place, int last_line)
{
  struct lexer lexer = { .language = file_language (place.file) };
  const char *text;
  for (int line = place.line;
       line <= last_line && (text = source_line (place.file, line)); line++)
    if (lexer.language != LANGUAGE_FIXED_FORTRAN || !strchr ("cC*", *text))
      split_line (&lexer, line == place.line && place.column
                              ? text + strnlen (text, (size_t)place.column - 1)
                              : text);
  return lexer.tokens;
}

text_list
tokens_in (const char *text, const struct file *file)
{
  struct lexer lexer = { .language = file_language (file) };
  split_line (&lexer, text);
  return lexer.tokens;
}
