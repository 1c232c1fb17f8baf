/* Run on threads a loop that carries only WAR arcs.

   In "a[i] = f (a[i + 2])" each load sees the value from before the loop, and
   only the last two iterations of a chunk read what the next chunk overwrites.
   So the driver makes those loads before any chunk starts, and the last
   iterations of each chunk use what it saved.  */

#include "passes/methods/borders.h"

enum
{
  MAX_CHUNKS = 128,
  /* A chunk is this many times as long as its border.  */
  LENGTH_PER_BORDER = 32,
  FORCED_LENGTH_PER_BORDER = 2,
  QUANTUM = 16,
  CELL_BYTES = 16
};

struct search
{
  const struct ref *ref;
  struct ir_expr *load;
};

static bool
find_load (struct ir_expr *expr, void *data)
{
  struct search *search = data;
  if (expr->op == IR_LOAD && expr->access->ref == search->ref)
    search->load = expr;
  return search->load != nullptr;
}

/* Can ARC exist once the guard has passed?  */
static bool
is_possible (const struct subject *subject, const struct arc *arc)
{
  return pairs_exist (isl_map_intersect_params (
      isl_map_copy (arc->pairs), isl_set_copy (subject->model->context)));
}

/* The load of REF, if every iteration makes it and none sees a new value.  */
static struct ir_expr *
early_load (const struct subject *subject, const struct ref *ref)
{
  FOR_EACH (arc, subject->plan->planner.arcs)
    if (arc->kind == ARC_RAW && arc->to == ref && arc->common
        && is_possible (subject, arc))
      return nullptr;
  struct search search = { ref, nullptr };
  if (!ref->exact || ref->array->table || ref->place.level != subject->level
      || ref->type->bytes > CELL_BYTES || ref->type->kind == IR_BYTES
      || isl_set_is_equal (ref->place.domain, subject->level->domain)
             != isl_bool_true)
    return nullptr;
  ir_any_in_block (subject->loop->body, find_load, &search);
  return search.load;
}

static int
index_of (const struct borders *borders, const struct ref *ref)
{
  for (int i = 0; i < borders->loads.n; i++)
    if (borders->loads.at[i]->access->ref == ref)
      return i;
  return -1;
}

struct borders *
borders_find (const struct subject *subject)
{
  const struct carried *carried = subject->carried;
  if (carried->scalars.n || !subject_copies_are_exact (subject))
    return nullptr;
  arc_list arcs = {};
  FOR_EACH (arc, carried->arcs)
    if (arc->kind == ARC_WAR)
      PUSH (arcs, arc);
    else if (is_possible (subject, arc))
      return nullptr;
  if (!arcs.n)
    return nullptr;
  struct borders *borders = NEW (struct borders);
  *borders = (struct borders){ .subject = subject, .reach = ir_number (1) };
  FOR_EACH (arc, arcs)
    {
      struct ir_expr *load = early_load (subject, arc->from);
      if (!load)
        return nullptr;
      if (index_of (borders, arc->from) < 0)
        PUSH (borders->loads, load);
      isl_set *distances = isl_map_deltas (arc_iterations (arc));
      borders->reach
          = ir_binary (IR_MAX, borders->reach,
                       generate_value (isl_set_dim_max (distances, 0)));
    }
  return borders;
}

static struct ir_expr *
least_length (const struct borders *borders)
{
  return ir_with_const (IR_MUL, borders->reach,
                        subject_is_forced (borders->subject)
                            ? FORCED_LENGTH_PER_BORDER
                            : LENGTH_PER_BORDER);
}

struct ir_expr *
borders_fit (const struct borders *borders)
{
  return ir_binary (IR_LE, ir_with_const (IR_MUL, least_length (borders), 2),
                    borders->subject->loop->to);
}

struct cutting
{
  const struct borders *borders;
  struct ir_expr *trips, *reach, *length, *saved;
  struct ir_expr *chunk; /* The one whose border is in hand.  */
};

/* The end of the chunk in hand, and where its border starts.  The last chunk
   has none.  */
static struct span
border_of (const struct cutting *cutting, ir_block *out)
{
  struct ir_expr *limit = ir_binary (
      IR_MUL, ir_with_const (IR_ADD, cutting->chunk, 1), cutting->length);
  struct ir_expr *first
      = ir_select (ir_binary (IR_LT, limit, cutting->trips),
                   ir_binary (IR_SUB, limit, cutting->reach), cutting->trips);
  return (struct span){ new_word (out, first),
                        new_word (out,
                                  ir_binary (IR_MIN, limit, cutting->trips)) };
}

/* Where the present iteration of a border keeps the value of LOAD.  */
static struct ir_expr *
saved_cell (const struct cutting *cutting, const struct ir_expr *load)
{
  const struct borders *borders = cutting->borders;
  struct ir_expr *skipped
      = ir_binary (IR_MUL, ir_with_const (IR_ADD, cutting->chunk, 1),
                   ir_binary (IR_SUB, cutting->length, cutting->reach));
  struct ir_expr *row
      = ir_binary (IR_SUB, ir_read (borders->subject->loop->var), skipped);
  struct ir_expr *cell
      = ir_with_const (IR_ADD, ir_with_const (IR_MUL, row, borders->loads.n),
                       index_of (borders, load->access->ref));
  return ir_binary (IR_ADD, cutting->saved,
                    ir_with_const (IR_MUL, cell, CELL_BYTES));
}

static struct ir_expr *
use_saved (struct ir_expr *expr, void *data)
{
  const struct cutting *cutting = data;
  return expr->op == IR_LOAD
                 && index_of (cutting->borders, expr->access->ref) >= 0
             ? load_field (expr->type, saved_cell (cutting, expr), 0)
             : expr;
}

static void
save_borders (struct cutting cutting, struct ir_expr *n_chunks, ir_block *out)
{
  struct ir_stmt *chunks = ir_add_loop (out, ir_new_var (ir_word, nullptr),
                                        ir_number (0), n_chunks, 1);
  cutting.chunk = ir_read (chunks->var);
  ir_block body = {};
  FOR_EACH (load, cutting.borders->loads)
    store_field (&body, saved_cell (&cutting, load), 0, load);
  add_iterations (cutting.borders->subject->loop,
                  border_of (&cutting, &chunks->body), body, &chunks->body);
}

/* Chunks that run together need only the last of their borders.  */
static void
write_tile (struct generator *gen, struct cutting cutting,
            const struct sweeps *sweeps, struct chunk_code *chunk,
            struct stage_code *stage)
{
  const struct subject *subject = cutting.borders->subject;
  struct span box = read_box (gen, 0, &stage->tile);
  cutting.chunk = ir_with_const (IR_SUB, box.end, 1);
  struct span border = border_of (&cutting, &stage->tile);
  struct span inside = { new_word (&stage->tile, ir_binary (IR_MUL, box.first,
                                                            cutting.length)),
                         border.first };
  if (sweeps)
    generate_strips (sweeps, inside, &chunk->body);
  else
    add_iterations (subject->loop, inside, ir_copy_block (subject->loop->body),
                    &chunk->body);
  ir_block last = ir_copy_block (subject->loop->body);
  ir_rewrite_block (last, use_saved, &cutting);
  add_iterations (subject->loop, border, last, &chunk->body);
  add_chunk (gen, subject->carried, (struct span){ inside.first, border.end },
             chunk, stage);
}

void
generate_borders (struct generator *gen, const struct borders *borders,
                  const struct sweeps *sweeps, ir_block *out)
{
  const struct subject *subject = borders->subject;
  ir_block *guard = &gen->guard;
  struct cutting cutting = { .borders = borders };
  cutting.trips
      = new_word (guard, ir_with_const (IR_MAX, subject->loop->to, 0));
  cutting.reach = new_word (guard, borders->reach);
  struct ir_expr *share = ir_with_const (
      IR_MUL, quotient_up (cutting.trips, ir_number (MAX_CHUNKS * QUANTUM)),
      QUANTUM);
  cutting.length
      = new_word (guard, ir_binary (IR_MAX, share, least_length (borders)));
  struct ir_expr *n_chunks
      = new_word (guard, quotient_up (cutting.trips, cutting.length));
  struct ir_expr *rows
      = ir_binary (IR_MUL, ir_with_const (IR_SUB, n_chunks, 1), cutting.reach);
  struct ir_expr *offset = reserve_bytes (
      gen, &gen->backup_bytes,
      ir_with_const (IR_MUL, rows, (int64_t)borders->loads.n * CELL_BYTES));
  struct ir_expr *area
      = call_runtime ("doall_rt_backup_area", ir_pointer,
                      (struct ir_expr *[]){ gen->team, nullptr });
  cutting.saved = ir_hold (out, ir_binary (IR_ADD, area, offset));
  save_borders (cutting, n_chunks, out);

  struct stage_code stage = line_stage (gen, n_chunks, true);
  struct chunk_code chunk = {};
  write_tile (gen, cutting, sweeps, &chunk, &stage);
  ir_add_block (out, chunk.before);
  call_stage (gen, prepare_stage (gen, gen->work, &stage, out), out);
  ir_add_block (out, chunk.after);
}
