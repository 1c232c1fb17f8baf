/* The polyhedral model of a region: which iterations run, and which cells they
   touch, exactly where that is affine and as a superset elsewhere.

   Integers are unbounded in the model.  Whatever makes that true of the
   machine is recorded where it is assumed, as a step of the guard or as a
   property of an array, and the guard is derived from those records.

   A set of iterations has one unnamed dimension per enclosing loop.  Each isl
   parameter stands for a word variable, which its id points to.  */

#ifndef DOALL_MODEL_H
#define DOALL_MODEL_H

#include <isl/aff.h>
#include <isl/map.h>
#include <isl/set.h>

#include "passes/canon/liveness.h"
#include "passes/model/poly.h"

enum
{
  /* The guard keeps parameters within 2^PARAM_BITS of zero, and the model
     factors within 2^FACTOR_BITS.  A sum that could overflow all the same is
     not taken as affine.  */
  MODEL_PARAM_BITS = 40,
  MODEL_FACTOR_BITS = 20,
  MODEL_MAX_DEPTH = 16
};

/* A loop of the region.  */
struct level
{
  struct ir_stmt *stmt;
  struct level *parent;
  int depth;    /* 1 for an outermost loop.  */
  bool counted; /* Its trip count is affine.  */
  bool regular; /* And it runs exactly the iterations in DOMAIN.  */
  isl_set *domain;
  int first, last; /* The statements in it, if it is regular.  */
};

/* A branch, a loop or what follows a break, which data may keep from
   running.  */
struct doubt
{
  const struct doubt *outer;
  int depth; /* It is decided anew in each iteration of so many loops.  */
};

/* A point in the text.  */
struct place
{
  struct level *level; /* Null outside all loops.  */
  isl_set *domain;
  bool exact; /* Otherwise only some iterations in DOMAIN get here.  */
  const struct doubt *doubt; /* The innermost cause of that.  */
};

/* An assignment, a store, or a whole branch or loop that is not affine.  */
struct statement
{
  int id; /* Follows the text.  */
  struct ir_stmt *stmt;
  struct place place;
  VEC (struct ref *) refs;
};

/* An access to memory.  */
struct ref
{
  int order; /* Follows the text, with a statement's reads before its write. */
  bool is_write;
  const struct ir_datatype *type;
  struct ir_access *access;
  struct ir_stmt *stmt;        /* The innermost that holds it.  */
  struct statement *statement; /* Null if the guard makes the load.  */
  struct place place;
  struct array *array;
  const struct ref *entry; /* The load of its base from a table, or null.  */
  struct poly offset;      /* From the array's base.  */
  struct poly *subscripts; /* Null if it may touch any cell.  */
  isl_map *cells;          /* { iteration -> subscripts } */
  bool exact;              /* It touches all of CELLS.  */
  bool loose;              /* CELLS only bounds what its subscripts name.  */
};

/* What is reached from one pointer.  Cells with different subscripts are taken
   to be distinct.  */
struct array
{
  int id;
  const char *name;
  struct ir_expr *base; /* An invariant, or null if it depends on data.  */
  VEC (struct ref *) refs;
  bool written;
  int n_dims;
  struct poly *strides; /* In bytes; the last is a constant.  */
  /* A superset of the subscripts that are used, or null if there is no bound
     on them.  */
  isl_set *footprint;
  int64_t object_bytes; /* The size of the object at BASE, or 0.  */
  /* The cells that are surely touched, if they are one dense run that holds
     all that may be; else null.  */
  isl_set *touched;
  /* For rows that are reached through pointers: the array of those, which are
     PITCH bytes apart from FIELD on.  The first subscript counts them, and its
     stride means nothing.  TOUCHED holds the values that it takes.  */
  struct array *table;
  int64_t pitch, field;
  /* Its cells have irregular gaps.  Subtracting one set of them from another
     can take isl hours in few operations, so that is never tried.  */
  bool tangled;
  bool rows_may_overlap; /* Neither proof nor the language rules it out.  */
  /* Once the model is whole, for each array: arrays_overlap plus 1, or 0.  */
  unsigned char *overlaps;
};

enum step_kind
{
  STEP_DEFINE,  /* VAR = VALUE, a parameter or a base.  */
  STEP_PRELOAD, /* VAR = VALUE if the parameters are in SET, or SET is null. */
  STEP_EXCLUDE, /* The parameters must not be in SET.  */
  STEP_CONFINE, /* RANGE must stay within LOW and HIGH.  */
  STEP_UNIFORM  /* VAR = VALUE, which must be the same for each COUNTER in SET.
                 */
};

struct step
{
  enum step_kind kind;
  struct ir_var *var;
  struct ir_expr *value;
  isl_set *set;
  struct array *range; /* The values of an index, as offsets from zero.  */
  int64_t low, high;
  struct ir_var *counter;
  struct ir_stmt *loop; /* Whose trip count VALUE is.  */
  /* A realistic input can fail it, so the report mentions it.  */
  bool notable;
  struct ir_position position;
};

enum model_purpose
{
  /* Every loop counts 0, 1, 2, ..., as distances are defined.  */
  MODEL_TO_REPORT,
  /* A loop that starts at an outer index counts from there, so that the loops
     of a triangle are the dimensions of its matrix.  */
  MODEL_TO_REWRITE,
  /* Also, accumulators are kept in the cells where they end up, or scalars are
     expanded.  There is no such model unless some are.  */
  MODEL_TO_TILE
};

struct model
{
  enum model_purpose purpose;
  isl_ctx *ctx;
  struct region *region;
  VEC (struct level *) levels;
  VEC (struct statement *) statements;
  VEC (struct ref *) refs;
  VEC (struct array *) arrays;
  VEC (struct step *) steps;
  isl_set *context;  /* Known of the parameters once the guard has passed.  */
  isl_set *excluded; /* The union of what the steps exclude.  */

  VEC (struct atom *) atoms; /* All but the opaque.  */
  int n_atoms;
  struct ir_map definitions; /* Variable -> its one value, once it is met.  */
  struct atom *row;          /* The stride of rows in a table.  */
  struct ir_map dims;        /* Counter -> its dimension.  */
  struct ir_map sources;     /* Parameter -> the invariant that defines it.  */
  VEC (isl_set *) own_sets;  /* Freed with the model.  */
  VEC (isl_map *) own_maps;
  int depth; /* Of the deepest loop.  */
  /* Accesses that meet only within one iteration of the outermost loop need
     not count as a conflict.  */
  bool only_outermost;
  bool stale; /* The region has to be built again.  */
};

/* Model SOURCE, a run of NEST's statements that starts with a loop.  Returns
   null if that takes more than the budget.  FRESH, unless null, is the region
   of SOURCE as it was just built for PURPOSE.  */
struct model *model_build (struct ir_nest *nest, ir_block source,
                           enum model_purpose purpose, struct region *fresh);
void model_free (struct model *model);

__isl_keep isl_set *model_own_set (struct model *model,
                                   __isl_take isl_set *set);
__isl_keep isl_map *model_own_map (struct model *model,
                                   __isl_take isl_map *map);

int place_depth (const struct place *place);
bool level_within (const struct level *inner, const struct level *outer);
struct level *level_common (struct level *a, struct level *b);
/* Has the user said so?  */
bool level_is_independent (const struct level *level);
/* The loop around LEVEL, or LEVEL itself, that has this DEPTH.  */
struct level *level_at (struct level *level, int depth);

/* budget.c */

/* Allow isl another OPERATIONS, or fewer in a deep nest, where each takes
   longer.  model_failed tells whether it has run out, or met an error, since;
   then no answer of isl's may be trusted.  */
void model_set_budget (struct model *model, unsigned long operations);
/* The same, but no more than the model's size should need.  A small model that
   takes more has met sets on which each operation is slower than the last.  */
void model_set_analysis_budget (struct model *model, unsigned long most);
bool model_failed (const struct model *model);
void model_end_budget (const struct model *model);

/* affine.c: exact word expressions as isl objects.  */

__isl_give isl_id *model_param_id (struct model *model, struct ir_var *var);
/* EXPR is made of counters, parameters and piecewise operations.  */
__isl_give isl_pw_aff *model_aff (struct model *model, struct ir_expr *expr,
                                  int depth);
/* The same for a Boolean.  */
__isl_give isl_set *model_set (struct model *model, struct ir_expr *expr,
                               int depth);
/* { iteration -> the values that POLY may take }, if it is linear.  */
__isl_give isl_map *model_values (struct model *model, struct poly poly,
                                  int depth);
/* Has no piece of SET more than MOST local variables?  isl's time can grow
   exponentially with them, in few of its operations.  */
bool set_has_few_locals (__isl_keep isl_set *set, int most);

/* widen.c: the machine's integers as exact ones.  */

/* A polynomial that equals EXPR modulo 2^64 at PLACE.  */
struct poly model_offset (struct model *model, struct ir_expr *expr,
                          const struct place *place);
/* Where at PLACE CONDITION holds, or null if that is not affine.  */
__isl_give isl_set *model_condition (struct model *model,
                                     struct ir_expr *condition,
                                     const struct place *place);
/* The iterations of the loop STMT at PLACE, were its counter to start at
   FIRST; or null if they are not affine.  */
__isl_give isl_set *model_iterations (struct model *model,
                                      struct ir_stmt *stmt,
                                      struct ir_expr *first,
                                      const struct place *place);

/* context.c */

/* The set, with no dimensions, of the parameters with which the region may be
   entered.  Only a model for the report is told more than that any may.  */
__isl_give isl_set *model_surroundings (struct model *model);

/* limits.c */

struct limits
{
  int64_t low, high;
  bool known;
};

struct limits model_limits (const struct model *model,
                            const struct ir_expr *expr);

/* params.c: invariants, and what is assumed of them.  */

struct atom *model_atom (struct model *model, enum atom_kind kind,
                         struct ir_expr *expr);
/* Does EXPR read a PHI of a loop around the region?  */
bool reads_outer_index (struct ir_expr *expr);
/* The parameter that holds the invariant EXPR.  */
struct atom *model_param (struct model *model, struct ir_expr *expr);
/* Make one parameter of each product of invariants in *POLY.  Returns false if
   it is still not linear.  Opaque atoms are allowed if they have limits.  */
bool model_linearize (struct model *model, struct poly *poly);
struct step *model_add_step (struct model *model, enum step_kind kind);
/* Assume that no iteration at PLACE is in BAD.  Returns false, and assumes
   nothing, if no input that gets there could satisfy that.  */
bool model_exclude (struct model *model, __isl_take isl_set *bad,
                    const struct place *place, bool notable);
/* Is the cell of REF there, wherever the region is entered?  */
bool ref_never_traps (const struct ref *ref);
/* Have the guard make the assignment STMT, if PLACE is ever reached.  */
bool model_preload (struct model *model, struct ir_stmt *stmt,
                    const struct place *place);

/* arrays.c: recover dimensions and subscripts from offsets.  */

void array_find_shape (struct model *model, struct array *array);
/* Let each access of ARRAY touch any of its cells.  */
void array_forget_subscripts (struct model *model, struct array *array);

/* overruns.c: whether subscripts stay in their rows.  */

enum fit
{
  ALWAYS_FITS,
  MAY_FIT,
  NEVER_FITS
};

enum fit array_rows_fit (struct model *model, const struct array *array);
bool array_surely_overruns (const struct array *array);
bool ref_stays_in_row (const struct ref *ref);

/* bases.c: which array an address is in.  */

/* Set the array of REF, whose offset is from BASE.  */
void ref_find_array (struct model *model, struct ref *ref,
                     struct ir_expr *base);
/* Once all shapes are known: find what each array is sure to have touched, and
   give up on rows whose table may change.  */
void arrays_settle (struct model *model);

/* lengths.c */

/* If the loop STMT at PLACE runs along rows that each hold their own length,
   and they look like a matrix, take them to have one length and return
   true.  */
bool model_assume_one_length (struct model *model, struct ir_stmt *stmt,
                              const struct place *place);
void model_check_lengths (struct model *model);

/* confirm.c */

/* Have the region built again, without what STMT takes on trust.  */
void model_doubt (struct model *model, struct ir_stmt *stmt);
void model_check_steady_loads (struct model *model);
void model_check_moves (struct model *model);
bool model_check_houses (struct model *model);

/* overlap.c: which arrays may share memory.  */

enum overlap
{
  OVERLAP_NEVER,
  OVERLAP_UNLIKELY, /* Ruled out by types or restrict, and checked anyway.  */
  OVERLAP_CHECKED,
  OVERLAP_WATCHED, /* Checked at each read, as the loop runs.  */
  OVERLAP_UNKNOWN
};

/* The pairs of iterations that agree in their first N dimensions.  */
__isl_give isl_map *pairs_within (__isl_take isl_map *pairs, int n);
/* Those that are in the order of the text, given their COMMON loops and
   whether the source stands FIRST.  */
__isl_give isl_map *pairs_in_order (__isl_take isl_map *pairs, int common,
                                    bool first);
/* True also on an error.  */
bool pairs_exist (__isl_take isl_map *pairs);

/* Of accesses to different arrays.  */
enum overlap refs_overlap (const struct model *model, const struct ref *a,
                           const struct ref *b);
/* The worst over their accesses, but for pairs of reads.  */
enum overlap arrays_overlap (const struct model *model, const struct array *a,
                             const struct array *b);
/* Is the cell of REF touched whenever its statement runs, if not by REF?  */
bool ref_is_sure (const struct ref *ref);
bool ref_is_surely_written (const struct ref *ref);
bool array_is_bounded (const struct array *array);
/* Might the region write it, for all that the guard can tell?  */
bool array_may_change (const struct model *model, const struct array *array);
/* Is ARRAY written, and are other arrays' reads watched for it?  */
bool array_is_watched (const struct model *model, const struct array *array);
/* Might the region convert one into the other in place?  A store gives
   allocated memory a new type, so types do not rule that out.  */
bool arrays_may_be_converted (const struct model *model, const struct array *a,
                              const struct array *b);
/* Would the region keep its meaning if A and B had the same base?  */
bool arrays_may_coincide (const struct array *a, const struct array *b);
/* { iteration of A -> iteration of B : they may touch the same cell }, or null
   if there is plainly none.  */
__isl_give isl_map *refs_conflict (const struct model *model,
                                   const struct ref *a, const struct ref *b);

#endif
