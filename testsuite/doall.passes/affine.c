/* Make a random affine nest, run it, and write it down.

   The subscripts are drawn freely.  A first run finds their ranges, and each
   array is then shifted and sized to hold them.  */

#include "testsuite/doall.passes/nodes.h"

#include "testsuite/doall.passes/property.h"

#include <stdlib.h>

static const char *const comparisons[] = { "eq", "ne", "lt", "ge" };

struct maker
{
  struct affine_nest nest;
  struct array *arrays;
  int n_statements, n_loops;
  bool tracing; /* The arrays have their sizes.  */
  int depth, lines[MAX_DEPTH], indexes[MAX_DEPTH], iterations[MAX_DEPTH];
};

static struct affine
random_affine (int depth, int least, int most)
{
  static const int factors[] = { 0, 0, 0, 0, 1, 1, 1, -1, 2 };
  struct affine affine = { .constant = random_between (least, most) };
  for (int i = 0; i < depth; i++)
    affine.factors[i] = RANDOM_ITEM (factors);
  return affine;
}

static struct bound
random_bound (int depth, bool is_upper)
{
  struct bound bound = { .n = 1 + (depth > 0 && one_in (4)) };
  bound.is_min = one_in (6) ? !is_upper : is_upper;
  for (int i = 0; i < bound.n; i++)
    bound.parts[i] = random_affine (i > 0 || one_in (3) ? depth : 0,
                                    is_upper ? 3 : -1, is_upper ? 7 : 1);
  return bound;
}

/* Most references to an array differ by constants alone.  */
static struct reference *
random_reference (struct maker *maker, bool is_write)
{
  struct reference *reference = NEW (struct reference);
  struct array *array = reference->array
      = &maker->arrays[random_between (0, N_ARRAYS - 1)];
  reference->site = (struct site){ .line = maker->nest.sites.n + 1,
                                   .array = array->name,
                                   .is_write = is_write,
                                   .depth = maker->depth };
  for (int i = 0; i < maker->depth; i++)
    reference->site.loops[i] = maker->lines[i];
  for (int dim = 0; dim < array->n_dims; dim++)
    {
      struct affine *subscript = &reference->subscripts[dim];
      *subscript = random_affine (maker->depth, -2, 2);
      if (one_in (5))
        continue;
      for (int i = 0; i < maker->depth; i++)
        subscript->factors[i] = array->usual[dim].factors[i];
      subscript->constant *= one_in (2);
    }
  PUSH (maker->nest.sites, &reference->site);
  return reference;
}

static node_list random_body (struct maker *maker);

static struct node *
random_loop (struct maker *maker)
{
  struct node *node = NEW (struct node);
  bool down = one_in (5);
  node->kind = LOOP;
  node->step = (one_in (4) ? random_between (2, 3) : 1) * (down ? -1 : 1);
  node->from = random_bound (maker->depth, down);
  node->to = random_bound (maker->depth, !down);
  node->line = FIRST_LOOP_LINE + maker->n_loops++;
  maker->lines[maker->depth++] = node->line;
  node->body = random_body (maker);
  maker->depth--;
  return node;
}

static struct node *
random_node (struct maker *maker)
{
  if (maker->depth < MAX_DEPTH && one_in (2))
    return random_loop (maker);
  struct node *node = NEW (struct node);
  if (one_in (6))
    {
      node->kind = BRANCH;
      node->test = random_affine (maker->depth, -4, 1);
      node->comparison = random_between (0, LENGTH (comparisons) - 1);
      node->body = random_body (maker);
      if (maker->n_statements < MAX_STATEMENTS && one_in (2))
        node->otherwise = random_body (maker);
      return node;
    }
  maker->n_statements++;
  for (int n = random_between (0, 2); n >= 0; n--)
    PUSH (node->references, random_reference (maker, n == 0));
  return node;
}

static node_list
random_body (struct maker *maker)
{
  node_list body = {};
  do
    PUSH (body, random_node (maker));
  while (maker->n_statements < MAX_STATEMENTS && one_in (3));
  return body;
}

static int
value_of (const struct maker *maker, const struct affine *affine)
{
  int value = affine->constant;
  for (int i = 0; i < maker->depth; i++)
    value += affine->factors[i] * maker->indexes[i];
  return value;
}

static int
bound_value (const struct maker *maker, const struct bound *bound)
{
  int a = value_of (maker, &bound->parts[0]);
  int b = value_of (maker, &bound->parts[bound->n - 1]);
  return (a < b) == bound->is_min ? a : b;
}

int
elements_from (const struct array *array, int dim)
{
  int n = 1;
  for (; dim < array->n_dims; dim++)
    n *= array->most[dim] - array->least[dim] + 1;
  return n;
}

static void
run_reference (struct maker *maker, const struct reference *reference)
{
  struct array *array = reference->array;
  int cell = 0;
  for (int dim = 0; dim < array->n_dims; dim++)
    {
      int value = value_of (maker, &reference->subscripts[dim]);
      array->least[dim]
          = value < array->least[dim] ? value : array->least[dim];
      array->most[dim] = value > array->most[dim] ? value : array->most[dim];
      cell += (value - array->least[dim]) * elements_from (array, dim + 1);
    }
  if (!maker->tracing)
    return;
  struct event *event = NEW (struct event);
  event->site = &reference->site;
  event->cell = cell * N_ARRAYS + (int)(array - maker->arrays);
  for (int i = 0; i < maker->depth; i++)
    event->iterations[i] = maker->iterations[i];
  PUSH (maker->nest.trace, event);
}

static void run_nodes (struct maker *maker, node_list nodes);

static void
run_loop (struct maker *maker, const struct node *loop)
{
  int index = bound_value (maker, &loop->from);
  int to = bound_value (maker, &loop->to), depth = maker->depth++;
  for (int n = 0; loop->step > 0 ? index < to : index > to;
       index += loop->step)
    {
      maker->indexes[depth] = index;
      maker->iterations[depth] = n++;
      run_nodes (maker, loop->body);
    }
  maker->depth--;
}

static void
run_nodes (struct maker *maker, node_list nodes)
{
  FOR_EACH (node, nodes)
    if (node->kind == LOOP)
      run_loop (maker, node);
    else if (node->kind == BRANCH)
      {
        int test = value_of (maker, &node->test);
        bool holds[] = { test == 0, test != 0, test < 0, test >= 0 };
        run_nodes (maker,
                   holds[node->comparison] ? node->body : node->otherwise);
      }
    else
      FOR_EACH (reference, node->references)
        run_reference (maker, reference);
}

static const char *
index_text (int line)
{
  return FORMAT ("i.%d", line - FIRST_LOOP_LINE);
}

static const char *
affine_text (const struct maker *maker, const struct affine *affine, int shift)
{
  const char *text = FORMAT ("%d:i32", affine->constant + shift);
  for (int i = 0; i < maker->depth; i++)
    {
      const char *term = index_text (maker->lines[i]);
      if (affine->factors[i] != 1)
        term = FORMAT ("(mul %s %d)", term, affine->factors[i]);
      if (affine->factors[i])
        text = FORMAT ("(add %s %s)", term, text);
    }
  return text;
}

static const char *
bound_text (const struct maker *maker, const struct bound *bound)
{
  const char *first = affine_text (maker, &bound->parts[0], 0);
  if (bound->n == 1)
    return first;
  return FORMAT ("(%s %s %s)", bound->is_min ? "min" : "max", first,
                 affine_text (maker, &bound->parts[1], 0));
}

/* As the plugin decides it: each inner subscript is a constant, or an index
   plus at most a quarter of its dimension.  */
static bool
is_in_bounds (const struct reference *reference)
{
  const struct array *array = reference->array;
  for (int dim = 1; dim < array->n_dims; dim++)
    {
      const struct affine *subscript = &reference->subscripts[dim];
      int indexes = 0,
          length = elements_from (array, dim) / elements_from (array, dim + 1);
      for (int i = 0; i < MAX_DEPTH; i++)
        indexes += subscript->factors[i] == 1 ? 1
                   : subscript->factors[i]    ? 2
                                              : 0;
      if (indexes > 1
          || (indexes
              && abs (subscript->constant - array->least[dim]) > length / 4))
        return false;
    }
  return true;
}

/* The access and its address.  */
static const char *
reference_text (const struct maker *maker, const struct reference *reference)
{
  const struct array *array = reference->array;
  const char *attributes = FORMAT ("at=%d", reference->site.line);
  const char *cell = FORMAT ("%s:ptr", array->name);
  for (int dim = 0; dim < array->n_dims; dim++)
    {
      int stride = ELEMENT_BYTES * elements_from (array, dim + 1);
      cell = FORMAT ("%s %d %s", cell, stride,
                     affine_text (maker, &reference->subscripts[dim],
                                  -array->least[dim]));
      if (!array->flat && dim + 1 < array->n_dims)
        attributes = FORMAT (
            "%s stride=%d%s", attributes, stride,
            dim == 0 && is_in_bounds (reference) ? " in-bounds" : "");
    }
  return FORMAT ("%s {%s} (cell %s)", array->name, attributes, cell);
}

/* An opaque operation makes no reduction.  */
static const char *
assignment_text (const struct maker *maker, const struct node *node)
{
  const char *loads = "";
  int last = node->references.n - 1;
  for (int i = 0; i < last; i++)
    loads = FORMAT ("%s (load f64 %s)", loads,
                    reference_text (maker, node->references.at[i]));
  return FORMAT ("store %s (opaque f64%s)",
                 reference_text (maker, node->references.at[last]), loads);
}

static void
write_line (struct maker *maker, int indent, const char *line)
{
  maker->nest.text = FORMAT ("%s%*s%s\n", maker->nest.text, indent, "", line);
}

static void
write_nodes (struct maker *maker, node_list nodes, int indent)
{
  FOR_EACH (node, nodes)
    {
      if (node->kind == ASSIGNMENT)
        {
          write_line (maker, indent, assignment_text (maker, node));
          continue;
        }
      write_line (maker, indent,
                  node->kind == BRANCH
                      ? FORMAT ("if (%s %s 0)", comparisons[node->comparison],
                                affine_text (maker, &node->test, 0))
                      : FORMAT ("for %s %s %s %d {at=%d}",
                                index_text (node->line),
                                bound_text (maker, &node->from),
                                bound_text (maker, &node->to), node->step,
                                node->line));
      if (node->kind == LOOP)
        maker->lines[maker->depth++] = node->line;
      write_nodes (maker, node->body, indent + 2);
      maker->depth -= node->kind == LOOP;
      if (node->otherwise.n)
        write_line (maker, indent, "else");
      write_nodes (maker, node->otherwise, indent + 2);
      write_line (maker, indent, "end");
    }
}

static struct array
random_array (const char *name)
{
  struct array array = { .name = name };
  array.n_dims = random_between (1, MAX_DIMS);
  array.flat = one_in (4);
  for (int dim = 0; dim < array.n_dims; dim++)
    {
      array.usual[dim] = random_affine (one_in (3) ? MAX_DEPTH : 0, 0, 0);
      array.usual[dim].factors[one_in (3) ? random_between (0, 2) : dim] = 1;
    }
  return array;
}

struct affine_nest
random_affine_nest (void)
{
  struct maker maker = { .nest.text = "source affine\ndisjoint a b\n" };
  maker.nest.arrays = maker.arrays = NEW_ARRAY (struct array, N_ARRAYS);
  maker.arrays[0] = random_array ("a");
  maker.arrays[1] = random_array ("b");
  node_list nodes = {};
  PUSH (nodes, random_loop (&maker));
  run_nodes (&maker, nodes);
  maker.tracing = true;
  run_nodes (&maker, nodes);
  write_nodes (&maker, nodes, 0);
  maker.nest.root = nodes.at[0];
  return maker.nest;
}
