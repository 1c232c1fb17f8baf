/* Build GENERIC for the IR's types and expressions.  */

#include "plugin/emit.h"

#include "plugin/dispatch.h"
#include "plugin/operations.h"

namespace
{

tree
as_type (tree type, tree value)
{
  return useless_type_conversion_p (type, TREE_TYPE (value))
                 && !POINTER_TYPE_P (type)
             ? value
             : fold_convert (type, value);
}

tree
emit_shuffle (tree first, tree second, const std::vector<int64_t> &lanes)
{
  tree type = TREE_TYPE (first),
       index = build_nonstandard_integer_type (
           tree_to_shwi (TYPE_SIZE (TREE_TYPE (type))), true);
  vec<constructor_elt, va_gc> *picks = nullptr;
  for (int64_t lane : lanes)
    CONSTRUCTOR_APPEND_ELT (picks, NULL_TREE, build_int_cst (index, lane));
  return build3 (VEC_PERM_EXPR, type, first, second,
                 build_vector_from_ctor (
                     build_vector_type (index, lanes.size ()), picks));
}

/* Integers cut down to those of TYPE, by picking their low parts.  */
tree
narrow_vector (tree type, tree value)
{
  tree part = TREE_TYPE (type);
  int64_t ratio = int_size_in_bytes (TREE_TYPE (TREE_TYPE (value)))
                  / int_size_in_bytes (part),
          n = int_size_in_bytes (TREE_TYPE (value)) / int_size_in_bytes (part);
  std::vector<int64_t> lanes (static_cast<size_t> (n));
  for (int64_t i = 0; i < n; i++)
    lanes[i] = i * ratio % n + (BYTES_BIG_ENDIAN ? ratio - 1 : 0);
  value = save_expr (
      build1 (VIEW_CONVERT_EXPR, build_vector_type (part, n), value));
  return build3 (BIT_FIELD_REF, type, emit_shuffle (value, value, lanes),
                 TYPE_SIZE (type), bitsize_zero_node);
}

std::vector<int64_t>
lanes_of (const ir_expr *shuffle)
{
  std::vector<int64_t> lanes;
  for (int i = 2; i < shuffle->n_args; i++)
    lanes.push_back (shuffle->args[i]->value);
  return lanes;
}

/* GCC does well with what the target has an instruction for, and otherwise
   only between neighbouring widths.  */
tree
convert_vector (tree type, tree value)
{
  tree from = TREE_TYPE (TREE_TYPE (value)), to = TREE_TYPE (type);
  int64_t before = int_size_in_bytes (from), after = int_size_in_bytes (to);
  bool integers = INTEGRAL_TYPE_P (from) && INTEGRAL_TYPE_P (to);
  if (integers && before == after)
    return build1 (VIEW_CONVERT_EXPR, type, value);
  auto via = [type, value] (int64_t bytes, bool is_unsigned)
    {
      tree step = build_vector_type (
          build_nonstandard_integer_type (bytes * BITS_PER_UNIT, is_unsigned),
          TYPE_VECTOR_SUBPARTS (type));
      return convert_vector (type, convert_vector (step, value));
    };
  if (!integers && std::min (before, after) < 4
      && INTEGRAL_TYPE_P (before < after ? from : to))
    return via (4, false);

  if (after > before && after < 8 * before && INTEGRAL_TYPE_P (from)
      && (integers || !TYPE_UNSIGNED (from))
      && is_native_vector (int_size_in_bytes (type)))
    return build1 (integers ? NOP_EXPR : FLOAT_EXPR, type, value);
  /* The indexes of a shuffle are only as wide as its lanes.  */
  if (integers && after == 1 && before > 2
      && int_size_in_bytes (TREE_TYPE (value)) > 256)
    return via (2, true);
  if (integers && before > after)
    return narrow_vector (type, value);
  if (integers && after > 2 * before)
    return via (2 * before, TYPE_UNSIGNED (from));
  return build_call_expr_internal_loc (UNKNOWN_LOCATION, IFN_VEC_CONVERT, type,
                                       1, value);
}

tree
emit_conversion (tree type, tree value)
{
  tree from = TREE_TYPE (value);
  if (VECTOR_TYPE_P (type))
    return convert_vector (type, value);
  if (TREE_CODE (type) == COMPLEX_TYPE)
    return fold_convert (type, value);
  if (SCALAR_FLOAT_TYPE_P (type) != SCALAR_FLOAT_TYPE_P (from))
    return fold_build1 (
        SCALAR_FLOAT_TYPE_P (type) ? FLOAT_EXPR : FIX_TRUNC_EXPR, type, value);
  if (POINTER_TYPE_P (type) != POINTER_TYPE_P (from))
    value = fold_convert (pointer_sized_int_node, value);
  return build1 (NOP_EXPR, type, value);
}

tree
emit_constructor (tree type, const std::vector<tree> &elements)
{
  vec<constructor_elt, va_gc> *list = nullptr;
  for (tree element : elements)
    CONSTRUCTOR_APPEND_ELT (list, NULL_TREE, element);
  return build_constructor (type, list);
}

tree
emit_lane (tree element, tree vector, int64_t lane)
{
  return build3 (BIT_FIELD_REF, element, vector, TYPE_SIZE (element),
                 bitsize_int (lane * tree_to_shwi (TYPE_SIZE (element))));
}

tree
emit_code (tree_code code, tree type, const std::vector<tree> &args)
{
  if (code == CONSTRUCTOR)
    return emit_constructor (type, args);
  /* The parts may be _BitInts, which the IR takes for plain integers.  */
  if (code == REALPART_EXPR || code == IMAGPART_EXPR)
    return as_type (type,
                    build1 (code, TREE_TYPE (TREE_TYPE (args[0])), args[0]));
  return args.size () == 1   ? build1 (code, type, args[0])
         : args.size () == 2 ? build2 (code, type, args[0], args[1])
                             : build3 (code, type, args[0], args[1], args[2]);
}

/* Floor division or its remainder, by a positive constant.  GCC has codes for
   these, but the vectorizer of release 16 crashes on them.  */
tree
emit_floor (ir_op op, tree type, tree value, int64_t divisor)
{
  auto with = [] (tree_code code, tree left, int64_t right)
    {
      return build2 (code, TREE_TYPE (left), left,
                     build_int_cst (TREE_TYPE (left), right));
    };
  if (pow2p_hwi (divisor))
    return op == IR_FLOOR_DIV ? with (RSHIFT_EXPR, value, exact_log2 (divisor))
                              : with (BIT_AND_EXPR, value, divisor - 1);

  /* For a negative x, the quotient is ~(~x / divisor).  */
  tree modular = unsigned_type_for (type),
       bits = fold_convert (modular, value);
  tree sign = TYPE_UNSIGNED (type)
                  ? build_zero_cst (type)
                  : with (RSHIFT_EXPR, value, TYPE_PRECISION (type) - 1);
  auto flip = [=] (tree operand)
    {
      return build2 (BIT_XOR_EXPR, modular, operand,
                     fold_convert (modular, unshare_expr (sign)));
    };
  tree quotient = flip (with (TRUNC_DIV_EXPR, flip (bits), divisor));
  return fold_convert (
      type, op == IR_FLOOR_DIV ? quotient
                               : build2 (MINUS_EXPR, modular, bits,
                                         with (MULT_EXPR, quotient, divisor)));
}

tree
runtime_function (const char *name, tree result, const std::vector<tree> &args)
{
  tree identifier = get_identifier (name);
  if (cgraph_node *known = cgraph_node::get_for_asmname (identifier))
    return known->decl;
  std::vector<tree> types;
  types.reserve (args.size ());
  for (tree arg : args)
    types.push_back (TREE_TYPE (arg));
  tree decl = build_fn_decl (
      name, build_function_type_array (
                result, static_cast<int> (types.size ()), types.data ()));
  SET_DECL_ASSEMBLER_NAME (decl, identifier);
  cgraph_node::get_create (decl);
  return decl;
}

/* GCC may swap the operands of fmin and fmax, which picks the other of two
   zeros.  It does not know this twin of FUNCTION.  */
tree
with_fixed_order (tree function)
{
  if (!HONOR_SIGNED_ZEROS (TREE_TYPE (TREE_TYPE (function)))
      || direct_internal_fn_supported_p (associated_internal_fn (function),
                                         TREE_TYPE (TREE_TYPE (function)),
                                         OPTIMIZE_FOR_SPEED))
    return function;
  tree twin = build_fn_decl (IDENTIFIER_POINTER (DECL_NAME (function)),
                             TREE_TYPE (function));
  SET_DECL_ASSEMBLER_NAME (twin, DECL_ASSEMBLER_NAME (function));
  TREE_READONLY (twin) = 1;
  cgraph_node::get_create (twin);
  return twin;
}

} // namespace

tree
emit_type (const ir_datatype *type)
{
  if (type->handle)
    return static_cast<tree> (type->handle);
  switch (type->kind)
    {
    case IR_POINTER:
      return ptr_type_node;
    case IR_VECTOR:
      return build_vector_type (emit_type (type->element), type->lanes);
    case IR_MASK:
      return truth_type_for (emit_type (type->element));
    case IR_BYTES:
      return type->bytes ? build_array_type_nelts (unsigned_char_type_node,
                                                   type->bytes)
                         : void_type_node;
    default:
      if (type == ir_bool)
        return boolean_type_node;
      return build_nonstandard_integer_type (type->bits, !type->is_signed);
    }
}

tree
emit_cell (const ir_datatype *type, int align, tree address, tree alias_type)
{
  tree cell = emit_type (type);
  unsigned bits = static_cast<unsigned> (align) * BITS_PER_UNIT;
  if (bits != TYPE_ALIGN (cell))
    cell = build_aligned_type (cell, bits);
  if (!alias_type)
    alias_type = build_pointer_type_for_mode (char_type_node, ptr_mode, true);
  return build2 (MEM_REF, cell, address, build_int_cst (alias_type, 0));
}

tree
expression_emitter::emit_access (const ir_datatype *type,
                                 const ir_access *access,
                                 const ir_expr *address)
{
  tree cell = emit_cell (type, access->align, settle (emit (address)),
                         static_cast<tree> (access->handle));
  if (access->partition)
    {
      MR_DEPENDENCE_CLIQUE (cell) = partition_clique;
      MR_DEPENDENCE_BASE (cell) = access->partition;
    }
  return cell;
}

/* The square roots of the lanes of VECTOR.  */
tree
expression_emitter::emit_roots (const ir_expr *expr, tree vector)
{
  tree type = TREE_TYPE (vector), element = TREE_TYPE (type);
  /* GCC answers for the user's target, which may be the narrower.  */
  if (direct_internal_fn_supported_p (IFN_SQRT, type, OPTIMIZE_FOR_SPEED)
      || is_native_vector (int_size_in_bytes (type)))
    return build_call_expr_internal_loc (UNKNOWN_LOCATION, IFN_SQRT, type, 1,
                                         vector);
  std::vector<tree> roots (static_cast<size_t> (expr->type->lanes));
  for (size_t lane = 0; lane < roots.size (); lane++)
    roots[lane] = settle (build_call_expr (
        static_cast<tree> (expr->callee->handle), 1,
        emit_lane (element, vector, static_cast<int64_t> (lane))));
  return emit_constructor (type, roots);
}

/* As the condition of a branch, which is where targets test a whole vector. */
tree
expression_emitter::emit_test (const ir_expr *expr)
{
  if (expr->op != IR_ANY)
    return settle (emit (expr));
  /* GCC 12 folds the test into a selection with as many lanes, wrongly.  */
  const ir_datatype *mask
      = expr->args[0]->type,
      *part = ir_int_type (mask->element->bytes == 8 ? 32 : 64, true, true);
  int64_t n = mask->bytes / part->bytes;
  tree word = emit_type (part), type = build_vector_type (word, n);
  tree words = settle (
      build1 (VIEW_CONVERT_EXPR, type, settle (emit (expr->args[0]))));
  if (mask->bytes == 2 * testable_vector_bytes ())
    {
      type = build_vector_type (word, n / 2);
      words = settle (build2 (BIT_IOR_EXPR, type, emit_lane (type, words, 0),
                              emit_lane (type, words, 1)));
    }
  if (int_size_in_bytes (type) == testable_vector_bytes ())
    return build2 (NE_EXPR, boolean_type_node, words, build_zero_cst (type));
  tree any = emit_lane (word, words, 0);
  for (int64_t lane = 1; lane < n; lane++)
    any = build2 (BIT_IOR_EXPR, word, any, emit_lane (word, words, lane));
  return build2 (NE_EXPR, boolean_type_node, any, build_zero_cst (word));
}

/* VALUE, a number, in a form that GCC cannot find to be constant.  */
tree
expression_emitter::conceal (tree value)
{
  tree type = TREE_TYPE (value);
  if (TREE_CODE (type) == COMPLEX_TYPE)
    return build2 (COMPLEX_EXPR, type,
                   conceal (build1 (REALPART_EXPR, TREE_TYPE (type), value)),
                   conceal (build1 (IMAGPART_EXPR, TREE_TYPE (type), value)));
  if (TYPE_PRECISION (type) > 64)
    return build2 (
        MULT_EXPR, type, value,
        emit_conversion (type, build2 (PLUS_EXPR, integer_type_node,
                                       secret_zero (), integer_one_node)));
  tree word = build_nonstandard_integer_type (TYPE_PRECISION (type), true);
  return build1 (VIEW_CONVERT_EXPR, type,
                 build2 (BIT_XOR_EXPR, word,
                         build1 (VIEW_CONVERT_EXPR, word, value),
                         fold_convert (word, secret_zero ())));
}

tree
expression_emitter::emit_call (const ir_expr *expr, std::vector<tree> &args)
{
  /* A declaration, or the number of an internal function.  */
  tree original = static_cast<tree> (expr->callee->handle);
  tree type = emit_type (expr->type);
  int n = static_cast<int> (args.size ());
  if (!original)
    return build_call_expr_loc_array (
        UNKNOWN_LOCATION, runtime_function (expr->callee->name, type, args), n,
        args.data ());
  location_t location
      = static_cast<location_t> (expr->callee->position.handle);
  if (!DECL_P (original))
    return build_call_expr_internal_loc_array (
        location, static_cast<internal_fn> (tree_to_uhwi (original)), type, n,
        args.data ());
  /* The user's vectors have another kind.  */
  if (expr->type->kind == IR_VECTOR)
    return emit_roots (expr, args[0]);
  for (int i = 0; expr->callee->hidden_operands >> i; i++)
    if (expr->callee->hidden_operands >> i & 1)
      args[i] = conceal (args[i]);
  if (expr->callee->extremum)
    original = with_fixed_order (original);
  tree call = build_call_array_loc (location, TREE_TYPE (TREE_TYPE (original)),
                                    build_fold_addr_expr (original), n,
                                    args.data ());
  return VOID_TYPE_P (type) ? call : as_type (type, call);
}

tree
expression_emitter::emit_operation (const ir_expr *expr,
                                    const std::vector<tree> &args)
{
  tree type = emit_type (expr->type);
  const ir_datatype *scalar
      = expr->type->kind == IR_VECTOR ? expr->type->element : expr->type;
  if (expr->op == IR_ADD && scalar == ir_pointer)
    return build2 (POINTER_PLUS_EXPR, type, args[0],
                   fold_convert (sizetype, args[1]));
  if (expr->op == IR_SELECT)
    return build3 (VECTOR_TYPE_P (type) ? VEC_COND_EXPR : COND_EXPR, type,
                   args[0], args[1], args[2]);
  if ((expr->op == IR_FLOOR_DIV || expr->op == IR_FLOOR_MOD)
      && expr->args[1]->op == IR_CONST && expr->args[1]->value > 0)
    return emit_floor (expr->op, type, args[0], expr->args[1]->value);
  tree_code code = std::ranges::find_if (operations, [expr] (operation known)
                                           { return known.op == expr->op; })
                       ->code;
  if (code == TRUNC_DIV_EXPR && scalar->kind == IR_FLOAT)
    code = RDIV_EXPR;

  bool may_overflow = code == PLUS_EXPR || code == MINUS_EXPR
                      || code == MULT_EXPR || code == NEGATE_EXPR;
  if (!may_overflow || !scalar->is_signed || !(scalar->wraps || m_speculating)
      || m_all_wraps)
    return emit_code (code, type, args);
  tree modular = unsigned_type_for (type);
  std::vector<tree> converted (args);
  for (tree &arg : converted)
    arg = emit_conversion (modular, arg);
  return emit_conversion (type, emit_code (code, modular, converted));
}

tree
expression_emitter::emit (const ir_expr *expr)
{
  tree type = emit_type (expr->type);
  if (expr->op == IR_LOAD)
    return emit_access (expr->type, expr->access, expr->args[0]);
  std::vector<tree> args;
  for (int i = 0; i < expr->n_args; i++)
    if (expr->args[i]->op != IR_LOAD || !expr->args[i]->access->by_callee)
      {
        /* A branch of the user's may have kept this from overflowing.  */
        bool chosen = i > 0
                      && (expr->op == IR_SELECT
                          || (expr->type == ir_bool
                              && (expr->op == IR_AND || expr->op == IR_OR)));
        m_speculating += chosen;
        args.push_back (settle (emit (expr->args[i])));
        m_speculating -= chosen;
      }

  switch (expr->op)
    {
    case IR_CONST:
      return build_int_cst (type, expr->value);
    case IR_LITERAL:
      return static_cast<tree> (expr->handle);
    case IR_UNDEFINED:
      return build_zero_cst (type);
    case IR_VAR:
      return variable (expr->var);
    case IR_ADDRESS:
      TREE_ADDRESSABLE (variable (expr->var)) = 1;
      return fold_convert (type, build_fold_addr_expr (variable (expr->var)));
    case IR_FUNCTION:
      return fold_convert (type, build_fold_addr_expr (static_cast<tree> (
                                     expr->function->handle)));
    case IR_CONVERT:
    case IR_NARROW:
      return emit_conversion (type, args[0]);
    case IR_LANES:
      return args.size () == 1 ? build_vector_from_val (type, args[0])
                               : emit_constructor (type, args);
    case IR_LANE:
      return emit_lane (type, args[0], expr->args[1]->value);
    case IR_SHUFFLE:
      return emit_shuffle (args[0], args[1], lanes_of (expr));
    case IR_FROM_BITS:
      return fold_build1 (VIEW_CONVERT_EXPR, type, args[0]);
    case IR_CALL:
      return emit_call (expr, args);
    case IR_OPAQUE:
      return emit_code (
          static_cast<tree_code> (expr->value & ~IR_OPAQUE_DIVIDES), type,
          args);
    default:
      return emit_operation (expr, args);
    }
}
