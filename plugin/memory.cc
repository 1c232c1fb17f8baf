/* Lift references to memory as byte addresses, and say which may alias.

   GCC's oracle answers for one iteration, so it is not asked.  What is used
   holds for the whole call of the function: types, points-to sets, and the
   restrict qualifiers of its own parameters, but not those of inlined ones. */

#include "plugin/lift.h"

#include "plugin/emit.h"
#include "plugin/recursion.h"
#include "plugin/reports.h"

tree
root_pointer (tree pointer)
{
  while (TREE_CODE (pointer) == SSA_NAME
         && is_gimple_assign (SSA_NAME_DEF_STMT (pointer))
         && gimple_assign_rhs_code (SSA_NAME_DEF_STMT (pointer))
                == POINTER_PLUS_EXPR)
    pointer = gimple_assign_rhs1 (SSA_NAME_DEF_STMT (pointer));
  return pointer;
}

/* The fields of library types and of Fortran's descriptors are left out.  */
const char *
array_name (tree ref, bool outermost)
{
  if (TREE_CODE (ref) == SSA_NAME)
    {
      tree root = root_pointer (ref);
      if (root != ref)
        return array_name (root, outermost);
      gimple *definition = SSA_NAME_DEF_STMT (ref);
      const char *name = user_name (SSA_NAME_VAR (ref));
      return (name && name[0] != '_') || !gimple_assign_single_p (definition)
                 ? name
                 : array_name (gimple_assign_rhs1 (definition), false);
    }
  if (DECL_P (ref))
    return DECL_NAME (ref) ? IDENTIFIER_POINTER (DECL_NAME (ref)) : nullptr;
  if (!REFERENCE_CLASS_P (ref) && TREE_CODE (ref) != ADDR_EXPR)
    return nullptr;
  const char *name = array_name (TREE_OPERAND (ref, 0), outermost);
  const char *field = TREE_CODE (ref) == COMPONENT_REF && !outermost
                          ? user_name (TREE_OPERAND (ref, 1))
                          : nullptr;
  if (!field || field[0] == '_'
      || (lang_GNU_Fortran () && strcmp (field, "data") == 0))
    return name;
  return name && strcmp (name, "this") != 0
             ? pool_format (&nest_pool, "%s.%s", name, field)
             : field;
}

namespace
{

/* The language promises that a reference and "this" denote an object.  */
bool
is_always_valid (tree pointer)
{
  tree parameter
      = TREE_CODE (pointer) == SSA_NAME && SSA_NAME_IS_DEFAULT_DEF (pointer)
            ? SSA_NAME_VAR (pointer)
            : NULL_TREE;
  if (!parameter || TREE_CODE (parameter) != PARM_DECL)
    return false;
  return TREE_CODE (TREE_TYPE (parameter)) == REFERENCE_TYPE
         || (TREE_CODE (TREE_TYPE (current_function_decl)) == METHOD_TYPE
             && parameter == DECL_ARGUMENTS (current_function_decl));
}

bool
is_in_bounds (tree element)
{
  tree index = TREE_OPERAND (element, 1), low = array_ref_low_bound (element),
       high = array_ref_up_bound (element);
  return high && TREE_CODE (low) == INTEGER_CST
         && TREE_CODE (high) == INTEGER_CST && tree_int_cst_le (low, index)
         && tree_int_cst_le (index, high);
}

/* Is REF a fixed part of an object that is known to exist?  */
bool
never_traps (tree ref)
{
  tree part = ref;
  while (TREE_CODE (part) == COMPONENT_REF
         || (TREE_CODE (part) == ARRAY_REF
             && TREE_CODE (TREE_OPERAND (part, 1)) == INTEGER_CST
             && is_in_bounds (part)))
    part = TREE_OPERAND (part, 0);
  if (TREE_CODE (part) != MEM_REF || !is_always_valid (TREE_OPERAND (part, 0)))
    return DECL_P (part) && !tree_could_trap_p (ref);
  tree object = TREE_TYPE (TREE_TYPE (TREE_OPERAND (part, 0)));
  return COMPLETE_TYPE_P (object) && COMPLETE_TYPE_P (TREE_TYPE (part))
         && tree_fits_uhwi_p (TREE_OPERAND (part, 1))
         && static_cast<int64_t> (tree_to_uhwi (TREE_OPERAND (part, 1)))
                <= int_size_in_bytes (object)
                       - int_size_in_bytes (TREE_TYPE (part))
         && int_size_in_bytes (TREE_TYPE (part)) > 0;
}

/* The word that holds the bit-field REF, and that a store to it may rewrite;
   or null if REF is no such field.  */
tree
word_around (tree ref, int64_t *shift)
{
  tree field
      = TREE_CODE (ref) == COMPONENT_REF ? TREE_OPERAND (ref, 1) : NULL_TREE;
  tree word = field && DECL_BIT_FIELD_TYPE (field)
                  ? DECL_BIT_FIELD_REPRESENTATIVE (field)
                  : NULL_TREE;
  if (!word || BYTES_BIG_ENDIAN || !INTEGRAL_TYPE_P (TREE_TYPE (word))
      || TYPE_PRECISION (TREE_TYPE (word)) > 64
      || !tree_fits_shwi_p (bit_position (field))
      || !tree_fits_shwi_p (bit_position (word)))
    return NULL_TREE;
  *shift = int_bit_position (field) - int_bit_position (word);
  return build3 (COMPONENT_REF, TREE_TYPE (word), TREE_OPERAND (ref, 0), word,
                 NULL_TREE);
}

bool
is_whole_bytes (tree ref)
{
  for (; handled_component_p (ref); ref = TREE_OPERAND (ref, 0))
    if (TREE_CODE (ref) == BIT_FIELD_REF
        || (TREE_CODE (ref) == COMPONENT_REF
            && DECL_BIT_FIELD (TREE_OPERAND (ref, 1))))
      return false;
  return true;
}

bool
is_errno (tree ref)
{
  tree base = get_base_address (ref);
  tree pointer = TREE_CODE (base) == MEM_REF
                     ? root_pointer (TREE_OPERAND (base, 0))
                     : base;
  gcall *call = TREE_CODE (pointer) == SSA_NAME
                    ? dyn_cast<gcall *> (SSA_NAME_DEF_STMT (pointer))
                    : nullptr;
  return call && gimple_call_fndecl (call)
         && id_equal (DECL_NAME (gimple_call_fndecl (call)),
                      "__errno_location");
}

bool
may_point_alike (const alias_class &a, const alias_class &b)
{
  /* Points-to sets rest on restrict too.  */
  for (tree pointer : { a.pointer, b.pointer })
    if (pointer && TREE_CODE (pointer) == SSA_NAME && may_span_calls (cfun))
      return true;
  bool restricted = a.restrict_base >= 0 && b.restrict_base >= 0
                    && a.restrict_base != b.restrict_base;
  return !restricted
         && (!a.pointer || !b.pointer
             || ptr_derefs_may_alias_p (a.pointer, b.pointer));
}

} // namespace

ir_expr *
statement_lifter::lift_address (tree ref)
{
  poly_int64 size, position;
  tree offset = NULL_TREE;
  machine_mode mode = VOIDmode;
  int is_unsigned = 0, reversed = 0, is_volatile = 0;
  tree base = get_inner_reference (ref, &size, &position, &offset, &mode,
                                   &is_unsigned, &reversed, &is_volatile);
  HOST_WIDE_INT bits = 0;
  if (reversed || !position.is_constant (&bits) || bits % BITS_PER_UNIT
      || !ADDR_SPACE_GENERIC_P (TYPE_ADDR_SPACE (TREE_TYPE (base)))
      || !(TREE_CODE (base) == MEM_REF
           || (DECL_P (base) && TREE_CODE (base) != LABEL_DECL)
           || TREE_CODE (base) == STRING_CST))
    return unsupported (ptr_type_node,
                        "an access has a form that doall cannot handle");

  ir_expr *address = nullptr;
  if (TREE_CODE (base) == MEM_REF)
    address = ir_with_const (
        IR_ADD, lift_operand (TREE_OPERAND (base, 0)),
        static_cast<int64_t> (TREE_INT_CST_LOW (TREE_OPERAND (base, 1))));
  else
    address = object_address (base);
  if (offset)
    address = ir_binary (IR_ADD, address, lift_operand (offset));
  return ir_with_const (IR_ADD, address, bits / BITS_PER_UNIT);
}

int
statement_lifter::number_class (const alias_class &wanted)
{
  for (size_t i = 0; i < m_classes.size (); i++)
    if (m_classes[i].set == wanted.set
        && m_classes[i].restrict_base == wanted.restrict_base
        && (m_classes[i].pointer == wanted.pointer
            || (m_classes[i].pointer && wanted.pointer
                && operand_equal_p (m_classes[i].pointer, wanted.pointer))))
      return static_cast<int> (i);
  m_classes.push_back (wanted);
  return static_cast<int> (m_classes.size ()) - 1;
}

int
statement_lifter::classify_alias (tree ref)
{
  tree base = get_base_address (ref);
  bool indirect = TREE_CODE (base) == MEM_REF;
  alias_class wanted = { indirect ? root_pointer (TREE_OPERAND (base, 0))
                                  : build_fold_addr_expr (base),
                         get_alias_set (ref),
                         indirect && MR_DEPENDENCE_CLIQUE (base) == 1
                             ? MR_DEPENDENCE_BASE (base)
                             : -1 };
  return number_class (wanted);
}

void
statement_lifter::fill_alias_table (ir_nest *nest) const
{
  size_t n = m_classes.size ();
  nest->n_alias_classes = static_cast<int> (n);
  nest->may_alias = NEW_ARRAY (bool, n *n);
  nest->apart_by_type = NEW_ARRAY (bool, n *n);
  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j <= i; j++)
      {
        bool *table
            = alias_sets_conflict_p (m_classes[i].set, m_classes[j].set)
                  ? nest->may_alias
                  : nest->apart_by_type;
        table[i * n + j] = table[j * n + i]
            = (table == nest->may_alias
               || (reporting () && !lang_GNU_Fortran ()))
              && may_point_alike (m_classes[i], m_classes[j]);
      }
}

ir_access *
statement_lifter::lift_bytes (tree pointer)
{
  ir_access *access = lift_access (emit_cell (ir_bytes_type (1), 1, pointer));
  access->never_traps = false;
  return access;
}

ir_access *
statement_lifter::lift_access (tree ref)
{
  if (!is_whole_bytes (ref))
    unsupported (TREE_TYPE (ref), "an access covers only part of a word");
  if (is_errno (ref))
    unsupported (TREE_TYPE (ref), "an access to errno");
  int bytes = static_cast<int> (
      std::min (get_object_alignment (ref),
                TYPE_ALIGN (TYPE_MAIN_VARIANT (TREE_TYPE (ref))))
      / BITS_PER_UNIT);
  ir_access *access
      = ir_new_access (lasting (array_name (ref)), std::max (bytes, 1));
  access->position = position_of (EXPR_HAS_LOCATION (ref) ? EXPR_LOCATION (ref)
                                                          : m_location);
  access->alias_class = classify_alias (ref);
  access->never_traps = never_traps (ref);
  access->may_be_errno
      = TREE_CODE (ref) == MEM_REF
        && TREE_CODE (TREE_OPERAND (ref, 0)) == SSA_NAME
        && int_size_in_bytes (TREE_TYPE (ref))
               <= int_size_in_bytes (integer_type_node)
        && !SCALAR_FLOAT_TYPE_P (TREE_TYPE (ref))
        && alias_sets_conflict_p (get_alias_set (ref),
                                  get_alias_set (integer_type_node));
  /* A type of variable size belongs to this function alone.  */
  tree alias_type = reference_alias_ptr_type (ref);
  access->handle = variably_modified_type_p (alias_type, NULL_TREE)
                       ? nullptr
                       : alias_type;
  describe_dimensions (ref, access);
  return access;
}

/* The word REF around some bit-fields, in a variable.  */
ir_expr *
statement_lifter::load_word (tree ref, ir_block *out)
{
  ir_expr *word = lift_load (ref, out);
  ir_stmt *load = ir_add_assign (out, ir_new_var (word->type, nullptr), word);
  load->var->definition = word;
  return ir_read (load->var);
}

ir_expr *
statement_lifter::lift_load (tree ref, ir_block *out)
{
  const ir_datatype *type = lift_type (TREE_TYPE (ref));
  int64_t shift = 0;
  tree word = word_around (ref, &shift);
  if (!word)
    return ir_load (type, lift_access (ref), lift_address (ref));
  int64_t spare = 64 - tree_to_shwi (DECL_SIZE (TREE_OPERAND (ref, 1)));
  ir_expr *bits = ir_with_const (
      IR_SHL, ir_convert (ir_unsigned, load_word (word, out)), spare - shift);
  return ir_convert (
      type,
      ir_with_const (
          IR_SHR, ir_convert (ir_int_type (64, type->is_signed, true), bits),
          spare));
}

void
statement_lifter::lift_store (tree ref, ir_expr *value, ir_block *out)
{
  int64_t shift = 0;
  if (tree word = word_around (ref, &shift))
    {
      ir_expr *old = load_word (word, out);
      int64_t mask = static_cast<int64_t> (
          UINT64_MAX >> (64 - tree_to_shwi (DECL_SIZE (TREE_OPERAND (ref, 1))))
                            << shift);
      ir_expr *bits = ir_with_const (
          IR_AND, ir_with_const (IR_SHL, ir_convert (old->type, value), shift),
          mask);
      value = ir_binary (IR_OR, ir_with_const (IR_AND, old, ~mask), bits);
      ref = word;
    }
  if (value->type->bytes != lift_type (TREE_TYPE (ref))->bytes)
    unsupported (TREE_TYPE (ref), "a copy has two sizes");
  ir_add_store (out, lift_access (ref), lift_address (ref), value)->position
      = position_of (m_location);
}
