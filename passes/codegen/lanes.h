/* Statements for all the lanes of a block at once.  */

#ifndef DOALL_LANES_H
#define DOALL_LANES_H

#include "passes/codegen/codegen.h"

enum
{
  MAX_LANES = 64
};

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

/* A clamped or wrapped subscript of REF, and what it is away from the ends. */
struct border
{
  const struct ref *ref;
  struct ir_expr *subscript, *interior;
};

struct lanes
{
  const struct band *band;
  const struct block *block;
  VEC (struct wide *) wides;
  VEC (struct panel *) panels;
  VEC (struct border *) borders; /* The block runs only in their interior.  */
  VEC (struct negatives *) negatives;
  VEC (const struct ir_datatype *) types;
  bool has_extrema; /* It has fmin or fmax in vectors.  */
  /* Where a cell overlaps the next: how many of its copies and lanes are its
     own, and so are stored.  Null if all are.  */
  struct ir_expr *own_copies, *own_lanes;
};

/* One vector of a statement.  */
struct spot
{
  struct lanes *lanes;
  struct statement *statement;
  struct ir_map *counters;
  int copy, vector;
  int lane;             /* For scalar_at.  */
  bool filling;         /* A panel's value is wanted, not its entry.  */
  struct ir_expr *mask; /* The lanes that run, or null for all.  */
  ir_block *out;
};

/* lanes.c */

/* Has no vector yet; see next_spot.  */
struct spot before_first (struct lanes *lanes, struct statement *statement,
                          struct ir_map *counters, ir_block *out);
/* Step SPOT through all vectors of COPIES copies.  */
bool next_spot (struct spot *spot, int copies);
const struct ir_datatype *vector_of (struct lanes *lanes,
                                     const struct ir_datatype *element);
struct ir_expr *broadcast (const struct spot *spot, struct ir_expr *value);
struct ir_expr *lane_of (struct ir_expr *vector, int lane);
/* EXPR in all the lanes of SPOT, or in one.  A Boolean gives a mask.  */
struct ir_expr *vector_at (const struct spot *spot, struct ir_expr *expr);
struct ir_expr *scalar_at (struct spot spot, struct ir_expr *expr, int lane);
struct ir_expr **operands_at (const struct spot *spot,
                              const struct ir_expr *expr);
bool is_uniform (const struct spot *spot, struct ir_expr *expr);
/* The counter that falls from lane to lane, or null.  */
struct ir_var *slanted_counter (const struct spot *spot);
/* What the subscript EXPR is away from its borders, or null if it has none. */
struct ir_expr *interior_of (const struct spot *spot,
                             const struct ir_expr *expr);
/* The registers of VAR, or else of the cell of REF; or null.  */
struct wide *find_wide (const struct lanes *lanes, const struct ir_var *var,
                        const struct ref *ref);
struct ir_var *part_of (const struct spot *spot, const struct wide *wide);

/* The counter that STATEMENT has along dimension DIM of the band, or null.  */
struct ir_var *lanes_counter (const struct lanes *lanes,
                              const struct statement *statement, int dim);
struct wide *lanes_add_wide (struct lanes *lanes,
                             const struct ir_datatype *type);
/* Does EXPR read a scalar that the block sets?  */
bool lanes_reads_scalar (struct lanes *lanes, struct ir_expr *expr);

/* Each takes the COUNTERS of the first lane of the first copy.  */

/* Append to BEFORE and AFTER the statements what their library calls need.  */
void lanes_finish (struct generator *gen, const struct lanes *lanes,
                   ir_block *before, ir_block *after);
/* Compute one entry of PANEL.  */
void lanes_pack (struct lanes *lanes, struct panel *panel,
                 struct ir_map *counters, ir_block *out);
int64_t panel_entry_bytes (const struct lanes *lanes,
                           const struct panel *panel);

/* loads.c */

bool is_contiguous (const struct spot *spot, const struct ref *ref);
struct ir_expr *load_cells (const struct spot *spot, struct ir_expr *load);
/* Lanes of A and B, as PICKS numbers them, with those of B last.  */
struct ir_expr *shuffle (struct ir_expr *a, struct ir_expr *b,
                         const int *picks);

/* stores.c */

/* A statement_fn, whose data is LANES.  */
void lanes_statement (void *data, struct statement *statement,
                      struct ir_map *counters, ir_block *out);
/* Load the cells that WIDE holds, or store them.  */
void lanes_transfer (struct lanes *lanes, const struct wide *wide,
                     struct ir_map *counters, bool store, ir_block *out);

/* borders.c */

void lanes_find_borders (struct lanes *lanes);
/* The iterations of BORDER's statement that are not in its interior.  */
__isl_give isl_set *border_iterations (struct model *model,
                                       const struct border *border);

/* masks.c.  A mask is a vector of integers as wide as the block's widest
   type, each 0 or -1.  */

const struct ir_datatype *mask_element (const struct lanes *lanes);
struct ir_expr *compare_vectors (enum ir_op op, struct ir_expr *a,
                                 struct ir_expr *b);
struct ir_expr *mask_at (const struct spot *spot, struct ir_expr *condition);
/* A where MASK is set, and B elsewhere.  */
struct ir_expr *blend (const struct spot *spot, struct ir_expr *mask,
                       struct ir_expr *a, struct ir_expr *b);
/* VALUE, or 0 without evaluating it if MASK is not null and LANE is idle.  */
struct ir_expr *unless_idle (const struct spot *spot, struct ir_expr *mask,
                             int lane, struct ir_expr *value);
/* Set ARGS, the vectors for the operands of EXPR, so that it raises no flag in
   the lanes that do not run.  */
void silence_idle_lanes (const struct spot *spot, const struct ir_expr *expr,
                         struct ir_expr **args);
/* branches.c */

/* Append STMT, a branch or a loop, for all vectors.  SPOT has none yet.  */
void masked_statement (struct spot spot, struct ir_stmt *stmt);

#endif
