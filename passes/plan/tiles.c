/* Find the strides of accesses, and choose tile sizes by them.  */

#include "passes/plan/plan.h"

enum
{
  LINE_BYTES = 64,
  RUN_LINES = 16,
  PLANE_ROWS = 8,
  MAX_PHASES = 4,
  SLANT_COLUMNS = 2048
};

enum stride
ref_stride (const struct ref *ref, const int64_t *step)
{
  struct poly bytes = {};
  bool irregular = !ref->array->base || poly_has (ref->offset, ATOM_OPAQUE);
  for (int i = 0; i < ref->offset.n; i++)
    for (int j = 0; j < ref->offset.terms[i].degree; j++)
      {
        struct atom *atom = ref->offset.terms[i].atoms[j];
        for (struct level *level = ref->place.level; level && !atom->invariant;
             level = level->parent)
          if (step[level->depth - 1] && atom->kind != ATOM_OPAQUE
              && ir_mentions (atom->expr, level->stmt->var))
            bytes = poly_add (
                bytes, step[level->depth - 1],
                poly_coefficient (poly_term (ref->offset.terms[i]), atom));
      }
  int64_t distance = poly_const_term (bytes);
  if (!bytes.n)
    return irregular ? STRIDE_LONG : STRIDE_NONE;
  if (poly_is_const (bytes))
    return distance < LINE_BYTES && distance > -LINE_BYTES ? STRIDE_UNIT
                                                           : STRIDE_LONG;
  return STRIDE_LONG;
}

struct poly
ref_movement (const struct ref *ref, const struct level *level)
{
  for (int i = 0; i < ref->offset.n; i++)
    for (int j = 0; j < ref->offset.terms[i].degree; j++)
      if (ir_is_var (ref->offset.terms[i].atoms[j]->expr, level->stmt->var))
        return poly_coefficient (ref->offset, ref->offset.terms[i].atoms[j]);
  return poly_const (0);
}

bool
ref_mentions (const struct ref *write, struct ir_var *counter)
{
  return ir_mentions (write->access->by_callee ? poly_expr (write->offset)
                                               : write->stmt->address,
                      counter);
}

int64_t
statements_element (statement_list statements)
{
  int64_t bytes = 1;
  FOR_EACH (statement, statements)
    FOR_EACH (ref, statement->refs)
      bytes = ref->type->bytes > bytes && ref->type->bytes <= 16
                  ? ref->type->bytes
                  : bytes;
  return bytes;
}

/* Does each access of BAND's statements move with every loop around it?  Then
   nothing comes back into use but a neighbour, and tiles would not help.  */
static bool
only_streams (const struct band *band)
{
  FOR_EACH (statement, band->group.statements)
    FOR_EACH (ref, statement->refs)
      {
        int idle = 0;
        for (int loop = band->group.depth;
             loop < place_depth (&statement->place); loop++)
          {
            int64_t step[MODEL_MAX_DEPTH] = {};
            step[loop] = 1;
            idle += ref_stride (ref, step) == STRIDE_NONE;
          }
        if (idle
            && place_depth (&statement->place) - band->group.depth - idle > 1)
          return false;
      }
  return true;
}

static struct stage_dim
size_for_blocks (const struct planner *planner, const struct band *band,
                 int dim, int64_t element)
{
  const struct blocking *blocking = band->blocking;
  int64_t width = (int64_t)blocking->lanes * blocking->vectors;
  /* A packed panel takes half of the first cache, and the rows that pass by it
     half of the second.  */
  int64_t depth = planner->options->l1_bytes / 2 / (width * element);
  if (blocking->slanted)
    return (struct stage_dim){ dim,
                               dim == blocking->vector_dim ? SLANT_COLUMNS
                               : dim + 1 == blocking->vector_dim ? 8 * width
                                                                 : 0,
                               dim + 1 == blocking->vector_dim ? width : 1 };
  if (dim == blocking->vector_dim)
    return (struct stage_dim){ dim, blocking->copy_dim < 0 ? 0 : 32 * width,
                               width };
  if (dim == blocking->copy_dim)
    return (struct stage_dim){
      dim, planner->options->l2_bytes / 2 / (depth * element), blocking->copies
    };
  if (dim == blocking->serial_dim && blocking->copy_dim >= 0)
    return (struct stage_dim){ dim, depth, 1 };
  return (struct stage_dim){ dim, 0, 1 };
}

/* Does DIM only count the phases of a step, as the colour does in red-black
   relaxation?  It is then too short to be cut, or to fill a pipeline.  */
static bool
counts_phases (const struct band *band, int dim)
{
  if (dim == 0 || dim == band->innermost || band->parallel[dim])
    return false;
  FOR_EACH (statement, band->group.statements)
    {
      const struct level *level = statement->place.level;
      while (level
             && !row_factor (band->rows[dim], statement, level->depth - 1))
        level = level->parent;
      if (!level || level->stmt->to->op != IR_CONST
          || level->stmt->to->value > MAX_PHASES)
        return false;
    }
  return true;
}

static struct stage_dim
size_for_loops (const struct planner *planner, const struct band *band,
                int dim, int64_t element)
{
  bool innermost = dim == band->innermost,
       pipelined = !band_parallel_dims (band);
  int64_t line = LINE_BYTES / element,
          run = planner->options->l1_bytes / 8 / element;
  /* Threads that split the rows of a matrix need runs that can be
     prefetched.  */
  struct stage_dim tile
      = { dim, 0,
          !innermost ? 1
          : band->n_dims > 1 && !band->strided && band->parallel[dim]
              ? RUN_LINES * line
              : line };
  int outer = band->n_dims - 1 - (band->innermost == band->n_dims - 1);
  if (band->n_dims == 1 || counts_phases (band, dim)
      || (!pipelined && !band->strided && only_streams (band)
          && !band->reordered))
    return tile;
  if (band->planes)
    tile.size = innermost ? run : dim == outer ? PLANE_ROWS : 16;
  else if (band->strided)
    tile.size
        = innermost && band_parallel_dims (band) < band->n_dims ? line : 64;
  else if (band->skewed && band->n_dims == 4 && counts_phases (band, 1))
    tile.size = innermost ? run : 16;
  else if (band->skewed && band->n_dims == 3)
    tile.size = innermost ? run : dim == 0 ? 32 : 16;
  else if (innermost)
    tile.size = band->n_dims == 2 || band->skewed ? 2 * run : run;
  else
    tile.size = band->n_dims <= 2 ? 64 : band->n_dims == 3 ? 12 : 8;
  return tile;
}

static void
add_dim (struct planner *planner, struct plan_node *stage, int dim)
{
  const struct band *band = stage->bands.at[0];
  int64_t element = statements_element (stage->statements);
  PUSH (stage->dims, band->blocking
                         ? size_for_blocks (planner, band, dim, element)
                         : size_for_loops (planner, band, dim, element));
}

void
stage_choose_tiles (struct planner *planner, struct plan_node *stage)
{
  const struct band *band = stage->bands.at[0];
  if (stage->bands.n > 1)
    {
      /* A tile is to stay in the cache from one band to the next.  */
      int64_t quantum = 1;
      FOR_EACH (member, stage->bands)
        if (member->blocking && member->blocking->vector_dim == 0)
          quantum
              = (int64_t)member->blocking->lanes * member->blocking->vectors;
      FOR_EACH (member, stage->bands)
        if (band_sweeps_columns (member))
          quantum = RUN_LINES * LINE_BYTES
                    / statements_element (stage->statements);
      bool rows = statements_depth (stage->statements) > stage->depth + 1;
      int64_t run = planner->options->l1_bytes / 8
                    / statements_element (stage->statements);
      PUSH (stage->dims, (struct stage_dim){ 0,
                                             !rows         ? run
                                             : quantum > 8 ? quantum
                                                           : 8,
                                             quantum });
      return;
    }
  int last = band->blocking ? band->blocking->vector_dim : band->innermost;
  for (int parallel = 1; parallel >= 0; parallel--)
    {
      for (int dim = 0; dim < band->n_dims; dim++)
        if (band->parallel[dim] == parallel && (dim != last || !parallel)
            && !counts_phases (band, dim))
          add_dim (planner, stage, dim);
      if (parallel && band->parallel[last])
        add_dim (planner, stage, last);
    }
  for (int dim = 0; dim < band->n_dims; dim++)
    if (counts_phases (band, dim))
      add_dim (planner, stage, dim);
}
