/* Split clamped and wrapped subscripts from their interior.

   In the interior "min (max (x + dx, 0), n - 1)" is x + dx, so neighbouring
   lanes load neighbouring cells.  A block is written for that case alone, and
   the cells that touch a border run as plain loops.  So do those in which some
   lanes skip work, as under "if (x + dx < n)".  Cells are laid out from the
   ends of the interior, so that these are as narrow as can be.  */

#include "passes/codegen/lanes.h"

#include <isl/space.h>

void
lanes_find_borders (struct lanes *lanes)
{
  FOR_EACH (statement, lanes->block->statements)
    FOR_EACH (ref, statement->refs)
      for (int i = 0; i < ref->offset.n; i++)
        {
          const struct term *term = &ref->offset.terms[i];
          if (term->degree != 1 || term->atoms[0]->kind != ATOM_PIECEWISE
              || ref->place.level != statement->place.level)
            continue;
          struct border *border = NEW (struct border);
          *border = (struct border){
            ref, term->atoms[0]->expr,
            interior_piece (term->atoms[0]->expr,
                            lanes_counter (lanes, statement,
                                           lanes->band->blocking->vector_dim))
          };
          if (border->interior)
            PUSH (lanes->borders, border);
        }
}

__isl_give isl_set *
border_iterations (struct model *model, const struct border *border)
{
  struct ir_expr *differs
      = ir_binary (IR_NE, border->subscript, border->interior);
  return isl_set_coalesce (isl_set_intersect (
      model_set (model, differs, place_depth (&border->ref->place)),
      isl_set_copy (border->ref->place.domain)));
}

/* The iterations that STATEMENT lacks and that another lane has.  */
static __isl_give isl_set *
skipped_iterations (const struct band *band, const struct statement *statement)
{
  const struct blocking *shape = band->blocking;
  isl_set *domain = statement->place.domain, *cells = isl_set_copy (domain);
  for (int loop = band->group.depth; loop < place_depth (&statement->place);
       loop++)
    {
      bool within = true;
      for (int dim = 0; dim < band->n_dims; dim++)
        within &= row_counter (band->rows[dim], statement) != loop
                  || (shape->serial >> dim & 1 && shape->serial_dim < 0);
      if (within)
        cells = isl_set_eliminate (cells, isl_dim_set, (unsigned)loop, 1);
    }
  isl_set *any = isl_set_eliminate (
      isl_set_copy (domain), isl_dim_set,
      (unsigned)row_counter (band->rows[shape->vector_dim], statement), 1);
  return isl_set_subtract (isl_set_intersect (cells, any),
                           isl_set_copy (domain));
}

/* Add to PLACES those along the lanes of BAND of STATEMENT's ITERATIONS.  */
static __isl_give isl_set *
add_places (struct model *model, const struct band *band,
            __isl_take isl_set *places, const struct statement *statement,
            __isl_take isl_set *iterations)
{
  isl_aff *row = band->rows[band->blocking->vector_dim][statement->id];
  iterations = fix_outer_loops (model, iterations, statement->place.level,
                                band->group.depth);
  iterations
      = isl_set_apply (iterations, isl_map_from_aff (isl_aff_copy (row)));
  return isl_set_coalesce (
      isl_set_union (places, isl_set_remove_divs (iterations)));
}

struct span
band_interior (struct model *model, const struct band *band)
{
  enum
  {
    MAX_PIECES = 6
  };
  struct lanes lanes = { .band = band, .block = band->blocking->blocks.at[0] };
  struct span span = {};
  if (band->blocking->slanted
      || lanes.block->statements.n < band->group.statements.n)
    return span;
  lanes_find_borders (&lanes);
  isl_set *odd = isl_set_empty (isl_space_set_alloc (model->ctx, 0, 1)),
          *all = isl_set_copy (odd);
  FOR_EACH (statement, lanes.block->statements)
    odd = add_places (model, band, odd, statement,
                      skipped_iterations (band, statement));
  FOR_EACH (border, lanes.borders)
    odd = add_places (model, band, odd, border->ref->statement,
                      border_iterations (model, border));
  isl_size pieces = isl_set_n_basic_set (odd);
  if (pieces > 0 && pieces <= MAX_PIECES)
    {
      FOR_EACH (statement, lanes.block->statements)
        all = add_places (model, band, all, statement,
                          isl_set_copy (statement->place.domain));
      all = isl_set_coalesce (isl_set_subtract (all, isl_set_copy (odd)));
      if (isl_set_n_basic_set (all) <= MAX_PIECES)
        span = set_exact_span (isl_set_copy (all), 0);
    }
  isl_set_free (odd);
  isl_set_free (all);
  return span;
}
