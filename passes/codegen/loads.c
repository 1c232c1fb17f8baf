/* The ways in which cells of memory reach the lanes of a vector.  */

#include "passes/codegen/lanes.h"

#include <stdlib.h>

enum
{
  MAX_STEP = 4
};

/* The cells from one lane of REF to the next, or 0 if that varies.  */
static int64_t
step_of (const struct spot *spot, const struct ref *ref)
{
  struct ir_var *counter = lanes_counter (
      spot->lanes, spot->statement, spot->lanes->band->blocking->vector_dim);
  int64_t step = 0;
  if (poly_has (ref->offset, ATOM_OPAQUE) || !ref->array->base
      || ir_mentions (poly_expr (ref->offset), slanted_counter (spot))
      || lanes_reads_scalar (spot->lanes, poly_expr (ref->offset)))
    return 0;
  for (int i = 0; i < ref->offset.n; i++)
    {
      const struct term *term = &ref->offset.terms[i];
      if (!ir_mentions (poly_expr (poly_term (*term)), counter))
        continue;
      if (term->degree != 1 || step
          || (term->atoms[0]->kind != ATOM_COUNTER
              && !interior_of (spot, term->atoms[0]->expr))
          || term->factor % ref->type->bytes)
        return 0;
      step = term->factor / ref->type->bytes;
    }
  return step;
}

bool
is_contiguous (const struct spot *spot, const struct ref *ref)
{
  return step_of (spot, ref) == 1;
}

struct ir_expr *
shuffle (struct ir_expr *a, struct ir_expr *b, const int *picks)
{
  struct ir_expr *args[2 + MAX_LANES] = { a, b };
  for (int lane = 0; lane < a->type->lanes; lane++)
    args[2 + lane] = ir_number (picks[lane]);
  return ir_node (IR_SHUFFLE, a->type, 2 + a->type->lanes, args);
}

/* Read all from the lowest lane to the highest, and drop what lies between. */
static struct ir_expr *
load_every (const struct spot *spot, struct ir_expr *load, int step)
{
  const struct ir_datatype *type = vector_of (spot->lanes, load->type);
  int n = type->lanes, gap = abs (step), last = (gap - 1) * (n - 1);
  struct ir_expr *low = scalar_at (*spot, load->args[0], step < 0 ? n - 1 : 0),
                 *result
                 = ir_let (spot->out, ir_load (type, load->access, low));
  int picks[MAX_LANES] = {};
  for (int lane = 0; lane < n; lane++)
    picks[lane] = gap * (step < 0 ? n - 1 - lane : lane) % n;
  for (int part = gap > 1; part < gap; part++)
    {
      int first = part * n < last ? part * n : last;
      for (int lane = 0; lane < n; lane++)
        {
          int cell = gap * (step < 0 ? n - 1 - lane : lane);
          picks[lane] = cell / n == part ? n + cell - first
                        : part > 1       ? lane
                                         : picks[lane];
        }
      result = shuffle (
          result,
          ir_load (type, load->access,
                   ir_with_const (IR_ADD, low, first * load->type->bytes)),
          picks);
    }
  return result;
}

/* With a MASK, the lanes that do not run get 0.  */
static struct ir_expr *
gather (const struct spot *spot, struct ir_expr *load, struct ir_expr *mask)
{
  struct ir_expr *lanes[MAX_LANES];
  int n = spot->lanes->band->blocking->lanes;
  for (int lane = 0; lane < n; lane++)
    lanes[lane]
        = unless_idle (spot, mask, lane,
                       ir_load (load->type, load->access,
                                scalar_at (*spot, load->args[0], lane)));
  return ir_node (IR_LANES, vector_of (spot->lanes, load->type), n, lanes);
}

struct ir_expr *
load_cells (const struct spot *spot, struct ir_expr *load)
{
  const struct ref *ref = load->access->ref;
  if (spot->mask && !ref_is_sure (ref))
    return gather (spot, load, spot->mask);
  int64_t step = step_of (spot, ref);
  if (step == 0 || step < -MAX_STEP || step > MAX_STEP
      || 2 * llabs (step) > spot->lanes->band->blocking->lanes)
    return gather (spot, load, nullptr);
  if (step != 1)
    return load_every (spot, load, (int)step);
  return ir_load (vector_of (spot->lanes, load->type), load->access,
                  scalar_at (*spot, load->args[0], 0));
}
