/* Read a nest in the text form of docs/ir.md.  */

#ifndef DOALL_READ_H
#define DOALL_READ_H

#include "passes/ir/ir.h"

/* Returns null after printing an error.  FILE names TEXT in positions, and
   must outlive the findings.  Call ir_reset between nests.  */
struct ir_nest *nest_read (const char *file, const char *text);

/* The inverse, from passes/ir/print.c.  */
void ir_print_nest (FILE *out, const struct ir_nest *nest);

#endif
