/* Say which loop of the source each of GCC's loops is.  */

#ifndef DOALL_LOCATE_H
#define DOALL_LOCATE_H

#include "plugin/flow.h"
#include "plugin/sources.h"

struct claim
{
  /* The frames down to the function that has the loop.  */
  std::vector<frame> frames;
  source_loop *loop = nullptr; /* Null if no survey has it.  */
  bool foreign = false;        /* Because that function was not surveyed.  */
  /* The loop around it has the same claim.  */
  bool surplus = false;
  int height = 1; /* It and the loops inside it that have this claim.  */

  bool
  operator== (const claim &other) const
  {
    return loop == other.loop && scope () == other.scope ();
  }

  tree
  scope () const
  {
    return frames.empty () ? NULL_TREE : frames.back ().scope;
  }
};

/* Work out the claims of the loops in FN, which is the current function and
   has its dominators.  This costs nothing if there is no survey.  */
void locate_loops (function *fn);
const claim &claim_of (class loop *loop);

/* A cycle with several entries, which GCC does not count as a loop.  */
struct tangle
{
  block_list blocks;
  class loop *around;
  claim source;
};

std::vector<tangle> find_tangles (function *fn);

/* The directives, as a mask, for LOOP.  */
unsigned loop_directives (class loop *loop);

#endif
