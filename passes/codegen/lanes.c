/* Rewrite scalar expressions as vector ones.

   A value that is the same in every lane is computed once and broadcast, and
   neighbouring cells are loaded together.  Whatever has no vector form is done
   lane by lane, so this never fails.  Lanes are idle only under a mask; see
   masks.c.  */

#include "passes/codegen/lanes.h"

static const struct blocking *
shape_of (const struct lanes *lanes)
{
  return lanes->band->blocking;
}

struct ir_var *
lanes_counter (const struct lanes *lanes, const struct statement *statement,
               int dim)
{
  return dim < 0 ? nullptr
                 : band_level (lanes->band, statement, dim)->stmt->var;
}

const struct ir_datatype *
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
    wide->parts[i] = ir_new_var (
        vector_of (lanes, type == ir_bool ? mask_element (lanes) : type),
        nullptr);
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

struct wide *
find_wide (const struct lanes *lanes, const struct ir_var *var,
           const struct ref *ref)
{
  FOR_EACH (wide, lanes->wides)
    if (var ? wide->var == var : holds_cell (wide, ref))
      return wide;
  return nullptr;
}

static struct wide *
wide_of (const struct lanes *lanes, const struct ir_expr *expr)
{
  return expr->op == IR_VAR    ? find_wide (lanes, expr->var, nullptr)
         : expr->op == IR_LOAD ? find_wide (lanes, nullptr, expr->access->ref)
                               : nullptr;
}

static bool
is_wide (struct ir_expr *expr, void *lanes)
{
  return wide_of (lanes, expr) != nullptr;
}

bool
lanes_reads_scalar (struct lanes *lanes, struct ir_expr *expr)
{
  return ir_any (expr, is_wide, lanes);
}

struct ir_var *
part_of (const struct spot *spot, const struct wide *wide)
{
  return wide
      ->parts[spot->copy * shape_of (spot->lanes)->vectors + spot->vector];
}

struct ir_expr *
lane_of (struct ir_expr *vector, int lane)
{
  return ir_node (IR_LANE, vector->type->element, 2,
                  (struct ir_expr *[]){ vector, ir_number (lane) });
}

struct ir_var *
slanted_counter (const struct spot *spot)
{
  const struct blocking *shape = shape_of (spot->lanes);
  return lanes_counter (spot->lanes, spot->statement,
                        shape->slanted ? shape->vector_dim - 1 : -1);
}

static struct ir_expr *
scalar_node (struct ir_expr *expr, void *data)
{
  const struct spot *spot = data;
  const struct blocking *shape = shape_of (spot->lanes);
  struct wide *wide = wide_of (spot->lanes, expr);
  if (wide)
    return ir_convert (expr->type,
                       lane_of (ir_read (part_of (spot, wide)), spot->lane));
  struct ir_expr *counter
      = expr->op == IR_VAR ? ir_lookup (spot->counters, expr->var) : nullptr;
  if (!counter)
    return expr;
  if (expr->var
      == lanes_counter (spot->lanes, spot->statement, shape->vector_dim))
    return ir_with_const (IR_ADD, counter,
                          spot->vector * shape->lanes + spot->lane);
  if (expr->var == slanted_counter (spot))
    return ir_with_const (IR_SUB, counter,
                          spot->vector * shape->lanes + spot->lane);
  return ir_with_const (
      IR_ADD, counter,
      expr->var
              == lanes_counter (spot->lanes, spot->statement, shape->copy_dim)
          ? spot->copy
          : 0);
}

struct ir_expr *
interior_of (const struct spot *spot, const struct ir_expr *expr)
{
  FOR_EACH (border, spot->lanes->borders)
    if (border->ref->statement == spot->statement
        && ir_equal (border->subscript, expr))
      return border->interior;
  return nullptr;
}

static struct ir_expr *
straighten (struct ir_expr *expr, void *spot)
{
  struct ir_expr *interior = interior_of (spot, expr);
  return interior ? interior : expr;
}

struct ir_expr *
scalar_at (struct spot spot, struct ir_expr *expr, int lane)
{
  spot.lane = lane;
  if (spot.lanes->borders.n)
    expr = ir_rewrite (expr, straighten, &spot);
  return ir_rewrite (expr, scalar_node, &spot);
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
  return ir_load (type, ir_new_access (nullptr, (int)type->bytes),
                  ir_binary (IR_ADD, panel->origin, offset));
}

struct ir_expr *
broadcast (const struct spot *spot, struct ir_expr *value)
{
  return ir_node (IR_LANES, vector_of (spot->lanes, value->type), 1, &value);
}

static bool
has_vector_form (const struct ir_expr *expr)
{
  for (int i = 0; i < expr->n_args; i++)
    if (!ir_fits_lane (expr->args[i]->type)
        || (expr->op != IR_CONVERT && expr->args[i]->type != expr->type
            && !(i == 1 && (expr->op == IR_SHL || expr->op == IR_SHR))))
      return false;
  return expr->op == IR_DIV || expr->op == IR_MOD
             ? expr->type->kind == IR_FLOAT
                   || (expr->args[1]->op == IR_CONST
                       && expr->args[1]->value > 0)
             : (expr->op >= IR_ADD && expr->op <= IR_MUL)
                   || (expr->op >= IR_NEG && expr->op <= IR_SHR)
                   || expr->op == IR_CONVERT;
}

/* The vector instruction leaves errno alone.  So an operand that is no NaN but
   has one for its root is kept, for a real call when the block ends.  Tests
   for equality raise no flag.  */
static struct ir_expr *
square_roots (const struct spot *spot, struct ir_expr *call)
{
  struct ir_expr *operand = vector_at (spot, call->args[0]);
  silence_idle_lanes (spot, call, &operand);
  operand = ir_let (spot->out, operand);
  struct ir_callee *quiet = NEW (struct ir_callee);
  *quiet = *call->callee;
  quiet->sets_errno = 0;
  struct ir_expr *root
      = ir_let (spot->out, ir_call (operand->type, quiet, 1, &operand));
  if (!call->callee->sets_errno)
    return root;

  struct negatives *negatives = nullptr;
  FOR_EACH (known, spot->lanes->negatives)
    negatives = known->var->type == operand->type ? known : negatives;
  if (!negatives)
    {
      negatives = NEW (struct negatives);
      *negatives = (struct negatives){ ir_new_var (operand->type, nullptr),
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
lanes_finish (struct generator *gen, const struct lanes *lanes,
              ir_block *before, ir_block *after)
{
  if (lanes->has_extrema)
    refuse_unless (gen, "doall_rt_knows_extrema", DOALL_RT_PROCESSOR);
  FOR_EACH (negatives, lanes->negatives)
    {
      const struct ir_datatype *type = negatives->var->type;
      ir_add_assign (before, negatives->var,
                     ir_node (IR_LANES, type, 1,
                              (struct ir_expr *[]){ ir_convert (
                                  type->element, ir_number (0)) }));
      for (int lane = 0; lane < type->lanes; lane++)
        ir_add_assign (after, nullptr,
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
        args[i] = vectors[i]
                      ? lane_of (vectors[i], lane)
                      : unless_idle (spot, spot->mask, lane,
                                     scalar_at (*spot, expr->args[i], lane));
      lanes[lane] = expr->n_args ? ir_with_args (expr, args)
                                 : scalar_at (*spot, expr, lane);
    }
  return ir_node (IR_LANES, vector_of (spot->lanes, expr->type), n, lanes);
}

/* fmin or fmax, which give the operand that is no NaN and raise no flag.  The
   guard has seen that the library gives the second of two zeros.  */
static struct ir_expr *
extrema (const struct spot *spot, struct ir_expr *call)
{
  struct ir_expr *a = ir_let (spot->out, vector_at (spot, call->args[0])),
                 *b = ir_let (spot->out, vector_at (spot, call->args[1])),
                 *zero
                 = broadcast (spot, ir_convert (call->type, ir_number (0)));
  struct ir_expr *x
      = ir_let (spot->out, ir_select (compare_vectors (IR_EQ, a, a), a, b)),
      *y = ir_let (spot->out, ir_select (compare_vectors (IR_EQ, b, b), b, a));
  struct ir_expr *numbers = ir_let (spot->out, compare_vectors (IR_EQ, x, x));
  spot->lanes->has_extrema = true;
  return ir_select (
      compare_vectors (call->callee->extremum == IR_MIN ? IR_LT : IR_GT,
                       ir_select (numbers, x, zero),
                       ir_select (numbers, y, zero)),
      x, y);
}

struct ir_expr **
operands_at (const struct spot *spot, const struct ir_expr *expr)
{
  struct ir_expr **args = NEW_ARRAY (struct ir_expr *, expr->n_args);
  for (int i = 0; i < expr->n_args; i++)
    args[i] = vector_at (spot, expr->args[i]);
  return args;
}

bool
is_uniform (const struct spot *spot, struct ir_expr *expr)
{
  return !ir_mentions (expr,
                       lanes_counter (spot->lanes, spot->statement,
                                      shape_of (spot->lanes)->vector_dim))
         && !ir_mentions (expr, slanted_counter (spot))
         && !lanes_reads_scalar (spot->lanes, expr);
}

struct ir_expr *
vector_at (const struct spot *spot, struct ir_expr *expr)
{
  struct wide *wide = wide_of (spot->lanes, expr);
  if (wide)
    return ir_read (part_of (spot, wide));
  if (expr->type == ir_bool)
    return mask_at (spot, expr);
  /* Under a mask, arithmetic must give a NaN in the idle lanes.  */
  FOR_EACH (panel, spot->lanes->panels)
    if (panel->value == expr && panel->statement == spot->statement
        && !spot->filling && (!spot->mask || expr->op == IR_LOAD))
      return panel->across_copies ? broadcast (spot, panel_entry (spot, panel))
                                  : panel_entry (spot, panel);
  if (is_uniform (spot, expr))
    return broadcast (spot, scalar_at (*spot, expr, 0));
  if (expr->op == IR_LOAD)
    return load_cells (spot, expr);
  if (expr->op == IR_CALL && expr->callee->is_root)
    return square_roots (spot, expr);
  if (expr->op == IR_CALL && expr->callee->extremum)
    return extrema (spot, expr);
  if (expr->op == IR_CONVERT && expr->args[0]->type == ir_bool)
    expr = ir_select (expr->args[0], ir_convert (expr->type, ir_number (1)),
                      ir_convert (expr->type, ir_number (0)));
  if (expr->op == IR_SELECT)
    {
      struct ir_expr *mask = vector_at (spot, expr->args[0]),
                     *chosen = vector_at (spot, expr->args[1]);
      return blend (spot, mask, chosen, vector_at (spot, expr->args[2]));
    }
  if (!has_vector_form (expr))
    return lane_by_lane (spot, expr);

  struct ir_expr **args = operands_at (spot, expr);
  if (expr->op == IR_SHL || expr->op == IR_SHR)
    args[1] = expr->args[1]->op == IR_CONST
                  ? expr->args[1]
                  : ir_convert (args[0]->type, args[1]);
  silence_idle_lanes (spot, expr, args);

  return ir_node (expr->op, vector_of (spot->lanes, expr->type), expr->n_args,
                  args);
}

bool
next_spot (struct spot *spot, int copies)
{
  if (++spot->vector == shape_of (spot->lanes)->vectors)
    {
      spot->vector = 0;
      spot->copy++;
    }
  return spot->copy < copies;
}

struct spot
before_first (struct lanes *lanes, struct statement *statement,
              struct ir_map *counters, ir_block *out)
{
  return (struct spot){ .lanes = lanes,
                        .statement = statement,
                        .counters = counters,
                        .vector = -1,
                        .out = out };
}

void
lanes_pack (struct lanes *lanes, struct panel *panel, struct ir_map *counters,
            ir_block *out)
{
  struct spot spot = before_first (lanes, panel->statement, counters, out);
  spot.filling = true;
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
