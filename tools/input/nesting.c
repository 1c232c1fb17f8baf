/* Nest the loops of a report that does not say how they nest.

   If the source can be read, a loop holds the lines after it that are indented
   further.  If not, it holds the lines that its first arc names, and that
   arc's distance has an entry for each loop around it.  Calls are known where
   they stop a loop.  */

#include "tools/input/source.h"

enum
{
  TAB_WIDTH = 8,
  MAX_DEPTH = 64
};

static int
indentation (const char *line)
{
  int width = 0;
  for (; *line == ' ' || *line == '\t'; line++)
    width += *line == '\t' ? TAB_WIDTH - width % TAB_WIDTH : 1;
  return width;
}

static void
extend_by_indentation (struct loop *loop)
{
  struct place place = loop->node.place;
  const char *text = source_line (place.file, place.line);
  int own = indentation (text);
  for (int line = place.line + 1; (text = source_line (place.file, line));
       line++)
    if (indentation (text) > own)
      loop->end_line = line > loop->end_line ? line : loop->end_line;
    else if (!strchr ("{#!/", *skip_blanks (text)))
      break;
}

/* A node that costs nothing, for the function that has LOOP.  */
static struct node *
function_of (struct program *program, struct unit *unit,
             const struct loop *loop)
{
  void **slot = table_place (&unit->symbols, loop->function);
  if (!*slot)
    {
      struct function *function = *slot = MAKE (struct function);
      *function = (struct function){ { .function = function,
                                       .place = loop->node.place },
                                     .name = loop->function };
      APPEND (program->nodes, &function->node);
      program_define (program, loop->function, function);
    }
  return &((struct function *)*slot)->node;
}

/* A call stops every loop around it.  MADE has those of the loops inside.  */
static void
guess_calls (struct unit *unit, struct loop *loop, struct table *made)
{
  static const char opening[] = "a call to ";
  pool_empty (&scratch);
  reason_list reasons = loop_reasons (loop);
  FOR_EACH (reason, reasons)
    if (starts_with (reason->message, opening)
        && !table_get (made, reason->message))
      {
        const char *name = reason->message + strlen (opening);
        *table_place (made, reason->message) = reason;
        program_refer (unit, keep_bytes (name, strcspn (name, " ")),
                       &loop->node, reason->at.line);
      }
}

void
guess_nesting (struct program *program, struct unit *unit)
{
  struct loop *open[MAX_DEPTH];
  int n_open = 0;
  FOR_EACH (loop, unit->loops)
    {
      struct place place = loop->node.place;
      bool readable = source_line (place.file, place.line) != nullptr;
      if (readable)
        extend_by_indentation (loop);
      while (n_open
             && (open[n_open - 1]->node.place.file != place.file
                 || !equal (open[n_open - 1]->function, loop->function)
                 || (open[n_open - 1]->end_line < place.line
                     && (readable || n_open > loop->depth))))
        n_open--;
      program_connect (program,
                       n_open ? &open[n_open - 1]->node
                              : function_of (program, unit, loop),
                       &loop->node, 0);
      if (n_open < MAX_DEPTH)
        open[n_open++] = loop;
    }
  struct table made = {};
  for (int i = unit->loops.n - 1; i >= 0; i--)
    guess_calls (unit, unit->loops.at[i], &made);
}
