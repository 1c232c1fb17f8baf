/* Confirm what the canonical form took on trust: that a steady load gives one
   value, that memmove may copy forward, and that a scalar has the cell that
   houses it to itself.  */

#include "passes/model/model.h"

void
model_doubt (struct model *model, struct ir_stmt *stmt)
{
  if (stmt->steady)
    stmt->steady->unsteady = true;
  else
    stmt->loop->uncountable = true;
  model->stale = true;
}

/* May STORE change what the steady load LOAD reads?  */
static bool
overwrites (struct model *model, const struct ref *store,
            const struct ref *load)
{
  bool local = load->statement != nullptr;
  struct level *level
      = level_at (store->place.level, place_depth (&load->place) + 1);
  if (local ? !level || level->stmt->loop != load->stmt->loop
            : !store->place.level && store->order > load->order)
    return false;
  isl_map *conflict = refs_conflict (model, load, store);
  return conflict
         && pairs_exist (
             pairs_within (conflict, local ? place_depth (&load->place) : 0));
}

/* May STORE run before LOAD first does?  */
static bool
comes_first (const struct ref *store, const struct ref *load)
{
  struct level *common = level_common (store->place.level, load->place.level);
  isl_map *pairs = isl_map_from_domain_and_range (
      isl_set_copy (store->place.domain),
      isl_set_lexmin (isl_set_copy (load->place.domain)));
  return pairs_exist (pairs_in_order (pairs, common ? common->depth : 0,
                                      store->order < load->order));
}

/* The guard makes its loads before it knows that they are steady.  Might the
   address of LOAD, or whether it is reached, rest on a value that the loops
   would have replaced by the time that they get to it?  */
static bool
rests_on_stale_value (const struct model *model, const struct ref *load)
{
  for (int i = 0; !ref_never_traps (load) && i < load->order; i++)
    {
      const struct ref *source = model->refs.at[i];
      FOR_EACH (store, model->refs)
        if (!source->statement && store->is_write
            && store->array != source->array
            && refs_overlap (model, source, store) != OVERLAP_NEVER
            && comes_first (store, load))
          return true;
    }
  return false;
}

void
model_check_steady_loads (struct model *model)
{
  FOR_EACH (load, model->refs)
    if (!load->statement && rests_on_stale_value (model, load))
      model_doubt (model, load->stmt);
  FOR_EACH (load, model->refs)
    if (load->stmt->steady)
      FOR_EACH (store, model->refs)
        if (store->is_write && overwrites (model, store, load))
          {
            model_doubt (model, load->stmt);
            break;
          }
}

void
model_check_moves (struct model *model)
{
  FOR_EACH (store, model->refs)
    {
      const struct level *level = store->place.level;
      if (!store->is_write || !level || !level->stmt->loop->moves
          || level->stmt->loop->uncountable)
        continue;
      /* Only chunks watch, and only when the user has not vouched for them. */
      const struct ref *load = model->refs.at[store->order - 1];
      isl_map *conflict = refs_conflict (model, store, load);
      if (conflict
              ? pairs_exist (
                    pairs_in_order (pairs_within (conflict, level->depth - 1),
                                    level->depth, false))
              : load->array != store->array
                    && refs_overlap (model, store, load) == OVERLAP_WATCHED)
        model_doubt (model, level->stmt);
    }
}

/* Does anything else touch the cell of a housed scalar during its life, which
   starts with the store FIRST?  */
static bool
is_visited (struct model *model, const struct ref *first)
{
  int last = first->order;
  FOR_EACH (ref, model->refs)
    last = ref->access->houses && ref->access->id == first->access->id
               ? ref->order
               : last;
  for (int i = first->order + 1; i < last; i++)
    {
      const struct ref *other = model->refs.at[i];
      isl_map *conflict = other->access->id == first->access->id
                              ? nullptr
                              : refs_conflict (model, first, other);
      if (conflict
          && pairs_exist (
              pairs_within (conflict, place_depth (&first->place))))
        return true;
    }
  return false;
}

bool
model_check_houses (struct model *model)
{
  FOR_EACH (ref, model->refs)
    {
      bool first = ref->access->houses;
      for (int i = 0; first && i < ref->order; i++)
        first = model->refs.at[i]->access->id != ref->access->id;
      if (first && is_visited (model, ref))
        return false;
    }
  return true;
}
