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
  /* Of a reduction that is not written with OP itself: the comparison by which
     a value replaces a cell's, or the call to fmin or fmax.  */
  enum ir_op test;
  struct ir_expr *call;
  int side;     /* The operand of CALL that holds the result so far.  */
  bool logical; /* OP is && or ||.  */
  bool skips;   /* Once it is settled, the loop no longer reads or computes
                   something.  */
  /* Of an extremum: it is written as "unless the opposite of OP", so a NaN
     replaces it, and is replaced in turn.  */
  bool negated;
  /* Of a private array: the last iteration may not write all its cells.  */
  bool scattered;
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
  /* Private arrays that are so only if each of their writes is reached.  */
  VEC (struct array *) filled;
};

/* ARCS are the model's.  */
struct carried *carried_find (struct model *model, arc_list arcs);
/* CARRIED with copies, too, of reductions whose extent is unknown, if that
   lets it run on threads.  Their users must check that each stays apart from
   the other arrays.  */
struct carried *carried_with_windows (const struct model *model,
                                      struct carried *carried);
/* May the iterations run on threads, given the copies?  */
bool carried_allows_threads (const struct carried *carried);
struct copy *carried_copy_of (const struct carried *carried,
                              const struct array *array);
/* The one invariant that the loop assigns to COPY, a private scalar; or
   null.  */
struct ir_expr *copy_only_value (const struct carried *carried,
                                 const struct copy *copy);

/* privatize.c */

bool ref_in_loop (const struct ref *ref, const struct level *loop);
bool is_privatizable (struct model *model, struct carried *carried,
                      struct array *array);
bool last_writes_all (const struct array *array, const struct level *loop);

/* reductions.c.  Each returns null unless every use in LOOP has that form.  */

struct copy *scalar_reduction (const struct level *loop, struct ir_var *var);
struct copy *array_reduction (const struct level *loop, struct array *array);
struct copy *scalar_extremum (const struct level *loop, struct ir_var *var);

/* latches.c */
struct copy *scalar_latch (const struct region *region,
                           const struct level *loop, struct ir_var *var);

#endif
