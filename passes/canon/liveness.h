/* Which of a region's variables are live where.  Invariants never count.  */

#ifndef DOALL_LIVENESS_H
#define DOALL_LIVENESS_H

#include "passes/canon/region.h"

/* A set of the region's variables.  */
struct var_set
{
  int n_words;
  uint64_t *words;
};

struct var_set var_set_new (const struct region *region);
bool var_set_has (struct var_set set, const struct ir_var *var);
void var_set_add (struct var_set set, const struct ir_var *var);
/* Add what STMT itself reads, apart from invariants.  */
void var_set_add_reads (struct var_set set, struct ir_stmt *stmt);
void var_set_unite (struct var_set set, struct var_set more);
/* The first member whose index is FROM or more, or null.  */
struct ir_var *var_set_next (const struct region *region, struct var_set set,
                             int from);

struct flow
{
  struct var_set exposed;  /* An iteration may read it before it writes it.  */
  struct var_set assigned; /* By the body.  */
  struct var_set after;    /* Live when the loop has ended.  */
};

/* Is called for each assignment, with the variables live just after it.  */
typedef void liveness_fn (struct ir_stmt *stmt, struct var_set live,
                          void *data);

/* Set the flow of every loop.  VISIT may be null.  */
void liveness_compute (struct region *region, liveness_fn *visit, void *data);
/* May an iteration read the value that an earlier one gave VAR?  */
bool flow_carries (const struct flow *flow, const struct ir_var *var);
/* Those that a loop with FLOW assigns, and that outlive an iteration.  */
ir_vars lasting_scalars (const struct region *region, const struct flow *flow);

#endif
