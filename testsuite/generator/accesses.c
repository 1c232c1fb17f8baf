/* Array accesses.

   Within a nest each array has a usual cell, which the outer loops select.  A
   nest that touches only the usual cells of what it writes is parallel.  A
   nearby cell differs in one subscript, which may or may not carry a
   dependence: those are the cases that an analysis gets wrong.  */

#include "generator.h"

#include <assert.h>

/* Array number WHICH among those of RANK, counting cyclically.  */
struct array *
array_of_rank (struct kernel *k, int rank, int which)
{
  struct array *found[MAX_ARRAYS];
  int n_found = 0;
  for (int i = 0; i < k->n_arrays; i++)
    if (k->arrays[i].rank == rank)
      found[n_found++] = &k->arrays[i];
  assert (n_found > 0);
  return found[which % n_found];
}

/* Choose the usual cells for a new nest, which has no outputs yet.  */
void
choose_habits (struct kernel *k)
{
  int first_level = chance (15);
  for (int i = 0; i < k->n_arrays; i++)
    {
      struct array *array = &k->arrays[i];
      int rotation = chance (20);
      array->output = false;
      for (int dim = 0; dim < array->rank; dim++)
        {
          struct habit *habit = &array->habits[dim];
          habit->level = first_level + (dim + rotation) % array->rank;
          habit->scale = array->rank < MAX_RANK && chance (10) ? 2 : 1;
          habit->offset = chance (70) ? 0 : between (1, 2);
        }
    }
}

static const struct loop *
random_loop (struct kernel *k)
{
  return &k->loops[below (k->depth)];
}

/* The index of some enclosing loop.  */
struct term
random_index (struct kernel *k)
{
  return random_loop (k)->index;
}

/* The expression for ARRAY itself.  */
const char *
array_base (struct kernel *k, struct array *array)
{
  array->used = true;
  switch (array->storage)
    {
    case GLOBAL:
      return format ("%s%d", array->name, k->number);
    case IN_STRUCT:
      return format ("in->%s", array->name);
    default:
      return array->name;
    }
}

/* The text of SUBSCRIPT, raised if it could be negative.  Makes dimension DIM
   of ARRAY long enough for it.  */
static const char *
fit (struct kernel *k, const struct array *array, int dim,
     struct term subscript)
{
  if (subscript.low < 0)
    subscript = shifted (subscript, -subscript.low);
  int *extent = &k->extents[array->rank][dim];
  if (*extent <= subscript.high)
    *extent = subscript.high + 1;
  return subscript.text;
}

/* The cell of ARRAY at SUBSCRIPTS.  */
const char *
cell (struct kernel *k, struct array *array, const struct term *subscripts)
{
  const char *text = array_base (k, array);
  if (array->storage == GLOBAL || array->storage == VLA
      || array->storage == ROWS)
    {
      for (int dim = 0; dim < array->rank; dim++)
        text = format ("%s[%s]", text, fit (k, array, dim, subscripts[dim]));
      return text;
    }

  const char *holder = array->storage == IN_STRUCT ? "in->" : "";
  const char *offset = fit (k, array, 0, subscripts[0]);
  for (int dim = 1; dim < array->rank; dim++)
    {
      const char *stride = array->rank == 2 && k->stride_is_n
                               ? k->sizes[SIZE_N].text
                               : format ("%sld%d%d", holder, array->rank, dim);
      offset = format ("(%s) * %s + (%s)", offset, stride,
                       fit (k, array, dim, subscripts[dim]));
    }
  const char *field = !k->records ? "" : chance (65) ? ".x" : ".y";
  return format ("%s[%s]%s", text, offset, field);
}

static void
usual_subscripts (struct kernel *k, const struct array *array,
                  struct term *subscripts)
{
  for (int dim = 0; dim < array->rank; dim++)
    {
      struct habit habit = array->habits[dim];
      subscripts[dim]
          = habit.level < k->depth
                ? shifted (scaled (k->loops[habit.level].index, habit.scale),
                           habit.offset)
                : constant (habit.offset);
    }
}

/* A subscript that depends on LOOP, but not affinely.  */
static struct term
irregular_subscript (const struct loop *loop, int rank)
{
  const char *i = loop->index.text;
  int step = between (1, 3);
  switch (below (8))
    {
    case 0:
      return (struct term){ format ("%s / %d", i, step + 1), 0,
                            loop->index.high };
    case 1:
      return (struct term){ format ("%s %% %d", i, step + 1), 0, step };
    case 2:
      return (struct term){ format ("(%s + %d) %% (%s)", i, step,
                                    loop->limit.text),
                            0, loop->limit.high };
    case 3:
      return (struct term){ format ("(%s > 0 ? %s - 1 : 0)", i, i), 0,
                            loop->index.high };
    case 4:
      return (struct term){ format ("MIN (%s + %d, %s - 1)", i, step,
                                    loop->limit.text),
                            0, loop->limit.high };
    case 5:
      if (rank == 1)
        return (struct term){ format ("(unsigned char) (%s + 240)", i), 0,
                              255 };
      break;
    case 6:
      if (rank < MAX_RANK)
        return (struct term){ format ("shuffle[%s]", i), 0, TABLE_LENGTH - 1 };
      break;
    default:
      break;
    }
  return (struct term){ format ("bucket[%s]", i), 0, N_BUCKETS - 1 };
}

static struct term
random_subscript (struct kernel *k, int rank)
{
  const struct loop *loop = random_loop (k);
  int choice = below (100);
  if (choice < 12 && loop->limit_positive)
    return irregular_subscript (loop, rank);
  if (choice < 17 && loop->limit_positive)
    return mirrored (loop->index, loop->limit);
  if (choice < 23)
    return constant (below (3));
  if (choice < 31 && rank < MAX_RANK)
    return sum (loop->index, random_index (k));
  if (choice < 35 && rank < MAX_RANK)
    return scaled (loop->index, between (2, 3));
  return shifted (loop->index, choice < 55 ? between (-2, 2) : 0);
}

const char *
usual_cell (struct kernel *k, struct array *array)
{
  struct term subscripts[MAX_RANK];
  usual_subscripts (k, array, subscripts);
  return cell (k, array, subscripts);
}

const char *
nearby_cell (struct kernel *k, struct array *array)
{
  static const int offsets[] = { -2, -1, -1, -1, 1, 1, 1, 2, 5 };
  struct term subscripts[MAX_RANK] = {};
  usual_subscripts (k, array, subscripts);
  int last = array->rank - 1;
  int dim = chance (50) ? last : below (array->rank);
  if (chance (70))
    subscripts[dim] = shifted (subscripts[dim], ONE_OF (offsets));
  else if (dim != last)
    {
      struct term transposed = subscripts[dim];
      subscripts[dim] = subscripts[last];
      subscripts[last] = transposed;
    }
  else
    subscripts[dim] = random_subscript (k, array->rank);
  return cell (k, array, subscripts);
}

const char *
any_cell (struct kernel *k, struct array *array)
{
  struct term subscripts[MAX_RANK] = {};
  for (int dim = 0; dim < array->rank; dim++)
    subscripts[dim] = random_subscript (k, array->rank);
  return cell (k, array, subscripts);
}
