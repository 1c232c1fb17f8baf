/* What inspection and speculation share.  */

#ifndef DOALL_METHODS_DYNAMIC_H
#define DOALL_METHODS_DYNAMIC_H

#include "passes/analysis/marks.h"
#include "passes/methods/subject.h"
#include "runtime/doall-dynamic.h"

#define LOOP_FIELD(field) ((int64_t)offsetof (struct doall_rt_loop, field))

/* One iteration, as the runtime steps through it.  */
struct step_code
{
  ir_block body;
  struct ir_var *watcher;
};

/* dynamic.c */

/* May the loop be worth a look, with at least WORK in an iteration?  */
bool dynamic_is_candidate (const struct subject *subject, int64_t work);
/* By array: a mask of the others that may share memory with it, unchecked.  */
int64_t *find_rivals (const struct model *model);
/* The result of a call of the runtime's function NAME, which costs WORK, on
   the watcher and ARGS.  Those end with null.  */
struct ir_expr *tell_watcher (const struct step_code *step, const char *name,
                              int work, const struct ir_datatype *type,
                              struct ir_expr *const *args, ir_block *out);
void return_if (struct ir_expr *word, ir_block *out);
/* An estimate that reads only invariants.  */
struct ir_expr *step_work (const struct subject *subject,
                           const struct step_code *step);
/* The recipe's test, given the test that an iteration PAYS.  */
struct ir_expr *dynamic_is_worthwhile (const struct subject *subject,
                                       struct ir_expr *pays);
/* Have the guard refuse a site that is in debt.  OUT describes a loop of STAGE
   and STEP in BYTES, whose address is returned.  */
struct ir_expr *describe_loop (struct generator *gen,
                               const struct subject *subject,
                               struct stage_code *stage,
                               const struct step_code *step, int64_t bytes,
                               ir_block *out);

/* slice.c */

struct slice
{
  struct step_code step;
  VEC (struct doall_rt_probe) probes;
  int64_t tracked;
  bool keeps_map;
};

/* Returns null if an address may depend on what the loop stores.  */
struct slice *slice_addresses (const struct subject *subject,
                               const struct carried *carried);

/* guess.c */

struct guess
{
  struct step_code step;
  struct cells cells; /* Their base is a variable that is yet to be set.  */
  /* The body of the function that makes updates, and its parameters.  */
  ir_block updates;
  struct ir_var *index, *address, *operands;
  int n_updates;
  bool loads_results; /* Else no iteration is ever squashed for a value.  */
};

/* Returns null if the body cannot be made safe on stale values.  */
struct guess *guess_iteration (const struct subject *subject);

/* speculation.c: would it pay, and never squash for a stale value?  */
bool speculation_is_sure (const struct subject *subject);

/* updates.c */

/* If VALUE combines TARGET with something else, returns which operand that is;
   else -1.  */
int update_operand (const struct ir_expr *value, const struct ir_expr *target);
/* Is VAR only ever updated in BODY?  */
bool is_only_updated (ir_block body, struct ir_var *var);
/* A copy of BODY that shows GCC's fused products at their uses.  */
ir_block spread_products (const struct subject *subject, ir_block body);

#endif
