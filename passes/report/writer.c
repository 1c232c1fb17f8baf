/* The syntax of JSON (RFC 8259).  */

#include "passes/report/writer.h"

#include "passes/support/utf8.h"

#include <inttypes.h>

static void
quote (FILE *out, const char *text)
{
  fputc ('"', out);
  for (const unsigned char *at = (const unsigned char *)text; *at; at++)
    if (*at == '"' || *at == '\\')
      fprintf (out, "\\%c", *at);
    else if (*at < 0x20)
      fprintf (out, "\\u%04x", *at);
    else if (utf8_length (at))
      at += fwrite (at, 1, (size_t)utf8_length (at), out) - 1;
    else
      fputs ("\\ufffd", out);
  fputc ('"', out);
}

static void
start_value (struct writer *writer, const char *key)
{
  if (writer->after_value)
    fputs (writer->indent ? "," : ", ", writer->out);
  if (writer->indent)
    fprintf (writer->out, "\n%*s", writer->indent, "");
  if (key)
    fprintf (writer->out, "\"%s\": ", key);
  writer->indent = 0;
  writer->after_value = true;
}

void
write_open (struct writer *writer, const char *key, char bracket)
{
  start_value (writer, key);
  fputc (bracket, writer->out);
  writer->after_value = false;
}

void
write_close (struct writer *writer, char bracket)
{
  fputc (bracket, writer->out);
  writer->after_value = true;
}

void
write_string (struct writer *writer, const char *key, const char *text)
{
  start_value (writer, key);
  if (text)
    quote (writer->out, text);
  else
    fputs ("null", writer->out);
}

void
write_optional (struct writer *writer, const char *key, const char *text)
{
  if (text)
    write_string (writer, key, text);
}

void
write_number (struct writer *writer, const char *key, int64_t value)
{
  start_value (writer, key);
  fprintf (writer->out, "%" PRId64, value);
}

void
write_known (struct writer *writer, const char *key, bool known, int64_t value)
{
  if (known)
    write_number (writer, key, value);
  else
    write_string (writer, key, nullptr);
}

void
write_truth (struct writer *writer, const char *key, bool value)
{
  start_value (writer, key);
  fputs (value ? "true" : "false", writer->out);
}
