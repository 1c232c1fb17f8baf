/* The state in which a nest's statements are copied into a region.  */

#ifndef DOALL_REBUILD_H
#define DOALL_REBUILD_H

#include "passes/canon/induction.h"

/* Cells of memory that a loop permutes in each step.  */
struct swaps
{
  VEC (struct cell *) cells;
  int turn; /* The steps since they were in their places.  */
};

struct builder
{
  struct region *region;
  struct ir_loop *loop;
  struct ir_map values; /* Of the nest's variables, in the region's terms.  */
  struct ir_map cells;  /* The variables for those assigned in many places.  */
  ir_block invariants;  /* The first assignment of each.  */
  struct ir_loop *outside; /* The loop around the region.  */
  struct swaps swaps;      /* Those that are put off.  */
};

/* A loop in the making.  Its body is HEAD, then TEST if it has one exit that
   every iteration meets, then TAIL.  ENTER and LEAVE read and write the PHIs
   that are not induction variables.  */
struct parts
{
  struct ir_stmt *source;
  struct ir_var *counter, **vars; /* For the PHIs.  */
  int period;
  struct swaps swaps;
  ir_block source_head, enter, head, test, tail, leave;
  ir_block hoisted; /* What the test needs, and has left the head.  */
  struct ir_map closed_forms;
  ir_block inductions; /* The same, as assignments.  */
  struct trip_notes notes;
};

/* rebuild.c */

struct ir_var *builder_var (struct builder *builder,
                            const struct ir_datatype *type,
                            struct ir_var *origin);
/* EXPR, of the nest, in the region's terms.  */
struct ir_expr *builder_value (struct builder *builder, struct ir_expr *expr);
bool is_exit_test (const struct ir_stmt *stmt);
/* Forget the variables that stand for those of STMT, which is rebuilt anew. */
void forget_cells (struct builder *builder, struct ir_stmt *stmt);
void rebuild_block (struct builder *builder, ir_block source, ir_block *out);

/* swaps.c */

/* Set the swaps of PARTS, and return their period, which is at most MOST.  It
   is 1 if there are none.  */
int find_swaps (struct builder *builder, struct parts *parts, int most);
bool is_swap (const struct swaps *swaps, const struct ir_stmt *stmt);
/* VALUE, which may load a cell, as it is with the swaps put off.  */
struct ir_expr *read_swapped (const struct swaps *swaps,
                              struct ir_expr *value);
/* Append the swaps of so many STEPS.  */
void add_swaps (struct builder *builder, const struct swaps *swaps, int steps,
                ir_block *out);

/* turns.c */

/* Append the loop of PARTS, which tests at its top and runs COUNT times, if it
   is one whose pointers take turns.  */
bool unroll_turns (struct builder *builder, struct parts *parts,
                   struct ir_expr *count, ir_block *out);

#endif
