/* Pack operands into panels.

   A value that all copies share is the same down a column of cells, and one
   that all lanes share is the same along a row.  Each is computed into the
   worker's scratch area by the first cell that needs it, so nothing is read
   that the source would not read, and later cells find it contiguous and in
   the cache.  */

#include "passes/codegen/panels.h"

struct packer
{
  struct panel_sites *sites;
  struct lanes *lanes;
  struct statement *statement;
  struct level *loop;
  struct ir_map *counters;
  struct span needed;
  ir_block *out;
  bool alone; /* LOOP is the only one in the block.  */
};

/* May the band change the cell that LOAD reads between its packing and a read?
   A block of several copies does not run where one of them would.  */
static bool
is_unsettled (struct ir_expr *load, void *data)
{
  const struct packer *packer = data;
  const struct group *group = &packer->lanes->band->group;
  bool written_before = false, written_after = false;
  if (load->op == IR_LOAD)
    FOR_EACH (arc, packer->sites->gen->plan->planner.arcs)
      if ((arc->from == load->access->ref || arc->to == load->access->ref)
          && statements_have (group->statements, arc->from->statement)
          && statements_have (group->statements, arc->to->statement)
          && pairs_exist (
              pairs_within (isl_map_copy (arc->pairs), group->depth)))
        {
          written_before |= arc->kind == ARC_RAW;
          written_after
              |= arc->kind != ARC_RAW
                 || (packer->lanes->band->blocking->copies == 1
                     && statements_have (packer->lanes->block->statements,
                                         arc->from->statement));
        }
  return written_before && written_after;
}

/* The most values that the counter of LOOP takes in a box.  */
static struct ir_expr *
most_values (const struct packer *packer, int loop)
{
  const struct band *band = packer->lanes->band;
  struct span span
      = set_span (isl_set_copy (packer->statement->place.domain), loop);
  struct ir_expr *length
      = ir_with_const (IR_MAX, ir_binary (IR_SUB, span.end, span.first), 0);
  for (int dim = 0; dim < band->n_dims; dim++)
    if (packer->sites->longest[dim]
        && row_counter (band->rows[dim], packer->statement) == loop)
      length = ir_with_const (IR_MIN, length, packer->sites->longest[dim]);
  return length;
}

/* Where one panel lies, and which of its entries are filled.  */
struct store
{
  struct ir_expr *entries;
  struct ir_expr *state; /* Two words: the first counter, and the end.  */
};

static void
forget_entries (ir_block *out, struct ir_expr *state)
{
  store_field (out, state, 0, ir_number (INT64_MAX));
  store_field (out, state, ir_word->bytes, ir_number (INT64_MAX));
}

static struct store
column_store (const struct packer *packer, struct ir_expr *bytes)
{
  struct generator *gen = packer->sites->gen;
  struct store store
      = { ir_binary (IR_ADD, ir_read (gen->scratch),
                     reserve_bytes (gen, &gen->scratch_bytes, bytes)),
          local_bytes (2 * ir_word->bytes) };
  forget_entries (packer->sites->before_column, store.state);
  return store;
}

/* The first may be shorter than the rest.  */
static struct ir_expr *
cells_before (const struct panel_sites *sites, struct ir_expr *row, int copies)
{
  return ir_with_const (
      IR_DIV,
      ir_with_const (IR_ADD, ir_binary (IR_SUB, row, sites->rows.first),
                     copies - 1),
      copies);
}

/* Each row of cells has a panel of its own, after a line that holds its state.
   Only rows in the statement's own range have any.  */
static struct store
row_store (const struct packer *packer, struct ir_expr *bytes)
{
  enum
  {
    LINE = 64
  };
  const struct panel_sites *sites = packer->sites;
  struct generator *gen = sites->gen;
  const struct blocking *shape = packer->lanes->band->blocking;
  int64_t most_rows = sites->longest[shape->copy_dim] / shape->copies + 1;
  struct ir_expr *stride = new_word (
      &gen->guard,
      ir_with_const (IR_AND, ir_with_const (IR_ADD, bytes, 2 * LINE - 1),
                     -LINE));
  struct ir_expr *area
      = ir_binary (IR_ADD, ir_read (gen->scratch),
                   reserve_bytes (gen, &gen->scratch_bytes,
                                  ir_with_const (IR_MUL, stride, most_rows)));

  struct ir_expr *rows = cells_before (sites, sites->rows.end, shape->copies);
  struct ir_stmt *each
      = ir_add_loop (sites->before_box, ir_new_var (ir_word, nullptr),
                     ir_number (0), rows, 1);
  forget_entries (&each->body,
                  ir_binary (IR_ADD, area,
                             ir_binary (IR_MUL, ir_read (each->var), stride)));
  struct ir_expr *row = cells_before (sites, sites->row, shape->copies);
  struct ir_expr *state = ir_let (
      packer->out, ir_binary (IR_ADD, area, ir_binary (IR_MUL, row, stride)));
  return (struct store){ ir_with_const (IR_ADD, state, LINE), state };
}

static void
add_panel (const struct packer *packer, struct ir_expr *value,
           bool across_copies)
{
  struct panel *panel = NEW (struct panel);
  *panel = (struct panel){ packer->statement, packer->loop->stmt->var, value,
                           across_copies, nullptr };
  int64_t entry = panel_entry_bytes (packer->lanes, panel);
  struct ir_expr *bytes = ir_with_const (
      IR_MUL, most_values (packer, packer->loop->depth - 1), entry);
  struct store store = across_copies ? row_store (packer, bytes)
                                     : column_store (packer, bytes);

  /* The filled entries stay one run, which starts again if it cannot grow.  */
  ir_block *out = packer->out;
  struct ir_expr *first = load_field (ir_word, store.state, 0),
                 *end = load_field (ir_word, store.state, ir_word->bytes);
  struct span needed = packer->needed;
  ir_block *restart
      = &ir_add_if (out,
                    ir_binary (IR_OR, ir_binary (IR_LT, needed.first, first),
                               ir_binary (IR_GT, needed.first, end)))
             ->body;
  store_field (restart, store.state, 0, needed.first);
  store_field (restart, store.state, ir_word->bytes, needed.first);
  panel->origin
      = ir_let (out, ir_binary (IR_ADD, store.entries,
                                ir_with_const (IR_MUL, first, -entry)));

  struct ir_stmt *fill
      = ir_add_loop (out, ir_new_var (ir_word, nullptr), end, needed.end, 1);
  ir_bind (packer->counters, panel->counter, ir_read (fill->var));
  lanes_pack (packer->lanes, panel, packer->counters, &fill->body);
  store_field (out, store.state, ir_word->bytes,
               ir_binary (IR_MAX, end, needed.end));
  PUSH (packer->lanes->panels, panel);
}

/* Is EXPR the same for each run of the packer's loop, and slow to load?  */
static bool
is_reused (const struct packer *packer, struct ir_expr *expr)
{
  const struct ir_stmt *loop = packer->loop->stmt;
  for (const struct level *level = packer->loop->parent;
       level && level->depth > packer->lanes->band->group.depth;
       level = level->parent)
    if (!ir_lookup (packer->counters, level->stmt->var)
        && (ir_mentions (expr, level->stmt->var)
            || ir_mentions (loop->from, level->stmt->var)
            || ir_mentions (loop->to, level->stmt->var)))
      return false;
  struct spot spot = before_first (packer->lanes, packer->statement,
                                   packer->counters, nullptr);
  return isl_set_is_equal (packer->statement->place.domain,
                           packer->loop->domain)
             == isl_bool_true
         && (expr->op != IR_LOAD || !is_contiguous (&spot, expr->access->ref));
}

/* Pack the largest parts of EXPR that copies or lanes share.  */
static void
find_panels (const struct packer *packer, struct ir_expr *expr)
{
  const struct blocking *shape = packer->lanes->band->blocking;
  if (!expr->has_load || !ir_mentions (expr, packer->loop->stmt->var))
    return;
  bool by_lane
      = ir_mentions (expr, lanes_counter (packer->lanes, packer->statement,
                                          shape->vector_dim));
  bool by_copy = ir_mentions (
      expr, lanes_counter (packer->lanes, packer->statement, shape->copy_dim));
  if (by_lane != by_copy && ir_fits_lane (expr->type)
      && (packer->alone || (by_lane && is_reused (packer, expr)))
      && !lanes_reads_scalar (packer->lanes, expr) && !expr_sets_errno (expr)
      && !ir_any (expr, is_unsettled, (void *)packer))
    {
      if (by_lane || packer->sites->longest[shape->copy_dim])
        add_panel (packer, expr, by_copy);
      return;
    }
  for (int i = 0; expr->op != IR_LOAD && i < expr->n_args; i++)
    find_panels (packer, expr->args[i]);
}

void
panels_pack (struct panel_sites *sites, struct lanes *lanes,
             struct statement *statement, struct level *loop,
             struct ir_map *counters, struct span needed, ir_block *out)
{
  struct ir_expr *first = new_word (out, needed.first);
  struct packer packer
      = { sites, lanes,    statement,
          loop,  counters, { first, new_word (out, needed.end) },
          out,   true };
  for (const struct level *level = loop->parent;
       level && level->depth > lanes->band->group.depth; level = level->parent)
    packer.alone &= ir_lookup (counters, level->stmt->var) != nullptr;
  if (statement->stmt->value)
    find_panels (&packer, statement->stmt->value);
}
