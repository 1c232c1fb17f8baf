/* Find the variables that each loop of the source shares with the code around
   it, and what else would tie it to one thread.

   A variable is carried if a path from the loop's header reaches a read of it
   before a write, and live if a path from the exit does.  An aggregate is
   followed piece by piece.  A search that grows long gives the cautious
   answer.  */

#include "plugin/survey.h"

#include "plugin/lift.h"
#include "plugin/locate.h"
#include "plugin/touches.h"

#include "calls.h"

namespace
{

constexpr size_t max_blocks_searched = 1000, max_pieces = 32;

/* What a function does to one variable.  */
struct usage
{
  std::map<basic_block, std::vector<touch>> touches;
  std::set<std::pair<int64_t, int64_t>> pieces_read;
};

bool
overlap (piece a, piece b)
{
  return a.first < b.end && b.first < a.end;
}

bool
covers (piece a, piece b)
{
  return a.first <= b.first && b.end <= a.end;
}

/* The first of USE's touches in BB that decides what BITS hold.  */
const touch *
first_to_decide (const usage &use, basic_block bb, piece bits)
{
  if (use.touches.contains (bb))
    for (const touch &each : use.touches.at (bb))
      if ((each.reads && overlap (each.bits, bits))
          || (each.kills && covers (each.bits, bits)))
        return &each;
  return nullptr;
}

/* May a path from START, within LOOP if given, read BITS as they were?  */
bool
reaches_read (const usage &use, piece bits, basic_block start,
              class loop *loop)
{
  std::vector<basic_block> work = { start };
  std::set<basic_block> seen = { start };
  while (!work.empty () && seen.size () < max_blocks_searched)
    {
      basic_block bb = work.back ();
      work.pop_back ();
      const touch *decides = first_to_decide (use, bb, bits);
      if (decides && decides->reads)
        return true;
      for (edge e : bb->succs)
        if (!decides && (!loop || flow_bb_inside_loop_p (loop, e->dest))
            && seen.insert (e->dest).second)
          work.push_back (e->dest);
    }
  return !work.empty ();
}

/* The same for any of the WRITTEN pieces.  */
bool
is_read_from (const usage &use, const std::vector<piece> &written,
              basic_block start, class loop *loop)
{
  if (use.pieces_read.size () > max_pieces)
    return true;
  for (const auto &read : use.pieces_read)
    {
      piece bits = { read.first, read.second };
      bool changed = false;
      for (piece each : written)
        changed |= overlap (each, bits);
      if (changed && reaches_read (use, bits, start, loop))
        return true;
    }
  return false;
}

bool
is_carried_scalar (tree decl, const source_loop *source)
{
  FOR_EACH (variable, source->variables)
    if (variable->role == ROLE_CARRIED
        && compare_text (variable->name, user_name (decl)) == 0)
      return true;
  return false;
}

/* Follow the values that LOOP gives to DECL back to where they come from.  Of
   the scalars in memory, any that it writes may be carried.  */
bool
is_derived (tree decl, class loop *loop, const source_loop *source,
            const decl_set &written)
{
  std::vector<gimple *> work;
  for_each_statement (blocks_of (loop),
                      [&work, decl] (gimple *stmt)
                        {
                          if (gimple_get_lhs (stmt)
                              && variable_named_by (gimple_get_lhs (stmt))
                                     == decl)
                            work.push_back (stmt);
                        });
  std::set<gimple *> seen;
  while (!work.empty ())
    {
      gimple *stmt = work.back ();
      work.pop_back ();
      if (!gimple_bb (stmt) || !flow_bb_inside_loop_p (loop, gimple_bb (stmt))
          || !seen.insert (stmt).second)
        continue;
      tree from = is_a<gphi *> (stmt) ? SSA_NAME_VAR (gimple_phi_result (stmt))
                  : gimple_assign_load_p (stmt)
                      ? variable_named_by (gimple_assign_rhs1 (stmt))
                      : NULL_TREE;
      if (from && from != decl
          && (is_a<gphi *> (stmt)
                  ? is_carried_scalar (from, source)
                  : written.contains (from)
                        && !AGGREGATE_TYPE_P (TREE_TYPE (from))))
        return true;
      ssa_op_iter iterator;
      use_operand_p use = nullptr;
      FOR_EACH_PHI_OR_STMT_USE (use, stmt, iterator, SSA_OP_USE)
        if (TREE_CODE (USE_FROM_PTR (use)) == SSA_NAME)
          work.push_back (SSA_NAME_DEF_STMT (USE_FROM_PTR (use)));
    }
  return false;
}

const char *
type_word (tree type)
{
  type = strip_array_types (type);
  tree name = TYPE_IDENTIFIER (TYPE_MAIN_VARIANT (type));
  if (TREE_CODE (type) == INTEGER_TYPE)
    return TYPE_UNSIGNED (type) ? "unsigned" : "signed";
  return TREE_CODE (type) == BOOLEAN_TYPE               ? "boolean"
         : TREE_CODE (type) == REAL_TYPE                ? "real"
         : TREE_CODE (type) == POINTER_TYPE             ? "pointer"
         : name && id_equal (name, "__normal_iterator") ? "iterator"
                                                        : "other";
}

/* Null unless the test of LOOP converts DECL to another type.  */
const char *
compared_as (tree decl, class loop *loop)
{
  gcond *test = safe_dyn_cast<gcond *> (loop_test (loop));
  for (int side = 0; test && side < 2; side++)
    {
      tree operand = gimple_op (test, side), value = operand;
      while (TREE_CODE (value) == SSA_NAME && !user_name (SSA_NAME_VAR (value))
             && (gimple_assign_cast_p (SSA_NAME_DEF_STMT (value))
                 || gimple_assign_load_p (SSA_NAME_DEF_STMT (value))))
        value = gimple_assign_rhs1 (SSA_NAME_DEF_STMT (value));
      if (variable_named_by (value) == decl
          && !useless_type_conversion_p (TREE_TYPE (operand),
                                         TREE_TYPE (value)))
        return type_word (TREE_TYPE (operand));
    }
  return nullptr;
}

/* Null for the compiler's own variables, but for the index of a range-based
   for, and the frame that holds what nested functions use.  */
const char *
reported_name (tree decl)
{
  const char *name
      = DECL_NAME (decl) ? IDENTIFIER_POINTER (DECL_NAME (decl)) : "";
  return startswith (name, "__for_begin") ? "__for_begin"
         : startswith (name, "FRAME.")    ? "a variable of a nested function"
                                          : user_name (decl);
}

class sharing_survey
{
public:
  explicit sharing_survey (function *fn);
  sharing *of_blocks (const block_list &blocks, class loop *loop,
                      const source_loop *source);

private:
  bool is_local (tree decl, class loop *loop, const source_loop *source);
  decl_set reached_from_outside (const block_list &blocks, class loop *loop,
                                 const source_loop *source);
  shared_variable describe (tree decl, class loop *loop,
                            const source_loop *source);

  touch_map m_map;
  std::map<tree, usage> m_usage;
};

sharing_survey::sharing_survey (function *fn) : m_map (fn)
{
  basic_block bb = nullptr;
  FOR_EACH_BB_FN (bb, fn)
    for (const touch &each : m_map.of (bb))
      {
        usage &use = m_usage[each.decl];
        use.touches[bb].push_back (each);
        if (each.reads)
          use.pieces_read.insert ({ each.bits.first, each.bits.end });
      }
}

/* One that is declared in the header is first set outside LOOP.  */
bool
sharing_survey::is_local (tree decl, class loop *loop,
                          const source_loop *source)
{
  if (is_global_var (decl) || (loop && outlives (decl, source)))
    return false;
  if (loop)
    for (const auto &block : m_usage[decl].touches)
      for (const touch &each : block.second)
        if (each.kills && !flow_bb_inside_loop_p (loop, block.first))
          return false;
  return true;
}

decl_set
sharing_survey::reached_from_outside (const block_list &blocks,
                                      class loop *loop,
                                      const source_loop *source)
{
  std::set<tree> holders;
  for_each_statement (blocks,
                      [&holders, loop] (gimple *stmt)
                        {
                          ssa_op_iter iterator;
                          tree name = NULL_TREE;
                          FOR_EACH_SSA_TREE_OPERAND (name, stmt, iterator,
                                                     SSA_OP_USE)
                            {
                              gimple *definition = SSA_NAME_DEF_STMT (name);
                              if (gimple_bb (definition)
                                  && (is_a<gphi *> (definition)
                                      || !flow_bb_inside_loop_p (
                                          loop, gimple_bb (definition))))
                                holders.insert (name);
                            }
                        });
  for (basic_block bb : blocks)
    for (const touch &each : m_map.of (bb))
      if (!is_local (each.decl, loop, source))
        holders.insert (each.decl);
  decl_set reached;
  for (tree holder : holders)
    for (tree decl : m_map.reached_from (holder))
      reached.insert (decl);
  return reached;
}

shared_variable
sharing_survey::describe (tree decl, class loop *loop,
                          const source_loop *source)
{
  shared_variable variable = {};
  variable.reference = is_scalar_reference (decl);
  tree type
      = variable.reference ? TREE_TYPE (TREE_TYPE (decl)) : TREE_TYPE (decl);
  variable.name = kept_text (reported_name (decl));
  variable.type = type_word (type);
  variable.compared_as = compared_as (decl, loop);
  variable.bytes = std::max<int64_t> (int_size_in_bytes (type), 0);
  variable.aggregate = AGGREGATE_TYPE_P (type);
  variable.is_static = is_global_var (decl);

  const usage &use = m_usage[decl];
  std::vector<piece> written;
  for (const auto &block : use.touches)
    for (const touch &each : block.second)
      if (each.writes && flow_bb_inside_loop_p (loop, block.first))
        {
          written.push_back (each.bits);
          variable.always
              |= each.kills && covers (each.bits, whole_variable)
                 && loop->latch
                 && dominated_by_p (CDI_DOMINATORS, loop->latch, block.first);
        }
  variable.writes = static_cast<int> (written.size ());
  variable.carried = is_read_from (use, written, loop->header, loop);
  variable.live = variable.is_static || variable.reference
                  || m_map.is_held (decl) || TREE_THIS_VOLATILE (decl);
  for (edge exit : get_loop_exit_edges (loop))
    variable.live |= is_read_from (use, written, exit->dest, nullptr);
  /* No clause can name a static variable of the body.  */
  bool scoped = !lang_GNU_Fortran () && DECL_CONTEXT (decl) == cfun->decl
                && !outlives (decl, source);
  variable.indirect = scoped && variable.is_static;
  variable.live &= !scoped;
  return variable;
}

void
note_statement (sharing *facts, gimple *stmt)
{
  facts->vector_calls |= has_vector_variants (stmt);
  if (gimple_alloca_call_p (stmt))
    facts->stack = -1;
  for (unsigned i = 0; i < gimple_num_ops (stmt); i++)
    {
      tree operand = gimple_op (stmt, i);
      if (!operand || !TREE_TYPE (operand) || is_a<glabel *> (stmt))
        continue;
      facts->floating |= FLOAT_TYPE_P (TREE_TYPE (operand));
      tree base = get_base_address (TREE_CODE (operand) == ADDR_EXPR
                                        ? TREE_OPERAND (operand, 0)
                                        : operand);
      facts->thread_local_data
          |= base && VAR_P (base) && DECL_THREAD_LOCAL_P (base);
    }
}

/* GCC deletes stores to memory that the function allocates and never reads
   again, so the verdict may not know that LOOP writes it.  */
void
note_allocated (sharing *facts, class loop *loop)
{
  std::set<tree> seen;
  for_each_statement (
      blocks_of (loop),
      [&] (gimple *stmt)
        {
          tree target = gimple_store_p (stmt)
                            ? get_base_address (gimple_get_lhs (stmt))
                            : NULL_TREE;
          tree root = target && TREE_CODE (target) == MEM_REF
                          ? root_pointer (TREE_OPERAND (target, 0))
                          : NULL_TREE;
          gcall *call = root && TREE_CODE (root) == SSA_NAME
                            ? dyn_cast<gcall *> (SSA_NAME_DEF_STMT (root))
                            : nullptr;
          if (!call || !(gimple_call_flags (call) & ECF_MALLOC)
              || !array_name (root)
              || flow_bb_inside_loop_p (loop, gimple_bb (call))
              || !seen.insert (root).second)
            return;
          shared_variable *variable
              = NEW_IN (&findings_pool, shared_variable, 1);
          variable->name = kept_text (array_name (root));
          variable->type = "other";
          variable->writes = 1;
          variable->aggregate = variable->indirect = variable->live = true;
          PUSH_IN (&findings_pool, facts->variables, variable);
        });
}

/* LOOP and SOURCE are null if BLOCKS are the whole function.  */
sharing *
sharing_survey::of_blocks (const block_list &blocks, class loop *loop,
                           const source_loop *source)
{
  sharing *facts = NEW_IN (&findings_pool, sharing, 1);
  decl_set mentioned, written;
  for (basic_block bb : blocks)
    for (const touch &each : m_map.of (bb))
      (each.writes ? written : mentioned).insert (each.decl);
  mentioned.insert (written.begin (), written.end ());
  for (tree decl : mentioned)
    if (AGGREGATE_TYPE_P (TREE_TYPE (decl)) && is_local (decl, loop, source))
      facts->stack
          += std::max<int64_t> (int_size_in_bytes (TREE_TYPE (decl)), 0);
  for_each_statement (blocks, [facts] (gimple *stmt)
                        { note_statement (facts, stmt); });
  if (!loop)
    return facts;

  for (edge exit : get_loop_exit_edges (loop))
    facts->exits += !(exit->flags & EDGE_COMPLEX);
  decl_set reached = reached_from_outside (blocks, loop, source);
  for (tree decl : written)
    if (reported_name (decl) && !is_local (decl, loop, source))
      {
        shared_variable *variable
            = NEW_IN (&findings_pool, shared_variable, 1);
        *variable = describe (decl, loop, source);
        variable->indirect |= reached.contains (decl);
        variable->derived = variable->live && !variable->carried
                            && is_derived (decl, loop, source, written);
        PUSH_IN (&findings_pool, facts->variables, variable);
      }
  note_allocated (facts, loop);
  return facts;
}

} // namespace

sharing *
survey_sharing (function *fn)
{
  sharing_survey survey (fn);
  for (class loop *loop : loops_list (fn, 0))
    {
      source_loop *source = claim_of (loop).loop;
      if (source && !claim_of (loop).surplus)
        source->sharing = sharing_merge (
            source->sharing,
            survey.of_blocks (blocks_of (loop), loop, source));
    }
  block_list blocks;
  basic_block bb = nullptr;
  FOR_EACH_BB_FN (bb, fn)
    blocks.push_back (bb);
  return survey.of_blocks (blocks, nullptr, nullptr);
}
