/* Have isl write the loops for a schedule, and translate them to the IR.  */

#include "passes/codegen/codegen.h"

#include <isl/ast.h>
#include <isl/ast_build.h>
#include <isl/id.h>
#include <isl/union_set.h>
#include <isl/val.h>

struct translator
{
  statement_fn *emit;
  void *data;
  bool independent;
};

static struct ir_expr *translate_expr (__isl_take isl_ast_expr *expr);

static struct ir_expr *
argument (__isl_keep isl_ast_expr *expr, int position)
{
  return translate_expr (isl_ast_expr_op_get_arg (expr, position));
}

static struct ir_expr *
as_condition (struct ir_expr *expr)
{
  return expr->type == ir_bool ? expr : ir_with_const (IR_NE, expr, 0);
}

static struct ir_expr *
translate_operation (__isl_keep isl_ast_expr *expr)
{
  static const enum ir_op ops[] = { [isl_ast_expr_op_and] = IR_AND,
                                    [isl_ast_expr_op_and_then] = IR_AND,
                                    [isl_ast_expr_op_or] = IR_OR,
                                    [isl_ast_expr_op_or_else] = IR_OR,
                                    [isl_ast_expr_op_max] = IR_MAX,
                                    [isl_ast_expr_op_min] = IR_MIN,
                                    [isl_ast_expr_op_minus] = IR_NEG,
                                    [isl_ast_expr_op_add] = IR_ADD,
                                    [isl_ast_expr_op_sub] = IR_SUB,
                                    [isl_ast_expr_op_mul] = IR_MUL,
                                    [isl_ast_expr_op_div] = IR_EXACT_DIV,
                                    [isl_ast_expr_op_fdiv_q] = IR_FLOOR_DIV,
                                    [isl_ast_expr_op_pdiv_q] = IR_DIV,
                                    [isl_ast_expr_op_pdiv_r] = IR_MOD,
                                    [isl_ast_expr_op_zdiv_r] = IR_MOD,
                                    [isl_ast_expr_op_cond] = IR_SELECT,
                                    [isl_ast_expr_op_select] = IR_SELECT,
                                    [isl_ast_expr_op_eq] = IR_EQ,
                                    [isl_ast_expr_op_le] = IR_LE,
                                    [isl_ast_expr_op_lt] = IR_LT,
                                    [isl_ast_expr_op_ge] = IR_GE,
                                    [isl_ast_expr_op_gt] = IR_GT };
  enum ir_op op = ops[isl_ast_expr_op_get_type (expr)];
  struct ir_expr *result = argument (expr, 0);
  if (op == IR_NEG)
    return ir_unary (op, result);
  if (op == IR_SELECT)
    return ir_select (as_condition (result), argument (expr, 1),
                      argument (expr, 2));
  for (int i = 1; i < isl_ast_expr_op_get_n_arg (expr); i++)
    result = op == IR_AND || op == IR_OR
                 ? ir_binary (op, as_condition (result),
                              as_condition (argument (expr, i)))
                 : ir_binary (op, result, argument (expr, i));
  return result;
}

static void *
user_of (__isl_take isl_ast_expr *expr)
{
  isl_id *id = isl_ast_expr_id_get_id (expr);
  void *user = isl_id_get_user (id);
  isl_id_free (id);
  isl_ast_expr_free (expr);
  return user;
}

/* A null EXPR comes from an error, which the caller will see.  */
static struct ir_expr *
translate_expr (__isl_take isl_ast_expr *expr)
{
  struct ir_expr *result = ir_number (0);
  enum isl_ast_expr_type type = isl_ast_expr_get_type (expr);
  if (type == isl_ast_expr_id)
    return ir_read (user_of (expr));
  if (type == isl_ast_expr_op)
    result = translate_operation (expr);
  else if (type == isl_ast_expr_int)
    {
      isl_val *value = isl_ast_expr_int_get_val (expr);
      if (isl_val_cmp_si (value, INT64_MAX / 4) > 0
          || isl_val_cmp_si (value, INT64_MIN / 4) < 0)
        isl_ctx_set_error (isl_ast_expr_get_ctx (expr), isl_error_unsupported);
      else
        result = ir_number (isl_val_get_num_si (value));
      isl_val_free (value);
    }
  isl_ast_expr_free (expr);
  return result;
}

static void translate_node (struct translator translator,
                            __isl_take isl_ast_node *node, ir_block *out);

static void
translate_for (struct translator translator, __isl_keep isl_ast_node *node,
               ir_block *out)
{
  struct ir_var *counter = user_of (isl_ast_node_for_get_iterator (node));
  struct ir_expr *from = translate_expr (isl_ast_node_for_get_init (node));
  if (isl_ast_node_for_is_degenerate (node) == isl_bool_true)
    ir_add_assign (out, counter, from);
  else
    {
      /* With an atomic upper bound the test is "counter <= e" or "counter <
         e".  */
      isl_ast_expr *test = isl_ast_node_for_get_cond (node);
      struct ir_expr *to = ir_with_const (IR_ADD, argument (test, 1),
                                          isl_ast_expr_op_get_type (test)
                                              == isl_ast_expr_op_le);
      isl_ast_expr_free (test);
      struct ir_stmt *loop = ir_add_loop (
          out, counter, from, to,
          translate_expr (isl_ast_node_for_get_inc (node))->value);
      loop->independent = translator.independent;
      out = &loop->body;
    }
  translate_node (translator, isl_ast_node_for_get_body (node), out);
}

static void
translate_statement (struct translator translator,
                     __isl_keep isl_ast_node *node, ir_block *out)
{
  isl_ast_expr *call = isl_ast_node_user_get_expr (node);
  struct statement *statement = user_of (isl_ast_expr_op_get_arg (call, 0));
  struct ir_map counters = {};
  for (struct level *level = statement->place.level; level;
       level = level->parent)
    ir_bind (&counters, level->stmt->var, argument (call, level->depth));
  isl_ast_expr_free (call);
  translator.emit (translator.data, statement, &counters, out);
}

static void
translate_node (struct translator translator, __isl_take isl_ast_node *node,
                ir_block *out)
{
  enum isl_ast_node_type type = isl_ast_node_get_type (node);
  if (type == isl_ast_node_for)
    translate_for (translator, node, out);
  else if (type == isl_ast_node_user)
    translate_statement (translator, node, out);
  else if (type == isl_ast_node_mark)
    {
      translator.independent = true;
      translate_node (translator, isl_ast_node_mark_get_node (node), out);
    }
  else if (type == isl_ast_node_if)
    {
      struct ir_stmt *branch = ir_add_if (
          out,
          as_condition (translate_expr (isl_ast_node_if_get_cond (node))));
      translate_node (translator, isl_ast_node_if_get_then_node (node),
                      &branch->body);
      if (isl_ast_node_if_has_else_node (node) == isl_bool_true)
        translate_node (translator, isl_ast_node_if_get_else_node (node),
                        &branch->otherwise);
    }
  else if (type == isl_ast_node_block)
    {
      isl_ast_node_list *children = isl_ast_node_block_get_children (node);
      for (int i = 0; i < isl_ast_node_list_size (children); i++)
        translate_node (translator, isl_ast_node_list_get_at (children, i),
                        out);
      isl_ast_node_list_free (children);
    }
  isl_ast_node_free (node);
}

static void
copy_statement (void *, struct statement *statement, struct ir_map *counters,
                ir_block *out)
{
  ir_block copy = ir_copy_block (ir_only (statement->stmt));
  ir_substitute_block (copy, counters);
  ir_add_block (out, copy);
}

void
generate_loops (struct model *model, __isl_keep isl_schedule *order,
                isl_set **domains, statement_fn *emit, void *data,
                ir_block *out)
{
  isl_union_set *all = isl_union_set_empty_ctx (model->ctx);
  FOR_EACH (statement, model->statements)
    if (domains[statement->id])
      all = isl_union_set_add_set (
          all, isl_set_set_tuple_id (domains[statement->id],
                                     statement_id (model, statement)));
  isl_id_list *counters = isl_id_list_alloc (model->ctx, 0);
  for (int i = 0; i < BAND_MAX_DIMS + MODEL_MAX_DEPTH; i++)
    counters = isl_id_list_add (
        counters, model_param_id (model, ir_new_var (ir_word, nullptr)));

  isl_options_set_ast_build_atomic_upper_bound (model->ctx, 1);
  isl_ast_build *build = isl_ast_build_set_iterators (
      isl_ast_build_alloc (model->ctx), counters);
  isl_ast_node *tree = isl_ast_build_node_from_schedule (
      build, isl_schedule_intersect_domain (isl_schedule_copy (order), all));
  isl_ast_build_free (build);
  if (!tree)
    {
      isl_ctx_set_error (model->ctx, isl_error_unknown);
      return;
    }
  /* Reading the tree must not run out of budget halfway.  */
  unsigned long budget = isl_ctx_get_max_operations (model->ctx);
  isl_ctx_set_max_operations (model->ctx, 0);
  translate_node (
      (struct translator){ emit ? emit : copy_statement, data, false }, tree,
      out);
  isl_ctx_set_max_operations (model->ctx, budget);
}

struct ir_expr *
generate_test (__isl_take isl_set *set)
{
  isl_ast_build *build = isl_ast_build_from_context (
      isl_set_universe (isl_set_get_space (set)));
  struct ir_expr *test
      = translate_expr (isl_ast_build_expr_from_set (build, set));
  isl_ast_build_free (build);
  return as_condition (test);
}

struct ir_expr *
generate_value (__isl_take isl_pw_aff *value)
{
  isl_set *all = isl_set_universe (isl_pw_aff_get_domain_space (value));
  isl_ast_build *build = isl_ast_build_from_context (isl_set_copy (all));
  isl_set *rest
      = isl_set_subtract (all, isl_pw_aff_domain (isl_pw_aff_copy (value)));
  value = isl_pw_aff_union_add (
      value, isl_pw_aff_val_on_domain (
                 rest, isl_val_zero (isl_ast_build_get_ctx (build))));
  struct ir_expr *expr
      = translate_expr (isl_ast_build_expr_from_pw_aff (build, value));
  isl_ast_build_free (build);
  return expr;
}
