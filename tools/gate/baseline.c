/* Read and write a baseline.  docs/gate.md defines the format.

   It has a line for each loop, so that merges go line by line.  A field is a
   bare word, or a string as JSON writes it.  */

#include "tools/gate/gate.h"

#include "tools/input/source.h"
#include "tools/support/escape.h"
#include "tools/support/system.h"

#include <ctype.h>
#include <limits.h>

#define MAGIC "doall-baseline"

enum
{
  VERSION = 1,
  ENTRY_FIELDS = 6
};

static const char *const state_names[N_STATES] = {
  [STATE_SEQUENTIAL] = "sequential",
  [STATE_THREADED] = "threaded",
  [STATE_PARALLEL] = "parallel",
};

struct parser
{
  const char *path;
  int line;
  const char *class; /* Null until the first line of substance.  */
  entry_list entries;
};

[[noreturn]] static void
refuse (const struct parser *parser, const char *cause)
{
  fail ("%s:%d: %s", parser->path, parser->line, cause);
}

/* Returns what follows the field at TEXT.  */
static const char *
read_field (const struct parser *parser, const char *text, text_list *fields)
{
  size_t length = strcspn (text, " \t");
  if (*text != '"')
    {
      for (size_t i = 0; i < length; i++)
        if (!isgraph ((unsigned char)text[i]) || text[i] == '"')
          refuse (parser, "a field with other than plain ASCII must be in "
                          "straight double quotes");
      APPEND (*fields, keep_bytes (text, length));
      return text + length;
    }
  json_error_t error;
  pool_empty (&scratch);
  json_t *string = json_parse_start (text, strlen (text), &error);
  if (!string)
    refuse (parser, FORMAT ("a quoted field is malformed: %s", error.text));
  APPEND (*fields, keep (json_string_value (string)));
  return text + error.position;
}

static int
read_number (const struct parser *parser, const char *text, const char *what)
{
  char *end;
  long number = strtol (text, &end, 10);
  if (!isdigit ((unsigned char)*text) || *end || number < 1
      || number > INT_MAX)
    refuse (parser,
            FORMAT ("the %s \"%s\" is not a number from 1", what, text));
  return (int)number;
}

static void
read_heading (struct parser *parser, text_list fields)
{
  if (!equal (fields.at[0], MAGIC) || fields.n < 2)
    refuse (parser,
            "not a baseline: it must start with \"" MAGIC " VERSION CLASS\"");
  if (read_number (parser, fields.at[1], "version") > VERSION)
    refuse (parser, FORMAT ("the baseline has version %s, which is newer than "
                            "version %d of this doall",
                            fields.at[1], VERSION));
  if (fields.n != 3 || !is_among (fields.at[2], class_words ()))
    refuse (parser, "a class must follow the version, and nothing else");
  if (parser->class && !equal (parser->class, fields.at[2]))
    refuse (parser, "a baseline is for one class only");
  parser->class = fields.at[2];
}

static bool
is_body_hash (const char *text)
{
  return equal (text, "-")
         || (strlen (text) == 8 && strspn (text, "0123456789abcdef") == 8);
}

static void
read_entry (struct parser *parser, text_list fields)
{
  enum state state = 0;
  while (state < N_STATES && !equal (fields.at[0], state_names[state]))
    state++;
  if (state == N_STATES)
    refuse (parser, FORMAT ("\"%s\" is not parallel, threaded or sequential",
                            fields.at[0]));
  if (fields.n != ENTRY_FIELDS || !is_body_hash (fields.at[5]))
    refuse (parser, "expected STATE FILE FUNCTION \"HEADER\" DEPTH HASH");
  struct entry *entry = MAKE (struct entry);
  *entry
      = (struct entry){ state,
                        .file = fields.at[1],
                        .function = fields.at[2],
                        .header = fields.at[3],
                        .depth = read_number (parser, fields.at[4], "depth"),
                        .body = fields.at[5],
                        .line = parser->line };
  APPEND (parser->entries, entry);
}

static void
read_line (struct parser *parser, const char *text)
{
  text_list fields = {};
  if (strspn (text, "<=>|") >= 7)
    refuse (parser, "the baseline has an unresolved merge conflict");
  while (*(text = skip_blanks (text)) && *text != '#')
    text = read_field (parser, text, &fields);
  if (fields.n && (!parser->class || equal (fields.at[0], MAGIC)))
    read_heading (parser, fields);
  else if (fields.n)
    read_entry (parser, fields);
}

/* With HEADING_ONLY, go no further than that.  */
static struct parser
parse (const char *path, struct content content, bool heading_only)
{
  struct parser parser = { .path = path };
  char *text = keep_bytes (content.bytes, content.length);
  free (content.bytes);
  if (strlen (text) != content.length)
    fail ("%s: not a baseline: it has null bytes; save it as UTF-8", path);
  text += starts_with (text, "\xef\xbb\xbf") ? 3 : 0;
  while (*text && !(heading_only && parser.class))
    {
      char *line = text, *end = text + strcspn (text, "\r\n");
      text = end + (starts_with (end, "\r\n") ? 2 : *end != '\0');
      *end = '\0';
      parser.line++;
      read_line (&parser, line);
    }
  return parser;
}

entry_list
baseline_read (const char *path, const char *class)
{
  struct parser parser = parse (path, file_read (path), false);
  if (!parser.class)
    fail ("%s: the baseline is empty; write it with --update-baseline", path);
  if (!equal (parser.class, class))
    fail ("%s: the baseline is for --class %s, not %s", path, parser.class,
          class);
  return parser.entries;
}

static void
write_field (FILE *out, const char *text)
{
  bool bare = *text && *text != '#';
  for (const char *at = text; *at; at++)
    bare &= isgraph ((unsigned char)*at) && *at != '"';
  fputc (' ', out);
  if (bare)
    fputs (text, out);
  else
    json_dumpf (json_text (text), out, JSON_ENCODE_ANY);
  pool_empty (&scratch);
}

void
baseline_write (const char *path, const char *class, entry_list entries)
{
  /* Some other file, or a later release's baseline, is not to be lost.  */
  struct content old = file_try_read (path);
  if (old.bytes)
    parse (path, old, true);

  FILE *out = output_open (path);
  fprintf (out,
           "# Hot loops that \"doall gate\" accepts as sequential, or expects "
           "to stay parallel.\n"
           "# STATE FILE FUNCTION HEADER DEPTH HASH; --update-baseline "
           "rewrites this file.\n" MAGIC " %d %s\n",
           VERSION, class);
  const char *file = nullptr;
  FOR_EACH (entry, entries)
    {
      fprintf (out, "%s%-10s", equal (file, entry->file) ? "" : "\n",
               state_names[entry->state]);
      write_field (out, file = entry->file);
      write_field (out, entry->function);
      write_field (out, entry->header);
      fprintf (out, " %d %s", entry->depth, entry->body);
      if (entry->state == STATE_SEQUENTIAL)
        fprintf (out, "  # %s",
                 as_line (loop_reasons (entry->loop).at[0]->code));
      fputc ('\n', out);
    }
  output_close (out, path);
}
