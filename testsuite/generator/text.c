/* Strings, and the indented lines of a kernel's body.  */

#include "generator.h"

#include <stdarg.h>
#include <stdlib.h>

/* Every result of format, newest first.  */
static struct string
{
  struct string *older;
  char text[];
} *strings;

[[noreturn]] static void
out_of_memory (void)
{
  fputs ("generate: out of memory\n", stderr);
  exit (EXIT_FAILURE);
}

/* A string as printf would write it, which lasts until free_formatted.  */
const char *
format (const char *pattern, ...)
{
  va_list arguments;
  va_start (arguments, pattern);
  size_t size = (size_t)vsnprintf (nullptr, 0, pattern, arguments) + 1;
  va_end (arguments);

  struct string *string = malloc (sizeof *string + size);
  if (!string)
    out_of_memory ();
  string->older = strings;
  strings = string;

  va_start (arguments, pattern);
  vsnprintf (string->text, size, pattern, arguments);
  va_end (arguments);
  return string->text;
}

void
free_formatted (void)
{
  while (strings)
    {
      struct string *older = strings->older;
      free (strings);
      strings = older;
    }
}

void
open_buffer (struct buffer *buffer)
{
  buffer->stream = open_memstream (&buffer->text, &buffer->length);
  if (!buffer->stream)
    out_of_memory ();
}

void
print_and_close_buffer (struct buffer *buffer)
{
  if (fclose (buffer->stream) != 0)
    out_of_memory ();
  fputs (buffer->text, stdout);
  free (buffer->text);
}

/* Add a line to the body of K.  */
void
line (struct kernel *k, const char *pattern, ...)
{
  fprintf (k->body.stream, "%*s", 2 + 2 * k->indent, "");
  va_list arguments;
  va_start (arguments, pattern);
  vfprintf (k->body.stream, pattern, arguments);
  va_end (arguments);
  fputc ('\n', k->body.stream);
}

void
open_block (struct kernel *k)
{
  line (k, "{");
  k->indent++;
}

void
close_block (struct kernel *k, const char *closing)
{
  k->indent--;
  line (k, "%s", closing);
}
