/* Which values of a loop's body depend on which.  */

#ifndef DOALL_MARKS_H
#define DOALL_MARKS_H

#include "passes/model/model.h"

/* Zero is no mark.  A loop's counter has the mark of what decides how long the
   loop runs.  */
struct marks
{
  struct ir_map of_vars;
  int *of_refs; /* Of the values that they load, by order; or null.  */
  /* By array, or null: a variable that stands for the contents of one that
     each iteration has to itself.  */
  struct ir_var **contents;
  bool grown;
};

void marks_raise (struct marks *marks, const struct ir_var *var, int mark);
/* The highest mark that EXPR reads, or FLOOR.  */
int marks_of (const struct marks *marks, const struct ir_expr *expr,
              int floor);
/* Give each variable the highest mark that its value may depend on, through
   operands or through branches.  */
void marks_spread (struct marks *marks, ir_block body);

#endif
