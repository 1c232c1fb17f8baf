/* Refuse the reports of an -flto build whose link was not analyzed.

   A link's report lacks the loops that the link dropped as dead code.  So a
   compilation none of whose loops it has may be unused, or may belong to a
   program or library that was linked without the plugin.  That is taken to be
   the case if it is in use, and has either "main" or a noticeable part of the
   work.  */

#include "tools/input/program.h"

enum
{
  /* Copying a folder may shuffle its files' times by this much.  */
  SLACK_SECONDS = 2
};

static const double noticeable_share = 0.01;

static bool
is_linked (const struct unit *unit)
{
  FOR_EACH (loop, unit->loops)
    if (loop->node.extent.unit->link)
      return true;
  return false;
}

[[noreturn]] static void
fail_unlinked (const struct unit *unit)
{
  fail ("%s: %s was compiled with -flto, and no report of a link has its "
        "loops; give -fplugin=doall and -fplugin-arg-doall-json=DIR to the "
        "link command too",
        unit->path, unit->source);
}

void
check_links (const struct program *program)
{
  const struct unit *last_link = nullptr;
  bool surveyed = false;
  FOR_EACH (unit, program->units)
    {
      if (unit->link && (!last_link || unit->modified > last_link->modified))
        last_link = unit;
      surveyed |= unit->surveyed;
    }
  FOR_EACH (loop, program->loops)
    if (!last_link && loop->status == LOOP_DEFERRED)
      fail_unlinked (loop->node.extent.unit);
  FOR_EACH (unit, program->units)
    if (last_link && unit->modified - SLACK_SECONDS > last_link->modified
        && unit->deferred && is_linked (unit))
      fail ("%s: %s was compiled with -flto after the last link that left a "
            "report; link again, with -fplugin=doall",
            unit->path, unit->source);
  if (!program->loops.n && !surveyed)
    fail ("%s: no report has a loop, as happens at -O0, and with -flto when "
          "the link command lacks the plugin",
          program->units.at[0]->path);
}

/* By a node's order: has it run, or may a "main" lead to it?  Without one,
   anything may be called.  */
static bool *
find_used (const struct program *program)
{
  bool *used = MAKE_ARRAY (bool, program->nodes.n);
  bool all = program->basis != BASIS_ESTIMATE
             || !table_get (&program->externals, "main");
  FOR_EACH (node, program->nodes)
    {
      used[node->order] = all;
      if (node->function)
        FOR_EACH (symbol, node->function->symbols)
          used[node->order] |= equal (symbol, "main");
      FOR_EACH (edge, node->in)
        used[node->order] |= used[edge->from->order];
    }
  return used;
}

void
settle_deferred (struct program *program)
{
  const bool *used = find_used (program);
  double all = 0;
  FOR_EACH (node, program->nodes)
    all += used[node->order] ? node->work : 0;
  FOR_EACH (unit, program->units)
    {
      double work = 0;
      FOR_EACH (loop, unit->loops)
        if (loop->status == LOOP_DEFERRED && used[loop->node.order])
          work += loop->node.work;
      double least
          = table_get (&unit->symbols, "main") ? 0 : noticeable_share * all;
      if (work > least && !is_linked (unit))
        fail_unlinked (unit);
    }
  FOR_EACH (loop, program->loops)
    if (loop->status == LOOP_DEFERRED)
      loop->status = LOOP_REMOVED;
}
