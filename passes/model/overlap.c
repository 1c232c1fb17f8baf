/* Decide which accesses may touch the same memory.

   Arrays whose extents the guard can compute are taken to be apart, and
   checked.  Types and restrict are relied on only where nothing can be
   checked, since programs break those rules and still work.  */

#include "passes/model/model.h"

__isl_give isl_map *
pairs_within (__isl_take isl_map *pairs, int n)
{
  for (int dim = 0; dim < n; dim++)
    pairs = isl_map_equate (pairs, isl_dim_in, dim, isl_dim_out, dim);
  return pairs;
}

__isl_give isl_map *
pairs_in_order (__isl_take isl_map *pairs, int common, bool first)
{
  isl_space *space = isl_map_get_space (pairs);
  isl_map *order = first ? isl_map_lex_le_first (space, (unsigned)common)
                         : isl_map_lex_lt_first (space, (unsigned)common);
  return isl_map_intersect (pairs, order);
}

bool
pairs_exist (__isl_take isl_map *pairs)
{
  bool empty = isl_map_is_empty (pairs) == isl_bool_true;
  isl_map_free (pairs);
  return !empty;
}

static bool
always_stores (ir_block block, const struct ref *ref)
{
  FOR_EACH (stmt, block)
    if (stmt->kind == IR_STORE
            ? stmt->access->ref->array == ref->array
                  && stmt->value->type == ref->type
                  && poly_equal (stmt->access->ref->offset, ref->offset)
            : stmt->kind == IR_IF && always_stores (stmt->body, ref)
                  && always_stores (stmt->otherwise, ref))
      return true;
  return false;
}

bool
ref_is_surely_written (const struct ref *ref)
{
  return ref->subscripts && !poly_has (ref->offset, ATOM_OPAQUE)
         && always_stores (ir_only (ref->statement->stmt), ref);
}

bool
ref_is_sure (const struct ref *ref)
{
  FOR_EACH (other, ref->array->refs)
    if (other->exact && other->statement && other->type == ref->type
        && poly_equal (other->offset, ref->offset)
        && other->place.level == ref->statement->place.level
        && isl_set_is_subset (ref->statement->place.domain,
                              other->place.domain)
               == isl_bool_true)
      return true;
  return ref->exact || ref_is_surely_written (ref);
}

bool
array_is_bounded (const struct array *array)
{
  return array->footprint || array->object_bytes;
}

static bool
is_object (const struct array *array)
{
  return array->base && !array->table && array->base->op == IR_VAR
         && array->base->var->is_object;
}

/* Can READ be checked, each time, against the array of WRITE?  */
static bool
can_watch (const struct ref *read, const struct ref *write)
{
  return array_is_bounded (write->array) && !write->array->table
         && !read->array->written && !read->access->by_callee
         && read->statement && read->place.level && !read->stmt->steady;
}

/* Do A and B start from one pointer in a table, as r[2 * i] and r[i] do?  No
   check could then show their rows to be apart.  */
static bool
share_a_row (const struct model *model, const struct ref *a,
             const struct ref *b)
{
  if (!(a->array->table || b->array->table) || !a->entry || !b->entry
      || !a->entry->exact || !b->entry->exact
      || a->entry->array != b->entry->array)
    return false;
  isl_map *conflict = refs_conflict (model, a->entry, b->entry);
  if (!conflict)
    return false;
  isl_set *meet = isl_map_params (conflict),
          *run = isl_set_intersect (
              isl_set_params (isl_set_copy (a->place.domain)),
              isl_set_params (isl_set_copy (b->place.domain)));
  bool fixed = !poly_has (a->entry->offset, ATOM_PARAM)
               && !poly_has (b->entry->offset, ATOM_PARAM),
       shares = isl_set_is_empty (meet) == isl_bool_false
                && (fixed || isl_set_is_subset (run, meet) == isl_bool_true);
  isl_set_free (meet);
  isl_set_free (run);
  return shares;
}

enum overlap
refs_overlap (const struct model *model, const struct ref *a,
              const struct ref *b)
{
  if (a->access->alias_class == IR_OWN_CLASS
      || b->access->alias_class == IR_OWN_CLASS)
    return OVERLAP_NEVER;
  bool may = nest_may_alias (model->region->nest, a->access, b->access);
  bool bounded = array_is_bounded (a->array) && array_is_bounded (b->array);
  if (may && bounded && share_a_row (model, a, b))
    return OVERLAP_UNKNOWN;
  if (may)
    return bounded                                ? OVERLAP_CHECKED
           : can_watch (a, b) || can_watch (b, a) ? OVERLAP_WATCHED
                                                  : OVERLAP_UNKNOWN;
  if (!bounded || !a->statement || !b->statement
      || (is_object (a->array) && is_object (b->array)))
    return OVERLAP_NEVER;
  return OVERLAP_UNLIKELY;
}

/* The classical cheap tests, for subscripts A and B that differ by a constant:
   it must be a multiple of the steps in which they move.  */
static bool
keep_apart (const struct model *model, struct poly a, struct poly b)
{
  if (!poly_equal_but_constant (a, b))
    return false;
  int64_t step = 0, gap = poly_const_term (a) - poly_const_term (b);
  int moving = 0;
  bool outermost = false;
  for (int i = 0; i < a.n; i++)
    if (term_variables (&a.terms[i]))
      {
        step = gcd_of (step, a.terms[i].factor);
        moving++;
        outermost = a.terms[i].atoms[0]->kind == ATOM_COUNTER
                    && ir_is_var (a.terms[i].atoms[0]->expr,
                                  model->levels.at[0]->stmt->var);
      }
  if (gap == 0)
    return model->only_outermost && moving == 1 && outermost;
  return step == 0 || gap % step != 0;
}

/* Will something other than an arc keep A and B, of two arrays, apart?  Checks
   are made for whole arrays, or not at all.  */
static bool
are_kept_apart (const struct model *model, const struct ref *a,
                const struct ref *b)
{
  enum overlap overlap = refs_overlap (model, a, b);
  bool varies = overlap == OVERLAP_WATCHED
                || (overlap == OVERLAP_CHECKED
                    && (a->array->table || b->array->table));
  return overlap != OVERLAP_UNKNOWN
         && (!varies
             || arrays_overlap (model, a->array, b->array) != OVERLAP_UNKNOWN);
}

__isl_give isl_map *
refs_conflict (const struct model *model, const struct ref *a,
               const struct ref *b)
{
  if (a->array != b->array)
    return are_kept_apart (model, a, b) ? nullptr
                                        : isl_map_from_domain_and_range (
                                              isl_set_copy (a->place.domain),
                                              isl_set_copy (b->place.domain));
  for (int dim = 0; a->subscripts && b->subscripts && dim < a->array->n_dims;
       dim++)
    {
      int64_t unit = poly_const_term (a->array->strides[a->array->n_dims - 1]);
      bool one_cell = dim + 1 < a->array->n_dims
                      || (a->type->bytes == unit && b->type->bytes == unit);
      if (one_cell
          && keep_apart (model, a->subscripts[dim], b->subscripts[dim]))
        return nullptr;
    }
  return isl_map_apply_range (isl_map_copy (a->cells),
                              isl_map_reverse (isl_map_copy (b->cells)));
}

enum overlap
arrays_overlap (const struct model *model, const struct array *a,
                const struct array *b)
{
  enum overlap worst = OVERLAP_NEVER;
  if (!a->written && !b->written)
    return worst;
  if (a->overlaps && a->overlaps[b->id])
    return a->overlaps[b->id] - 1;
  FOR_EACH (x, a->refs)
    FOR_EACH (y, b->refs)
      if (x->is_write || y->is_write)
        {
          enum overlap overlap = refs_overlap (model, x, y);
          worst = overlap > worst ? overlap : worst;
        }
  if (a->overlaps)
    a->overlaps[b->id] = worst + 1;
  return worst;
}

bool
array_may_change (const struct model *model, const struct array *array)
{
  FOR_EACH (other, model->arrays)
    if (other == array
            ? array->written
            : arrays_overlap (model, array, other) >= OVERLAP_WATCHED)
      return true;
  return false;
}

bool
array_is_watched (const struct model *model, const struct array *array)
{
  FOR_EACH (other, model->arrays)
    if (array->written && other != array
        && !level_is_independent (model->levels.at[0])
        && arrays_overlap (model, array, other) == OVERLAP_WATCHED)
      return true;
  return false;
}

/* Does the value that STORE writes depend on LOAD, within one iteration?  */
static bool
feeds (const struct ref *load, const struct ref *store)
{
  if (load->stmt == store->stmt)
    return !store->access->by_callee;
  struct ir_stmt *source = load->stmt;
  if (!load->statement || load->place.level != store->place.level
      || !store->place.level || load->order > store->order
      || source->kind != IR_ASSIGN || !source->var)
    return false;
  struct ir_map derived = {};
  FOR_EACH (stmt, store->place.level->stmt->body)
    {
      bool follows
          = stmt == source
            || (stmt->value
                && ir_substitute (stmt->value, &derived) != stmt->value);
      if (stmt == store->stmt)
        return follows;
      FOR_EACH_STMT (inner, ir_only (stmt))
        if (inner->var)
          ir_bind (&derived, inner->var,
                   follows && inner == stmt ? ir_read (inner->var) : nullptr);
    }
  return false;
}

/* "x[i] = f (y[i])" is fine with y for x: each cell is read just before the
   one store that changes it, and no order of the iterations can come
   between.  */
bool
arrays_may_coincide (const struct array *a, const struct array *b)
{
  const struct array *written = a->written ? a : b, *read = a->written ? b : a;
  if (read->written || written->tangled || !written->footprint
      || !read->footprint || a->table || b->table || a->n_dims != b->n_dims)
    return false;
  for (int dim = 0; dim < a->n_dims; dim++)
    if (!poly_equal (a->strides[dim], b->strides[dim]))
      return false;
  FOR_EACH (store, written->refs)
    FOR_EACH (load, read->refs)
      if (store->is_write)
        {
          if (!store->exact || !load->exact || !feeds (load, store)
              || load->type->bytes != store->type->bytes
              || !poly_equal (load->offset, store->offset)
              || isl_set_is_equal (load->place.domain, store->place.domain)
                     != isl_bool_true
              || isl_map_is_injective (store->cells) != isl_bool_true)
            return false;
        }
  return true;
}

bool
arrays_may_be_converted (const struct model *model, const struct array *a,
                         const struct array *b)
{
  const struct ir_nest *nest = model->region->nest;
  if (!nest->apart_by_type || is_object (a) || is_object (b))
    return false;
  /* An output that is also read has its own type already, and an index is not
     what a loop converts.  */
  FOR_EACH (ref, model->refs)
    if (poly_has (ref->offset, ATOM_OPAQUE)
        || (!ref->is_write && ref->array->written
            && (ref->array == a || ref->array == b)))
      return false;
  FOR_EACH (x, a->refs)
    FOR_EACH (y, b->refs)
      if (x->is_write != y->is_write && x->exact && y->exact
          && x->type != ir_pointer && y->type != ir_pointer
          && refs_overlap (model, x, y) == OVERLAP_UNLIKELY
          && nest->apart_by_type[x->access->alias_class * nest->n_alias_classes
                                 + y->access->alias_class]
          && (x->is_write ? feeds (y, x) : feeds (x, y)))
        return true;
  return false;
}
