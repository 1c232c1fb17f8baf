/* Remember which functions called themselves.

   GCC turns a tail call into a loop, and goes on believing the restrict
   qualifiers of the parameters, although each call made its own promise.  The
   note is an attribute, which clones inherit and LTO keeps.  */

#include "plugin/recursion.h"

namespace
{

const char attribute[] = "doall recursive";

bool
calls_itself (function *fn)
{
  basic_block bb = nullptr;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple_stmt_iterator at = gsi_start_bb (bb); !gsi_end_p (at);
         gsi_next (&at))
      {
        gcall *call = dyn_cast<gcall *> (gsi_stmt (at));
        tree callee = call ? gimple_call_fndecl (call) : NULL_TREE;
        if (callee && recursive_call_p (fn->decl, callee))
          return true;
      }
  return false;
}

} // namespace

void
note_recursion (function *fn)
{
  bool recursive = calls_itself (fn);
  if (recursive || flag_generate_lto)
    DECL_ATTRIBUTES (fn->decl)
        = tree_cons (get_identifier (attribute),
                     build_tree_list (NULL_TREE, size_int (recursive)),
                     DECL_ATTRIBUTES (fn->decl));
}

bool
may_span_calls (function *fn)
{
  tree note = lookup_attribute (attribute, DECL_ATTRIBUTES (fn->decl));
  /* The link may have objects that were compiled without doall.  */
  return note ? integer_onep (TREE_VALUE (TREE_VALUE (note))) : in_lto_p;
}
