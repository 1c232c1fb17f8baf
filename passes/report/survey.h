/* The functions and loops of the source, as they were before GCC inlined,
   cloned or deleted any.  The plugin fills these in.  All live in the
   findings' pool.  */

#ifndef DOALL_SURVEY_H
#define DOALL_SURVEY_H

#include "passes/report/findings.h"
#include "passes/report/sharing.h"
#include "passes/report/source.h"

/* clang-format off */
#define DOALL_LOOP_KINDS(X) \
  X (FOR, "for") \
  X (WHILE, "while") \
  X (DO, "do") \
  X (GOTO, "goto") \
  X (RANGE_FOR, "range-for") \
  X (DO_WHILE, "do-while") \
  X (DO_CONCURRENT, "do-concurrent") \
  X (FORALL, "forall") \
  X (ARRAY, "array") \
  X (LIBRARY, "library") \
  X (OTHER, "loop")
/* clang-format on */

#define AS_LOOP_KIND(id, key) KIND_##id,
enum loop_kind
{
  DOALL_LOOP_KINDS (AS_LOOP_KIND) N_LOOP_KINDS
};

extern const char *const loop_kind_keys[];

enum variable_role
{
  ROLE_INDEX,
  ROLE_INDUCTION,
  ROLE_CARRIED, /* An iteration may read what an earlier one left.  */
  ROLE_PRIVATE
};

/* A scalar that a loop assigns, and that outlives its iterations.  */
struct source_variable
{
  const char *name;
  enum variable_role role;
  int64_t step;    /* Of an induction; 0 unless it is constant.  */
  bool last_value; /* It is used after the loop.  */
};

/* How far a loop got.  */
enum loop_fate
{
  FATE_UNUSED,  /* Its function was never compiled.  */
  FATE_NO_LOOP, /* It is never reached, or never repeats.  */
  FATE_MERGED,  /* It shares its first block with the loop around it.  */
  FATE_LOOP,
  FATE_STREAMED /* It is in what link-time optimization will read.  */
};

struct source_loop
{
  struct source_function *function;
  struct source_loop *parent;
  enum loop_kind kind;
  struct ir_position position; /* Of its keyword.  */
  /* GCC's positions for it lie from FIRST to LAST, and those for the test in
     its header from TEST_FIRST to TEST_LAST.  */
  struct ir_position first, last, test_first, test_last;
  int end_line;
  int levels; /* The loops that GCC makes of it, one inside another.  */
  int cost;
  bool macro;
  unsigned directives;
  const char *header; /* Or null.  */
  uint64_t digest;    /* Of all its text.  */
  const char *key;
  VEC (struct source_variable *) variables;
  struct sharing *sharing; /* Null at link time.  */
  enum loop_fate fate;

  finding_list copies;
  /* Findings from before GCC could delete the loop, and from before it could
     merge the function with an identical one.  */
  finding_list early, twins;
};

typedef VEC (struct source_loop *) loop_list;

struct source_call
{
  const char *symbol;
  struct ir_position position;
  struct source_loop *loop;
};

/* A compiled function.  A template has several.  */
struct instance
{
  const char *symbol;
  bool external;
  int cost;
  int64_t count;
  VEC (struct source_call *) calls;
  struct sharing *sharing;
};

struct source_function
{
  const char *name;
  struct ir_position position;
  struct ir_position end; /* Its closing brace, if it has one.  */
  bool system; /* It is in a system header, and only its calls are known.  */
  loop_list loops;
  VEC (struct instance *) instances;
};

typedef VEC (struct source_function *) function_list;

/* survey.c */

struct source_function *survey_add_function (function_list *functions,
                                             const char *name,
                                             struct ir_position position);
struct source_loop *survey_add_loop (struct source_function *function,
                                     enum loop_kind kind,
                                     struct ir_position position);
/* The loop of FUNCTION of this KIND at POSITION, for which there is no syntax.
   It is added if it is new.  */
struct source_loop *survey_adopt (struct source_function *function,
                                  enum loop_kind kind,
                                  struct ir_position position,
                                  enum source_form form);
/* The loops that GCC makes of those around LOOP in its function.  */
int source_loop_depth (const struct source_loop *loop);
/* Does GCC make several loops of LOOP, none of which is the whole?  */
bool source_loop_has_parts (const struct source_loop *loop);
/* Give a key to each loop of FUNCTION that has none.  */
void survey_assign_keys (struct source_function *function);

/* transfer.c: a function's loops as text, for the trip to link time.  */

const char *survey_save (struct source_function *function,
                         const char *directory);
/* Relative names of files are kept valid for DIRECTORY.  Returns null if
   another release wrote TEXT.  */
struct source_function *survey_load (const char *text, const char *directory);

/* quote.c: C and C++.  */

/* Set the header, end and digest of LOOP, and move its position to its
   keyword, as far as the source can be read.  */
void quote_loop (struct source_loop *loop);
/* The same for a goto loop, in any language.  */
void quote_label (struct source_loop *loop, enum source_form form);
/* The access that GCC places at POSITION, or null.  */
const char *quote_access (struct ir_position position, bool is_write,
                          bool from_macro);
/* The tokens of the statement or condition at POSITION.  Returns false if the
   source cannot be read.  */
bool statement_at (struct ir_position position, enum source_form form,
                   const struct token **first, const struct token **last);

/* fortran.c */

/* A "do" or "forall", and the procedure that holds it.  */
struct construct
{
  struct source_loop loop;
  const struct token *procedure; /* Its name, or null.  */
  bool conditional;              /* The preprocessor may have dropped it.  */
  bool taken;                    /* For the caller's use.  */
};

struct fortran_file
{
  VEC (struct construct *) constructs;
  VEC (const struct token *) directives;
};

struct fortran_file fortran_scan (const char *name, enum source_form form);
/* What the "!DOALL$" line TOKEN says, or 0 if that is no directive.  */
unsigned fortran_directive (const struct token *token);
/* The directives just above the statement that starts at FIRST.  */
unsigned fortran_directives_above (const struct token *first);

/* The position of the label of the statement at POSITION, or of a "continue"
   just before it; or none.  */
struct ir_position fortran_label_of (struct ir_position position,
                                     enum source_form form);
/* Is the statement at POSITION, or the next one, a "goto" or an "if"?  */
bool fortran_may_jump (struct ir_position position, enum source_form form);
/* Is NAME the variable of the "do" that LOOP is?  */
bool header_counts (const struct source_loop *loop, const char *name);

/* A variable in a subscript, with the constant that is added to it.  */
struct subscript_term
{
  const char *name;
  int64_t addend;
};

typedef VEC (struct subscript_term) subscript_terms;

/* gfortran gives all the accesses of a statement one POSITION.  Find the one
   to the array NAME whose subscripts have TERMS, move POSITION to it and
   return its text; or null.  */
const char *fortran_quote_access (struct ir_position *position,
                                  enum source_form form, const char *name,
                                  bool is_write, subscript_terms terms);

#endif
