/* A generator of C programs around random loop nests.

   The programs are well defined by construction.  The sizes passed to a kernel
   are chosen before its body is written, so the range of every index and
   subscript is known here, though not to the compiler.  Arrays are declared
   afterwards, large enough for what the body touched.  Integer data is
   computed in unsigned arithmetic, and no real is converted to an integer.

   C leaves the order of a call's arguments open.  So that a seed means one
   program everywhere, no call has two arguments that make random choices.  */

#ifndef GENERATOR_H
#define GENERATOR_H

#include <stdint.h>
#include <stdio.h>

#define COUNT(array) ((int)(sizeof (array) / sizeof *(array)))
#define ONE_OF(array) ((array)[below (COUNT (array))])
#define PRINTF_LIKE(n) __attribute__ ((format (printf, n, (n) + 1)))

enum
{
  MAX_DEPTH = 4,
  MAX_RANK = 3,
  MAX_ARRAYS = 8,
  MAX_CALLS = 3,
  MAX_SCALARS = 16,
  /* Exceeds every index.  The tables of indirect subscripts are this long.  */
  TABLE_LENGTH = 128,
  /* Exceeds every entry of the table "bucket".  */
  N_BUCKETS = 13
};

enum element
{
  UNSIGNED,
  DOUBLE,
  FLOAT,
  SHORT,
  BYTE,
  WIDE,
  N_ELEMENTS
};

enum storage
{
  GLOBAL,    /* a[i][j], of constant size.  */
  VLA,       /* a[i][j], a parameter.  */
  FLAT,      /* a[i * ld + j]  */
  IN_STRUCT, /* in->a[i * in->ld + j]  */
  ROWS,      /* a[i][j], through pointers to rows.  */
  RECORDS    /* a[i * ld + j].x, beside a field y.  */
};

/* The cell of ARRAY at the subscripts that follow.  */
#define CELL(k, array, ...)                                                   \
  cell (k, array, (struct term[MAX_RANK]){ __VA_ARGS__ })
/* The same, as an operand for the kernel's element type.  */
#define READ(k, array, ...)                                                   \
  convert (CELL (k, array, __VA_ARGS__), (array)->element, (k)->element)

/* N and M are large, and S is small.  */
enum size
{
  SIZE_N,
  SIZE_M,
  SIZE_S,
  N_SIZES
};

struct index_type
{
  const char *name;
  bool is_signed;
};

/* An integer expression whose value lies between LOW and HIGH, inclusive.  */
struct term
{
  const char *text;
  int low, high;
};

struct loop
{
  struct term index;
  struct term limit;   /* The index stays below this, if LIMIT_POSITIVE.  */
  bool limit_positive; /* The body runs only if LIMIT is positive.  */
  int trips;           /* At most.  */
  const char *closing; /* The text that ends the loop.  */
};

/* How the current nest usually subscripts a dimension:
   SCALE * the index of the loop at LEVEL + OFFSET.  */
struct habit
{
  int level, scale, offset;
};

struct array
{
  const char *name;
  enum element element;
  enum storage storage;
  int rank;
  bool used;
  bool output; /* The current nest may write it.  */
  struct habit habits[MAX_RANK];
};

struct scalar
{
  const char *name;
  enum element element;
};

/* Text that grows in memory.  */
struct buffer
{
  FILE *stream;
  char *text;
  size_t length;
};

struct kernel
{
  int number;

  /* Its style.  */
  enum element element;
  struct index_type size_type;
  bool uniform_types;   /* All indexes have SIZE_TYPE.  */
  bool square;          /* M is not used.  */
  bool stride_is_n;     /* Flat matrices are a[i * n + j].  */
  bool sizes_in_struct; /* in->n */
  bool records;         /* All arrays are RECORDS.  */
  bool swaps_pointers;
  bool needs_apart; /* Its arrays must not overlap.  */

  /* Its arguments.  Arrays of one rank share their extents.  */
  int n_calls;
  int arguments[MAX_CALLS][N_SIZES];
  struct term sizes[N_SIZES];
  struct array arrays[MAX_ARRAYS];
  int n_arrays;
  int extents[MAX_RANK + 1][MAX_RANK];

  /* What is in scope at the statement being written.  */
  struct loop loops[MAX_DEPTH];
  int depth;
  struct scalar scalars[MAX_SCALARS];
  int n_scalars;
  int n_names;
  int indent;

  /* Its text: the functions that it calls, its declarations, its nests, and
     the hashing of live-out scalars.  */
  struct buffer callees, head, body, tail;
};

/* Writes a nest, and may leave its loops open.  */
typedef void nest_writer (struct kernel *);

/* random.c */
void seed_random (uint64_t seed);
int below (int limit);
int between (int low, int high);
bool chance (int percent);

/* text.c */
const char *format (const char *pattern, ...) PRINTF_LIKE (1);
void free_formatted (void);
void open_buffer (struct buffer *);
void print_and_close_buffer (struct buffer *);
void line (struct kernel *, const char *pattern, ...) PRINTF_LIKE (2);
void open_block (struct kernel *);
void close_block (struct kernel *, const char *closing);

/* terms.c */
struct term constant (int value);
struct term shifted (struct term, int offset);
struct term scaled (struct term, int factor);
struct term sum (struct term, struct term);
struct term mirrored (struct term index, struct term size);

/* scalars.c */
const char *element_name (enum element);
bool real_p (enum element);
const char *fresh_name (struct kernel *, const char *stem);
const char *outer_variable (struct kernel *, const char *type, bool real);
struct scalar outer_scalar (struct kernel *, enum element);
void make_readable (struct kernel *, struct scalar);

/* loops.c */
struct index_type random_size_type (void);
struct term large_size (struct kernel *);
struct term open_plain_loop (struct kernel *, struct term first,
                             struct term limit, int trim);
struct term open_loop_over (struct kernel *, struct term first,
                            struct term limit, int trim);
struct term open_random_loop (struct kernel *);
void close_loop (struct kernel *);
void close_all_loops (struct kernel *);

/* accesses.c */
struct array *array_of_rank (struct kernel *, int rank, int which);
void choose_habits (struct kernel *);
struct term random_index (struct kernel *);
const char *array_base (struct kernel *, struct array *);
const char *cell (struct kernel *, struct array *, const struct term *);
const char *usual_cell (struct kernel *, struct array *);
const char *nearby_cell (struct kernel *, struct array *);
const char *any_cell (struct kernel *, struct array *);

/* expressions.c */
const char *convert (const char *value, enum element from, enum element to);
const char *literal (enum element, double real);
const char *expression (struct kernel *, enum element, int depth);
const char *condition (struct kernel *);

/* statements.c */
void write_statement (struct kernel *);
nest_writer write_free_nest;

/* reductions.c */
const char *extremum (enum element);
void write_reduction (struct kernel *);

/* idioms.c */
struct term open_side (struct kernel *, const struct term *outer);
void write_sweep (struct kernel *, struct array *to, struct array *from,
                  int n_points, const struct term *side);
nest_writer write_stencil, write_idiom;

/* carried.c */
nest_writer write_lockstep_loop, write_distant_loop, write_irregular_loop,
    write_chain;

/* calls.c */
nest_writer write_calls;

/* kernel.c */
void print_kernel (int number, nest_writer *favourite);

/* prelude.c */
void print_prelude (void);

/* signature.c */
void print_function_and_caller (struct kernel *);

#endif
