/* What surrounds a kernel's body: its memory, its parameters and its caller.
   These come last, when the body has settled the extents of the arrays.  */

#include "generator.h"

/* One array is passed up to this many cells into another.  */
enum
{
  MAX_OVERLAP_SHIFT = 9
};

/* The row lengths of arrays that are not global: "ld", a rank, a dimension. */
static const struct
{
  int rank, dim;
} strides[] = { { 2, 1 }, { 3, 1 }, { 3, 2 } };

/* Visit each array that the body of K uses.  */
#define FOR_EACH(each, k)                                                     \
  for (int each##_at = 0; each##_at < (k)->n_arrays; each##_at++)             \
    for (const struct array *(each) = &(k)->arrays[each##_at];                \
         (each) && (each)->used; (each) = nullptr)

static int
extent (const struct kernel *k, int rank, int dim)
{
  return k->extents[rank][dim] > 0 ? k->extents[rank][dim] : 1;
}

/* Enough cells for an array of RANK that is passed as an argument.  */
static int
cells_needed (const struct kernel *k, int rank)
{
  int cells = 1;
  for (int dim = 0; dim < rank; dim++)
    cells *= extent (k, rank, dim);
  if (rank == 2 && k->stride_is_n)
    cells += extent (k, 2, 0) * k->sizes[SIZE_N].high;
  return (cells + MAX_OVERLAP_SHIFT) * (k->records ? 2 : 1);
}

static const char *
memory (const struct kernel *k, const struct array *array)
{
  return format ("%s%d", array->name, k->number);
}

/* The pointers that subscript DIM of ARRAY selects from.  */
static const char *
table (const struct kernel *k, const struct array *array, int dim)
{
  return format ("rows%d_%s", dim, memory (k, array));
}

static int
entries (const struct kernel *k, const struct array *array, int dim)
{
  return extent (k, array->rank, 0) * (dim ? extent (k, array->rank, 1) : 1);
}

static void
print_memory (const struct kernel *k, const struct array *array)
{
  const char *type = element_name (array->element);
  printf ("%s %s", type, memory (k, array));
  if (array->storage == GLOBAL)
    for (int dim = 0; dim < array->rank; dim++)
      printf ("[%d]", extent (k, array->rank, dim));
  else
    printf ("[%d]", cells_needed (k, array->rank));
  printf (";\n");
  for (int dim = 0; array->storage == ROWS && dim + 1 < array->rank; dim++)
    printf ("%s %.*s%s[%d];\n", type, array->rank - 1 - dim, "**",
            table (k, array, dim), entries (k, array, dim));
}

static void
print_struct (const struct kernel *k)
{
  printf ("struct input%d\n{\n  %s n, m, s, ld21, ld31, ld32;\n", k->number,
          k->size_type.name);
  FOR_EACH (array, k)
    if (array->storage == IN_STRUCT)
      printf ("  %s *%s;\n", element_name (array->element), array->name);
  printf ("};\n\n");
}

static void
print_parameter (const struct array *array, const char *qualifier)
{
  const char *type = element_name (array->element);
  if (array->storage == FLAT)
    printf (", %s *%s%s", type, qualifier, array->name);
  else if (array->storage == ROWS)
    printf (", %s %.*s%s", type, array->rank, "***", array->name);
  else if (array->storage == RECORDS)
    printf (", struct pair_%s *%s%s", type, qualifier, array->name);
  else if (array->storage == VLA)
    {
      printf (", %s (*%s%s)", type, qualifier, array->name);
      for (int dim = 1; dim < array->rank; dim++)
        printf ("[ld%d%d]", array->rank, dim);
    }
}

static void
print_function (struct kernel *k, const char *qualifier)
{
  print_and_close_buffer (&k->callees);
  printf ("__attribute__ ((noipa)) void\nkernel%d (struct input%d *in",
          k->number, k->number);
  for (int size = 0; size < N_SIZES; size++)
    printf (", %s %c", k->size_type.name, "nms"[size]);
  for (int i = 0; i < COUNT (strides); i++)
    printf (", %s ld%d%d", k->size_type.name, strides[i].rank, strides[i].dim);
  FOR_EACH (array, k)
    print_parameter (array, qualifier);
  printf (")\n{\n");
  print_and_close_buffer (&k->head);
  print_and_close_buffer (&k->body);
  print_and_close_buffer (&k->tail);
  printf ("}\n\n");
}

/* The address to pass for ARRAY.  If OVERLAP, it may lie in another array.  */
static const char *
address (const struct kernel *k, const struct array *array, bool overlap)
{
  FOR_EACH (host, k)
    if (overlap && host != array && host->element == array->element
        && host->storage != GLOBAL
        && cells_needed (k, host->rank) >= cells_needed (k, array->rank)
        && chance (40))
      return format ("%s + %d * %d", memory (k, host), k->records ? 2 : 1,
                     chance (60) ? below (2) : between (2, MAX_OVERLAP_SHIFT));
  return memory (k, array);
}

/* Point the rows of ARRAY into BASE.  If OVERLAP, some may be the same.  */
static void
print_rows (const struct kernel *k, const struct array *array,
            const char *base, bool overlap)
{
  for (int dim = array->rank - 2; dim >= 0; dim--)
    {
      const char *rows = table (k, array, dim);
      int count = entries (k, array, dim);
      int period = overlap && chance (40) ? between (2, 5) : count;
      printf ("  for (volatile int i = 0; i < %d; i++)\n"
              "    %s[i] = %s + i %% %d * %d;\n",
              count, rows, base, period, extent (k, array->rank, dim + 1));
      if (overlap && chance (50))
        printf ("  %s[%d] = %s[0];\n", rows, below (count), rows);
      base = rows;
    }
}

/* The sizes and strides for CALL, as a list.  Unless the compiler knows the
   length of a row, it is at times too short for the columns.  */
static const char *
numbers (const struct kernel *k, int call)
{
  bool short_rows = call > 0 && chance (25);
  FOR_EACH (array, k)
    if (array->storage == VLA)
      short_rows = false;

  const int *sizes = k->arguments[call];
  const char *list
      = format ("%d, %d, %d", sizes[SIZE_N], sizes[SIZE_M], sizes[SIZE_S]);
  for (int i = 0; i < COUNT (strides); i++)
    {
      int length = extent (k, strides[i].rank, strides[i].dim);
      int columns = sizes[chance (50) ? SIZE_N : SIZE_M] - below (3);
      list = format ("%s, %d", list,
                     short_rows && columns >= 0 && columns < length ? columns
                                                                    : length);
    }
  return list;
}

static void
print_call (const struct kernel *k, int call, bool overlap)
{
  const char *fields = numbers (k, call), *arguments = fields;
  FOR_EACH (array, k)
    {
      const char *base = address (k, array, overlap);
      if (array->storage == IN_STRUCT)
        fields = format ("%s, %s", fields, base);
      else if (array->storage == ROWS)
        {
          print_rows (k, array, base, overlap);
          arguments = format ("%s, %s", arguments, table (k, array, 0));
        }
      else if (array->storage != GLOBAL)
        arguments = format ("%s, (void *) (%s)", arguments, base);
    }
  printf ("  kernel%d (&(struct input%d) { %s }, %s);\n", k->number, k->number,
          fields, arguments);
}

/* Apply the FILL or HASH functions, as VERB says, to every array.  */
static void
print_visits (const struct kernel *k, const char *verb)
{
  FOR_EACH (array, k)
    printf ("  %s_%s (%s, sizeof %s);\n", verb, element_name (array->element),
            memory (k, array), memory (k, array));
}

void
print_function_and_caller (struct kernel *k)
{
  bool overlap = !k->needs_apart && chance (40);
  bool restricted = !overlap && !k->swaps_pointers && chance (25);
  FOR_EACH (array, k)
    print_memory (k, array);
  print_struct (k);
  print_function (k, restricted ? "restrict " : "");

  printf ("static void\nrun%d (void)\n{\n", k->number);
  for (int call = 0; call < k->n_calls; call++)
    {
      print_visits (k, "fill");
      print_call (k, call, overlap && call > 0);
      print_visits (k, "hash");
      printf ("  show (%d, %d);\n", k->number, call);
    }
  printf ("}\n\n");
}
