/* What a region's outermost loop carries from one iteration to the next, and
   which of that can be removed by giving each worker a copy.  */

#ifndef DOALL_CARRIED_H
#define DOALL_CARRIED_H

#include "passes/analysis/arcs.h"

enum copy_kind
{
  COPY_SCOPED,  /* An array that is declared in the body.  */
  COPY_PRIVATE, /* Each iteration writes what it reads; the last write wins. */
  COPY_REDUCTION, /* Only ever updated with OP.  */
  COPY_EXTREMUM,  /* "if (x OP var) var = x".  */
  COPY_COMPANION /* Set along with the extremum LEADER, as its position is.  */
};

/* Of VAR or of ARRAY.  */
struct copy
{
  enum copy_kind kind;
  struct ir_var *var;
  struct array *array;
  const struct ir_datatype *type;
  enum ir_op op;
  bool reassociates; /* The copies change how floating-point values round.  */
  struct copy *leader;
  ir_block updates;
};

struct carried
{
  struct level *loop;
  VEC (struct copy *) copies;
  /* What no copy removes.  */
  arc_list arcs;
  ir_vars scalars;
  ir_block effects;
};

/* ARCS are the model's.  */
struct carried *carried_find (struct model *model, arc_list arcs);
/* May the iterations run on threads, given the copies?  */
bool carried_allows_threads (const struct carried *carried);
struct copy *carried_copy_of (const struct carried *carried,
                              const struct array *array);

/* reductions.c.  Each returns null unless every use in LOOP has that form.  */

struct copy *scalar_reduction (const struct level *loop, struct ir_var *var);
struct copy *array_reduction (const struct level *loop, struct array *array);
struct copy *scalar_extremum (const struct level *loop, struct ir_var *var);

#endif
