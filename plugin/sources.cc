/* Keep one record for each function of the source.

   The instances of a template share theirs, since they are declared at one
   place.  A record travels as text in an attribute of its function, where it
   survives inlining and cloning: to link time, and out of a precompiled header
   or a module.  */

#include "plugin/sources.h"

#include "plugin/lift.h"

function_list source_functions;

namespace
{

std::map<unsigned, source_function *> by_uid;
std::map<std::pair<location_t, std::string>, source_function *> by_place;
std::map<std::string, source_function *> by_text;

source_function *
load (tree decl)
{
  tree saved = lookup_attribute (source_attribute, DECL_ATTRIBUTES (decl));
  if (!saved)
    return nullptr;
  const char *text = IDENTIFIER_POINTER (TREE_VALUE (TREE_VALUE (saved)));
  source_function *&function = by_text[text];
  if (function)
    return function;
  if (!(function = survey_load (text, getpwd ())))
    fatal_error (DECL_SOURCE_LOCATION (decl),
                 "doall: another release of doall compiled %qD; compile it "
                 "again",
                 decl);
  PUSH_IN (&findings_pool, source_functions, function);
  return function;
}

/* NAME without the arguments of templates and functions.  */
std::string
generic_name (const std::string &name)
{
  std::string plain;
  int depth = 0;
  for (size_t at = 0; at < name.size (); at++)
    if (!depth && name.compare (at, strlen ("<lambda"), "<lambda") == 0)
      return plain + "<lambda>";
    else if (!depth && name.compare (at, strlen ("operator"), "operator") == 0)
      {
        size_t end
            = name.find_first_not_of ("<>=-()", at + strlen ("operator"));
        plain += name.substr (at, end - at);
        at = std::min (end, name.size ()) - 1;
      }
    else if (strchr (depth ? "<(>)" : "<(", name[at]))
      depth += strchr ("<(", name[at]) ? 1 : -1;
    else if (!depth)
      plain += name[at];
  return plain;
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

bool
is_fixed_form (const char *file)
{
  for (unsigned i = save_decoded_options_count; i-- > 0;)
    if (save_decoded_options[i].opt_index == OPT_ffixed_form
        || save_decoded_options[i].opt_index == OPT_ffree_form)
      return save_decoded_options[i].opt_index == OPT_ffixed_form;
  const char *suffix = file ? strrchr (file, '.') : nullptr;
  for (const char *fixed : { ".f", ".for", ".ftn", ".fpp" })
    if (suffix && strcasecmp (suffix, fixed) == 0)
      return true;
  return false;
}

/* Locations are in the order of the text, through macros and "#line" too,
   unless they were read back at link time.  */
bool
are_ordered (ir_position a, ir_position b)
{
  return a.handle && b.handle && !in_lto_p && !lang_GNU_Fortran ();
}

bool
holds (const source_loop *loop, ir_position position)
{
  return loop->first.file
         && (are_ordered (loop->first, position)
             || strcmp (lbasename (loop->first.file),
                        lbasename (position.file))
                    == 0)
         && compare_places (loop->first, position) <= 0
         && compare_places (position, loop->last) <= 0;
}

} // namespace

source_function *
source_of (tree decl)
{
  decl = DECL_ORIGIN (decl);
  auto known = by_uid.find (DECL_UID (decl));
  if (known != by_uid.end ())
    return known->second;
  source_function *loaded = load (decl);
  return loaded ? by_uid[DECL_UID (decl)] = loaded : nullptr;
}

source_function *
add_source (tree decl)
{
  decl = DECL_ORIGIN (decl);
  if (source_of (decl))
    return source_of (decl);
  location_t location = LOCATION_LOCUS (DECL_SOURCE_LOCATION (decl));
  bool system = is_in_system_header (location);
  std::string name = system ? "" : plain_name (decl);
  source_function *&function = by_place[{ location, name }];
  if (!function)
    function = survey_add_function (&source_functions, name.c_str (),
                                    position_of (location));
  function->system = system && !function->loops.n;
  return by_uid[DECL_UID (decl)] = function;
}

void
share_source (tree decl, source_function *function)
{
  by_uid[DECL_UID (decl)] = function;
}

bool
has_directives (const source_function *function)
{
  FOR_EACH (loop, function->loops)
    if (loop->directives & (IR_OFF | IR_INDEPENDENT | IR_REQUIRE))
      return true;
  return false;
}

void
preserve_source (tree decl)
{
  source_function *function = source_of (decl);
  tree value = build_tree_list (
      NULL_TREE, get_identifier (survey_save (function, getpwd ())));
  for (tree holder : { decl, DECL_ORIGIN (decl) })
    DECL_ATTRIBUTES (holder)
        = tree_cons (get_identifier (source_attribute), value,
                     remove_attribute (source_attribute,
                                       copy_list (DECL_ATTRIBUTES (holder))));
}

/* A clone has a suffix such as ".part.0".  */
const char *
function_name (tree decl)
{
  decl = DECL_ORIGIN (decl);
  std::string name = DECL_NAME (decl)
                         ? lang_hooks.decl_printable_name (decl, 1)
                         : "a function";
  size_t dot = name.find ('.');
  if (dot != std::string::npos && name[dot + 1] != '.')
    name.resize (dot);
  return kept_text (name.c_str ());
}

const char *
plain_name (tree decl)
{
  return kept_text (generic_name (function_name (decl)).c_str ());
}

bool
is_fortran (tree decl)
{
  const_tree unit = in_lto_p ? get_ultimate_context (decl) : NULL_TREE;
  const char *language = unit ? TRANSLATION_UNIT_LANGUAGE (unit) : nullptr;
  return lang_GNU_Fortran ()
         || (language
             && strncmp (language, "GNU Fortran", strlen ("GNU Fortran"))
                    == 0);
}

source_form
form_of (tree decl)
{
  if (!is_fortran (decl))
    return FORM_C;
  return is_fixed_form (in_lto_p ? DECL_SOURCE_FILE (decl)
                                 : main_input_filename)
             ? FORM_FIXED
             : FORM_FREE;
}

/* A system header's macro is the user's where the user expands it.  */
bool
is_in_system_header (location_t location)
{
  return expand_location (location).sysp;
}

int
compare_places (ir_position a, ir_position b)
{
  if (are_ordered (a, b))
    return linemap_compare_locations (
        line_table, get_pure_location (static_cast<location_t> (b.handle)),
        get_pure_location (static_cast<location_t> (a.handle)));
  a.file = b.file;
  return compare_positions (a, b);
}

source_loop *
loop_around (const source_function *function, ir_position position)
{
  source_loop *innermost = nullptr;
  FOR_EACH (loop, function->loops)
    if (position.file && holds (loop, position)
        && (!innermost
            || source_loop_depth (loop) >= source_loop_depth (innermost)))
      innermost = loop;
  return innermost;
}

std::vector<frame>
frames_of (location_t location)
{
  std::vector<frame> frames;
  for (tree block = LOCATION_BLOCK (location);
       block && TREE_CODE (block) == BLOCK; block = BLOCK_SUPERCONTEXT (block))
    if (inlined_function (block))
      {
        frames.push_back ({ inlined_function (block), block, location });
        location = BLOCK_SOURCE_LOCATION (block);
      }
  frames.push_back ({ current_function_decl, NULL_TREE, location });
  std::ranges::reverse (frames);
  return frames;
}

location_t
users_location (location_t location)
{
  if (!is_in_system_header (location))
    return location;
  for (const frame &each : frames_of (location))
    if (!is_in_system_header (each.location)
        && position_of (each.location).file)
      location = each.location;
  return location;
}

ir_position
told_position (location_t location)
{
  ir_position position = position_of (users_location (location));
  const token *first = nullptr, *last = nullptr;
  tree decl = frames_of (location).back ().decl;
  if (is_fortran (decl)
      && statement_at (position, form_of (decl), &first, &last))
    position = first->position;
  position.handle = position_of (location).handle;
  return position;
}
