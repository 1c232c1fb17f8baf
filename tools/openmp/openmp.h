/* Turn the verdicts into OpenMP directives.  */

#ifndef DOALL_TOOLS_OPENMP_H
#define DOALL_TOOLS_OPENMP_H

#include "tools/input/source.h"

/* What a directive could get wrong, and the user may vouch for.  */
#define RISKS(X)                                                              \
  X (RUNTIME_CHECK, "runtime-check")                                          \
  X (REASSOCIATION, "reassociation")                                          \
  X (FENV, "fenv")                                                            \
  X (ERRNO, "errno")                                                          \
  X (FORK, "fork")                                                            \
  X (SIGNALS, "signals")                                                      \
  X (THREADPRIVATE, "threadprivate")                                          \
  X (STACK, "stack")

#define AS_RISK(id, word) RISK_##id,
enum risk
{
  RISKS (AS_RISK) N_RISKS
};

/* What the report calls the hidden index of a range-based for.  */
#define RANGE_INDEX "__for_begin"

/* A parallel loop, and the directive that it would get.  */
struct candidate
{
  struct loop *loop;
  const json_t *details, *sharings;
  bool fortran;

  /* From its text.  */
  text_list words;        /* Every token.  */
  text_list header_words; /* Those of its bounds and step.  */
  const char *index;
  bool climbs;  /* Its index goes up from a plain number.  */
  bool unequal; /* Its test is "!=".  */

  text_list clauses;
  double private_bytes;
  const char *obstacle;       /* Why OpenMP cannot express it, or null.  */
  const char *risks[N_RISKS]; /* Each in words, or null.  */
};

typedef VEC (struct candidate *) candidate_list;

/* tokens.c.  Those from PLACE to the end of LAST_LINE, without comments.
   Fortran's are in lower case.  */
text_list tokens_of (struct place place, int last_line);
/* Those of one line of TEXT, in the language of FILE.  */
text_list tokens_in (const char *text, const struct file *file);
/* Empty if there is none.  */
const char *token_at (text_list tokens, int index);
bool has_token (text_list tokens, const char *words);
bool is_identifier (const char *token);

/* form.c.  Read the loop's text, which must have OpenMP's canonical form.  */
void check_form (struct candidate *candidate);
/* Only the first obstacle is kept.  */
void obstruct (struct candidate *candidate, const char *obstacle);

/* text.c.  The plugin's view of the source.  */
struct token;
/* The token at PLACE, or the first of its line; or null.  */
const struct token *token_near (struct place place);
/* Is the loop's text still that which was compiled?  */
bool is_current (const struct candidate *candidate);

/* context.c.  What stands over a loop, which a build without OpenMP has not
   seen.  Of several, the greatest counts.  */
enum directive
{
  NO_DIRECTIVE,
  DIRECTIVE_OF_LOOP,   /* Nothing may come between it and the loop.  */
  DIRECTIVE_OF_REGION, /* It also governs the loops inside.  */
  DIRECTIVE_FOR_THREADS
};
enum directive directive_over (const struct loop *loop);
/* Do the directives around and inside the loop, and its function, allow one
   more?  */
void check_context (struct candidate *candidate);

/* hazards.c.  What a program does that ties work to one thread.  */
struct hazards *find_hazards (const struct program *program);
bool calls_functions (const struct hazards *hazards, const struct loop *loop);
void check_hazards (const struct hazards *hazards,
                    struct candidate *candidate);

/* clauses.c.  */
void choose_clauses (const struct hazards *hazards,
                     struct candidate *candidate);

/* patch.c.  CANDIDATES are in the order of the source.  */
void write_patch (FILE *out, candidate_list candidates);

#endif
