/* An access is quoted from the source where that can be done.  Otherwise, as
   within a macro, its text is rebuilt: the address is taken apart into a sum
   of the user's variables, and divided by the size of an element.  */

#include "plugin/spelling.h"

#include "plugin/lift.h"
#include "plugin/sources.h"

extern "C"
{
#include "passes/ir/walk.h"
}

namespace
{

constexpr int max_depth = 10;
constexpr int64_t max_factor = INT32_MAX;

struct sum
{
  std::vector<std::pair<std::string, int64_t>> terms;
  int64_t constant = 0;
};

typedef std::map<std::string, std::string> renaming;
std::map<tree, renaming> own_names; /* By scope.  */

std::string reference_text (tree ref, int depth);

std::string
text_of (const sum &value)
{
  std::string text;
  auto append = [&text] (int64_t factor, const std::string &name)
    {
      text += factor < 0 ? (text.empty () ? "-" : " - ")
                         : (text.empty () ? "" : " + ");
      if (name.empty () || std::abs (factor) != 1)
        text += std::to_string (std::abs (factor))
                + (name.empty () ? "" : " * ");
      text += name;
    };
  for (const auto &term : value.terms)
    append (term.second, term.first);
  if (value.constant || text.empty ())
    append (value.constant, "");
  return text;
}

void add_value (tree value, int64_t factor, int depth, sum *total);

std::string
factor_text (tree value, int depth)
{
  sum own;
  add_value (value, 1, depth, &own);
  return own.terms.size () + (own.constant != 0) > 1
             ? "(" + text_of (own) + ")"
             : text_of (own);
}

bool
is_small_constant (tree value)
{
  return TREE_CODE (value) == INTEGER_CST
         && TYPE_PRECISION (TREE_TYPE (value)) <= 64
         && absu_hwi (int_cst_value (value)) <= max_factor;
}

void
add_operation (gassign *stmt, int64_t factor, int depth, sum *total)
{
  tree_code code = gimple_assign_rhs_code (stmt);
  tree a = gimple_assign_rhs1 (stmt), b = gimple_assign_rhs2 (stmt);
  if (gimple_assign_load_p (stmt))
    total->terms.emplace_back (reference_text (a, depth), factor);
  else if (gimple_assign_single_p (stmt) || CONVERT_EXPR_CODE_P (code)
           || code == NEGATE_EXPR)
    add_value (a, code == NEGATE_EXPR ? -factor : factor, depth, total);
  else if (code == PLUS_EXPR || code == POINTER_PLUS_EXPR
           || code == MINUS_EXPR)
    {
      add_value (a, factor, depth, total);
      add_value (b, code == MINUS_EXPR ? -factor : factor, depth, total);
    }
  else if (code == MULT_EXPR && is_small_constant (b)
           && std::abs (factor) <= max_factor)
    add_value (a, factor * int_cst_value (b), depth, total);
  else if (code == MULT_EXPR)
    total->terms.emplace_back (
        factor_text (a, depth) + " * " + factor_text (b, depth), factor);
  else
    total->terms.emplace_back ("...", factor);
}

void
add_value (tree value, int64_t factor, int depth, sum *total)
{
  bool is_name = TREE_CODE (value) == SSA_NAME;
  const char *name = is_name ? user_name (SSA_NAME_VAR (value)) : nullptr;
  gassign *definition
      = is_name ? dyn_cast<gassign *> (SSA_NAME_DEF_STMT (value)) : nullptr;
  if (is_small_constant (value) && std::abs (factor) <= max_factor)
    total->constant += factor * int_cst_value (value);
  else if (name && name[0] != '_')
    total->terms.emplace_back (name, factor);
  else if (TREE_CODE (value) == ADDR_EXPR)
    total->terms.emplace_back (reference_text (TREE_OPERAND (value, 0), depth),
                               factor);
  else if (definition && depth < max_depth)
    add_operation (definition, factor, depth + 1, total);
  else
    total->terms.emplace_back ("...", factor);
}

/* "p[i]", or "*p".  */
std::string
indirection_text (tree ref, int depth)
{
  sum offset;
  add_value (TREE_OPERAND (ref, 0), 1, depth, &offset);
  add_value (TREE_OPERAND (ref, 1), 1, depth, &offset);
  if (offset.terms.empty ())
    return "memory";
  std::string base = offset.terms[0].first;
  offset.terms.erase (offset.terms.begin ());
  if (offset.terms.empty () && !offset.constant)
    return TREE_CODE (TREE_OPERAND (ref, 0)) == ADDR_EXPR
                   || TREE_CODE (TREE_TYPE (TREE_OPERAND (ref, 0)))
                          == REFERENCE_TYPE
               ? base
               : "*" + base;
  int64_t size = COMPLETE_TYPE_P (TREE_TYPE (ref))
                     ? int_size_in_bytes (TREE_TYPE (ref))
                     : -1;
  bool whole = size > 0 && offset.constant % size == 0;
  offset.constant /= whole ? size : 1;
  for (auto &term : offset.terms)
    {
      whole = whole && term.second % size == 0;
      term.second /= whole ? size : 1;
    }
  return base + "[" + (whole ? text_of (offset) : "...") + "]";
}

std::string
reference_text (tree ref, int depth)
{
  if (DECL_P (ref))
    return user_name (ref) ? user_name (ref) : "a temporary";
  if (TREE_CODE (ref) == MEM_REF)
    return indirection_text (ref, depth);
  if (!handled_component_p (ref))
    return "memory";
  std::string whole = reference_text (TREE_OPERAND (ref, 0), depth);
  if (TREE_CODE (ref) == ARRAY_REF)
    {
      sum index;
      add_value (TREE_OPERAND (ref, 1), 1, depth, &index);
      return (whole[0] == '*' ? "(" + whole + ")" : whole) + "["
             + text_of (index) + "]";
    }
  const char *field = TREE_CODE (ref) == COMPONENT_REF
                          ? user_name (TREE_OPERAND (ref, 1))
                          : nullptr;
  if (!field || field[0] == '_')
    return whole;
  return (whole == "*this"  ? ""
          : whole[0] == '*' ? whole.substr (1) + "->"
                            : whole + ".")
         + field;
}

/* gfortran converts a subscript to 64 bits before it subtracts the lower
   bound.  GCC may narrow that again, but the first constant that is added in
   the variable's own type is the user's.  */
void
collect_terms (tree value, int64_t addend, int depth, subscript_terms *terms)
{
  if (depth > max_depth * 2)
    return;
  if (EXPR_P (value))
    {
      for (int i = 0; i < TREE_OPERAND_LENGTH (value); i++)
        if (TREE_OPERAND (value, i))
          collect_terms (TREE_OPERAND (value, i),
                         TREE_CODE (value) == MEM_REF ? addend : 0, depth + 1,
                         terms);
      return;
    }
  bool is_name = TREE_CODE (value) == SSA_NAME;
  const char *name = user_name (is_name ? SSA_NAME_VAR (value) : value);
  if (name)
    PUSH (*terms, subscript_term{ name, addend });
  gassign *stmt = is_name && !name
                      ? dyn_cast<gassign *> (SSA_NAME_DEF_STMT (value))
                      : nullptr;
  if (!stmt)
    return;
  bool adds = gimple_assign_rhs_code (stmt) == PLUS_EXPR
              && is_small_constant (gimple_assign_rhs2 (stmt));
  for (unsigned i = 1; i < gimple_num_ops (stmt); i++)
    collect_terms (gimple_op (stmt, i),
                   adds ? int_cst_value (gimple_assign_rhs2 (stmt))
                   : gimple_assign_load_p (stmt) ? addend
                                                 : 0,
                   depth + 1, terms);
}

/* Is REF a field of one of gfortran's array descriptors, or of a class of the
   C++ library?  */
bool
is_bookkeeping (tree ref)
{
  for (; handled_component_p (ref); ref = TREE_OPERAND (ref, 0))
    if (TREE_CODE (ref) == COMPONENT_REF && DECL_NAME (TREE_OPERAND (ref, 1)))
      {
        tree type = TYPE_IDENTIFIER (TREE_TYPE (TREE_OPERAND (ref, 0)));
        const char *field
            = IDENTIFIER_POINTER (DECL_NAME (TREE_OPERAND (ref, 1)));
        if ((startswith (field, "_M_") && POINTER_TYPE_P (TREE_TYPE (ref)))
            || (type && startswith (IDENTIFIER_POINTER (type), "array")
                && is_fortran (current_function_decl)))
          return true;
      }
  return false;
}

/* The user's name for what VALUE, a reference or a pointer, leads back to. The
   pointers on the way may be the library's, or gfortran's "b.0" for "b".  */
const char *
origin_name (tree value, int depth = 0)
{
  if (depth > max_depth * 3)
    return nullptr;
  if (TREE_CODE (value) != SSA_NAME && !DECL_P (value))
    {
      const char *field = TREE_CODE (value) == COMPONENT_REF && depth > 1
                                  && !is_bookkeeping (value)
                              ? user_name (TREE_OPERAND (value, 1))
                              : nullptr;
      return field && field[0] != '_' ? field
             : EXPR_P (value) ? origin_name (TREE_OPERAND (value, 0), depth)
                              : nullptr;
    }
  tree id = DECL_P (value) ? DECL_NAME (value) : SSA_NAME_IDENTIFIER (value);
  const char *name = id ? IDENTIFIER_POINTER (id) : "_";
  size_t length = strcspn (name, ".$");
  if (name[0] != '_' && name[length] != '$'
      && (!name[length] || is_fortran (current_function_decl)))
    return pool_format (&nest_pool, "%.*s", static_cast<int> (length), name);
  gimple *definition = DECL_P (value) ? nullptr : SSA_NAME_DEF_STMT (value);
  if (definition && is_gimple_assign (definition))
    return origin_name (gimple_assign_rhs1 (definition), depth + 2);
  gphi *phi = safe_dyn_cast<gphi *> (definition);
  for (unsigned i = 0; phi && i < gimple_phi_num_args (phi); i++)
    if (!dominated_by_p (CDI_DOMINATORS, gimple_phi_arg_edge (phi, i)->src,
                         gimple_bb (phi)))
      return origin_name (gimple_phi_arg_def (phi, i), depth + 1);
  return nullptr;
}

/* What "v[i]" or "grid (i, j)" returns is read at no location of its own.  But
   its address is computed in the inlined operator.  */
location_t
access_location (gimple *stmt, tree ref)
{
  if (ref && EXPR_HAS_LOCATION (ref)
      && !is_in_system_header (EXPR_LOCATION (ref)))
    return EXPR_LOCATION (ref);
  tree pointer
      = ref && TREE_CODE (ref) == MEM_REF ? TREE_OPERAND (ref, 0) : ref;
  if (!pointer || TREE_CODE (pointer) != SSA_NAME
      || user_name (SSA_NAME_VAR (pointer)))
    return gimple_location (stmt);
  std::vector<frame> own
      = frames_of (gimple_location (stmt)),
      address = frames_of (gimple_location (SSA_NAME_DEF_STMT (pointer)));
  return address.size () > own.size ()
                 && address[own.size () - 1].scope == own.back ().scope
                 && !is_in_system_header (own.back ().location)
             ? address[own.size () - 1].location
             : gimple_location (stmt);
}

/* Note the array that the text of ACCESS starts with, if it is a plain one. */
void
note_own_name (const ir_access *access, tree scope, bool fortran)
{
  const char *start = access->text + strspn (access->text, "*"), *end = start;
  while (ISIDNUM (*end) || static_cast<unsigned char> (*end) >= 0x80)
    end++;
  if (access->name && end > start
      && (*end == (fortran ? '(' : '[') || start > access->text))
    own_names[scope].emplace (access->name, std::string (start, end));
}

/* TEXT with each word that NAMES has replaced.  */
const char *
renamed (const char *text, const renaming &names)
{
  std::string result;
  for (size_t length = 0; text && *text; text += length)
    {
      length = std::max<size_t> (strcspn (text, " "), 1);
      auto known = names.find (std::string (text, length));
      result += known == names.end () ? std::string (text, length)
                                      : known->second;
    }
  return text ? kept_text (result.c_str ()) : nullptr;
}

const char *
quote_fortran (tree ref, bool is_write, ir_access *access, tree decl)
{
  const char *name = access->name, *dot = name ? strrchr (name, '.') : nullptr;
  if (!name || (dot && ISDIGIT (dot[1]) && !ISLOWER (name[0])))
    return "a temporary array";
  name = dot && !ISDIGIT (dot[1]) ? dot + 1 : name;
  name = pool_format (&nest_pool, "%.*s",
                      static_cast<int> (strcspn (name, ".")), name);
  subscript_terms terms = {};
  collect_terms (ref, 0, 0, &terms);
  uint64_t handle = access->position.handle;
  const char *text = fortran_quote_access (&access->position, form_of (decl),
                                           name, is_write, terms);
  access->position.handle = handle;
  return text ? text : kept_text (name);
}

/* An argument of a macro is quoted where it is written.  */
const char *
quote_c (location_t location, bool is_write, ir_access *access)
{
  bool from_macro = from_macro_expansion_at (location);
  if (from_macro && !from_macro_definition_at (location))
    {
      ir_position written = position_of (linemap_resolve_location (
          line_table, location, LRK_SPELLING_LOCATION, nullptr));
      access->position.line = written.line;
      access->position.column = written.column;
      from_macro = false;
    }
  return quote_access (access->position, is_write, from_macro);
}

/* The handle stays, for the generated code.  */
void
move_to (location_t location, ir_position *position)
{
  uint64_t handle = position->handle;
  *position = position_of (location);
  position->handle = handle;
}

void
spell (gimple *stmt, tree ref, bool is_write, ir_access *access)
{
  location_t own = access_location (stmt, ref);
  location_t location = users_location (own);
  move_to (location, &access->position);
  frame own_frame = frames_of (gimple_location (stmt)).back ();
  tree decl = own_frame.decl;
  if (ref && (!access->name || access->name[0] == '_') && origin_name (ref))
    access->name = origin_name (ref);
  const char *name = access->name ? access->name : "memory";
  if (!ref)
    {
      access->text = pool_format (&findings_pool, "%s in the call", name);
      return;
    }
  if (is_bookkeeping (ref)
      || (location != own && POINTER_TYPE_P (TREE_TYPE (ref))))
    {
      access->text = pool_format (&findings_pool, "the layout of %s", name);
      access->position.file = is_write ? access->position.file : nullptr;
    }
  else if (is_fortran (decl))
    access->text = quote_fortran (ref, is_write, access, decl);
  else if (location != own)
    access->text = pool_format (&findings_pool, "an element of %s", name);
  else if (!DECL_P (ref))
    access->text = quote_c (location, is_write, access);
  if (!access->text && TREE_CODE (ref) == MEM_REF
      && startswith (spell_reference (ref), "*..."))
    access->text = pool_format (&findings_pool, "an element of %s", name);
  else if (!access->text)
    access->text = spell_reference (ref);
  else if (own_frame.scope)
    note_own_name (access, own_frame.scope, is_fortran (decl));
}

bool
spell_input (ir_expr *expr, void *seen)
{
  ir_var *var = expr->op == IR_VAR ? expr->var : nullptr;
  tree name = var && !var->name ? static_cast<tree> (var->handle) : NULL_TREE;
  if (!name || TREE_CODE (name) != SSA_NAME || var->type->kind != IR_INT)
    return false;
  gimple *load = SSA_NAME_DEF_STMT (name);
  if (!static_cast<std::set<ir_var *> *> (seen)->insert (var).second)
    return false;
  if (var->definition)
    ir_any (var->definition, spell_input, seen);
  else if (gimple_assign_load_p (load)
           && !is_bookkeeping (gimple_assign_rhs1 (load)))
    {
      const char *text = spell_reference (gimple_assign_rhs1 (load));
      var->name
          = text + (text[0] == '*' && is_fortran (current_function_decl));
    }
  return false;
}

bool
spell_load (ir_expr *expr, void *data)
{
  gimple *stmt = static_cast<gimple *> (data);
  if (expr->op != IR_LOAD || expr->access->text)
    return false;
  /* A store to a bit-field loads the word around it.  */
  tree ref = !is_gimple_assign (stmt) ? NULL_TREE
             : gimple_assign_single_p (stmt)
                     && !is_gimple_val (gimple_assign_rhs1 (stmt))
                 ? gimple_assign_rhs1 (stmt)
                 : gimple_assign_lhs (stmt);
  spell (stmt, ref, false, expr->access);
  return false;
}

} // namespace

void
spell_accesses (gimple *stmt, ir_stmt *lifted)
{
  FOR_EACH_STMT (inner, ir_only (lifted))
    {
      if (inner == lifted && inner->position.file
          && inner->position.handle
                 == position_of (gimple_location (stmt)).handle)
        inner->position = told_position (gimple_location (stmt));
      ir_any_in_stmt (inner, spell_load, stmt);
      if (inner->kind == IR_STORE && !inner->access->text)
        spell (stmt,
               is_gimple_assign (stmt) ? gimple_assign_lhs (stmt) : nullptr,
               true, inner->access);
    }
}

void
spell_inputs (ir_nest *nest)
{
  std::set<ir_var *> seen;
  FOR_EACH_STMT (stmt, nest->body)
    if (stmt->kind == IR_EFFECT)
      seen.insert (stmt->var);
  FOR_EACH_STMT (stmt, nest->body)
    {
      ir_any_in_stmt (stmt, spell_input, &seen);
      if (stmt->kind == IR_LOOP)
        FOR_EACH (phi, stmt->loop->phis)
          ir_any (phi->init, spell_input, &seen);
    }
}

void
use_own_names (finding *finding, tree scope)
{
  if (!own_names.contains (scope))
    return;
  const renaming &names = own_names[scope];
  FOR_EACH (each, finding->conditions)
    if (each->kind == CONDITION_RUNTIME_CHECK)
      each->text = renamed (each->text, names);
    else if (each->in_memory || each->kind == CONDITION_DISTRIBUTION)
      each->variable = renamed (each->variable, names);
  outline *nest = finding->outline;
  if (nest && nest->loops.n && nest->loops.at[0] == finding)
    for (int i = 0; i < nest->guard.n; i++)
      if (strstr (nest->guard.at[i], " overlap"))
        nest->guard.at[i] = renamed (nest->guard.at[i], names);
  FOR_EACH (each, finding->dependences)
    if (compare_text (each->variable, each->from.text) != 0)
      each->variable = renamed (each->variable, names);
}

void
forget_names ()
{
  own_names.clear ();
}

const char *
spell_reference (tree ref)
{
  return kept_text (reference_text (ref, 0).c_str ());
}
