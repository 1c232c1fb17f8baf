/* Walk the blocks and exits of GCC's loops.  */

#include "plugin/flow.h"

/* A branch to __builtin_unreachable states a fact and is never taken.  Since
   GCC 15 the size of a std::vector has one, in the test of many a loop.  */
bool
is_never_taken (edge e)
{
  return single_pred_p (e->dest) && EDGE_COUNT (e->dest->succs) == 0
         && gimple_seq_unreachable_p (bb_seq (e->dest));
}

auto_vec<edge>
real_exits (class loop *loop)
{
  auto_vec<edge> exits;
  for (edge exit : get_loop_exit_edges (loop))
    if (!is_never_taken (exit))
      exits.safe_push (exit);
  return exits;
}

block_list
blocks_of (class loop *loop)
{
  basic_block *body = get_loop_body (loop);
  block_list blocks (body, body + loop->num_nodes);
  free (body);
  return blocks;
}

gimple *
loop_test (class loop *loop)
{
  gimple *best = nullptr;
  for (edge exit : real_exits (loop))
    {
      gimple *stmt = gsi_stmt (gsi_last_nondebug_bb (exit->src));
      if (stmt && exit->src->loop_father == loop
          && LOCATION_LOCUS (gimple_location (stmt)) > BUILTINS_LOCATION
          && (!best
              || dominated_by_p (CDI_DOMINATORS, gimple_bb (best), exit->src)))
        best = stmt;
    }
  return best;
}

std::vector<int>
block_order (function *fn)
{
  std::vector<int> order (static_cast<size_t> (last_basic_block_for_fn (fn)));
  std::vector<int> blocks (order.size ());
  int n
      = pre_and_rev_post_order_compute_fn (fn, nullptr, blocks.data (), false);
  for (int i = 0; i < n; i++)
    order[blocks[i]] = i + 1;
  order[EXIT_BLOCK] = n + 1;
  return order;
}

bool
enters_tangle (edge e, const std::vector<int> &order)
{
  return order[e->src->index] >= order[e->dest->index]
         && !dominated_by_p (CDI_DOMINATORS, e->src, e->dest);
}

bool
is_reducible (class loop *loop, const std::vector<int> &order)
{
  for (basic_block bb : blocks_of (loop))
    for (edge e : bb->preds)
      if (e->flags & EDGE_ABNORMAL
          || (flow_bb_inside_loop_p (loop, e->src)
              && enters_tangle (e, order)))
        return false;
  return true;
}

bool
comes_from (edge exit, class loop *loop, const std::set<int> &marked,
            basic_block end)
{
  std::vector<basic_block> stack = { exit->src };
  std::set<basic_block> seen = { end };
  while (!stack.empty ())
    {
      basic_block bb = stack.back ();
      stack.pop_back ();
      if (!seen.insert (bb).second)
        continue;
      if (marked.contains (bb->index))
        return true;
      for (edge e : *bb->preds)
        if (bb != loop->header)
          stack.push_back (e->src);
    }
  return false;
}
