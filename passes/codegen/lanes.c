/* Rewrite scalar statements as vector ones.

   A value that is the same in every lane is computed once and broadcast, and
   neighbouring cells are loaded together.  Whatever has no vector form is done
   lane by lane, so this never fails.  No lane is idle, so none raises a flag
   that the source would not.  */

#include "passes/codegen/lanes.h"

enum
{
  MAX_LANES = 64
};

/* One vector of a statement.  */
struct spot
{
  struct lanes *lanes;
  struct statement *statement;
  struct ir_map *counters;
  int copy, vector;
  int lane;                    /* For scalar_at.  */
  const struct panel *filling; /* Its value is wanted, not its entry.  */
  ir_block *out;
};

static const struct blocking *
shape_of (const struct lanes *lanes)
{
  return lanes->band->blocking;
}

struct ir_var *
lanes_counter (const struct lanes *lanes, const struct statement *statement,
               int dim)
{
  return dim < 0
             ? NULL
             : level_at (statement->place.level,
                         row_counter (lanes->band->rows[dim], statement) + 1)
                   ->stmt->var;
}

static const struct ir_datatype *
vector_of (struct lanes *lanes, const struct ir_datatype *element)
{
  FOR_EACH (type, lanes->types)
    if (type->element == element)
      return type;
  PUSH (lanes->types, ir_vector_type (element, shape_of (lanes)->lanes));
  return lanes->types.at[lanes->types.n - 1];
}

struct wide *
lanes_add_wide (struct lanes *lanes, const struct ir_datatype *type)
{
  int n = shape_of (lanes)->copies * shape_of (lanes)->vectors;
  struct wide *wide = NEW (struct wide);
  wide->parts = NEW_ARRAY (struct ir_var *, n);
  for (int i = 0; i < n; i++)
    wide->parts[i] = ir_new_var (vector_of (lanes, type), NULL);
  PUSH (lanes->wides, wide);
  return wide;
}

static bool
holds_cell (const struct wide *wide, const struct ref *ref)
{
  return wide->store && ref && wide->store->array == ref->array
         && wide->store->type == ref->type
         && poly_equal (wide->store->offset, ref->offset);
}

static struct wide *
find_wide (const struct lanes *lanes, const struct ir_var *var,
           const struct ref *ref)
{
  FOR_EACH (wide, lanes->wides)
    if (var ? wide->var == var : holds_cell (wide, ref))
      return wide;
  return NULL;
}

static struct wide *
wide_of (const struct lanes *lanes, const struct ir_expr *expr)
{
  return expr->op == IR_VAR    ? find_wide (lanes, expr->var, NULL)
         : expr->op == IR_LOAD ? find_wide (lanes, NULL, expr->access->ref)
                               : NULL;
}

static bool
is_wide (struct ir_expr *expr, void *lanes)
{
  return wide_of (lanes, expr) != NULL;
}

bool
lanes_reads_scalar (struct lanes *lanes, struct ir_expr *expr)
{
  return ir_any (expr, is_wide, lanes);
}

static struct ir_var *
part_of (const struct spot *spot, const struct wide *wide)
{
  return wide
      ->parts[spot->copy * shape_of (spot->lanes)->vectors + spot->vector];
}

static struct ir_expr *
lane_of (struct ir_expr *vector, int lane)
{
  return ir_node (IR_LANE, vector->type->element, 2,
                  (struct ir_expr *[]){ vector, ir_number (lane) });
}

static struct ir_expr *
scalar_node (struct ir_expr *expr, void *data)
{
  const struct spot *spot = data;
  const struct blocking *shape = shape_of (spot->lanes);
  struct wide *wide = wide_of (spot->lanes, expr);
  if (wide)
    return lane_of (ir_read (part_of (spot, wide)), spot->lane);
  struct ir_expr *counter
      = expr->op == IR_VAR ? ir_lookup (spot->counters, expr->var) : NULL;
  if (!counter)
    return expr;
  if (expr->var
      == lanes_counter (spot->lanes, spot->statement, shape->vector_dim))
    return ir_with_const (IR_ADD, counter,
                          spot->vector * shape->lanes + spot->lane);
  return ir_with_const (
      IR_ADD, counter,
      expr->var
              == lanes_counter (spot->lanes, spot->statement, shape->copy_dim)
          ? spot->copy
          : 0);
}

static struct ir_expr *
scalar_at (struct spot spot, struct ir_expr *expr, int lane)
{
  spot.lane = lane;
  return ir_rewrite (expr, scalar_node, &spot);
}

static bool
is_contiguous (const struct spot *spot, const struct ref *ref)
{
  struct ir_var *counter = lanes_counter (spot->lanes, spot->statement,
                                          shape_of (spot->lanes)->vector_dim);
  bool unit = false;
  for (int i = 0; i < ref->offset.n; i++)
    {
      const struct term *term = &ref->offset.terms[i];
      if (!ir_mentions (poly_expr (poly_term (*term)), counter))
        continue;
      if (term->degree != 1 || term->atoms[0]->kind != ATOM_COUNTER
          || term->factor != ref->type->bytes)
        return false;
      unit = true;
    }
  return unit;
}

static struct ir_expr *
gather (const struct spot *spot, struct ir_expr *expr)
{
  struct ir_expr *lanes[MAX_LANES];
  int n = shape_of (spot->lanes)->lanes;
  for (int lane = 0; lane < n; lane++)
    lanes[lane] = ir_with_args (
        expr, (struct ir_expr *[]){ scalar_at (*spot, expr->args[0], lane) });
  return ir_node (IR_LANES, vector_of (spot->lanes, expr->type), n, lanes);
}

static struct ir_expr *
load_cells (const struct spot *spot, struct ir_expr *load)
{
  if (!is_contiguous (spot, load->access->ref))
    return gather (spot, load);
  return ir_load (vector_of (spot->lanes, load->type), load->access,
                  scalar_at (*spot, load->args[0], 0));
}

static void
store_cells (const struct spot *spot, struct ir_stmt *store,
             struct ir_expr *value)
{
  if (is_contiguous (spot, store->access->ref))
    {
      ir_add_store (spot->out, store->access,
                    scalar_at (*spot, store->address, 0), value)
          ->position
          = store->position;
      return;
    }
  value = ir_let (spot->out, value);
  for (int lane = 0; lane < shape_of (spot->lanes)->lanes; lane++)
    ir_add_store (spot->out, store->access,
                  scalar_at (*spot, store->address, lane),
                  lane_of (value, lane))
        ->position
        = store->position;
}

int64_t
panel_entry_bytes (const struct lanes *lanes, const struct panel *panel)
{
  const struct blocking *shape = shape_of (lanes);
  return panel->value->type->bytes
         * (panel->across_copies ? shape->copies
                                 : shape->lanes * shape->vectors);
}

/* The part of PANEL's entry that SPOT needs.  */
static struct ir_expr *
panel_entry (const struct spot *spot, const struct panel *panel)
{
  const struct ir_datatype *type
      = panel->across_copies ? panel->value->type
                             : vector_of (spot->lanes, panel->value->type);
  struct ir_expr *offset
      = ir_with_const (IR_MUL, ir_lookup (spot->counters, panel->counter),
                       panel_entry_bytes (spot->lanes, panel));
  offset = ir_with_const (
      IR_ADD, offset,
      type->bytes * (panel->across_copies ? spot->copy : spot->vector));
  return ir_load (type, ir_new_access (NULL, (int)type->bytes),
                  ir_binary (IR_ADD, panel->origin, offset));
}

static struct ir_expr *
broadcast (const struct spot *spot, struct ir_expr *value)
{
  return ir_node (IR_LANES, vector_of (spot->lanes, value->type), 1, &value);
}

static bool
has_vector_form (const struct ir_expr *expr)
{
  for (int i = 0; i < expr->n_args; i++)
    if (!ir_fits_lane (expr->args[i]->type)
        || (expr->op != IR_CONVERT && expr->args[i]->type != expr->type))
      return false;
  return expr->op == IR_DIV ? expr->type->kind == IR_FLOAT
                            : (expr->op >= IR_ADD && expr->op <= IR_MUL)
                                  || (expr->op >= IR_NEG && expr->op <= IR_SHR)
                                  || expr->op == IR_CONVERT;
}

static struct ir_expr *vector_at (const struct spot *spot,
                                  struct ir_expr *expr);

static struct ir_expr *
compare_vectors (enum ir_op op, struct ir_expr *a, struct ir_expr *b)
{
  struct ir_datatype *mask = NEW (struct ir_datatype);
  *mask = (struct ir_datatype){ .kind = IR_MASK,
                                .element = a->type,
                                .bytes = a->type->bytes };
  return ir_node (op, mask, 2, (struct ir_expr *[]){ a, b });
}

static struct ir_expr *
mask_at (const struct spot *spot, struct ir_expr *comparison)
{
  struct ir_expr *left = vector_at (spot, comparison->args[0]);
  return compare_vectors (comparison->op, left,
                          vector_at (spot, comparison->args[1]));
}

/* The vector instruction leaves errno alone.  So an operand that is no NaN but
   has one for its root is kept, for a real call when the block ends.  Tests
   for equality raise no flag.  */
static struct ir_expr *
square_roots (const struct spot *spot, struct ir_expr *call)
{
  struct ir_expr *operand
      = ir_let (spot->out, vector_at (spot, call->args[0]));
  struct ir_callee *quiet = NEW (struct ir_callee);
  *quiet = *call->callee;
  quiet->sets_errno = 0;
  struct ir_expr *root
      = ir_let (spot->out, ir_call (operand->type, quiet, 1, &operand));
  if (!call->callee->sets_errno)
    return root;

  struct negatives *negatives = NULL;
  FOR_EACH (known, spot->lanes->negatives)
    negatives = known->var->type == operand->type ? known : negatives;
  if (!negatives)
    {
      negatives = NEW (struct negatives);
      *negatives = (struct negatives){ ir_new_var (operand->type, NULL),
                                       call->callee };
      PUSH (spot->lanes->negatives, negatives);
    }
  struct ir_expr *kept = ir_read (negatives->var),
                 *suspect = ir_select (
                     compare_vectors (IR_EQ, operand, operand), operand, kept);
  ir_add_assign (
      spot->out, negatives->var,
      ir_select (compare_vectors (IR_EQ, root, root), kept, suspect));
  return root;
}

void
lanes_set_errno (const struct lanes *lanes, ir_block *before, ir_block *after)
{
  FOR_EACH (negatives, lanes->negatives)
    {
      const struct ir_datatype *type = negatives->var->type;
      ir_add_assign (before, negatives->var,
                     ir_node (IR_LANES, type, 1,
                              (struct ir_expr *[]){ ir_convert (
                                  type->element, ir_number (0)) }));
      for (int lane = 0; lane < type->lanes; lane++)
        ir_add_assign (after, NULL,
                       ir_call (type->element, negatives->callee, 1,
                                (struct ir_expr *[]){ lane_of (
                                    ir_read (negatives->var), lane) }));
    }
}

static struct ir_expr *
lane_by_lane (const struct spot *spot, struct ir_expr *expr)
{
  struct ir_expr *lanes[MAX_LANES],
      **vectors = NEW_ARRAY (struct ir_expr *, expr->n_args);
  for (int i = 0; i < expr->n_args; i++)
    if (expr->args[i]->pinned && ir_fits_lane (expr->args[i]->type))
      vectors[i] = ir_let (spot->out, vector_at (spot, expr->args[i]));
  int n = shape_of (spot->lanes)->lanes;
  for (int lane = 0; lane < n; lane++)
    {
      struct ir_expr **args = NEW_ARRAY (struct ir_expr *, expr->n_args);
      for (int i = 0; i < expr->n_args; i++)
        args[i] = vectors[i] ? lane_of (vectors[i], lane)
                             : scalar_at (*spot, expr->args[i], lane);
      lanes[lane] = expr->n_args ? ir_with_args (expr, args)
                                 : scalar_at (*spot, expr, lane);
    }
  return ir_node (IR_LANES, vector_of (spot->lanes, expr->type), n, lanes);
}

static struct ir_expr *
vector_at (const struct spot *spot, struct ir_expr *expr)
{
  struct wide *wide = wide_of (spot->lanes, expr);
  if (wide)
    return ir_read (part_of (spot, wide));
  FOR_EACH (panel, spot->lanes->panels)
    if (panel->value == expr && panel->statement == spot->statement
        && !spot->filling)
      return panel->across_copies ? broadcast (spot, panel_entry (spot, panel))
                                  : panel_entry (spot, panel);
  if (!ir_mentions (expr, lanes_counter (spot->lanes, spot->statement,
                                         shape_of (spot->lanes)->vector_dim))
      && !lanes_reads_scalar (spot->lanes, expr))
    return broadcast (spot, scalar_at (*spot, expr, 0));
  if (expr->op == IR_LOAD)
    return load_cells (spot, expr);
  if (expr->op == IR_CALL && expr->callee->is_root)
    return square_roots (spot, expr);
  if (expr->op == IR_SELECT && ir_is_comparison (expr->args[0]->op)
      && ir_fits_lane (expr->args[0]->args[0]->type)
      && expr->args[0]->args[0]->type->bytes == expr->type->bytes)
    {
      struct ir_expr *mask = mask_at (spot, expr->args[0]),
                     *chosen = vector_at (spot, expr->args[1]);
      return ir_select (mask, chosen, vector_at (spot, expr->args[2]));
    }
  if (!has_vector_form (expr))
    return lane_by_lane (spot, expr);
  struct ir_expr *args[2];
  for (int i = 0; i < expr->n_args; i++)
    args[i] = vector_at (spot, expr->args[i]);
  return ir_node (expr->op, vector_of (spot->lanes, expr->type), expr->n_args,
                  args);
}

/* Step SPOT through all vectors of COPIES copies, starting from none.  */
static bool
next_spot (struct spot *spot, int copies)
{
  if (++spot->vector == shape_of (spot->lanes)->vectors)
    {
      spot->vector = 0;
      spot->copy++;
    }
  return spot->copy < copies;
}

static struct spot
before_first (struct lanes *lanes, struct statement *statement,
              struct ir_map *counters, ir_block *out)
{
  return (struct spot){ .lanes = lanes,
                        .statement = statement,
                        .counters = counters,
                        .vector = -1,
                        .out = out };
}

/* Each assignment of ARM takes effect in the lanes where MASK is as WANTED. */
static void
masked_arm (const struct spot *spot, ir_block arm, struct ir_expr *mask,
            bool wanted)
{
  FOR_EACH (stmt, arm)
    {
      struct ir_var *part
          = part_of (spot, find_wide (spot->lanes, stmt->var, NULL));
      struct ir_expr *values[]
          = { ir_read (part), vector_at (spot, stmt->value) };
      ir_add_assign (spot->out, part,
                     ir_select (mask, values[wanted], values[!wanted]));
    }
}

static void
masked_branch (struct spot spot, const struct ir_stmt *branch)
{
  bool negated = branch->value->op == IR_NOT;
  while (next_spot (&spot, shape_of (spot.lanes)->copies))
    {
      struct ir_expr *mask
          = ir_let (spot.out, mask_at (&spot, negated ? branch->value->args[0]
                                                      : branch->value));
      masked_arm (&spot, branch->body, mask, !negated);
      masked_arm (&spot, branch->otherwise, mask, negated);
    }
}

void
lanes_statement (void *data, struct statement *statement,
                 struct ir_map *counters, ir_block *out)
{
  struct ir_stmt *stmt = statement->stmt;
  if (stmt->kind == IR_IF)
    {
      masked_branch (before_first (data, statement, counters, out), stmt);
      return;
    }
  struct wide *target
      = find_wide (data, stmt->var, stmt->var ? NULL : stmt->access->ref);
  for (struct spot spot = before_first (data, statement, counters, out);
       next_spot (&spot, shape_of (data)->copies);)
    {
      struct ir_expr *value = vector_at (&spot, stmt->value);
      if (target)
        ir_add_assign (out, part_of (&spot, target), value)->position
            = stmt->position;
      else
        store_cells (&spot, stmt, value);
    }
}

void
lanes_transfer (struct lanes *lanes, const struct wide *wide,
                struct ir_map *counters, bool store, ir_block *out)
{
  struct ir_stmt *stmt = wide->store->stmt;
  for (struct spot spot
       = before_first (lanes, wide->store->statement, counters, out);
       next_spot (&spot, shape_of (lanes)->copies);)
    if (store)
      store_cells (&spot, stmt, ir_read (part_of (&spot, wide)));
    else
      ir_add_assign (
          out, part_of (&spot, wide),
          load_cells (&spot, ir_load (wide->store->type, stmt->access,
                                      stmt->address)));
}

void
lanes_pack (struct lanes *lanes, struct panel *panel, struct ir_map *counters,
            ir_block *out)
{
  struct spot spot = before_first (lanes, panel->statement, counters, out);
  spot.filling = panel;
  while (
      next_spot (&spot, panel->across_copies ? shape_of (lanes)->copies : 1))
    if (!panel->across_copies || spot.vector == 0)
      {
        struct ir_expr *entry = panel_entry (&spot, panel);
        ir_add_store (out, entry->access, entry->args[0],
                      panel->across_copies ? scalar_at (spot, panel->value, 0)
                                           : vector_at (&spot, panel->value));
      }
}
