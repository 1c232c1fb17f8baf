/* Write JSON a value at a time.  The commas are put in here.  */

#ifndef DOALL_WRITER_H
#define DOALL_WRITER_H

#include <stdint.h>
#include <stdio.h>

struct writer
{
  FILE *out;
  bool after_value;
  int indent; /* Of the next value, if that is to start a line.  */
};

/* KEY is null within an array.  BRACKET is one of "{[" or "}]".  */
void write_open (struct writer *writer, const char *key, char bracket);
void write_close (struct writer *writer, char bracket);
/* Null gives null.  Bytes that are not UTF-8 become U+FFFD.  */
void write_string (struct writer *writer, const char *key, const char *text);
/* Null gives no member.  */
void write_optional (struct writer *writer, const char *key, const char *text);
void write_number (struct writer *writer, const char *key, int64_t value);
/* VALUE if it is KNOWN, and else null.  */
void write_known (struct writer *writer, const char *key, bool known,
                  int64_t value);
void write_truth (struct writer *writer, const char *key, bool value);

#endif
