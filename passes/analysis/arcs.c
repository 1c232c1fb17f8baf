/* Find the arcs of a model, exactly where its accesses are exact.  */

#include "passes/analysis/arcs.h"

__isl_give isl_map *
pairs_carried (__isl_take isl_map *pairs, int n)
{
  return isl_map_order_lt (pairs_within (pairs, n), isl_dim_in, n, isl_dim_out,
                           n);
}

bool
arc_is_carried (const struct arc *arc, int depth)
{
  return arc->common >= depth
         && pairs_exist (pairs_carried (isl_map_copy (arc->pairs), depth - 1));
}

static void
add_arc (struct model *model, struct ref *from, struct ref *to,
         __isl_take isl_map *conflict, arc_list *arcs)
{
  static const enum arc_kind kinds[2][2]
      = { { ARC_RAR, ARC_WAR }, { ARC_RAW, ARC_WAW } };
  struct level *level = level_common (from->place.level, to->place.level);
  int common = level ? level->depth : 0;
  isl_map *pairs = pairs_in_order (conflict, common, from->order < to->order);
  if (isl_map_is_empty (pairs) == isl_bool_true)
    {
      isl_map_free (pairs);
      return;
    }
  struct arc *arc = NEW (struct arc);
  *arc = (struct arc){ kinds[from->is_write][to->is_write],
                       from,
                       to,
                       common,
                       model_own_map (model, pairs),
                       from->array == to->array && from->exact && to->exact };
  PUSH (*arcs, arc);
}

/* Add the arcs between A and B, in both directions.  */
static void
add_arcs (struct model *model, struct ref *a, struct ref *b, bool with_reads,
          arc_list *arcs)
{
  bool reads = !a->is_write && !b->is_write;
  if (reads ? !with_reads || a->array != b->array || !a->subscripts
                  || !b->subscripts
            : !a->statement || !b->statement)
    return;
  isl_map *conflict = refs_conflict (model, a, b);
  if (conflict && isl_map_is_empty (conflict) != isl_bool_true)
    {
      add_arc (model, a, b, isl_map_copy (conflict), arcs);
      if (a != b)
        add_arc (model, b, a, isl_map_reverse (isl_map_copy (conflict)), arcs);
    }
  isl_map_free (conflict);
}

arc_list
arcs_find (struct model *model, bool with_reads)
{
  arc_list arcs = {};
  for (int i = 0; i < model->refs.n; i++)
    for (int j = i; j < model->refs.n && !model_failed (model); j++)
      add_arcs (model, model->refs.at[i], model->refs.at[j], with_reads,
                &arcs);
  return arcs;
}

arc_list
arcs_sample (struct model *model, int enough)
{
  arc_list arcs = {};
  int n_arrays = model->arrays.n, *found = NEW_ARRAY (int, n_arrays *n_arrays);
  model->only_outermost = true;
  for (int i = 0; i < model->refs.n; i++)
    for (int j = i; j < model->refs.n && !model_failed (model); j++)
      {
        struct ref *a = model->refs.at[i], *b = model->refs.at[j];
        int *count = &found[a->array->id * n_arrays + b->array->id];
        arc_list own = {};
        if (*count < enough)
          add_arcs (model, a, b, false, &own);
        FOR_EACH (arc, own)
          if (arc_is_carried (arc, 1) || a->array != b->array)
            {
              PUSH (arcs, arc);
              *count += arc_is_carried (arc, 1);
            }
      }
  return arcs;
}
