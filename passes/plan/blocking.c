/* Choose a register tile for a band.

   Neighbours along one dimension go into the lanes of vectors.  If operands
   are shared along a second dimension too, several copies of those vectors are
   computed together, so that each loaded value serves many operations, as in
   Goto and van de Geijn, Anatomy of High-Performance Matrix Multiplication,
   2008.  Each cell still sees its own operations in their order.

   This is a choice of shape only.  The generated code tests, block by block,
   that every lane has work and that no dependence joins two of them.  */

#include "passes/plan/plan.h"

enum
{
  MAX_BLOCKS = 3,
  MAX_OPERATIONS = 160,
  MAX_COPIES = 12,
  MAX_GATHERED_BYTES = 32,
  MIN_LANES = 8
};

/* How the accesses of some statements move along one dimension.  */
struct motion
{
  bool usable; /* It is a plain loop of each statement.  */
  bool stores; /* Every store moves along it.  */
  bool contiguous_stores;
  bool is_short; /* It never fills a vector, as the colours of a pixel.  */
  bool scatters; /* A store in the innermost loop jumps.  */
  int scattered; /* Accesses there that jump.  */
  uint64_t jumping, still; /* Those, and those that stay put, as masks.  */
};

/* Lanes share their place in all other dimensions, which a statement that lies
   on a diagonal of the band cannot do.  */
static bool
moves_another_row (const struct band *band, const struct statement *statement,
                   int dim)
{
  int loop = row_counter (band->rows[dim], statement);
  for (int other = 0; other < band->n_dims; other++)
    if (other != dim && row_factor (band->rows[other], statement, loop))
      return true;
  return false;
}

static struct motion
find_motion (const struct band *band, statement_list statements, int dim)
{
  struct motion motion
      = { .usable = true, .stores = true, .contiguous_stores = true };
  FOR_EACH (statement, statements)
    {
      int64_t step[MODEL_MAX_DEPTH] = {};
      int loop = row_counter (band->rows[dim], statement);
      if (loop < 0 || moves_another_row (band, statement, dim))
        return (struct motion){};
      step[loop] = 1;
      FOR_EACH (ref, statement->refs)
        {
          enum stride stride = ref_stride (ref, step);
          bool inner = place_depth (&statement->place)
                       == statements_depth (statements);
          motion.stores &= !ref->is_write || stride != STRIDE_NONE;
          motion.contiguous_stores &= !ref->is_write || stride == STRIDE_UNIT;
          motion.still |= (uint64_t)(inner && stride == STRIDE_NONE)
                          << ref->order % 64;
          motion.jumping |= (uint64_t)(inner && stride == STRIDE_LONG)
                            << ref->order % 64;
          motion.scattered += inner && stride == STRIDE_LONG;
          motion.scatters
              |= inner && stride == STRIDE_LONG && ref->is_write
                 && ref_mentions (ref, statement->place.level->stmt->var);
        }
    }
  return motion;
}

struct census
{
  const struct ir_datatype *widest;
  int operations, awkward;
  bool gathers;         /* They are worth it.  */
  bool masks_stores;    /* Too dear, unless their cells stay in registers.  */
  bool loops;           /* Some run as long as any lane needs them.  */
  bool beyond_gcc;      /* Its vectorizer would not take the statements.  */
  bool deepest, masked; /* Of the statement in hand.  */
};

struct ir_expr *
interior_piece (struct ir_expr *subscript, struct ir_var *counter)
{
  if (ir_is_var (subscript, counter))
    return subscript;
  bool chooses = subscript->op == IR_MIN || subscript->op == IR_MAX
                 || subscript->op == IR_SELECT;
  if (!chooses && subscript->op != IR_ADD)
    return nullptr;
  struct ir_expr **arms = subscript->args + (subscript->op == IR_SELECT),
                 *pieces[] = { interior_piece (arms[0], counter),
                               interior_piece (arms[1], counter) };
  /* Of "i + 1" and "i + 1 - n", the shorter is the usual one.  */
  int side = !pieces[0] || (pieces[1] && pieces[1]->size < pieces[0]->size);
  if (chooses || !pieces[side])
    return pieces[side];
  return ir_mentions (arms[!side], counter)
             ? nullptr
             : ir_binary (IR_ADD, pieces[side], arms[!side]);
}

/* Does REF follow its innermost loop only away from the ends?  */
static bool
is_clamped (const struct ref *ref)
{
  for (int i = 0; i < ref->offset.n; i++)
    {
      const struct term *term = &ref->offset.terms[i];
      if (term->degree == 1 && term->atoms[0]->kind == ATOM_PIECEWISE
          && ref->place.level
          && interior_piece (term->atoms[0]->expr,
                             ref->place.level->stmt->var))
        return true;
    }
  return false;
}

/* Returns true if EXPR cannot be done in lanes.  */
static bool
count_node (struct ir_expr *expr, void *data)
{
  struct census *census = data;
  bool is_call = expr->op == IR_CALL,
       divides = expr->type->kind != IR_FLOAT && ir_is_division (expr->op)
                 && expr->args[1]->op != IR_CONST;
  bool by_lane = (is_call && !expr->callee->is_root && !expr->callee->extremum)
                 || expr->op == IR_OPAQUE || divides;
  if (by_lane && census->masked)
    return true;
  if ((expr->type == ir_word && expr->op != IR_LOAD)
      || expr->type == ir_pointer || !expr->n_args)
    return false;
  census->operations++;
  const struct ref *ref = expr->op == IR_LOAD ? expr->access->ref : nullptr;
  census->awkward += census->deepest && by_lane;
  census->beyond_gcc |= ref && is_clamped (ref);
  census->beyond_gcc
      |= is_call
             ? !by_lane && (expr->callee->sets_errno || expr->callee->extremum)
             : census->masked && !ref && expr->type->kind == IR_FLOAT;
  if (ir_fits_lane (expr->type) && expr->type->bytes > census->widest->bytes)
    census->widest = expr->type;
  return (ref
          && (expr->type == ir_bool
              || (!census->gathers
                  && (!ref->subscripts
                      || poly_has (ref->offset, ATOM_OPAQUE)))))
         || (!ir_fits_lane (expr->type) && expr->type != ir_bool
             && (expr->type->kind != IR_INT || census->masked));
}

static bool
is_load (struct ir_expr *expr, void *)
{
  return expr->op == IR_LOAD;
}

static bool
count_statement (struct ir_stmt *stmt, struct census *census, bool masked)
{
  census->masked = masked;
  census->masks_stores |= masked && stmt->kind == IR_STORE;
  if (ir_any_in_stmt (stmt, count_node, census))
    return false;
  if (stmt->kind == IR_STORE || stmt->kind == IR_ASSIGN)
    {
      const struct ir_datatype *type = stmt->value->type;
      if (ir_fits_lane (type) && type->bytes > census->widest->bytes)
        census->widest = type;
      return stmt->kind == IR_ASSIGN
                 ? stmt->var && (ir_fits_lane (type) || type == ir_bool)
                 : ir_fits_lane (type) && ref_is_sure (stmt->access->ref);
    }
  census->loops |= stmt->kind == IR_LOOP;
  bool fits = stmt->kind == IR_IF || stmt->kind == IR_BREAK
              || (stmt->kind == IR_LOOP && !stmt->to
                  && !ir_any_in_block (stmt->body, is_load, nullptr)
                  && !ir_has_kind (stmt->body, IR_STORE));
  FOR_EACH (inner, stmt->body)
    fits = fits && count_statement (inner, census, true);
  FOR_EACH (inner, stmt->otherwise)
    fits = fits && count_statement (inner, census, true);
  return fits;
}

static bool
is_convex (__isl_keep isl_set *set)
{
  isl_basic_set_list *pieces = isl_set_get_basic_set_list (set);
  isl_basic_set *piece = isl_basic_set_list_size (pieces) == 1
                             ? isl_basic_set_list_get_at (pieces, 0)
                             : nullptr;
  bool convex = piece && isl_basic_set_dim (piece, isl_dim_div) == 0;
  isl_basic_set_free (piece);
  isl_basic_set_list_free (pieces);
  return convex;
}

/* Returns false unless STATEMENTS only work on numbers, in loops with simple
   bounds.  */
static bool
take_census (statement_list statements, struct census *census, bool gathers)
{
  *census = (struct census){ .widest = ir_bool, .gathers = gathers };
  FOR_EACH (statement, statements)
    {
      census->deepest
          = place_depth (&statement->place) == statements_depth (statements);
      if (!count_statement (statement->stmt, census, false)
          || !is_convex (statement->place.domain))
        return false;
    }
  return census->operations <= MAX_OPERATIONS
         && census->awkward * 8 <= census->operations;
}

/* The cells and variables that live across the innermost loop.  */
static int
count_accumulators (statement_list statements)
{
  int n = 0;
  FOR_EACH (statement, statements)
    if (place_depth (&statement->place) == statements_depth (statements))
      FOR_EACH_STMT (stmt, ir_only (statement->stmt))
        n += stmt->kind == IR_STORE
             || (stmt->var
                 && var_set_has (statement->place.level->stmt->flow->exposed,
                                 stmt->var));
  return n ? n : 1;
}

/* Are neighbours along DIM independent, at least away from a diagonal?  They
   are if each dependence between them also moves along a loop that
   accumulates.  */
static bool
suits_lanes (struct planner *planner, const struct band *band,
             statement_list statements, const struct motion *motions, int dim)
{
  struct group group = group_restrict (band->group, statements);
  int accumulating = 0;
  for (int other = 0; !band->parallel[dim] && other < band->n_dims; other++)
    if (!motions[other].stores)
      {
        group = group_at_row (planner, group, band->rows[other]);
        accumulating++;
      }
  return motions[dim].stores
         && (band->parallel[dim]
             || (accumulating == 1
                 && !edges_move (group.edges, band->rows[dim], 1)));
}

/* Do the innermost loops of STATEMENTS, which lie inside BAND, carry
   anything?  */
static bool
has_recurrence (struct planner *planner, const struct band *band,
                statement_list statements)
{
  statement_list deepest = {};
  FOR_EACH (statement, statements)
    if (place_depth (&statement->place) == statements_depth (statements))
      PUSH (deepest, statement);
  struct group group = group_restrict (band->group, deepest);
  int loop = group.depth;
  for (; loop + 1 < statements_depth (deepest); loop++)
    group = group_at_row (planner, group,
                          row_of_counter (planner, deepest, loop));
  return edges_move (group.edges, row_of_counter (planner, deepest, loop), 1);
}

/* What copies along DIM gain.  A vector that they share counts for more than a
   scalar.  */
static int
sharing (const struct motion *motions, int dim, int vector)
{
  return __builtin_popcountll (motions[dim].still)
         + 2
               * __builtin_popcountll (motions[dim].still
                                       & ~motions[vector].still);
}

/* Is A a better dimension for lanes than B?  */
static bool
suits_lanes_better (struct motion a, struct motion b)
{
  if (a.is_short != b.is_short)
    return b.is_short;
  return a.contiguous_stores != b.contiguous_stores
             ? a.contiguous_stores
             : a.scattered <= b.scattered;
}

static bool
choose_dims (struct planner *planner, const struct band *band,
             statement_list statements, const struct census *census,
             struct blocking *blocking)
{
  struct motion motions[BAND_MAX_DIMS] = { { 0 } };

  int vector = -1, copy = -1, n_serial = 0;
  blocking->serial = 0;
  blocking->serial_dim = -1;
  for (int dim = 0; dim < band->n_dims; dim++)
    {
      motions[dim] = find_motion (band, statements, dim);
      if (!motions[dim].usable)
        return false;
    }
  for (int dim = 0; dim < band->n_dims; dim++)
    {
      motions[dim].usable
          = suits_lanes (planner, band, statements, motions, dim);
      motions[dim].is_short = band_extent (band, dim) < MIN_LANES;
      blocking->serial |= (unsigned)!motions[dim].usable << dim;
      if (!motions[dim].usable)
        blocking->serial_dim = n_serial++ ? -1 : dim;
      else if (vector < 0
               || suits_lanes_better (motions[dim], motions[vector]))
        vector = dim;
    }
  bool inner_loops
      = statements_depth (statements) > band->group.depth + band->n_dims;
  blocking->vector_dim = vector;
  blocking->copy_dim = -1;
  if (vector < 0 || (!n_serial && !inner_loops) || census->loops)
    return vector >= 0
           && (census->loops
               || (census->beyond_gcc && !census->masks_stores
                   && !motions[vector].scatters));
  for (int dim = 0; dim < band->n_dims; dim++)
    if (dim != vector && motions[dim].usable && motions[dim].still
        && (copy < 0
            || sharing (motions, dim, vector)
                   >= sharing (motions, copy, vector)))
      copy = dim;
  blocking->copy_dim = copy;
  /* Without sharing, a loop that GCC can vectorize as it stands is as good,
 unless sums can stay in registers without a walk down columns.  */
  if (copy < 0)
    return inner_loops
               ? !motions[vector].scatters
                     || has_recurrence (planner, band, statements)
               : band->strided || !band->vectorizes || census->beyond_gcc
                     || (n_serial == 1
                         && !motions[blocking->serial_dim].scattered);
  return true;
}

void
blocking_fit (struct blocking *blocking, int bytes, int registers)
{
  /* Four registers hold operands.  */
  int copies = (registers - 4) / (blocking->vectors * blocking->accumulators);
  blocking->lanes = bytes / (int)blocking->element;
  blocking->copies = copies > blocking->most_copies ? blocking->most_copies
                     : copies < 1                   ? 1
                                                    : copies;
}

bool
blocking_is_flat (const struct band *band, const struct blocking *blocking,
                  statement_list statements)
{
  return !blocking->serial
         && statements_depth (statements) == band->group.depth + band->n_dims;
}

/* Do the bounds of a loop inside BAND depend on dimension DIM?  */
static bool
bounds_follow (const struct band *band, statement_list statements, int dim)
{
  FOR_EACH (statement, statements)
    {
      struct level *level = statement->place.level;
      struct ir_var *counter = band_level (band, statement, dim)->stmt->var;
      for (; level->depth > band->group.depth + band->n_dims;
           level = level->parent)
        if (ir_stmt_mentions (level->stmt, counter))
          return true;
    }
  return false;
}

/* Wider vectors only lengthen the chain that puts their lanes together.  */
static int
gathering_bytes (const struct planner *planner)
{
  return planner->options->vector_bytes < MAX_GATHERED_BYTES
             ? planner->options->vector_bytes
             : MAX_GATHERED_BYTES;
}

static void
choose_shape (const struct planner *planner, const struct band *band,
              statement_list statements, const struct census *census,
              struct blocking *blocking)
{
  bool copied = blocking->copy_dim >= 0;
  int rows = copied ? band_extent (band, blocking->copy_dim) : 1;
  blocking->element = census->widest->bytes;
  blocking->accumulators = count_accumulators (statements);
  blocking->most_copies = rows < MAX_COPIES ? rows : MAX_COPIES;
  blocking->is_ragged
      = bounds_follow (band, statements, blocking->vector_dim)
        || (copied && bounds_follow (band, statements, blocking->copy_dim));
  /* Each lane of a scattered access is a stream for the cache to follow,
     unless a loop further out lets it be packed.  */
  int inner_loops
      = statements_depth (statements) - band->group.depth - band->n_dims;
  uint64_t jumping
      = find_motion (band, statements, blocking->vector_dim).jumping;
  if (!inner_loops && blocking->serial_dim >= 0)
    jumping &= ~find_motion (band, statements, blocking->serial_dim).still;
  blocking->gathers = !copied && jumping && inner_loops < 2;
  bool flat = blocking_is_flat (band, blocking, statements);
  int bytes = blocking->gathers && !flat ? gathering_bytes (planner)
                                         : planner->options->vector_bytes,
      lanes = bytes / (int)blocking->element;
  blocking->vectors = copied              ? 2 - (blocking->accumulators > 2)
                      : census->loops     ? 3
                      : flat              ? 1
                      : blocking->gathers ? (8 + lanes - 1) / lanes
                      : blocking->accumulators > 2 ? 2
                                                   : 4;
  blocking_fit (blocking, bytes, planner->options->vector_registers);
}

static void
add_block (struct planner *planner, const struct band *band,
           statement_list statements, struct blocking *blocking)
{
  row rows[BAND_MAX_DIMS] = { nullptr };
  for (int dim = 0; dim < band->n_dims; dim++)
    rows[dim] = band->rows[dim];
  struct block *block = NEW (struct block);
  block->statements = statements;
  block->order = order_by_rows (
      planner, group_restrict (band->group, statements), rows, band->n_dims);
  PUSH (planner->own_schedules, block->order);
  PUSH (blocking->blocks, block);
}

/* Add a block of STATEMENTS, if it has the shape of those before it.  */
static void
try_block (struct planner *planner, const struct band *band,
           statement_list statements, struct blocking *blocking)
{
  struct census census = {};
  struct blocking shape = *blocking;
  if (blocking->blocks.n == MAX_BLOCKS
      || !take_census (statements, &census, false)
      || !choose_dims (planner, band, statements, &census, &shape))
    return;
  choose_shape (planner, band, statements, &census, &shape);
  if (shape.lanes < 2
      || (shape.copy_dim < 0 && !census.beyond_gcc && !census.loops
          && gcc_suits_inner_loops (planner, band, statements, shape.gathers))
      || (statements.n < band->group.statements.n && shape.serial_dim < 0))
    return;
  if (!blocking->blocks.n)
    *blocking = shape;
  if (shape.vector_dim == blocking->vector_dim
      && shape.copy_dim == blocking->copy_dim
      && shape.serial == blocking->serial && shape.lanes == blocking->lanes)
    add_block (planner, band, statements, blocking);
}

/* Wide elements take two vectors, to have as many rows under way. */
static bool
try_slant (struct planner *planner, struct band *band)
{
  struct census census;
  statement_list all = band->group.statements;
  if (!band_can_slant (planner, band) || !take_census (all, &census, true)
      || census.loops)
    return false;
  int64_t element = census.widest->bytes < 4 ? 4 : census.widest->bytes;
  band->blocking = NEW (struct blocking);
  *band->blocking
      = (struct blocking){ .vector_dim = band->n_dims - 1,
                           .copy_dim = -1,
                           .slanted = true,
                           .serial_dim = -1,
                           .lanes = gathering_bytes (planner) / (int)element,
                           .vectors = element == 8 ? 2 : 1,
                           .copies = 1,
                           .element = element };
  struct block *block = NEW (struct block);
  block->statements = all;
  PUSH (band->blocking->blocks, block);
  band->blocking = band->blocking->lanes > 1 ? band->blocking : nullptr;
  return band->blocking != nullptr;
}

void
band_choose_blocking (struct planner *planner, struct band *band)
{
  struct blocking *blocking = NEW (struct blocking);
  statement_list all = band->group.statements;
  if (band->skewed || try_slant (planner, band))
    return;
  FOR_EACH (scalar, planner->scalars)
    if (is_tally_of (scalar, all, band->group.depth))
      return;
  if (band_parallel_dims (band))
    try_block (planner, band, all, blocking);
  /* In a factorization, most of the space holds one statement alone.  */
  for (int i = 0, whole = blocking->blocks.n; !whole && i < all.n; i++)
    {
      struct unit unit = unit_of (planner, band->group, all.at[i]);
      if (unit.statements.at[0] == all.at[i]
          && unit.depth == statements_depth (all)
          && (unit.statements.n < all.n || !band_parallel_dims (band)))
        try_block (planner, band, unit.statements, blocking);
    }
  band->blocking = blocking->blocks.n ? blocking : nullptr;
}
