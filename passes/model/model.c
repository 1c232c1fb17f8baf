/* Walk a region and build its model.

   Affine loops and branches become constraints on the statements in them.  Any
   other is one statement, whose accesses may happen.  On the way every address
   is restated in 64-bit arithmetic, and the region is edited to match.  */

#include "passes/model/model.h"

#include "passes/canon/liveness.h"

#include <isl/options.h>
#include <isl/space.h>

enum
{
  BUDGET = 3000000,
  REPORT_BUDGET = 2 * BUDGET,
  MAX_REFS = 12000,
  MAX_ARRAYS = 200,
  MAX_ATTEMPTS = 6,
  MAX_SHEAR = 256,
  /* Projecting such loops away takes time exponential in their number, and
     few of isl's operations.  */
  MAX_DEPENDENT_LOOPS = 6
};

__isl_keep isl_set *
model_own_set (struct model *model, __isl_take isl_set *set)
{
  PUSH (model->own_sets, set);
  return set;
}

__isl_keep isl_map *
model_own_map (struct model *model, __isl_take isl_map *map)
{
  PUSH (model->own_maps, map);
  return map;
}

int
place_depth (const struct place *place)
{
  return place->level ? place->level->depth : 0;
}

struct level *
level_at (struct level *level, int depth)
{
  while (level && level->depth > depth)
    level = level->parent;
  return level;
}

bool
level_within (const struct level *inner, const struct level *outer)
{
  return !outer || level_at ((struct level *)inner, outer->depth) == outer;
}

bool
level_is_independent (const struct level *level)
{
  return level->stmt->loop->directives & IR_INDEPENDENT;
}

struct level *
level_common (struct level *a, struct level *b)
{
  while (!level_within (b, a))
    a = a->parent;
  return a;
}

struct walker
{
  struct model *model;
  struct place place;
  struct statement *statement; /* Null while all around is affine.  */
  struct ir_stmt *stmt;
  const int *assignments; /* To each variable, by index.  */
};

static void walk_block (struct walker walker, ir_block *block);

/* Record an access at *ADDRESS, and replace that and *ACCESS with the
   model's.  */
static void
add_ref (struct walker *walker, struct ir_access **access,
         struct ir_expr **address, const struct ir_datatype *type,
         bool is_write)
{
  struct model *model = walker->model;
  struct ref *ref = NEW (struct ref);
  *ref = (struct ref){ .order = model->refs.n,
                       .is_write = is_write || (*access)->callee_writes,
                       .type = type,
                       .access = NEW (struct ir_access),
                       .stmt = walker->stmt,
                       .statement = walker->statement,
                       .place = walker->place };
  *ref->access = **access;
  ref->access->ref = ref;
  ref->place.exact &= !ref->access->by_callee;

  struct ir_expr *base = *address;
  for (; base->op == IR_ADD; base = base->args[0])
    ref->offset = poly_add (
        ref->offset, 1, model_offset (model, base->args[1], &walker->place));
  struct ir_expr *offset = poly_expr (ref->offset);
  ref_find_array (model, ref, base);
  ref->array->written |= ref->is_write;
  if (!ref->array->name)
    ref->array->name = ref->access->name;
  PUSH (ref->array->refs, ref);
  PUSH (model->refs, ref);
  if (ref->statement)
    PUSH (ref->statement->refs, ref);

  *access = ref->access;
  /* The guard's own loads cannot rest on what it has yet to check.  */
  if (ref->statement)
    *address = ir_binary (
        IR_ADD,
        ref->array->base && !ref->array->table ? ref->array->base : base,
        offset);
}

static struct ir_expr *
add_load (struct ir_expr *expr, void *walker)
{
  if (expr->op != IR_LOAD)
    return expr;
  struct ir_access *access = expr->access;
  struct ir_expr *address = expr->args[0];
  add_ref (walker, &access, &address, expr->type, false);
  return ir_load (expr->type, access, address);
}

static void
add_refs (struct walker walker, struct ir_stmt *stmt)
{
  walker.stmt = stmt;
  ir_rewrite_stmt (stmt, add_load, &walker);
  if (stmt->kind == IR_STORE)
    add_ref (&walker, &stmt->access, &stmt->address, stmt->value->type, true);
}

/* Make STMT a statement of the model, unless it is inside one.  */
static void
enter_statement (struct walker *walker, struct ir_stmt *stmt)
{
  if (walker->statement)
    return;
  walker->statement = NEW (struct statement);
  *walker->statement = (struct statement){ .id = walker->model->statements.n,
                                           .stmt = stmt,
                                           .place = walker->place };
  PUSH (walker->model->statements, walker->statement);
}

/* Does a break in BLOCK leave the loop around it?  */
static bool
may_break (ir_block block)
{
  FOR_EACH (stmt, block)
    if (stmt->kind == IR_BREAK
        || (stmt->kind == IR_IF
            && (may_break (stmt->body) || may_break (stmt->otherwise))))
      return true;
  return false;
}

static struct place
in_doubt (struct place place)
{
  struct doubt *doubt = NEW (struct doubt);
  *doubt = (struct doubt){ place.doubt, place_depth (&place) };
  return (struct place){ place.level, place.domain, false, doubt };
}

static bool
has_steady_load (ir_block block)
{
  FOR_EACH_STMT (stmt, block)
    if (stmt->steady
        && !(stmt->value->op == IR_LOAD && stmt->value->access->never_traps))
      return true;
  return false;
}

/* "if (i != j) sum += ..." would cut each loop in two, where a mask need
   not.  */
static bool
leaves_out_a_point (const struct model *model, struct ir_stmt *stmt)
{
  return model->purpose != MODEL_TO_REPORT && stmt->value->op == IR_NE
         && !region_is_invariant (stmt->value->args[0])
         && !region_is_invariant (stmt->value->args[1]) && !stmt->otherwise.n
         && !ir_has_kind (stmt->body, IR_STORE)
         && !ir_has_kind (stmt->body, IR_LOOP)
         && !has_steady_load (stmt->body);
}

/* Returns where the statements after STMT run.  */
static struct place
walk_if (struct walker walker, struct ir_stmt *stmt)
{
  struct model *model = walker.model;
  struct place after = walker.place;
  int first_step = model->steps.n;
  isl_set *taken = leaves_out_a_point (model, stmt)
                       ? nullptr
                       : model_condition (model, stmt->value, &walker.place);
  /* What is assumed here may hide a whole arm, and its dependences.  */
  for (int i = first_step; taken && i < model->steps.n; i++)
    model->steps.at[i]->notable |= model->steps.at[i]->kind == STEP_EXCLUDE;
  isl_set *other = walker.place.domain;
  if (taken)
    {
      other = model_own_set (
          model, isl_set_coalesce (isl_set_subtract (isl_set_copy (other),
                                                     isl_set_copy (taken))));
      walker.place.domain = model_own_set (model, taken);
    }
  else
    {
      enter_statement (&walker, stmt);
      add_refs (walker, stmt);
      walker.place = in_doubt (after);
    }
  walk_block (walker, &stmt->body);
  walker.place = taken ? after : in_doubt (after);
  walker.place.domain = other;
  walk_block (walker, &stmt->otherwise);

  if (may_break (ir_only (stmt)))
    after = in_doubt (after);
  if (stmt->body.n && stmt->body.at[stmt->body.n - 1]->kind == IR_BREAK)
    after.domain = other;
  return after;
}

/* The value at which the counter of the loop STMT is to start.  */
static struct ir_expr *
first_count (const struct walker *walker, struct ir_stmt *stmt)
{
  struct poly first = {};
  if (walker->model->purpose == MODEL_TO_REPORT || walker->statement
      || !stmt->start || region_is_invariant (stmt->start))
    return ir_number (0);
  struct poly start
      = model_offset (walker->model, stmt->start, &walker->place);
  for (int i = 0; i < start.n; i++)
    {
      struct term term = start.terms[i];
      const struct atom *atom = term.degree == 1 ? term.atoms[0] : nullptr;
      if (atom
          && (atom->kind == ATOM_COUNTER
              || (atom->kind == ATOM_PIECEWISE && !atom->invariant
                  && atom->expr->op == IR_MAX))
          && term.factor >= -MAX_SHEAR && term.factor <= MAX_SHEAR)
        first = poly_add (first, 1, poly_term (term));
    }
  /* With the constant too, j = i + 1 lines up with j = 0.  */
  int64_t offset = first.n ? poly_const_term (start) : 0;
  return ir_with_const (IR_ADD, poly_expr (first),
                        offset >= -MAX_SHEAR && offset <= MAX_SHEAR ? offset
                                                                    : 0);
}

static void
shift_loop (struct ir_stmt *stmt, struct ir_expr *first)
{
  struct ir_map shifted = {};
  ir_bind (&shifted, stmt->var,
           ir_binary (IR_SUB, ir_read (stmt->var), first));
  ir_substitute_block (stmt->body, &shifted);
  stmt->from = first;
  stmt->to = ir_binary (IR_ADD, stmt->to, first);
}

static void
walk_loop (struct walker walker, struct ir_stmt *stmt)
{
  struct model *model = walker.model;
  struct level *level = NEW (struct level);
  int dim = place_depth (&walker.place);
  ir_bind (&model->dims, stmt->var, ir_number (dim));
  struct ir_expr *first = first_count (&walker, stmt);
  isl_set *domain = model_iterations (model, stmt, first, &walker.place);
  if (!domain && !walker.statement
      && model_assume_one_length (model, stmt, &walker.place))
    domain = model_iterations (model, stmt, first, &walker.place);
  if (domain && !ir_is_const (first, 0))
    shift_loop (stmt, first);
  *level = (struct level){ .stmt = stmt,
                           .parent = walker.place.level,
                           .depth = dim + 1,
                           .counted = domain != nullptr };
  if (!domain)
    {
      enter_statement (&walker, stmt);
      domain = isl_set_add_dims (isl_set_copy (walker.place.domain),
                                 isl_dim_set, 1);
      domain = isl_set_lower_bound_si (domain, isl_dim_set, (unsigned)dim, 0);
    }
  level->domain = model_own_set (model, domain);
  level->regular = !walker.statement;
  level->first = model->statements.n;
  PUSH (model->levels, level);

  walker.place.level = level;
  walker.place.domain = domain;
  if (!level->counted)
    walker.place = in_doubt (walker.place);
  walk_block (walker, &stmt->body);
  level->last = model->statements.n - 1;
}

/* Returns whether the guard takes STMT over.  */
static bool
walk_assumption (struct walker walker, struct ir_stmt *stmt)
{
  struct model *model = walker.model;
  bool holds;
  if (stmt->kind == IR_ASSUME)
    {
      isl_set *good = model_condition (model, stmt->value, &walker.place);
      holds = good
              && model_exclude (model, isl_set_complement (good),
                                &walker.place, false);
    }
  else if (stmt->steady && stmt->var->invariant)
    {
      walker.statement = nullptr;
      add_refs (walker, stmt);
      holds = model_preload (model, stmt, &walker.place);
    }
  else
    return false;
  if (!holds)
    model_doubt (model, stmt);
  return true;
}

static void
walk_block (struct walker walker, ir_block *block)
{
  ir_block kept = {};
  FOR_EACH (stmt, *block)
    {
      if (walk_assumption (walker, stmt))
        continue;
      PUSH (kept, stmt);
      if (stmt->kind == IR_IF)
        walker.place = walk_if (walker, stmt);
      else if (stmt->kind == IR_LOOP)
        walk_loop (walker, stmt);
      else
        {
          struct walker inner = walker;
          enter_statement (&inner, stmt);
          add_refs (inner, stmt);
          if (stmt->kind == IR_ASSIGN && stmt->var
              && walker.assignments[stmt->var->index] == 1
              && ir_is_integral (stmt->var->type))
            ir_bind (&walker.model->definitions, stmt->var, stmt->value);
        }
    }
  *block = kept;
}

void
model_free (struct model *model)
{
  if (!model)
    return;
  for (int i = 0; i < model->own_sets.n; i++)
    isl_set_free (model->own_sets.at[i]);
  for (int i = 0; i < model->own_maps.n; i++)
    isl_map_free (model->own_maps.at[i]);
  isl_set_free (model->context);
  isl_set_free (model->excluded);
  model_end_budget (model);
  isl_ctx_free (model->ctx);
}

/* The most loops around a statement of BLOCK.  With DEPENDENT, only those
   count whose trip counts vary.  */
static int
nesting (ir_block block, bool dependent)
{
  int deepest = 0;
  FOR_EACH (stmt, block)
    {
      bool counts
          = stmt->kind == IR_LOOP
            && (!dependent || (stmt->to && !region_is_invariant (stmt->to)));
      int body = nesting (stmt->body, dependent) + counts,
          otherwise = nesting (stmt->otherwise, dependent);
      deepest = body > deepest ? body : deepest;
      deepest = otherwise > deepest ? otherwise : deepest;
    }
  return deepest;
}

/* An array that the region makes has no address that the guard could use.  */
static bool
guard_lacks_address (const struct model *model)
{
  FOR_EACH (input, model->region->inputs)
    for (int i = 0; !input->handle && input->is_object && i < model->steps.n;
         i++)
      if (model->steps.at[i]->value
          && ir_mentions (model->steps.at[i]->value, input))
        return model->purpose != MODEL_TO_REPORT;
  return false;
}

/* To each variable of REGION, by index.  A value that comes round a loop
   counts as one more.  */
static const int *
count_assignments (const struct region *region)
{
  int *counts = NEW_ARRAY (int, region->vars.n);
  FOR_EACH_STMT (stmt, region->body)
    {
      if (stmt->var)
        counts[stmt->var->index]++;
      for (struct ir_var *var
           = stmt->kind == IR_LOOP
                 ? var_set_next (region, stmt->flow->exposed, 0)
                 : nullptr;
           var;
           var = var_set_next (region, stmt->flow->exposed, var->index + 1))
        counts[var->index] += flow_carries (stmt->flow, var);
    }
  return counts;
}

/* Returns false if the region is too large, or cannot be guarded.  */
static bool
build (struct model *model)
{
  model->ctx = isl_ctx_alloc ();
  isl_options_set_on_error (model->ctx, ISL_ON_ERROR_CONTINUE);
  model_set_budget (model, model->purpose == MODEL_TO_REPORT ? REPORT_BUDGET
                                                             : BUDGET);
  model->context = isl_set_universe (isl_space_params_alloc (model->ctx, 0));
  model->excluded = isl_set_empty (isl_space_params_alloc (model->ctx, 0));

  isl_set *once = model_own_set (model, model_surroundings (model));
  walk_block (
      (struct walker){ .model = model,
                       .assignments = count_assignments (model->region),
                       .place = { nullptr, once, true, nullptr } },
      &model->region->body);
  if (model->refs.n > MAX_REFS || model->arrays.n > MAX_ARRAYS
      || model_failed (model))
    return false;
  if (model->stale)
    return true;
  FOR_EACH (array, model->arrays)
    array_find_shape (model, array);
  arrays_settle (model);
  model_check_steady_loads (model);
  model_check_moves (model);
  model_check_lengths (model);
  FOR_EACH (array, model->arrays)
    array->overlaps = NEW_ARRAY (unsigned char, model->arrays.n);
  return model_check_houses (model) && !model_failed (model)
         && (model->stale || !guard_lacks_address (model));
}

struct model *
model_build (struct ir_nest *nest, ir_block source, enum model_purpose purpose,
             struct region *fresh)
{
  int depth = nesting (source, false);
  if (depth > MODEL_MAX_DEPTH)
    return nullptr;
  region_forget_doubts (source);
  for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++)
    {
      struct model *model = NEW (struct model);
      model->purpose = purpose;
      model->depth = depth;
      model->region
          = fresh && attempt == 0
                ? fresh
                : region_build (nest, source, purpose != MODEL_TO_REPORT);
      if (!model->region
          || nesting (model->region->body, true) > MAX_DEPENDENT_LOOPS
          || (purpose == MODEL_TO_TILE && !region_house_scalars (model->region)
              && !region_expand_scalars (model->region)))
        return nullptr;
      bool built = build (model);
      if (built && !model->stale)
        return model;
      model_free (model);
      if (!built)
        return nullptr;
    }
  return nullptr;
}
