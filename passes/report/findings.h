/* What is known of each loop, in the user's terms.  Findings outlive their
   nests, and are written out when the compilation ends.  */

#ifndef DOALL_FINDINGS_H
#define DOALL_FINDINGS_H

#include "passes/ir/ir.h"
#include "passes/report/reasons.h"

/* clang-format off */
#define DOALL_METHODS(X) \
  X (DOALL, "doall") \
  X (HYPERPLANE, "hyperplane") \
  X (COORDINATE, "coordinate") \
  X (PARALLELEPIPED, "parallelepiped") \
  X (PYRAMID, "pyramid") \
  X (INSPECTION, "inspection") \
  X (SPECULATION, "speculation") \
  X (TILING, "tiling") \
  X (REGISTER_TILING, "register-tiling") \
  X (INTERCHANGE, "interchange") \
  X (FISSION, "fission") \
  X (FUSION, "fusion") \
  X (COLLAPSE, "collapse")

#define DOALL_CONDITIONS(X) \
  X (PRIVATIZATION, "privatization") \
  X (REDUCTION, "reduction") \
  X (DISTRIBUTION, "distribution") \
  X (RUNTIME_CHECK, "runtime-check") \
  X (REORDER, "reorder") \
  X (MASK, "mask")
/* clang-format on */

#define AS_METHOD(id, key) METHOD_##id,
#define AS_CONDITION(id, key) CONDITION_##id,
enum method
{
  DOALL_METHODS (AS_METHOD) N_METHODS
};
enum condition_kind
{
  DOALL_CONDITIONS (AS_CONDITION) N_CONDITIONS
};
enum machine_class
{
  CLASS_SISM,
  CLASS_SIDM,
  CLASS_MISM,
  CLASS_MIDM,
  N_CLASSES
};

extern const char *const method_keys[];
extern const char *const condition_keys[];
extern const char *const class_keys[];

/* For each bit of a loop's directives.  */
enum
{
  DIRECTIVE_OPENMP = 8, /* The others are those of enum ir_directive.  */
  N_DIRECTIVES = 3      /* That are written after "doall".  */
};
extern const char *const directive_keys[N_DIRECTIVES + 1];

#define CLASS_BIT(index) (1U << (index))
#define METHOD_BIT(method) (1U << (method))
enum
{
  ALL_CLASSES = (1 << N_CLASSES) - 1
};

/* What a scalar is called if GCC has kept no name for it.  */
#define UNNAMED_SCALAR "a temporary"

/* An access, statement or call in the source.  TEXT may be null.  */
struct mention
{
  struct ir_position position;
  const char *text;
};

typedef VEC (struct mention) mention_list;

struct distance
{
  bool constant;
  int64_t value;
  const char *direction;
};

struct dependence
{
  const char *kind, *variable;
  bool carried, certain;
  struct mention from, to;
  VEC (struct distance) distances;
};

/* A reason or a condition applies to the CLASSES in its mask.  */
struct reason
{
  unsigned classes;
  enum reason_code code;
  struct ir_position position;
  const char *message;
  const char *hint;              /* Null for that of the code.  */
  struct dependence *dependence; /* Or null.  */
  mention_list chain;            /* From a call to its side effect.  */
  bool tentative;                /* It may go away when GCC optimizes.  */
};

struct condition
{
  unsigned classes;
  enum condition_kind kind;
  const char *variable;
  struct ir_position declared; /* Of a temporary.  */
  const char *text; /* The operator of a reduction, or the test of a check.  */
  bool last_value, reassociates, in_memory;
  bool partial;  /* The last iteration may not write all of the array.  */
  int dimension; /* Of a distribution in blocks, from 1; 0 if replicated.  */
  int64_t halo[2];
  mention_list order, temporaries; /* For lockstep.  */
};

struct rewrite
{
  unsigned methods;
  const char *description;
  bool one_thread; /* It uses no others.  */
};

/* Of one compiled copy of a loop.  */
struct finding
{
  const char *function;
  struct ir_position position;
  int depth;     /* Loops around it.  */
  int64_t trips; /* Negative unless it is constant.  */
  VEC (struct reason *) reasons;
  VEC (struct condition *) conditions;
  VEC (struct dependence *) dependences;
  bool sampled;            /* There were too many to list.  */
  struct rewrite *rewrite; /* Or null, and LEFT_ALONE may say why.  */
  const char *left_alone;
  struct outline *outline; /* Of the rewrite, or null.  */
  bool serial; /* The rewrite leaves some statement in it on one thread.  */

  /* For the plugin to read and to fill in.  */
  void *handle; /* The loop's.  */
  struct source_loop *source;
  struct mention call; /* Where it was inlined, and into what.  */
  int64_t count;       /* Iterations under a profile.  */
  bool reassociate;    /* Its function allows that.  */
  bool optimized;      /* GCC had inlined, and analysed pointers.  */
};

typedef VEC (struct finding *) finding_list;

/* What a rewrite makes of the deepest statement of its nest.  */
struct outline
{
  finding_list loops; /* Around that statement, outermost first.  */
  int n_rows;
  int64_t *schedule; /* By rows, with a column for each loop.  */
  int64_t *tiles;    /* For each row; 0 if the runtime chooses.  */
  const char *steps, *iterations; /* Either may be null.  */
  VEC (const char *) guard;
};

extern struct pool findings_pool;
/* Format a text that outlives the nest.  */
#define KEEP(...) pool_format (&findings_pool, __VA_ARGS__)

/* A copy of TEXT, or null, in that pool.  */
const char *kept_text (const char *text);
/* Null counts as empty.  */
int compare_text (const char *a, const char *b);
int compare_positions (struct ir_position a, struct ir_position b);
/* As "u[i] (10:7)".  The file is named unless it is HOME.  */
const char *mention_text (struct mention mention, const char *home);
const char *reason_hint (const struct reason *reason);
bool reasons_equal (const struct reason *a, const struct reason *b);

struct finding *finding_new (const char *function, struct ir_position position,
                             int depth);
/* The mask of the classes in which the loop is parallel.  */
unsigned finding_classes (const struct finding *finding);
/* Each merges its argument with an equal one, if the finding has that.  */
void finding_add_reason (struct finding *finding, struct reason reason);
void finding_add_condition (struct finding *finding,
                            struct condition condition);
struct dependence *finding_add_dependence (struct finding *finding,
                                           struct dependence dependence);
/* Restate FINDING's distances for DEPTH loops around it.  */
void finding_set_depth (struct finding *finding, int depth);
/* Make FINDING hold for OTHER too.  */
void finding_absorb (struct finding *finding, const struct finding *other);

#endif
