/* Put a loop's arcs in the user's terms: names, positions and distances.  */

#include "passes/analysis/classify.h"

#include <inttypes.h>
#include <isl/ilp.h>
#include <isl/val.h>

static const char *const kind_keys[] = { "RAW", "WAR", "WAW", "RAR" };

const char *
name_of_array (const struct array *array)
{
  return pool_format (&findings_pool, "%s",
                      array->name ? array->name : "memory");
}

const char *
name_of_var (const struct ir_var *var)
{
  return pool_format (&findings_pool, "%s",
                      var->name ? var->name : "a temporary");
}

/* The sign of LIMIT, which may be infinite.  */
static int
sign_of (__isl_keep isl_val *limit)
{
  return (isl_val_is_pos (limit) == isl_bool_true)
         - (isl_val_is_neg (limit) == isl_bool_true);
}

static struct distance
distance_in (__isl_keep isl_set *distances, int dim)
{
  isl_val *least = isl_set_dim_min_val (isl_set_copy (distances), dim);
  isl_val *most = isl_set_dim_max_val (isl_set_copy (distances), dim);
  int low = sign_of (least), high = sign_of (most);
  struct distance distance
      = { .constant = isl_val_is_int (least) == isl_bool_true
                      && isl_val_eq (least, most) == isl_bool_true };
  if (distance.constant)
    distance.value = isl_val_get_num_si (least);
  distance.direction = low > 0       ? "<"
                       : high < 0    ? ">"
                       : low == high ? "="
                       : low == 0    ? "<="
                       : high == 0   ? ">="
                                     : "*";
  isl_val_free (least);
  isl_val_free (most);
  return distance;
}

/* The differences of PAIRS in their COMMON loops.  */
static __isl_give isl_set *
distances_of (__isl_take isl_map *pairs, int common)
{
  pairs = isl_map_project_out (
      pairs, isl_dim_in, (unsigned)common,
      (unsigned)(isl_map_dim (pairs, isl_dim_in) - common));
  pairs = isl_map_project_out (
      pairs, isl_dim_out, (unsigned)common,
      (unsigned)(isl_map_dim (pairs, isl_dim_out) - common));
  return isl_map_deltas (pairs);
}

/* A dependence with a distance of 0 in each loop around FINDING's.  */
static struct dependence
new_dependence (const struct finding *finding, enum arc_kind kind,
                const char *variable, bool carried)
{
  struct dependence dependence
      = { .kind = kind_keys[kind], .variable = variable, .carried = carried };
  for (int i = 0; i < finding->depth; i++)
    PUSH_IN (&findings_pool, dependence.distances,
             (struct distance){ true, 0, "=" });
  return dependence;
}

static void
list_arc (const struct arc *arc, bool carried, struct finding *finding)
{
  isl_map *pairs = carried ? pairs_carried (isl_map_copy (arc->pairs), 0)
                           : pairs_within (isl_map_copy (arc->pairs), 1);
  isl_set *distances = distances_of (pairs, arc->common);
  if (isl_set_is_empty (distances) == isl_bool_false)
    {
      struct dependence dependence = new_dependence (
          finding, arc->kind, name_of_array (arc->from->array), carried);
      dependence.certain = arc->certain;
      dependence.from = arc->from->access->position;
      dependence.to = arc->to->access->position;
      for (int dim = 0; dim < arc->common; dim++)
        PUSH_IN (&findings_pool, dependence.distances,
                 distance_in (distances, dim));
      finding_add_dependence (finding, dependence);
    }
  isl_set_free (distances);
}

/* The first read of a scalar in a loop, and its last write.  */
struct ends
{
  struct ir_position read, write;
  bool certain;
};

static struct ends
find_ends (const struct level *loop, struct ir_var *var)
{
  struct ends ends = { 0 };
  FOR_EACH_STMT (stmt, loop->stmt->body)
    {
      if (!ends.read.file && ir_stmt_mentions (stmt, var))
        ends.read = stmt->position;
      if (stmt->var == var)
        ends.write = stmt->position;
    }
  ends.certain = var_set_has (loop->stmt->flow->exposed, var);
  return ends;
}

/* Every iteration may meet every later one, so the distance varies.  */
static void
list_scalar (const struct level *loop, struct ir_var *var,
             struct finding *finding)
{
  struct ends ends = find_ends (loop, var);
  for (enum arc_kind kind = ends.read.file ? ARC_RAW : ARC_WAW;
       kind <= ARC_WAW; kind++)
    {
      struct dependence dependence
          = new_dependence (finding, kind, name_of_var (var), true);
      dependence.certain = ends.certain;
      dependence.from = kind == ARC_WAR ? ends.read : ends.write;
      dependence.to = kind == ARC_RAW ? ends.read : ends.write;
      PUSH_IN (&findings_pool, dependence.distances,
               (struct distance){ false, 0, "<" });
      finding_add_dependence (finding, dependence);
    }
}

void
list_dependences (const struct carried *carried, arc_list arcs,
                  struct finding *finding)
{
  FOR_EACH (arc, arcs)
    {
      struct copy *copy = carried_copy_of (carried, arc->from->array);
      if (arc->common > 0
          && (arc->certain || !level_is_independent (carried->loop))
          && !(copy && copy->kind == COPY_SCOPED))
        list_arc (arc, true, finding);
      if (arc->common == 1)
        list_arc (arc, false, finding);
    }
  FOR_EACH (var, carried->scalars)
    list_scalar (carried->loop, var, finding);
  FOR_EACH (copy, carried->copies)
    if (copy->var)
      list_scalar (carried->loop, copy->var, finding);
}

static const char *
how_much_later (const struct arc *arc)
{
  isl_set *distances
      = distances_of (pairs_carried (isl_map_copy (arc->pairs), 0), 1);
  struct distance distance = distance_in (distances, 0);
  isl_set_free (distances);
  if (!distance.constant)
    return "in a later iteration";
  return pool_format (&nest_pool, "%" PRId64 " iteration%s later",
                      distance.value, distance.value == 1 ? "" : "s");
}

struct reason
arc_as_reason (const struct arc *arc)
{
  struct ir_position from = arc->from->access->position,
                     to = arc->to->access->position;
  const char *other = arc->from->array == arc->to->array
                          ? ""
                          : pool_format (&nest_pool, " through %s",
                                         name_of_array (arc->to->array));
  const char *message = pool_format (
      &findings_pool, "%s, %s at %d:%d, %s %s%s at %d:%d %s (%s)",
      name_of_array (arc->from->array),
      arc->from->is_write ? "written" : "read", from.line, from.column,
      arc->certain ? "is" : "may be",
      arc->to->is_write ? "overwritten" : "read", other, to.line, to.column,
      how_much_later (arc), kind_keys[arc->kind]);
  return (struct reason){ ALL_CLASSES,
                          arc->certain ? REASON_DEPENDENCE
                                       : REASON_POSSIBLE_DEPENDENCE,
                          to, message };
}

struct reason
scalar_as_reason (const struct level *loop, struct ir_var *var)
{
  struct ends ends = find_ends (loop, var);
  const char *message = pool_format (
      &findings_pool,
      "%s, written at %d:%d, is read at %d:%d in a later iteration (RAW)",
      name_of_var (var), ends.write.line, ends.write.column, ends.read.line,
      ends.read.column);
  return (struct reason){ ALL_CLASSES, REASON_DEPENDENCE, ends.read, message };
}
