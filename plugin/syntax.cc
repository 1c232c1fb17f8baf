/* Find the loop statements of a function, and the stretch of GCC's locations
   that each covers.

   C and C++ show a plugin their syntax trees.  Fortran does not, so its
   constructs come from the text, and belong to the function that has a
   statement in them.  */

#include "plugin/survey.h"

#include "plugin/lift.h"
#include "plugin/pragmas.h"

namespace
{

struct walker
{
  source_function *function;
  ir_position end; /* Of the function.  */
  source_loop *open;
  hash_set<tree> *seen;
};

/* A default argument or a constant may bring a location from elsewhere.  */
void
extend (const walker &walk, location_t location)
{
  ir_position position = position_of (location);
  if (!position.file
      || (walk.end.file && compare_places (position, walk.end) > 0))
    return;
  for (source_loop *loop = walk.open;
       loop && compare_places (position, loop->last) > 0; loop = loop->parent)
    loop->last = position;
}

bool
is_openmp_loop (tree node)
{
  tree_code code = TREE_CODE (node);
  return (code == OMP_FOR || code == OMP_SIMD || code == OMP_DISTRIBUTE
          || code == OMP_TASKLOOP || code == OMP_LOOP || code == OACC_LOOP)
         && OMP_FOR_INIT (node);
}

tree
names_range_iterator (tree *node, int *, void *)
{
  return VAR_P (*node) && DECL_NAME (*node)
                 && startswith (IDENTIFIER_POINTER (DECL_NAME (*node)),
                                "__for_begin")
             ? *node
             : NULL_TREE;
}

/* KIND_OTHER if NODE is no loop.  "do ... while (0)" is none.  */
loop_kind
kind_of (tree node)
{
  if (TREE_CODE (node) == FOR_STMT)
    return walk_tree (&TREE_OPERAND (node, 1), names_range_iterator, nullptr,
                      nullptr)
               ? KIND_RANGE_FOR
               : KIND_FOR;
  if (TREE_CODE (node) == WHILE_STMT)
    return KIND_WHILE;
  if (TREE_CODE (node) != DO_STMT)
    return is_openmp_loop (node) ? KIND_FOR : KIND_OTHER;
  tree test = TREE_OPERAND (node, 0);
  while (test
         && (CONVERT_EXPR_P (test) || location_wrapper_p (test)
             || TREE_CODE (test) == CLEANUP_POINT_EXPR))
    test = TREE_OPERAND (test, 0);
  return test && integer_zerop (test) ? KIND_OTHER : KIND_DO;
}

void
place_test (source_loop *loop, tree node)
{
  tree test = is_openmp_loop (node)
                  ? TREE_VEC_ELT (OMP_FOR_COND (node), 0)
                  : TREE_OPERAND (node, TREE_CODE (node) == FOR_STMT);
  ir_position end = test && EXPR_HAS_LOCATION (test)
                        ? position_of (get_finish (EXPR_LOCATION (test)))
                        : ir_position{};
  if (!end.file || compare_positions (end, loop->first) < 0)
    end = loop->first;
  loop->test_first = loop->first;
  if (loop->kind == KIND_DO)
    loop->test_first = { end.file, end.line, 0, 0 };
  loop->test_last = end;
}

/* Another instance of a template may have had the loop already.  */
source_loop *
open_loop (const walker &walk, tree node, loop_kind kind)
{
  location_t location = EXPR_LOCATION (node);
  ir_position first = position_of (location);
  FOR_EACH (known, walk.function->loops)
    if (known->key && known->first.handle == first.handle
        && known->parent == walk.open)
      return known;
  source_loop *loop = survey_add_loop (walk.function, kind, first);
  loop->parent = walk.open;
  loop->first = loop->last = first;
  loop->macro = from_macro_expansion_at (location);
  if (is_openmp_loop (node))
    loop->levels = TREE_VEC_LENGTH (OMP_FOR_INIT (node));
  if (is_openmp_loop (node) && TREE_CODE (node) != OMP_SIMD)
    loop->directives = DIRECTIVE_OPENMP;
  place_test (loop, node);
  return loop;
}

tree
visit (tree *node, int *descend, void *data)
{
  walker &walk = *static_cast<walker *> (data);
  if (!EXPR_P (*node))
    return NULL_TREE;
  loop_kind kind = position_of (EXPR_LOCATION (*node)).file ? kind_of (*node)
                                                            : KIND_OTHER;
  if (walk.open && EXPR_HAS_LOCATION (*node))
    {
      extend (walk, EXPR_LOCATION (*node));
      extend (walk, get_finish (EXPR_LOCATION (*node)));
    }
  if (kind == KIND_OTHER)
    return NULL_TREE;
  walk.open = open_loop (walk, *node, kind);
  for (int i = 0; i < TREE_OPERAND_LENGTH (*node); i++)
    walk_tree (&TREE_OPERAND (*node, i), visit, data, walk.seen);
  walk.open = walk.open->parent;
  *descend = 0;
  return NULL_TREE;
}

std::map<std::string, fortran_file> fortran_files;

void
check_directives (const fortran_file &file)
{
  FOR_EACH (token, file.directives)
    if (!fortran_directive (token) && !token->arm)
      error (
          "doall: %s:%d: unknown directive %qs; the directives are %<off%>, "
          "%<independent%> and %<require%>",
          token->position.file, token->position.line,
          tokens_text (token, token));
}

const fortran_file &
scanned (const char *name, source_form form)
{
  auto known = fortran_files.find (name);
  if (known != fortran_files.end ())
    return known->second;
  /* Those that the main file has under this name, by "#line", come first.  */
  const token *first = source_token_at ({ name, 0, 0, 0 }, form);
  fortran_file &file = fortran_files[name]
      = fortran_scan (first ? first->position.file : name, form);
  check_directives (file);
  return file;
}

source_loop *
take (source_function *function, construct *each)
{
  ir_position position = each->loop.position;
  source_loop *parent = loop_around (function, position),
              *loop = survey_add_loop (function, each->loop.kind, position);
  *loop = each->loop;
  loop->function = function;
  loop->parent = parent;
  each->taken = true;
  return loop;
}

} // namespace

void
survey_c_syntax (tree decl)
{
  if (!DECL_SAVED_TREE (decl))
    return;
  function *fn = DECL_STRUCT_FUNCTION (decl);
  ir_position end = position_of (fn ? fn->function_end_locus : 0);
  if (is_in_system_header (DECL_SOURCE_LOCATION (decl))
      && !has_pragma_between (position_of (DECL_SOURCE_LOCATION (decl)), end))
    return;
  hash_set<tree> seen;
  walker walk = { add_source (decl), end, nullptr, &seen };
  walk_tree (&DECL_SAVED_TREE (decl), visit, &walk, walk.seen);
  if (walk.function->system)
    walk.function->name = plain_name (decl);
  walk.function->system = false;
  attach_pragmas (walk.function, end);
  FOR_EACH (loop, walk.function->loops)
    if (!loop->key)
      quote_loop (loop);
  survey_assign_keys (walk.function);
  if (has_directives (walk.function))
    preserve_source (decl);
}

void
survey_fortran_syntax (function *fn)
{
  std::map<std::string, std::set<int>> lines;
  basic_block bb = nullptr;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple_stmt_iterator at = gsi_start_bb (bb); !gsi_end_p (at);
         gsi_next (&at))
      {
        ir_position position = position_of (gimple_location (gsi_stmt (at)));
        if (position.file)
          lines[position.file].insert (position.line);
      }
  for (const auto &file : lines)
    FOR_EACH (each,
              scanned (file.first.c_str (), form_of (fn->decl)).constructs)
      {
        auto line = file.second.lower_bound (each->loop.first.line);
        if (!each->taken && line != file.second.end ()
            && *line <= each->loop.last.line
            && file.first == each->loop.first.file
            && (!each->conditional || *line == each->loop.first.line
                || !each->loop.test_first.file))
          take (add_source (fn->decl), each);
      }
}

bool
has_fortran_directives (function *fn)
{
  for (class loop *loop : loops_list (fn, 0))
    {
      gimple *last = gsi_stmt (gsi_last_nondebug_bb (loop->header));
      const char *file
          = last ? position_of (gimple_location (last)).file : nullptr;
      if (source_mentions (file ? file : DECL_SOURCE_FILE (fn->decl),
                           "doall$"))
        return true;
    }
  return false;
}

void
survey_unused_fortran ()
{
  source_form form = form_of (NULL_TREE);
  FOR_EACH (each, scanned (main_input_filename, form).constructs)
    {
      if (each->taken || each->conditional)
        continue;
      ir_position heading
          = each->procedure ? each->procedure->position : each->loop.position;
      const char *name = each->procedure
                             ? tokens_text (each->procedure, each->procedure)
                             : "main";
      source_function *owner = nullptr;
      FOR_EACH (function, source_functions)
        if (strcasecmp (function->name, name) == 0
            && function->position.line <= each->loop.position.line)
          owner = function;
      if (!owner)
        owner = survey_add_function (&source_functions, name, heading);
      take (owner, each)->fate
          = owner->instances.n ? FATE_NO_LOOP : FATE_UNUSED;
    }
}
