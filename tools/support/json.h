/* JSON, by way of jansson.  */

#ifndef DOALL_TOOLS_JSON_H
#define DOALL_TOOLS_JSON_H

#include <jansson.h>

#include "tools/support/support.h"

/* Holds all of jansson's values, which are never freed singly, and whatever
   else can go when they do.  */
extern struct pool scratch;

/* Call it before any function of jansson's.  */
void json_start (void);

/* The value with which the LENGTH bytes at TEXT start, or null with *ERROR
   filled in.  ERROR->position tells how many bytes it took.  */
json_t *json_parse_start (const char *text, size_t length,
                          json_error_t *error);
/* A string, whatever bytes TEXT has.  */
json_t *json_text (const char *text);

/* The member KEY of OBJECT, which may be anything.  One that is absent, or of
   another type, or out of range, gives OTHERWISE, 0 or false.  */
const char *text_at (const json_t *object, const char *key,
                     const char *otherwise);
double amount_at (const json_t *object, const char *key, double otherwise);
int line_at (const json_t *object, const char *key);
bool flag_at (const json_t *object, const char *key);
/* Does the array under KEY have the string WORD?  */
bool lists_at (const json_t *object, const char *key, const char *word);

/* Set ITEM to each element of the array under KEY in OBJECT.  */
/* NOLINTBEGIN(bugprone-macro-parentheses): it declares the name.  */
#define FOR_EACH_AT(item, object, key)                                        \
  for (struct {                                                               \
         json_t *array;                                                       \
         size_t at;                                                           \
       } item##_in = { json_object_get (object, key), 0 };                    \
       item##_in.at < json_array_size (item##_in.array); item##_in.at++)      \
    for (json_t *item = json_array_get (item##_in.array, item##_in.at); item; \
         item = nullptr)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
