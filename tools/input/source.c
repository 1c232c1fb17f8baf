/* The text of source files, read when first needed.  */

#include "tools/input/source.h"

#include "tools/support/system.h"

static struct source *
split_lines (char *text)
{
  struct source *source = MAKE (struct source);
  APPEND (source->lines, "");
  APPEND (source->ends, "");
  while (*text)
    {
      char *end = text + strcspn (text, "\n");
      bool crlf = *end && end > text && end[-1] == '\r';
      APPEND (source->lines, text);
      APPEND (source->ends, crlf ? "\r\n" : *end ? "\n" : "");
      text = end + (*end != '\0');
      end[-crlf] = '\0';
    }
  return source;
}

const struct source *
file_source (struct file *file)
{
  if (!file->source_sought)
    {
      struct content content = file_try_read (file->path);
      if (content.bytes && strlen (content.bytes) == content.length)
        file->source
            = split_lines (keep_bytes (content.bytes, content.length));
      free (content.bytes);
    }
  file->source_sought = true;
  return file->source;
}

const char *
source_line (struct file *file, int line)
{
  const struct source *source = file_source (file);
  return source && line > 0 && line < source->lines.n ? source->lines.at[line]
                                                      : nullptr;
}

const char *
skip_blanks (const char *text)
{
  return text + strspn (text, " \t\f\v");
}

/* By the suffixes that GCC's driver knows.  */
enum language
file_language (const struct file *file)
{
  const char *suffix = strrchr (path_base (file->path), '.');
  if (is_among (suffix, ".f .for .ftn .fpp .F .FOR .FTN .FPP"))
    return LANGUAGE_FIXED_FORTRAN;
  return is_among (suffix, ".f90 .f95 .f03 .f08 .F90 .F95 .F03 .F08")
             ? LANGUAGE_FREE_FORTRAN
             : LANGUAGE_C;
}

const char *
loop_header (const struct loop *loop)
{
  if (loop->header)
    return loop->header;
  const char *line
      = source_line (loop->node.place.file, loop->node.place.line);
  return line ? skip_blanks (line) : "";
}

int
character_column (struct place place)
{
  const char *line = source_line (place.file, place.line);
  int column = place.column;
  for (int i = 0; line && line[i] && i < place.column - 1; i++)
    column -= (line[i] & 0xc0) == 0x80;
  return column;
}
