/* Turn a plan into a program: a driver, which tests the guard and runs the
   sequential parts, and the functions that it hands to the runtime.  */

#ifndef DOALL_CODEGEN_H
#define DOALL_CODEGEN_H

#include "passes/plan/plan.h"
#include "runtime/doall-rt.h"

struct generator
{
  struct model *model;
  struct plan *plan;
  const struct doall_options *options;
  struct program *program;
  ir_block guard; /* All that the driver does before it enters the region.  */
  struct ir_expr *site, *team;
  struct ir_expr *scratch_bytes, *slot_bytes, *backup_bytes;
  struct ir_expr *work;
  VEC (struct window *) windows;
  const char *refusal; /* Why there will be no program after all.  */
  struct ir_expr **begins, **ends; /* Of measured arrays, by id.  */
  /* The parameters of the functions that the runtime calls.  */
  struct ir_var *context, *box, *scratch, *slot;
};

/* A range of words.  */
struct span
{
  struct ir_expr *first, *end;
};

/* What a driver does besides testing the model's guard.  */
struct recipe
{
  struct ir_expr *worthwhile, *work; /* Both read only invariants.  */
  bool gains_on_one_thread;
  void (*generate) (struct generator *gen, void *data, ir_block *out);
  void *data;
};

/* program.c */

/* Returns null, with PLAN's refusal set, if the region is best left alone.  */
struct program *generate_program (struct plan *plan);
/* The same, with RECIPE in place of PLAN's nodes.  */
struct program *generate_recipe (struct plan *plan,
                                 const struct recipe *recipe);
void generate_nodes (struct generator *gen, plan_list nodes, ir_block *out);
/* Reserve BYTES, which the guard computes, in each worker's scratch area or in
   each task's slot, as *TOTAL says.  Returns the offset.  */
struct ir_expr *reserve_bytes (struct generator *gen, struct ir_expr **total,
                               struct ir_expr *bytes);

/* calls.c: the runtime's calling conventions.  */

/* A new word variable that OUT sets to VALUE.  */
struct ir_expr *new_word (ir_block *out, struct ir_expr *value);
/* Call the runtime's function NAME.  ARGS ends with null.  */
struct ir_expr *call_runtime (const char *name, const struct ir_datatype *type,
                              struct ir_expr *const *args);
struct ir_expr *load_field (const struct ir_datatype *type,
                            struct ir_expr *base, int64_t offset);
void store_field (ir_block *out, struct ir_expr *base, int64_t offset,
                  struct ir_expr *value);
/* The address of a new local array.  */
struct ir_expr *local_bytes (int64_t bytes);
/* The same, in a variable that OUT sets, so that functions can share it.  */
struct ir_expr *shared_bytes (ir_block *out, int64_t bytes);
/* Dimension DIM of the box that a function of the runtime's is given.  */
struct span read_box (struct generator *gen, int dim, ir_block *out);

struct stage_code
{
  ir_block range, tile, merge; /* The last may be empty.  */
  struct ir_var *dim;          /* The parameter of RANGE.  */
  bool is_wide;                /* TILE uses the wide vectors.  */
  int n_dims;
  struct doall_rt_dim dims[DOALL_RT_MAX_DIMS];
};

/* A stage over the range from 0 to LENGTH, whose tile is yet to be written. */
struct stage_code line_stage (struct generator *gen, struct ir_expr *length,
                              bool parallel);
/* Append the loop SOURCE over RANGE around BODY, which is not copied.  */
struct ir_stmt *add_iterations (const struct ir_stmt *source,
                                struct span range, ir_block body,
                                ir_block *out);
/* Make functions of CODE, and append to OUT a call that runs NODE with
   them.  */
void run_stage (struct generator *gen, const struct plan_node *node,
                struct stage_code *code, ir_block *out);

/* guard.c */

void generate_invariants (struct generator *gen);
void generate_memory_checks (struct generator *gen);
void refuse_if (struct generator *gen, struct ir_expr *condition,
                enum doall_rt_check check);
/* QUESTION names a function of the runtime.  */
void refuse_unless (struct generator *gen, const char *question,
                    enum doall_rt_check check);
/* Refuse, unless the threshold is 0, if the region has less than this WORK. */
void refuse_unless_work (struct generator *gen, struct ir_expr *work);
/* The bytes that hold all that is touched of ARRAY, as addresses in words.  */
struct span measure_array (struct generator *gen, const struct array *array);

/* bounds.c */

/* A range that holds dimension DIM of SET, which is bounded.  */
struct span set_span (__isl_take isl_set *set, int dim);
/* A bound on subscript DIM of ARRAY that knows where loops with steps stop, as
   its footprint does not; or null.  */
struct ir_expr *last_stepped_cell (const struct array *array, int dim);
/* The points that are in SET once moved by DISTANCE along LOOP.  */
__isl_give isl_set *set_shifted (__isl_take isl_set *set, int loop,
                                 int distance);
/* The least range that holds it, which is empty if SET is.  */
struct span set_exact_span (__isl_take isl_set *set, int dim);
/* A range that holds ROW on DOMAINS, which are indexed as ROW is, where they
   are not null.  Frees them.  */
struct span row_span (const struct model *model, row row, isl_set **domains);

/* ast.c */

/* Append STATEMENT, with the COUNTERS of the loops around it.  */
typedef void statement_fn (void *data, struct statement *statement,
                           struct ir_map *counters, ir_block *out);
/* Append loops that scan DOMAINS, indexed by statement, in ORDER.  Frees them.
   Without EMIT each statement is copied.  */
void generate_loops (struct model *model, __isl_keep isl_schedule *order,
                     isl_set **domains, statement_fn *emit, void *data,
                     ir_block *out);
/* Whether the parameters are in SET.  */
struct ir_expr *generate_test (__isl_take isl_set *set);
/* VALUE, a function of the parameters, or 0 where it has none.  */
struct ir_expr *generate_value (__isl_take isl_pw_aff *value);

/* stage.c */

/* The iterations of STATEMENT in BAND that lie in BOX.  A dimension is bounded
   where it has a first value, which is a variable; the end may be null to mean
   just that value.  */
__isl_give isl_set *boxed_domain (struct model *model, const struct band *band,
                                  const struct statement *statement,
                                  const struct span *box);
isl_set **boxed_domains (struct model *model, const struct band *band,
                         const struct span *box);
void generate_stage (struct generator *gen, const struct plan_node *node,
                     ir_block *out);
/* Append BAND's iterations in BOX.  LONGEST limits the length of each side, if
   not 0.  */
void generate_band (struct generator *gen, const struct band *band,
                    struct span *box, const int64_t *longest, ir_block *out);

/* copies.c */

/* The driver runs BEFORE and AFTER.  A chunk runs ENTER, BODY for each of its
   iterations, and LEAVE.  MERGE may be empty.  */
struct chunk_code
{
  ir_block before, enter, body, leave, merge, after;
};

/* Make CODE, a chunk over RANGE of NODE's loop, use NODE's copies.  */
void chunk_make_copies (struct generator *gen, const struct plan_node *node,
                        struct span range, struct chunk_code *code);

/* folds.c */

/* Rewrites the updates of the reduction COPY so that they may wrap.  */
ir_rewrite_fn allow_overflow;
struct ir_expr *copy_identity (const struct copy *copy);
/* Have each tile of CODE keep its own TALLY, and add it in when it ends.  */
void share_tally (struct copy *tally, struct chunk_code *code);
/* What a part of a reduction or an extremum starts from, given the INCOMING
   value, and TOTAL with a later PARTIAL result.  */
struct ir_expr *copy_start (const struct copy *copy, struct ir_expr *incoming);
struct ir_expr *copy_fold (const struct copy *copy, struct ir_expr *total,
                           struct ir_expr *partial);

/* chunks.c */

void generate_chunks (struct generator *gen, const struct plan_node *node,
                      ir_block *out);

void generate_collapsed (struct generator *gen, const struct plan_node *node,
                         ir_block *out);

/* watch.c */

/* Where a reduction of unknown extent is taken to lie.  */
struct window
{
  const struct array *array;
  struct span span;
  /* Of a chunk: the cells that it has cleared, and those that it now needs. */
  struct ir_var *reached, *wanted;
  ir_block growths; /* The branches that are to clear the difference.  */
};

struct window *window_of (const struct generator *gen,
                          const struct array *array);
/* Have NODE's loop check the accesses that the guard cannot: in CHUNK itself
   if its stores can be undone, and otherwise in SCAN, a body that must run
   first. The driver's ALARM, if that is not null, is then true if a check
   failed.  */
struct watch
{
  struct ir_expr *alarm;
  ir_block scan, undo;
};
struct watch watch_accesses (struct generator *gen,
                             const struct plan_node *node,
                             struct chunk_code *chunk);

/* borders.c */

/* Where, along the lanes of BAND, neighbours do the same things.  It has no
   first value if that is everywhere, or is not known.  */
struct span band_interior (struct model *model, const struct band *band);

/* blocks.c */

/* As generate_band, for one with a blocking, in a BOX that bounds each
   side.  */
void generate_blocks (struct generator *gen, const struct band *band,
                      const struct span *box, const int64_t *longest,
                      ir_block *out);

/* slants.c: the same, for a blocking that is slanted.  */
void generate_slants (struct generator *gen, const struct band *band,
                      const struct span *box, ir_block *out);

#endif
