/* Read what the statements of the text form are made of: types, variables,
   positions, accesses and expressions.  */

#ifndef DOALL_OPERANDS_H
#define DOALL_OPERANDS_H

#include "testsuite/doall.passes/scan.h"

/* Something that the text calls LABEL, and that is made at its first use.  */
struct labelled
{
  const char *label;
  void *thing;
};

typedef VEC (struct labelled *) label_list;

struct operand_reader
{
  struct scanner *scanner;
  const char *source; /* From the line "source", or null.  */
  label_list types, vars;
  label_list accesses; /* Each under the label of its alias class.  */
  ir_vars numbered;    /* By id.  Those not yet in use have no type.  */
  int64_t n_literals;
  /* Takes the loads that are operands of something else.  Null forbids them.
   */
  ir_block *out;
};

void label_add (label_list *list, const char *label, void *thing);

/* The variable that WORD names.  If it is new and has no type, it gets TYPE,
   which may be null.  */
struct ir_var *read_var (struct operand_reader *reader, const char *word,
                         const struct ir_datatype *type);
/* The position that LIST gives to something that stands at HERE in the text.
 */
struct ir_position read_position (struct operand_reader *reader,
                                  attribute_list *list,
                                  struct ir_position here);
/* Leaves the alignment 0 unless the text gives it.  */
struct ir_access *read_access (struct operand_reader *reader);

/* TYPE, unless null, is that of a bare number or a new variable.  */
struct ir_expr *read_expr (struct operand_reader *reader,
                           const struct ir_datatype *type);
/* The same, but a load goes through a temporary.  */
struct ir_expr *read_operand (struct operand_reader *reader,
                              const struct ir_datatype *type);

#endif
