/* JSON, by way of jansson.  */

#include "tools/support/json.h"

#include "tools/support/escape.h"

enum
{
  /* Leaves room to add two lines in an int.  */
  MAX_LINE = 1 << 29
};

struct pool scratch;

static void *
allocate (size_t bytes)
{
  return pool_alloc (&scratch, bytes);
}

static void
release (void *)
{
}

void
json_start (void)
{
  json_set_alloc_funcs (allocate, release);
}

json_t *
json_parse_start (const char *text, size_t length, json_error_t *error)
{
  return json_loadb (text, length, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK,
                     error);
}

json_t *
json_text (const char *text)
{
  return json_string (as_utf8 (text));
}

const char *
text_at (const json_t *object, const char *key, const char *otherwise)
{
  const char *text = json_string_value (json_object_get (object, key));
  return text ? text : otherwise;
}

double
amount_at (const json_t *object, const char *key, double otherwise)
{
  const json_t *value = json_object_get (object, key);
  double amount = json_number_value (value);
  return json_is_number (value) && amount >= 0 && amount < 1e20 ? amount
                                                                : otherwise;
}

int
line_at (const json_t *object, const char *key)
{
  double line = amount_at (object, key, 0);
  return line < MAX_LINE ? (int)line : 0;
}

bool
flag_at (const json_t *object, const char *key)
{
  return json_is_true (json_object_get (object, key));
}

bool
lists_at (const json_t *object, const char *key, const char *word)
{
  FOR_EACH_AT (item, object, key)
    if (equal (json_string_value (item), word))
      return true;
  return false;
}
