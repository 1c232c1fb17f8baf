/* Tarjan's algorithm, run against the edges so that sources come out first. */

#include "passes/support/graph.h"

struct search
{
  const struct graph *graph;
  int *component, *order, *stack;
  int visited, depth, found;
};

struct graph
graph_new (int n)
{
  struct graph graph = { n, nullptr };
  graph.into = NEW_ARRAY (typeof (*graph.into), n);
  return graph;
}

void
graph_add_edge (struct graph *graph, int from, int to)
{
  PUSH (graph->into[to], from);
}

/* Returns the earliest node still on the stack from which NODE is reached.  */
static int
visit (struct search *search, int node)
{
  int earliest = search->order[node] = ++search->visited;
  search->stack[search->depth++] = node;
  for (int i = 0; i < search->graph->into[node].n; i++)
    {
      int from = search->graph->into[node].at[i];
      if (search->component[from] >= 0)
        continue;
      int reached
          = search->order[from] ? search->order[from] : visit (search, from);
      if (reached < earliest)
        earliest = reached;
    }
  if (earliest == search->order[node])
    {
      while (search->component[node] < 0)
        search->component[search->stack[--search->depth]] = search->found;
      search->found++;
    }
  return earliest;
}

int
graph_components (const struct graph *graph, int *component)
{
  struct search search = { .graph = graph,
                           .component = component,
                           .order = NEW_ARRAY (int, graph->n),
                           .stack = NEW_ARRAY (int, graph->n) };
  for (int node = 0; node < graph->n; node++)
    component[node] = -1;
  for (int node = 0; node < graph->n; node++)
    if (!search.order[node])
      visit (&search, node);
  return search.found;
}
