/* Loops that hand their rows to functions of their own, or of the library.  */

#include "generator.h"

/* A function of two rows and their length reaches this far past the length. */
enum
{
  MAX_REACH = 2
};

/* The address of the row of ARRAY at or near I, with room for WIDTH cells.  */
static const char *
row_address (struct kernel *k, struct array *array, struct term i,
             struct term width)
{
  struct term row = shifted (i, chance (15));
  int start = chance (20);
  CELL (k, array, row, shifted (width, start + MAX_REACH));
  return format ("&%s", CELL (k, array, row, constant (start)));
}

/* Define a function that works along the rows of TO and FROM, and return its
   name.  */
static const char *
define_row_function (struct kernel *k, const struct array *to,
                     const struct array *from)
{
  FILE *out = k->callees.stream;
  const char *name = format ("%s_%d", fresh_name (k, "row"), k->number);
  const char *type = element_name (to->element);
  bool counts = chance (6);
  if (counts)
    fprintf (out, "static unsigned calls_%s;\n\n", name);
  fprintf (out, "APART %s\n%s (%s *to, const %s *from, %s width)\n{\n", type,
           name, type, element_name (from->element), k->size_type.name);
  if (counts)
    fprintf (out, "  *to = ++calls_%s %% 2;\n", name);
  if (chance (25))
    fprintf (out, "  if (%s)\n    return 1;\n",
             chance (50) ? "width < 3" : "from[0] > from[1]");

  const char *value = convert (format ("from[j + %d]", below (MAX_REACH + 1)),
                               from->element, to->element);
  fprintf (out, "  %s total = 0;\n  for (%s j = 0; j < width; j++)\n", type,
           k->size_type.name);
  if (chance (35))
    fprintf (out, "    total = total / 2 + %s;\n", value);
  else
    fprintf (out, "    to[j + %d] = total = to[j] / 2 + %s / 2;\n",
             chance (30) ? MAX_REACH : 0, value);
  fprintf (out, "  return total;\n}\n\n");
  return name;
}

static void
write_row_call (struct kernel *k, struct term i, struct term width)
{
  struct array *to = array_of_rank (k, 2, below (3));
  struct array *from = array_of_rank (k, 2, below (3));
  const char *target = row_address (k, to, i, width);
  const char *source = row_address (k, from, i, width);
  const char *bytes
      = format ("%s * sizeof (%s)", width.text, element_name (to->element));
  int choice = below (10);
  if (choice < 2)
    line (k, "memset (%s, %s, %s);", target, chance (70) ? "0" : "0x3e",
          bytes);
  else if (choice < 5 && to->element == from->element)
    {
      bool apart = to != from && chance (60);
      k->needs_apart |= apart;
      line (k, "%s (%s, %s, %s);", apart ? "memcpy" : "memmove", target,
            source, bytes);
    }
  else
    {
      const char *call
          = format ("%s (%s, %s, %s)", define_row_function (k, to, from),
                    target, source, width.text);
      struct array *results = array_of_rank (k, 1, below (2));
      const char *result = fresh_name (k, "t");
      line (k, "%s %s = %s;", element_name (to->element), result, call);
      line (k, "%s = %s;", CELL (k, results, i),
            convert (result, to->element, results->element));
    }
}

void
write_calls (struct kernel *k)
{
  if (k->records)
    {
      write_free_nest (k);
      return;
    }
  struct term width = large_size (k);
  struct term i = open_side (k, nullptr);
  for (int left = between (1, 2); left > 0; left--)
    write_row_call (k, i, chance (85) ? width : i);
  if (chance (40))
    {
      array_of_rank (k, 2, below (3))->output = true;
      open_loop_over (k, constant (0), width, 0);
      int n_scalars = k->n_scalars;
      write_statement (k);
      k->n_scalars = n_scalars;
    }
}
