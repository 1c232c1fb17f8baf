/* Take "#pragma doall" from the parser.  When a function has been parsed, each
   pragma in it goes to the loop that follows.

   A template in a precompiled header or a module is parsed by one process and
   instantiated by another, so each pragma is also kept in an attribute.  */

#include "plugin/pragmas.h"

#include "plugin/lift.h"
#include "plugin/reports.h"
#include "plugin/survey.h"

/* Only the C family has these.  */
extern cpp_reader *parse_in __attribute__ ((weak));
extern cpp_options *cpp_get_options (cpp_reader *) __attribute__ ((weak));
extern void cpp_define (cpp_reader *, const char *) __attribute__ ((weak));
extern void c_register_pragma (const char *, const char *,
                               void (*) (cpp_reader *)) __attribute__ ((weak));
extern enum cpp_ttype pragma_lex (tree *, location_t *) __attribute__ ((weak));

namespace
{

struct pragma
{
  ir_position position;
  ir_directive directive;
  ir_position loop; /* The nearest that has been seen to follow.  */
  bool compiled;    /* A function around it was.  */
};

std::vector<pragma> pragmas;

const char pragma_attribute[] = "doall pragma";

void
export_pragma (const pragma &each, tree function)
{
  tree file = get_identifier (each.position.file), values = NULL_TREE;
  for (int number : { static_cast<int> (each.directive), each.position.column,
                      each.position.line })
    values = tree_cons (NULL_TREE, build_int_cst (integer_type_node, number),
                        values);
  DECL_ATTRIBUTES (function) = tree_cons (get_identifier (pragma_attribute),
                                          tree_cons (NULL_TREE, file, values),
                                          DECL_ATTRIBUTES (function));
}

void
import_pragmas (tree function)
{
  for (tree kept = DECL_ATTRIBUTES (function);
       (kept = lookup_attribute (pragma_attribute, kept));
       kept = TREE_CHAIN (kept))
    {
      auto value = [kept] (int i)
        { return TREE_VALUE (chain_index (i, TREE_VALUE (kept))); };
      auto number = [value] (int i)
        { return static_cast<int> (tree_to_shwi (value (i))); };
      ir_position at = { lasting (IDENTIFIER_POINTER (value (0))), number (1),
                         number (2), 0 };
      if (std::ranges::none_of (
              pragmas, [at] (const pragma &each)
                { return compare_positions (each.position, at) == 0; }))
        pragmas.push_back (
            { at, static_cast<ir_directive> (number (3)), {}, false });
    }
}

template <ir_directive directive>
void
handle_pragma (cpp_reader *)
{
  tree token = NULL_TREE;
  location_t end = UNKNOWN_LOCATION;
  if (pragma_lex (&token, &end) != CPP_EOF)
    error_at (end, "doall: this pragma takes no arguments");
  pragmas.push_back ({ position_of (input_location), directive, {}, false });
  if (current_function_decl && pragmas.back ().position.file)
    export_pragma (pragmas.back (), current_function_decl);
}

void
add_pragmas (void *, void *)
{
  /* Preprocessed text has no use for it, and would take it for a line
     marker.  */
  if (!cpp_get_options (parse_in)->preprocessed)
    cpp_define (parse_in, "__DOALL__=1");
  c_register_pragma ("doall", directive_keys[0], handle_pragma<IR_OFF>);
  c_register_pragma ("doall", directive_keys[1],
                     handle_pragma<IR_INDEPENDENT>);
  c_register_pragma ("doall", directive_keys[2], handle_pragma<IR_REQUIRE>);
}

void
add_attributes (void *, void *)
{
  /* The attribute "copy" would pass these on to another function.  */
  static attribute_spec records[2] = {};
  records[0].name = pragma_attribute;
  records[1].name = source_attribute;
  for (attribute_spec &record : records)
    {
      record.max_length = -1;
      record.handler = [] (tree *, tree, tree, int, bool *drop)
        {
          *drop = true;
          return NULL_TREE;
        };
      register_attribute (&record);
    }

  static attribute_spec no_doall = {};
  no_doall.name = "no_doall";
  no_doall.decl_required = true;
  register_attribute (&no_doall);
}

bool
precedes (ir_position a, ir_position b)
{
  return a.file && b.file && compare_places (a, b) <= 0;
}

/* The loop of FUNCTION that follows POSITION.  */
source_loop *
next_loop (const source_function *function, ir_position position)
{
  source_loop *next = nullptr;
  FOR_EACH (loop, function->loops)
    if (precedes (position, loop->first)
        && (!next || !precedes (next->first, loop->first)))
      next = loop;
  return next;
}

/* At link time, the loops of one macro have one position.  */
bool
is_ambiguous (const source_loop *loop)
{
  FOR_EACH (other, loop->function->loops)
    if (other != loop && compare_positions (other->first, loop->first) == 0)
      return true;
  return false;
}

/* Does no statement or block end between A and B?  The loop under a pragma may
   have been discarded, as by "if constexpr".  */
bool
is_adjacent (ir_position a, ir_position b)
{
  const token *at = source_token_at (b, FORM_C);
  if (!at)
    return b.line <= a.line + 1;
  for (at--; at->length && precedes (a, at->position); at--)
    if (token_among (at, "; }"))
      return false;
  return true;
}

void
function_parsed (void *function, void *)
{
  /* An imported pragma has no place in the order of this unit's text, so no
     other function may see it.  */
  size_t n = pragmas.size ();
  import_pragmas (static_cast<tree> (function));
  if (reporting () || !pragmas.empty ())
    survey_c_syntax (static_cast<tree> (function));
  pragmas.resize (n);
}

bool
is_between (const pragma &each, ir_position first, ir_position last)
{
  return precedes (first, each.position)
         && (!last.file || precedes (each.position, last));
}

/* Does a loop follow POSITION in the text?  "if constexpr" may discard it.  */
bool
stands_above_loop (ir_position position)
{
  const token *at = source_tokens (position.file, FORM_C);
  while (at->length && at->position.line <= position.line)
    at++;
  /* An "#if" between them may have dropped the loop.  */
  return at->length && at->arm == at[-1].arm
         && token_among (at, "for while do");
}

} // namespace

void
register_pragmas (const char *plugin)
{
  register_callback (plugin, PLUGIN_PRAGMAS, add_pragmas, nullptr);
  register_callback (plugin, PLUGIN_ATTRIBUTES, add_attributes, nullptr);
  register_callback (plugin, PLUGIN_PRE_GENERICIZE, function_parsed, nullptr);
}

bool
has_pragma_between (ir_position first, ir_position last)
{
  return std::ranges::any_of (pragmas, [first, last] (const pragma &each)
                                { return is_between (each, first, last); });
}

void
attach_pragmas (source_function *function, ir_position end)
{
  for (pragma &each : pragmas)
    {
      if (!is_between (each, function->position, end))
        continue;
      each.compiled = true;
      source_loop *next = next_loop (function, each.position);
      /* A nearer loop in a lambda has taken the pragma, or may yet if that is
         generic.  The user's word must never reach the wrong loop.  */
      if (!next || (each.loop.file && !precedes (next->first, each.loop)))
        continue;
      each.loop = next->first;
      if (each.directive != IR_INDEPENDENT
          || (!is_ambiguous (next)
              && is_adjacent (each.position, next->first)))
        next->directives |= each.directive;
    }
}

void
warn_of_idle_pragmas ()
{
  for (const pragma &each : pragmas)
    if (each.compiled && !each.loop.file && !stands_above_loop (each.position))
      warning_at (location_of (each.position), 0,
                  "doall: no loop follows this pragma");
}

/* GCC may turn one of two identical functions into a call to the other.  What
   it then inlines there no longer says which function it came from.  */
void
keep_callers_apart (function *fn)
{
  bool is_off = lookup_attribute ("no_doall", DECL_ATTRIBUTES (fn->decl));
  if (const source_function *source = source_of (fn->decl))
    FOR_EACH (loop, source->loops)
      is_off |= (loop->directives & IR_OFF) != 0;
  static std::set<unsigned> marked;
  std::vector<cgraph_node *> pending;
  if (is_off)
    pending.push_back (cgraph_node::get (fn->decl));
  while (!pending.empty ())
    {
      cgraph_node *node = pending.back ();
      pending.pop_back ();
      if (!marked.insert (DECL_UID (node->decl)).second)
        continue;
      DECL_ATTRIBUTES (node->decl) = tree_cons (
          get_identifier ("no_icf"), NULL_TREE, DECL_ATTRIBUTES (node->decl));
      for (cgraph_edge *call : node->collect_callers ())
        pending.push_back (call->caller);
    }
}
