/* Split the text form into words, brackets, line ends and attributes.  */

#ifndef DOALL_SCAN_H
#define DOALL_SCAN_H

#include <setjmp.h>

#include "passes/ir/ir.h"

struct scanner
{
  const char *token;           /* "\n" ends each line, and "" the text.  */
  struct ir_position position; /* Of TOKEN.  */
  const char *rest, *line_start;
  int line;
  VEC (const char *) names;
  jmp_buf on_error;
};

void scan_start (struct scanner *scanner, const char *file, const char *text);
/* Print a message with the current position, and jump to ON_ERROR.  */
[[noreturn]] void scan_fail (struct scanner *scanner, const char *format, ...)
    __attribute__ ((format (printf, 2, 3)));

bool scan_at (const struct scanner *scanner, const char *token);
bool scan_at_word (const struct scanner *scanner);
bool scan_accept (struct scanner *scanner, const char *token);
void scan_expect (struct scanner *scanner, const char *token);
/* Take a word as it is written.  WHAT describes it in an error.  */
const char *scan_word (struct scanner *scanner, const char *what);

/* What WORD spells, or null for "_".  Equal names are one pointer, as they are
   in GCC, and outlive the nest.  */
const char *scan_name (struct scanner *scanner, const char *word);
int64_t scan_number (struct scanner *scanner, const char *word, int64_t least,
                     int64_t most);

/* The words between braces.  Each is removed when it is taken.  */
typedef VEC (const char *) attribute_list;

/* Returns an empty list unless a brace comes next.  */
attribute_list scan_attributes (struct scanner *scanner);
/* What follows "KEY=", or "" for KEY alone, or null.  */
const char *attribute_take (attribute_list *list, const char *key);
/* A number from 0 to MOST, or FALLBACK.  */
int64_t attribute_number (struct scanner *scanner, attribute_list *list,
                          const char *key, int64_t most, int64_t fallback);
/* Fail if any is left.  */
void attributes_finish (struct scanner *scanner, attribute_list list);

#endif
