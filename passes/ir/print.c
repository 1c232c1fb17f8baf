/* Write the text form of the loop IR, which docs/internals.md describes.  */

#include "passes/ir/ir.h"

#include <inttypes.h>

#define AS_NAME(id, name) name,
const char *const ir_op_names[] = { IR_OPS (AS_NAME) };

static void
print_type (FILE *out, const struct ir_datatype *type)
{
  switch (type->kind)
    {
    case IR_INT:
      fprintf (out, "%c%d",
               !type->is_signed ? 'u'
               : type->wraps    ? 'w'
                                : 'i',
               type->bits);
      break;
    case IR_POINTER:
      fputs ("ptr", out);
      break;
    case IR_FLOAT:
      fprintf (out, "f%" PRId64, type->bytes * 8);
      break;
    case IR_VECTOR:
      print_type (out, type->element);
      fprintf (out, "x%d", type->lanes);
      break;
    case IR_BYTES:
    case IR_OTHER:
      fprintf (out, "%c%" PRId64, type->kind == IR_BYTES ? 'b' : 'o',
               type->bytes);
      break;
    }
}

static void
print_var (FILE *out, const struct ir_var *var)
{
  fprintf (out, "%s.%d:", var->name ? var->name : "", var->id);
  print_type (out, var->type);
}

static const char *
access_name (const struct ir_access *access)
{
  return access->name ? access->name : "_";
}

void
ir_print_expr (FILE *out, const struct ir_expr *expr)
{
  if (expr->op == IR_VAR)
    {
      print_var (out, expr->var);
      return;
    }
  if (expr->op == IR_CONST)
    {
      fprintf (out, "%" PRId64 "%s", expr->value,
               expr->type == ir_word ? "" : ":");
      if (expr->type != ir_word)
        print_type (out, expr->type);
      return;
    }
  fprintf (out, "(%s ", ir_op_names[expr->op]);
  if (expr->op == IR_ADDRESS)
    print_var (out, expr->var);
  else
    print_type (out, expr->type);
  if (expr->op == IR_LOAD || expr->op == IR_CALL)
    fprintf (out, " %s",
             expr->op == IR_LOAD ? access_name (expr->access)
                                 : expr->callee->name);
  for (int i = 0; i < expr->n_args; i++)
    {
      fputc (' ', out);
      ir_print_expr (out, expr->args[i]);
    }
  fputc (')', out);
}

static void
print_operand (FILE *out, const struct ir_expr *expr)
{
  if (!expr)
    return;
  fputc (' ', out);
  ir_print_expr (out, expr);
}

static void
print_stmt (FILE *out, const struct ir_stmt *stmt, int indent)
{
  static const char *const keywords[] = {
    [IR_ASSIGN] = "set",    [IR_STORE] = "store",  [IR_IF] = "if",
    [IR_LOOP] = "loop",     [IR_BREAK] = "break",  [IR_ASSUME] = "assume",
    [IR_EFFECT] = "effect", [IR_RETURN] = "return"
  };
  fprintf (out, "%*s%s", indent, "", keywords[stmt->kind]);
  if (stmt->var)
    print_operand (out, ir_read (stmt->var));
  if (stmt->kind == IR_STORE)
    fprintf (out, " %s", access_name (stmt->access));
  print_operand (out, stmt->address);
  print_operand (out, stmt->value);
  print_operand (out, stmt->from);
  print_operand (out, stmt->to);
  if (stmt->step > 1)
    fprintf (out, " by %" PRId64, stmt->step);
  if (stmt->independent || stmt->text)
    fprintf (out, "  # %s", stmt->independent ? "independent" : stmt->text);
  fputc ('\n', out);
  if (stmt->kind == IR_LOOP && !stmt->var)
    FOR_EACH (phi, stmt->loop->phis)
      {
        fprintf (out, "%*sphi", indent + 2, "");
        print_operand (out, ir_read (phi->var));
        print_operand (out, phi->init);
        print_operand (out, phi->next);
        fputc ('\n', out);
      }
  ir_print_block (out, stmt->body, indent + 2);
  if (stmt->otherwise.n)
    fprintf (out, "%*selse\n", indent, "");
  ir_print_block (out, stmt->otherwise, indent + 2);
  if (stmt->kind == IR_IF || stmt->kind == IR_LOOP)
    fprintf (out, "%*send\n", indent, "");
}

void
ir_print_block (FILE *out, ir_block block, int indent)
{
  FOR_EACH (stmt, block)
    print_stmt (out, stmt, indent);
}

void
ir_print_function (FILE *out, const struct ir_function *function)
{
  fputs ("function", out);
  FOR_EACH (param, function->params)
    print_operand (out, ir_read (param));
  fputc ('\n', out);
  ir_print_block (out, function->body, 2);
  fputs ("end\n", out);
}
