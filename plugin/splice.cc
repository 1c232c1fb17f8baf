/* Put the call of a program's driver in front of the loops that it replaces:

       if (worthwhile && driver (...))
         read the outputs;
       else
         the loops, untouched;  */

#include "plugin/emit.h"

#include "plugin/flow.h"

namespace
{

/* Appends GIMPLE to one block of the user's function.  */
class block_emitter : public expression_emitter
{
public:
  block_emitter (basic_block bb, location_t location)
      : m_bb (bb), m_location (location)
  {
  }

  tree
  variable (const ir_var *var) override
  {
    tree value
        = var->handle ? static_cast<tree> (var->handle) : null_pointer_node;
    if (TREE_CODE (value) == ADDR_EXPR)
      mark_addressable (TREE_OPERAND (value, 0));
    return settle (fold_convert (emit_type (var->type), unshare_expr (value)));
  }

  tree
  settle (tree value) override
  {
    gimple_seq sequence = nullptr;
    value = force_gimple_operand (value, &sequence, true, NULL_TREE);
    append (sequence);
    return value;
  }

  void
  append (gimple_seq sequence)
  {
    for (gimple_stmt_iterator at = gsi_start (sequence); !gsi_end_p (at);
         gsi_next (&at))
      {
        gimple_set_location (gsi_stmt (at), m_location);
        suppress_warning (gsi_stmt (at));
      }
    gimple_stmt_iterator end = gsi_last_bb (m_bb);
    gsi_insert_seq_after (&end, sequence, GSI_NEW_STMT);
  }

  /* The block's one edge is taken only if VALUE is zero, and a new one to
     TARGET otherwise.  */
  void
  branch (tree value, basic_block target, profile_probability probability)
  {
    append (gimple_build_cond (NE_EXPR, value,
                               build_zero_cst (TREE_TYPE (value)), NULL_TREE,
                               NULL_TREE));
    edge old = single_succ_edge (m_bb);
    old->flags = EDGE_FALSE_VALUE;
    old->probability = probability.invert ();
    make_edge (m_bb, target, EDGE_TRUE_VALUE)->probability = probability;
    target->count = m_bb->count.apply_probability (probability);
    set_immediate_dominator (CDI_DOMINATORS, target, m_bb);
  }

private:
  basic_block m_bb;
  location_t m_location;
};

tree
new_site ()
{
  tree type
      = build_array_type_nelts (emit_type (ir_word), DOALL_RT_SITE_WORDS);
  tree name
      = clone_function_name_numbered (current_function_decl, "doall_site");
  tree site = build_decl (UNKNOWN_LOCATION, VAR_DECL, name, type);
  SET_DECL_ASSEMBLER_NAME (site, name);
  TREE_STATIC (site) = TREE_USED (site) = TREE_ADDRESSABLE (site)
      = DECL_ARTIFICIAL (site) = DECL_IGNORED_P (site) = 1;
  varpool_node::add (site);
  return build_fold_addr_expr (site);
}

tree
nest_name (const program *program)
{
  ir_position position = program->first->position;
  std::string name = std::string (position.file ? position.file : "?") + ":"
                     + std::to_string (position.line);
  return build_string_literal (name.size () + 1, name.c_str ());
}

basic_block
new_block (basic_block after, basic_block successor)
{
  basic_block bb = create_empty_bb (after);
  add_bb_to_loop (bb, after->loop_father);
  make_single_succ_edge (bb, successor, EDGE_FALLTHRU);
  return bb;
}

/* The blocks from FIRST up to the edge EXIT, in a fixed order.  */
std::vector<basic_block>
blocks_between (basic_block first, edge exit, bitmap members)
{
  std::vector<basic_block> blocks = { first };
  bitmap_set_bit (members, first->index);
  for (size_t i = 0; i < blocks.size (); i++)
    /* An unreachable block may have no vector of successors at all.  */
    if (EDGE_COUNT (blocks[i]->succs))
      for (edge e : *blocks[i]->succs)
        if (e != exit && bitmap_set_bit (members, e->dest->index))
          blocks.push_back (e->dest);
  return blocks;
}

std::vector<tree>
names_defined_in (const std::vector<basic_block> &blocks)
{
  std::vector<tree> names;
  for (basic_block bb : blocks)
    {
      for (gphi_iterator at = gsi_start_phis (bb); !gsi_end_p (at);
           gsi_next (&at))
        if (!virtual_operand_p (gimple_phi_result (at.phi ())))
          names.push_back (gimple_phi_result (at.phi ()));
      for (gimple_stmt_iterator at = gsi_start_bb (bb); !gsi_end_p (at);
           gsi_next (&at))
        if (tree name = SINGLE_SSA_TREE_OPERAND (gsi_stmt (at), SSA_OP_DEF))
          names.push_back (name);
    }
  return names;
}

/* Make the uses of NAME outside the blocks INSIDE see VALUE instead, if
   control comes by the edge FAST.  Without VALUE, they do not matter.  */
void
merge_name (tree name, tree value, edge fast, const_bitmap inside)
{
  std::vector<gimple *> users;
  imm_use_iterator iterator;
  gimple *user = nullptr;

  FOR_EACH_IMM_USE_STMT (user, iterator, name)
    if (!bitmap_bit_p (inside, gimple_bb (user)->index))
      users.push_back (user);

  tree merged = NULL_TREE;
  if (std::ranges::any_of (users, [] (gimple *stmt)
                             { return !is_gimple_debug (stmt); }))
    {
      merged = copy_ssa_name (name);
      gphi *phi = create_phi_node (merged, fast->dest);
      for (edge e : *fast->dest->preds)
        add_phi_arg (phi,
                     e != fast ? name
                     : value   ? value
                               : build_zero_cst (TREE_TYPE (name)),
                     e, UNKNOWN_LOCATION);
    }
  for (gimple *stmt : users)
    {
      ssa_op_iter operands;
      use_operand_p use = nullptr;
      if (merged)
        FOR_EACH_PHI_OR_STMT_USE (use, stmt, operands, SSA_OP_USE)
          {
            if (USE_FROM_PTR (use) == name)
              SET_USE (use, merged);
          }
      else
        gimple_debug_bind_reset_value (stmt);
      update_stmt (stmt);
    }
}

/* The address of room for N outputs.  Its life ends in the empty block END,
   or else no later call could be a tail call.  */
tree
new_buffer (int n, basic_block end, location_t location)
{
  tree type = build_array_type_nelts (emit_type (ir_word),
                                      n * PROGRAM_OUTPUT_BYTES / 8),
       buffer = create_tmp_var (type, "doall_outputs");
  TREE_ADDRESSABLE (buffer) = 1;
  block_emitter (end, location)
      .append (gimple_build_assign (
          buffer, build_clobber (type, CLOBBER_STORAGE_END)));
  return build_fold_addr_expr (buffer);
}

tree
call_driver (const program *program, tree driver, tree outputs,
             block_emitter &block)
{
  auto_vec<tree> args;
  args.safe_push (new_site ());
  args.safe_push (block.settle (nest_name (program)));
  args.safe_push (outputs);
  FOR_EACH (input, program->inputs)
    args.safe_push (block.variable (input));
  gcall *call = gimple_build_call_vec (driver, args);
  gimple_call_set_lhs (call, make_ssa_name (emit_type (ir_word), call));
  gimple_call_set_nothrow (call, true);
  block.append (call);
  return gimple_call_lhs (call);
}

bool
has_variable_size (gimple *stmt)
{
  if (gimple_call_builtin_p (stmt, BUILT_IN_NORMAL))
    for (unsigned i = 0; i < gimple_call_num_args (stmt); i++)
      if (TREE_CODE (gimple_call_arg (stmt, i)) == SSA_NAME
          && types_compatible_p (TREE_TYPE (gimple_call_arg (stmt, i)),
                                 size_type_node))
        return true;
  return false;
}

} // namespace

/* GCC threads jumps through the new tests, and so copies the user's calls onto
   paths that never run, where a size may be negative.  It has checked them
   once as they were written.  It also takes a local array that a driver was
   given to be in use during a "musttail" call.  */
void
excuse_calls (function *fn)
{
  basic_block bb = nullptr;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple_stmt_iterator at = gsi_start_bb (bb); !gsi_end_p (at);
         gsi_next (&at))
      if (has_variable_size (gsi_stmt (at)))
        suppress_warning (gsi_stmt (at), OPT_Wstringop_overflow_);
      else if (gcall *call = dyn_cast<gcall *> (gsi_stmt (at));
               call && gimple_call_must_tail_p (call))
        suppress_warning (call, musttail_warning);
}

void
splice_program (const program *program)
{
  location_t location
      = program->first->position.file
            ? static_cast<location_t> (program->first->position.handle)
            : DECL_SOURCE_LOCATION (current_function_decl);
  tree driver = NULL_TREE;
  FOR_EACH (function, program->functions)
    driver = emit_function (function, location);

  class loop *first = static_cast<class loop *> (program->first->handle);
  edge exit
      = real_exits (static_cast<class loop *> (program->last->handle))[0];
  auto_bitmap inside;
  std::vector<tree> names
      = names_defined_in (blocks_between (first->header, exit, inside));

  basic_block join = split_edge (exit),
              test = split_edge (loop_preheader_edge (first));
  basic_block slow = split_edge (single_succ_edge (test));
  basic_block call = new_block (test, slow), done = new_block (call, join);
  set_immediate_dominator (CDI_DOMINATORS, join, test);

  tree outputs = program->outputs.n
                     ? new_buffer (program->outputs.n, join, location)
                     : null_pointer_node;
  /* The loops keep the counts that they had, and so their optimizations.  */
  block_emitter tester (test, location), caller (call, location),
      reader (done, location);
  tester.branch (tester.settle (tester.emit (program->worthwhile)), call,
                 profile_probability::unlikely ());
  caller.branch (call_driver (program, driver, outputs, caller), done,
                 profile_probability::even ());

  std::map<tree, tree> values;
  for (int i = 0; i < program->outputs.n; i++)
    {
      const ir_var *output = program->outputs.at[i];
      tree name = static_cast<tree> (output->handle);
      tree cell
          = emit_cell (output->type, 8,
                       reader.settle (fold_build_pointer_plus_hwi (
                           unshare_expr (outputs), i * PROGRAM_OUTPUT_BYTES)));
      values[name] = reader.settle (
          fold_convert (TREE_TYPE (name), reader.settle (cell)));
    }
  for (tree name : names)
    merge_name (name, values[name], single_succ_edge (done), inside);
}
