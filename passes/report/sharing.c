/* Merge and write the facts about shared variables.  */

#include "passes/report/sharing.h"

#include "passes/report/findings.h"

#include <string.h>

static void
merge_variable (struct sharing *sharing, struct shared_variable *other)
{
  FOR_EACH (own, sharing->variables)
    if (strcmp (own->name, other->name) == 0)
      {
        if (strcmp (own->type, other->type) != 0)
          own->type = "other";
        if (compare_text (own->compared_as, other->compared_as) != 0)
          own->compared_as = "other";
        own->bytes = other->bytes > own->bytes ? other->bytes : own->bytes;
        own->writes
            = other->writes > own->writes ? other->writes : own->writes;
        own->indirect |= other->indirect || own->aggregate != other->aggregate
                         || own->is_static != other->is_static
                         || own->reference != other->reference;
        own->carried |= other->carried;
        own->derived |= other->derived;
        own->live |= other->live;
        own->always &= other->always;
        return;
      }
  other->always = false;
  PUSH_IN (&findings_pool, sharing->variables, other);
}

struct sharing *
sharing_merge (struct sharing *a, struct sharing *b)
{
  if (!a)
    return b;
  a->floating |= b->floating;
  a->thread_local_data |= b->thread_local_data;
  a->vector_calls |= b->vector_calls;
  if (a->stack >= 0 && (b->stack < 0 || b->stack > a->stack))
    a->stack = b->stack;
  a->exits = b->exits > a->exits ? b->exits : a->exits;
  FOR_EACH (own, a->variables)
    {
      bool in_both = false;
      FOR_EACH (other, b->variables)
        in_both |= strcmp (own->name, other->name) == 0;
      own->always &= in_both;
    }
  FOR_EACH (variable, b->variables)
    merge_variable (a, variable);
  return a;
}

/* What is false is left out.  */
static void
write_flag (struct writer *writer, const char *key, bool value)
{
  if (value)
    write_truth (writer, key, true);
}

static void
write_variable (struct writer *writer, const struct shared_variable *variable)
{
  write_open (writer, nullptr, '{');
  write_string (writer, "name", variable->name);
  write_string (writer, "type", variable->type);
  write_optional (writer, "compared_as", variable->compared_as);
  write_number (writer, "bytes", variable->bytes);
  write_number (writer, "writes", variable->writes);
  write_flag (writer, "aggregate", variable->aggregate);
  write_flag (writer, "static", variable->is_static);
  write_flag (writer, "reference", variable->reference);
  write_flag (writer, "indirect", variable->indirect);
  write_flag (writer, "carried", variable->carried);
  write_flag (writer, "live", variable->live);
  write_flag (writer, "derived", variable->derived);
  write_flag (writer, "always", variable->always);
  write_close (writer, '}');
}

void
write_sharing (struct writer *writer, const struct sharing *sharing)
{
  if (!sharing)
    return;
  writer->indent = 3;
  write_open (writer, "sharing", '{');
  write_known (writer, "stack", sharing->stack >= 0, sharing->stack);
  write_flag (writer, "floating", sharing->floating);
  write_flag (writer, "thread_local", sharing->thread_local_data);
  write_flag (writer, "vector_calls", sharing->vector_calls);
  if (sharing->exits)
    {
      write_number (writer, "exits", sharing->exits);
      write_open (writer, "variables", '[');
      FOR_EACH (variable, sharing->variables)
        write_variable (writer, variable);
      write_close (writer, ']');
    }
  write_close (writer, '}');
}
