/* Say on which machine classes a loop is parallel, and why not on the
   others.  */

#ifndef DOALL_CLASSIFY_H
#define DOALL_CLASSIFY_H

#include "passes/analysis/carried.h"
#include "passes/report/findings.h"

/* Fill in the reasons, conditions and dependences of the loop STMT of NEST. */
void classify_loop (struct ir_nest *nest, struct ir_stmt *stmt,
                    struct finding *finding);

/* exits.c */

/* Give the reasons that lie in the control flow of LOOP.  */
void judge_control (const struct model *model, const struct level *loop,
                    struct finding *finding);

/* dependences.c */

const char *name_of_array (const struct array *array);
const char *name_of_var (const struct ir_var *var);
struct mention mention_of_access (const struct ir_access *access);
/* A dependence with a distance of 0 in each loop around FINDING's.  */
struct dependence dependence_new (const struct finding *finding,
                                  enum arc_kind kind, const char *variable,
                                  bool carried);
/* List the arcs that the loop carries, and those that stay in one
   iteration.  */
void list_dependences (const struct model *model,
                       const struct carried *carried, arc_list arcs,
                       struct finding *finding);
/* It lists the dependence too, which list_dependences leaves to it.  */
struct reason arc_as_reason (const struct model *model,
                             const struct carried *carried,
                             const struct arc *arc, struct finding *finding);

/* scalars.c */

void list_scalar_dependences (const struct model *model,
                              const struct carried *carried,
                              struct finding *finding);
struct reason scalar_as_reason (const struct model *model, struct ir_var *var,
                                struct finding *finding);

/* conditions.c */

void list_conditions (struct model *model, const struct carried *carried,
                      struct finding *finding);
typedef VEC (const char *) text_list;
/* The assumptions of MODEL that a realistic input may fail, in words.  */
text_list notable_checks (const struct model *model);

#endif
