/* Write a function's loops as one string, and read them back.

   One walk serves both ways.  A number is written in decimal, and a text as
   its length and bytes.  A space follows each number.  */

#include "passes/report/survey.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum
{
  VERSION = 2
};

struct channel
{
  const char *from; /* Null when writing.  */
  VEC (char) to;
  const char *prefix; /* For relative names of files, or null.  */
};

static void
append (struct channel *channel, const char *text)
{
  while (*text)
    PUSH (channel->to, *text++);
}

static int64_t
number (struct channel *channel, int64_t value)
{
  if (!channel->from)
    {
      append (channel, pool_format (&nest_pool, "%" PRId64 " ", value));
      return value;
    }
  char *end = nullptr;
  value = strtoll (channel->from, &end, 10);
  channel->from = end + 1;
  return value;
}

#define NUMBER(channel, field)                                                \
  ((field) = (typeof (field))number (channel, (int64_t)(field)))

static void
text (struct channel *channel, const char **value)
{
  int length = (int)number (channel, *value ? (int)strlen (*value) : -1);
  if (!channel->from && *value)
    append (channel, *value);
  if (!channel->from || length < 0)
    return;
  *value = pool_format (&findings_pool, "%.*s", length, channel->from);
  channel->from += length;
}

static void
position (struct channel *channel, struct ir_position *value)
{
  text (channel, &value->file);
  if (channel->prefix && value->file && value->file[0] != '/')
    value->file
        = pool_format (&findings_pool, "%s/%s", channel->prefix, value->file);
  NUMBER (channel, value->line);
  NUMBER (channel, value->column);
}

static void
transfer_variables (struct channel *channel, struct source_loop *loop)
{
  for (int i = 0, n = (int)number (channel, loop->variables.n); i < n; i++)
    {
      if (channel->from)
        PUSH_IN (&findings_pool, loop->variables,
                 NEW_IN (&findings_pool, struct source_variable, 1));
      struct source_variable *variable = loop->variables.at[i];
      text (channel, &variable->name);
      NUMBER (channel, variable->role);
      NUMBER (channel, variable->step);
      NUMBER (channel, variable->last_value);
    }
}

static void
transfer_loop (struct channel *channel, struct source_loop *loop)
{
  loop_list loops = loop->function->loops;
  int parent = loops.n - 1;
  while (parent >= 0 && loops.at[parent] != loop->parent)
    parent--;
  NUMBER (channel, parent);
  loop->parent = parent < 0 ? nullptr : loops.at[parent];
  NUMBER (channel, loop->kind);
  position (channel, &loop->position);
  position (channel, &loop->first);
  position (channel, &loop->last);
  position (channel, &loop->test_first);
  position (channel, &loop->test_last);
  NUMBER (channel, loop->end_line);
  NUMBER (channel, loop->levels);
  NUMBER (channel, loop->cost);
  NUMBER (channel, loop->macro);
  NUMBER (channel, loop->directives);
  NUMBER (channel, loop->fate);
  text (channel, &loop->header);
  text (channel, &loop->key);
  transfer_variables (channel, loop);
}

static void
transfer_function (struct channel *channel, struct source_function *function)
{
  text (channel, &function->name);
  position (channel, &function->position);
  position (channel, &function->end);
  for (int n = (int)number (channel, function->loops.n);
       function->loops.n < n;)
    survey_add_loop (function, KIND_OTHER, (struct ir_position){});
  FOR_EACH (loop, function->loops)
    transfer_loop (channel, loop);
  for (int i = 0, n = (int)number (channel, function->instances.n); i < n; i++)
    {
      if (channel->from)
        PUSH_IN (&findings_pool, function->instances,
                 NEW_IN (&findings_pool, struct instance, 1));
      text (channel, &function->instances.at[i]->symbol);
    }
}

const char *
survey_save (struct source_function *function, const char *directory)
{
  struct channel channel = {};
  number (&channel, VERSION);
  text (&channel, &directory);
  transfer_function (&channel, function);
  PUSH (channel.to, 0);
  return channel.to.at;
}

struct source_function *
survey_load (const char *saved, const char *directory)
{
  struct channel channel = { .from = saved };
  if (number (&channel, 0) != VERSION)
    return nullptr;
  const char *compiled_in = nullptr;
  text (&channel, &compiled_in);
  channel.prefix
      = compare_text (compiled_in, directory) ? compiled_in : nullptr;
  struct source_function *function
      = NEW_IN (&findings_pool, struct source_function, 1);
  transfer_function (&channel, function);
  return function;
}
