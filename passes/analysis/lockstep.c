/* Lamport's coordinate method (The Parallel Execution of DO Loops, 1974), as a
   test.

   In lockstep the outermost index drops out of the order of execution.  An arc
   whose ends then fall in different iterations of an inner loop is settled by
   that loop.  The others ask that one piece of text come before another, and
   all can be granted if those demands form no cycle.  Each read is a piece of
   its own, since it can be saved in a temporary.  */

#include "passes/analysis/lockstep.h"

#include "passes/report/findings.h"
#include "passes/support/graph.h"

/* The carried pairs of ARC, without the outermost index.  */
static __isl_give isl_map *
in_lockstep (__isl_take isl_map *pairs)
{
  return isl_map_project_out (isl_map_project_out (pairs, isl_dim_in, 0, 1),
                              isl_dim_out, 0, 1);
}

/* Does some carried pair of ARC run backward, if its source stands FIRST?  */
static bool
runs_backward (const struct arc *arc, bool first)
{
  isl_map *pairs = in_lockstep (pairs_carried (isl_map_copy (arc->pairs), 0));
  return pairs_exist (
      pairs_in_order (isl_map_reverse (pairs), arc->common - 1, !first));
}

/* GCC may have swapped the arms of a branch.  */
static bool
is_written_later (const struct ref *a, const struct ref *b)
{
  struct ir_position x = a->access->position, y = b->access->position;
  return a->stmt != b->stmt && a->place.doubt && b->place.doubt
         && a->place.doubt != b->place.doubt && x.file && y.file
         && compare_text (x.file, y.file) == 0 && compare_positions (x, y) > 0;
}

bool
lockstep_runs_forward (const struct arc *arc)
{
  return !runs_backward (arc, arc->from->order < arc->to->order
                                  && !is_written_later (arc->from, arc->to));
}

struct pieces
{
  struct model *model;
  struct graph graph;
  ir_block stmts;        /* Of the loop, at any depth.  */
  struct level **levels; /* Around each.  */
};

/* The nodes are the statements, and then the reads.  */
static int
stmt_node (const struct pieces *pieces, const struct ir_stmt *stmt)
{
  int node = 0;
  while (node < pieces->stmts.n && pieces->stmts.at[node] != stmt)
    node++;
  return node;
}

/* The piece of the body of COMMON that holds NODE, which is in LEVEL.  */
static int
piece_of (const struct pieces *pieces, int node, struct level *level,
          const struct level *common)
{
  return level == common
             ? node
             : stmt_node (pieces, level_at (level, common->depth + 1)->stmt);
}

static void
demand (struct pieces *pieces, int from, struct level *from_level, int to,
        struct level *to_level)
{
  struct level *common = level_common (from_level, to_level);
  graph_add_edge (&pieces->graph, piece_of (pieces, from, from_level, common),
                  piece_of (pieces, to, to_level, common));
}

static int
ref_node (const struct pieces *pieces, const struct ref *ref)
{
  return ref->is_write ? stmt_node (pieces, ref->stmt)
                       : pieces->stmts.n + ref->order;
}

static void
list_pieces (struct pieces *pieces, ir_block block, struct level *level)
{
  FOR_EACH (stmt, block)
    {
      pieces->levels[pieces->stmts.n] = level;
      PUSH (pieces->stmts, stmt);
      struct level *inner = level;
      FOR_EACH (candidate, pieces->model->levels)
        if (candidate->stmt == stmt)
          inner = candidate;
      list_pieces (pieces, stmt->body, inner);
      list_pieces (pieces, stmt->otherwise, inner);
    }
}

/* Statements that share a scalar keep their order, and a branch comes before
   what it controls.  */
static void
demand_scalar_order (struct pieces *pieces)
{
  for (int i = 0; i < pieces->stmts.n; i++)
    {
      struct ir_stmt *stmt = pieces->stmts.at[i];
      if (stmt->kind == IR_IF)
        FOR_EACH_STMT (inner, ir_only (stmt))
          demand (pieces, i, pieces->levels[i], stmt_node (pieces, inner),
                  pieces->levels[stmt_node (pieces, inner)]);
      for (int j = 0;
           stmt->kind == IR_ASSIGN && stmt->var && j < pieces->stmts.n; j++)
        if (pieces->stmts.at[j]->var == stmt->var
            || ir_stmt_mentions (pieces->stmts.at[j], stmt->var))
          demand (pieces, i < j ? i : j, pieces->levels[i < j ? i : j],
                  i < j ? j : i, pieces->levels[i < j ? j : i]);
    }
}

/* Sets RANK to an order that grants all the demands, if there is one.  */
static bool
can_grant (const struct graph *graph, int *rank)
{
  return graph_components (graph, rank) == graph->n;
}

/* Let the statement STMT take over what must wait for the node READ, or UNDO
   that.  MOVED marks those edges.  */
static void
move_demands (struct graph *graph, int read, int stmt, bool undo, bool *moved)
{
  for (int node = 0; node < graph->n; node++)
    for (int i = 0; node != stmt && i < graph->into[node].n; i++, moved++)
      if (undo ? *moved : (*moved = graph->into[node].at[i] == read))
        graph->into[node].at[i] = undo ? read : stmt;
}

/* A read needs no temporary if its whole statement can come as early.  */
static void
list_temporaries (struct pieces *pieces, struct condition *condition)
{
  struct graph *graph = &pieces->graph;
  int n_edges = 0, *rank = NEW_ARRAY (int, graph->n);
  bool *awaited = NEW_ARRAY (bool, graph->n);
  for (int node = 0; node < graph->n; node++)
    for (int i = 0; i < graph->into[node].n; i++, n_edges++)
      awaited[graph->into[node].at[i]] = true;
  bool *moved = NEW_ARRAY (bool, n_edges);
  FOR_EACH (ref, pieces->model->refs)
    if (!ref->is_write && ref->array->written
        && awaited[ref_node (pieces, ref)])
      {
        int read = ref_node (pieces, ref),
            stmt = stmt_node (pieces, ref->stmt);
        move_demands (graph, read, stmt, false, moved);
        if (can_grant (graph, rank))
          continue;
        move_demands (graph, read, stmt, true, moved);
        PUSH_IN (&findings_pool, condition->temporaries,
                 mention_of_access (ref->access));
      }
}

/* List the stores in LEVEL by RANK.  */
static void
list_order (const struct pieces *pieces, const int *rank,
            const struct level *level, mention_list *order)
{
  for (int next = 0; next < pieces->graph.n; next++)
    for (int node = 0; node < pieces->stmts.n; node++)
      {
        struct ir_stmt *stmt = pieces->stmts.at[node];
        if (rank[node] != next || pieces->levels[node] != level)
          continue;
        if (stmt->kind == IR_STORE)
          PUSH_IN (&findings_pool, *order, mention_of_access (stmt->access));
        FOR_EACH (inner, pieces->model->levels)
          if (inner->stmt == stmt)
            list_order (pieces, rank, inner, order);
      }
}

bool
lockstep_reorder (struct model *model, const struct carried *carried,
                  arc_list arcs, struct condition *condition)
{
  int n = 0;
  FOR_EACH_STMT (stmt, carried->loop->stmt->body)
    n++;
  struct pieces pieces = { .model = model,
                           .graph = graph_new (n + model->refs.n),
                           .levels = NEW_ARRAY (struct level *, n) };
  list_pieces (&pieces, carried->loop->stmt->body, carried->loop);
  demand_scalar_order (&pieces);
  FOR_EACH (ref, model->refs)
    if (!ref->is_write && ref->statement && ref->place.level)
      graph_add_edge (&pieces.graph, ref_node (&pieces, ref),
                      stmt_node (&pieces, ref->stmt));

  FOR_EACH (arc, arcs)
    {
      if (arc->kind == ARC_RAR || arc->common == 0)
        continue;
      bool copied = carried_copy_of (carried, arc->from->array) != nullptr;
      isl_map *pairs
          = in_lockstep (pairs_within (isl_map_copy (arc->pairs), copied));
      bool ties = pairs_exist (pairs_within (pairs, arc->common - 1));
      if ((!copied && runs_backward (arc, true))
          || (ties && arc->from == arc->to))
        return false;
      if (ties)
        demand (&pieces, ref_node (&pieces, arc->from), arc->from->place.level,
                ref_node (&pieces, arc->to), arc->to->place.level);
    }
  int *rank = NEW_ARRAY (int, pieces.graph.n);
  if (!can_grant (&pieces.graph, rank))
    return false;
  list_temporaries (&pieces, condition);
  can_grant (&pieces.graph, rank);
  list_order (&pieces, rank, carried->loop, &condition->order);
  return true;
}
