/* Split the text form into words, brackets, line ends and attributes.  */

#include "testsuite/doall.passes/scan.h"

#include "passes/report/findings.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void
scan_fail (struct scanner *scanner, const char *format, ...)
{
  fprintf (stderr, "%s:%d:%d: error: ", scanner->position.file,
           scanner->position.line, scanner->position.column);
  va_list args;
  va_start (args, format);
  vfprintf (stderr, format, args);
  va_end (args);
  fputc ('\n', stderr);
  longjmp (scanner->on_error, 1);
}

static const char *
end_of_word (struct scanner *scanner, const char *at)
{
  bool quoted = false;
  for (; *at && !strchr (quoted ? "\n" : " \t\r\n(){}#", *at); at++)
    if (*at == '"')
      quoted = !quoted;
    else if (quoted && *at == '\\' && at[1] && at[1] != '\n')
      at++;
  if (quoted)
    scan_fail (scanner, "a quotation is not closed");
  return at;
}

static void
advance (struct scanner *scanner)
{
  const char *at = scanner->rest + strspn (scanner->rest, " \t\r");
  if (*at == '#')
    at += strcspn (at, "\n");
  scanner->position.line = scanner->line;
  scanner->position.column = (int)(at - scanner->line_start) + 1;
  scanner->rest = at;
  if (!*at)
    {
      scanner->token = scan_at (scanner, "\n") ? "" : "\n";
      return;
    }
  scanner->rest = strchr ("\n(){}", *at) ? at + 1 : end_of_word (scanner, at);
  scanner->token
      = pool_format (&nest_pool, "%.*s", (int)(scanner->rest - at), at);
  if (*at == '\n')
    {
      scanner->line++;
      scanner->line_start = scanner->rest;
    }
}

void
scan_start (struct scanner *scanner, const char *file, const char *text)
{
  scanner->token = "\n";
  scanner->position.file = file;
  scanner->rest = scanner->line_start = text;
  scanner->line = 1;
  advance (scanner);
}

bool
scan_at (const struct scanner *scanner, const char *token)
{
  return strcmp (scanner->token, token) == 0;
}

bool
scan_at_word (const struct scanner *scanner)
{
  return scanner->token[0] && !strchr ("\n(){}", scanner->token[0]);
}

bool
scan_accept (struct scanner *scanner, const char *token)
{
  if (!scan_at (scanner, token))
    return false;
  advance (scanner);
  return true;
}

void
scan_expect (struct scanner *scanner, const char *token)
{
  if (scan_accept (scanner, token))
    return;
  if (token[0] == '\n')
    scan_fail (scanner, "expected the end of the line");
  scan_fail (scanner, "expected \"%s\"", token);
}

const char *
scan_word (struct scanner *scanner, const char *what)
{
  const char *word = scanner->token;
  if (!scan_at_word (scanner))
    scan_fail (scanner, "expected %s", what);
  advance (scanner);
  return word;
}

const char *
scan_name (struct scanner *scanner, const char *word)
{
  if (strcmp (word, "_") == 0)
    return nullptr;
  char *name = NEW_IN (&findings_pool, char, strlen (word) + 1), *end = name;
  for (const char *at = word; *at; at++)
    if (*at == '\\' && at[1])
      *end++ = *++at == 'n' ? '\n' : *at;
    else if (*at != '"')
      *end++ = *at;
  FOR_EACH (known, scanner->names)
    if (strcmp (known, name) == 0)
      return known;
  PUSH (scanner->names, name);
  return name;
}

int64_t
scan_number (struct scanner *scanner, const char *word, int64_t least,
             int64_t most)
{
  char *end = nullptr;
  errno = 0;
  int64_t value = strtoll (word, &end, 10);
  if (end == word || *end)
    scan_fail (scanner, "\"%s\" is not a number", word);
  if (errno || value < least || value > most)
    scan_fail (scanner, "%s is out of range", word);
  return value;
}

attribute_list
scan_attributes (struct scanner *scanner)
{
  attribute_list list = {};
  if (scan_accept (scanner, "{"))
    while (!scan_accept (scanner, "}"))
      PUSH (list, scan_word (scanner, "an attribute or \"}\""));
  return list;
}

const char *
attribute_take (attribute_list *list, const char *key)
{
  size_t length = strlen (key);
  for (int i = 0; i < list->n; i++)
    if (strcspn (list->at[i], "=") == length
        && strncmp (list->at[i], key, length) == 0)
      {
        const char *value = list->at[i] + length;
        list->n--;
        memmove (list->at + i, list->at + i + 1,
                 (size_t)(list->n - i) * sizeof *list->at);
        return value + (*value == '=');
      }
  return nullptr;
}

int64_t
attribute_number (struct scanner *scanner, attribute_list *list,
                  const char *key, int64_t most, int64_t fallback)
{
  const char *value = attribute_take (list, key);
  return value ? scan_number (scanner, value, 0, most) : fallback;
}

void
attributes_finish (struct scanner *scanner, attribute_list list)
{
  if (list.n)
    scan_fail (scanner, "the attribute \"%s\" has no place here", list.at[0]);
}
