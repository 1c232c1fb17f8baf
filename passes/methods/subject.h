/* What the methods share: the region in hand, questions about it, and the
   parts of a program that each of them needs.  */

#ifndef DOALL_SUBJECT_H
#define DOALL_SUBJECT_H

#include "passes/codegen/calls.h"

struct subject
{
  struct plan *plan;
  struct model *model;
  const struct doall_options *options;
  struct carried *carried;
  struct level *level;       /* The region's first loop.  */
  struct ir_stmt *loop;      /* Its statement, which counts from 0.  */
  statement_list statements; /* Those in it.  */
  bool asked;                /* The user prefers the method in hand.  */
  bool has_rival;            /* The plan has nodes that could run instead.  */
};

struct proposal
{
  struct recipe recipe;
  struct rewrite rewrite;
};

/* Each returns whether its method is legal, and is asked for or pays.  */
typedef bool propose_fn (const struct subject *subject,
                         struct proposal *proposal);
propose_fn coordinate_propose, search_propose, parallelepiped_propose,
    pyramid_propose, inspection_propose, speculation_propose;

/* questions.c */

/* Is cost no object?  */
bool subject_is_forced (const struct subject *subject);
/* Whether WORK is at least PERCENT of the threshold.  */
struct ir_expr *subject_has_work (const struct subject *subject,
                                  struct ir_expr *work, int percent);
/* Estimates for one iteration, which is at least 1, and for all.  */
struct ir_expr *subject_iteration_work (const struct subject *subject);
struct ir_expr *subject_work (const struct subject *subject);
/* Do the arcs hold every dependence, once the guard has passed?  */
bool subject_arcs_are_complete (const struct subject *subject);
/* Is a loop in the body better rewritten by itself?  */
bool subject_yields_to_inner_loop (const struct subject *subject);
/* Does a chunk that uses COPY give the same bits wherever it is cut?  */
bool copy_is_exact (const struct copy *copy);
bool subject_copies_are_exact (const struct subject *subject);
/* Can it be seen without isl that neighbouring iterations meet?  */
bool arc_joins_neighbours (const struct arc *arc);
/* { iteration -> a later one } of the first loop, for ARC.  */
__isl_give isl_map *arc_iterations (const struct arc *arc);

/* parts.c */

/* Append the region, with REPLACEMENT where its first loop stands.  */
void replace_loop (const struct subject *subject, ir_block replacement,
                   ir_block *out);
/* Append a loop that runs while CONDITION holds, and return its body.  */
ir_block *add_while (struct ir_expr *condition, ir_block *out);
/* A over B, rounded up, for a positive B.  */
struct ir_expr *quotient_up (struct ir_expr *a, struct ir_expr *b);
struct ir_expr *team_workers (struct generator *gen, ir_block *out);
/* Call the runtime's FUNCTION on the team and JOB.  */
void run_job (struct generator *gen, const char *function, struct ir_expr *job,
              ir_block *out);
/* Give CHUNK, which covers RANGE, the copies of CARRIED.  Append it to the
   tile of STAGE, and let that merge.  */
void add_chunk (struct generator *gen, struct carried *carried,
                struct span range, struct chunk_code *chunk,
                struct stage_code *stage);

/* The scalars that outlive an iteration, in an array of the driver's.  */
struct cells
{
  ir_vars vars;
  struct ir_expr *base;
};

/* OUT, in the driver, makes the cells and fills them.  */
struct cells cells_new (const struct subject *subject, ir_block *out);
/* Null if VAR has none.  */
struct ir_expr *cell_of (struct cells cells, const struct ir_var *var);
void cells_load (struct cells cells, ir_block *out);
void cells_store (struct cells cells, ir_block *out);

#endif
