/* Copy a block's shared operands to contiguous memory.  */

#ifndef DOALL_PANELS_H
#define DOALL_PANELS_H

#include "passes/codegen/lanes.h"

/* The places in a walk over cells that packing needs.  */
struct panel_sites
{
  struct generator *gen;
  const int64_t *longest; /* As for generate_band.  */
  ir_block *before_box, *before_column;
  struct span rows;    /* Of the box, along the copies.  */
  struct ir_expr *row; /* Of the cell.  */
};

/* Give LANES a panel for each operand of STATEMENT that is worth one, and have
   OUT fill it for NEEDED, the range of LOOP.  COUNTERS holds all others.  */
void panels_pack (struct panel_sites *sites, struct lanes *lanes,
                  struct statement *statement, struct level *loop,
                  struct ir_map *counters, struct span needed, ir_block *out);

#endif
