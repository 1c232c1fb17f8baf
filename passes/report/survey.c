/* Build the lists of source functions and loops, and name each loop by a key.

   A key is the function's name and a hash of the loop's tokens.  It does not
   depend on where the loop stands, nor on layout or comments.  Loops that are
   written alike in functions of one name are told apart by their order.  */

#include "passes/report/survey.h"

#include <inttypes.h>
#include <string.h>

#define AS_KEY(id, key) key,
const char *const loop_kind_keys[] = { DOALL_LOOP_KINDS (AS_KEY) };

struct source_function *
survey_add_function (function_list *functions, const char *name,
                     struct ir_position position)
{
  struct source_function *function
      = NEW_IN (&findings_pool, struct source_function, 1);
  function->name = kept_text (name);
  function->position = position;
  PUSH_IN (&findings_pool, *functions, function);
  return function;
}

struct source_loop *
survey_add_loop (struct source_function *function, enum loop_kind kind,
                 struct ir_position position)
{
  struct source_loop *loop = NEW_IN (&findings_pool, struct source_loop, 1);
  *loop = (struct source_loop){ .function = function,
                                .kind = kind,
                                .position = position,
                                .end_line = position.line,
                                .levels = 1 };
  PUSH_IN (&findings_pool, function->loops, loop);
  return loop;
}

struct source_loop *
survey_adopt (struct source_function *function, enum loop_kind kind,
              struct ir_position position, enum source_form form)
{
  const struct token *first = nullptr, *last = nullptr;
  bool quoted = statement_at (position, form, &first, &last);
  if (quoted && kind == KIND_ARRAY)
    position = first->position;
  FOR_EACH (loop, function->loops)
    if (loop->kind == kind
        && compare_positions (loop->position, position) == 0)
      return loop;
  struct source_loop *loop = survey_add_loop (function, kind, position);
  const char *call
      = kind == KIND_LIBRARY ? quote_access (position, false, false) : nullptr;
  if (call)
    {
      loop->header = call;
      loop->digest = digest_add (DIGEST_START, call, strlen (call));
    }
  else if (quoted)
    {
      loop->header = tokens_text (first, last);
      loop->digest = tokens_digest (first, last);
      loop->end_line = last->position.line;
      loop->directives = form == FORM_C ? 0 : fortran_directives_above (first);
    }
  return loop;
}

int
source_loop_depth (const struct source_loop *loop)
{
  return loop->parent ? source_loop_depth (loop->parent) + loop->parent->levels
                      : 0;
}

bool
source_loop_has_parts (const struct source_loop *loop)
{
  return loop->kind == KIND_DO_CONCURRENT || loop->kind == KIND_FORALL
         || loop->kind == KIND_ARRAY || loop->kind == KIND_LIBRARY;
}

/* How many loops of a file have had each key so far.  */
struct key_use
{
  const char *file, *key;
  int count;
  struct key_use *next;
};

static int
count_use (const char *file, const char *key)
{
  enum
  {
    BUCKETS = 1024
  };
  static struct key_use *buckets[BUCKETS];
  struct key_use **use
      = &buckets[digest_add (DIGEST_START, key, strlen (key)) % BUCKETS];
  while (*use
         && (strcmp ((*use)->key, key) != 0
             || compare_text ((*use)->file, file) != 0))
    use = &(*use)->next;
  if (!*use)
    {
      *use = NEW_IN (&findings_pool, struct key_use, 1);
      **use = (struct key_use){ .file = file, .key = key };
    }
  return ++(*use)->count;
}

void
survey_assign_keys (struct source_function *function)
{
  FOR_EACH (loop, function->loops)
    if (!loop->key)
      {
        loop->key
            = pool_format (&findings_pool, "%s/%s-%08" PRIx32, function->name,
                           loop_kind_keys[loop->kind],
                           (uint32_t)(loop->digest ^ loop->digest >> 32));
        int count = count_use (loop->position.file, loop->key);
        if (count > 1)
          loop->key = pool_format (&findings_pool, "%s-%d", loop->key, count);
      }
}
