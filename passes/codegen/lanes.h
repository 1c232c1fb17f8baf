/* Statements for all the lanes of a block at once.  */

#ifndef DOALL_LANES_H
#define DOALL_LANES_H

#include "passes/codegen/codegen.h"

/* The vectors that stand for one cell or scalar of the source: those of the
   first copy, then those of the second, and so on.  */
struct wide
{
  struct ref *store; /* Of a cell that stays in registers throughout.  */
  struct ir_var *var;
  struct ir_var **parts;
};

/* A value that is the same in all copies, and is computed ahead for each
   iteration of STATEMENT's one loop in the block.  */
struct panel
{
  struct statement *statement;
  struct ir_var *counter;
  struct ir_expr *value;
  bool across_copies;     /* Instead it is the same in all lanes.  */
  struct ir_expr *origin; /* Where the entry for a counter of 0 would be.  */
};

/* Operands of CALLEE, which is sqrt, that would have set errno.  */
struct negatives
{
  struct ir_var *var;
  struct ir_callee *callee;
};

struct lanes
{
  const struct band *band;
  const struct block *block;
  VEC (struct wide *) wides;
  VEC (struct panel *) panels;
  VEC (struct negatives *) negatives;
  VEC (const struct ir_datatype *) types;
};

/* The counter that STATEMENT has along dimension DIM of the band, or null.  */
struct ir_var *lanes_counter (const struct lanes *lanes,
                              const struct statement *statement, int dim);
struct wide *lanes_add_wide (struct lanes *lanes,
                             const struct ir_datatype *type);
/* Does EXPR read a scalar that the block sets?  */
bool lanes_reads_scalar (struct lanes *lanes, struct ir_expr *expr);

/* Each takes the COUNTERS of the first lane of the first copy.  */

/* A statement_fn, whose data is LANES.  */
void lanes_statement (void *data, struct statement *statement,
                      struct ir_map *counters, ir_block *out);
/* Load the cells that WIDE holds, or store them.  */
void lanes_transfer (struct lanes *lanes, const struct wide *wide,
                     struct ir_map *counters, bool store, ir_block *out);
/* Append to BEFORE and AFTER the statements what their square roots need.  */
void lanes_set_errno (const struct lanes *lanes, ir_block *before,
                      ir_block *after);
/* Compute one entry of PANEL.  */
void lanes_pack (struct lanes *lanes, struct panel *panel,
                 struct ir_map *counters, ir_block *out);
int64_t panel_entry_bytes (const struct lanes *lanes,
                           const struct panel *panel);

#endif
