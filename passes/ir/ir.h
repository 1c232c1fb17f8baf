/* The loop IR: typed expression trees in structured statements.

   It takes three forms.  A *nest* is what the plugin lifts: GIMPLE's own
   statements, still in SSA form, with every loop an endless one that is left
   by a break.  A *region* is the canonical form of part of a nest, with
   counted loops and whole expressions.  A *program* replaces a region.

   A handle is the plugin's own pointer, which the core only passes on.
   Expressions are immutable and may be shared.  All nodes live in the nest's
   pool.  */

#ifndef DOALL_IR_H
#define DOALL_IR_H

#include <stdint.h>
#include <stdio.h>

#include "passes/support/pool.h"

/* FILE outlives the nest, and is null if the position is unknown.  */
struct ir_position
{
  const char *file;
  int line, column;
  uint64_t handle;
};

enum ir_type_kind
{
  IR_INT,
  IR_POINTER,
  IR_FLOAT,
  IR_VECTOR, /* Made by the core.  */
  IR_MASK,   /* The result of comparing two vectors, whose type is ELEMENT.  */
  IR_BYTES,  /* An aggregate, which is copied or has its address taken.  */
  IR_OTHER   /* Complex numbers, the user's vectors and the like.  */
};

/* Equal integer and pointer types are the same node.  */
struct ir_datatype
{
  enum ir_type_kind kind;
  int bits;
  int64_t bytes;
  bool is_signed;
  bool wraps; /* Overflow is defined.  */
  const struct ir_datatype *element;
  int lanes;
  void *handle; /* Null if the fields above say it all.  */
};

/* IR_WORD is the type of counters, offsets and sizes, which do not overflow.
   IR_WRAPPING is its twin for arithmetic that may, and IR_UNSIGNED the one
   without a sign.  */
extern const struct ir_datatype *const ir_bool,
    *const ir_word, *const ir_wrapping, *const ir_unsigned, *const ir_pointer;

struct ir_var
{
  int id;
  const struct ir_datatype *type;
  const char *name; /* The user's, or null.  */
  struct ir_position declared;
  void *handle; /* Its value in the user's function.  */

  /* In a nest.  */
  struct ir_expr *definition; /* Its only value, if it has just one.  */
  struct ir_loop *defined_in; /* The innermost loop that assigns it.  */
  bool escapes;               /* It is used after the nest.  */
  bool is_argument;           /* The function was called with it.  */
  bool is_object;             /* It is the address of a declared object.  */
  int64_t object_bytes;       /* The size of that object, or 0.  */
  /* Its bytes, least significant first, if it is a small constant.  */
  const unsigned char *contents;
  struct ir_loop *scope; /* The object dies in each iteration of this.  */
  bool usually_one;      /* It is the step between neighbours in an array.  */
  bool confined; /* Only the nest sees the object, and by no pointer.  */
  int uses;
  /* How many of the loops around its assignment the user's function uses it
     after.  The nest may have seen through those uses.  */
  int outlives;
  /* The region in hand cannot load or compute it ahead of its place.  */
  bool unsteady;

  /* In a region.  */
  struct ir_var *origin;      /* The nest's variable that it stands for.  */
  struct ir_loop *carried_by; /* It holds a PHI of this loop.  */
  bool invariant;             /* It has one value throughout the region.  */
  int index;                  /* Its place among the region's variables.  */
};

/* The alias class of an array that doall makes, which meets no other.  */
enum
{
  IR_OWN_CLASS = -1
};

/* A load or store as it stands in the source.  */
struct ir_access
{
  int id;
  const char *name;
  const char *text; /* As the user wrote it, or null.  Outlives the nest.  */
  struct ir_position position;
  int alias_class; /* Indexes the nest's may_alias.  */
  int align;
  bool never_traps;
  bool may_be_errno; /* It is to an int, or its bytes, through a pointer.  */
  /* It stands for a scalar, as do the others with its id.  */
  bool houses;
  /* A callee may make it.  It stands as a load after the call's arguments, and
     no code is emitted for it.  */
  bool by_callee, callee_writes;
  /* The language confines each subscript to its dimension, and none adds so
     large a constant that it could pass for another row.  */
  bool in_bounds;
  /* A subscript moves in long or unknown steps, which may pass for rows.  */
  bool flattened;
  /* The strides of those dimensions that are constant.  */
  VEC (int64_t) strides;
  void *handle; /* Null for doall's own data.  */

  /* In a program: accesses of two different nonzero partitions never touch
     the same cell, unless both read it.  */
  int partition;
  struct ref *ref; /* In a model: what is known of it.  */
};

enum ir_errno
{
  IR_EDOM = 1,
  IR_ERANGE = 2
};

struct ir_callee
{
  const char *name;
  struct ir_position position;
  int sets_errno; /* The values that it may set, as a mask.  */
  bool writes;
  /* Its effects are unknown, but the user says that they leave the iterations
     of this loop independent.  */
  struct ir_loop *vouched_by;
  bool is_root;  /* It is sqrt, which vectors have too.  */
  bool is_total; /* It returns soon and does not trap, on any operands.  */
  /* It has vector or inline versions that round differently.  */
  bool rounds_variably;
  /* A mask of those that GCC must not find to be constants: the call comes
     from a function in which they were not.  */
  unsigned hidden_operands;
  int extremum; /* IR_MIN for fmin, IR_MAX for fmax.  */
  int cost;
  void *handle; /* Null for a function of the runtime.  */
};

/* Each operation, with its name in the text form.  */
#define IR_OPS(X)                                                             \
  X (CONST, "const")         /* An integer or pointer.  */                    \
  X (LITERAL, "literal")     /* Any other constant, by handle.  */            \
  X (UNDEFINED, "undefined") /* Any value will do.  */                        \
  X (VAR, "var")                                                              \
  X (ADDRESS, "address")   /* Of a variable of the program.  */               \
  X (FUNCTION, "function") /* The address of one of its functions.  */        \
  X (LOAD, "load")                                                            \
  X (ADD, "add") /* Also a pointer and a byte offset.  */                     \
  X (SUB, "sub")                                                              \
  X (MUL, "mul")                                                              \
  X (DIV, "div")                                                              \
  X (MOD, "mod")                                                              \
  X (EXACT_DIV, "exact-div")                                                  \
  X (FLOOR_DIV, "floor-div")                                                  \
  X (FLOOR_MOD, "floor-mod")                                                  \
  X (NEG, "neg")                                                              \
  X (ABS, "abs")                                                              \
  X (MIN, "min")                                                              \
  X (MAX, "max")                                                              \
  X (AND, "and")                                                              \
  X (OR, "or")                                                                \
  X (XOR, "xor")                                                              \
  X (NOT, "not")                                                              \
  X (SHL, "shl")                                                              \
  X (SHR, "shr")                                                              \
  X (EQ, "eq")                                                                \
  X (NE, "ne")                                                                \
  X (LT, "lt")                                                                \
  X (LE, "le")                                                                \
  X (GT, "gt")                                                                \
  X (GE, "ge")                                                                \
  X (SELECT, "select") /* Evaluates both choices.  */                         \
  X (CONVERT, "convert")                                                      \
  X (NARROW, "narrow") /* Converts a value that is known to fit.  */          \
  X (LANES, "lanes")   /* A vector of them, or of one for all.  */            \
  X (LANE, "lane")                                                            \
  X (SHUFFLE, "shuffle") /* Of two vectors, the lanes that follow them.  */   \
  X (ANY, "any")         /* Is a lane set?  Only for a branch.  */            \
  X (FROM_BITS, "from-bits") /* Takes its operand as another type.  */        \
  X (CALL, "call")           /* Has no effects but those listed.  */          \
  X (OPAQUE, "opaque")       /* Any other operation, by handle.  */

#define IR_AS_ENUM(id, name) IR_##id,
enum ir_op
{
  IR_OPS (IR_AS_ENUM) IR_N_OPS
};

/* Set in the VALUE of an opaque operation that divides integers.  */
enum
{
  IR_OPAQUE_DIVIDES = 1 << 20
};

struct ir_expr
{
  enum ir_op op;
  const struct ir_datatype *type;
  union
  {
    int64_t value;
    void *handle;
    struct ir_var *var;
    struct ir_access *access;
    struct ir_callee *callee;
    struct ir_function *function;
  };
  int size; /* Nodes in the tree.  */
  bool has_load;
  /* It may trap, raise a flag, set errno or read memory, and so must not be
     evaluated where the user's program would not.  */
  bool pinned;
  int n_args;
  struct ir_expr **args;
};

struct ir_phi
{
  struct ir_var *var;
  struct ir_expr *init, *next;
};

enum ir_directive
{
  IR_OFF = 1,
  IR_INDEPENDENT = 2,
  IR_REQUIRE = 4
};

/* A loop of the user's function.  */
struct ir_loop
{
  struct ir_position position;
  const char *function; /* In whose source it stands.  */
  struct ir_loop *parent;
  VEC (struct ir_phi *) phis;
  int n_exits;
  unsigned directives;
  /* Its entry and exit are plain edges, around which a program can be put.  */
  bool replaceable;
  /* It stands for memmove, so it is right only if it never reads what it has
     written.  */
  bool moves;
  void *handle;
  /* Its trip count, or that it is right, rests on something that the region in
     hand cannot guard.  */
  bool uncountable;
};

enum ir_stmt_kind
{
  IR_ASSIGN, /* VAR = VALUE; without VAR, VALUE is just evaluated.  */
  IR_STORE,  /* ACCESS at ADDRESS = VALUE.  */
  IR_IF,     /* if (VALUE) BODY else OTHERWISE.  */
  IR_LOOP,   /* for (VAR = FROM; VAR < TO; VAR += STEP) BODY.  Without TO it is
                endless; in a nest it has no VAR either.  */
  IR_BREAK,
  IR_ASSUME, /* LOOP's trip count is right only if VALUE holds.  */
  IR_EFFECT, /* Something that must stay where it is, told by TEXT.  It reads
                the operands of VALUE and may set VAR.  */
  IR_RETURN
};

typedef VEC (struct ir_stmt *) ir_block;
typedef VEC (struct ir_var *) ir_vars;

struct ir_stmt
{
  enum ir_stmt_kind kind;
  struct ir_position position;
  struct ir_var *var;
  struct ir_expr *value, *address, *from, *to;
  struct ir_access *access;
  int64_t step;
  /* Of a region's loop: the user's index at the start, if that counts by one;
     negated if it counts down.  */
  struct ir_expr *start;
  ir_block body, otherwise;
  struct ir_loop *loop;
  /* In a region: the nest's variable whose value this assignment takes to be
     the same throughout LOOP, or throughout the region if VAR is invariant. */
  struct ir_var *steady;
  struct flow *flow; /* Of a loop; see liveness.h.  */
  /* A loop whose iterations are known not to meet in memory.  */
  bool independent;
  bool hot; /* A loop that is long, and takes most of its function's time.  */
  bool scalar;   /* A loop that GCC is not to vectorize.  */
  bool unlikely; /* Of a branch: its body seldom runs.  */
  /* An effect that doall merely cannot express.  */
  bool unsupported;
  const char *text;
};

/* A run of neighbouring outermost loops, and the statements between them.  */
struct ir_nest
{
  ir_block body;
  int n_alias_classes;
  /* Whether accesses of two classes may meet, in any two iterations.  */
  bool *may_alias;
  /* Whether only their types keep them apart; or null.  */
  bool *apart_by_type;
  /* The region in hand is for when all that is usually one is so.  */
  bool contiguous;
};

struct ir_function
{
  ir_vars params;
  ir_block body; /* Returns a word, if anything.  */
  bool returns;
  bool is_wide; /* It is for the wide vectors of doall_options.  */
  void *handle; /* For the plugin's use.  */
};

/* Types.  */
const struct ir_datatype *ir_int_type (int bits, bool is_signed, bool wraps);
const struct ir_datatype *ir_bytes_type (int64_t bytes);
const struct ir_datatype *ir_vector_type (const struct ir_datatype *element,
                                          int lanes);
bool ir_is_integral (const struct ir_datatype *type); /* Integer or pointer. */
bool ir_fits_lane (const struct ir_datatype *type);   /* Of a vector.  */
/* The range of an integer type, cut to what a word holds.  */
int64_t ir_type_min (const struct ir_datatype *type);
int64_t ir_type_max (const struct ir_datatype *type);

/* Forget all nodes.  */
void ir_reset (void);
struct ir_var *ir_new_var (const struct ir_datatype *type, const char *name);
struct ir_access *ir_new_access (const char *name, int align);
/* The copy has an id of its own.  */
struct ir_access *ir_copy_access (const struct ir_access *access);

/* Expressions.  Integer operations are folded where that is simple.  */
struct ir_expr *ir_node (enum ir_op op, const struct ir_datatype *type,
                         int n_args, struct ir_expr *const *args);
/* As EXPR, with other operands.  */
struct ir_expr *ir_with_args (const struct ir_expr *expr,
                              struct ir_expr *const *args);
struct ir_expr *ir_const (const struct ir_datatype *type, int64_t value);
struct ir_expr *ir_number (int64_t value); /* A word.  */
struct ir_expr *ir_read (struct ir_var *var);
struct ir_expr *ir_address (struct ir_var *var);
struct ir_expr *ir_load (const struct ir_datatype *type,
                         struct ir_access *access, struct ir_expr *address);
struct ir_expr *ir_call (const struct ir_datatype *type,
                         struct ir_callee *callee, int n_args,
                         struct ir_expr *const *args);
struct ir_expr *ir_unary (enum ir_op op, struct ir_expr *a);
/* Has the type of A, unless it compares.  */
struct ir_expr *ir_binary (enum ir_op op, struct ir_expr *a,
                           struct ir_expr *b);
/* A OP a constant of its type, or a byte offset if A is a pointer.  */
struct ir_expr *ir_with_const (enum ir_op op, struct ir_expr *a,
                               int64_t value);
struct ir_expr *ir_select (struct ir_expr *condition, struct ir_expr *a,
                           struct ir_expr *b);
struct ir_expr *ir_convert (const struct ir_datatype *type, struct ir_expr *a);
bool ir_is_const (const struct ir_expr *expr, int64_t value);
bool ir_is_var (const struct ir_expr *expr, const struct ir_var *var);
/* Is EXPR an aggregate that is made of nothing, as "{}" is?  */
bool ir_is_zeros (const struct ir_expr *expr);
bool ir_is_comparison (enum ir_op op);
bool ir_is_division (enum ir_op op); /* Or a remainder.  */
/* The comparison that holds with the operands swapped.  */
enum ir_op ir_mirror (enum ir_op op);
/* The comparison of integers that holds where OP does not.  */
enum ir_op ir_opposite (enum ir_op op);
/* Loads are equal if their addresses are.  */
bool ir_equal (const struct ir_expr *a, const struct ir_expr *b);

/* Statements.  Each is appended to BLOCK and returned.  */
struct ir_stmt *ir_add_stmt (ir_block *block, enum ir_stmt_kind kind);
struct ir_stmt *ir_add_assign (ir_block *block, struct ir_var *var,
                               struct ir_expr *value);
struct ir_stmt *ir_add_store (ir_block *block, struct ir_access *access,
                              struct ir_expr *address, struct ir_expr *value);
struct ir_stmt *ir_add_if (ir_block *block, struct ir_expr *condition);
struct ir_stmt *ir_add_loop (ir_block *block, struct ir_var *counter,
                             struct ir_expr *from, struct ir_expr *to,
                             int64_t step);
void ir_add_block (ir_block *block, ir_block more);
/* Assign VALUE to a new variable, and return that.  */
struct ir_expr *ir_hold (ir_block *block, struct ir_expr *value);
/* The same, unless it is a leaf.  */
struct ir_expr *ir_let (ir_block *block, struct ir_expr *value);

/* The text form.  */
extern const char *const ir_op_names[];
void ir_print_expr (FILE *out, const struct ir_expr *expr);
void ir_print_block (FILE *out, ir_block block, int indent);
void ir_print_nest (FILE *out, const struct ir_nest *nest);
void ir_print_function (FILE *out, const struct ir_function *function);

#endif
