/* Each kind of output has a rule, which says what stands for the ASCII
   character at a given place, or null if it may stay.  */

#include "tools/support/escape.h"

#include "passes/support/utf8.h"

#include <ctype.h>

typedef const char *rule_fn (const char *at);

static const char replacement_character[] = "\xef\xbf\xbd";

/* Returns the length of the result, and writes it to OUT if that is given.  */
static size_t
apply (rule_fn *rule, const char *text, char *out, bool *changed)
{
  size_t size = 0;
  while (*text)
    {
      size_t length = (size_t)utf8_length ((const unsigned char *)text);
      const char *other = length == 0           ? replacement_character
                          : length == 1 && rule ? rule (text)
                                                : nullptr;
      size_t written = other ? strlen (other) : length;
      if (out)
        *stpncpy (out + size, other ? other : text, written) = '\0';
      *changed |= other != nullptr;
      size += written;
      text += length ? length : 1;
    }
  return size;
}

static const char *
escape (rule_fn *rule, const char *text)
{
  bool changed = false;
  size_t size = apply (rule, text, nullptr, &changed);
  if (!changed)
    return text;
  char *result = MAKE_ARRAY (char, size + 1);
  apply (rule, text, result, &changed);
  return result;
}

/* The entry of OTHERS for the character at AT, if CHARACTERS has that.  Any
   other control character but a tab is replaced.  */
static const char *
look_up (const char *at, const char *characters, const char *const *others)
{
  const char *found = strchr (characters, *at);
  if (found)
    return others[found - characters];
  return iscntrl ((unsigned char)*at) && *at != '\t' ? replacement_character
                                                     : nullptr;
}

#define OTHERS(...) ((const char *const[]){ __VA_ARGS__ })

/* A GitHub runner obeys "##[" wherever it stands in a line.  */
static const char *
line_rule (const char *at)
{
  return starts_with (at, "##[") ? "# " : look_up (at, "\n", OTHERS (" "));
}

static const char *
html_rule (const char *at)
{
  return look_up (at, "&<>\"'",
                  OTHERS ("&amp;", "&lt;", "&gt;", "&quot;", "&#39;"));
}

/* Graphviz expands entities in labels.  */
static const char *
dot_rule (const char *at)
{
  return look_up (at, "\"\\&\n", OTHERS ("\\\"", "\\\\", "&amp;", " "));
}

static const char *
github_message_rule (const char *at)
{
  return look_up (at, "%\r\n", OTHERS ("%25", "%0D", "%0A"));
}

static const char *
github_property_rule (const char *at)
{
  return *at == ':' ? "%3A" : *at == ',' ? "%2C" : github_message_rule (at);
}

/* Braces mark placeholders, and "[text](target)" a link (SARIF 2.1.0, 3.11.5
   and 3.11.6).  */
static const char *
sarif_rule (const char *at)
{
  return starts_with (at, "](")
             ? "] "
             : look_up (at, "{}\n", OTHERS ("{{", "}}", nullptr));
}

const char *
as_utf8 (const char *text)
{
  return escape (nullptr, text);
}

const char *
as_line (const char *text)
{
  return escape (line_rule, text);
}

const char *
as_html (const char *text)
{
  return escape (html_rule, text);
}

const char *
as_dot (const char *text)
{
  return escape (dot_rule, text);
}

const char *
as_github_message (const char *text)
{
  return escape (github_message_rule, text);
}

const char *
as_github_property (const char *text)
{
  return escape (github_property_rule, text);
}

const char *
as_sarif_message (const char *text)
{
  return escape (sarif_rule, text);
}

const char *
as_uri (const char *path)
{
  char *uri = MAKE_ARRAY (char, 3 * strlen (path) + 1), *end = uri;
  for (const unsigned char *at = (const unsigned char *)path; *at; at++)
    end += isalnum (*at) || strchr ("/-._~", *at)
               ? sprintf (end, "%c", *at)
               : sprintf (end, "%%%02X", *at);
  return uri;
}
