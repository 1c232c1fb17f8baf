/* Say on which machine classes a loop is parallel, and why not on the others.
 */

#ifndef DOALL_CLASSIFY_H
#define DOALL_CLASSIFY_H

#include "passes/analysis/carried.h"
#include "passes/report/findings.h"

/* Fill in the reasons, conditions and dependences of the loop STMT of NEST. */
void classify_loop (struct ir_nest *nest, struct ir_stmt *stmt,
                    struct finding *finding);

/* dependences.c */

const char *name_of_array (const struct array *array);
const char *name_of_var (const struct ir_var *var);
/* List the arcs that the loop carries, and those that stay in one iteration.
 */
void list_dependences (const struct carried *carried, arc_list arcs,
                       struct finding *finding);
struct reason arc_as_reason (const struct arc *arc);
struct reason scalar_as_reason (const struct level *loop, struct ir_var *var);

/* conditions.c */

void list_conditions (struct model *model, const struct carried *carried,
                      struct finding *finding);

#endif
