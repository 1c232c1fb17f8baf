/* Put a loop's arcs in the user's terms: names, positions and distances.  */

#include "passes/analysis/classify.h"

#include <inttypes.h>
#include <isl/id.h>
#include <isl/ilp.h>
#include <isl/val.h>
#include <string.h>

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
                      var->name && strncmp (var->name, "__", 2) != 0
                          ? var->name
                          : UNNAMED_SCALAR);
}

struct mention
mention_of_access (const struct ir_access *access)
{
  return (struct mention){ access->position, access->text ? access->text
                                             : access->name
                                                 ? kept_text (access->name)
                                                 : "memory" };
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

struct dependence
dependence_new (const struct finding *finding, enum arc_kind kind,
                const char *variable, bool carried)
{
  struct dependence dependence
      = { .kind = kind_keys[kind], .variable = variable, .carried = carried };
  for (int i = 0; i < finding->depth; i++)
    PUSH_IN (&findings_pool, dependence.distances,
             (struct distance){ true, 0, "=" });
  return dependence;
}

/* Does PARAM, of SET, only move subscripts about?  It does not if it is an
   index around the loop, or bounds the iterations of ARC's ends.  */
static bool
is_free_offset (const struct model *model, const struct arc *arc,
                __isl_keep isl_set *set, int param)
{
  isl_id *id = isl_set_get_dim_id (set, isl_dim_param, (unsigned)param);
  bool bound = !id;
  FOR_EACH (atom, model->atoms)
    bound |= id && atom->index && ir_is_var (atom->expr, isl_id_get_user (id));
  const struct ref *ends[] = { arc->from, arc->to };
  for (int end = 0; end < 2 && !bound; end++)
    {
      isl_set *domain = ends[end]->place.domain;
      int dim = isl_set_find_dim_by_id (domain, isl_dim_param, id);
      bound
          = dim >= 0
            && isl_set_involves_dims (domain, isl_dim_param, (unsigned)dim, 1)
                   != isl_bool_false;
    }
  isl_id_free (id);
  return !bound;
}

/* An exact arc is proved if the bounds can be chosen so that it has some of
   the DISTANCES, whatever else the subscripts add.  So it is not for
   "a[i + k] = a[i]".  */
static bool
is_proved (const struct model *model, const struct arc *arc,
           __isl_keep isl_set *distances)
{
  if (!arc->certain)
    return false;
  isl_set *inputs = isl_set_params (isl_set_copy (distances));
  for (int param = isl_set_dim (inputs, isl_dim_param); param-- > 0;)
    if (!is_free_offset (model, arc, inputs, param))
      inputs = isl_set_project_out (inputs, isl_dim_param, (unsigned)param, 1);
  /* Removing a local variable can take minutes in few operations.  */
  bool always = false;
  if (isl_set_dim (inputs, isl_dim_param) == 0)
    always = isl_set_is_empty (inputs) == isl_bool_false;
  else if (set_has_few_locals (inputs, 0))
    {
      inputs = isl_set_complement (inputs);
      always = isl_set_is_empty (inputs) == isl_bool_true;
    }
  isl_set_free (inputs);
  return always;
}

/* Returns null if no pair of ARC is CARRIED, or not, as asked.  */
static struct dependence *
list_arc (const struct model *model, const struct arc *arc, bool carried,
          struct finding *finding)
{
  isl_map *pairs = carried ? pairs_carried (isl_map_copy (arc->pairs), 0)
                           : pairs_within (isl_map_copy (arc->pairs), 1);
  isl_set *distances = distances_of (pairs, arc->common);
  struct dependence *listed = nullptr;
  if (isl_set_is_empty (distances) == isl_bool_false)
    {
      struct dependence dependence = dependence_new (
          finding, arc->kind, name_of_array (arc->from->array), carried);
      dependence.certain = is_proved (model, arc, distances);
      dependence.from = mention_of_access (arc->from->access);
      dependence.to = mention_of_access (arc->to->access);
      for (int dim = 0; dim < arc->common; dim++)
        PUSH_IN (&findings_pool, dependence.distances,
                 distance_in (distances, dim));
      listed = finding_add_dependence (finding, dependence);
    }
  isl_set_free (distances);
  return listed;
}

void
list_dependences (const struct model *model, const struct carried *carried,
                  arc_list arcs, struct finding *finding)
{
  int next_reason = 0; /* Those arcs are in the same order, and listed.  */
  FOR_EACH (arc, arcs)
    {
      /* The plugin gives no position to a library's own reads.  */
      if (arc->kind == ARC_RAR && arc->from->access->text
          && arc->to->access->text
          && !(arc->from->access->position.file
               && arc->to->access->position.file))
        continue;
      struct copy *copy = carried_copy_of (carried, arc->from->array);
      if (next_reason < carried->arcs.n
          && carried->arcs.at[next_reason] == arc)
        next_reason++;
      else if (arc->common > 0
               && (arc->certain || !level_is_independent (carried->loop))
               && !(copy && copy->kind == COPY_SCOPED))
        list_arc (model, arc, true, finding);
      if (arc->common == 1)
        list_arc (model, arc, false, finding);
    }
}

static const char *
how_much_later (struct distance distance)
{
  if (!distance.constant)
    return "in a later iteration";
  return pool_format (&nest_pool, "%" PRId64 " iteration%s later",
                      distance.value, distance.value == 1 ? "" : "s");
}

/* A copy or a cell more does not help an array that RECURS, carrying values
   from one iteration to another.  */
static const char *
hint_for (const struct arc *arc, const struct dependence *dependence,
          bool recurs)
{
  if (arc->from->array != arc->to->array && arc->from->array->base
      && arc->to->array->base && !arc->from->array->table
      && !arc->to->array->table)
    return "if the arrays never overlap, pass them as restrict parameters, or "
           "say so with #pragma doall independent";
  if (!dependence->certain)
    return nullptr;
  if (arc->kind == ARC_WAW && !recurs)
    return "give each iteration its own cells to write, or a local variable "
           "in their place";
  return arc->kind == ARC_WAR && !recurs
             ? "read from a copy that is made before the loop"
             : "if the old values will do, read them from a copy; if not, "
               "give the recurrence a loop of its own";
}

struct reason
arc_as_reason (const struct model *model, const struct carried *carried,
               const struct arc *arc, struct finding *finding)
{
  bool recurs = false;
  FOR_EACH (other, carried->arcs)
    recurs |= other->kind == ARC_RAW && other->from->array == arc->from->array;
  struct dependence *dependence = list_arc (model, arc, true, finding);
  if (!dependence)
    return (struct reason){ .classes = ALL_CLASSES,
                            .code = REASON_TOO_COMPLEX,
                            .message
                            = reason_entry (REASON_TOO_COMPLEX)->summary };
  const char *home = finding->position.file;
  return (struct reason){
    .classes = ALL_CLASSES,
    .code
    = dependence->certain ? REASON_DEPENDENCE : REASON_POSSIBLE_DEPENDENCE,
    .position = dependence->to.position,
    .message
    = pool_format (&findings_pool, "%s %s %s %s %s (%s)",
                   mention_text (dependence->from, home),
                   dependence->certain ? "is" : "may be",
                   arc->to->is_write ? "overwritten by" : "read as",
                   mention_text (dependence->to, home),
                   how_much_later (dependence->distances.at[finding->depth]),
                   dependence->kind),
    .hint = hint_for (arc, dependence, recurs),
    .dependence = dependence,
    .tentative = arc->from->array != arc->to->array
  };
}
