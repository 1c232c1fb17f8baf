/* How a region is to run.

   A plan is a tree.  Its leaves are statements that run as written, and bands:
   statements placed in a space of a few dimensions, along each of which every
   dependence runs forward.  Such a space may be cut into boxes anywhere, so
   the generated code is a function of a box, and the runtime picks the
   boxes.  */

#ifndef DOALL_PLAN_H
#define DOALL_PLAN_H

#include <isl/schedule.h>

#include "passes/analysis/carried.h"
#include "passes/doall.h"

enum
{
  BAND_MAX_DIMS = 7
};

typedef VEC (struct statement *)
    statement_list; /* In the order of the text.  */

/* All the dependences in memory from one statement to another.  */
struct edge
{
  struct statement *from, *to;
  isl_map *pairs;
};

typedef VEC (struct edge *) edge_list;

/* A coordinate for each iteration of some statements, indexed by their ids. */
typedef isl_aff **row;

/* What is the same throughout the planning of a region.  */
struct planner
{
  struct model *model;
  const struct doall_options *options;
  arc_list arcs;
  VEC (struct scalar_use *) scalars;
  bool tallies; /* A stage may hold them.  */
  VEC (isl_aff *) own_affs;
  VEC (isl_schedule *) own_schedules;
};

/* Statements seen from inside the DEPTH loops around them all, whose counters
   are parameters.  */
struct group
{
  statement_list statements;
  int depth;
  edge_list edges; /* Those that these loops do not carry.  */
};

/* Some statements of a band whose iterations are run several at a time: LANES
   neighbours along one dimension in vectors, and COPIES of those along
   another.  */
struct block
{
  statement_list statements;
  isl_schedule *order;
};

struct blocking
{
  int vector_dim, copy_dim; /* The latter may be -1.  */
  /* Each lane is also one row above the one before, so that a vector lies on a
     diagonal of the last two dimensions.  */
  bool slanted;
  unsigned serial; /* The dimensions that a block runs along.  */
  int serial_dim;  /* If there is just one; else -1.  */
  int lanes, vectors, copies;
  int64_t element; /* The bytes in the widest lane.  */
  int accumulators, most_copies;
  bool gathers;   /* Its innermost loop loads some vectors lane by lane.  */
  bool is_ragged; /* A loop within it differs from lane to lane.  */
  bool is_wide;   /* It needs the wide vectors of doall_options.  */
  VEC (struct block *) blocks;
};

struct band
{
  struct group group;
  int n_dims;
  row rows[BAND_MAX_DIMS];
  bool parallel[BAND_MAX_DIMS];
  bool skewed;
  /* Set by band_order.  */
  int innermost;
  bool strided; /* Some access jumps about in the innermost loop.  */
  bool planes;  /* The two innermost loops run along diagonals.  */
  bool reordered, vectorizes;
  isl_schedule *order;       /* Within a box.  */
  struct blocking *blocking; /* Or null.  */
};

enum plan_kind
{
  PLAN_VERBATIM, /* STATEMENTS, as written.  */
  PLAN_LOOP,     /* The sequential loop LEVEL around CHILDREN.  */
  PLAN_STAGE,    /* BANDS, tiled together along DIMS and run on threads.  */
  PLAN_INLINE,   /* One band, on the thread that gets there.  */
  PLAN_CHUNKS    /* The loop LEVEL around CHILDREN, in chunks on threads.  */
};

struct stage_dim
{
  int row;
  int64_t size, quantum;
};

typedef VEC (struct plan_node *) plan_list;

struct plan_node
{
  enum plan_kind kind;
  statement_list statements;
  int depth;
  struct level *level;
  plan_list children;
  VEC (struct band *) bands;
  VEC (struct stage_dim) dims;
  struct carried *carried; /* Of chunks.  */
  /* Of a stage whose two loops run as one: the trip count of the inner.  */
  struct ir_expr *row_length;
  /* Of a stage: the same with other register tiles, or null.  */
  struct plan_node *wider, *narrower;
};

struct plan
{
  struct planner planner;
  struct carried *carried; /* By the first loop; null if that is unknown.  */
  plan_list nodes;
  unsigned methods;
  const char *refusal; /* Why there are no nodes.  */
};

/* plan.c */

/* The least work that is worth threads.  */
int64_t plan_threshold (const struct doall_options *options);
/* Does the user want even those loops rewritten that may not gain?  */
bool plan_is_eager (const struct doall_options *options);
/* The plan takes MODEL over.  */
struct plan *plan_region (struct model *model,
                          const struct doall_options *options);
void plan_free (struct plan *plan);

/* profit.c.  Both read only invariants.  */

struct ir_expr *plan_work (const struct plan *plan);
struct ir_expr *plan_is_worthwhile (const struct plan *plan);

/* collapse.c */

/* Set the row length of STAGE, if its rows lie end to end.  */
void stage_try_collapse (struct planner *planner, struct plan_node *stage);

/* fusion.c */

/* A and B are consecutive nodes of GROUP.  */
bool stages_can_fuse (struct planner *planner, struct group group,
                      const struct plan_node *a, const struct plan_node *b);

/* describe.c */

unsigned plan_methods (plan_list nodes);

/* The plan in words, in the findings' pool.  */
const char *plan_describe (const struct plan *plan);

/* group.c: statements and the edges between them.  */

struct group group_of_region (struct planner *planner, arc_list arcs);
/* The part of GROUP that STATEMENTS make up.  */
struct group group_restrict (struct group group, statement_list statements);
/* GROUP inside the next loop, which is around all of it.  */
struct group group_descend (struct planner *planner, struct group group);
struct group group_join (struct group whole, struct group a, struct group b);
typedef VEC (struct group) group_list;
/* The smallest parts that can run one after the other, in a legal order.  */
group_list group_split (struct planner *planner, struct group group);
bool statements_have (statement_list statements,
                      const struct statement *statement);
int statements_depth (statement_list statements); /* Of the deepest.  */
/* The innermost loop around all.  */
struct level *statements_level (statement_list statements);
/* The iterations of STATEMENT in one iteration of the DEPTH outer loops.  */
__isl_give isl_set *statement_domain (struct model *model,
                                      const struct statement *statement,
                                      int depth);
/* Tie the first DEPTH dimensions of SET to the counters of the loops around
   LEVEL.  */
__isl_give isl_set *fix_outer_loops (struct model *model,
                                     __isl_take isl_set *set,
                                     struct level *level, int depth);
__isl_give isl_id *statement_id (struct model *model,
                                 struct statement *statement);

/* scalars.c: how variables tie statements together.  */

struct scalar_use
{
  statement_list users, writers;
  int home; /* Each iteration of the loop at this depth has its own.  */
  /* Within the loop TALLIED it is a reduction that may run in any order.  */
  struct copy *tally;
  const struct level *tallied;
};

void scalars_find (struct planner *planner);
/* Statements that share a scalar must stay together in each iteration of its
   home.  Together they make a unit, which is scheduled as one statement.  */
struct unit
{
  statement_list statements;
  int depth;
};
struct unit unit_of (const struct planner *planner, struct group group,
                     struct statement *statement);
/* Does STATEMENTS' loop at DEPTH + 1 update SCALAR, and only as a tally?  */
bool is_tally_of (const struct scalar_use *scalar, statement_list statements,
                  int depth);
/* Does GROUP write a scalar that outlives an iteration of its next loop, other
   than a tally?  */
bool group_writes_shared (const struct planner *planner, struct group group);

/* row.c: coordinates.  */

row row_new (struct planner *planner);
void row_set (struct planner *planner, row row,
              const struct statement *statement, __isl_take isl_aff *aff);
/* The counter of the loop with this index, from 0.  */
row row_of_counter (struct planner *planner, statement_list statements,
                    int loop);
row row_sum (struct planner *planner, statement_list statements, row a, row b);
/* The factor of a counter in ROW.  */
long row_factor (row row, const struct statement *statement, int loop);
/* Has it no constant term?  */
bool row_is_linear (row row, const struct statement *statement);
/* The index of the only counter in ROW, if its factor is 1; else -1.  */
int row_counter (row row, const struct statement *statement);
/* The pairs of EDGE along which ROW rises, stays or falls, as SIGN says.  */
__isl_give isl_map *edge_pairs (const struct edge *edge, row row, int sign);
bool edges_move (edge_list edges, row row, int sign);
/* GROUP where ROW is the same at both ends of an edge.  */
struct group group_at_row (struct planner *planner, struct group group,
                           row row);

/* band.c */

/* The loops that are around all of GROUP, as far as they form a band.  */
struct band *band_of_loops (struct planner *planner, struct group group);
/* Append ROW to BAND, if that leaves it a band.  */
bool band_extend (struct band *band, row row);
int band_parallel_dims (const struct band *band);
/* The loop of STATEMENT whose counter is dimension DIM, which must be one.  */
struct level *band_level (const struct band *band,
                          const struct statement *statement, int dim);
/* The most values that dimension DIM takes, or INT_MAX if that is open.  */
int band_extent (const struct band *band, int dim);
/* Does each point of BAND hold at most one iteration of STATEMENT?  */
bool band_covers (const struct band *band, const struct statement *statement);
/* Set STEP to the change in STATEMENT's counters that moves it by one along
   DIM alone.  Returns false if there is none.  */
bool band_step (struct planner *planner, const struct band *band,
                const struct statement *statement, int dim, int64_t *step);

/* skew.c */

/* A band whose rows may be skewed and shifted, or null.  */
struct band *band_by_search (struct planner *planner, struct group group);

/* order.c */

/* Choose the order of the iterations within a box.  */
void band_order (struct planner *planner, struct band *band);
/* Is its first row the innermost loop, and contiguous?  */
bool band_sweeps_columns (const struct band *band);
/* The order of GROUP along ROWS, and then as written.  */
__isl_give isl_schedule *order_by_rows (struct planner *planner,
                                        struct group group, const row *rows,
                                        int n_rows);

/* slant.c */

/* Can the last two dimensions of BAND run along diagonals, with each cell's
   neighbours in registers?  */
bool band_can_slant (const struct planner *planner, const struct band *band);
/* How many rows and columns REF, of a written array, lies before that array's
   STORE.  Returns false unless each is 0 or 1.  */
bool slant_distance (const struct ref *store, const struct ref *ref, int *rows,
                     int *columns);
const struct ref *first_store (const struct array *array,
                               statement_list statements);

/* blocking.c */

/* SUBSCRIPT away from the ends at which it is clamped or wraps, if it rises by
   one with COUNTER there; else null.  */
struct ir_expr *interior_piece (struct ir_expr *subscript,
                                struct ir_var *counter);
void band_choose_blocking (struct planner *planner, struct band *band);
/* Set the lanes and copies of BLOCKING for so many REGISTERS of BYTES.  */
void blocking_fit (struct blocking *blocking, int bytes, int registers);
/* Is there no loop within a block of STATEMENTS?  */
bool blocking_is_flat (const struct band *band,
                       const struct blocking *blocking,
                       statement_list statements);

/* variants.c */

void stage_add_variants (struct planner *planner, struct plan_node *stage);

/* tiles.c */

enum stride
{
  STRIDE_NONE,
  STRIDE_UNIT,
  STRIDE_LONG
};
/* How REF moves when the counters of the loops around it change by STEP.  */
enum stride ref_stride (const struct ref *ref, const int64_t *step);
/* The bytes by which REF moves with the counter of LEVEL.  */
struct poly ref_movement (const struct ref *ref, const struct level *level);
/* Does the address of WRITE read COUNTER?  */
bool ref_mentions (const struct ref *write, struct ir_var *counter);
/* The size of the widest element that STATEMENTS access.  */
int64_t statements_element (statement_list statements);
/* Choose the dimensions of a stage, and their tile sizes.  */
void stage_choose_tiles (struct planner *planner, struct plan_node *stage);

/* work.c */

/* An estimate of the work in STATEMENTS during one iteration of the DEPTH
   loops around them, as a word that reads only invariants.  */
struct ir_expr *statements_work (const struct model *model,
                                 statement_list statements, int depth);
/* Likewise for all of a BLOCK of a region.  */
struct ir_expr *block_work (ir_block block);
/* Does the node EXPR count as work?  Addressing does not.  */
bool is_operation (const struct ir_expr *expr);
/* The product of two estimates, which never overflows.  */
struct ir_expr *work_times (struct ir_expr *a, struct ir_expr *b);

/* copies.c */

/* Why the loop of CARRIED cannot be cut into chunks, or null.  */
const char *chunks_refusal (const struct carried *carried,
                            const struct doall_options *options);
bool privatizes_array (const struct carried *carried);
/* Does REGION make an array on the stack?  Sets *COPIED to whether CARRIED has
   a copy of each.  */
bool makes_arrays (const struct region *region, const struct carried *carried,
                   bool *copied);

/* rival.c: where GCC's own vectorizer does better.  */

/* Are all the loops of GROUP short, and of fixed length?  */
bool gcc_unrolls (struct group group);
/* Take from BAND its last dimensions, if they are those of a small matrix, and
   return whether they were.  */
bool band_drop_small_dims (struct band *band);
/* Are the loops of STATEMENTS inside BAND best left as they are?  */
bool gcc_suits_inner_loops (const struct planner *planner,
                            const struct band *band, statement_list statements,
                            bool gathers);
/* How many times more of STATEMENTS' elements a vector holds than of ints.  */
int64_t gcc_narrowing (statement_list statements);
bool chunks_lose_lanes (const struct model *model,
                        const struct carried *carried);

/* screen.c */

/* Do constant bounds keep the work of REGION far below the threshold?  */
bool region_is_small (const struct region *region,
                      const struct doall_options *options);
/* Why REGION is not worth a model, or null.  */
const char *screen_region (struct region *region,
                           const struct doall_options *options);

#endif
