/* Loops that carry dependences, of the kinds that have methods of their own.
   Each is varied so that the method is at times illegal.  */

#include "generator.h"

/* Let the usual cell of every array follow the innermost of DEPTH loops.  */
static void
follow_innermost (struct kernel *k, int depth)
{
  for (int i = 0; i < k->n_arrays; i++)
    for (int dim = 0; dim < k->arrays[i].rank; dim++)
      k->arrays[i].habits[dim].level = dim + 1 == k->arrays[i].rank ? depth - 1
                                       : depth > 1 ? 0
                                                   : MAX_DEPTH;
}

/* TARGET, a cell of ARRAY, becomes a mixture of FIRST and SECOND, which are
   operands for its element.  */
static void
write_mixture (struct kernel *k, const struct array *array, const char *target,
               const char *first, const char *second)
{
  if (chance (12))
    line (k, "if (%s)", condition (k));
  const char *factor = literal (array->element, 0.48);
  line (k, "%s %s %s * %s + %s / 2;", target, chance (75) ? "=" : "-=", first,
        factor, second);
}

/* Several statements that read and write neighbouring cells.  */
void
write_lockstep_loop (struct kernel *k)
{
  if (chance (25))
    open_random_loop (k);
  struct term first = constant (below (3));
  open_loop_over (k, first, large_size (k), 0);
  follow_innermost (k, k->depth);
  int outputs = between (1, 3);
  for (int i = 0; i < outputs; i++)
    k->arrays[i].output = true;

  struct scalar previous = { nullptr, k->element };
  int n_scalars = k->n_scalars;
  if (chance (25))
    make_readable (k, previous = outer_scalar (k, k->element));
  for (int left = between (1, 4); left > 0; left--)
    {
      struct array *to = &k->arrays[below (outputs)];
      struct array *from = &k->arrays[below (outputs)];
      const char *target
          = chance (75) ? usual_cell (k, to) : nearby_cell (k, to);
      const char *other = expression (k, to->element, below (2));
      write_mixture (
          k, to, target,
          convert (nearby_cell (k, from), from->element, to->element), other);
    }
  if (previous.name)
    line (k, "%s = %s;", previous.name, expression (k, k->element, 0));
  if (chance (15))
    write_statement (k);
  k->n_scalars = n_scalars;
}

/* INDEX, moved on by a distance that is long, unknown or changing.  */
static struct term
distant (struct kernel *k, struct term index)
{
  switch (below (6))
    {
    case 0:
    case 1:
      return sum (index, k->sizes[SIZE_S]);
    case 2:
      return sum (index, large_size (k));
    case 3:
      return shifted (scaled (index, between (2, 3)), below (3));
    default:
      return shifted (index, between (2, 4) << below (4));
    }
}

/* A recurrence over such distances, forward or backward.  */
void
write_distant_loop (struct kernel *k)
{
  struct array *x = array_of_rank (k, 1, below (2));
  struct term i = open_loop_over (k, constant (0), large_size (k), 0);
  follow_innermost (k, 1);
  for (int left = chance (70) ? 1 : 2; left > 0; left--)
    {
      struct term far = distant (k, i);
      bool backward = chance (75);
      const char *target = CELL (k, x, backward ? far : i);
      const char *source = CELL (k, x, backward ? i : far);
      if (chance (20))
        open_loop_over (k, constant (0), constant (between (2, 4)), 0);
      write_mixture (k, x, target, convert (source, x->element, x->element),
                     expression (k, x->element, below (2)));
    }
  if (chance (15))
    write_reduction (k);
}

/* A subscript for X that is known only at run time, from the index I.  */
static struct term
indirect (struct kernel *k, struct array *x, struct term i)
{
  int choice = below (10);
  if (choice < 4)
    return (struct term){ format ("shuffle[%s]", shifted (i, below (9)).text),
                          0, TABLE_LENGTH - 1 };
  if (choice < 6)
    return (struct term){ format ("bucket[%s]", i.text), 0, N_BUCKETS - 1 };
  if (choice < 7)
    return i;
  /* One from the data, which the loop may be changing.  */
  struct array *source = chance (50) ? x : array_of_rank (k, 1, below (2));
  const char *value = convert (CELL (k, source, i), source->element, UNSIGNED);
  return (struct term){ format ("(%s + %s) %% 61", value, i.text), 0, 60 };
}

/* Scatters, gathers from the output, and sparse triangular solves.  */
void
write_irregular_loop (struct kernel *k)
{
  struct array *x = array_of_rank (k, 1, below (2));
  if (chance (15))
    open_plain_loop (k, constant (0), k->sizes[SIZE_S], 0);
  struct term i = open_loop_over (k, constant (0), large_size (k), 0);
  follow_innermost (k, k->depth);
  for (int left = chance (70) ? 1 : 2; left > 0; left--)
    {
      const char *target = CELL (k, x, indirect (k, x, i));
      struct term at = i;
      if (chance (30))
        {
          at = (struct term){ fresh_name (k, "at"), 0, i.high + N_BUCKETS };
          line (k, "for (int %s = %s; %s < (int) %s + bucket[%s]; %s++)",
                at.text, i.text, at.text, i.text, i.text, at.text);
        }
      const char *source = CELL (k, x, indirect (k, x, at));
      write_mixture (k, x, target, convert (source, x->element, x->element),
                     expression (k, x->element, below (2)));
    }
  if (chance (20))
    write_reduction (k);
}

/* Time steps, or loops that each read the neighbours of what the one before
   wrote.  */
void
write_chain (struct kernel *k)
{
  if (chance (55))
    {
      write_stencil (k);
      return;
    }
  int rank = between (1, 2), first = below (3);
  struct term size = large_size (k);
  for (int link = between (2, 3); link > 0; link--)
    {
      struct array *to = array_of_rank (k, rank, first + link);
      write_sweep (k, to, array_of_rank (k, rank, first + link + 1),
                   between (1, 4), chance (80) ? &size : nullptr);
    }
}
