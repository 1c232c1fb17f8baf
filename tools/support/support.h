/* Memory, errors and strings, for the whole command.  */

#ifndef DOALL_TOOLS_SUPPORT_H
#define DOALL_TOOLS_SUPPORT_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "passes/support/pool.h"

enum exit_status
{
  EXIT_PASSED,
  EXIT_FINDINGS,
  EXIT_BAD_INPUT
};

/* Holds whatever lasts until the command ends.  */
extern struct pool lasting;

#define MAKE(type) NEW_IN (&lasting, type, 1)
#define MAKE_ARRAY(type, n) NEW_IN (&lasting, type, n)
#define APPEND(vec, ...) PUSH_IN (&lasting, vec, __VA_ARGS__)
#define FORMAT(...) pool_format (&lasting, __VA_ARGS__)
#define COUNT_OF(array) ((int)(sizeof (array) / sizeof *(array)))
#define SORT(vec, compare)                                                    \
  ((vec).n ? qsort ((vec).at, (size_t)(vec).n, sizeof *(vec).at, compare)     \
           : (void)0)

typedef VEC (const char *) text_list;

/* Print the message, and exit with EXIT_BAD_INPUT.  */
[[noreturn]] void fail (const char *format, ...)
    __attribute__ ((format (printf, 1, 2)));

/* A lasting copy of TEXT, or null if that is null.  */
const char *keep (const char *text);
char *keep_bytes (const char *bytes, size_t length);
/* LIST followed by ITEM, with SEPARATOR between them unless LIST is null.  */
const char *join (const char *list, const char *separator, const char *item);
/* Likewise, with each of ITEMS in turn.  */
const char *join_all (const char *list, const char *separator,
                      text_list items);

/* Either may be null.  */
bool equal (const char *a, const char *b);
bool starts_with (const char *text, const char *start);
bool ends_with (const char *text, const char *end);
/* Is WORD one of WORDS, which single spaces divide?  */
bool is_among (const char *word, const char *words);
/* "s", unless COUNT is 1.  */
const char *plural (int count);

#define HASH_START UINT64_C (0xcbf29ce484222325)
uint64_t hash_byte (uint64_t hash, char byte);
uint64_t hash_text (const char *text);

/* A map from strings to pointers.  All zeros is an empty one.  */
struct table
{
  struct table_slot *slots;
  size_t used, size;
};

/* Null if KEY is absent.  */
void *table_get (const struct table *table, const char *key);
/* Where the value for KEY is, until the next key is added.  A new key is
   copied, and starts with null.  */
void **table_place (struct table *table, const char *key);

#endif
