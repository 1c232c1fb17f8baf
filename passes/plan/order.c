/* Order the iterations inside one box of a band.

   The rows of a band may be taken in any order, so the one along which memory
   is contiguous and no dependence runs goes innermost.  Under each row,
   statements from different loops part where they can.  Iterations at the same
   point of the band keep the order in which they were written.

   If every row carries a recurrence, the two innermost run along diagonals,
   whose iterations are independent and so overlap in the processor.  */

#include "passes/plan/plan.h"

#include <isl/id.h>
#include <isl/schedule_node.h>
#include <isl/union_set.h>

enum
{
  UNIT_COST = 1,
  LONG_COST = 6,
  RECURRENCE_COST = 16
};

static __isl_give isl_schedule *
leaf (struct planner *planner, struct group group, struct statement *statement)
{
  isl_set *domain = statement_domain (planner->model, statement, group.depth);
  return isl_schedule_from_domain (
      isl_union_set_from_set (isl_set_set_tuple_id (
          domain, statement_id (planner->model, statement))));
}

static __isl_give isl_schedule *
then (__isl_take isl_schedule *first, bool exists,
      __isl_take isl_schedule *second)
{
  return exists ? isl_schedule_sequence (first, second) : second;
}

/* A loop along ROW around BODY, marked if its iterations are INDEPENDENT.  */
static __isl_give isl_schedule *
loop_along (struct planner *planner, statement_list statements, row row,
            __isl_take isl_schedule *body, bool independent)
{
  isl_union_pw_aff *member = isl_union_pw_aff_empty_ctx (planner->model->ctx);
  FOR_EACH (statement, statements)
    {
      isl_aff *aff = isl_aff_set_tuple_id (
          isl_aff_copy (row[statement->id]), isl_dim_in,
          statement_id (planner->model, statement));
      member = isl_union_pw_aff_add_pw_aff (member, isl_pw_aff_from_aff (aff));
    }
  body = isl_schedule_insert_partial_schedule (
      body, isl_multi_union_pw_aff_from_union_pw_aff (member));
  if (!independent)
    return body;
  isl_schedule_node *node
      = isl_schedule_node_child (isl_schedule_get_root (body), 0);
  isl_schedule_free (body);
  node = isl_schedule_node_insert_mark (
      node, isl_id_alloc (planner->model->ctx, "independent", nullptr));
  body = isl_schedule_node_get_schedule (node);
  isl_schedule_node_free (node);
  return body;
}

/* GROUP as written, inside the first DEPTH loops.  If MARKS, innermost loops
   that carry none of its edges are marked.  */
static __isl_give isl_schedule *
as_written (struct planner *planner, struct group group, int depth, bool marks)
{
  isl_schedule *order = nullptr;
  for (int i = 0; i < group.statements.n;)
    {
      bool exists = i > 0;
      struct statement *first = group.statements.at[i];
      if (place_depth (&first->place) <= depth)
        {
          order = then (order, exists, leaf (planner, group, first));
          i++;
          continue;
        }
      struct level *level = level_at (first->place.level, depth + 1);
      statement_list inside = {};
      while (i < group.statements.n
             && group.statements.at[i]->id <= level->last)
        PUSH (inside, group.statements.at[i++]);
      struct group part = group_restrict (group, inside);
      row row = row_of_counter (planner, inside, depth);
      bool independent = marks && statements_depth (inside) == depth + 1
                         && !edges_move (part.edges, row, 1);
      isl_schedule *body = as_written (
          planner, group_at_row (planner, part, row), depth + 1, marks);
      order = then (order, exists,
                    loop_along (planner, inside, row, body, independent));
    }
  return order;
}

__isl_give isl_schedule *
order_by_rows (struct planner *planner, struct group group, const row *rows,
               int n_rows)
{
  group.edges.n = 0;
  isl_schedule *order = as_written (planner, group, group.depth, false);
  while (n_rows-- > 0)
    order = loop_along (planner, group.statements, rows[n_rows], order, false);
  return order;
}

/* Are A and B in one loop, and placed alike?  */
static bool
are_twins (const struct band *band, const struct statement *a,
           const struct statement *b)
{
  for (int dim = 0; a->place.level == b->place.level && dim < band->n_dims;
       dim++)
    if (isl_aff_plain_is_equal (band->rows[dim][a->id], band->rows[dim][b->id])
        != isl_bool_true)
      return false;
  return a->place.level == b->place.level;
}

static bool
all_twins (const struct band *band, statement_list statements)
{
  FOR_EACH (statement, statements)
    if (!are_twins (band, statements.at[0], statement))
      return false;
  return true;
}

/* Is there one iteration of the same body at each point of the band?  */
static bool
is_flat (const struct band *band, statement_list statements)
{
  return all_twins (band, statements) && band_covers (band, statements.at[0]);
}

/* The statements at one point of BAND.  */
static __isl_give isl_schedule *
order_point (struct planner *planner, const struct band *band,
             struct group group)
{
  return as_written (
      planner, group,
      is_flat (band, group.statements) ? MODEL_MAX_DEPTH : group.depth, true);
}

/* The iterations of STATEMENT where ROW is below, at or above CUT, as SIGN
   says.  */
static __isl_give isl_set *
side_of (const struct statement *statement, row along, row cut, int sign)
{
  isl_aff *a = isl_aff_copy (along[statement->id]),
          *b = isl_aff_copy (cut[statement->id]);
  return sign < 0   ? isl_aff_lt_set (a, b)
         : sign > 0 ? isl_aff_gt_set (a, b)
                    : isl_aff_eq_set (a, b);
}

static bool
cut_frees (struct group group, row along, row cut)
{
  FOR_EACH (edge, group.edges)
    for (int sign = -1; sign <= 1; sign += 2)
      {
        isl_map *pairs = isl_map_intersect_domain (
            edge_pairs (edge, along, 1),
            side_of (edge->from, along, cut, sign));
        if (pairs_exist (isl_map_intersect_range (
                pairs, side_of (edge->to, along, cut, sign))))
          return false;
      }
  return true;
}

/* An outer counter at which the loop along ROW can be cut so that neither side
   carries anything, as j can be at k in "d[i][j] = f (d[i][k])"; or null.  */
static row
find_cut (struct planner *planner, struct group group, row along)
{
  for (int loop = 0; loop < group.depth; loop++)
    {
      row cut = row_of_counter (planner, group.statements, loop);
      if (cut_frees (group, along, cut))
        return cut;
    }
  return nullptr;
}

/* Run the two sides of CUT as separate loops.  isl has no such node, but one
   comes from ordering by the side first.  */
static __isl_give isl_schedule *
order_by_side (struct planner *planner, statement_list statements, row along,
               row cut, __isl_take isl_schedule *body)
{
  isl_union_set_list *sides
      = isl_union_set_list_alloc (planner->model->ctx, 3);
  for (int sign = -1; sign <= 1; sign++)
    {
      isl_union_set *side = isl_union_set_empty_ctx (planner->model->ctx);
      FOR_EACH (statement, statements)
        side = isl_union_set_add_set (
            side,
            isl_set_set_tuple_id (side_of (statement, along, cut, sign),
                                  statement_id (planner->model, statement)));
      sides = isl_union_set_list_add (sides, side);
    }
  isl_schedule_node *node = isl_schedule_node_insert_sequence (
      isl_schedule_node_child (isl_schedule_get_root (body), 0), sides);
  isl_schedule_free (body);
  body = isl_schedule_node_get_schedule (node);
  isl_schedule_node_free (node);
  return body;
}

static __isl_give isl_schedule *
order_innermost (struct planner *planner, struct band *band,
                 struct group group, row row)
{
  bool flat = is_flat (band, group.statements);
  bool carries = edges_move (group.edges, row, 1);
  isl_aff **cut = flat && carries ? find_cut (planner, group, row) : nullptr;
  bool independent = flat && (!carries || cut);
  band->vectorizes |= independent;
  isl_schedule *body
      = order_point (planner, band, group_at_row (planner, group, row));
  body = loop_along (planner, group.statements, row, body, independent);
  return cut ? order_by_side (planner, group.statements, row, cut, body)
             : body;
}

/* The parts of GROUP that run one after the other.  Twins stay together.  */
static group_list
distribute (struct planner *planner, const struct band *band,
            struct group group)
{
  group_list parts = group_split (planner, group), joined = {};
  for (int i = 0; i < parts.n; i++)
    {
      struct group both
          = joined.n ? group_join (group, joined.at[joined.n - 1], parts.at[i])
                     : parts.at[i];
      if (joined.n && all_twins (band, both.statements))
        joined.at[joined.n - 1] = both;
      else
        PUSH (joined, parts.at[i]);
    }
  return joined;
}

static __isl_give isl_schedule *
order_rows (struct planner *planner, struct band *band, struct group group,
            const row *rows, int n_rows)
{
  isl_schedule *order = nullptr;
  group_list parts = distribute (planner, band, group);
  for (int i = 0; i < parts.n; i++)
    {
      struct group part = parts.at[i];
      isl_schedule *loop;
      if (n_rows == 1)
        loop = order_innermost (planner, band, part, rows[0]);
      else
        loop = loop_along (planner, part.statements, rows[0],
                           order_rows (planner, band,
                                       group_at_row (planner, part, rows[0]),
                                       rows + 1, n_rows - 1),
                           false);
      order = then (order, i > 0, loop);
    }
  return order;
}

/* GROUP with all the rows of BAND fixed but DIM.  */
static struct group
group_along (struct planner *planner, const struct band *band,
             struct group group, int dim)
{
  for (int other = 0; other < band->n_dims; other++)
    if (other != dim)
      group = group_at_row (planner, group, band->rows[other]);
  return group;
}

/* Does an iteration use what an earlier one along DIM computed?  One that only
   overwrites what another has read does not wait for it.  */
static bool
passes_values (struct planner *planner, const struct band *band, int dim)
{
  arc_list flows = {};
  FOR_EACH (arc, planner->arcs)
    if (arc->kind == ARC_RAW
        && statements_have (band->group.statements, arc->from->statement)
        && statements_have (band->group.statements, arc->to->statement))
      PUSH (flows, arc);
  struct group group = group_restrict (group_of_region (planner, flows),
                                       band->group.statements);
  while (group.depth < band->group.depth)
    group = group_descend (planner, group);
  return edges_move (group_along (planner, band, group, dim).edges,
                     band->rows[dim], 1);
}

struct candidate
{
  int cost;
  bool strided, recurs;
};

static struct candidate
weigh_innermost (struct planner *planner, const struct band *band, int dim)
{
  struct candidate candidate = {};
  int deepest = statements_depth (band->group.statements);
  FOR_EACH (statement, band->group.statements)
    {
      int64_t step[MODEL_MAX_DEPTH];
      if (place_depth (&statement->place) < deepest)
        continue;
      if (!band_step (planner, band, statement, dim, step))
        candidate.cost += RECURRENCE_COST;
      FOR_EACH (ref, statement->refs)
        {
          enum stride stride = ref_stride (ref, step);
          candidate.cost += (stride == STRIDE_LONG   ? LONG_COST
                             : stride == STRIDE_UNIT ? UNIT_COST
                                                     : 0)
                            * (1 + ref->is_write);
          candidate.strided |= stride == STRIDE_LONG;
        }
    }

  group_list parts = {};
  if (!band->parallel[dim] && passes_values (planner, band, dim))
    parts = distribute (planner, band,
                        group_along (planner, band, band->group, dim));
  for (int i = 0; i < parts.n; i++)
    candidate.recurs |= statements_depth (parts.at[i].statements) == deepest
                        && edges_move (parts.at[i].edges, band->rows[dim], 1)
                        && !find_cut (planner, parts.at[i], band->rows[dim]);
  return candidate;
}

static bool
is_float (struct ir_expr *expr, void *)
{
  return expr->type->kind == IR_FLOAT && expr->op != IR_LOAD && expr->n_args;
}

/* Integer recurrences are short enough to run at full speed.  */
static bool
has_long_latency (statement_list statements)
{
  FOR_EACH (statement, statements)
    if (ir_any_in_block (ir_only (statement->stmt), is_float, nullptr))
      return true;
  return false;
}

/* Returns whether the innermost loop is a recurrence.  */
static bool
choose_innermost (struct planner *planner, struct band *band)
{
  struct candidate best = {};
  int penalty = has_long_latency (band->group.statements)
                    ? RECURRENCE_COST
                    : RECURRENCE_COST / 4;
  for (int dim = band->n_dims; dim-- > 0;)
    {
      struct candidate candidate = weigh_innermost (planner, band, dim);
      candidate.cost += candidate.recurs ? penalty : 0;
      if (dim == band->n_dims - 1 || candidate.cost < best.cost)
        {
          best = candidate;
          band->innermost = dim;
        }
    }
  band->strided = best.strided;
  return best.recurs;
}

void
band_order (struct planner *planner, struct band *band)
{
  statement_list statements = band->group.statements;
  bool recurs = choose_innermost (planner, band);
  row rows[BAND_MAX_DIMS] = { nullptr };
  int n = 0;
  for (int dim = 0; dim < band->n_dims; dim++)
    if (dim != band->innermost)
      rows[n++] = band->rows[dim];
  rows[n++] = band->rows[band->innermost];
  FOR_EACH (statement, statements)
    band->reordered
        |= place_depth (&statement->place) == statements_depth (statements)
           && band_covers (band, statement) && !band->skewed
           && row_counter (rows[n - 1], statement)
                  != statements_depth (statements) - 1;

  band->planes = recurs && n >= 2 && !band_parallel_dims (band)
                 && is_flat (band, statements)
                 && has_long_latency (statements);
  if (band->planes)
    {
      rows[n - 1] = rows[n - 2];
      rows[n - 2] = row_sum (planner, statements, rows[n - 1],
                             band->rows[band->innermost]);
    }
  band->order = order_rows (planner, band, band->group, rows, n);
  PUSH (planner->own_schedules, band->order);
}

bool
band_sweeps_columns (const struct band *band)
{
  return band->n_dims > 1 && band->innermost == 0 && !band->blocking
         && !band->strided;
}
