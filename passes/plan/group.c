/* Groups of statements, and how they fall apart.

   Statements that lie on no common cycle of dependences can run in loops of
   their own: the loop distribution of Allen and Kennedy, Optimizing Compilers
   for Modern Architectures, chapter 2.  */

#include "passes/plan/plan.h"

#include "passes/support/graph.h"

#include <isl/id.h>

__isl_give isl_id *
statement_id (struct model *model, struct statement *statement)
{
  return isl_id_alloc (
      model->ctx, pool_format (&nest_pool, "S%d", statement->id), statement);
}

static int
position_in (statement_list statements, const struct statement *statement)
{
  for (int i = 0; i < statements.n; i++)
    if (statements.at[i] == statement)
      return i;
  return -1;
}

bool
statements_have (statement_list statements, const struct statement *statement)
{
  return position_in (statements, statement) >= 0;
}

int
statements_depth (statement_list statements)
{
  int depth = 0;
  FOR_EACH (statement, statements)
    depth = place_depth (&statement->place) > depth
                ? place_depth (&statement->place)
                : depth;
  return depth;
}

struct level *
statements_level (statement_list statements)
{
  struct level *level = statements.at[0]->place.level;
  FOR_EACH (statement, statements)
    level = level_common (level, statement->place.level);
  return level;
}

__isl_give isl_set *
fix_outer_loops (struct model *model, __isl_take isl_set *set,
                 struct level *level, int depth)
{
  for (level = level_at (level, depth); level; level = level->parent)
    {
      isl_pw_aff *counter = model_aff (model, ir_read (level->stmt->var),
                                       isl_set_dim (set, isl_dim_set));
      set = isl_set_intersect (
          set, isl_pw_aff_bind_id (counter,
                                   model_param_id (model, level->stmt->var)));
    }
  return set;
}

__isl_give isl_set *
statement_domain (struct model *model, const struct statement *statement,
                  int depth)
{
  return fix_outer_loops (model, isl_set_copy (statement->place.domain),
                          statement->place.level, depth);
}

/* The pairs of ARC between iterations of its statements, without those of the
   loops inside them.  */
static __isl_give isl_map *
statement_pairs (const struct arc *arc)
{
  int from = place_depth (&arc->from->statement->place),
      to = place_depth (&arc->to->statement->place);
  isl_map *pairs = isl_map_copy (arc->pairs);
  pairs = isl_map_project_out (
      pairs, isl_dim_in, (unsigned)from,
      (unsigned)(place_depth (&arc->from->place) - from));
  pairs = isl_map_project_out (pairs, isl_dim_out, (unsigned)to,
                               (unsigned)(place_depth (&arc->to->place) - to));
  return arc->from->statement == arc->to->statement
             ? pairs_in_order (pairs, from, false)
             : pairs;
}

struct group
group_of_region (struct planner *planner, arc_list arcs)
{
  struct model *model = planner->model;
  struct group group = {};
  FOR_EACH (arc, arcs)
    {
      struct edge *edge = nullptr;
      FOR_EACH (known, group.edges)
        if (known->from == arc->from->statement
            && known->to == arc->to->statement)
          edge = known;
      if (edge)
        edge->pairs = isl_map_union (edge->pairs, statement_pairs (arc));
      else
        {
          edge = NEW (struct edge);
          *edge = (struct edge){ arc->from->statement, arc->to->statement,
                                 statement_pairs (arc) };
          PUSH (group.edges, edge);
        }
    }
  int n = 0;
  FOR_EACH (edge, group.edges)
    {
      edge->pairs = model_own_map (model, isl_map_coalesce (edge->pairs));
      if (isl_map_is_empty (edge->pairs) != isl_bool_true)
        group.edges.at[n++] = edge;
    }
  group.edges.n = n;

  statement_list live = {};
  FOR_EACH (statement, model->statements)
    if (statement->stmt
        && isl_set_is_empty (statement->place.domain) != isl_bool_true)
      PUSH (live, statement);
  return group_restrict (group, live);
}

struct group
group_restrict (struct group group, statement_list statements)
{
  struct group part = { statements, group.depth, { 0 } };
  FOR_EACH (edge, group.edges)
    if (statements_have (statements, edge->from)
        && statements_have (statements, edge->to))
      PUSH (part.edges, edge);
  return part;
}

struct group
group_descend (struct planner *planner, struct group group)
{
  group = group_at_row (
      planner, group, row_of_counter (planner, group.statements, group.depth));
  group.depth++;
  FOR_EACH (edge, group.edges)
    {
      isl_set *sources
          = statement_domain (planner->model, edge->from, group.depth);
      edge->pairs = model_own_map (
          planner->model,
          isl_map_intersect_domain (isl_map_copy (edge->pairs), sources));
    }
  return group;
}

struct group
group_join (struct group whole, struct group a, struct group b)
{
  statement_list statements = {};
  FOR_EACH (statement, whole.statements)
    if (statements_have (a.statements, statement)
        || statements_have (b.statements, statement))
      PUSH (statements, statement);
  return group_restrict (whole, statements);
}

/* Keep the users of a scalar in order, and together if a loop takes them
   round.  */
static void
add_scalar_edges (struct graph *graph, struct group group,
                  const struct scalar_use *scalar)
{
  FOR_EACH (writer, scalar->writers)
    FOR_EACH (user, scalar->users)
      {
        int a = position_in (group.statements, writer),
            b = position_in (group.statements, user);
        if (a < 0 || b < 0)
          continue;
        struct level *common
            = level_common (writer->place.level, user->place.level);
        graph_add_edge (graph, a < b ? a : b, a < b ? b : a);
        if (common && common->depth > group.depth)
          graph_add_edge (graph, a < b ? b : a, a < b ? a : b);
      }
}

group_list
group_split (struct planner *planner, struct group group)
{
  struct graph graph = graph_new (group.statements.n);
  for (int i = 0; i < group.statements.n; i++)
    FOR_EACH (member,
              unit_of (planner, group, group.statements.at[i]).statements)
      graph_add_edge (&graph, position_in (group.statements, member), i);
  FOR_EACH (scalar, planner->scalars)
    if (scalar->home <= group.depth)
      add_scalar_edges (&graph, group, scalar);
  FOR_EACH (edge, group.edges)
    graph_add_edge (&graph, position_in (group.statements, edge->from),
                    position_in (group.statements, edge->to));

  int *component = NEW_ARRAY (int, graph.n);
  int n = graph_components (&graph, component);
  group_list parts = {};
  for (int part = 0; part < n; part++)
    {
      statement_list statements = {};
      for (int i = 0; i < graph.n; i++)
        if (component[i] == part)
          PUSH (statements, group.statements.at[i]);
      PUSH (parts, group_restrict (group, statements));
    }
  return parts;
}
