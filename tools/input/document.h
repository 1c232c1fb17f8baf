/* A report's file: its few plain members, and where its functions and loops
   stand.  Those are parsed one at a time, so memory does not grow with it.  */

#ifndef DOALL_TOOLS_DOCUMENT_H
#define DOALL_TOOLS_DOCUMENT_H

#include "tools/input/program.h"
#include "tools/input/skim.h"

typedef VEC (struct span) span_list;

struct document
{
  const char *path;
  time_t modified;
  struct span whole;
  const char *resident; /* What comes before this is out of memory.  */
  json_t *members;      /* The plain ones, in scratch memory.  */
  span_list functions, loops;
};

/* Fails unless PATH is a whole report in a known format.  */
struct document document_open (const char *path);
/* The PICKS of OBJECT.  Earlier scratch memory is emptied.  */
json_t *document_parse (struct document *document, struct span object,
                        const struct pick *picks);
void document_close (struct document *document);
/* The PICKS of an object in a report that is closed.  */
json_t *parse_again (struct extent extent, const struct pick *picks);
/* CAUSE completes "the entry ...".  */
[[noreturn]] void fail_on (struct extent extent, const char *cause);

/* copies.c, for the reader.  */
void add_copy (struct node *node, struct copy copy);

/* verdict.c, for the reader.  */

/* FILE stands if OBJECT names none.  */
struct place place_in (const struct unit *unit, struct file *file,
                       const json_t *object);
/* ENTRY, which stands at EXTENT, is one more report of LOOP.  */
void take_verdict (struct loop *loop, struct extent extent,
                   const json_t *entry);

#endif
