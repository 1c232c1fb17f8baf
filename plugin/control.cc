/* Lift the control flow of loop nests to structured statements.

   With its inner loops taken as single nodes, a loop's body is an acyclic
   graph.  A node with one predecessor is written in that one's branch.  A node
   where paths join follows the branch that dominates it, under a flag unless
   every path gets there.  An exit is a break, with a flag if the loop has
   several.  This covers every reducible graph and copies no code.  */

#include "plugin/lift.h"

#include "plugin/copies.h"
#include "plugin/effects.h"
#include "plugin/flow.h"
#include "plugin/reports.h"
#include "plugin/spelling.h"

namespace
{

/* The blocks that control may be heading for when it falls out of some
   code.  */
typedef std::set<basic_block> targets;

constexpr unsigned max_switch_labels = 64;

bool
is_plain (edge e)
{
  return !(e->flags & EDGE_COMPLEX);
}

/* The edges into LOOP's header from INSIDE it, or else from outside.  */
std::vector<edge>
header_edges (class loop *loop, bool inside)
{
  std::vector<edge> edges;
  for (edge e : loop->header->preds)
    if (flow_bb_inside_loop_p (loop, e->src) == inside)
      edges.push_back (e);
  return edges;
}

/* Do paths of the loop around BB's, or of BB's own, join at BB?  */
bool
is_join (basic_block bb)
{
  return bb == bb->loop_father->header
             ? header_edges (bb->loop_father, false).size () > 1
             : !single_pred_p (bb);
}

class control_lifter
{
public:
  control_lifter (statement_lifter &lifter, const std::vector<int> &order)
      : statements (lifter), m_order (order)
  {
  }
  void lift_loop (class loop *loop, ir_block *out);
  void lift_function (ir_block *out);
  void lift_block (basic_block bb, ir_block *out);
  void copy_phis (edge e, ir_block *out);

  statement_lifter &statements;

private:
  struct choice
  {
    edge taken;
    ir_expr *condition;
  };

  targets lift_node (basic_block bb, ir_block *out);
  targets lift_edge (edge e, ir_block *out);
  targets lift_choices (std::vector<choice> choices, location_t location,
                        ir_block *out);
  std::vector<choice> choices_of_block (basic_block bb, ir_block *out);
  std::vector<choice> choices_of_loop (class loop *inner, ir_block *out);
  ir_expr *lift_test (gcond *cond);
  ir_expr *case_condition (gswitch *stmt, edge e);
  void find_joins (class loop *loop);
  void feed_header (edge e, ir_block *out);
  ir_expr *header_value (gphi *phi, bool inside);
  void set_flag (const void *key, bool value, ir_block *out);

  const std::vector<int> &m_order;
  class loop *m_loop = nullptr;
  std::map<const void *, ir_var *> m_flags; /* By join or exit.  */
  /* Take the values for a PHI that has several edges from outside its loop, or
     several from inside.  */
  std::map<std::pair<gphi *, bool>, ir_var *> m_funnels;
  std::map<basic_block, std::vector<basic_block>>
      m_joins; /* By the node above.  */
  std::map<class loop *, std::vector<basic_block>> m_joins_after;
};

void
control_lifter::set_flag (const void *key, bool value, ir_block *out)
{
  ir_var *&flag = m_flags[key];
  if (!flag)
    flag = ir_new_var (ir_bool, nullptr);
  ir_add_assign (out, flag, ir_const (ir_bool, value));
}

void
control_lifter::copy_phis (edge e, ir_block *out)
{
  for (gphi_iterator at = gsi_start_phis (e->dest); !gsi_end_p (at);
       gsi_next (&at))
    if (!virtual_operand_p (gimple_phi_result (at.phi ())))
      {
        ir_expr *value
            = statements.lift_operand (PHI_ARG_DEF_FROM_EDGE (at.phi (), e));
        ir_stmt *copy = ir_add_assign (
            out, statements.variable (gimple_phi_result (at.phi ())), value);
        copy->position
            = position_of (gimple_phi_arg_location_from_edge (at.phi (), e));
        if (single_pred_p (e->dest))
          copy->var->definition = value;
      }
}

/* The value that PHI, of a header, gets from INSIDE its loop or from
   outside.  */
ir_expr *
control_lifter::header_value (gphi *phi, bool inside)
{
  std::vector<edge> edges
      = header_edges (gimple_bb (phi)->loop_father, inside);
  tree value = PHI_ARG_DEF_FROM_EDGE (phi, edges[0]);
  if (std::ranges::all_of (edges,
                           [phi, value] (edge e)
                             {
                               return operand_equal_p (
                                   PHI_ARG_DEF_FROM_EDGE (phi, e), value);
                             }))
    return statements.lift_operand (value);
  ir_var *&funnel = m_funnels[{ phi, inside }];
  if (!funnel)
    {
      const ir_var *result = statements.variable (gimple_phi_result (phi));
      funnel = ir_new_var (result->type, result->name);
    }
  return ir_read (funnel);
}

/* E leads to a header.  Only loops that are read as they are, and never
   rewritten, have funnels.  */
void
control_lifter::feed_header (edge e, ir_block *out)
{
  bool inside = flow_bb_inside_loop_p (e->dest->loop_father, e->src);
  for (gphi_iterator at = gsi_start_phis (e->dest);
       EDGE_COUNT (e->dest->preds) > 2 && !gsi_end_p (at); gsi_next (&at))
    if (!virtual_operand_p (gimple_phi_result (at.phi ()))
        && header_value (at.phi (), inside)
        && m_funnels.contains ({ at.phi (), inside }))
      ir_add_assign (
          out, m_funnels[{ at.phi (), inside }],
          statements.lift_operand (PHI_ARG_DEF_FROM_EDGE (at.phi (), e)));
}

targets
control_lifter::lift_edge (edge e, ir_block *out)
{
  if (e->dest->index == EXIT_BLOCK)
    return { e->dest };
  if (!flow_bb_inside_loop_p (m_loop, e->dest))
    {
      if (statements.loop->n_exits > 1)
        set_flag (e, true, out);
      ir_add_stmt (out, IR_BREAK);
      return {};
    }
  if (e->dest == e->dest->loop_father->header)
    feed_header (e, out);
  else
    copy_phis (e, out);
  if (e->dest == m_loop->header)
    return { e->dest };
  if (!is_join (e->dest))
    return lift_node (e->dest, out);
  set_flag (e->dest, true, out);
  return { e->dest };
}

/* The last choice is taken if no other is.  */
targets
control_lifter::lift_choices (std::vector<choice> choices, location_t location,
                              ir_block *out)
{
  choices.erase (std::remove_if (choices.begin (), choices.end (),
                                 [] (choice each)
                                   { return is_never_taken (each.taken); }),
                 choices.end ());
  targets pending;
  for (size_t i = 0; i < choices.size (); i++)
    {
      ir_block *arm = out;
      if (i + 1 < choices.size ())
        {
          ir_stmt *branch = ir_add_if (out, choices[i].condition);
          branch->position = reporting () ? told_position (location)
                                          : position_of (location);
          arm = &branch->body;
          /* What follows a break needs no else.  */
          if (flow_bb_inside_loop_p (m_loop, choices[i].taken->dest))
            out = &branch->otherwise;
        }
      targets reached = lift_edge (choices[i].taken, arm);
      pending.insert (reached.begin (), reached.end ());
    }
  return pending;
}

ir_expr *
control_lifter::case_condition (gswitch *stmt, edge e)
{
  ir_expr *index = statements.lift_operand (gimple_switch_index (stmt)),
          *any = ir_const (ir_bool, false);
  for (unsigned i = 1; i < gimple_switch_num_labels (stmt); i++)
    if (gimple_switch_label_bb (cfun, stmt, i) == e->dest)
      {
        tree label = gimple_switch_label (stmt, i);
        ir_expr *low = ir_convert (index->type,
                                   statements.lift_operand (CASE_LOW (label)));
        ir_expr *test
            = ir_binary (CASE_HIGH (label) ? IR_GE : IR_EQ, index, low);
        if (CASE_HIGH (label))
          test = ir_binary (
              IR_AND, test,
              ir_binary (IR_LE, index,
                         ir_convert (index->type, statements.lift_operand (
                                                      CASE_HIGH (label)))));
        any = ir_binary (IR_OR, any, test);
      }
  return any;
}

/* Code that is not optimized may compare into a variable, and then test
   that.  */
ir_expr *
control_lifter::lift_test (gcond *cond)
{
  tree_code code = gimple_cond_code (cond);
  std::vector<tree> operands
      = { gimple_cond_lhs (cond), gimple_cond_rhs (cond) };
  while (code == NE_EXPR && integer_zerop (operands[1])
         && TREE_CODE (operands[0]) == SSA_NAME)
    {
      gassign *source = dyn_cast<gassign *> (SSA_NAME_DEF_STMT (operands[0]));
      if (!source || gimple_bb (source) != gimple_bb (cond))
        break;
      tree_code own = gimple_assign_rhs_code (source);
      if (own == SSA_NAME)
        operands[0] = gimple_assign_rhs1 (source);
      else if (TREE_CODE_CLASS (own) == tcc_comparison
               && INTEGRAL_TYPE_P (TREE_TYPE (gimple_assign_rhs1 (source))))
        {
          code = own;
          operands
              = { gimple_assign_rhs1 (source), gimple_assign_rhs2 (source) };
        }
      else
        break;
    }
  return ir_convert (
      ir_bool, statements.lift_operation (code, boolean_type_node, operands));
}

std::vector<control_lifter::choice>
control_lifter::choices_of_block (basic_block bb, ir_block *out)
{
  gimple *last = gsi_stmt (gsi_last_nondebug_bb (bb));
  if (gcond *cond = safe_dyn_cast<gcond *> (last))
    {
      edge yes = nullptr, no = nullptr;
      extract_true_false_edges_from_block (bb, &yes, &no);
      ir_expr *test = lift_test (cond);
      if (!flow_bb_inside_loop_p (m_loop, no->dest))
        return { { no, ir_unary (IR_NOT, test) }, { yes, nullptr } };
      return { { yes, test }, { no, nullptr } };
    }

  std::vector<choice> choices;
  gswitch *cases = safe_dyn_cast<gswitch *> (last);
  bool small = cases && gimple_switch_num_labels (cases) <= max_switch_labels;
  edge fallback
      = small ? gimple_switch_default_edge (cfun, cases) : EDGE_SUCC (bb, 0);
  for (edge e : *bb->succs)
    if (e != fallback && small)
      choices.push_back ({ e, case_condition (cases, e) });
    else if (e != fallback)
      {
        ir_stmt *jump = statements.add_effect (
            last,
            cases ? "a switch has too many cases"
                  : "control may leave by an exception or a jump",
            ir_new_var (ir_bool, nullptr), out);
        jump->unsupported = cases != nullptr;
        choices.push_back ({ e, ir_read (jump->var) });
      }
  choices.push_back ({ fallback, nullptr });
  return choices;
}

std::vector<control_lifter::choice>
control_lifter::choices_of_loop (class loop *inner, ir_block *out)
{
  lift_loop (inner, out);
  std::vector<choice> choices;
  auto_vec<edge> exits = real_exits (inner);
  for (edge exit : exits)
    choices.push_back (
        { exit, exits.length () > 1 ? ir_read (m_flags[exit]) : nullptr });
  return choices;
}

void
control_lifter::lift_block (basic_block bb, ir_block *out)
{
  for (gimple_stmt_iterator at = gsi_start_bb (bb); !gsi_end_p (at);
       gsi_next (&at))
    {
      int before = out->n;
      statements.lift_statement (gsi_stmt (at), out);
      for (int i = before; i < out->n && (reporting () || source_functions.n);
           i++)
        {
          spell_accesses (gsi_stmt (at), out->at[i]);
          if (out->at[i]->kind == IR_EFFECT && !out->at[i]->unsupported)
            note_effect (gsi_stmt (at));
        }
    }
}

/* BB is a block of the open loop, or the header of one directly inside it.  */
targets
control_lifter::lift_node (basic_block bb, ir_block *out)
{
  bool inner = bb->loop_father != m_loop;
  const std::vector<basic_block> &joins
      = inner ? m_joins_after[bb->loop_father] : m_joins[bb];
  for (basic_block join : joins)
    set_flag (join, false, out);
  if (!inner)
    lift_block (bb, out);
  gimple *last = gsi_stmt (gsi_last_nondebug_bb (bb));
  targets pending
      = lift_choices (inner ? choices_of_loop (bb->loop_father, out)
                            : choices_of_block (bb, out),
                      last ? gimple_location (last) : UNKNOWN_LOCATION, out);
  for (basic_block join : joins)
    {
      pending.erase (join);
      targets reached = lift_node (
          join, pending.empty ()
                    ? out
                    : &ir_add_if (out, ir_read (m_flags[join]))->body);
      pending.insert (reached.begin (), reached.end ());
    }
  return pending;
}

void
control_lifter::find_joins (class loop *loop)
{
  std::vector<basic_block> blocks = blocks_of (loop);
  /* Blocks that were added for earlier nests are not in this one.  */
  std::ranges::sort (blocks, [this] (basic_block a, basic_block b)
                       { return m_order[a->index] < m_order[b->index]; });
  for (basic_block bb : blocks)
    if (bb != loop->header
        && (bb == bb->loop_father->header ? loop_outer (bb->loop_father)
                                          : bb->loop_father)
               == loop
        && is_join (bb))
      {
        basic_block above = get_immediate_dominator (CDI_DOMINATORS, bb);
        if (above->loop_father == loop)
          m_joins[above].push_back (bb);
        else
          m_joins_after[superloop_at_depth (above->loop_father,
                                            loop_depth (loop) + 1)]
              .push_back (bb);
      }
}

void
control_lifter::lift_loop (class loop *loop, ir_block *out)
{
  auto_vec<edge> exits = real_exits (loop);
  gimple *test = loop_test (loop);
  ir_loop *lifted = NEW (ir_loop), *outer = statements.loop;
  lifted->handle = loop;
  lifted->position = loop_position (loop);
  lifted->function = function_name (
      frames_of (test ? gimple_location (test) : 0).back ().decl);
  lifted->parent = outer;
  lifted->directives = loop_directives (loop);
  lifted->n_exits = static_cast<int> (exits.length ());
  if (lifted->n_exits > 1)
    for (edge exit : exits)
      set_flag (exit, false, out);

  ir_stmt *stmt = ir_add_stmt (out, IR_LOOP);
  stmt->loop = lifted;
  stmt->position = lifted->position;
  class loop *around = m_loop;
  m_loop = loop;
  statements.loop = lifted;
  find_joins (loop);
  /* What must run in each iteration is known by dominating the latch.  */
  basic_block latch = loop->latch;
  for (edge e : header_edges (loop, true))
    loop->latch
        = nearest_common_dominator (CDI_DOMINATORS, loop->latch, e->src);
  lift_node (loop->header, &stmt->body);
  loop->latch = latch;
  m_loop = around;
  statements.loop = outer;

  for (gphi_iterator at = gsi_start_phis (loop->header); !gsi_end_p (at);
       gsi_next (&at))
    if (!virtual_operand_p (gimple_phi_result (at.phi ())))
      {
        ir_phi *phi = NEW (ir_phi);
        phi->var = statements.variable (gimple_phi_result (at.phi ()));
        phi->init = header_value (at.phi (), false);
        phi->next = header_value (at.phi (), true);
        PUSH (lifted->phis, phi);
      }
  statements.admit_problem (&stmt->body);
  lifted->replaceable
      = lifted->n_exits == 1 && is_plain (exits[0])
        && flow_bb_inside_loop_p (loop_outer (loop), exits[0]->dest)
        && !statements.has_abnormal;
}

void
control_lifter::lift_function (ir_block *out)
{
  m_loop = current_loops->tree_root;
  find_joins (m_loop);
  lift_edge (single_succ_edge (m_loop->header), out);
  statements.admit_problem (out);
}

/* The edges that lead straight from LOOP's only exit to NEXT, or none.  */
std::vector<edge>
straight_path (class loop *loop, class loop *next)
{
  auto_vec<edge> exits = real_exits (loop);
  std::vector<edge> path;
  for (edge e = exits.length () == 1 ? exits[0] : nullptr;
       e && is_plain (e) && loop_outer (loop) == loop_outer (next);)
    {
      path.push_back (e);
      if (e->dest == next->header)
        return is_join (e->dest) ? std::vector<edge> () : path;
      e = single_pred_p (e->dest) && single_succ_p (e->dest)
              ? single_succ_edge (e->dest)
              : nullptr;
    }
  return {};
}

} // namespace

ir_position
position_of (location_t location)
{
  expanded_location place = expand_location (location);
  if (!place.file || LOCATION_LOCUS (location) <= BUILTINS_LOCATION)
    return {};
  return { place.file, place.line, place.column, LOCATION_LOCUS (location) };
}

void
function_lifter::add_roots (class loop *outer)
{
  for (class loop *loop = outer->inner; loop; loop = loop->next)
    if (is_reducible (loop, m_order))
      m_roots.push_back (loop);
    else
      add_roots (loop);
}

function_lifter::function_lifter (function *fn) : m_order (block_order (fn))
{
  locate_loops (fn);
  add_roots (loops_for_fn (fn)->tree_root);
  std::ranges::sort (
      m_roots, [this] (class loop *a, class loop *b)
        { return m_order[a->header->index] < m_order[b->header->index]; });
}

ir_nest *
function_lifter::next_nest ()
{
  constexpr size_t max_loops = 24;
  if (m_next == m_roots.size ())
    return nullptr;
  std::vector<std::vector<edge>> paths (1);
  while (paths.size () < max_loops && m_next + paths.size () < m_roots.size ())
    {
      std::vector<edge> path
          = straight_path (m_roots[m_next + paths.size () - 1],
                           m_roots[m_next + paths.size ()]);
      if (path.empty ())
        break;
      path.pop_back ();
      paths.push_back (path);
    }

  std::set<int> blocks;
  for (size_t i = 0; i < paths.size (); i++)
    {
      for (edge e : paths[i])
        blocks.insert (e->dest->index);
      for (basic_block bb : blocks_of (m_roots[m_next + i]))
        blocks.insert (bb->index);
    }

  ir_nest *nest = NEW (ir_nest);
  statement_lifter statements (blocks, &m_mentions);
  statements.is_reentered = loop_depth (m_roots[m_next]) > 1;
  for (edge e : header_edges (m_roots[m_next], false))
    statements.is_reentered |= e->src->flags & BB_IRREDUCIBLE_LOOP;
  control_lifter lifter (statements, m_order);
  for (const std::vector<edge> &path : paths)
    {
      for (edge e : path)
        {
          lifter.copy_phis (e, &nest->body);
          lifter.lift_block (e->dest, &nest->body);
        }
      lifter.lift_loop (m_roots[m_next++], &nest->body);
    }
  statements.fill_alias_table (nest);
  if (reporting ())
    spell_inputs (nest);
  return nest;
}

bool
function_lifter::lift_body (statement_lifter &statements, ir_block *out) const
{
  if (!is_reducible (current_loops->tree_root, m_order))
    return false;
  control_lifter (statements, m_order).lift_function (out);
  return true;
}
