/* Find where JSON values start and end, without parsing them.  */

#include "tools/input/skim.h"

struct cursor
cursor_on (struct span span)
{
  return (struct cursor){ .at = span.at, .end = span.end };
}

static bool
is_space (char c)
{
  return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

bool
cursor_at_end (struct cursor *cursor)
{
  while (cursor->at < cursor->end && is_space (*cursor->at))
    cursor->at++;
  return cursor->at == cursor->end;
}

static bool
pass (struct cursor *cursor, char c)
{
  bool found = !cursor->broken && !cursor_at_end (cursor) && *cursor->at == c;
  cursor->at += found;
  return found;
}

bool
cursor_enter (struct cursor *cursor, char bracket)
{
  return cursor->opened = pass (cursor, bracket);
}

bool
cursor_more (struct cursor *cursor, char bracket)
{
  bool first = cursor->opened;
  cursor->opened = false;
  if (pass (cursor, bracket))
    return false;
  cursor->broken |= !first && !pass (cursor, ',');
  return !cursor->broken;
}

/* The quote that closes the string whose text starts at AT, or END.  */
static const char *
closing_quote (const char *at, const char *end)
{
  for (; (at = memchr (at, '"', (size_t)(end - at))); at++)
    {
      const char *slashes = at;
      while (slashes[-1] == '\\')
        slashes--;
      if ((at - slashes) % 2 == 0)
        return at;
    }
  return end;
}

/* The comma or bracket that follows the value at AT, or END.  */
static const char *
value_end (const char *at, const char *end)
{
  for (size_t depth = 0; at < end; at++)
    if (*at == '"')
      {
        if ((at = closing_quote (at + 1, end)) == end)
          break;
      }
    else if (*at == '{' || *at == '[')
      depth++;
    else if (*at == '}' || *at == ']' ? depth-- == 0 : *at == ',' && !depth)
      break;
  return at;
}

struct span
cursor_key (struct cursor *cursor)
{
  cursor->broken |= !pass (cursor, '"');
  struct span key = { cursor->at, cursor->at };
  if (!cursor->broken)
    cursor->at = key.end = closing_quote (cursor->at, cursor->end);
  cursor->broken |= !pass (cursor, '"') || !pass (cursor, ':');
  return key;
}

struct span
cursor_value (struct cursor *cursor)
{
  cursor->broken |= cursor_at_end (cursor);
  struct span value = { cursor->at, cursor->at };
  if (!cursor->broken)
    cursor->at = value.end = value_end (cursor->at, cursor->end);
  cursor->broken |= value.at == value.end;
  return value;
}

static bool
span_is (struct span span, const char *text)
{
  size_t length = (size_t)(span.end - span.at);
  return (!length || *span.at == *text) && strlen (text) == length
         && memcmp (span.at, text, length) == 0;
}

struct span
span_member (struct span object, const char *key)
{
  struct cursor cursor = cursor_on (object);
  for (cursor_enter (&cursor, '{'); cursor_more (&cursor, '}');)
    {
      bool found = span_is (cursor_key (&cursor), key);
      struct span value = cursor_value (&cursor);
      if (found)
        return value;
    }
  return (struct span){ object.end, object.end };
}

static char *
append (char *out, const char *at, const char *end)
{
  return (char *)memcpy (out, at, (size_t)(end - at)) + (end - at);
}

static char *
trim_members (struct cursor *cursor, const struct pick *picks, char *out)
{
  for (const char *start = out; cursor_more (cursor, '}');)
    {
      struct span key = cursor_key (cursor);
      const struct pick *pick = picks;
      while (pick->key && !span_is (key, pick->key))
        pick++;
      if (!pick->key || cursor->broken)
        {
          cursor_value (cursor);
          continue;
        }
      if (out > start)
        *out++ = ',';
      out = cursor_trim (cursor, pick->inner,
                         append (out, key.at - 1, cursor->at));
    }
  return out;
}

static char *
trim_object (struct cursor *cursor, const struct pick *picks, char *out)
{
  if (!picks || !cursor_enter (cursor, '{'))
    {
      struct span value = cursor_value (cursor);
      return append (out, value.at, value.end);
    }
  *out = '{';
  out = trim_members (cursor, picks, out + 1);
  *out = '}';
  return out + !cursor->broken;
}

char *
cursor_trim (struct cursor *cursor, const struct pick *picks, char *out)
{
  if (!picks || !cursor_enter (cursor, '['))
    return trim_object (cursor, picks, out);
  *out++ = '[';
  for (const char *start = out; cursor_more (cursor, ']');)
    {
      if (out > start)
        *out++ = ',';
      out = trim_object (cursor, picks, out);
    }
  *out = ']';
  return out + !cursor->broken;
}
