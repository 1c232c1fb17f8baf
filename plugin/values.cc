/* Lift types, SSA names, operations and assignments.  */

#include "plugin/lift.h"

#include "plugin/operations.h"

namespace
{

/* How many definitions before a nest are followed from a name that it uses. */
constexpr int max_lookback = 10;

bool
is_number (const ir_datatype *type)
{
  return type->kind == IR_INT || type->kind == IR_POINTER
         || type->kind == IR_FLOAT;
}

const ir_datatype *
plain_integer (tree type, int64_t bytes)
{
  int bits = TYPE_PRECISION (type);
  if (bits == 1 && bytes == 1 && TYPE_UNSIGNED (type))
    return ir_bool;
  if (bits != bytes * 8 || bits > 64)
    return nullptr;
  return ir_int_type (bits, !TYPE_UNSIGNED (type),
                      !TYPE_OVERFLOW_UNDEFINED (type));
}

/* Fortran takes the first stride of an assumed-shape array from its
   descriptor, or 1 if that is 0.  */
bool
is_first_stride (tree name)
{
  gphi *phi = dyn_cast<gphi *> (SSA_NAME_DEF_STMT (name));
  if (!phi || gimple_phi_num_args (phi) != 2)
    return false;
  bool first = integer_onep (gimple_phi_arg_def (phi, 0));
  tree given = gimple_phi_arg_def (phi, first);
  if (!integer_onep (gimple_phi_arg_def (phi, !first))
      || TREE_CODE (given) != SSA_NAME
      || !gimple_assign_load_p (SSA_NAME_DEF_STMT (given)))
    return false;
  tree cell = gimple_assign_rhs1 (SSA_NAME_DEF_STMT (given));
  return TREE_CODE (cell) == COMPONENT_REF
         && DECL_NAME (TREE_OPERAND (cell, 1)) == get_identifier ("stride");
}

} // namespace

const char *
user_name (tree decl)
{
  if (!decl || !DECL_P (decl) || !DECL_NAME (decl))
    return nullptr;
  const char *name = IDENTIFIER_POINTER (DECL_NAME (decl));
  return DECL_ARTIFICIAL (decl) || DECL_NAMELESS (decl) || strpbrk (name, ".$")
             ? nullptr
             : name;
}

const char *
lasting (const char *name)
{
  static std::set<std::string> names;
  return name ? names.insert (name).first->c_str () : nullptr;
}

/* Stands in for something that the IR cannot say; its statement becomes an
   effect.  */
ir_expr *
statement_lifter::unsupported (tree type, const char *what)
{
  m_problem = m_problem ? m_problem : what;
  return ir_node (IR_UNDEFINED, lift_type (type), 0, nullptr);
}

const ir_datatype *
statement_lifter::lift_type (tree type)
{
  type = TYPE_MAIN_VARIANT (type);
  int64_t bytes = COMPLETE_TYPE_P (type) ? int_size_in_bytes (type) : -1;
  if (POINTER_TYPE_P (type)
      && ADDR_SPACE_GENERIC_P (TYPE_ADDR_SPACE (TREE_TYPE (type))))
    return ir_pointer;
  if (INTEGRAL_TYPE_P (type) && plain_integer (type, bytes))
    return plain_integer (type, bytes);
  if (bytes <= 0 || POINTER_TYPE_P (type)
      || (!AGGREGATE_TYPE_P (type) && bytes > PROGRAM_OUTPUT_BYTES / 2)
      || (VECTOR_TYPE_P (type) && !VECTOR_MODE_P (TYPE_MODE (type))))
    m_problem = "a value has a type that doall cannot handle";

  const ir_datatype *&known = m_types[type];
  if (known)
    return known;
  if (AGGREGATE_TYPE_P (type))
    return known = ir_bytes_type (bytes > 0 ? bytes : 1);
  ir_datatype *lifted = NEW (ir_datatype);
  lifted->kind = INTEGRAL_TYPE_P (type) && TYPE_PRECISION (type) <= 64 ? IR_INT
                 : SCALAR_FLOAT_TYPE_P (type) && !DECIMAL_FLOAT_TYPE_P (type)
                     ? IR_FLOAT
                     : IR_OTHER;
  lifted->bytes = bytes > 0 ? bytes : 1;
  lifted->handle = type;
  if (lifted->kind != IR_OTHER)
    lifted->bits = TYPE_PRECISION (type);
  if (lifted->kind == IR_INT)
    {
      lifted->is_signed = !TYPE_UNSIGNED (type);
      lifted->wraps = !TYPE_OVERFLOW_UNDEFINED (type);
    }
  return known = lifted;
}

ir_var *
statement_lifter::variable (tree name)
{
  ir_var *&known = m_vars[name];
  if (known)
    return known;
  tree decl = SSA_NAME_VAR (name);
  ir_var *var = known
      = ir_new_var (lift_type (TREE_TYPE (name)), lasting (user_name (decl)));
  var->handle = name;
  var->is_argument = SSA_NAME_IS_DEFAULT_DEF (name) && decl
                     && TREE_CODE (decl) == PARM_DECL;
  var->usually_one = is_first_stride (name);
  if (var->name)
    var->declared = position_of (DECL_SOURCE_LOCATION (decl));
  has_abnormal |= SSA_NAME_OCCURS_IN_ABNORMAL_PHI (name) && m_lookback == 0;

  gimple *definition = SSA_NAME_DEF_STMT (name);
  if (gimple_bb (definition)
      && m_blocks.contains (gimple_bb (definition)->index))
    {
      imm_use_iterator iterator;
      use_operand_p use = nullptr;
      class loop *reach = gimple_bb (definition)->loop_father;
      FOR_EACH_IMM_USE_FAST (use, iterator, name)
        if (!is_gimple_debug (USE_STMT (use)))
          {
            basic_block user = gimple_bb (USE_STMT (use));
            var->escapes |= !m_blocks.contains (user->index);
            reach = find_common_loop (reach, user->loop_father);
          }
      var->outlives = bb_loop_depth (gimple_bb (definition))
                      - static_cast<int> (loop_depth (reach));
    }
  else if (is_gimple_assign (definition) && !gimple_vuse (definition)
           && ir_is_integral (var->type) && m_lookback < max_lookback)
    {
      const char *problem = m_problem;
      m_problem = nullptr;
      m_lookback++;
      ir_expr *value = lift_value (as_a<gassign *> (definition));
      m_lookback--;
      var->definition
          = m_problem || stmt_references_abnormal_ssa_name (definition)
                ? nullptr
                : value;
      m_problem = problem;
    }
  return var;
}

ir_expr *
statement_lifter::lift_operand (tree operand)
{
  if (TREE_CODE (operand) == SSA_NAME)
    {
      if (SSA_NAME_IS_DEFAULT_DEF (operand)
          && ssa_undefined_value_p (operand, false))
        return ir_node (IR_UNDEFINED, lift_type (TREE_TYPE (operand)), 0,
                        nullptr);
      /* GCC leaves a PHI where it has found that all ways give one value.  */
      gphi *phi = dyn_cast<gphi *> (SSA_NAME_DEF_STMT (operand));
      tree same = phi && gimple_phi_num_args (phi) > 1
                          && !bb_loop_header_p (gimple_bb (phi))
                      ? degenerate_phi_result (phi)
                      : NULL_TREE;
      return same ? lift_operand (same) : ir_read (variable (operand));
    }
  if (TREE_CODE (operand) == ADDR_EXPR)
    return lift_address (TREE_OPERAND (operand, 0));
  const ir_datatype *type = lift_type (TREE_TYPE (operand));
  if (TREE_CODE (operand) == INTEGER_CST && ir_is_integral (type))
    return ir_const (type, static_cast<int64_t> (TREE_INT_CST_LOW (operand)));
  if (CONSTANT_CLASS_P (operand))
    {
      ir_expr *literal = ir_node (IR_LITERAL, type, 0, nullptr);
      literal->handle = operand;
      return literal;
    }
  if (!UNARY_CLASS_P (operand) && !BINARY_CLASS_P (operand)
      && !COMPARISON_CLASS_P (operand))
    return unsupported (TREE_TYPE (operand),
                        "an operand has a form that doall cannot handle");
  std::vector<tree> operands (
      static_cast<size_t> (TREE_OPERAND_LENGTH (operand)));
  for (size_t i = 0; i < operands.size (); i++)
    operands[i] = TREE_OPERAND (operand, i);
  return lift_operation (TREE_CODE (operand), TREE_TYPE (operand), operands);
}

ir_expr *
statement_lifter::lift_operation (tree_code code, tree result,
                                  const std::vector<tree> &operands)
{
  const ir_datatype *type = lift_type (result);
  bool numbers = is_number (type);
  std::vector<ir_expr *> args;
  for (tree operand : operands)
    {
      args.push_back (lift_operand (operand));
      numbers &= is_number (args.back ()->type);
    }
  int n = static_cast<int> (args.size ());
  if (code == PAREN_EXPR && !flag_associative_math)
    return args[0];
  /* So that a sum of them is seen to be a reduction.  */
  numbers |= COMPLEX_FLOAT_TYPE_P (result)
             && (code == PLUS_EXPR || code == MINUS_EXPR);
  if (numbers && code == POINTER_DIFF_EXPR)
    return ir_convert (type,
                       ir_binary (IR_SUB, ir_convert (ir_wrapping, args[0]),
                                  ir_convert (ir_wrapping, args[1])));
  if (numbers && code == COND_EXPR)
    args[0] = ir_convert (ir_bool, args[0]);
  for (const operation &known : operations)
    if (numbers && known.code == code)
      return ir_convert (type,
                         ir_node (known.op,
                                  ir_is_comparison (known.op) ? ir_bool : type,
                                  n, args.data ()));
  ir_expr *opaque = ir_node (IR_OPAQUE, type, n, args.data ());
  opaque->value = code;
  if (n == 2 && operation_could_trap_p (code, false, false, operands[1]))
    opaque->value |= IR_OPAQUE_DIVIDES;
  return opaque;
}

/* The right side of STMT, which does not read memory.  */
ir_expr *
statement_lifter::lift_value (gassign *stmt)
{
  tree type = TREE_TYPE (gimple_assign_lhs (stmt)),
       single = gimple_assign_rhs1 (stmt);
  std::vector<tree> operands;
  /* Setting one part of a complex variable reads the other.  Looking through
     that shows that the old value is not needed.  */
  gimple *whole = (TREE_CODE (single) == REALPART_EXPR
                   || TREE_CODE (single) == IMAGPART_EXPR)
                          && TREE_CODE (TREE_OPERAND (single, 0)) == SSA_NAME
                      ? SSA_NAME_DEF_STMT (TREE_OPERAND (single, 0))
                      : nullptr;
  if (whole && is_gimple_assign (whole)
      && gimple_assign_rhs_code (whole) == COMPLEX_EXPR
      && gimple_bb (whole) == gimple_bb (stmt))
    return lift_operand (TREE_CODE (single) == REALPART_EXPR
                             ? gimple_assign_rhs1 (whole)
                             : gimple_assign_rhs2 (whole));
  if (!gimple_assign_single_p (stmt))
    operands.assign (gimple_ops (stmt) + 1,
                     gimple_ops (stmt) + gimple_num_ops (stmt));
  else if (TREE_CODE (single) == CONSTRUCTOR)
    for (unsigned i = 0; i < CONSTRUCTOR_NELTS (single); i++)
      operands.push_back (CONSTRUCTOR_ELT (single, i)->value);
  else if (REFERENCE_CLASS_P (single))
    for (int i = 0; i < TREE_OPERAND_LENGTH (single); i++)
      operands.push_back (TREE_OPERAND (single, i));
  else
    return ir_convert (lift_type (type), lift_operand (single));
  return lift_operation (gimple_assign_rhs_code (stmt), type, operands);
}

void
statement_lifter::define (tree name, ir_expr *value, gimple *stmt,
                          ir_block *out)
{
  ir_var *var = name ? variable (name) : nullptr;
  ir_add_assign (out, var, value)->position
      = position_of (gimple_location (stmt));
  if (var)
    var->definition = value;
}

/* SOURCE is a value or a reference to memory.  */
ir_expr *
statement_lifter::lift_source (tree source, ir_block *out)
{
  return TREE_CODE (source) == SSA_NAME || is_gimple_min_invariant (source)
             ? lift_operand (source)
             : lift_load (source, out);
}

void
statement_lifter::lift_assignment (gassign *stmt, ir_block *out)
{
  tree target = gimple_assign_lhs (stmt), source = gimple_assign_rhs1 (stmt);
  bool loads = gimple_assign_load_p (stmt)
               || (gimple_assign_single_p (stmt)
                   && TREE_CODE (get_base_address (source)) == STRING_CST);
  ir_expr *value = loads ? lift_load (source, out) : lift_value (stmt);
  if (TREE_CODE (target) == SSA_NAME)
    define (target, value, stmt, out);
  else
    lift_store (target, value, out);
}

ir_stmt *
statement_lifter::add_effect (gimple *stmt, const char *text, ir_var *result,
                              ir_block *out)
{
  std::vector<ir_expr *> operands;
  ssa_op_iter iterator;
  tree name = NULL_TREE;
  FOR_EACH_SSA_TREE_OPERAND (name, stmt, iterator, SSA_OP_USE)
    operands.push_back (ir_read (variable (name)));
  expose_objects (stmt);
  ir_stmt *effect = ir_add_stmt (out, IR_EFFECT);
  effect->text = text;
  effect->var = result;
  effect->position = position_of (gimple_location (stmt));
  effect->value
      = ir_node (IR_OPAQUE, ir_bool, static_cast<int> (operands.size ()),
                 operands.data ());
  return effect;
}

void
statement_lifter::admit_problem (ir_block *out)
{
  if (!m_problem)
    return;
  ir_stmt *effect = ir_add_stmt (out, IR_EFFECT);
  effect->text = std::exchange (m_problem, nullptr);
  effect->position = position_of (m_location);
  effect->unsupported = true;
  effect->value = ir_node (IR_OPAQUE, ir_bool, 0, nullptr);
}

void
statement_lifter::lift_statement (gimple *stmt, ir_block *out)
{
  enum gimple_code code = gimple_code (stmt);
  if (code == GIMPLE_DEBUG || code == GIMPLE_LABEL || code == GIMPLE_NOP
      || code == GIMPLE_PREDICT || code == GIMPLE_COND
      || code == GIMPLE_SWITCH)
    return;
  if (gimple_clobber_p (stmt))
    {
      note_clobber (as_a<gassign *> (stmt));
      return;
    }

  admit_problem (out);
  int before = out->n;
  m_location = gimple_location (stmt);
  const char *effect = code == GIMPLE_ASM               ? "an asm statement"
                       : gimple_has_volatile_ops (stmt) ? "a volatile access"
                                                        : nullptr;
  if (!effect && code == GIMPLE_ASSIGN)
    lift_assignment (as_a<gassign *> (stmt), out);
  else if (!effect && code == GIMPLE_RETURN && m_whole)
    {
      tree value = gimple_return_retval (as_a<greturn *> (stmt));
      m_result = value ? lift_source (value, out) : nullptr;
    }
  else if (!effect)
    effect = code == GIMPLE_CALL ? lift_call (as_a<gcall *> (stmt), out)
                                 : "a jump or an exception";
  if (!effect && !m_problem)
    return;

  out->n = before;
  const char *text = effect ? effect : m_problem;
  ssa_op_iter iterator;
  tree name = NULL_TREE;
  FOR_EACH_SSA_TREE_OPERAND (name, stmt, iterator, SSA_OP_DEF)
    {
      variable (name)->definition = nullptr;
      add_effect (stmt, text, variable (name), out)->unsupported = !effect;
    }
  if (out->n == before)
    add_effect (stmt, text, nullptr, out)->unsupported = !effect;
  m_problem = nullptr;
}
