/* The parallelepiped method: cut a loop into the largest boxes of independent
   iterations, or into independent chains.

   A box that starts at FIRST ends at the least iteration that depends on one
   from FIRST on.  isl gives that as a function of FIRST and the parameters, so
   the distances need not be known until the loop runs, nor be the same
   throughout.  Where a dependence changes direction, as in a[i] = a[n - i],
   a box ends of itself.  Boxes run in order, each in lanes and on threads.

   If every distance is a multiple of a period, the iterations with different
   residues never meet.  Threads then share out the residues and do not wait
   for each other at all.

   Both are one shape: ROUNDS runs of WIDTH independent iterations, of which a
   task takes the same part of each.  A stretch of short boxes has width 1.  */

#include "passes/methods/lockstep.h"

#include <isl/ilp.h>
#include <isl/val.h>

enum
{
  /* Iterations at each end of the loop that say nothing about the rest.  */
  MARGIN = 4,
  /* isl's search for the least element of a set takes time exponential in
     these, and few of its operations.  */
  MAX_LOCALS = 1,
  MAX_PIECES = 12,
  /* The work in one round that pays for a thread's misses at its borders.  */
  SHARE_WORK = 1000,
  /* A lighter body streams, in vectors, and each thread's prefetches then run
     far into the other's share.  It needs this many times the work.  */
  LIGHT_WORK = 16,
  LIGHT_FACTOR = 32,
  LIGHT_BOX_FACTOR = 6,
  SHARE_BYTES = 16384,
  LINE_BYTES = 64,
  SHORT_BOX = 32,
  FORCED_STAGES = 256, /* The most, even where cost is no object.  */
  /* Shares of the threshold, in percent.  */
  LANES_PERCENT = 8,
  BOX_PERCENT = 100
};

struct boxes
{
  const struct subject *subject;
  struct ir_var *first;
  struct ir_expr *next; /* The end of the box at FIRST, or 0 for none.  */
  /* The period is their greatest common divisor.  None if chains are out.  */
  VEC (struct ir_expr *) divisors;
  bool uniform; /* Each arc has one distance.  */
  bool gains_lanes;
};

static bool
is_affine (const struct ref *ref)
{
  return ref->subscripts && !poly_has (ref->offset, ATOM_OPAQUE);
}

static bool
may_have_boxes (const struct subject *subject)
{
  const struct carried *carried = subject->carried;
  FOR_EACH (arc, carried->arcs)
    if (arc->from->array != arc->to->array || !is_affine (arc->from)
        || !is_affine (arc->to) || arc->from->array->tangled
        || arc_joins_neighbours (arc))
      return false;
  return carried->arcs.n && !carried->scalars.n
         && subject_copies_are_exact (subject)
         && region_errno_commutes (subject->model->region);
}

/* { i -> i + AMOUNT } */
static __isl_give isl_map *
shift (const struct subject *subject, int amount)
{
  struct ir_expr *index = ir_read (subject->loop->var);
  return isl_map_from_pw_aff (
      model_aff (subject->model, ir_with_const (IR_ADD, index, amount), 1));
}

/* Is some iteration well inside the loop independent of the next?  */
static bool
has_slack (const struct subject *subject, __isl_keep isl_map *order)
{
  isl_set *all = subject->level->domain;
  isl_set *inside = isl_set_intersect (
      isl_set_apply (isl_set_copy (all), shift (subject, MARGIN)),
      isl_set_apply (isl_set_copy (all), shift (subject, -MARGIN)));
  isl_set *tight = isl_map_domain (
      isl_map_intersect (isl_map_copy (order), shift (subject, 1)));
  bool slack = isl_set_is_subset (inside, tight) == isl_bool_false;
  isl_set_free (inside);
  isl_set_free (tight);
  return slack;
}

/* Returns null if SET is too intricate.  */
static struct ir_expr *
least_of (__isl_take isl_set *set)
{
  if (isl_set_n_basic_set (set) <= MAX_PIECES
      && set_has_few_locals (set, MAX_LOCALS))
    return generate_value (isl_pw_aff_coalesce (isl_set_dim_min (set, 0)));
  isl_set_free (set);
  return nullptr;
}

/* Returns a number that no value of SET exceeds, or INT64_MAX.  */
static int64_t
greatest_of (__isl_take isl_set *set)
{
  isl_val *most = isl_set_dim_max_val (set, 0);
  int64_t value = isl_val_is_int (most) == isl_bool_true
                          && isl_val_cmp_si (most, INT32_MAX) < 0
                      ? isl_val_get_num_si (most)
                      : INT64_MAX;
  isl_val_free (most);
  return value;
}

static void
add_divisors (struct boxes *boxes, __isl_take isl_set *distances)
{
  if (isl_set_is_singleton (distances) != isl_bool_true)
    {
      isl_val *stride = isl_set_get_stride (distances, 0);
      bool known = isl_val_is_pos (stride) == isl_bool_true
                   && isl_val_cmp_si (stride, INT32_MAX) < 0;
      PUSH (boxes->divisors,
            ir_number (known ? isl_val_get_num_si (stride) : 1));
      isl_val_free (stride);
      boxes->uniform = false;
    }
  struct ir_expr *least = least_of (distances);
  PUSH (boxes->divisors, least ? least : ir_number (1));
}

/* Chains end in no particular order.  */
static bool
allows_chains (const struct boxes *boxes)
{
  FOR_EACH (copy, boxes->subject->carried->copies)
    if (copy->kind != COPY_SCOPED
        && (copy->kind != COPY_REDUCTION || copy->type->kind != IR_INT))
      return false;
  FOR_EACH (divisor, boxes->divisors)
    if (ir_is_const (divisor, 1))
      return false;
  return true;
}

/* Are the boxes too small for threads, whatever the parameters?  */
static bool
is_always_small (const struct boxes *boxes, __isl_keep isl_map *order)
{
  struct ir_expr *work = subject_iteration_work (boxes->subject);
  if (!boxes->uniform || work->op != IR_CONST)
    return false;
  int64_t most = greatest_of (isl_map_deltas (isl_map_copy (order)));
  return most < 2 * SHARE_WORK * (work->value < LIGHT_WORK ? LIGHT_FACTOR : 1)
                    / work->value;
}

/* GCC tests a uniform distance itself before it uses vectors.  */
static bool
gains_lanes (const struct boxes *boxes)
{
  struct sweeps *sweeps
      = boxes->uniform ? nullptr : sweeps_new (boxes->subject);
  if (!sweeps || boxes->subject->carried->copies.n)
    return false;
  FOR_EACH (operation, sweeps->operations)
    if (!operation_fits_lanes (operation) || operation->guard)
      return false;
  return true;
}

static struct boxes *
find_boxes (const struct subject *subject)
{
  isl_map *order = nullptr;
  FOR_EACH (arc, subject->carried->arcs)
    order = order ? isl_map_union (order, arc_iterations (arc))
                  : arc_iterations (arc);
  order = model_own_map (subject->model, isl_map_coalesce (order));
  if (!has_slack (subject, order))
    return nullptr;
  struct boxes *boxes = NEW (struct boxes);
  *boxes = (struct boxes){ .subject = subject,
                           .first = ir_new_var (ir_word, nullptr),
                           .uniform = true };
  FOR_EACH (arc, subject->carried->arcs)
    add_divisors (boxes, isl_map_deltas (arc_iterations (arc)));
  if (!subject->asked && is_always_small (boxes, order))
    return nullptr;
  if (!allows_chains (boxes))
    boxes->divisors.n = 0;
  boxes->gains_lanes = gains_lanes (boxes);
  isl_set *ahead = model_set (
      subject->model,
      ir_binary (IR_GE, ir_read (subject->loop->var), ir_read (boxes->first)),
      1);
  boxes->next = least_of (isl_set_apply (ahead, isl_map_copy (order)));
  return boxes->next ? boxes : nullptr;
}

/* The length of the box that starts at FIRST, in a loop of TRIPS.  */
static struct ir_expr *
box_length (const struct boxes *boxes, struct ir_expr *first,
            struct ir_expr *trips, ir_block *out)
{
  struct ir_expr *next
      = new_word (out, ir_replace (boxes->next, boxes->first, first));
  struct ir_expr *end
      = ir_select (ir_binary (IR_GT, next, first), next, trips);
  return new_word (out, ir_binary (IR_SUB, end, first));
}

/* The work of N iterations of WORK each, over FACTOR if they are light.  */
static struct ir_expr *
weigh (struct ir_expr *work, struct ir_expr *n, int factor)
{
  struct ir_expr *all = work_times (work, n);
  return ir_select (ir_with_const (IR_LT, work, LIGHT_WORK),
                    ir_with_const (IR_DIV, all, factor), all);
}

/* The number of chains if they are to be used, else 0.  */
static struct ir_expr *
count_chains (const struct boxes *boxes, struct ir_expr *work, ir_block *out)
{
  struct ir_expr *period = ir_number (0);
  FOR_EACH (divisor, boxes->divisors)
    period = new_word (
        out, call_runtime ("doall_rt_gcd", ir_word,
                           (struct ir_expr *[]){ period, divisor, nullptr }));
  struct ir_expr *pays = ir_with_const (IR_GE, period, 2);
  if (!subject_is_forced (boxes->subject))
    pays = ir_binary (IR_AND, pays,
                      ir_with_const (IR_GE, weigh (work, period, LIGHT_FACTOR),
                                     2 * SHARE_WORK));
  return new_word (out, ir_select (pays, period, ir_number (0)));
}

/* Refuse a loop without chains, unless its boxes are large at two points.  */
static void
refuse_small_boxes (struct generator *gen, const struct boxes *boxes,
                    struct ir_expr *trips, struct ir_expr *chains,
                    struct ir_expr *work)
{
  struct ir_expr *third = ir_with_const (IR_DIV, trips, 3);
  struct ir_expr *early = box_length (boxes, third, trips, &gen->guard);
  struct ir_expr *late = box_length (boxes, ir_with_const (IR_MUL, third, 2),
                                     trips, &gen->guard);
  struct ir_expr *length = ir_binary (IR_MIN, early, late);
  struct ir_expr *large
      = boxes->gains_lanes
            ? ir_with_const (IR_GE, length, 2 * SHORT_BOX)
            : ir_binary (
                  IR_AND, ir_with_const (IR_GE, length, 2),
                  subject_has_work (boxes->subject,
                                    weigh (work, length, LIGHT_BOX_FACTOR),
                                    BOX_PERCENT));
  refuse_if (gen,
             ir_binary (IR_AND, ir_with_const (IR_EQ, chains, 0),
                        ir_unary (IR_NOT, large)),
             DOALL_RT_WORK);
}

/* What one stage runs.  */
struct shape
{
  struct span range;
  struct ir_expr *width;
};

static void
write_tile (struct generator *gen, const struct subject *subject,
            struct shape shape, struct chunk_code *chunk,
            struct stage_code *stage)
{
  struct span part = read_box (gen, 0, &stage->tile);
  struct ir_stmt *branch
      = ir_add_if (&chunk->body, ir_with_const (IR_EQ, shape.width, 1));
  add_iterations (subject->loop, shape.range,
                  ir_copy_block (subject->loop->body), &branch->body);

  struct ir_expr *length
      = ir_binary (IR_SUB, shape.range.end, shape.range.first);
  struct ir_stmt *rounds
      = ir_add_loop (&branch->otherwise, ir_new_var (ir_word, nullptr),
                     ir_number (0), quotient_up (length, shape.width), 1);
  struct ir_expr *origin
      = ir_binary (IR_ADD, shape.range.first,
                   ir_binary (IR_MUL, ir_read (rounds->var), shape.width));
  struct span run = { ir_binary (IR_ADD, origin, part.first),
                      ir_binary (IR_MIN, ir_binary (IR_ADD, origin, part.end),
                                 shape.range.end) };
  struct ir_stmt *loop = add_iterations (
      subject->loop, run, ir_copy_block (subject->loop->body), &rounds->body);
  loop->independent = !ir_has_kind (loop->body, IR_LOOP);
  FOR_EACH (copy, subject->carried->copies)
    loop->independent &= !copy->array;

  /* Only a task with the end of a box may hold the loop's last iteration.  */
  struct span held = { shape.range.first,
                       ir_binary (IR_SUB, shape.range.end,
                                  ir_binary (IR_SUB, shape.width, part.end)) };
  add_chunk (gen, subject->carried, held, chunk, stage);
}

/* A task of chains takes a worker's whole share, up to what suits a cache.  */
static struct ir_expr *
chain_quantum (struct generator *gen, const struct subject *subject,
               struct ir_expr *chains, struct ir_expr *work, ir_block *out)
{
  struct ir_expr *share = ir_with_const (
      IR_MIN, ir_binary (IR_DIV, chains, team_workers (gen, out)),
      SHARE_BYTES / statements_element (subject->statements));
  return ir_binary (IR_MAX, share,
                    subject_is_forced (subject)
                        ? ir_number (1)
                        : quotient_up (ir_number (SHARE_WORK), work));
}

/* Append to OUT the choice of the stage that starts at FIRST.  STRETCH doubles
   while the boxes are short.  */
static struct shape
next_shape (const struct boxes *boxes, struct ir_expr *first,
            struct ir_expr *trips, struct ir_expr *chains,
            struct ir_expr *work, struct ir_var *stretch, ir_block *out)
{
  struct ir_expr *box = box_length (boxes, first, trips, out);
  struct ir_expr *is_short = ir_let (
      out, subject_is_forced (boxes->subject)
               ? ir_binary (IR_LT, box,
                            ir_with_const (IR_DIV, trips, FORCED_STAGES))
               : ir_with_const (IR_LT, work_times (work, box),
                                boxes->gains_lanes ? SHORT_BOX : SHARE_WORK));
  ir_add_assign (out, stretch,
                 ir_select (is_short,
                            ir_with_const (IR_MUL, ir_read (stretch), 2),
                            ir_number (SHORT_BOX / 2)));
  struct ir_expr *chained = ir_with_const (IR_NE, chains, 0);
  struct ir_expr *end = ir_binary (
      IR_MIN, trips,
      ir_binary (IR_ADD, first, ir_select (is_short, ir_read (stretch), box)));
  struct ir_expr *width = ir_select (is_short, ir_number (1), box);
  return (struct shape){ { first,
                           new_word (out, ir_select (chained, trips, end)) },
                         new_word (out, ir_select (chained, chains, width)) };
}

static void
generate (struct generator *gen, void *data, ir_block *out)
{
  const struct boxes *boxes = data;
  const struct subject *subject = boxes->subject;
  struct ir_expr *trips = new_word (&gen->guard, subject->loop->to);
  struct ir_expr *work
      = new_word (&gen->guard, subject_iteration_work (subject));
  struct ir_expr *chains = count_chains (boxes, work, &gen->guard);
  if (!subject_is_forced (subject))
    refuse_small_boxes (gen, boxes, trips, chains, work);

  ir_block code = {};
  int64_t line = LINE_BYTES / statements_element (subject->statements);
  bool light = !ir_has_kind (subject->loop->body, IR_LOOP);
  struct ir_expr *quantum = new_word (
      &code, ir_select (ir_with_const (IR_NE, chains, 0),
                        chain_quantum (gen, subject, chains, work, &code),
                        ir_number (light ? line : 1)));
  struct ir_expr *first = new_word (&code, ir_number (0));
  struct ir_var *stretch = new_word (&code, ir_number (SHORT_BOX / 2))->var;
  ir_block *body = add_while (ir_binary (IR_LT, first, trips), &code);
  struct shape shape
      = next_shape (boxes, first, trips, chains, work, stretch, body);

  struct stage_code stage = line_stage (gen, shape.width, true);
  struct chunk_code chunk = {};
  write_tile (gen, subject, shape, &chunk, &stage);
  ir_add_block (body, chunk.before);
  struct callable call = prepare_stage (
      gen, work_times (work, ir_binary (IR_SUB, shape.range.end, first)),
      &stage, body);
  store_field (body, call.code, DIM_FIELD (0, quantum), quantum);
  call_stage (gen, call, body);
  ir_add_block (body, chunk.after);
  ir_add_assign (body, first->var, shape.range.end);
  replace_loop (subject, code, out);
}

bool
parallelepiped_propose (const struct subject *subject,
                        struct proposal *proposal)
{
  if ((!subject->asked && subject->has_rival) || !may_have_boxes (subject)
      || (!subject->asked && subject_yields_to_inner_loop (subject))
      || !subject_arcs_are_complete (subject))
    return false;
  struct boxes *boxes = find_boxes (subject);
  if (!boxes)
    return false;
  struct ir_expr *work = subject_work (subject);
  proposal->recipe = (struct recipe){
    subject_has_work (subject, work, boxes->gains_lanes ? LANES_PERCENT : 100),
    work, boxes->gains_lanes, generate, boxes
  };
  proposal->rewrite = (struct rewrite){
    .methods = METHOD_BIT (METHOD_PARALLELEPIPED),
    .description = boxes->divisors.n
                       ? "threads over independent chains, or over the "
                         "largest independent boxes"
                       : "lanes and threads over the largest independent boxes"
  };
  return true;
}
