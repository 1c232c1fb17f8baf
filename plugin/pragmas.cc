/* Carry "#pragma doall" from the parser to the loops of the optimizers.

   When a function has been parsed, each pragma in it is matched with the loop
   that follows, and the extent of that loop's header is kept in an attribute
   of the function.  There it survives inlining, cloning and link-time
   optimization.  Fortran's parser has no such hook, so its directives are read
   from the source.  */

#include "plugin/pragmas.h"

#include "plugin/lift.h"

/* Only the C family has these.  */
extern cpp_reader *parse_in __attribute__ ((weak));
extern void cpp_define (cpp_reader *, const char *) __attribute__ ((weak));
extern void c_register_pragma (const char *, const char *,
                               void (*) (cpp_reader *)) __attribute__ ((weak));
extern enum cpp_ttype pragma_lex (tree *, location_t *) __attribute__ ((weak));

namespace
{

const char pragma_attribute[] = "doall pragma";

constexpr struct
{
  const char *word;
  ir_directive directive;
} words[] = { { "off", IR_OFF },
              { "independent", IR_INDEPENDENT },
              { "require", IR_REQUIRE } };

struct pragma
{
  location_t location;
  ir_directive directive;
  ir_position loop; /* The nearest that has been seen to follow.  */
};

std::vector<pragma> pragmas;

template <ir_directive directive>
void
handle_pragma (cpp_reader *)
{
  tree token = NULL_TREE;
  location_t end = UNKNOWN_LOCATION;
  if (pragma_lex (&token, &end) != CPP_EOF)
    error_at (end, "doall: this pragma takes no arguments");
  pragmas.push_back ({ input_location, directive, {} });
}

void
add_pragmas (void *, void *)
{
  cpp_define (parse_in, "__DOALL__=1");
  c_register_pragma ("doall", words[0].word,
                     handle_pragma<words[0].directive>);
  c_register_pragma ("doall", words[1].word,
                     handle_pragma<words[1].directive>);
  c_register_pragma ("doall", words[2].word,
                     handle_pragma<words[2].directive>);
}

void
add_attribute (void *, void *)
{
  static attribute_spec no_doall = {};
  no_doall.name = "no_doall";
  no_doall.decl_required = true;
  register_attribute (&no_doall);
}

/* Orders the positions in one file.  */
int64_t
rank (ir_position position)
{
  return int64_t{ position.line } << 32 | position.column;
}

/* A loop statement, and the positions that its exit test may be given.  */
struct header
{
  ir_position keyword;
  int64_t first, last;
};

tree
note_loop (tree *node, int *, void *headers)
{
  tree_code code = TREE_CODE (*node);
  if (code != FOR_STMT && code != WHILE_STMT && code != DO_STMT)
    return NULL_TREE;
  tree test = TREE_OPERAND (*node, code == FOR_STMT);
  ir_position keyword = position_of (EXPR_LOCATION (*node));
  ir_position end = test && EXPR_HAS_LOCATION (test)
                        ? position_of (get_finish (EXPR_LOCATION (test)))
                        : keyword;
  ir_position start
      = code == DO_STMT ? ir_position{ end.file, end.line, 0, 0 } : keyword;
  if (keyword.file)
    static_cast<std::vector<header> *> (headers)->push_back (
        { keyword, rank (start), std::max (rank (end), rank (keyword)) });
  return NULL_TREE;
}

bool
precedes (ir_position a, ir_position b)
{
  return a.file && b.file && strcmp (a.file, b.file) == 0
         && rank (a) <= rank (b);
}

/* The loop that follows POSITION.  Loops from one macro share a position, and
   only the first of them is meant.  */
const header *
next_header (const std::vector<header> &headers, ir_position position,
             bool *ambiguous)
{
  const header *next = nullptr;
  for (const header &candidate : headers)
    if (precedes (position, candidate.keyword)
        && (!next || precedes (candidate.keyword, next->keyword)))
      {
        *ambiguous = next && rank (candidate.keyword) == rank (next->keyword);
        next = &candidate;
      }
  return next;
}

/* Does no block end on the lines between A and B?  */
bool
in_one_block (ir_position a, ir_position b)
{
  for (int number = a.line + 1; number < b.line; number++)
    {
      char_span line = source_line (a.file, number);
      if (!line
          || std::count (line.get_buffer (),
                         line.get_buffer () + line.length (), '}'))
        return false;
    }
  return true;
}

void
attach_pragmas (void *function, void *)
{
  tree decl = static_cast<tree> (function);
  if (pragmas.empty () || !DECL_SAVED_TREE (decl))
    return;
  std::vector<header> headers;
  walk_tree_without_duplicates (&DECL_SAVED_TREE (decl), note_loop, &headers);
  for (pragma &each : pragmas)
    {
      ir_position position = position_of (each.location);
      bool ambiguous = false;
      const header *next
          = precedes (position_of (DECL_SOURCE_LOCATION (decl)), position)
                ? next_header (headers, position, &ambiguous)
                : nullptr;
      /* A nearer loop in a lambda has taken the pragma, or may yet if that is
         generic.  The user's word must never reach the wrong loop.  */
      if (!next || (each.loop.file && !precedes (next->keyword, each.loop)))
        continue;
      each.loop = next->keyword;
      if (each.directive == IR_INDEPENDENT
          && (ambiguous || !in_one_block (position, next->keyword)))
        continue;
      tree value = NULL_TREE;
      for (int64_t number :
           { next->last, next->first, int64_t{ each.directive } })
        value = tree_cons (NULL_TREE,
                           build_int_cst (long_long_integer_type_node, number),
                           value);
      DECL_ATTRIBUTES (decl) = tree_cons (get_identifier (pragma_attribute),
                                          value, DECL_ATTRIBUTES (decl));
    }
}

unsigned
attached_directives (tree decl, ir_position position, ir_position outer)
{
  unsigned directives = 0;
  for (tree entry
       = lookup_attribute (pragma_attribute, DECL_ATTRIBUTES (decl));
       entry; entry = lookup_attribute (pragma_attribute, TREE_CHAIN (entry)))
    {
      tree value = TREE_VALUE (entry);
      int64_t first = tree_to_shwi (TREE_VALUE (TREE_CHAIN (value))),
              last
              = tree_to_shwi (TREE_VALUE (TREE_CHAIN (TREE_CHAIN (value))));
      if (rank (position) >= first && rank (position) <= last
          && !(outer.file && rank (outer) >= first && rank (outer) <= last))
        directives
            |= static_cast<unsigned> (tree_to_shwi (TREE_VALUE (value)));
    }
  return directives;
}

/* Those of the "!DOALL$" lines just above POSITION.  */
unsigned
fortran_directives (ir_position position)
{
  unsigned directives = 0;
  for (int number = position.line - 1; number > 0; number--)
    {
      char_span line = source_line (position.file, number);
      char word[16] = "", sentinel[8] = "";
      if (!line
          || sscanf (std::string (line.get_buffer (), line.length ()).c_str (),
                     " %*1[!cC*]%6s %15s", sentinel, word)
                 != 2
          || strcasecmp (sentinel, "DOALL$") != 0)
        break;
      for (const auto &known : words)
        directives |= strcasecmp (word, known.word) == 0 ? known.directive : 0;
    }
  return directives;
}

bool
is_fortran (tree decl)
{
  const_tree unit = get_ultimate_context (decl);
  const char *language = unit ? TRANSLATION_UNIT_LANGUAGE (unit) : nullptr;
  return lang_GNU_Fortran ()
         || (language
             && strncmp (language, "GNU Fortran", strlen ("GNU Fortran"))
                    == 0);
}

/* The function that was inlined as BLOCK, or null.  */
tree
inlined_function (tree block)
{
  tree origin = inlined_function_outer_scope_p (block)
                    ? block_ultimate_origin (block)
                    : NULL_TREE;
  return origin && TREE_CODE (origin) == FUNCTION_DECL ? origin : NULL_TREE;
}

} // namespace

void
register_pragmas (const char *plugin)
{
  register_callback (plugin, PLUGIN_PRAGMAS, add_pragmas, nullptr);
  register_callback (plugin, PLUGIN_ATTRIBUTES, add_attribute, nullptr);
  register_callback (plugin, PLUGIN_PRE_GENERICIZE, attach_pragmas, nullptr);
}

tree
source_function (gimple *stmt)
{
  for (tree block = stmt ? gimple_block (stmt) : NULL_TREE;
       block && TREE_CODE (block) == BLOCK; block = BLOCK_SUPERCONTEXT (block))
    if (inlined_function (block))
      return inlined_function (block);
  return DECL_ORIGIN (current_function_decl);
}

unsigned
loop_directives (gimple *test, ir_position outer)
{
  bool off
      = lookup_attribute ("no_doall", DECL_ATTRIBUTES (current_function_decl))
        != NULL_TREE;
  for (tree block = test ? gimple_block (test) : NULL_TREE;
       block && TREE_CODE (block) == BLOCK; block = BLOCK_SUPERCONTEXT (block))
    off |= inlined_function (block)
           && lookup_attribute ("no_doall",
                                DECL_ATTRIBUTES (inlined_function (block)));
  unsigned directives = off ? IR_OFF : 0;
  ir_position position
      = position_of (test ? gimple_location (test) : UNKNOWN_LOCATION);
  if (!position.file)
    return directives;
  tree decl = source_function (test);
  if (!is_fortran (decl))
    return directives | attached_directives (decl, position, outer);
  return directives
         | (outer.line == position.line ? 0 : fortran_directives (position));
}
