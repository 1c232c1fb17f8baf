/* The pyramid method: give each tile some final rows and all that they depend
   on, so that tiles never wait for each other.

   A tile runs the stages as they are written, on its own copies of the arrays
   and over a range that starts a halo wider than its rows.  Each stage narrows
   the range by its reach.  The rows in a halo are computed by two tiles, from
   the same operands, so they have the same bits and raise the same flags.  See
   Krishnamoorthy and others, Effective Automatic Parallelization of Stencil
   Computations, 2007.  */

#include "passes/methods/stencil.h"

enum
{
  FEWEST_STAGES = 3,
  /* Shares of the threshold, in percent: for all steps; for one; and for one
     if the plan has skewed tiles, which cost less on short lines.  */
  WORK_PERCENT = 400,
  STEP_PERCENT = 50,
  RIVAL_STEP_PERCENT = 400
};

#define PYRAMID_FIELD(field)                                                  \
  ((int64_t)offsetof (struct doall_rt_pyramid, field))
#define ARRAY_FIELD(index, field)                                             \
  (PYRAMID_FIELD (arrays)                                                     \
   + (int64_t)((index) * sizeof (struct doall_rt_copied)                      \
               + offsetof (struct doall_rt_copied, field)))
#define BOX_FIELD(index, field)                                               \
  ((int64_t)((index) * sizeof (struct doall_rt_cells)                         \
             + offsetof (struct doall_rt_cells, field)))

struct tiler
{
  const struct stencil *stencil;
  struct span rows;
  struct ir_var *halo; /* The rows beyond those that are still right.  */
  struct ir_map bases;
};

static struct ir_expr *
move_load (struct ir_expr *expr, void *bases)
{
  return expr->op == IR_LOAD && expr->access->ref->array->written
             ? ir_load (expr->type, expr->access,
                        ir_substitute (expr->args[0], bases))
             : expr;
}

static void
write_stage (struct tiler *tiler, const struct sweep *stage, ir_block *out)
{
  struct ir_expr *halo = ir_read (tiler->halo),
                 *shift = poly_expr (stage->shift);
  ir_add_assign (out, tiler->halo,
                 ir_with_const (IR_SUB, halo, stage->load_reach));
  ir_block copy = ir_copy_block (ir_only (stage->level->stmt));
  struct ir_stmt *loop = copy.at[0];
  loop->from = ir_binary (
      IR_MAX, loop->from,
      ir_binary (IR_SUB, ir_binary (IR_SUB, tiler->rows.first, halo), shift));
  loop->to = ir_binary (
      IR_MIN, loop->to,
      ir_binary (IR_SUB, ir_binary (IR_ADD, tiler->rows.end, halo), shift));
  loop->independent = !ir_has_kind (loop->body, IR_LOOP);
  ir_rewrite_block (loop->body, move_load, &tiler->bases);
  FOR_EACH_STMT (stmt, loop->body)
    if (stmt->kind == IR_STORE)
      stmt->address = ir_substitute (stmt->address, &tiler->bases);
  ir_add_block (out, copy);
  ir_add_assign (out, tiler->halo,
                 ir_with_const (IR_SUB, halo, stage->store_reach));
}

/* Copy BLOCK with its stages narrowed by TILER, or without them if that is
   null.  */
static void
write_block (const struct stencil *stencil, struct tiler *tiler,
             ir_block block, ir_block *out)
{
  FOR_EACH (stmt, block)
    if (stmt->kind != IR_LOOP)
      {
        struct ir_stmt *copy = ir_add_stmt (out, stmt->kind);
        *copy = *stmt;
        copy->body = copy->otherwise = (ir_block){};
        write_block (stencil, tiler, stmt->body, &copy->body);
        write_block (stencil, tiler, stmt->otherwise, &copy->otherwise);
      }
    else if (tiler)
      write_stage (tiler, stencil_stage (stencil, stmt), out);
}

static ir_block
step_of (const struct stencil *stencil)
{
  return stencil->time ? stencil->time->stmt->body
                       : stencil->subject->model->region->body;
}

static ir_block
write_tile (struct generator *gen, const struct stencil *stencil)
{
  ir_block tile = {}, step = {};
  struct tiler tiler = { .stencil = stencil,
                         .rows = read_box (gen, 0, &tile),
                         .halo = ir_new_var (ir_word, nullptr) };
  struct span steps = read_box (gen, 1, &tile);
  for (int i = 0; i < stencil->layers.n; i++)
    ir_bind (&tiler.bases, stencil->layers.at[i]->array->base->var,
             ir_hold (&tile, load_field (ir_pointer, ir_read (gen->scratch),
                                         i * ir_pointer->bytes)));
  struct ir_expr *left
      = stencil->time
            ? ir_binary (IR_SUB, steps.end, ir_read (stencil->time->stmt->var))
            : ir_number (1);
  ir_add_assign (&step, tiler.halo,
                 ir_with_const (IR_MUL, left,
                                stencil_reach (stencil, step_of (stencil))));
  write_block (stencil, &tiler, step_of (stencil), &step);
  if (stencil->time)
    add_iterations (stencil->subject->loop, steps, step, &tile);
  else
    ir_add_block (&tile, step);
  return tile;
}

static void
describe_layer (const struct layer *layer, struct ir_expr *pyramid, int index,
                ir_block *out)
{
  const struct array *array = layer->array;
  struct ir_expr *boxes
      = shared_bytes (out, BOX_FIELD (layer->boxes.n, first));
  store_field (out, pyramid, ARRAY_FIELD (index, base), array->base);
  store_field (out, pyramid, ARRAY_FIELD (index, n_axes),
               ir_number (array->n_dims));
  store_field (out, pyramid, ARRAY_FIELD (index, taken),
               ir_number (layer->taken));
  store_field (out, pyramid, ARRAY_FIELD (index, returned),
               ir_number (layer->returned));
  store_field (out, pyramid, ARRAY_FIELD (index, n_boxes),
               ir_number (layer->boxes.n));
  store_field (out, pyramid, ARRAY_FIELD (index, boxes), boxes);
  for (int dim = 0; dim < array->n_dims; dim++)
    {
      int64_t axis = dim * ir_word->bytes;
      store_field (out, pyramid, ARRAY_FIELD (index, strides) + axis,
                   poly_expr (array->strides[dim]));
      for (int i = 0; i < layer->boxes.n; i++)
        {
          struct span span
              = set_exact_span (isl_set_copy (layer->boxes.at[i]), dim);
          store_field (out, boxes, BOX_FIELD (i, first) + axis, span.first);
          store_field (out, boxes, BOX_FIELD (i, end) + axis, span.end);
        }
    }
}

static struct span
stored_rows (const struct model *model)
{
  isl_set *rows = nullptr;
  FOR_EACH (ref, model->refs)
    if (ref->is_write)
      {
        isl_set *own = isl_set_project_out (
            isl_map_range (isl_map_copy (ref->cells)), isl_dim_set, 1,
            (unsigned)ref->array->n_dims - 1);
        rows = rows ? isl_set_union (rows, own) : own;
      }
  return set_span (rows, 0);
}

static struct ir_expr *
describe_pyramid (struct generator *gen, const struct stencil *stencil)
{
  ir_block *out = &gen->guard;
  struct ir_expr *pyramid
      = shared_bytes (out, ARRAY_FIELD (stencil->layers.n, base));
  struct span rows = stored_rows (gen->model);
  store_field (out, pyramid, PYRAMID_FIELD (first_row), rows.first);
  store_field (out, pyramid, PYRAMID_FIELD (end_row), rows.end);
  store_field (out, pyramid, PYRAMID_FIELD (n_steps),
               stencil->time ? stencil->time->stmt->to : ir_number (1));
  store_field (out, pyramid, PYRAMID_FIELD (reach),
               ir_number (stencil_reach (stencil, step_of (stencil))));
  store_field (out, pyramid, PYRAMID_FIELD (l1_bytes),
               ir_number (gen->options->l1_bytes));
  store_field (out, pyramid, PYRAMID_FIELD (l2_bytes),
               ir_number (gen->options->l2_bytes));
  store_field (out, pyramid, PYRAMID_FIELD (n_arrays),
               ir_number (stencil->layers.n));
  for (int i = 0; i < stencil->layers.n; i++)
    describe_layer (stencil->layers.at[i], pyramid, i, out);
  return pyramid;
}

/* The model lets a stage work in place, but a halo would then be computed from
   another tile's results.  */
static void
refuse_in_place (struct generator *gen)
{
  FOR_EACH (written, gen->model->arrays)
    FOR_EACH (read, gen->model->arrays)
      if (written->written && !read->written && read->base
          && arrays_may_coincide (written, read))
        refuse_if (gen, ir_binary (IR_EQ, written->base, read->base),
                   DOALL_RT_OVERLAP);
}

static statement_list
all_statements (const struct model *model)
{
  statement_list statements = {};
  FOR_EACH (statement, model->statements)
    if (statement->stmt)
      PUSH (statements, statement);
  return statements;
}

static bool
keeps_plan (const struct subject *subject)
{
  return subject->has_rival && !subject->asked;
}

static struct ir_expr *
tiles_pay (const struct stencil *stencil)
{
  const struct subject *subject = stencil->subject;
  struct ir_expr *enough = subject_has_work (
      subject,
      statements_work (subject->model, all_statements (subject->model), 0),
      WORK_PERCENT);
  if (!stencil->time)
    return enough;
  return ir_binary (IR_AND, enough,
                    subject_has_work (subject,
                                      subject_iteration_work (subject),
                                      keeps_plan (subject) ? RIVAL_STEP_PERCENT
                                                           : STEP_PERCENT));
}

/* Have the guard shape the tiles.  Returns whether they are to be used.  */
static struct ir_expr *
shape_tiles (struct generator *gen, const struct stencil *stencil,
             struct ir_expr *pyramid)
{
  const struct subject *subject = stencil->subject;
  struct ir_expr *call = call_runtime (
      "doall_rt_shape_pyramid", ir_word,
      (struct ir_expr *[]){ pyramid, ir_number (subject_is_forced (subject)),
                            nullptr });
  struct ir_expr *shaped = new_word (&gen->guard, ir_number (0));
  ir_add_assign (&ir_add_if (&gen->guard, tiles_pay (stencil))->body,
                 shaped->var, call);
  struct ir_expr *tiled = ir_with_const (IR_NE, shaped, 0), *runs = tiled;
  if (keeps_plan (subject))
    runs = ir_binary (IR_OR, tiled, plan_is_worthwhile (gen->plan));
  refuse_if (gen, ir_unary (IR_NOT, runs), DOALL_RT_WORK);
  ir_block *none = &ir_add_if (&gen->guard, tiled)->otherwise;
  store_field (none, pyramid, PYRAMID_FIELD (scratch), ir_number (0));
  store_field (none, pyramid, PYRAMID_FIELD (backup), ir_number (0));
  return tiled;
}

static void
generate (struct generator *gen, void *data, ir_block *out)
{
  const struct stencil *stencil = data;
  refuse_in_place (gen);
  struct ir_expr *pyramid = describe_pyramid (gen, stencil),
                 *tiled = shape_tiles (gen, stencil, pyramid);
  reserve_bytes (gen, &gen->scratch_bytes,
                 load_field (ir_word, pyramid, PYRAMID_FIELD (scratch)));
  reserve_bytes (gen, &gen->backup_bytes,
                 load_field (ir_word, pyramid, PYRAMID_FIELD (backup)));

  ir_block code = {};
  struct callable tile = prepare_function (
      gen, write_tile (gen, stencil),
      (struct ir_var *[]){ gen->context, gen->box, gen->scratch, gen->slot,
                           nullptr },
      &code);
  store_field (&code, pyramid, PYRAMID_FIELD (tile), tile.code);
  store_field (&code, pyramid, PYRAMID_FIELD (context), tile.context);
  run_job (gen, "doall_rt_run_pyramid", pyramid, &code);
  if (keeps_plan (stencil->subject))
    {
      struct ir_stmt *branch = ir_add_if (out, tiled);
      generate_nodes (gen, gen->plan->nodes, &branch->otherwise);
      out = &branch->body;
    }
  if (stencil->time)
    replace_loop (stencil->subject, code, out);
  else
    {
      write_block (stencil, nullptr, step_of (stencil), out);
      ir_add_block (out, code);
    }
}

/* Tiles are cut along rows alone, so over time they suit lines better than
   planes.  Between a few stages there is too little traffic to save.  */
static bool
may_pay (const struct subject *subject)
{
  const struct model *model = subject->model;
  int outermost = 0;
  FOR_EACH (level, model->levels)
    outermost += level->depth == 1;
  return model->region->source.n == 1
             ? model->depth == 2
             : !subject->has_rival && outermost >= FEWEST_STAGES;
}

static struct rewrite
describe (const struct stencil *stencil)
{
  const struct plan *plan = stencil->subject->plan;
  unsigned methods = METHOD_BIT (METHOD_PYRAMID) | METHOD_BIT (METHOD_TILING)
                     | (stencil->time ? 0 : METHOD_BIT (METHOD_FUSION));
  const char *text = pool_format (
      &findings_pool,
      "threads over overlapped tiles of %d stage%s, halo %d for each %s",
      stencil->stages.n, stencil->stages.n > 1 ? "s" : "",
      (int)stencil_reach (stencil, step_of (stencil)),
      stencil->time ? "step" : "tile");
  if (keeps_plan (stencil->subject))
    {
      methods |= plan->methods;
      text = pool_format (&findings_pool, "%s; on short lines, %s", text,
                          plan_describe (plan));
    }
  return (struct rewrite){ .methods = methods, .description = text };
}

static bool
calls_with_effects (struct ir_expr *expr, void *)
{
  return expr->op == IR_CALL && expr->callee->writes;
}

bool
pyramid_propose (const struct subject *subject, struct proposal *proposal)
{
  const struct model *model = subject->model;
  if (model->levels.n < 2 || (!subject->asked && !may_pay (subject))
      || !region_errno_commutes (subject->model->region)
      || ir_any_in_block (model->region->body, calls_with_effects, nullptr))
    return false;
  struct stencil *stencil = stencil_find (subject);
  if (!stencil || !subject_arcs_are_complete (subject)
      || (!subject->asked && !stencil_reach (stencil, step_of (stencil))))
    return false;
  struct ir_expr *worthwhile = tiles_pay (stencil);
  if (ir_is_const (worthwhile, false))
    return false;
  if (keeps_plan (subject))
    worthwhile
        = ir_binary (IR_OR, worthwhile, plan_is_worthwhile (subject->plan));
  *proposal = (struct proposal){
    { worthwhile, statements_work (model, all_statements (model), 0),
      stencil->time != nullptr, generate, stencil },
    describe (stencil)
  };
  return true;
}
