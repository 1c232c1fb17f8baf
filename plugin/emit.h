/* Turn the core's programs into GCC's trees.  Nothing here can fail.  */

#ifndef DOALL_EMIT_H
#define DOALL_EMIT_H

#include "plugin/gcc.h"

/* expressions.cc */

tree emit_type (const ir_datatype *type);
/* The cell of TYPE at ADDRESS, which may alias anything unless ALIAS_TYPE is
   given.  */
tree emit_cell (const ir_datatype *type, int align, tree address,
                tree alias_type = NULL_TREE);

class expression_emitter
{
public:
  virtual ~expression_emitter () = default;
  tree emit (const ir_expr *expr);

protected:
  bool m_all_wraps = false; /* As under -fwrapv.  */

  tree emit_test (const ir_expr *expr);
  tree emit_access (const ir_datatype *type, const ir_access *access,
                    const ir_expr *address);
  virtual tree variable (const ir_var *var) = 0;
  /* Evaluate VALUE now, and return where it is.  */
  virtual tree settle (tree value) = 0;
  /* An int that is 0, unknown to GCC.  */
  virtual tree
  secret_zero ()
  {
    gcc_unreachable ();
  }

private:
  tree conceal (tree value);
  tree emit_roots (const ir_expr *expr, tree vector);
  tree emit_call (const ir_expr *expr, std::vector<tree> &args);
  tree emit_operation (const ir_expr *expr, const std::vector<tree> &args);

  int m_speculating = 0; /* The choices around the expression in hand.  */
};

/* The restrict clique that holds the partitions of a generated function.  GCC
   recomputes clique 1.  */
constexpr unsigned short partition_clique = 2;

/* functions.cc */

/* Declare FUNCTION, beside the one being compiled.  It gets its body, whose
   callees must have been declared, and waits for
   finish_generated_functions.  */
tree emit_function (ir_function *function, location_t location);
/* Hand the waiting functions to GCC.  No pass may have a dump file open.  */
void finish_generated_functions ();
bool is_generated (tree decl);
/* Keep limits on the size of the user's frames from applying to these.  */
void spare_generated_frames (const char *plugin);
/* Tell GCC that the partitions of FN, a generated function, hold across the
   iterations of its loops, and not only within each.  */
void extend_partitions (function *fn);
extern const ggc_root_tab generated_roots[];

/* splice.cc */

/* Put PROGRAM in front of its loops.  Virtual operands are left stale.  */
void splice_program (const program *program);
/* Keep the programs in FN from causing warnings about its own calls.  */
void excuse_calls (function *fn);

#endif
