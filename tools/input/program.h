/* A whole program, merged from its reports, and where its work is done.

   Functions and loops are the nodes of one graph.  An edge leads from a node
   to each loop directly inside it, and to each function that it calls.  */

#ifndef DOALL_TOOLS_PROGRAM_H
#define DOALL_TOOLS_PROGRAM_H

#include <time.h>

#include "tools/input/vocabulary.h"
#include "tools/support/json.h"

typedef VEC (struct node *) node_list;
typedef VEC (struct loop *) loop_list;
typedef VEC (struct function *) function_list;

struct line_count
{
  int line;
  double count;
};

/* A source file.  */
struct file
{
  const char *path; /* Absolute.  */
  const char *name; /* To show: from the program's root, if it is there.  */
  loop_list loops;
  function_list functions;
  struct source *source; /* See file_source.  */
  bool source_sought;
  VEC (struct line_count) counts; /* From gcov, in order.  */
};

/* One report.  */
struct unit
{
  struct program *program;
  const char *path, *directory, *source;
  time_t modified;
  /* It has functions, keys and costs, as those of the first release lack.  */
  bool surveyed;
  bool link, reassociate, profiled;
  bool deferred; /* Some loop of it waits for the link.  */
  loop_list loops;
  struct table symbols; /* Its functions.  */
};

/* FILE is null if it is unknown.  */
struct place
{
  struct file *file;
  int line, column;
  const char *text;
};

struct reason
{
  const char *code, *message, *hint, *variable;
  struct place at, from, to;
};

typedef VEC (struct reason *) reason_list;

struct edge
{
  struct node *from, *to;
  int line;      /* Of a call.  */
  double weight; /* The part of TO's runs that start here.  */
};

/* Where an object stands in a report, to be read again when needed.  */
struct extent
{
  struct unit *unit;
  size_t offset, length;
};

/* One of the entries that the reports have for a node.  */
struct copy
{
  struct extent extent;
  bool analyzed;
  bool compiled; /* It is from a compilation, and was not removed there.  */
  struct copy *next;
};

struct node
{
  struct loop *loop; /* One of these two holds the node.  */
  struct function *function;
  struct place place;
  struct extent extent; /* The entry that has its verdict.  */
  struct copy *copies;  /* All its entries, that one included.  */
  /* In the order of the program's nodes, edges lead forward.  Those that
     would close a cycle are kept apart.  */
  int order;
  VEC (struct edge *) in, out, back;
  text_list foreign; /* What it calls outside the reports.  */

  double cost;       /* Of one run, without other nodes.  */
  double counted[2]; /* Runs under -fprofile-use, at compile and link time.  */
  double runs;       /* Calls or iterations.  */
  double work;       /* Its own.  */
  double share;      /* Of the program's work, with all that it leads to.  */
  double covered;    /* The part of its own work that runs in parallel.  */
  double parallel_share; /* The part of SHARE that does.  */
};

struct function
{
  struct node node;
  const char *name;
  text_list symbols; /* One for each instance of a template.  */
};

enum loop_status
{
  LOOP_DEFERRED,
  LOOP_REMOVED,
  LOOP_UNKNOWN, /* A status of some later release.  */
  LOOP_ANALYZED
};

struct loop
{
  struct node node;
  const char *function;
  const char *header, *key; /* Either may be null.  */
  int end_line, depth;
  double trips; /* Or negative.  */
  struct loop *parent;
  enum loop_status status;
  bool off; /* Some report says that doall is turned off for it.  */

  /* These speak of the program's class.  A loop that would be parallel but
     for rounding is not, and has a reason that says so.  */
  bool parallel;
  bool threaded; /* It is sequential, but its nest was put on threads.  */
  const char *workaround; /* A method that does not make it so, or null.  */
  reason_list reasons;    /* See loop_reasons.  */
};

/* An edge whose end is known only by its symbol so far.  */
struct reference
{
  struct unit *unit;
  const char *symbol;
  struct node *node;
  int line; /* Of a call from NODE; negative if NODE is a loop in SYMBOL.  */
};

enum basis
{
  BASIS_ESTIMATE,
  BASIS_PROFILE,
  BASIS_GCOV
};

struct program
{
  const char *class;
  const char *root;
  VEC (struct unit *) units;
  VEC (struct file *) files;
  loop_list loops; /* Once weighed, hottest first.  */
  node_list nodes;

  enum basis basis;
  double loose_work; /* That of no node.  */
  double work, parallel_share;
  text_list notes; /* What the user should know of the figures.  */

  /* While it is read.  */
  struct table files_by_path, nodes_by_place, edges;
  struct table externals; /* A function_list for each symbol.  */
  VEC (struct reference *) references;
};

#define REASSOCIATION "reassociation"
#define NOT_ANALYZED "not-analyzed"

/* program.c.  Merge the reports in FOLDERS.  ROOT may be null.  */
struct program *program_read (text_list folders, const char *class,
                              const char *root);
struct file *program_file (struct program *program, const char *directory,
                           const char *name);
/* A key for tables that tells KEY in FILE from that in another file, in
   scratch memory.  */
const char *key_in (const struct file *file, const char *key);
/* By path, line and column.  */
int compare_places (struct place a, struct place b);
void program_connect (struct program *program, struct node *from,
                      struct node *to, int line);
/* FUNCTION is one that other reports may call as SYMBOL.  */
void program_define (struct program *program, const char *symbol,
                     struct function *function);
void program_refer (struct unit *unit, const char *symbol, struct node *node,
                    int line);

/* copies.c.  What all the reports say of a loop's NODE, in scratch memory.  */
json_t *node_details (const struct node *node);
/* The "sharing" members of its compilations, each once, likewise.  A JSON null
   stands for one that is missing.  */
json_t *node_sharings (const struct node *node);

/* reader.c.  */
void read_report (struct program *program, const char *path);

/* verdict.c.  Why LOOP is not parallel: at least one reason, if it is not.  */
reason_list loop_reasons (const struct loop *loop);
/* The place that OBJECT, a part of LOOP's details, gives.  */
struct place read_place (const struct loop *loop, const json_t *object);

/* nesting.c.  For a report that is not surveyed, where a loop's END_LINE is
   the last that it mentions, and its DEPTH is negative unless an arc tells. */
void guess_nesting (struct program *program, struct unit *unit);

/* links.c.  Fail if a link under -flto left no report.  The first check needs
   only the reports, and the second each node's work.  It takes the loops that
   are still deferred as removed.  */
void check_links (const struct program *program);
void settle_deferred (struct program *program);

/* order.c.  */
void order_nodes (struct program *program);
/* For each node by its order, the part of its runs that are at or under a
   loop for which HOLDS is true.  */
double *part_under (const struct program *program,
                    bool (*holds) (const struct loop *, const void *),
                    const void *data);

/* work.c.  GCOV_FOLDER may be null.  */
void program_weigh (struct program *program, const char *gcov_folder,
                    const char *gcov_tool);

/* gcov.c.  Fill in the files' counts.  */
void read_gcov (struct program *program, const char *folder, const char *tool);
/* lines.c.  Turn those into the nodes' runs and work.  */
void weigh_lines (struct program *program, struct file *file);
double line_count (const struct file *file, int line);

/* The cost of a line, and of a loop's iteration, where no report gives it.  */
enum
{
  LINE_COST = 4,
  ITERATION_COST = 2 * LINE_COST
};

/* words.c.  None of these is escaped.  */
const char *place_text (struct place place); /* FILE:LINE:COLUMN */
const char *percent_text (double share);
const char *verdict_text (const struct loop *loop);
/* The parallel share, where it comes from, and Amdahl's bound.  */
const char *summary_text (const struct program *program);

#endif
