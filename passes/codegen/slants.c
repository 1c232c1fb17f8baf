/* Fill a table along diagonals, a strip of rows at a time.

   The cells of a diagonal are independent, and what each needs from above and
   from the left is on the diagonal before.  So a vector holds one cell of each
   row, and its neighbours stay in registers: the left ones as they are, and
   the upper ones after a slide by one lane.  Lane 0 is the strip's last row.
   The triangles at both ends of a strip run as plain loops.  The scheme is
   that of Wozniak, Using Video-Oriented Instructions to Speed up Sequence
   Comparison, 1997.  */

#include "passes/codegen/lanes.h"

/* The registers of one array, by the rows and columns before its cell.  */
struct table
{
  const struct ref *store;
  struct wide *near[2][2];
  bool reads_own;
};

struct strip
{
  struct generator *gen;
  struct lanes lanes;
  int width;
  struct span box[BAND_MAX_DIMS]; /* With one value in each outer dimension. */
  struct ir_expr *last_row;
  VEC (struct table *) tables;
};

static const struct statement *
any_statement (const struct strip *strip)
{
  return strip->lanes.block->statements.at[0];
}

/* The counters of lane 0 at STEP, less so many ROWS and COLUMNS.  */
static struct ir_map *
counters_at (const struct strip *strip, struct ir_expr *step, int rows,
             int columns)
{
  const struct band *band = strip->lanes.band;
  struct ir_map *counters = NEW (struct ir_map);
  for (struct level *level = any_statement (strip)->place.level; level;
       level = level->parent)
    {
      int dim = level->depth - 1 - band->group.depth;
      ir_bind (counters, level->stmt->var,
               dim < 0 ? ir_read (level->stmt->var)
               : dim == band->n_dims - 1
                   ? ir_with_const (IR_SUB, step, columns)
               : dim == band->n_dims - 2
                   ? ir_with_const (IR_SUB, strip->last_row, rows)
                   : strip->box[dim].first);
    }
  return counters;
}

static void
add_table (struct strip *strip, const struct ref *store)
{
  struct table *table = NEW (struct table);
  table->store = store;
  for (int corner = 0; corner < 4; corner++)
    table->near[corner >> 1][corner & 1]
        = lanes_add_wide (&strip->lanes, store->type);
  FOR_EACH (ref, store->array->refs)
    {
      int rows, columns;
      if (!statements_have (strip->lanes.block->statements, ref->statement)
          || !slant_distance (store, ref, &rows, &columns))
        continue;
      table->reads_own |= !ref->is_write && !rows && !columns;
      table->near[rows][columns]->store = ref;
    }
  table->near[0][0]->store = (struct ref *)store;
  PUSH (strip->tables, table);
}

static void
copy_wide (const struct strip *strip, struct wide *to, const struct wide *from,
           ir_block *out)
{
  for (int i = 0; i < strip->lanes.band->blocking->vectors; i++)
    ir_add_assign (out, to->parts[i], ir_read (from->parts[i]));
}

static void
load_neighbours (struct strip *strip, struct table *table,
                 struct ir_expr *step, ir_block *out)
{
  for (int rows = 0; rows <= 1; rows++)
    {
      lanes_transfer (&strip->lanes, table->near[0][0],
                      counters_at (strip, step, rows, 1), false, out);
      copy_wide (strip, table->near[rows][1], table->near[0][0], out);
    }
}

static void
slide_down (struct strip *strip, struct table *table, struct ir_expr *step,
            ir_block *out)
{
  const struct ir_stmt *store = table->store->stmt;
  struct ir_expr *address
      = ir_substitute (store->address, counters_at (strip, step, strip->width,
                                                    1 - strip->width));
  struct ir_expr *next
      = broadcast (&(struct spot){ .lanes = &strip->lanes },
                   ir_load (table->store->type, store->access, address));
  int picks[MAX_LANES];
  for (int lane = 0; lane < MAX_LANES; lane++)
    picks[lane] = lane + 1;
  for (int i = strip->lanes.band->blocking->vectors; i-- > 0;)
    {
      struct ir_expr *left = ir_read (table->near[0][1]->parts[i]);
      ir_add_assign (out, table->near[1][0]->parts[i],
                     shuffle (left, next, picks));
      next = left;
    }
}

static void
add_step (struct strip *strip, struct ir_expr *step, ir_block *out)
{
  struct ir_map *counters = counters_at (strip, step, 0, 0);
  FOR_EACH (table, strip->tables)
    {
      slide_down (strip, table, step, out);
      if (table->reads_own)
        lanes_transfer (&strip->lanes, table->near[0][0], counters, false,
                        out);
    }
  FOR_EACH (statement, strip->lanes.block->statements)
    lanes_statement (&strip->lanes, statement, counters, out);
  FOR_EACH (table, strip->tables)
    {
      lanes_transfer (&strip->lanes, table->near[0][0], counters, true, out);
      for (int rows = 0; rows <= 1; rows++)
        copy_wide (strip, table->near[rows][1], table->near[rows][0], out);
    }
}

/* Each lane keeps a part of TALLY from BEFORE until AFTER.  */
static void
spread_tally (struct strip *strip, const struct copy *tally, ir_block *before,
              ir_block *after)
{
  struct spot spot = before_first (&strip->lanes, nullptr, nullptr, before);
  struct ir_expr *total = ir_read (tally->var);
  while (next_spot (&spot, 1))
    {
      struct ir_var *part
          = part_of (&spot, find_wide (&strip->lanes, tally->var, nullptr));
      struct ir_expr *start = copy_start (tally, total);
      if (start->type == ir_bool)
        start = ir_unary (IR_NEG, ir_convert (part->type->element, start));
      ir_add_assign (before, part, broadcast (&spot, start));
      for (int lane = 0; lane < part->type->lanes; lane++)
        ir_add_assign (
            after, tally->var,
            copy_fold (
                tally, total,
                ir_convert (total->type, lane_of (ir_read (part), lane))));
    }
}

static void
add_vectors (struct strip *strip, struct span steps, ir_block *out)
{
  const struct band *band = strip->lanes.band;
  statement_list statements = band->group.statements;
  FOR_EACH (array, strip->gen->model->arrays)
    if (first_store (array, statements))
      add_table (strip, first_store (array, statements));
  FOR_EACH (statement, statements)
    FOR_EACH_STMT (stmt, ir_only (statement->stmt))
      if (stmt->var && !find_wide (&strip->lanes, stmt->var, nullptr))
        lanes_add_wide (&strip->lanes, stmt->var->type)->var = stmt->var;

  ir_block body = {}, after = {};
  struct ir_var *step = ir_new_var (ir_word, nullptr);
  add_step (strip, ir_read (step), &body);
  FOR_EACH (table, strip->tables)
    load_neighbours (strip, table, steps.first, out);
  FOR_EACH (scalar, strip->gen->plan->planner.scalars)
    if (is_tally_of (scalar, statements, band->group.depth))
      spread_tally (strip, scalar->tally, out, &after);
  lanes_finish (strip->gen, &strip->lanes, out, &after);
  ir_add_loop (out, step, steps.first, steps.end, 1)->body = body;
  ir_add_block (out, after);
}

/* The steps at which every lane is in the box, and every cell that the
   registers hold is one that the loops write.  The domain is convex, so
   corners decide.  */
static struct span
find_steps (const struct strip *strip, ir_block *out)
{
  struct model *model = strip->gen->model;
  const struct band *band = strip->lanes.band;
  const struct statement *statement = any_statement (strip);
  int column = place_depth (&statement->place) - 1, far = strip->width - 1;
  struct span lane[BAND_MAX_DIMS];
  for (int dim = 0; dim < BAND_MAX_DIMS; dim++)
    lane[dim] = dim == band->n_dims - 2
                    ? (struct span){ strip->last_row, nullptr }
                    : strip->box[dim];
  isl_set *steps = isl_set_intersect (
      boxed_domain (model, band, statement, lane),
      set_shifted (
          set_shifted (boxed_domain (model, band, statement, strip->box),
                       column, far),
          column - 1, -far));
  const int corners[][2] = { { 0, -1 },
                             { -1, -1 },
                             { -far - 1, far - 1 },
                             { -far - 1, far },
                             { -far, far - 1 } };
  for (size_t i = 0; i < sizeof corners / sizeof *corners; i++)
    steps = isl_set_intersect (
        steps,
        set_shifted (set_shifted (isl_set_copy (statement->place.domain),
                                  column, corners[i][1]),
                     column - 1, corners[i][0]));
  struct span span
      = set_exact_span (isl_set_remove_redundancies (steps), column);
  span.first = new_word (out, span.first);
  span.end = new_word (out, span.end);
  return span;
}

/* Append the plain loops for the rows from FIRST on: left of STEPS, or else to
   their right if AFTER.  */
static void
add_triangle (const struct strip *strip, struct ir_expr *first,
              struct span steps, struct ir_expr *after, ir_block *out)
{
  const struct band *band = strip->lanes.band;
  int rows = band->n_dims - 2, columns = band->n_dims - 1;
  struct ir_stmt *loop = ir_add_loop (
      out, ir_new_var (ir_word, nullptr), first,
      ir_binary (IR_MIN, ir_with_const (IR_ADD, first, strip->width),
                 strip->box[rows].end),
      1);
  struct ir_expr *lane
      = ir_binary (IR_SUB, strip->last_row, ir_read (loop->var)),
      *any = ir_binary (IR_LT, steps.first, steps.end);
  struct span whole = strip->box[columns], box[BAND_MAX_DIMS];
  for (int dim = 0; dim < BAND_MAX_DIMS; dim++)
    box[dim] = strip->box[dim];
  box[rows] = (struct span){ ir_read (loop->var), nullptr };
  struct ir_expr *left
      = ir_select (any, ir_binary (IR_ADD, steps.first, lane), whole.end),
      *right = ir_select (any, ir_binary (IR_ADD, steps.end, lane), whole.end);
  box[columns].first
      = new_word (&loop->body, ir_select (after, right, whole.first));
  box[columns].end
      = new_word (&loop->body, ir_select (after, whole.end, left));
  generate_loops (strip->gen->model, band->order,
                  boxed_domains (strip->gen->model, band, box), nullptr,
                  nullptr, &loop->body);
}

void
generate_slants (struct generator *gen, const struct band *band,
                 const struct span *box, ir_block *out)
{
  const struct blocking *shape = band->blocking;
  struct strip strip
      = { .gen = gen,
          .lanes = { .band = band, .block = shape->blocks.at[0] },
          .width = shape->lanes * shape->vectors };
  int rows = band->n_dims - 2;
  struct ir_expr *first = nullptr;
  for (int dim = 0; dim <= rows; dim++)
    {
      struct ir_stmt *loop
          = ir_add_loop (out, ir_new_var (ir_word, nullptr), box[dim].first,
                         box[dim].end, dim == rows ? strip.width : 1);
      first = ir_read (loop->var);
      strip.box[dim]
          = dim == rows ? box[dim] : (struct span){ first, nullptr };
      out = &loop->body;
    }
  strip.box[rows + 1] = box[rows + 1];
  strip.last_row
      = new_word (out, ir_with_const (IR_ADD, first, strip.width - 1));
  struct span steps = find_steps (&strip, out);
  struct ir_expr *whole = ir_binary (IR_LT, strip.last_row, box[rows].end);
  steps.end = new_word (out, ir_select (whole, steps.end, steps.first));

  /* Both triangles share one copy of the loops.  */
  struct ir_stmt *ends = ir_add_loop (out, ir_new_var (ir_word, nullptr),
                                      ir_number (0), ir_number (2), 1);
  struct ir_expr *after = ir_with_const (IR_NE, ir_read (ends->var), 0);
  add_vectors (
      &strip, steps,
      &ir_add_if (&ends->body,
                  ir_binary (IR_AND, after,
                             ir_binary (IR_LT, steps.first, steps.end)))
           ->body);
  add_triangle (&strip, first, steps, after, &ends->body);
}
