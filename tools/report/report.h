/* The whole program's report, as text, as graphs and as a page.  */

#ifndef DOALL_TOOLS_REPORT_H
#define DOALL_TOOLS_REPORT_H

#include "tools/input/program.h"

/* facts.c.  What DETAILS, from node_details, say of a loop.  Nothing here is
   escaped.  */
struct fact
{
  const char *kind;    /* "reason", "hint", "condition" or "fate".  */
  const char *classes; /* Those that it is about, or null for all.  */
  const char *text;
};

typedef VEC (struct fact *) fact_list;

fact_list loop_facts (const struct loop *loop, const json_t *details);
/* As in "PARALLEL(SISM,MISM)".  */
const char *loop_label (const struct loop *loop, const json_t *details);
bool is_parallel_in (const json_t *details, const char *class);
/* As in "RAW (1, <)".  */
const char *arc_label (const json_t *arc);
const char *arc_colour (const json_t *arc);
/* How many loops there are of each verdict.  */
const char *totals_text (const struct program *program);

/* graphs.c.  One graph with a box for each of LOOPS.  */
void write_dot (FILE *out, loop_list loops);
/* An SVG element for each of LOOPS, or null for one without dependences.  */
text_list draw_graphs (loop_list loops);

/* space.c.  An HTML figure of the iterations of LOOP and a neighbour.  */
void write_space (FILE *out, const struct loop *loop);

/* page.c.  The first PICTURED of LOOPS get pictures.  */
void write_page (FILE *out, struct program *program, loop_list loops,
                 int pictured);

/* listing.c.  HTML tables of source lines.  */
void write_excerpt (FILE *out, const struct loop *loop);
/* LOOPS are those of FILE that the page has, in the order of its lines.  */
void write_listing (FILE *out, struct file *file, loop_list loops);

#endif
