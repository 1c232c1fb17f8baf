/* Lift the addresses of declared objects, and say how long each lives and who
   can see it.  */

#include "plugin/lift.h"

#include "plugin/flow.h"

namespace
{

bool
note_mention (gimple *stmt, tree base, tree, void *blocks)
{
  base = get_base_address (base);
  if (VAR_P (base) && !gimple_clobber_p (stmt))
    (*static_cast<mentions *> (blocks))[base].insert (gimple_bb (stmt)->index);
  return false;
}

/* The blocks that name OBJECT.  ALL is filled in when it is first needed.  */
const std::set<int> &
mentions_of (tree object, mentions *all)
{
  basic_block bb = nullptr;
  if (all->empty ())
    FOR_EACH_BB_FN (bb, cfun)
      {
        for (gphi_iterator at = gsi_start_phis (bb); !gsi_end_p (at);
             gsi_next (&at))
          walk_stmt_load_store_addr_ops (at.phi (), all, nullptr, nullptr,
                                         note_mention);
        for (gimple_stmt_iterator at = gsi_start_nondebug_bb (bb);
             !gsi_end_p (at); gsi_next_nondebug (&at))
          walk_stmt_load_store_addr_ops (gsi_stmt (at), all, note_mention,
                                         note_mention, note_mention);
      }
  return (*all)[object];
}

/* Does the life of OBJECT end straight after EXIT, before anything reads
   it?  */
bool
dies_after (edge exit, tree object)
{
  constexpr int max_blocks = 8;
  basic_block bb = exit->dest;
  for (int i = 0; bb && i < max_blocks; i++)
    {
      for (gimple_stmt_iterator at = gsi_start_bb (bb); !gsi_end_p (at);
           gsi_next (&at))
        if (gimple_clobber_p (gsi_stmt (at))
            && gimple_assign_lhs (gsi_stmt (at)) == object)
          return true;
        else if (gimple_vuse (gsi_stmt (at))
                 && ref_maybe_used_by_stmt_p (gsi_stmt (at), object))
          return false;
      bb = single_succ_p (bb) ? single_succ (bb) : nullptr;
    }
  return bb == EXIT_BLOCK_PTR_FOR_FN (cfun);
}

/* Has any part of TYPE its bytes in the other order than the target's?  */
bool
is_reversed (tree type)
{
  if (!AGGREGATE_TYPE_P (type) || TYPE_REVERSE_STORAGE_ORDER (type))
    return AGGREGATE_TYPE_P (type);
  if (TREE_CODE (type) == ARRAY_TYPE)
    return is_reversed (TREE_TYPE (type));
  for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
    if (TREE_CODE (field) == FIELD_DECL && is_reversed (TREE_TYPE (field)))
      return true;
  return false;
}

/* The BYTES of OBJECT if they are few, known and never change; else null.  */
const unsigned char *
contents_of (tree object, int64_t bytes)
{
  constexpr int max_bytes = 128;
  if (BYTES_BIG_ENDIAN || bytes == 0 || bytes > max_bytes
      || !is_global_var (object) || is_reversed (TREE_TYPE (object)))
    return nullptr;
  tree initial = ctor_for_folding (object);
  unsigned char *contents = NEW_ARRAY (unsigned char, bytes);
  return initial && initial != error_mark_node
                 && native_encode_initializer (initial, contents,
                                               static_cast<int> (bytes), 0)
                        == bytes
             ? contents
             : nullptr;
}

} // namespace

bool
is_in_private_section (tree decl)
{
  symtab_node *symbol = symtab_node::get (decl);
  return symbol && symbol->comdat_local_p ();
}

/* Is OBJECT a variable that only one run of the nest names?  */
bool
statement_lifter::is_confined (tree object)
{
  const std::set<int> &blocks = mentions_of (object, m_mentions);
  return VAR_P (object) && !is_reentered
         && std::includes (m_blocks.begin (), m_blocks.end (), blocks.begin (),
                           blocks.end ());
}

ir_expr *
statement_lifter::object_address (tree object)
{
  if (VAR_P (object) && DECL_HARD_REGISTER (object))
    return unsupported (ptr_type_node, "a variable lives in a named register");
  if (m_whole && VAR_P (object) && is_global_var (object)
      && is_in_private_section (object))
    return unsupported (ptr_type_node, "a variable belongs to one function");
  ir_var *&var = m_vars[object];
  if (!var)
    {
      var = ir_new_var (ir_pointer, lasting (user_name (object)));
      var->handle = build_fold_addr_expr (object);
      /* One symbol may be an alias of another.  */
      symtab_node *symbol = VAR_P (object) && is_global_var (object)
                                ? symtab_node::get (object)
                                : nullptr;
      var->is_object = !symbol || !symbol->alias;
      var->confined = auto_var_p (object) && !TREE_ADDRESSABLE (object)
                      && (m_whole || is_confined (object));
      tree size
          = VAR_P (object) && !DECL_EXTERNAL (object) && !DECL_COMMON (object)
                ? DECL_SIZE_UNIT (object)
                : NULL_TREE;
      var->object_bytes
          = size && tree_fits_shwi_p (size) ? tree_to_shwi (size) : 0;
      var->contents = contents_of (object, var->object_bytes);
    }
  /* A use after the end of its scope belongs to the next iteration's
     object.  */
  var->scope = nullptr;
  return ir_read (var);
}

void
statement_lifter::expose_objects (gimple *stmt)
{
  mentions named;
  walk_stmt_load_store_ops (stmt, &named, note_mention, note_mention);
  for (const auto &each : named)
    if (auto_var_p (each.first) && !DECL_HARD_REGISTER (each.first))
      object_address (each.first)->var->confined = false;
}

void
statement_lifter::note_clobber (gassign *stmt)
{
  tree object = gimple_assign_lhs (stmt);
  auto known = m_vars.find (object);
  class loop *around
      = loop ? static_cast<class loop *> (loop->handle) : nullptr;
  if (known == m_vars.end () || !around
      || !gimple_clobber_p (stmt, CLOBBER_STORAGE_END)
      || !dominated_by_p (CDI_DOMINATORS, around->latch, gimple_bb (stmt)))
    return;
  /* "return t[k]" reads the last iteration's object after the loop.  */
  for (edge exit : real_exits (around))
    if (comes_from (exit, around, mentions_of (object, m_mentions),
                    gimple_bb (stmt))
        && !dies_after (exit, object))
      return;
  known->second->scope = loop;
}
