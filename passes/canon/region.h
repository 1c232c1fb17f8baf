/* The canonical form of a run of statements from a nest.

   Each loop gets a counter that runs 0, 1, 2, ... and, if it has one exit and
   that can be foreseen, a trip count.  Induction variables give way to closed
   forms, and temporaries to expression trees.  What remains of the SSA names
   is merged into variables much like the user's.

   The form is optimistic in two ways, which the model has to confirm: a steady
   assignment is taken to give the same value each time, and an IR_ASSUME to
   hold.  Where it cannot, it marks the nest and the region is built again.  */

#ifndef DOALL_REGION_H
#define DOALL_REGION_H

#include "passes/ir/walk.h"

struct region_output
{
  struct ir_var *origin; /* In the nest.  */
  struct ir_var *var;    /* Holds its value when the region ends.  */
};

struct region
{
  struct ir_nest *nest;
  ir_block source;
  bool unrolls;            /* Its loops need not be the user's.  */
  struct ir_expr *premise; /* BODY is right only for inputs that meet it.  */
  ir_block body;
  /* Invariants with a handle; and without one, the arrays that the region
     itself makes on the stack, which have no address until they are copied. */
  ir_vars inputs;
  VEC (struct region_output *) outputs;
  ir_vars vars;     /* By index.  */
  ir_vars expanded; /* The addresses of arrays that the driver must make.  */
};

/* Set what the nest's variables and loops say about their place and use.  */
void nest_prepare (struct ir_nest *nest);

/* Steps of that; see choices.c, temporaries.c and anticipation.c.  */
void nest_choose_values (struct ir_nest *nest);
void nest_see_through_temporaries (struct ir_nest *nest);
void nest_anticipate_pointers (struct ir_nest *nest);
/* May A and B meet, in any two iterations?  */
bool nest_may_alias (const struct ir_nest *nest, const struct ir_access *a,
                     const struct ir_access *b);
/* Might STMT, of NEST, leave its block, or change what EXPR reads?  */
bool stmt_interferes (const struct ir_nest *nest, struct ir_stmt *stmt,
                      struct ir_expr *expr);

/* Clear the marks that models of other regions have left on SOURCE.  */
void region_forget_doubts (ir_block source);
/* Returns null if SOURCE is too large.  */
struct region *region_build (struct ir_nest *nest, ir_block source,
                             bool unrolls);

struct ir_var *region_new_var (struct region *region,
                               const struct ir_datatype *type,
                               struct ir_var *origin);

/* Is INNER the same loop as OUTER, or inside it?  Null is outside all.  */
bool loop_within (const struct ir_loop *inner, const struct ir_loop *outer);
/* Does EXPR read only invariants, and no memory?  */
bool region_is_invariant (struct ir_expr *expr);
bool expr_sets_errno (struct ir_expr *expr);
/* The values that REGION may give errno, as a mask.  */
int region_errno_values (const struct region *region);
/* May its calls run in any order, as far as errno goes?  */
bool region_errno_commutes (const struct region *region);
/* On errno or memory.  Such an expression stays where it is.  */
bool expr_has_effect (struct ir_expr *expr);

/* If STMT itself has an effect that keeps the iterations of LOOP in order, say
   what it is.  */
const char *stmt_effect (const struct ir_stmt *stmt,
                         const struct ir_loop *loop);

/* The steps of region_build.  */
void region_rebuild (struct region *region);
void region_simplify (struct region *region);
bool region_give_rows (struct region *region); /* Returns whether it did.  */
void region_hold_leaders (struct region *region);
void region_split_small_arrays (struct region *region);

/* Returns whether there was any to house; see housing.c.  */
bool region_house_scalars (struct region *region);
/* Likewise; see expansion.c.  */
bool region_expand_scalars (struct region *region);

/* Remove what neither memory, errno nor the variables in NEEDED depend on.  */
void prune_dead_code (ir_block *block, struct ir_map *needed);
/* Keep only what decides whether BLOCK returns, and doall's own stores.  */
void prune_to_returns (ir_block *block);

#endif
