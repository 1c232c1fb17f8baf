/* Random affine nests with constant bounds, as text and as a trace of every
   access that they make.  */

#ifndef DOALL_AFFINE_H
#define DOALL_AFFINE_H

#include "passes/support/pool.h"

enum
{
  MAX_DEPTH = 3
};

/* A load or store.  Its line is its place in the list of sites, from 1, which
   follows the text, with the reads of a statement before its write.  */
struct site
{
  int line;
  const char *array;
  bool is_write;
  int depth;
  int loops[MAX_DEPTH]; /* The lines of those around it, outermost first.  */
};

struct event
{
  const struct site *site;
  int cell;                  /* Differs between arrays.  */
  int iterations[MAX_DEPTH]; /* Counted from 0.  */
};

struct affine_nest
{
  const char *text; /* It has one outermost loop.  */
  struct node *root;
  struct array *arrays;
  VEC (struct site *) sites;
  VEC (struct event *) trace;
};

struct affine_nest random_affine_nest (void);

#endif
