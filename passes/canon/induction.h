/* Induction variables and trip counts, in the machine's own arithmetic.  */

#ifndef DOALL_INDUCTION_H
#define DOALL_INDUCTION_H

#include "passes/canon/region.h"

bool expr_varies_in (struct ir_expr *expr, struct ir_loop *loop);

/* If NEXT is VAR plus something that LOOP does not change, return what VAR
   holds after COUNTER iterations from INIT.  */
struct ir_expr *induction_closed_form (struct ir_var *var,
                                       struct ir_expr *init,
                                       struct ir_expr *next,
                                       struct ir_loop *loop,
                                       struct ir_var *counter);

struct trip_notes
{
  struct ir_expr *assumed; /* The count is right if this holds.  */
  struct ir_expr *start;   /* For the loop's field of that name.  */
};

/* Return the first value of COUNTER for which STAY fails, or any word up to 0
   if that is 0; or null if it is not known.  Adds to NOTES.  */
struct ir_expr *induction_trip_count (struct ir_expr *stay,
                                      struct ir_loop *loop,
                                      struct ir_var *counter,
                                      struct trip_notes *notes);

#endif
