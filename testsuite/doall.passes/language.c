/* A declared array is global, and a flat one is a restrict parameter.  The
   operators do not commute, so the reads keep their order, and they make no
   reduction.  */

#include "testsuite/doall.passes/language.h"

#include "testsuite/doall.passes/property.h"

#include <stdlib.h>
#include <string.h>

struct printer
{
  source_lines lines;
  int depth;
  bool integers;
};

static void
add_line (struct printer *printer, int number, const char *quoted,
          const char *text)
{
  struct source_line *line = NEW (struct source_line);
  *line = (struct source_line){ text, number, quoted };
  PUSH (printer->lines, line);
}

static const char *
sum_text (const struct printer *printer, struct affine affine)
{
  const char *text = "";
  for (int i = 0; i < printer->depth; i++)
    if (affine.factors[i])
      text = FORMAT ("%s%s%s%c", text,
                     affine.factors[i] < 0 ? (*text ? " - " : "-")
                                           : (*text ? " + " : ""),
                     abs (affine.factors[i]) == 1
                         ? ""
                         : FORMAT ("%d * ", abs (affine.factors[i])),
                     'i' + i);
  if (!*text)
    return FORMAT ("%d", affine.constant);
  return affine.constant
             ? FORMAT ("%s %c %d", text, affine.constant < 0 ? '-' : '+',
                       abs (affine.constant))
             : text;
}

static const char *
bound_text (const struct printer *printer, const struct bound *bound)
{
  const char *first = sum_text (printer, bound->parts[0]);
  return bound->n == 1 ? first
                       : FORMAT ("%s (%s, %s)", bound->is_min ? "min" : "max",
                                 first, sum_text (printer, bound->parts[1]));
}

static const char *
access_text (const struct printer *printer, const struct reference *reference)
{
  const struct array *array = reference->array;
  const char *text = array->name;
  struct affine flat = {};
  for (int dim = 0; dim < array->n_dims; dim++)
    {
      struct affine subscript = reference->subscripts[dim];
      int stride = elements_from (array, dim + 1);
      subscript.constant -= array->least[dim];
      text = FORMAT ("%s[%s]", text, sum_text (printer, subscript));
      flat.constant += stride * subscript.constant;
      for (int i = 0; i < printer->depth; i++)
        flat.factors[i] += stride * subscript.factors[i];
    }
  return array->flat ? FORMAT ("%s[%s]", array->name, sum_text (printer, flat))
                     : text;
}

static void
add_assignment (struct printer *printer, const struct node *node)
{
  static const char *const forms[2][2]
      = { { "(%s - x) * x", " / (%s + x)" },
          { "(%s ^ x) * 3", " - (%s >> 1)" } };
  int n_reads = node->references.n - 1;
  const struct reference *store = node->references.at[n_reads];
  const char *text = access_text (printer, store);
  add_line (printer, store->site.line, text, FORMAT ("%s =", text));
  for (int i = 0; i < n_reads; i++)
    {
      text = access_text (printer, node->references.at[i]);
      const char *form = forms[printer->integers][i],
                 *hole = strstr (form, "%s");
      add_line (printer, node->references.at[i]->site.line, text,
                FORMAT ("%.*s%s%s", (int)(hole - form), form, text, hole + 2));
    }
  add_line (printer, 0, nullptr,
            n_reads ? ";" : FORMAT ("x * %d;", store->site.line + 2));
}

static void add_block (struct printer *printer, node_list nodes);

static void
add_loop (struct printer *printer, const struct node *node)
{
  char index = (char)('i' + printer->depth);
  const char *header = FORMAT (
      "for (int %c = %s; %c %c %s; %c += %d)", index,
      bound_text (printer, &node->from), index, node->step > 0 ? '<' : '>',
      bound_text (printer, &node->to), index, node->step);
  add_line (printer, node->line, header, header);
  printer->depth++;
  add_block (printer, node->body);
  printer->depth--;
}

static void
add_block (struct printer *printer, node_list nodes)
{
  static const char *const comparisons[] = { "==", "!=", "<", ">=" };
  add_line (printer, 0, nullptr, "{");
  FOR_EACH (node, nodes)
    if (node->kind == ASSIGNMENT)
      add_assignment (printer, node);
    else if (node->kind == LOOP)
      add_loop (printer, node);
    else
      {
        add_line (printer, 0, nullptr,
                  FORMAT ("if (%s %s 0)", sum_text (printer, node->test),
                          comparisons[node->comparison]));
        add_block (printer, node->body);
        add_line (printer, 0, nullptr, "else");
        add_block (printer, node->otherwise);
      }
  add_line (printer, 0, nullptr, "}");
}

source_lines
nest_in_c (const struct affine_nest *nest)
{
  struct printer printer = { .integers = one_in (2) };
  const char *type = printer.integers ? "unsigned" : "double",
             *parameters = FORMAT ("%s x", type);
  add_line (&printer, 0, nullptr, "#define min(a, b) ((a) < (b) ? (a) : (b))");
  add_line (&printer, 0, nullptr, "#define max(a, b) ((a) > (b) ? (a) : (b))");
  for (const struct array *array = nest->arrays;
       array < nest->arrays + N_ARRAYS; array++)
    {
      const char *text = FORMAT ("%s %s", type, array->name);
      for (int dim = 0; dim < array->n_dims; dim++)
        text = FORMAT ("%s[%d]", text,
                       array->most[dim] - array->least[dim] + 1);
      if (array->flat)
        parameters
            = FORMAT ("%s, %s *restrict %s", parameters, type, array->name);
      else
        add_line (&printer, 0, nullptr, FORMAT ("%s;", text));
    }
  add_line (&printer, 0, nullptr, FORMAT ("void nest (%s)", parameters));
  struct node *root = nest->root;
  add_block (&printer, (node_list){ &root, 1, 1 });
  return printer.lines;
}

/* Are A and B at one cell, in the same iteration of all the loops that they
   share?  */
static bool
coincide (const struct event *a, const struct event *b)
{
  for (int i = 0; i < a->site->depth && i < b->site->depth
                  && a->site->loops[i] == b->site->loops[i];
       i++)
    if (a->iterations[i] != b->iterations[i])
      return false;
  return a->cell == b->cell;
}

/* A read is needed if its value is sometimes new to the iteration, and a write
   if it sometimes outlasts the iteration.  */
static bool
is_needed (const struct affine_nest *nest, const struct site *site)
{
  for (int i = 0; i < nest->trace.n; i++)
    {
      bool needed = nest->trace.at[i]->site == site;
      for (int j = site->is_write ? i + 1 : 0;
           needed && j < (site->is_write ? nest->trace.n : i); j++)
        needed = (site->is_write && !nest->trace.at[j]->site->is_write)
                 || !coincide (nest->trace.at[i], nest->trace.at[j]);
      if (needed)
        return true;
    }
  return false;
}

/* C does not say which of a statement's reads comes first.  */
static bool
reads_meet (const struct affine_nest *nest)
{
  for (int i = 1; i < nest->trace.n; i++)
    if (!nest->trace.at[i - 1]->site->is_write
        && !nest->trace.at[i]->site->is_write
        && nest->trace.at[i - 1]->cell == nest->trace.at[i]->cell)
      return true;
  return false;
}

static bool
repeats (const struct affine_nest *nest, int line, int depth)
{
  FOR_EACH (event, nest->trace)
    if (event->site->depth > depth && event->site->loops[depth] == line
        && event->iterations[depth] > 0)
      return true;
  return false;
}

bool
nest_survives (const struct affine_nest *nest)
{
  FOR_EACH (site, nest->sites)
    {
      for (int depth = 0; depth < site->depth; depth++)
        if (!repeats (nest, site->loops[depth], depth))
          return false;
      if (!is_needed (nest, site))
        return false;
    }
  return !reads_meet (nest);
}
