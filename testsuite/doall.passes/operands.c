/* Read types, variables, positions, accesses and expressions.

   As in the plugin, equal types are one node, and whatever stands for a part
   of the user's function has a handle.  The core never follows a handle, so
   each node serves as its own.  */

#include "testsuite/doall.passes/operands.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum
{
  MAX_ID = 1000000
};

typedef VEC (struct ir_expr *) expr_list;

void
label_add (label_list *list, const char *label, void *thing)
{
  struct labelled *entry = NEW (struct labelled);
  *entry = (struct labelled){ label, thing };
  PUSH (*list, entry);
}

static void *
label_find (label_list list, const char *label)
{
  FOR_EACH (entry, list)
    if (strcmp (entry->label, label) == 0)
      return entry->thing;
  return nullptr;
}

/* Return what precedes SEPARATOR in WORD, and set *TAIL to what follows it, or
   to null.  */
static const char *
split (const char *word, char separator, const char **tail)
{
  const char *at = strchr (word, separator);
  *tail = at ? at + 1 : nullptr;
  return at ? pool_format (&nest_pool, "%.*s", (int)(at - word), word) : word;
}

static bool
is_type (const char *word)
{
  return strcmp (word, "ptr") == 0
         || (word[0] && strchr ("iuwfbo", word[0])
             && isdigit ((unsigned char)word[1])
             && !word[1 + strspn (word + 1, "0123456789/")]);
}

static struct ir_datatype
spell_type (struct scanner *scanner, const char *word)
{
  const char *bytes, *size = split (word + 1, '/', &bytes);
  if (word[0] == 'b' || word[0] == 'o')
    return (struct ir_datatype){ .kind = word[0] == 'b' ? IR_BYTES : IR_OTHER,
                                 .bytes = scan_number (scanner, word + 1, 1,
                                                       INT64_MAX) };
  struct ir_datatype type = { .kind = word[0] == 'f' ? IR_FLOAT : IR_INT,
                              .is_signed = word[0] == 'i' || word[0] == 'w',
                              .wraps = word[0] == 'u' || word[0] == 'w' };
  type.bits = (int)scan_number (scanner, size, 1, word[0] == 'f' ? 128 : 64);
  type.bytes = (type.bits + 7) / 8;
  if (bytes)
    type.bytes = scan_number (scanner, bytes, type.bytes, 16);
  return type;
}

static const struct ir_datatype *
read_type (struct operand_reader *reader, const char *word)
{
  if (!is_type (word))
    scan_fail (reader->scanner, "\"%s\" is not a type", word);
  if (strcmp (word, "ptr") == 0 || strcmp (word, "u1") == 0)
    return word[0] == 'p' ? ir_pointer : ir_bool;
  struct ir_datatype *type = label_find (reader->types, word);
  if (type)
    return type;
  type = NEW (struct ir_datatype);
  *type = spell_type (reader->scanner, word);
  const struct ir_datatype *plain
      = ir_int_type (type->bits, type->is_signed, type->wraps);
  if (type->kind == IR_INT && type->bits == plain->bits
      && type->bytes == plain->bytes)
    return plain;
  type->handle = type->kind == IR_BYTES ? nullptr : type;
  label_add (&reader->types, word, type);
  return type;
}

/* A variable gets the id that its SUFFIX asks for, unless that is taken.  */
static struct ir_var *
unused_var (struct operand_reader *reader, const char *suffix)
{
  int id = reader->numbered.n;
  if (suffix && isdigit ((unsigned char)suffix[0]))
    id = (int)scan_number (reader->scanner, suffix, 0, MAX_ID);
  if (id < reader->numbered.n && reader->numbered.at[id]->type)
    id = reader->numbered.n;
  while (reader->numbered.n <= id)
    PUSH (reader->numbered, ir_new_var (nullptr, nullptr));
  return reader->numbered.at[id];
}

static struct ir_var *
new_var (struct operand_reader *reader, const char *suffix,
         const struct ir_datatype *type)
{
  struct ir_var *var = unused_var (reader, suffix);
  var->type = type;
  var->handle = var;
  return var;
}

struct ir_var *
read_var (struct operand_reader *reader, const char *word,
          const struct ir_datatype *type)
{
  const char *written, *label = split (word, ':', &written);
  if (written)
    type = read_type (reader, written);
  struct ir_var *var = label_find (reader->vars, label);
  if (var && written && var->type != type)
    scan_fail (reader->scanner, "\"%s\" has two types", label);
  if (var)
    return var;
  if (!type)
    scan_fail (reader->scanner, "\"%s\" needs a type", label);
  const char *suffix, *name = split (label, '.', &suffix);
  var = new_var (reader, suffix, type);
  var->name = name[0] ? scan_name (reader->scanner, name) : nullptr;
  label_add (&reader->vars, label, var);
  return var;
}

struct ir_position
read_position (struct operand_reader *reader, attribute_list *list,
               struct ir_position here)
{
  struct scanner *scanner = reader->scanner;
  const char *at = attribute_take (list, "at");
  if (!at)
    return reader->source ? (struct ir_position){} : here;
  const char *column, *line = split (at, ':', &column);
  const char *file = attribute_take (list, "file");
  if (file || reader->source)
    here.file = file ? scan_name (scanner, file) : reader->source;
  here.line = (int)scan_number (scanner, line, 0, INT_MAX);
  here.column = column ? (int)scan_number (scanner, column, 0, INT_MAX) : 0;
  return here;
}

struct ir_access *
read_access (struct operand_reader *reader)
{
  struct scanner *scanner = reader->scanner;
  struct ir_position here = scanner->position;
  const char *name = scan_word (scanner, "the name of an array");
  attribute_list list = scan_attributes (scanner);
  struct ir_access *access = ir_new_access (
      scan_name (scanner, name),
      (int)attribute_number (scanner, &list, "align", INT_MAX, 0));
  access->handle = access;
  const char *word = attribute_take (&list, "class");
  label_add (&reader->accesses, word ? word : name, access);
  while ((word = attribute_take (&list, "stride")))
    PUSH (access->strides, scan_number (scanner, word, 1, INT64_MAX));
  access->in_bounds = attribute_take (&list, "in-bounds");
  access->never_traps = attribute_take (&list, "never-traps");
  access->by_callee = attribute_take (&list, "by-callee");
  access->callee_writes = attribute_take (&list, "written");
  access->position = read_position (reader, &list, here);
  attributes_finish (scanner, list);
  return access;
}

static struct ir_callee *
read_callee (struct operand_reader *reader)
{
  struct scanner *scanner = reader->scanner;
  struct ir_position here = scanner->position;
  struct ir_callee *callee = NEW (struct ir_callee);
  callee->handle = callee;
  callee->name = scan_name (scanner, scan_word (scanner, "a function's name"));
  attribute_list list = scan_attributes (scanner);
  callee->cost = (int)attribute_number (scanner, &list, "cost", MAX_ID, 0);
  callee->sets_errno = attribute_take (&list, "edom") ? IR_EDOM : 0;
  callee->sets_errno |= attribute_take (&list, "erange") ? IR_ERANGE : 0;
  callee->writes = attribute_take (&list, "writes");
  callee->is_root = attribute_take (&list, "root");
  callee->extremum = attribute_take (&list, "min")   ? IR_MIN
                     : attribute_take (&list, "max") ? IR_MAX
                                                     : 0;
  callee->rounds_variably = attribute_take (&list, "vector-variants");
  callee->position = read_position (reader, &list, here);
  attributes_finish (scanner, list);
  return callee;
}

static struct ir_expr *
read_leaf (struct operand_reader *reader, const struct ir_datatype *type)
{
  const char *word = scan_word (reader->scanner, "an expression");
  if (!isdigit ((unsigned char)word[word[0] == '-']))
    return ir_read (read_var (reader, word, type));
  const char *written, *number = split (word, ':', &written);
  type = written ? read_type (reader, written) : type ? type : ir_word;
  if (!ir_is_integral (type))
    scan_fail (reader->scanner, "%s is not of an integer type", word);
  return ir_const (
      type, scan_number (reader->scanner, number, INT64_MIN, INT64_MAX));
}

/* Read up to the closing parenthesis.  If ALIKE, a bare number has the type of
   the operand before it, unless that is an address.  */
static expr_list
read_operands (struct operand_reader *reader, bool alike)
{
  expr_list args = {};
  while (!scan_accept (reader->scanner, ")"))
    {
      const struct ir_datatype *last
          = alike && args.n ? args.at[args.n - 1]->type : nullptr;
      bool lends = last && last != ir_pointer && last != ir_bool;
      PUSH (args, read_operand (reader, lends ? last : nullptr));
    }
  return args;
}

static struct ir_expr *
read_cell (struct operand_reader *reader)
{
  expr_list args = read_operands (reader, false);
  bool valid = args.n % 2 == 1 && args.at[0]->type == ir_pointer;
  FOR_EACH (arg, args)
    valid &= ir_is_integral (arg->type);
  if (!valid)
    scan_fail (reader->scanner,
               "a cell takes an address, and pairs of stride and index");
  struct ir_expr *address = args.at[0];
  for (int i = 1; i < args.n; i += 2)
    address
        = ir_binary (IR_ADD, address,
                     ir_binary (IR_MUL, ir_convert (ir_word, args.at[i + 1]),
                                ir_convert (ir_word, args.at[i])));
  return address;
}

/* How many operands OP takes, or -1 for any number.  */
static int
arity (enum ir_op op)
{
  switch (op)
    {
    case IR_CALL:
    case IR_OPAQUE:
      return -1;
    case IR_LITERAL:
    case IR_UNDEFINED:
      return 0;
    case IR_LOAD:
    case IR_NEG:
    case IR_ABS:
    case IR_NOT:
    case IR_CONVERT:
    case IR_NARROW:
      return 1;
    case IR_SELECT:
      return 3;
    default:
      return 2;
    }
}

static enum ir_op
read_op (struct scanner *scanner)
{
  for (enum ir_op op = IR_LITERAL; op < IR_N_OPS; op++)
    if (op != IR_VAR && op != IR_ADDRESS && op != IR_FUNCTION && op != IR_LANES
        && op != IR_LANE && scan_accept (scanner, ir_op_names[op]))
      return op;
  scan_fail (scanner, "expected an operation of a nest");
}

/* Read what tells EXPR from others with the same operands.  */
static void
read_identity (struct operand_reader *reader, struct ir_expr *expr)
{
  if (expr->op == IR_LOAD)
    {
      expr->access = read_access (reader);
      if (!expr->access->align)
        expr->access->align = (int)expr->type->bytes;
    }
  else if (expr->op == IR_CALL)
    expr->callee = read_callee (reader);
  else if (expr->op == IR_LITERAL || expr->op == IR_OPAQUE)
    {
      attribute_list list = scan_attributes (reader->scanner);
      expr->value = attribute_number (
          reader->scanner, &list, "id", INT64_MAX,
          expr->op == IR_LITERAL ? -++reader->n_literals : 0);
      attributes_finish (reader->scanner, list);
    }
}

static struct ir_expr *
read_operation (struct operand_reader *reader)
{
  struct scanner *scanner = reader->scanner;
  struct ir_expr model = { .op = read_op (scanner) };
  bool infers = model.op >= IR_ADD && model.op <= IR_SELECT
                && !is_type (scanner->token);
  if (!infers)
    {
      model.type = read_type (reader, scan_word (scanner, "a type"));
      read_identity (reader, &model);
    }
  expr_list args = read_operands (reader, infers);
  if (arity (model.op) >= 0 && args.n != arity (model.op))
    scan_fail (scanner, "\"%s\" has %d operands, and needs %d",
               ir_op_names[model.op], args.n, arity (model.op));
  if (infers && args.n)
    model.type = ir_is_comparison (model.op)
                     ? ir_bool
                     : args.at[model.op == IR_SELECT]->type;
  model.n_args = args.n;
  return ir_with_args (&model, args.at);
}

struct ir_expr *
read_expr (struct operand_reader *reader, const struct ir_datatype *type)
{
  if (!scan_accept (reader->scanner, "("))
    return read_leaf (reader, type);
  return scan_accept (reader->scanner, "cell") ? read_cell (reader)
                                               : read_operation (reader);
}

struct ir_expr *
read_operand (struct operand_reader *reader, const struct ir_datatype *type)
{
  struct ir_expr *expr = read_expr (reader, type);
  if (expr->op != IR_LOAD || expr->access->by_callee)
    return expr;
  if (!reader->out)
    scan_fail (reader->scanner, "a load has no place here");
  struct ir_stmt *load = ir_add_assign (
      reader->out, new_var (reader, nullptr, expr->type), expr);
  load->position = expr->access->position;
  return ir_read (load->var);
}
