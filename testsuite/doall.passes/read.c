/* Read the lines of a nest, and complete it as the plugin's lifter would: a
   variable that is set once has a definition, a loop has an exit for each of
   its breaks, and each access has a row in the table of aliases.  */

#include "testsuite/doall.passes/read.h"

#include "passes/ir/walk.h"
#include "testsuite/doall.passes/operands.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

enum
{
  MAX_CLASS = 10000
};

struct scoped
{
  struct ir_var *var;
  int64_t loop; /* From 1, in the order of the text.  */
};

struct reader
{
  struct scanner scanner;
  struct operand_reader operands;
  struct ir_position here; /* Of the statement in hand.  */
  struct ir_loop *loop;    /* The innermost open one.  */
  VEC (struct ir_loop *) loops;
  VEC (struct scoped) scoped;
  label_list disjoint; /* Each pair of alias classes, as label and thing.  */
  VEC (const char *) class_names;
};

static void read_block (struct reader *reader, ir_block *out);

static void
require (struct reader *reader, bool holds, const char *message)
{
  if (!holds)
    scan_fail (&reader->scanner, "%s", message);
}

static bool
at_operand (const struct scanner *scanner)
{
  return scan_at_word (scanner) || scan_at (scanner, "(");
}

/* Take the position from LIST, which must hold nothing else.  */
static struct ir_position
finish_line (struct reader *reader, attribute_list list)
{
  struct ir_position position
      = read_position (&reader->operands, &list, reader->here);
  attributes_finish (&reader->scanner, list);
  scan_expect (&reader->scanner, "\n");
  return position;
}

static void
finish_stmt (struct reader *reader, struct ir_stmt *stmt)
{
  stmt->position = finish_line (reader, scan_attributes (&reader->scanner));
}

static void
read_end (struct reader *reader)
{
  scan_expect (&reader->scanner, "end");
  scan_expect (&reader->scanner, "\n");
}

/* A variable is declared nowhere, unless the line says where.  */
static void
read_declaration (struct reader *reader)
{
  struct scanner *scanner = &reader->scanner;
  struct ir_var *var = read_var (&reader->operands,
                                 scan_word (scanner, "a variable"), nullptr);
  reader->operands.out = nullptr;
  if (at_operand (scanner))
    var->definition = read_operand (&reader->operands, var->type);
  attribute_list list = scan_attributes (scanner);
  if (attribute_take (&list, "internal"))
    var->handle = nullptr;
  var->escapes = attribute_take (&list, "escapes");
  var->is_object = attribute_take (&list, "object");
  var->confined = attribute_take (&list, "confined");
  var->object_bytes = attribute_number (scanner, &list, "bytes", INT64_MAX, 0);
  int64_t scope = attribute_number (scanner, &list, "scope", INT_MAX, 0);
  if (scope)
    PUSH (reader->scoped, (struct scoped){ var, scope });
  var->declared = finish_line (reader, list);
}

static void
read_disjoint (struct reader *reader)
{
  VEC (const char *) classes = {};
  while (!scan_accept (&reader->scanner, "\n"))
    {
      const char *class = scan_word (&reader->scanner, "an alias class");
      FOR_EACH (earlier, classes)
        label_add (&reader->disjoint, earlier, (void *)class);
      PUSH (classes, class);
    }
}

/* Read "[VARIABLE] VALUE".  */
static struct ir_stmt *
read_result (struct reader *reader, enum ir_stmt_kind kind, ir_block *out)
{
  struct operand_reader *operands = &reader->operands;
  const char *word = scan_at_word (&reader->scanner)
                         ? scan_word (&reader->scanner, "a variable")
                         : nullptr;
  struct ir_var *var = word && strchr (word, ':')
                           ? read_var (operands, word, nullptr)
                           : nullptr;
  struct ir_expr *value = read_expr (operands, var ? var->type : nullptr);
  struct ir_stmt *stmt = ir_add_stmt (out, kind);
  stmt->var = word ? read_var (operands, word, value->type) : nullptr;
  stmt->value = value;
  return stmt;
}

static void
read_effect (struct reader *reader, ir_block *out)
{
  struct ir_stmt *stmt = read_result (reader, IR_EFFECT, out);
  attribute_list list = scan_attributes (&reader->scanner);
  const char *text = attribute_take (&list, "text");
  stmt->text = text ? scan_name (&reader->scanner, text) : nullptr;
  require (reader, stmt->text, "an effect needs a text");
  stmt->unsupported = attribute_take (&list, "unsupported");
  stmt->position = finish_line (reader, list);
}

static void
read_store (struct reader *reader, ir_block *out)
{
  struct ir_access *access = read_access (&reader->operands);
  struct ir_expr *address = read_operand (&reader->operands, nullptr);
  struct ir_expr *value = read_expr (&reader->operands, nullptr);
  if (!access->align)
    access->align = (int)value->type->bytes;
  finish_stmt (reader, ir_add_store (out, access, address, value));
}

static void
read_if (struct reader *reader, ir_block *out)
{
  struct ir_expr *condition = read_operand (&reader->operands, ir_bool);
  require (reader, condition->type == ir_bool, "a condition must be a u1");
  struct ir_stmt *stmt = ir_add_if (out, condition);
  finish_stmt (reader, stmt);
  read_block (reader, &stmt->body);
  if (scan_accept (&reader->scanner, "else"))
    {
      scan_expect (&reader->scanner, "\n");
      read_block (reader, &stmt->otherwise);
    }
  read_end (reader);
}

static void
read_phi (struct reader *reader)
{
  require (reader, reader->loop, "a phi is outside every loop");
  struct ir_phi *phi = NEW (struct ir_phi);
  reader->operands.out = nullptr;
  phi->var = read_var (&reader->operands,
                       scan_word (&reader->scanner, "a variable"), nullptr);
  phi->init = read_operand (&reader->operands, phi->var->type);
  phi->next = read_operand (&reader->operands, phi->var->type);
  scan_expect (&reader->scanner, "\n");
  PUSH (reader->loop->phis, phi);
}

/* Read "INDEX FROM TO [STEP]", and start STMT with the PHI and the exit.  */
static void
read_range (struct reader *reader, struct ir_stmt *stmt)
{
  struct scanner *scanner = &reader->scanner;
  struct ir_phi *phi = NEW (struct ir_phi);
  phi->var = read_var (&reader->operands, scan_word (scanner, "an index"),
                       ir_int_type (32, true, false));
  phi->init = read_operand (&reader->operands, phi->var->type);
  reader->operands.out = &stmt->body;
  struct ir_expr *to = read_operand (&reader->operands, phi->var->type);
  require (reader,
           ir_is_integral (to->type) && to->type == phi->var->type
               && to->type == phi->init->type,
           "an index and its bounds must have one integer type");
  int64_t step = 1;
  if (scan_at_word (scanner))
    step = scan_number (scanner, scan_word (scanner, "a step"), INT_MIN,
                        INT_MAX);
  struct ir_expr *index = ir_read (phi->var);
  phi->next = ir_with_const (IR_ADD, index, step);
  PUSH (stmt->loop->phis, phi);
  struct ir_stmt *test = ir_add_if (
      &stmt->body, ir_binary (step > 0 ? IR_GE : IR_LE, index, to));
  ir_add_stmt (&test->body, IR_BREAK);
  stmt->loop->n_exits++;
}

static void
read_loop (struct reader *reader, bool has_range, ir_block *out)
{
  struct scanner *scanner = &reader->scanner;
  struct ir_loop *loop = NEW (struct ir_loop), *outer = reader->loop;
  loop->handle = loop;
  PUSH (reader->loops, loop);
  struct ir_stmt stmt = { .kind = IR_LOOP, .loop = loop };
  if (has_range)
    read_range (reader, &stmt);
  attribute_list list = scan_attributes (scanner);
  const char *function = attribute_take (&list, "function");
  loop->function = function ? scan_name (scanner, function) : "nest";
  int exits = (int)attribute_number (scanner, &list, "exits", INT_MAX, -1);
  bool fixed = attribute_take (&list, "fixed");
  loop->moves = attribute_take (&list, "moves");
  loop->position = stmt.position = finish_line (reader, list);

  reader->loop = loop;
  read_block (reader, &stmt.body);
  reader->loop = outer;
  read_end (reader);
  loop->n_exits = exits >= 0 ? exits : loop->n_exits;
  loop->replaceable = loop->n_exits == 1 && !fixed;
  *ir_add_stmt (out, IR_LOOP) = stmt;
}

static void
read_break (struct reader *reader, ir_block *out)
{
  require (reader, reader->loop, "a break is outside every loop");
  reader->loop->n_exits++;
  finish_stmt (reader, ir_add_stmt (out, IR_BREAK));
}

static void
read_source (struct reader *reader)
{
  struct scanner *scanner = &reader->scanner;
  reader->operands.source
      = scan_name (scanner, scan_word (scanner, "the name of a file"));
  scan_expect (scanner, "\n");
}

static void
read_line (struct reader *reader, ir_block *out)
{
  struct scanner *scanner = &reader->scanner;
  reader->here = scanner->position;
  reader->operands.out = out;
  if (scan_accept (scanner, "source"))
    read_source (reader);
  else if (scan_accept (scanner, "var"))
    read_declaration (reader);
  else if (scan_accept (scanner, "disjoint"))
    read_disjoint (reader);
  else if (scan_accept (scanner, "set"))
    finish_stmt (reader, read_result (reader, IR_ASSIGN, out));
  else if (scan_accept (scanner, "effect"))
    read_effect (reader, out);
  else if (scan_accept (scanner, "store"))
    read_store (reader, out);
  else if (scan_accept (scanner, "if"))
    read_if (reader, out);
  else if (scan_accept (scanner, "loop"))
    read_loop (reader, false, out);
  else if (scan_accept (scanner, "for"))
    read_loop (reader, true, out);
  else if (scan_accept (scanner, "phi"))
    read_phi (reader);
  else if (scan_accept (scanner, "break"))
    read_break (reader, out);
  else
    require (reader, scan_accept (scanner, "\n"), "expected a statement");
}

static void
read_block (struct reader *reader, ir_block *out)
{
  struct scanner *scanner = &reader->scanner;
  while (!scan_at (scanner, "") && !scan_at (scanner, "end")
         && !scan_at (scanner, "else"))
    read_line (reader, out);
}

static void
set_definitions (ir_block body)
{
  struct ir_map seen = {};
  FOR_EACH_STMT (stmt, body)
    if (stmt->var)
      {
        bool only = stmt->kind == IR_ASSIGN && !ir_lookup (&seen, stmt->var);
        stmt->var->definition = only ? stmt->value : nullptr;
        ir_bind (&seen, stmt->var, stmt->value);
      }
}

/* A number stands for itself.  Names follow the first N_NUMBERED classes.  */
static int
alias_class (struct reader *reader, const char *label, int n_numbered)
{
  if (isdigit ((unsigned char)label[0]))
    return (int)scan_number (&reader->scanner, label, 0, MAX_CLASS);
  for (int i = 0; i < reader->class_names.n; i++)
    if (strcmp (reader->class_names.at[i], label) == 0)
      return n_numbered + i;
  PUSH (reader->class_names, label);
  return n_numbered + reader->class_names.n - 1;
}

/* The greater of N and the number of classes up to LABEL, if that is a number.
   A name is only noted.  */
static int
count_class (struct reader *reader, const char *label, int n)
{
  int class = alias_class (reader, label, 0);
  return isdigit ((unsigned char)label[0]) && class >= n ? class + 1 : n;
}

static void
fill_alias_table (struct reader *reader, struct ir_nest *nest)
{
  int numbered = 0;
  FOR_EACH (use, reader->operands.accesses)
    numbered = count_class (reader, use->label, numbered);
  FOR_EACH (pair, reader->disjoint)
    numbered = count_class (reader, pair->thing,
                            count_class (reader, pair->label, numbered));
  int n = nest->n_alias_classes = numbered + reader->class_names.n;
  nest->may_alias = NEW_ARRAY (bool, n *n);
  memset (nest->may_alias, true, (size_t)n * (size_t)n);
  FOR_EACH (use, reader->operands.accesses)
    ((struct ir_access *)use->thing)->alias_class
        = alias_class (reader, use->label, numbered);
  FOR_EACH (pair, reader->disjoint)
    {
      int a = alias_class (reader, pair->label, numbered);
      int b = alias_class (reader, pair->thing, numbered);
      nest->may_alias[a * n + b] = nest->may_alias[b * n + a] = false;
    }
}

static struct ir_nest *
read_nest (struct reader *reader)
{
  struct ir_nest *nest = NEW (struct ir_nest);
  read_block (reader, &nest->body);
  require (reader, scan_at (&reader->scanner, ""), "nothing is open here");
  require (reader, reader->loops.n, "the nest has no loop");
  for (int i = 0; i < reader->scoped.n; i++)
    {
      struct scoped scoped = reader->scoped.at[i];
      require (reader, scoped.loop <= reader->loops.n,
               "a scope names a loop that the nest lacks");
      scoped.var->scope = reader->loops.at[scoped.loop - 1];
    }
  set_definitions (nest->body);
  fill_alias_table (reader, nest);
  return nest;
}

struct ir_nest *
nest_read (const char *file, const char *text)
{
  struct reader *reader = NEW (struct reader);
  reader->operands.scanner = &reader->scanner;
  if (setjmp (reader->scanner.on_error))
    return nullptr;
  scan_start (&reader->scanner, file, text);
  return read_nest (reader);
}
