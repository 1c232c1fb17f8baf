/* Folding keeps an expression's type, and its value wherever that is defined.

   A random tree is put together by hand, and built again by the constructors
   of passes/ir/expr.c.  Both are evaluated on values that favour the ends of
   each type.  */

#include "testsuite/doall.passes/evaluate.h"
#include "testsuite/doall.passes/property.h"

enum
{
  N_PLAIN_TYPES = 12,
  N_TYPES = N_PLAIN_TYPES + 4,
  VARS_PER_TYPE = 2,
  N_VARS = N_TYPES * VARS_PER_TYPE,
  TRIALS = 8
};

/* The type of a bit-field, which the plugin would give a handle.  */
static struct ir_datatype fields[]
    = { { .kind = IR_INT, .bits = 5, .bytes = 1, .wraps = true },
        { .kind = IR_INT, .bits = 40, .bytes = 8, .is_signed = true } };

static const struct ir_datatype *types[N_TYPES];
static struct ir_var *vars[N_VARS];

static void
make_vars (void)
{
  for (int i = 0; i < N_PLAIN_TYPES; i++)
    types[i] = ir_int_type (8 << i / 3, i % 3 > 0, i % 3 == 2);
  for (int i = 0; i < LENGTH (fields); i++)
    types[N_PLAIN_TYPES + i] = fields[i].handle = &fields[i];
  types[N_TYPES - 2] = ir_bool;
  types[N_TYPES - 1] = ir_pointer;
  for (int i = 0; i < N_VARS; i++)
    vars[i] = ir_new_var (types[i / VARS_PER_TYPE], "x");
}

/* Words and truth values have the most rules.  */
static const struct ir_datatype *
random_type (void)
{
  return one_in (4) ? ir_word : one_in (6) ? ir_bool : RANDOM_ITEM (types);
}

static wide
random_value (const struct ir_datatype *type)
{
  wide centres[] = { 0,
                     0,
                     0,
                     type_least (type),
                     type_most (type),
                     type_most (type) / 2,
                     random_bits () };
  wide centre = RANDOM_ITEM (centres);
  return wrap_to (type, centre + random_between (-2, 3));
}

static struct ir_expr *
random_const (const struct ir_datatype *type)
{
  return ir_const (type, (int64_t)random_value (type));
}

static struct ir_expr *
random_leaf (const struct ir_datatype *type)
{
  int first = 0;
  while (vars[first]->type != type)
    first++;
  return one_in (2) ? random_const (type) : ir_read (vars[first + one_in (4)]);
}

static struct ir_expr *
unfolded (enum ir_op op, const struct ir_datatype *type, struct ir_expr *a,
          struct ir_expr *b, struct ir_expr *c)
{
  struct ir_expr *expr = NEW (struct ir_expr);
  *expr = (struct ir_expr){ .op = op,
                            .type = type,
                            .n_args = 1 + (b != nullptr) + (c != nullptr),
                            .args = NEW_ARRAY (struct ir_expr *, 3) };
  expr->args[0] = a;
  expr->args[1] = b;
  expr->args[2] = c;
  return expr;
}

static enum ir_op
random_op (const struct ir_datatype *type)
{
  static const enum ir_op on_addresses[]
      = { IR_ADD, IR_MIN, IR_MAX, IR_SELECT, IR_CONVERT };
  static const enum ir_op favoured[]
      = { IR_ADD, IR_SUB, IR_MIN, IR_MAX, IR_NOT, IR_CONVERT, IR_NARROW };
  if (type == ir_pointer)
    return RANDOM_ITEM (on_addresses);
  if (type == ir_bool && one_in (3))
    return random_between (IR_EQ, IR_GE);
  enum ir_op op = one_in (2) ? RANDOM_ITEM (favoured)
                             : (enum ir_op)random_between (IR_ADD, IR_NARROW);
  return ir_is_comparison (op) && type != ir_bool ? IR_CONVERT : op;
}

static struct ir_expr *
random_tree (const struct ir_datatype *type, int depth)
{
  if (depth == 0 || one_in (6))
    return random_leaf (type);
  enum ir_op op = random_op (type);
  bool converts = op == IR_CONVERT || op == IR_NARROW;
  struct ir_expr *a = random_tree (
      converts || ir_is_comparison (op) ? random_type () : type, depth - 1);
  if (converts || op == IR_NEG || op == IR_ABS || op == IR_NOT)
    return unfolded (op, type, a, nullptr, nullptr);
  const struct ir_datatype *second
      = type == ir_pointer && op == IR_ADD ? ir_word : a->type;
  struct ir_expr *b
      = one_in (3) ? random_const (second) : random_tree (second, depth - 1);
  if (op == IR_SELECT)
    return unfolded (op, type, random_tree (ir_bool, depth - 1), a, b);
  return unfolded (op, type, a, b, nullptr);
}

static struct ir_expr *
fold (struct ir_expr *tree)
{
  struct ir_expr *args[3];
  for (int i = 0; i < tree->n_args; i++)
    args[i] = fold (tree->args[i]);
  return tree->n_args ? ir_with_args (tree, args) : tree;
}

static void
show_vars (const struct ir_expr *expr, const wide *values)
{
  if (expr->op == IR_VAR)
    show_value ("where", expr, values);
  for (int i = 0; i < expr->n_args; i++)
    show_vars (expr->args[i], values);
}

enum verdict
try_case (void)
{
  make_vars ();
  const struct ir_datatype *type = random_type ();
  struct ir_expr *tree = random_tree (type, random_between (1, 4));
  struct ir_expr *folded = fold (tree);
  enum verdict verdict = CASE_IDLE;
  for (int trial = 0; trial < TRIALS; trial++)
    {
      wide values[N_VARS];
      for (int i = 0; i < N_VARS; i++)
        values[vars[i]->id] = random_value (vars[i]->type);
      wide wanted = evaluate (tree, values);
      if (wanted == UNDEFINED_VALUE)
        continue;
      verdict = CASE_HOLDS;
      if (folded->type == type && evaluate (folded, values) == wanted)
        continue;
      show_value ("written", tree, values);
      show_value ("folded", folded, values);
      show_vars (tree, values);
      return CASE_FAILS;
    }
  return verdict;
}
