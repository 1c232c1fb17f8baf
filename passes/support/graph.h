/* Small directed graphs and their strongly connected components.  */

#ifndef DOALL_GRAPH_H
#define DOALL_GRAPH_H

#include "passes/support/pool.h"

struct graph
{
  int n;
  VEC (int) * into; /* The sources of the edges into each node.  */
};

struct graph graph_new (int n);
void graph_add_edge (struct graph *graph, int from, int to);

/* Number the components so that no edge leads to a lower number, keeping the
   order of the nodes where the edges allow.  Sets COMPONENT for each node, and
   returns how many there are.  */
int graph_components (const struct graph *graph, int *component);

#endif
