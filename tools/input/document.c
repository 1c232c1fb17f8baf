/* Map a report into memory, check its frame, and parse pieces of it.  */

#include "tools/input/document.h"

#include "tools/support/escape.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum
{
  NEWEST_FORMAT = 1,
  /* A multiple of any page size.  */
  RESIDENT_BYTES = 4 << 20
};

[[noreturn]] static void
fail_at (const struct document *document, const char *at)
{
  if (at == document->whole.end)
    fail ("%s: the report is truncated; compile its source again",
          document->path);
  fail ("%s: not a valid JSON report: unexpected text at byte %td",
        document->path, at - document->whole.at);
}

/* Let go of the pages that lie well before AT.  */
static void
leave_behind (struct document *document, const char *at)
{
  if (at < document->resident)
    document->resident = document->whole.at;
  for (; at - document->resident > RESIDENT_BYTES;
       document->resident += RESIDENT_BYTES)
    madvise ((void *)document->resident, RESIDENT_BYTES, MADV_DONTNEED);
}

/* VALUE stands at OFFSET in the report PATH.  */
static json_t *
parse (const char *path, size_t offset, struct span value,
       const struct pick *picks)
{
  struct cursor cursor = cursor_on (value);
  char *trimmed = NEW_IN (&scratch, char, value.end - value.at + 1);
  size_t length = (size_t)(cursor_trim (&cursor, picks, trimmed) - trimmed);
  json_error_t error = { .text = "unexpected text" };
  json_t *json = cursor.broken || !cursor_at_end (&cursor)
                     ? nullptr
                     : json_loadb (trimmed, length, JSON_DECODE_ANY, &error);
  if (!json && json_error_code (&error) == json_error_invalid_utf8)
    json = json_loads (as_utf8 (trimmed), JSON_DECODE_ANY, &error);
  if (!json)
    fail ("%s: not a valid JSON report: %s, in the value at byte %zu", path,
          error.text, offset);
  return json;
}

json_t *
document_parse (struct document *document, struct span object,
                const struct pick *picks)
{
  pool_empty (&scratch);
  leave_behind (document, object.at);
  return parse (document->path, (size_t)(object.at - document->whole.at),
                object, picks);
}

static struct document
map (const char *path)
{
  struct stat status;
  int descriptor = open (path, O_RDONLY | O_NONBLOCK);
  if (descriptor < 0 || fstat (descriptor, &status) != 0)
    fail ("%s: cannot read it: %s", path, strerror (errno));
  const char *bytes = mmap (nullptr, (size_t)status.st_size, PROT_READ,
                            MAP_PRIVATE, descriptor, 0);
  int error = errno;
  close (descriptor);
  if (!S_ISREG (status.st_mode))
    fail ("%s: a report must be a plain file", path);
  if (status.st_size == 0)
    fail ("%s: the report is empty; compile its source again", path);
  if (bytes == MAP_FAILED)
    fail ("%s: cannot read it: %s", path, strerror (error));
  return (struct document){ .path = path,
                            .modified = status.st_mtime,
                            .whole = { bytes, bytes + status.st_size },
                            .resident = bytes };
}

static void
skim_member (struct document *document, struct cursor *cursor)
{
  struct span key = cursor_key (cursor);
  const char *name = keep_bytes (key.at, (size_t)(key.end - key.at));
  span_list *list = equal (name, "loops")       ? &document->loops
                    : equal (name, "functions") ? &document->functions
                                                : nullptr;
  json_t *value = nullptr;
  if (list && cursor_enter (cursor, '['))
    for (value = json_array (); cursor_more (cursor, ']');)
      {
        APPEND (*list, cursor_value (cursor));
        leave_behind (document, cursor->at);
      }
  else
    {
      struct span span = cursor_value (cursor);
      if (!cursor->broken && !cursor_at_end (cursor))
        value = parse (document->path, (size_t)(span.at - document->whole.at),
                       span, nullptr);
    }
  json_object_set_new (document->members, name, value);
}

static void
check_format (const struct document *document)
{
  double format = amount_at (document->members, "format", 0);
  if (format > NEWEST_FORMAT)
    fail ("%s: the report has format %g, which is newer than format %d of "
          "this doall; use the command that came with the plugin",
          document->path, format, NEWEST_FORMAT);
  if (format != NEWEST_FORMAT)
    fail ("%s: not a doall report: it gives no known \"format\"",
          document->path);
  if (!json_is_array (json_object_get (document->members, "loops")))
    fail ("%s: not a doall report: it has no list of \"loops\"",
          document->path);
}

struct document
document_open (const char *path)
{
  struct document document = map (path);
  struct cursor cursor = cursor_on (document.whole);
  document.members = json_object ();
  if (cursor.end - cursor.at > 3 && memcmp (cursor.at, "\xef\xbb\xbf", 3) == 0)
    cursor.at += 3;
  cursor.broken = !cursor_enter (&cursor, '{');
  while (cursor_more (&cursor, '}'))
    skim_member (&document, &cursor);
  if (!cursor_at_end (&cursor) || cursor.broken)
    fail_at (&document, cursor.at);
  check_format (&document);
  return document;
}

void
document_close (struct document *document)
{
  munmap ((void *)document->whole.at,
          (size_t)(document->whole.end - document->whole.at));
}

void
fail_on (struct extent extent, const char *cause)
{
  fail ("%s: not a doall report: the entry at byte %zu %s", extent.unit->path,
        extent.offset, cause);
}

json_t *
parse_again (struct extent extent, const struct pick *picks)
{
  const char *path = extent.unit->path;
  char *text = NEW_IN (&scratch, char, extent.length);
  int descriptor = open (path, O_RDONLY);
  if (descriptor < 0
      || pread (descriptor, text, extent.length, (off_t)extent.offset) < 0)
    fail ("%s: cannot read it again: %s", path, strerror (errno));
  close (descriptor);
  return parse (path, extent.offset,
                (struct span){ text, text + extent.length }, picks);
}
