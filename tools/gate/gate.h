/* The gate: which hot loops are not parallel, and what a baseline says of
   them.  */

#ifndef DOALL_TOOLS_GATE_H
#define DOALL_TOOLS_GATE_H

#include "tools/input/program.h"

enum state
{
  STATE_SEQUENTIAL, /* An accepted finding.  */
  STATE_THREADED,
  STATE_PARALLEL,
  N_STATES
};

/* A loop as a baseline remembers it.  */
struct entry
{
  enum state state;
  const char *file, *function, *header;
  const char *body; /* A hash of its text, or "-".  */
  int depth;
  int line;          /* In the baseline.  */
  struct loop *loop; /* What it is today, or null.  */
};

typedef VEC (struct entry *) entry_list;

struct finding
{
  struct loop *loop;         /* Null if it has left the reports.  */
  const struct entry *entry; /* What the baseline had, or null.  */
  struct place place;
  double share;
  bool accepted;
};

struct gate
{
  struct program *program;
  double hot; /* As a share.  */
  const char *baseline_path;
  entry_list baseline;
  /* Hottest first, without those that the baseline accepts.  */
  VEC (struct finding *) findings;
  int accepted, outdated; /* Of its sequential entries.  */
  entry_list today;       /* What a new baseline would hold.  */
};

/* judge.c.  */
void gate_judge (struct gate *gate);

/* baseline.c.  */
entry_list baseline_read (const char *path, const char *class);
void baseline_write (const char *path, const char *class, entry_list entries);

/* identity.c.  */
/* Fill in all that identifies the loop of each entry, and sort them.  */
void entries_describe (const struct program *program, entry_list entries);
/* Set the loop of each entry in the gate's baseline.  */
void entries_match (const struct gate *gate);

/* message.c.  A finding in words, none of them escaped.  */
struct remark
{
  const char *label, *text;
  struct place place; /* TEXT is what stands there, if this is known.  */
};

struct message
{
  const char *code, *headline;
  const char *identity; /* Stays the same when lines move.  */
  VEC (struct remark *) remarks;
};

struct message finding_message (const struct finding *finding);
const char *remark_text (const struct remark *remark);
/* The headline and the remarks, a line for each.  */
const char *message_text (const struct message *message);
/* The lines that close the output.  */
text_list gate_summary (const struct gate *gate);

/* logs.c.  */
void write_sarif (FILE *out, const struct gate *gate);
void write_gitlab (FILE *out, const struct gate *gate);

#endif
