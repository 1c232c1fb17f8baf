/* Find where JSON values start and end, without parsing them.

   The gate needs a small part of each loop's entry, and jansson would take
   too long, and too much memory, to build the rest.  So a cursor follows just
   the strings and brackets, and jansson gets the pieces that matter.  */

#ifndef DOALL_TOOLS_SKIM_H
#define DOALL_TOOLS_SKIM_H

#include "tools/support/support.h"

struct span
{
  const char *at, *end;
};

/* Once it is BROKEN it stays where it is, and finds nothing more.  */
struct cursor
{
  const char *at, *end;
  bool opened; /* It has just passed an opening bracket.  */
  bool broken;
};

struct cursor cursor_on (struct span span);
/* Pass BRACKET if it comes next.  */
bool cursor_enter (struct cursor *cursor, char bracket);
/* Is there another item?  If not, pass the closing BRACKET.  */
bool cursor_more (struct cursor *cursor, char bracket);
/* Pass a key and its colon, or a value.  The key is without its quotes.  */
struct span cursor_key (struct cursor *cursor);
struct span cursor_value (struct cursor *cursor);
bool cursor_at_end (struct cursor *cursor);

/* The value under KEY in OBJECT; empty if there is none.  */
struct span span_member (struct span object, const char *key);

/* The members of an object to keep.  A null KEY ends the list.  */
struct pick
{
  const char *key;
  const struct pick *inner; /* Null to keep all of it.  */
};

/* Copy the value at CURSOR to OUT, with only the PICKS of an object or of
   each in an array, and return the end of the copy.  OUT needs room for one
   byte more than the original.  */
char *cursor_trim (struct cursor *cursor, const struct pick *picks, char *out);

#endif
