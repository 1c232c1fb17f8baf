/* The blocks and exits of GCC's loops.  */

#ifndef DOALL_FLOW_H
#define DOALL_FLOW_H

#include "plugin/gcc.h"

bool is_never_taken (edge e);
/* The edges by which control can really leave LOOP.  */
auto_vec<edge> real_exits (class loop *loop);

typedef std::vector<basic_block> block_list;
block_list blocks_of (class loop *loop);

template <typename visitor>
void
for_each_statement (const block_list &blocks, visitor visit)
{
  for (basic_block bb : blocks)
    for (gimple_stmt_iterator at = gsi_start_bb (bb); !gsi_end_p (at);
         gsi_next (&at))
      if (!is_gimple_debug (gsi_stmt (at))
          && !gimple_clobber_p (gsi_stmt (at)))
        visit (gsi_stmt (at));
}

/* The branch that decides first on leaving LOOP, or null.  */
gimple *loop_test (class loop *loop);

/* May an iteration of LOOP pass one of the blocks MARKED, and then get to EXIT
   but not by way of END?  */
bool comes_from (edge exit, class loop *loop, const std::set<int> &marked,
                 basic_block end);

/* The place of each block of FN in reverse postorder, by its index.  */
std::vector<int> block_order (function *fn);
/* Does E close a cycle at a block that is not its only entry?  */
bool enters_tangle (edge e, const std::vector<int> &order);
/* Is each cycle in LOOP entered at one block, and by no abnormal edge?  */
bool is_reducible (class loop *loop, const std::vector<int> &order);

#endif
