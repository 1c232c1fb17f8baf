/* Write the text form of the loop IR, which docs/ir.md describes.

   A nest is written so that it can be read back.  Attributes that have their
   default values are left out, and so are the user's pragmas and the facts
   that only tie it to GCC's function.  */

#include "passes/ir/walk.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

#define AS_NAME(id, name) name,
const char *const ir_op_names[] = { IR_OPS (AS_NAME) };

struct printer
{
  FILE *out;
  const char *source; /* The file of positions; null to omit attributes.  */
  bool in_braces;
  VEC (void *) literals; /* Their handles, in the order of the text.  */
  VEC (struct ir_loop *) loops;
  struct ir_map assigned, declared;
};

static void print_expr (struct printer *printer, const struct ir_expr *expr);
static void print_stmts (struct printer *printer, ir_block block, int indent);

/* TEXT as one word, in quotes unless it is a plain name.  */
static const char *
as_word (const char *text)
{
  if (!text)
    return "_";
  bool plain = text[0] && strcmp (text, "_") != 0;
  char *escaped = NEW_ARRAY (char, 2 * strlen (text) + 1), *end = escaped;
  for (const char *at = text; *at; at++)
    {
      plain &= isalnum ((unsigned char)*at) || strchr ("_./-", *at);
      if (strchr ("\"\\\n", *at))
        *end++ = '\\';
      *end++ = *at == '\n' ? 'n' : *at;
    }
  return plain ? text : pool_format (&nest_pool, "\"%s\"", escaped);
}

/* Add an attribute to the open list, if WANTED.  */
__attribute__ ((format (printf, 3, 4))) static void
attribute (struct printer *printer, bool wanted, const char *format, ...)
{
  if (!wanted || !printer->source)
    return;
  fputs (printer->in_braces ? " " : " {", printer->out);
  printer->in_braces = true;
  va_list args;
  va_start (args, format);
  vfprintf (printer->out, format, args);
  va_end (args);
}

/* POSITION is the last attribute of every list.  */
static void
end_attributes (struct printer *printer, struct ir_position position)
{
  if (position.file && printer->source)
    {
      attribute (printer, strcmp (position.file, printer->source) != 0,
                 "file=%s", as_word (position.file));
      attribute (printer, true, "at=%d:%d", position.line, position.column);
    }
  if (printer->in_braces)
    fputc ('}', printer->out);
  printer->in_braces = false;
}

static void
print_type (FILE *out, const struct ir_datatype *type)
{
  switch (type->kind)
    {
    case IR_INT:
    case IR_FLOAT:
      fprintf (out, "%c%d",
               type->kind == IR_FLOAT ? 'f'
               : !type->is_signed     ? 'u'
               : type->wraps          ? 'w'
                                      : 'i',
               type->bits);
      if (type->bits != type->bytes * 8 && type != ir_bool)
        fprintf (out, "/%" PRId64, type->bytes);
      break;
    case IR_POINTER:
      fputs ("ptr", out);
      break;
    case IR_MASK:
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

static void
print_access (struct printer *printer, const struct ir_access *access,
              const struct ir_datatype *type)
{
  fprintf (printer->out, " %s", as_word (access->name));
  attribute (printer, true, "class=%d", access->alias_class);
  attribute (printer, access->align != type->bytes, "align=%d", access->align);
  for (int i = 0; i < access->strides.n; i++)
    attribute (printer, true, "stride=%" PRId64, access->strides.at[i]);
  attribute (printer, access->in_bounds, "in-bounds");
  attribute (printer, access->never_traps, "never-traps");
  attribute (printer, access->by_callee, "by-callee");
  attribute (printer, access->callee_writes, "written");
  end_attributes (printer, access->position);
}

static void
print_callee (struct printer *printer, const struct ir_callee *callee)
{
  fprintf (printer->out, " %s", as_word (callee->name));
  attribute (printer, callee->cost != 0, "cost=%d", callee->cost);
  attribute (printer, callee->sets_errno & IR_EDOM, "edom");
  attribute (printer, callee->sets_errno & IR_ERANGE, "erange");
  attribute (printer, callee->writes, "writes");
  attribute (printer, callee->is_root, "root");
  attribute (printer, callee->extremum == IR_MIN, "min");
  attribute (printer, callee->extremum == IR_MAX, "max");
  attribute (printer, callee->rounds_variably, "vector-variants");
  end_attributes (printer, callee->position);
}

/* Literals with one handle get one number.  */
static int
literal_number (struct printer *printer, void *handle)
{
  for (int i = 0; i < printer->literals.n; i++)
    if (printer->literals.at[i] == handle)
      return i + 1;
  PUSH (printer->literals, handle);
  return printer->literals.n;
}

static void
print_operand (struct printer *printer, const struct ir_expr *expr)
{
  if (!expr)
    return;
  fputc (' ', printer->out);
  print_expr (printer, expr);
}

static void
print_operation (struct printer *printer, const struct ir_expr *expr)
{
  fprintf (printer->out, "(%s ", ir_op_names[expr->op]);
  if (expr->op == IR_ADDRESS)
    print_var (printer->out, expr->var);
  else
    print_type (printer->out, expr->type);
  if (expr->op == IR_LOAD)
    print_access (printer, expr->access, expr->type);
  else if (expr->op == IR_CALL)
    print_callee (printer, expr->callee);
  else if (expr->op == IR_LITERAL)
    attribute (printer, true, "id=%d", literal_number (printer, expr->handle));
  else if (expr->op == IR_OPAQUE)
    attribute (printer, expr->value != 0, "id=%" PRId64, expr->value);
  end_attributes (printer, (struct ir_position){});
  for (int i = 0; i < expr->n_args; i++)
    print_operand (printer, expr->args[i]);
  fputc (')', printer->out);
}

static void
print_expr (struct printer *printer, const struct ir_expr *expr)
{
  if (expr->op == IR_VAR)
    print_var (printer->out, expr->var);
  else if (expr->op != IR_CONST)
    print_operation (printer, expr);
  else if (expr->type == ir_word)
    fprintf (printer->out, "%" PRId64, expr->value);
  else
    {
      fprintf (printer->out, "%" PRId64 ":", expr->value);
      print_type (printer->out, expr->type);
    }
}

static bool
is_lifted_loop (const struct ir_stmt *stmt)
{
  return stmt->kind == IR_LOOP && !stmt->var && stmt->loop;
}

static void
print_stmt_attributes (struct printer *printer, const struct ir_stmt *stmt)
{
  if (is_lifted_loop (stmt))
    {
      const struct ir_loop *loop = stmt->loop;
      attribute (printer, true, "function=%s", as_word (loop->function));
      attribute (printer, loop->n_exits != 1, "exits=%d", loop->n_exits);
      attribute (printer, loop->n_exits == 1 && !loop->replaceable, "fixed");
      attribute (printer, loop->moves, "moves");
    }
  attribute (printer, stmt->text != nullptr, "text=%s", as_word (stmt->text));
  attribute (printer, stmt->unsupported, "unsupported");
  end_attributes (printer, stmt->position);
  if (stmt->independent)
    fputs ("  # independent", printer->out);
}

static void
print_stmt (struct printer *printer, const struct ir_stmt *stmt, int indent)
{
  static const char *const keywords[]
      = { [IR_ASSIGN] = "set",    [IR_STORE] = "store",
          [IR_IF] = "if",         [IR_LOOP] = "loop",
          [IR_BREAK] = "break",   [IR_ASSUME] = "assume",
          [IR_EFFECT] = "effect", [IR_RETURN] = "return" };
  FILE *out = printer->out;
  fprintf (out, "%*s%s", indent, "", keywords[stmt->kind]);
  if (stmt->var)
    print_operand (printer, ir_read (stmt->var));
  if (stmt->kind == IR_STORE)
    print_access (printer, stmt->access, stmt->value->type);
  print_operand (printer, stmt->address);
  print_operand (printer, stmt->value);
  print_operand (printer, stmt->from);
  print_operand (printer, stmt->to);
  if (stmt->step > 1)
    fprintf (out, " by %" PRId64, stmt->step);
  print_stmt_attributes (printer, stmt);
  fputc ('\n', out);
  if (is_lifted_loop (stmt))
    FOR_EACH (phi, stmt->loop->phis)
      {
        fprintf (out, "%*sphi", indent + 2, "");
        print_operand (printer, ir_read (phi->var));
        print_operand (printer, phi->init);
        print_operand (printer, phi->next);
        fputc ('\n', out);
      }
  print_stmts (printer, stmt->body, indent + 2);
  if (stmt->otherwise.n)
    fprintf (out, "%*selse\n", indent, "");
  print_stmts (printer, stmt->otherwise, indent + 2);
  if (stmt->kind == IR_IF || stmt->kind == IR_LOOP)
    fprintf (out, "%*send\n", indent, "");
}

static void
print_stmts (struct printer *printer, ir_block block, int indent)
{
  FOR_EACH (stmt, block)
    print_stmt (printer, stmt, indent);
}

/* Write a line for the variable that EXPR reads, if it is a nest's and its
   uses do not say all about it.  */
static bool
declare (struct ir_expr *expr, void *data)
{
  struct printer *printer = data;
  if (expr->op != IR_VAR || expr->var->origin || expr->var->carried_by
      || ir_lookup (&printer->declared, expr->var))
    return false;
  const struct ir_var *var = expr->var;
  ir_bind (&printer->declared, var, expr);
  struct ir_expr *earlier
      = ir_lookup (&printer->assigned, var) ? nullptr : var->definition;
  if (earlier)
    ir_any (earlier, declare, printer);
  else if (var->handle && !var->escapes && !var->is_object
           && !var->object_bytes && !var->scope && !var->declared.file)
    return false;

  fputs ("var", printer->out);
  print_operand (printer, expr);
  print_operand (printer, earlier);
  attribute (printer, !var->handle, "internal");
  attribute (printer, var->escapes, "escapes");
  attribute (printer, var->is_object, "object");
  attribute (printer, var->confined, "confined");
  attribute (printer, var->object_bytes != 0, "bytes=%" PRId64,
             var->object_bytes);
  for (int i = 0; i < printer->loops.n; i++)
    attribute (printer, var->scope == printer->loops.at[i], "scope=%d", i + 1);
  end_attributes (printer, var->declared);
  fputc ('\n', printer->out);
  return false;
}

static void
declare_vars (struct printer *printer, ir_block block)
{
  FOR_EACH_STMT (stmt, block)
    {
      if (stmt->var)
        declare (ir_read (stmt->var), printer);
      ir_any_in_stmt (stmt, declare, printer);
      if (is_lifted_loop (stmt))
        FOR_EACH (phi, stmt->loop->phis)
          {
            declare (ir_read (phi->var), printer);
            ir_any (phi->init, declare, printer);
            ir_any (phi->next, declare, printer);
          }
    }
}

void
ir_print_expr (FILE *out, const struct ir_expr *expr)
{
  print_expr (&(struct printer){ .out = out }, expr);
}

void
ir_print_block (FILE *out, ir_block block, int indent)
{
  struct printer printer = { .out = out, .source = "" };
  FOR_EACH_STMT (stmt, block)
    {
      if (!printer.source[0] && stmt->position.file)
        printer.source = stmt->position.file;
      if (stmt->var)
        ir_bind (&printer.assigned, stmt->var, ir_read (stmt->var));
      if (is_lifted_loop (stmt))
        PUSH (printer.loops, stmt->loop);
    }
  if (block.n)
    fprintf (out, "source %s\n", as_word (printer.source));
  declare_vars (&printer, block);
  print_stmts (&printer, block, indent);
}

void
ir_print_nest (FILE *out, const struct ir_nest *nest)
{
  int n = nest->n_alias_classes;
  for (int i = 0; i < n; i++)
    for (int j = i; j < n; j++)
      if (!nest->may_alias[i * n + j])
        fprintf (out, "disjoint %d %d\n", i, j);
  ir_print_block (out, nest->body, 0);
}

void
ir_print_function (FILE *out, const struct ir_function *function)
{
  struct printer printer = { .out = out };
  fputs ("function", out);
  FOR_EACH (param, function->params)
    print_operand (&printer, ir_read (param));
  fputc ('\n', out);
  print_stmts (&printer, function->body, 2);
  fputs ("end\n", out);
}
