/* Lift GIMPLE to the loop IR.  This states facts and decides nothing.  */

#ifndef DOALL_LIFT_H
#define DOALL_LIFT_H

#include "plugin/gcc.h"

class statement_lifter;

/* The indexes of the blocks that name each variable.  */
typedef std::map<tree, std::set<int>> mentions;

/* Hands out the nests of a function in the order of its control flow.  Each is
   lifted when it is asked for, and so sees what was done to those before
   it.  */
class function_lifter
{
public:
  explicit function_lifter (function *fn);
  ir_nest *next_nest ();
  /* The whole function, which must have one return.  Returns false if its
     control flow is irreducible.  */
  bool lift_body (statement_lifter &statements, ir_block *out) const;

private:
  void add_roots (class loop *outer);
  std::vector<class loop *> m_roots;
  std::vector<int> m_order; /* Of each block, in reverse postorder.  */
  size_t m_next = 0;
  mentions m_mentions;
};

ir_position position_of (location_t location);

/* What is known of the cells that an access may touch.  */
struct alias_class
{
  tree pointer; /* Null if it may be any.  */
  alias_set_type set;
  int restrict_base; /* Negative if restrict says nothing.  */
};

/* The pointer from which POINTER is reached by adding offsets.  */
tree root_pointer (tree pointer);
/* What the user calls the array that REF is in, or that it points to.  */
const char *array_name (tree ref, bool outermost = true);
/* Set the strides of ACCESS, and whether REF stays in its rows.  */
void describe_dimensions (tree ref, ir_access *access);
/* Has GCC put the static DECL into the section of the one inline function
   that uses it?  The linker may discard that, so no other may name it.  */
bool is_in_private_section (tree decl);
/* May GCC yet replace CALL, to libm, with something that rounds differently?
 */
bool may_be_worked_out (gcall *call);
/* Does STMT call a function whose vector versions round differently?  */
bool has_vector_variants (gimple *stmt);
/* Is CALL to memset, memcpy or memmove?  */
bool is_block_move (gcall *call);

/* Lifts the statements of one nest, apart from its control flow.  */
class statement_lifter
{
public:
  /* BLOCKS holds the indexes of the nest's blocks, or of the WHOLE
     function's.  */
  statement_lifter (const std::set<int> &blocks, mentions *all,
                    bool whole = false)
      : m_blocks (blocks), m_mentions (all), m_whole (whole)
  {
  }

  /* values.cc */
  void lift_statement (gimple *stmt, ir_block *out);
  ir_expr *lift_operand (tree operand);
  ir_expr *lift_operation (tree_code code, tree type,
                           const std::vector<tree> &operands);
  ir_var *variable (tree name);
  /* Append an effect that reads STMT's operands and sets RESULT, if not
     null.  */
  ir_stmt *add_effect (gimple *stmt, const char *text, ir_var *result,
                       ir_block *out);
  /* Append an effect if an operand of a PHI or a branch could not be
     lifted.  */
  void admit_problem (ir_block *out);

  /* memory.cc */
  void fill_alias_table (ir_nest *nest) const;

  /* bodies.cc */
  void describe_body (struct kept_body *body);

  ir_loop *loop = nullptr;   /* The innermost that is open.  */
  bool is_reentered = false; /* A cycle that is not lifted holds the nest.  */
  bool has_abnormal = false; /* Some name cannot have its life changed.  */

private:
  friend class inliner;

  /* values.cc */
  const ir_datatype *lift_type (tree type);
  ir_expr *lift_value (gassign *stmt);
  ir_expr *lift_source (tree source, ir_block *out);
  void lift_assignment (gassign *stmt, ir_block *out);
  void define (tree name, ir_expr *value, gimple *stmt, ir_block *out);
  ir_expr *unsupported (tree type, const char *what);

  /* objects.cc */
  bool is_confined (tree object);
  ir_expr *object_address (tree object);
  /* STMT becomes an effect, which hides its accesses.  */
  void expose_objects (gimple *stmt);
  void note_clobber (gassign *stmt);

  /* memory.cc */
  ir_expr *lift_address (tree ref);
  ir_access *lift_access (tree ref);
  /* An access of any type and alignment, somewhere from POINTER on.  */
  ir_access *lift_bytes (tree pointer);
  int number_class (const alias_class &wanted);
  int classify_alias (tree ref);
  ir_expr *lift_load (tree ref, ir_block *out);
  ir_expr *load_word (tree ref, ir_block *out);
  void lift_store (tree ref, ir_expr *value, ir_block *out);

  /* calls.cc */
  bool lift_annotation (gcall *call, ir_block *out);
  bool lift_small_power (gcall *call, ir_block *out);
  bool lift_stack_array (gcall *call, ir_block *out);
  ir_expr *lift_callee_access (gcall *call, const struct touched_bytes &bytes);
  /* Returns why the call has side effects, or null.  */
  const char *lift_call (gcall *call, ir_block *out);

  /* inlining.cc */
  bool lift_body_of (gcall *call, ir_block *out);

  /* moves.cc */
  /* A loop that is not the function's own, and gets no verdict.  */
  ir_loop *unlisted_loop (ir_position position);
  void lift_block_move (gcall *call, ir_block *out);

  const std::set<int> &m_blocks;
  mentions *m_mentions; /* In the whole function.  */
  bool m_whole;
  ir_expr *m_result = nullptr; /* Of the whole function.  */
  int m_inlined = 0;           /* Statements from callees.  */
  std::map<tree, ir_var *> m_vars;
  std::map<tree, const ir_datatype *> m_types;
  std::vector<alias_class> m_classes;
  std::vector<gimple *> m_stack_marks;
  location_t m_location = UNKNOWN_LOCATION;
  const char *m_problem = nullptr; /* With the statement in hand.  */
  int m_lookback = 0;
};

/* The user's name for a declaration, or null.  */
const char *user_name (tree decl);
/* The one lasting copy of NAME, which may be null.  GCC frees its own with the
   function.  */
const char *lasting (const char *name);

#endif
