/* The meaning of integer expressions, worked out in a wider type and with none
   of the core's own arithmetic.  */

#ifndef DOALL_EVALUATE_H
#define DOALL_EVALUATE_H

#include "passes/ir/ir.h"

/* Holds each value of each integer type as the number that it is.  */
__extension__ typedef __int128 wide;

/* The result of an overflow, a division by zero or the like.  */
#define UNDEFINED_VALUE ((wide)1 << 100)

wide type_least (const struct ir_datatype *type);
wide type_most (const struct ir_datatype *type);
/* The value of TYPE that is congruent to VALUE.  */
wide wrap_to (const struct ir_datatype *type, wide value);

/* VALUES holds those of the variables, by id.  */
wide evaluate (const struct ir_expr *expr, const wide *values);

/* Print a line with LABEL, EXPR and its value.  */
void show_value (const char *label, const struct ir_expr *expr,
                 const wide *values);

#endif
