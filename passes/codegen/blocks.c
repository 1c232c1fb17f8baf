/* Walk a box of a band in register tiles.

   A band may be cut anywhere, so the box is cut into cells of one block's
   width and height.  A cell runs as vectors along as much of its length as has
   work for every lane, no other statement and no dependence between lanes. The
   rest of it, such as an edge or the diagonal of a factorization, runs as the
   plain loops for a smaller box:

       for (v ...)
       for (u ...)
         plain (u, v, k < first)
         vectors (u, v, first <= k < end)
         plain (u, v, end <= k)

   Along a parallel dimension there need be no edge: the first cell computes
   some lanes of the second too, from the same values, and drops them.  */

#include "passes/codegen/panels.h"

#include <isl/space.h>
#include <isl/val.h>

enum
{
  MIN_DEPTH = 3
};

struct walk
{
  struct model *model;
  const struct band *band;
  const struct blocking *shape;
  struct span cell[BAND_MAX_DIMS];  /* Clipped to the box.  */
  struct span whole[BAND_MAX_DIMS]; /* The same where it is not clipped.  */
  struct span lane[BAND_MAX_DIMS];  /* Its first lane.  */
  struct panel_sites sites;
  /* The first cell along a dimension may overlap the second, so that the last
     is whole.  Then these count what is its own.  */
  bool overlaps;
  struct ir_expr *own[BAND_MAX_DIMS];
  ir_block *after_box;
  /* The box is too low or too shallow for blocks, so each cell is as wide as
     it, and runs as plain loops.  */
  struct ir_expr *flat;
};

static int
length_of (const struct blocking *shape, int dim)
{
  return dim == shape->vector_dim ? shape->lanes * shape->vectors
         : dim == shape->copy_dim ? shape->copies
                                  : 1;
}

/* The iterations of the first lane that all other lanes have too.  The domain
   is convex, so the corners of the cell decide.  */
static __isl_give isl_set *
common_iterations (const struct walk *walk, const struct statement *statement,
                   const struct span *lane)
{
  isl_set *common = isl_set_copy (statement->place.domain);
  for (int dim = 0; dim < walk->band->n_dims; dim++)
    if (length_of (walk->shape, dim) > 1)
      common = isl_set_intersect (
          common, set_shifted (isl_set_copy (common),
                               row_counter (walk->band->rows[dim], statement),
                               length_of (walk->shape, dim) - 1));
  return isl_set_remove_redundancies (isl_set_intersect (
      common, boxed_domain (walk->model, walk->band, statement, lane)));
}

static isl_set **
block_domains (const struct walk *walk, const struct block *block,
               const struct span *lane)
{
  isl_set **domains = NEW_ARRAY (isl_set *, walk->model->statements.n);
  FOR_EACH (statement, block->statements)
    domains[statement->id] = common_iterations (walk, statement, lane);
  return domains;
}

static __isl_give isl_set *
in_cell (const struct walk *walk, const struct statement *statement)
{
  return boxed_domain (walk->model, walk->band, statement, walk->whole);
}

/* The iterations in the cell, moved to its first lane, that BLOCK would
   miss.  */
static __isl_give isl_set *
missed_iterations (const struct walk *walk, const struct block *block,
                   const struct statement *statement)
{
  isl_set *all = in_cell (walk, statement);
  if (!statements_have (block->statements, statement))
    return all;
  for (int dim = 0; dim < walk->band->n_dims; dim++)
    if (length_of (walk->shape, dim) > 1)
      {
        isl_pw_aff *row = isl_pw_aff_from_aff (
            isl_aff_copy (walk->band->rows[dim][statement->id]));
        all = isl_set_eliminate (
            all, isl_dim_set,
            (unsigned)row_counter (walk->band->rows[dim], statement), 1);
        all = isl_set_intersect (
            all, isl_pw_aff_eq_set (
                     row, model_aff (walk->model, walk->lane[dim].first,
                                     place_depth (&statement->place))));
      }
  return isl_set_subtract (all,
                           common_iterations (walk, statement, walk->lane));
}

static __isl_give isl_set *
add_pairs (const struct walk *walk, __isl_take isl_set *bad,
           __isl_take isl_map *pairs, const struct statement *from,
           const struct statement *to)
{
  pairs = isl_map_intersect_range (
      isl_map_intersect_domain (pairs, in_cell (walk, from)),
      in_cell (walk, to));
  return isl_set_union (bad, isl_map_params (pairs));
}

/* Add where another access meets the cell that WIDE keeps in registers.  */
static __isl_give isl_set *
add_aliases (const struct walk *walk, __isl_take isl_set *bad,
             const struct block *block, const struct wide *wide)
{
  FOR_EACH (statement, block->statements)
    FOR_EACH (ref, statement->refs)
      if (ref->array == wide->store->array
          && (ref->type != wide->store->type
              || !poly_equal (ref->offset, wide->store->offset)))
        {
          isl_map *conflict = refs_conflict (walk->model, wide->store, ref);
          if (conflict)
            bad = add_pairs (walk, bad, conflict, wide->store->statement,
                             statement);
        }
  return bad;
}

/* Whether the cell can run as LANES' block.  */
static struct ir_expr *
block_fits (const struct walk *walk, const struct lanes *lanes)
{
  const struct block *block = lanes->block;
  isl_set *bad = isl_set_empty (isl_space_params_alloc (walk->model->ctx, 0));
  isl_set *busy
      = isl_set_universe (isl_space_params_alloc (walk->model->ctx, 0));
  FOR_EACH (statement, walk->band->group.statements)
    bad = isl_set_union (
        bad, isl_set_params (missed_iterations (walk, block, statement)));
  FOR_EACH (edge, group_restrict (walk->band->group, block->statements).edges)
    for (int dim = 0; dim < walk->band->n_dims; dim++)
      if (length_of (walk->shape, dim) > 1 && !walk->band->parallel[dim])
        bad = add_pairs (walk, bad,
                         edge_pairs (edge, walk->band->rows[dim], 1),
                         edge->from, edge->to);

  FOR_EACH (border, lanes->borders)
    bad = isl_set_union (bad, isl_set_params (isl_set_intersect (
                                  border_iterations (walk->model, border),
                                  in_cell (walk, border->ref->statement))));

  /* What is loaded ahead of a statement is there only if that runs.  */
  FOR_EACH (wide, lanes->wides)
    if (wide->store)
      {
        bad = add_aliases (walk, bad, block, wide);
        busy = isl_set_intersect (
            busy, isl_set_params (common_iterations (
                      walk, wide->store->statement, walk->lane)));
      }
  FOR_EACH (panel, lanes->panels)
    busy = isl_set_intersect (busy, isl_set_params (common_iterations (
                                        walk, panel->statement, walk->lane)));
  bad = isl_set_coalesce (
      isl_set_gist (isl_set_coalesce (bad), isl_set_copy (busy)));
  struct ir_expr *has_work = generate_test (busy);
  return ir_binary (IR_AND, has_work, ir_unary (IR_NOT, generate_test (bad)));
}

/* Bind those counters of STATEMENT that do not change within a block.  Returns
   how many do, and sets *LOOSE to the innermost of them.  */
static int
fixed_counters (const struct walk *walk, const struct statement *statement,
                struct ir_map *counters, struct level **loose)
{
  for (int dim = 0; dim < walk->band->n_dims; dim++)
    if (!(walk->shape->serial >> dim & 1))
      {
        isl_val *shift
            = isl_aff_get_constant_val (walk->band->rows[dim][statement->id]);
        struct level *level = band_level (walk->band, statement, dim);
        ir_bind (counters, level->stmt->var,
                 ir_with_const (IR_SUB, walk->lane[dim].first,
                                shift ? isl_val_get_num_si (shift) : 0));
        isl_val_free (shift);
      }
  int n = 0;
  for (struct level *level = statement->place.level;
       level && level->depth > walk->band->group.depth; level = level->parent)
    if (!ir_lookup (counters, level->stmt->var) && n++ == 0)
      *loose = level;
  return n;
}

/* Does STORE write the same cell throughout a block, and in a loop if
   LOOPS?  */
static bool
stays_put (const struct band *band, const struct ref *store, bool loops)
{
  const struct statement *statement = store->statement;
  for (struct level *level = statement->place.level;
       level && level->depth > band->group.depth; level = level->parent)
    {
      bool fixed = false;
      for (int dim = 0; dim < band->n_dims; dim++)
        fixed |= row_counter (band->rows[dim], statement) + 1 == level->depth
                 && !(band->blocking->serial >> dim & 1);
      if (!fixed && ref_mentions (store, level->stmt->var))
        return false;
      loops &= fixed;
    }
  return !loops;
}

/* Is the cell of STORE kept in registers?  That also spares the arms of a
   branch their own stores.  */
static bool
is_held (const struct band *band, const struct ref *store)
{
  return stays_put (band, store,
                    store->exact || !ref_is_surely_written (store));
}

/* Can a cell drop some lanes?  Each store must be made once, at its end.  */
static bool
can_drop_lanes (const struct band *band, const struct block *block)
{
  FOR_EACH (statement, block->statements)
    FOR_EACH (store, statement->refs)
      {
        if (!store->is_write)
          continue;
        bool held = false, reread = !store->exact;
        FOR_EACH (other, store->array->refs)
          if (other->statement
              && statements_have (block->statements, other->statement))
            {
              bool same = other->type == store->type
                          && poly_equal (other->offset, store->offset);
              held |= same && other->is_write && is_held (band, other);
              reread |= !other->is_write && other->order > store->order;
            }
        if (!held && (reread || !stays_put (band, store, false)))
          return false;
      }
  return true;
}

static void
choose_registers (const struct walk *walk, struct lanes *lanes)
{
  FOR_EACH (statement, lanes->block->statements)
    FOR_EACH_STMT (stmt, ir_only (statement->stmt))
      {
        if (stmt->var && !find_wide (lanes, stmt->var, nullptr))
          lanes_add_wide (lanes, stmt->var->type)->var = stmt->var;
        if (stmt->kind == IR_STORE && is_held (walk->band, stmt->access->ref)
            && !find_wide (lanes, nullptr, stmt->access->ref))
          lanes_add_wide (lanes, stmt->value->type)->store = stmt->access->ref;
      }
}

static void
transfer_registers (const struct walk *walk, struct lanes *lanes, bool store,
                    ir_block *out)
{
  FOR_EACH (wide, lanes->wides)
    if (wide->store)
      {
        struct ir_map counters = {};
        struct level *loose;
        fixed_counters (walk, wide->store->statement, &counters, &loose);
        lanes_transfer (lanes, wide, &counters, store, out);
      }
}

static void
pack_operands (struct walk *walk, struct lanes *lanes, ir_block *out)
{
  FOR_EACH (statement, lanes->block->statements)
    {
      struct ir_map counters = {};
      struct level *loop = nullptr;
      int loose = fixed_counters (walk, statement, &counters, &loop);
      if (loose > (walk->shape->copies == 1))
        panels_pack (&walk->sites, lanes, statement, loop, &counters,
                     set_span (common_iterations (walk, statement, walk->lane),
                               loop->depth - 1),
                     out);
    }
}

/* Lanes that are dropped have not run what lies before the vectors, and must
   not compute from other values than they will.  */
static struct ir_expr *
starts_alike (const struct walk *walk)
{
  int serial = walk->shape->serial_dim;
  struct ir_expr *whole = ir_const (ir_bool, true);
  for (int dim = 0; dim < walk->band->n_dims; dim++)
    if (walk->own[dim])
      whole = ir_binary (
          IR_AND, whole,
          ir_with_const (IR_EQ, walk->own[dim], length_of (walk->shape, dim)));
  return ir_binary (
      IR_OR, whole,
      ir_binary (IR_EQ, walk->lane[serial].first, walk->cell[serial].first));
}

/* End the vectors where the cell first has work for STATEMENT, as the column
   of an elimination has at its pivot.  */
static void
stop_short_of (const struct walk *walk, const struct statement *statement,
               ir_block *out)
{
  int serial = walk->shape->serial_dim;
  struct ir_expr *end = walk->lane[serial].end;
  isl_set **domains = NEW_ARRAY (isl_set *, walk->model->statements.n);
  domains[statement->id] = in_cell (walk, statement);
  out = &ir_add_if (out,
                    generate_test (isl_set_params (in_cell (walk, statement))))
             ->body;
  ir_add_assign (
      out, end->var,
      ir_binary (
          IR_MIN, end,
          row_span (walk->model, walk->band->rows[serial], domains).first));
}

/* Append to OUT the test for BLOCK, which sets CHOICE to NUMBER, and to RUN
   the block itself.  */
static void
add_block (struct walk *walk, const struct block *block,
           struct ir_expr *choice, int number, ir_block *out, ir_block *run)
{
  int serial = walk->shape->serial_dim;
  out = &ir_add_if (out, ir_with_const (IR_EQ, choice, 0))->body;
  if (serial >= 0)
    {
      struct span along[BAND_MAX_DIMS];
      for (int dim = 0; dim < BAND_MAX_DIMS; dim++)
        along[dim] = dim == serial ? walk->cell[dim] : walk->lane[dim];
      struct span span = row_span (walk->model, walk->band->rows[serial],
                                   block_domains (walk, block, along));
      ir_add_assign (out, walk->lane[serial].first->var,
                     ir_binary (IR_MAX, span.first, walk->cell[serial].first));
      ir_add_assign (out, walk->lane[serial].end->var,
                     ir_binary (IR_MIN, span.end, walk->cell[serial].end));
      FOR_EACH (other, walk->band->group.statements)
        if (!statements_have (block->statements, other))
          stop_short_of (walk, other, out);
      out = &ir_add_if (out,
                        ir_binary (IR_AND,
                                   ir_binary (IR_LT, walk->lane[serial].first,
                                              walk->lane[serial].end),
                                   starts_alike (walk)))
                 ->body;
    }

  const struct blocking *shape = walk->shape;
  struct lanes lanes
      = { .band = walk->band,
          .block = block,
          .own_lanes = walk->own[shape->vector_dim],
          .own_copies
          = shape->copy_dim < 0 ? nullptr : walk->own[shape->copy_dim] };
  run = &ir_add_if (run, ir_with_const (IR_EQ, choice, number))->body;
  choose_registers (walk, &lanes);
  lanes_find_borders (&lanes);
  pack_operands (walk, &lanes, run);
  transfer_registers (walk, &lanes, false, run);
  ir_block tile = {};
  generate_loops (walk->model, block->order,
                  block_domains (walk, block, walk->lane), lanes_statement,
                  &lanes, &tile);
  FOR_EACH_STMT (stmt, tile)
    stmt->hot = stmt->kind == IR_LOOP && stmt->to
                && !ir_has_kind (stmt->body, IR_LOOP);
  ir_add_block (run, tile);
  lanes_finish (walk->sites.gen, &lanes, walk->sites.before_box,
                walk->after_box);
  transfer_registers (walk, &lanes, true, run);
  ir_add_assign (&ir_add_if (out, block_fits (walk, &lanes))->body,
                 choice->var, ir_number (number));
}

/* Append the plain loops for what RUN, which CHOICE selects, leaves of the
   cell, and RUN in its place among them.  */
static void
add_remainder (const struct walk *walk, struct ir_expr *choice, ir_block run,
               ir_block *out)
{
  int serial = walk->shape->serial_dim;
  struct span box[BAND_MAX_DIMS];
  for (int dim = 0; dim < BAND_MAX_DIMS; dim++)
    box[dim] = walk->cell[dim];
  struct ir_expr *plain = ir_with_const (IR_EQ, choice, 0);
  if (serial >= 0)
    {
      /* Both ends share one copy of the loops.  */
      struct span length = walk->cell[serial], vectors = walk->lane[serial];
      struct ir_stmt *ends = ir_add_loop (out, ir_new_var (ir_word, nullptr),
                                          ir_number (0), ir_number (2), 1);
      struct ir_expr *after = ir_with_const (IR_NE, ir_read (ends->var), 0);
      out = &ends->body;
      ir_add_if (out, after)->body = run;
      box[serial].first = new_word (
          out, ir_select (after, ir_select (plain, length.first, vectors.end),
                          length.first));
      box[serial].end = new_word (
          out, ir_select (after, length.end,
                          ir_select (plain, length.first, vectors.first)));
      plain = ir_binary (IR_LT, box[serial].first, box[serial].end);
    }
  else
    ir_add_block (out, run);
  generate_loops (walk->model, walk->band->order,
                  boxed_domains (walk->model, walk->band, box), nullptr,
                  nullptr, &ir_add_if (out, plain)->body);
}

/* How far the first cell overlaps the second.  */
static struct ir_expr *
overlap_of (struct span range, int length)
{
  struct ir_expr *n = ir_binary (IR_SUB, range.end, range.first);
  return ir_select (ir_with_const (IR_GT, n, length),
                    ir_with_const (IR_FLOOR_MOD, ir_unary (IR_NEG, n), length),
                    ir_number (0));
}

/* Append to *OUT a loop over the cells along DIM, and move *OUT into it.
   Returns whether a cell is whole in that dimension.  */
static struct ir_expr *
open_loop (struct walk *walk, const struct span *box, int dim, ir_block **out)
{
  int length = length_of (walk->shape, dim);
  /* Dropped lanes must not read rows that their own column has yet to do.  */
  int rows = walk->shape->copy_dim;
  bool overlaps = length > 1 && walk->overlaps && walk->band->parallel[dim]
                  && (rows < 0 || walk->band->parallel[rows]);
  struct ir_expr *from = box[dim].first;
  if (overlaps)
    from = ir_binary (IR_SUB, from, overlap_of (box[dim], length));
  struct ir_expr *flat = dim == walk->shape->vector_dim
                             ? walk->flat
                             : ir_const (ir_bool, false);
  struct ir_stmt *loop = ir_add_loop (
      *out, ir_new_var (ir_word, nullptr), from,
      ir_select (
          flat,
          ir_binary (IR_MIN, ir_with_const (IR_ADD, from, 1), box[dim].end),
          box[dim].end),
      length);
  *out = &loop->body;
  struct ir_expr *at
      = ir_read (loop->var),
      *first = overlaps
                   ? new_word (*out, ir_binary (IR_MAX, at, box[dim].first))
                   : at,
      *end = ir_with_const (IR_ADD, first, length);
  walk->cell[dim] = walk->whole[dim] = walk->lane[dim]
      = (struct span){ first, nullptr };
  if (length == 1)
    return ir_const (ir_bool, true);
  walk->whole[dim].end = end;
  walk->cell[dim].end = new_word (
      *out, ir_select (flat, box[dim].end,
                       ir_binary (IR_MIN, ir_with_const (IR_ADD, at, length),
                                  box[dim].end)));
  if (overlaps)
    walk->own[dim]
        = new_word (*out, ir_binary (IR_SUB, walk->cell[dim].end, first));
  return ir_binary (IR_AND, ir_unary (IR_NOT, flat),
                    ir_binary (IR_LE, end, box[dim].end));
}

static struct ir_expr *
is_shorter (const struct span *box, int dim, int length)
{
  return dim < 0
             ? ir_const (ir_bool, false)
             : ir_with_const (IR_LT,
                              ir_binary (IR_SUB, box[dim].end, box[dim].first),
                              length);
}

void
generate_blocks (struct generator *gen, const struct band *band,
                 const struct span *box, const int64_t *longest, ir_block *out)
{
  const struct blocking *shape = band->blocking;
  struct walk walk = {
    .model = gen->model, .band = band, .shape = shape, .overlaps = true
  };
  walk.flat
      = ir_binary (IR_OR, is_shorter (box, shape->copy_dim, shape->copies),
                   is_shorter (box, shape->serial_dim, MIN_DEPTH));
  FOR_EACH (block, shape->blocks)
    walk.overlaps &= can_drop_lanes (band, block);
  for (int dim = 0; dim < band->n_dims; dim++)
    if (shape->serial >> dim & 1)
      walk.cell[dim] = walk.whole[dim] = walk.lane[dim] = box[dim];
    else if (dim != shape->vector_dim && dim != shape->copy_dim)
      open_loop (&walk, box, dim, &out);
  if (shape->serial_dim >= 0)
    {
      struct ir_expr *first = new_word (out, ir_number (0));
      walk.whole[shape->serial_dim] = walk.lane[shape->serial_dim]
          = (struct span){ first, new_word (out, ir_number (0)) };
    }

  walk.sites = (struct panel_sites){
    .gen = gen,
    .longest = longest,
    .before_box = &ir_add_if (out, ir_const (ir_bool, true))->body
  };
  ir_block *around = out;
  struct ir_expr *whole = open_loop (&walk, box, shape->vector_dim, &out);
  walk.after_box = &ir_add_if (around, ir_const (ir_bool, true))->body;
  walk.sites.before_column = &ir_add_if (out, ir_const (ir_bool, true))->body;
  if (shape->copy_dim >= 0)
    {
      whole = ir_binary (IR_AND, whole,
                         open_loop (&walk, box, shape->copy_dim, &out));
      walk.sites.rows = box[shape->copy_dim];
      walk.sites.row = walk.lane[shape->copy_dim].first;
    }

  struct ir_expr *choice = new_word (out, ir_number (0));
  ir_block *tests = &ir_add_if (out, whole)->body, run = {};
  for (int i = 0; i < shape->blocks.n; i++)
    add_block (&walk, shape->blocks.at[i], choice, i + 1, tests, &run);
  add_remainder (&walk, choice, run, out);
}
