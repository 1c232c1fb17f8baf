/* The code of a stage: its iterations in a given box, and the range of each
   dimension given the box in those before it.  */

#include "passes/codegen/codegen.h"

static __isl_give isl_pw_aff *
as_param (struct model *model, const struct statement *statement,
          struct ir_expr *var)
{
  return model_aff (model, var, place_depth (&statement->place));
}

__isl_give isl_set *
boxed_domain (struct model *model, const struct band *band,
              const struct statement *statement, const struct span *box)
{
  isl_set *domain = statement_domain (model, statement, band->group.depth);
  for (int dim = 0; dim < band->n_dims; dim++)
    {
      if (!box[dim].first)
        continue;
      isl_pw_aff *row = isl_pw_aff_from_aff (
          isl_aff_copy (band->rows[dim][statement->id]));
      if (box[dim].end)
        domain = isl_set_intersect (
            domain,
            isl_pw_aff_lt_set (isl_pw_aff_copy (row),
                               as_param (model, statement, box[dim].end)));
      domain = isl_set_intersect (
          domain, (box[dim].end ? isl_pw_aff_ge_set : isl_pw_aff_eq_set) (
                      row, as_param (model, statement, box[dim].first)));
    }
  return domain;
}

isl_set **
boxed_domains (struct model *model, const struct band *band,
               const struct span *box)
{
  isl_set **domains = NEW_ARRAY (isl_set *, model->statements.n);
  FOR_EACH (statement, band->group.statements)
    domains[statement->id] = boxed_domain (model, band, statement, box);
  return domains;
}

/* Append to *OUT a loop that makes RANGE what lies before INTERIOR, within it
   and after it, unless that leaves less than WIDTH.  Move *OUT into it.  */
static void
split_at_interior (struct span *range, struct span interior, int width,
                   ir_block **out)
{
  struct ir_expr *first
      = new_word (*out, ir_binary (IR_MAX, interior.first, range->first)),
      *end = new_word (*out, ir_binary (IR_MIN, interior.end, range->end)),
      *wide = ir_with_const (IR_GE, ir_binary (IR_SUB, end, first), width);
  struct ir_expr *cuts[] = { range->first, ir_select (wide, first, range->end),
                             ir_select (wide, end, range->end), range->end };
  struct ir_stmt *parts = ir_add_loop (*out, ir_new_var (ir_word, nullptr),
                                       ir_number (0), ir_number (3), 1);
  struct ir_expr *part = ir_read (parts->var), *ends[2];
  for (int i = 0; i < 2; i++)
    ends[i] = new_word (&parts->body,
                        ir_select (ir_with_const (IR_EQ, part, 0), cuts[i],
                                   ir_select (ir_with_const (IR_EQ, part, 1),
                                              cuts[i + 1], cuts[i + 2])));
  *range = (struct span){ ends[0], ends[1] };
  *out = &ir_add_if (&parts->body, ir_binary (IR_LT, ends[0], ends[1]))->body;
}

void
generate_band (struct generator *gen, const struct band *band,
               struct span *box, const int64_t *longest, ir_block *out)
{
  if (!band->blocking)
    {
      ir_block loops = {};
      generate_loops (gen->model, band->order,
                      boxed_domains (gen->model, band, box), nullptr, nullptr,
                      &loops);
      /* A vector load would span cells that the last diagonal stored one by
         one, and wait until they reach the cache.  */
      FOR_EACH_STMT (stmt, loops)
        stmt->scalar = band->planes && stmt->kind == IR_LOOP;
      ir_add_block (out, loops);
      return;
    }
  struct span whole[BAND_MAX_DIMS] = { { 0 } };
  for (int dim = 0; dim < band->n_dims; dim++)
    {
      whole[dim] = box[dim];
      if (box[dim].first)
        continue;
      struct span span = row_span (gen->model, band->rows[dim],
                                   boxed_domains (gen->model, band, box));
      whole[dim].first = new_word (out, span.first);
      whole[dim].end = new_word (out, span.end);
    }
  const struct blocking *shape = band->blocking;
  struct span interior = band_interior (gen->model, band);
  if (interior.first)
    split_at_interior (&whole[shape->vector_dim], interior,
                       shape->lanes * shape->vectors, &out);
  if (shape->slanted)
    generate_slants (gen, band, whole, out);
  else
    generate_blocks (gen, band, whole, longest, out);
}

static struct span
stage_span (struct generator *gen, const struct plan_node *node, int dim,
            const struct span *box)
{
  struct span all = {};
  FOR_EACH (band, node->bands)
    {
      struct span span = row_span (gen->model, band->rows[dim],
                                   boxed_domains (gen->model, band, box));
      all = all.first
                ? (struct span){ ir_binary (IR_MIN, all.first, span.first),
                                 ir_binary (IR_MAX, all.end, span.end) }
                : span;
    }
  return all;
}

static void
generate_range (struct generator *gen, const struct plan_node *node,
                struct stage_code *code)
{
  struct span box[BAND_MAX_DIMS] = { { 0 } };
  ir_block *out = &code->range;
  for (int i = 0; i < node->dims.n; i++)
    {
      struct span span = stage_span (gen, node, node->dims.at[i].row, box);
      struct ir_stmt *branch
          = ir_add_if (out, ir_with_const (IR_EQ, ir_read (code->dim), i));
      store_field (&branch->body, ir_read (gen->box), ir_word->bytes * 2 * i,
                   span.first);
      store_field (&branch->body, ir_read (gen->box),
                   ir_word->bytes * (2 * i + 1), span.end);
      out = &branch->otherwise;
      box[node->dims.at[i].row] = read_box (gen, i, out);
    }
}

static void
generate_variant (struct generator *gen, const struct plan_node *node,
                  ir_block *out)
{
  const struct blocking *shape = node->bands.at[0]->blocking;
  struct stage_code code = { .dim = ir_new_var (ir_word, nullptr),
                             .n_dims = node->dims.n,
                             .is_wide = shape && shape->is_wide };
  struct span box[BAND_MAX_DIMS] = { { 0 } };
  int64_t longest[BAND_MAX_DIMS] = {};
  for (int i = 0; i < node->dims.n; i++)
    {
      struct stage_dim dim = node->dims.at[i];
      code.dims[i]
          = (struct doall_rt_dim){ node->bands.at[0]->parallel[dim.row],
                                   dim.size, dim.quantum };
      box[dim.row] = read_box (gen, i, &code.tile);
      longest[dim.row]
          = dim.size ? (dim.size > dim.quantum ? dim.size : dim.quantum)
                           + dim.quantum
                     : 0;
    }
  generate_range (gen, node, &code);
  struct chunk_code tile = {};
  FOR_EACH (band, node->bands)
    generate_band (gen, band, box, longest, &tile.body);
  FOR_EACH (scalar, gen->plan->planner.scalars)
    if (is_tally_of (scalar, node->statements, node->depth))
      share_tally (scalar->tally, &tile);
  ir_add_block (&code.tile, tile.enter);
  ir_add_block (&code.tile, tile.body);
  ir_add_block (&code.tile, tile.leave);
  ir_add_block (out, tile.before);
  run_stage (gen, node, &code, out);
  ir_add_block (out, tile.after);
}

static struct ir_expr *
spans (struct generator *gen, const struct plan_node *node, int dim,
       int length)
{
  if (dim < 0 || band_extent (node->bands.at[0], dim) < length)
    return ir_const (ir_bool, dim < 0);
  const struct band *band = node->bands.at[0];
  struct span span = dim == band->blocking->vector_dim
                         ? band_interior (gen->model, band)
                         : (struct span){};
  if (!span.first)
    span = stage_span (gen, node, dim, (struct span[BAND_MAX_DIMS]){ { 0 } });
  return ir_with_const (IR_GE, ir_binary (IR_SUB, span.end, span.first),
                        length);
}

/* Append to *OUT the stage NODE, for when it has room for a register tile and
   the processor can run that.  Move *OUT to where it does not run, and return
   whether there is such a place.  */
static bool
try_variant (struct generator *gen, const struct plan_node *node,
             ir_block **out)
{
  const struct blocking *shape = node->bands.at[0]->blocking;
  struct ir_expr *fits = spans (gen, node, shape->copy_dim, shape->copies);
  fits = ir_binary (
      IR_AND, fits,
      spans (gen, node, shape->vector_dim, shape->lanes * shape->vectors));
  if (ir_is_const (fits, false))
    return true;
  if (shape->is_wide)
    {
      struct ir_expr *able = new_word (
          &gen->guard, call_runtime ("doall_rt_has_avx512", ir_word,
                                     (struct ir_expr *[]){ nullptr }));
      fits = ir_binary (IR_AND, fits, ir_with_const (IR_NE, able, 0));
    }
  struct ir_stmt *branch = ir_add_if (*out, fits);
  generate_variant (gen, node, &branch->body);
  *out = &branch->otherwise;
  return !ir_is_const (fits, true);
}

void
generate_stage (struct generator *gen, const struct plan_node *node,
                ir_block *out)
{
  if (node->wider)
    try_variant (gen, node->wider, &out);
  if (!node->narrower || try_variant (gen, node, &out))
    generate_variant (gen, node->narrower ? node->narrower : node, out);
}
