/* Build a function of a program as GENERIC, and hand it to GCC, which takes it
   through its whole pipeline.  */

#include "plugin/emit.h"

#include "plugin/bodies.h"
#include "plugin/dispatch.h"
#include "plugin/tuning.h"

namespace
{

/* A space keeps users from writing it.  */
const char generated_attribute[] = "doall generated";

constexpr unsigned array_align = 64 * BITS_PER_UNIT;

tree waiting; /* A list of functions.  */

class function_emitter : expression_emitter
{
public:
  explicit function_emitter (tree decl) : m_decl (decl)
  {
    m_all_wraps = opt_for_fn (decl, flag_wrapv);
  }
  void add_parameter (const ir_var *var);
  tree emit_body (ir_block block);

private:
  tree variable (const ir_var *var) override;
  tree settle (tree value) override;
  tree secret_zero () override;
  tree local (tree type, const char *name);
  void append (tree stmt);
  void assign (tree target, tree value);
  void jump (tree label);
  void place (tree label);
  tree new_label () const;
  tree emit_arm (ir_block block);
  void emit_loop (const ir_stmt *stmt);
  void emit_store (const ir_stmt *stmt);
  void emit_if (const ir_stmt *stmt);
  void emit_stmt (const ir_stmt *stmt);

  tree m_decl;
  tree m_locals = NULL_TREE, m_list = NULL_TREE, m_break = NULL_TREE,
       m_zero = NULL_TREE;
  location_t m_location = UNKNOWN_LOCATION;
  std::map<const ir_var *, tree> m_vars;
};

tree
declare (tree_code code, tree type, const char *name, tree context)
{
  tree decl = build_decl (DECL_SOURCE_LOCATION (context), code,
                          name ? get_identifier (name) : NULL_TREE, type);
  DECL_CONTEXT (decl) = context;
  DECL_ARTIFICIAL (decl) = 1;
  DECL_IGNORED_P (decl) = 1;
  TREE_USED (decl) = 1;
  suppress_warning (decl);
  return decl;
}

void
function_emitter::add_parameter (const ir_var *var)
{
  tree parameter = m_vars[var]
      = declare (PARM_DECL, emit_type (var->type), var->name, m_decl);
  DECL_ARG_TYPE (parameter) = TREE_TYPE (parameter);
  DECL_ARGUMENTS (m_decl) = chainon (DECL_ARGUMENTS (m_decl), parameter);
}

tree
function_emitter::local (tree type, const char *name)
{
  tree decl = declare (VAR_DECL, type, name, m_decl);
  if (AGGREGATE_TYPE_P (type))
    {
      SET_DECL_ALIGN (decl, array_align);
      DECL_USER_ALIGN (decl) = 1;
    }
  DECL_CHAIN (decl) = m_locals;
  return m_locals = decl;
}

tree
function_emitter::variable (const ir_var *var)
{
  tree &decl = m_vars[var];
  if (!decl)
    decl = local (emit_type (var->type), var->name);
  return decl;
}

tree
function_emitter::settle (tree value)
{
  if (DECL_P (value) || CONSTANT_CLASS_P (value))
    return value;
  tree temporary = local (TYPE_MAIN_VARIANT (TREE_TYPE (value)), nullptr);
  assign (temporary, value);
  return temporary;
}

tree
function_emitter::secret_zero ()
{
  return m_zero ? m_zero : m_zero = local (integer_type_node, nullptr);
}

void
function_emitter::append (tree stmt)
{
  protected_set_expr_location (stmt, m_location);
  append_to_statement_list_force (stmt, &m_list);
}

void
function_emitter::assign (tree target, tree value)
{
  append (build2 (MODIFY_EXPR, TREE_TYPE (target), target, value));
}

tree
function_emitter::new_label () const
{
  return declare (LABEL_DECL, void_type_node, nullptr, m_decl);
}

void
function_emitter::jump (tree label)
{
  append (build1 (GOTO_EXPR, void_type_node, label));
}

void
function_emitter::place (tree label)
{
  append (build1 (LABEL_EXPR, void_type_node, label));
}

tree
function_emitter::emit_arm (ir_block block)
{
  tree outer = m_list;
  m_list = alloc_stmt_list ();
  FOR_EACH (stmt, block)
    emit_stmt (stmt);
  std::swap (outer, m_list);
  return outer;
}

/* Fortran's front end does not declare this builtin.  */
tree
expectation ()
{
  constexpr built_in_function code = BUILT_IN_EXPECT_WITH_PROBABILITY;
  if (!builtin_decl_explicit_p (code))
    {
      tree word = long_integer_type_node;
      tree decl
          = build_fn_decl ("__builtin_expect_with_probability",
                           build_function_type_list (
                               word, word, word, double_type_node, NULL_TREE));
      TREE_READONLY (decl) = 1;
      set_decl_built_in_function (decl, BUILT_IN_NORMAL, code);
      set_builtin_decl (code, decl, false);
    }
  return builtin_decl_explicit (code);
}

tree
nearly_always (tree test)
{
  REAL_VALUE_TYPE probability;
  real_from_string (&probability, "0.998");
  tree long_type = long_integer_type_node;
  tree call = build_call_expr (
      expectation (), 3, fold_convert (long_type, test),
      build_one_cst (long_type), build_real (double_type_node, probability));
  return build2 (NE_EXPR, boolean_type_node, call, build_zero_cst (long_type));
}

void
function_emitter::emit_loop (const ir_stmt *stmt)
{
  tree counter = variable (stmt->var), limit = NULL_TREE, top = new_label (),
       outer_break = m_break;
  location_t location = m_location;
  m_break = new_label ();
  if (stmt->to)
    assign (limit = local (TREE_TYPE (counter), nullptr), emit (stmt->to));
  assign (counter, emit (stmt->from));
  place (top);
  if (limit)
    {
      tree test = build2 (LT_EXPR, boolean_type_node, counter, limit);
      if (stmt->hot)
        test = nearly_always (test);
      if (stmt->independent || stmt->scalar)
        test = build3 (ANNOTATE_EXPR, boolean_type_node, test,
                       build_int_cst (integer_type_node,
                                      stmt->scalar ? annot_expr_no_vector_kind
                                                   : annot_expr_ivdep_kind),
                       integer_zero_node);
      append (build3 (COND_EXPR, void_type_node, test, NULL_TREE,
                      build1 (GOTO_EXPR, void_type_node, m_break)));
    }
  FOR_EACH (inner, stmt->body)
    emit_stmt (inner);
  m_location = location;
  assign (counter, build2 (PLUS_EXPR, TREE_TYPE (counter), counter,
                           build_int_cst (TREE_TYPE (counter), stmt->step)));
  jump (top);
  place (m_break);
  m_break = outer_break;
}

void
function_emitter::emit_store (const ir_stmt *stmt)
{
  const ir_datatype *type = stmt->value->type;
  tree value = type->kind == IR_BYTES ? emit (stmt->value)
                                      : settle (emit (stmt->value));
  assign (emit_access (type, stmt->access, stmt->address), value);
}

void
function_emitter::emit_if (const ir_stmt *stmt)
{
  tree test = emit_test (stmt->value), taken = emit_arm (stmt->body);
  if (stmt->unlikely)
    {
      tree_stmt_iterator start = tsi_start (taken);
      tsi_link_before (&start, build_predict_expr (PRED_COLD_LABEL, NOT_TAKEN),
                       TSI_SAME_STMT);
    }
  append (build3 (COND_EXPR, void_type_node, test, taken,
                  emit_arm (stmt->otherwise)));
}

void
function_emitter::emit_stmt (const ir_stmt *stmt)
{
  if (stmt->position.file)
    m_location = static_cast<location_t> (stmt->position.handle);
  switch (stmt->kind)
    {
    case IR_ASSIGN:
      if (stmt->var)
        assign (variable (stmt->var), emit (stmt->value));
      else if (stmt->value->type->kind == IR_BYTES)
        append (emit (stmt->value));
      else /* The callee may warn of an unused result.  */
        settle (emit (stmt->value));
      break;
    case IR_STORE:
      emit_store (stmt);
      break;
    case IR_IF:
      emit_if (stmt);
      break;
    case IR_LOOP:
      emit_loop (stmt);
      break;
    case IR_BREAK:
      jump (m_break);
      break;
    case IR_RETURN:
      append (build1 (RETURN_EXPR, void_type_node,
                      stmt->value
                          ? build2 (MODIFY_EXPR, emit_type (ir_word),
                                    DECL_RESULT (m_decl), emit (stmt->value))
                          : NULL_TREE));
      break;
    default:
      gcc_unreachable ();
    }
}

tree
function_emitter::emit_body (ir_block block)
{
  m_location = DECL_SOURCE_LOCATION (m_decl);
  tree body = emit_arm (block), scope = make_node (BLOCK);
  if (m_zero)
    {
      tree veil = local (
          build_qualified_type (integer_type_node, TYPE_QUAL_VOLATILE),
          nullptr);
      TREE_THIS_VOLATILE (veil) = TREE_SIDE_EFFECTS (veil) = 1;
      assign (veil, integer_zero_node);
      assign (m_zero, veil);
      append_to_statement_list_force (body, &m_list);
      body = m_list;
    }
  BLOCK_SUPERCONTEXT (scope) = m_decl;
  TREE_USED (scope) = 1;
  DECL_INITIAL (m_decl) = scope;
  return build3 (BIND_EXPR, void_type_node, m_locals, body, scope);
}

} // namespace

const ggc_root_tab generated_roots[]
    = { { &waiting, 1, sizeof (tree), &gt_ggc_mx_tree_node,
          &gt_pch_nx_tree_node },
        { &retained_trees, 1, sizeof (tree), &gt_ggc_mx_tree_node,
          &gt_pch_nx_tree_node },
        LAST_GGC_ROOT_TAB };

bool
is_generated (tree decl)
{
  return lookup_attribute (generated_attribute, DECL_ATTRIBUTES (decl))
         != NULL_TREE;
}

void
spare_generated_frames (const char *plugin)
{
  /* These two warnings heed no mark on a function.  */
  static HOST_WIDE_INT usage = HOST_WIDE_INT_MAX, frame = HOST_WIDE_INT_MAX;
  auto exchange = [] (void *, void *)
    {
      static bool spared;
      if (!spared
          && !(current_function_decl && is_generated (current_function_decl)))
        return;
      spared = !spared;
      std::swap (warn_stack_usage, usage);
      std::swap (warn_frame_larger_than_size, frame);
    };
  register_callback (plugin, PLUGIN_ALL_PASSES_START, exchange, nullptr);
  register_callback (plugin, PLUGIN_ALL_PASSES_END, exchange, nullptr);
}

void
extend_partitions (function *fn)
{
  for (class loop *loop : loops_list (fn, 0))
    loop->owned_clique = partition_clique;
}

tree
emit_function (ir_function *function, location_t location)
{
  std::vector<tree> types;
  FOR_EACH (parameter, function->params)
    types.push_back (emit_type (parameter->type));
  tree result = function->returns ? emit_type (ir_word) : void_type_node;
  tree name = clone_function_name_numbered (current_function_decl, "doall");
  tree decl = build_decl (
      location, FUNCTION_DECL, name,
      build_function_type_array (result, static_cast<int> (types.size ()),
                                 types.data ()));
  SET_DECL_ASSEMBLER_NAME (decl, name);
  TREE_STATIC (decl) = TREE_USED (decl) = TREE_NOTHROW (decl)
      = TREE_ADDRESSABLE (decl) = 1;
  DECL_ARTIFICIAL (decl) = DECL_UNINLINABLE (decl)
      = DECL_NO_INSTRUMENT_FUNCTION_ENTRY_EXIT (decl) = 1;
  DECL_ATTRIBUTES (decl)
      = tree_cons (get_identifier (generated_attribute), NULL_TREE, NULL_TREE);
  for (const char *exemption :
       { "no_sanitize", "no_sanitize_coverage", "no_stack_protector",
         "no_profile_instrument_function" })
    if (tree given = lookup_attribute (
            exemption, DECL_ATTRIBUTES (current_function_decl)))
      DECL_ATTRIBUTES (decl)
          = tree_cons (get_identifier (exemption), TREE_VALUE (given),
                       DECL_ATTRIBUTES (decl));
  DECL_FUNCTION_SPECIFIC_TARGET (decl)
      = DECL_FUNCTION_SPECIFIC_TARGET (current_function_decl);
  if (!function->returns)
    set_kernel_target (decl, function->is_wide);
  DECL_FUNCTION_SPECIFIC_OPTIMIZATION (decl) = kernel_options (function);
  DECL_RESULT (decl) = declare (RESULT_DECL, result, nullptr, decl);

  function_emitter emitter (decl);
  FOR_EACH (parameter, function->params)
    emitter.add_parameter (parameter);
  /* What vectors can do depends on the target.  */
  targetm.set_current_function (decl);
  DECL_SAVED_TREE (decl) = emitter.emit_body (function->body);
  targetm.set_current_function (current_function_decl);
  function->handle = decl;
  waiting = tree_cons (NULL_TREE, decl, waiting);
  return decl;
}

void
finish_generated_functions ()
{
  /* When GCC takes a function this late, it analyses it with bitmaps from an
     obstack that it has released, and so overwrites other data.  Holding the
     obstack from now on keeps it there.  */
  static bool holds_obstack;
  if (waiting && !std::exchange (holds_obstack, true))
    bitmap_obstack_initialize (nullptr);

  /* GCC runs other passes over each function as it takes it.  */
  opt_pass *pass = current_pass;
  location_t location = input_location;
  for (waiting = nreverse (waiting); waiting; waiting = TREE_CHAIN (waiting))
    {
      tree decl = TREE_VALUE (waiting);
      push_cfun (nullptr);
      current_function_decl = decl;
      allocate_struct_function (decl, false);
      cfun->last_clique = partition_clique;
      /* The body has no markers of statements.  If GCC expected them, no line
         of it would take a breakpoint.  */
      cfun->debug_nonbind_markers = false;
      cfun->function_start_locus = cfun->function_end_locus = input_location
          = DECL_SOURCE_LOCATION (decl);
      gimplify_function_tree (decl);
      cgraph_node::add_new_function (decl, false);
      pop_cfun ();
    }
  input_location = location;
  current_pass = pass;
}
