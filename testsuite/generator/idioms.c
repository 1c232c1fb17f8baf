/* Nests with the structure of real kernels, which chance would seldom build.
   Each is varied at random, at times in a way that makes it sequential.  */

#include "generator.h"

/* Fill ARRAYS with three matrices, of which the first is the output.  */
static void
choose_matrices (struct kernel *k, struct array *arrays[3])
{
  int first = below (3);
  for (int i = 0; i < 3; i++)
    arrays[i] = array_of_rank (k, 2, first + i);
  arrays[0]->output = true;
}

/* Open a loop over a large size, or the part of it on one side of OUTER.  */
struct term
open_side (struct kernel *k, const struct term *outer)
{
  struct term size = large_size (k);
  if (!outer || chance (80))
    return open_loop_over (k, constant (0), size, 0);
  return chance (50)
             ? open_loop_over (k, *outer, size, 0)
             : open_loop_over (k, constant (0), shifted (*outer, 1), 0);
}

/* Add the product of X and Y into TOTAL, or do the like in another ring.  */
static void
accumulate (struct kernel *k, const char *total, const char *x, const char *y)
{
  if (chance (12))
    line (k, "%s = MIN (%s, %s + %s);", total, total, x, y);
  else if (chance (12))
    line (k, "%s += (%s - %s) * (%s - %s) / 64;", total, x, y, x, y);
  else
    {
      const char *factor = literal (k->element, 0.013);
      line (k, "%s %c= %s * %s * %s;", total, chance (75) ? '+' : '-', factor,
            x, y);
    }
}

/* Accumulate row I of one operand times column J of the other, at P.  */
static void
write_product_step (struct kernel *k, struct array *arrays[3],
                    const char *total, struct term i, struct term j,
                    struct term p)
{
  struct array *left = arrays[chance (6) ? 0 : 1];
  struct array *right = arrays[chance (20) ? 1 : 2];
  const char *x = chance (80) ? READ (k, left, i, p) : READ (k, left, p, i);
  const char *y = chance (70) ? READ (k, right, p, j) : READ (k, right, j, p);
  if (chance (8))
    line (k, "if (%s)", condition (k));
  accumulate (k, total, x, y);
}

/* A matrix product with its sum innermost, perhaps in a scalar.  */
static void
write_dot_products (struct kernel *k)
{
  struct array *arrays[3];
  choose_matrices (k, arrays);
  struct term i = open_side (k, nullptr);
  struct term j = open_side (k, &i);
  const char *target = CELL (k, arrays[0], i, j), *total = target;
  if (arrays[0]->element != k->element || chance (55))
    {
      total = outer_scalar (k, k->element).name;
      line (k, "%s = %s;", total,
            chance (70) ? "0" : READ (k, arrays[0], i, j));
    }
  else if (chance (60))
    line (k, "%s *= %s;", target, literal (k->element, 0.7));
  write_product_step (k, arrays, total, i, j, open_side (k, &j));
  close_loop (k);
  if (total != target)
    line (k, "%s = %s;", target,
          convert (total, k->element, arrays[0]->element));
}

/* A matrix product that updates a row at a time.  */
static void
write_row_updates (struct kernel *k)
{
  struct array *arrays[3];
  choose_matrices (k, arrays);
  struct term i = open_side (k, nullptr);
  if (chance (50))
    {
      struct term j = open_side (k, &i);
      line (k, "%s *= %s;", CELL (k, arrays[0], i, j),
            literal (k->element, 0.7));
      close_loop (k);
    }
  struct term p = open_side (k, &i);
  struct term j = open_side (k, &i);
  write_product_step (k, arrays, CELL (k, arrays[0], i, j), i, j, p);
}

/* Divide TARGET by a safe function of PIVOT.  */
static void
write_division (struct kernel *k, const char *target, const char *pivot)
{
  line (k, real_p (k->element) ? "%s /= 1 + %s * %s;" : "%s ^= %s * %s >> 3;",
        target, pivot, pivot);
}

/* Elimination that updates the trailing matrix after each pivot.  */
static void
write_right_looking (struct kernel *k)
{
  struct array *a = array_of_rank (k, 2, below (3));
  struct term n = large_size (k);
  struct term p = open_plain_loop (k, constant (0), n, 0);
  struct term i = open_loop_over (k, shifted (p, chance (90)), n, 0);
  if (chance (70))
    write_division (k, CELL (k, a, i, p), READ (k, a, p, p));
  struct term j = open_loop_over (k, shifted (p, chance (90)), n, 0);
  accumulate (k, CELL (k, a, i, j), READ (k, a, i, p), READ (k, a, p, j));
}

/* Elimination that finishes one row after another.  */
static void
write_row_by_row (struct kernel *k)
{
  struct array *a = array_of_rank (k, 2, below (3));
  struct term n = large_size (k);
  struct term i = open_plain_loop (k, constant (0), n, 0);
  struct term j = open_plain_loop (k, constant (0), i, 0);
  struct term p = open_plain_loop (k, constant (0), j, 0);
  accumulate (k, CELL (k, a, i, j), READ (k, a, i, p),
              chance (50) ? READ (k, a, p, j) : READ (k, a, j, p));
  close_loop (k);
  write_division (k, CELL (k, a, i, j), READ (k, a, j, j));
  close_loop (k);
  if (chance (60))
    {
      j = open_loop_over (k, i, n, 0);
      p = open_plain_loop (k, constant (0), i, 0);
      accumulate (k, CELL (k, a, i, j), READ (k, a, i, p), READ (k, a, p, j));
    }
}

/* Set each inner cell of TO from N_POINTS neighbours in FROM.  Each loop runs
   up to SIDE, unless that is null.  */
void
write_sweep (struct kernel *k, struct array *to, struct array *from,
             int n_points, const struct term *side)
{
  int outer_depth = k->depth;
  int reach = chance (85) ? 1 : 2;
  struct term center[MAX_RANK] = {};
  for (int dim = 0; dim < to->rank; dim++)
    {
      struct term size = side ? *side : large_size (k);
      center[dim] = chance (85)
                        ? open_plain_loop (k, constant (reach), size, reach)
                        : open_loop_over (k, constant (reach), size, reach);
    }

  const char *total
      = convert (cell (k, from, center), from->element, to->element);
  for (int point = 1; point < n_points; point++)
    {
      struct term at[MAX_RANK] = {};
      for (int dim = 0; dim < to->rank; dim++)
        at[dim] = shifted (center[dim], between (-reach, reach));
      total
          = format ("%s + %s", total,
                    convert (cell (k, from, at), from->element, to->element));
    }
  line (k, "%s = (%s) * %s;", cell (k, to, center), total,
        literal (to->element, 0.99 / n_points));
  while (k->depth > outer_depth)
    close_loop (k);
}

/* A time loop around a stencil: in place, to and fro, or swapping buffers.  */
void
write_stencil (struct kernel *k)
{
  int rank = k->arrays[below (k->n_arrays)].rank;
  struct array *a = array_of_rank (k, rank, 0);
  struct array *b = array_of_rank (k, rank, 1);
  bool swappable = a->storage == b->storage && a->element == b->element
                   && a->storage != GLOBAL;
  const struct term *side = chance (50) ? &k->sizes[SIZE_N] : nullptr;
  if (chance (90))
    open_plain_loop (k, constant (0), k->sizes[SIZE_S], 0);
  if (chance (35))
    {
      write_sweep (k, a, a, between (2, 5), side);
      return;
    }
  write_sweep (k, b, a, between (2, 5), side);
  if (swappable && chance (40))
    {
      k->swaps_pointers = true;
      line (k, "SWAP (%s, %s);", array_base (k, a), array_base (k, b));
    }
  else
    write_sweep (k, a, b, between (1, 4), side);
}

/* Each iteration fills a row of scratch and then reads it.  */
static void
write_scratch (struct kernel *k)
{
  struct array *scratch = array_of_rank (k, 1, below (2));
  struct array *result = array_of_rank (k, 2, below (3));
  bool local = chance (50);
  const char *name = fresh_name (k, "scratch");
  enum element element = local ? k->element : scratch->element;
  bool inside = local && chance (40);
  if (local && !inside)
    line (k, "%s %s[%d] = { 0 };", element_name (element), name, TABLE_LENGTH);

  struct term width = large_size (k);
  struct term i = open_side (k, nullptr);
  if (inside)
    line (k, "%s %s[%s + 1];", element_name (element), name,
          chance (50) ? width.text : constant (width.high).text);
  /* A late start leaves a cell from earlier iterations.  */
  struct term j
      = open_plain_loop (k, constant (!inside && chance (12)), width, 0);
  const char *slot
      = local ? format ("%s[%s]", name, j.text) : CELL (k, scratch, j);
  line (k, "%s = %s;", slot, expression (k, element, 1));
  close_loop (k);

  j = open_plain_loop (k, constant (0), width, 0);
  struct term at = chance (50) ? j : mirrored (j, width);
  slot = local ? format ("%s[%s]", name, at.text) : CELL (k, scratch, at);
  line (k, "%s += %s;", CELL (k, result, i, j),
        convert (slot, element, result->element));
  if (chance (12))
    line (k, "%s /= 2;", slot);
}

/* Accesses through a pointer or a counter that advances beside the indexes. */
static void
write_walk (struct kernel *k)
{
  struct array *array = array_of_rank (k, 1, below (2));
  bool by_pointer = !k->records && chance (50);
  int step = chance (70) ? 1 : between (2, 3);
  const char *name = fresh_name (k, "walk");
  if (by_pointer)
    line (k, "%s *%s = %s;", element_name (array->element), name,
          array_base (k, array));
  else
    line (k, "%s %s = 0;", k->size_type.name, name);

  /* A step that is a size may be loaded only after the store.  */
  struct term stride = chance (35) ? k->sizes[SIZE_S] : constant (step);
  struct term position = { name, 0, stride.high };
  for (int left = between (1, 2); left > 0; left--)
    {
      open_random_loop (k);
      position.high *= k->loops[k->depth - 1].trips;
    }
  /* Even a pointer needs the array to reach this far.  */
  const char *target = CELL (k, array, position);
  target = by_pointer ? format ("*%s", name) : target;
  if (chance (65))
    line (k, "%s = %s;", target, expression (k, array->element, 1));
  else
    {
      struct array *result = array_of_rank (k, k->depth, 0);
      line (k, "%s += %s;", usual_cell (k, result),
            convert (target, array->element, result->element));
    }
  if (chance (10))
    line (k, "if (%s)", condition (k));
  line (k, "%s += %s;", name, stride.text);
  close_all_loops (k);
  if (chance (50))
    line (k, "hash_integer (%s - %s);", name,
          by_pointer ? array_base (k, array) : "0");
}

/* A loop with pointers in place of an index.  */
static void
write_pointer_loop (struct kernel *k)
{
  if (k->records)
    {
      write_walk (k);
      return;
    }
  int first = below (2);
  struct array *to = array_of_rank (k, 1, first);
  struct array *from = array_of_rank (k, 1, first + chance (85));
  struct term n = large_size (k);
  const char *source = fresh_name (k, "from");
  const char *end = CELL (k, to, n);
  line (k, "const %s *%s = &%s;", element_name (from->element), source,
        CELL (k, from, constant (below (3))));
  /* The source starts up to two cells in.  */
  CELL (k, from, shifted (n, 2));
  line (k, "for (%s *p = %s, *end = &%s; p %s end; p++)",
        element_name (to->element), array_base (k, to), end,
        chance (60) ? "!=" : "<");
  line (k, "  *p = *p / 2 + %s;",
        convert (format ("*%s++", source), from->element, to->element));
}

/* A reduction into cells that the data or an inner loop selects.  */
static void
write_histogram (struct kernel *k)
{
  struct array *bins = array_of_rank (k, 1, below (2));
  struct term i = open_side (k, nullptr);
  struct term j = open_side (k, &i);
  struct array *data = array_of_rank (k, 2, below (3));
  struct term bin
      = { format ("bucket[%s %% %d]",
                  convert (CELL (k, data, i, j), data->element, UNSIGNED),
                  TABLE_LENGTH),
          0, N_BUCKETS - 1 };
  const char *target = CELL (k, bins, chance (50) ? bin : j);
  const char *value = expression (k, bins->element, below (2));
  if (chance (25))
    line (k, "%s = %s (%s, %s);", target, extremum (bins->element), target,
          value);
  else
    line (k, "%s += %s / 16;", target, value);
}

/* Loops in a row over one vector, which hand totals on to each other.  */
static void
write_passes (struct kernel *k)
{
  struct array *x = array_of_rank (k, 1, below (2));
  struct term n = large_size (k);
  int n_scalars = k->n_scalars;
  struct scalar total = outer_scalar (k, x->element);
  if (chance (30))
    open_plain_loop (k, constant (0), k->sizes[SIZE_S], 0);
  bool gathers = chance (75);
  for (int left = between (2, 3); left > 0; left--, gathers = !gathers)
    {
      struct term i = open_plain_loop (k, constant (0), n, 0);
      const char *value = convert (CELL (k, x, i), x->element, x->element);
      const char *held = convert (total.name, x->element, x->element);
      if (!gathers)
        {
          struct array *y = array_of_rank (k, 1, below (2));
          line (k, "%s = %s;", CELL (k, y->element == x->element ? y : x, i),
                format ("(%s + %s) / 2", value, held));
        }
      else if (real_p (x->element))
        line (k, "if (fabs (%s) > %s) %s = fabs (%s);", value, total.name,
              total.name, value);
      else
        line (k, "%s %s= %s;", total.name, chance (60) ? "+" : "^", value);
      if (chance (20))
        write_reduction (k);
      close_loop (k);
    }
  k->n_scalars = n_scalars;
}

/* A table whose cells follow from those above and to the left.  */
static void
write_table (struct kernel *k)
{
  struct array *t = array_of_rank (k, 2, below (3));
  struct term i = open_plain_loop (k, constant (1), large_size (k), 0);
  struct term j = open_plain_loop (k, constant (1), large_size (k), 0);
  const char *up = CELL (k, t, shifted (i, -1), shifted (j, -below (2)));
  const char *left = CELL (k, t, i, shifted (j, -1));
  const char *extra = expression (k, t->element, below (2));
  line (k, "%s = %s (%s, %s) / 2 + %s / 2;", CELL (k, t, i, j),
        extremum (t->element), up, left, extra);
  if (chance (60))
    write_reduction (k);
}

/* Can an idiom mix the matrices of K without converting a real to an
   integer?  */
static bool
matrices_agree_p (struct kernel *k)
{
  for (int i = 0; i < k->n_arrays; i++)
    if (k->arrays[i].rank == 2
        && real_p (k->arrays[i].element) != real_p (k->element))
      return false;
  return true;
}

void
write_idiom (struct kernel *k)
{
  static nest_writer *const products[]
      = { write_dot_products, write_dot_products, write_row_updates,
          write_right_looking, write_row_by_row };
  static nest_writer *const others[]
      = { write_stencil,        write_stencil,       write_stencil,
          write_stencil,        write_scratch,       write_walk,
          write_pointer_loop,   write_histogram,     write_scratch,
          write_calls,          write_lockstep_loop, write_distant_loop,
          write_irregular_loop, write_chain,         write_passes,
          write_table };
  if (matrices_agree_p (k) && chance (35))
    ONE_OF (products) (k);
  else
    ONE_OF (others) (k);
}
