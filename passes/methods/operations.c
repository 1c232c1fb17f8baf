/* Take the body of an innermost loop apart into single operations.

   Each load, store and arithmetic operation becomes a node with a variable of
   its own, and each branch a guard on the nodes in it.  That is node splitting
   and renaming done everywhere: a cycle through a WAR or WAW arc remains only
   if a value really flows around it.  See Allen and Kennedy, Optimizing
   Compilers for Modern Architectures, chapters 5 and 7.  */

#include "passes/methods/lockstep.h"

enum
{
  MAX_OPERATIONS = 240
};

struct splitter
{
  struct sweeps *sweeps;
  ir_vars lasting;
  struct ir_map versions;  /* A scalar of the source -> its present value.  */
  struct ir_map producers; /* A variable -> the id of its operation.  */
  struct ir_expr *guard;
  struct ir_position position;
};

static void
add_link (struct sweeps *sweeps, struct operation *from, struct operation *to,
          enum link_kind kind)
{
  struct link *link = NEW (struct link);
  *link = (struct link){ from, to, kind };
  PUSH (sweeps->links, link);
}

/* Link the latest operation to the producer of EXPR.  */
static bool
link_operand (struct ir_expr *expr, void *data)
{
  struct splitter *splitter = data;
  struct sweeps *sweeps = splitter->sweeps;
  struct ir_expr *id = expr->op == IR_VAR
                           ? ir_lookup (&splitter->producers, expr->var)
                           : nullptr;
  if (id)
    add_link (sweeps, sweeps->operations.at[id->value],
              sweeps->operations.at[sweeps->operations.n - 1], LINK_VALUE);
  return false;
}

static struct operation *
add_operation (struct splitter *splitter, struct operation model,
               struct ir_stmt stmt)
{
  struct operation *operation = NEW (struct operation);
  *operation = model;
  operation->id = splitter->sweeps->operations.n;
  operation->stmt = NEW (struct ir_stmt);
  *operation->stmt = stmt;
  operation->stmt->position = splitter->position;
  PUSH (splitter->sweeps->operations, operation);
  ir_any_in_stmt (operation->stmt, link_operand, splitter);
  if (model.guard)
    ir_any (model.guard, link_operand, splitter);
  if (model.otherwise)
    ir_any (model.otherwise, link_operand, splitter);
  if (stmt.var)
    ir_bind (&splitter->producers, stmt.var, ir_number (operation->id));
  return operation;
}

/* The result of a new operation, which is as MODEL and computes VALUE.  */
static struct ir_expr *
add_result (struct splitter *splitter, struct operation model,
            struct ir_expr *value)
{
  struct ir_var *var = ir_new_var (value->type, nullptr);
  add_operation (
      splitter, model,
      (struct ir_stmt){ .kind = IR_ASSIGN, .var = var, .value = value });
  return ir_read (var);
}

static bool
is_lasting (const struct splitter *splitter, const struct ir_var *var)
{
  FOR_EACH (lasting, splitter->lasting)
    if (lasting == var)
      return true;
  return false;
}

static struct ir_expr *
version_of (struct splitter *splitter, struct ir_var *var)
{
  if (!ir_lookup (&splitter->versions, var) && is_lasting (splitter, var))
    ir_bind (&splitter->versions, var,
             add_result (splitter,
                         (struct operation){ .kind = OPERATION_INHERIT,
                                             .scalar = var },
                         ir_read (var)));
  struct ir_expr *version = ir_lookup (&splitter->versions, var);
  if (version)
    return version;
  return var_set_has (splitter->sweeps->subject->loop->flow->assigned, var)
                 && var != splitter->sweeps->subject->loop->var
             ? ir_node (IR_UNDEFINED, var->type, 0, nullptr)
             : ir_read (var);
}

static bool
is_produced (struct ir_expr *expr, void *splitter)
{
  return expr->op == IR_VAR
         && ir_lookup (&((struct splitter *)splitter)->producers, expr->var);
}

/* EXPR without loads or operations on data.  A product stays with the sum that
   uses it, if IN_SUM, so that GCC fuses them as it would have.  */
static struct ir_expr *
split (struct splitter *splitter, struct ir_expr *expr, bool in_sum)
{
  if (expr->op == IR_VAR)
    return version_of (splitter, expr->var);
  if (expr->n_args == 0 && !expr->pinned)
    return expr;
  bool is_float = expr->type->kind == IR_FLOAT,
       sums = is_float
              && (expr->op == IR_ADD || expr->op == IR_SUB
                  || (in_sum && expr->op == IR_NEG));
  struct ir_expr **args = NEW_ARRAY (struct ir_expr *, expr->n_args);
  for (int i = 0; i < expr->n_args; i++)
    args[i] = split (splitter, expr->args[i], sums);
  bool stays = in_sum && (expr->op == IR_MUL || expr->op == IR_NEG);
  expr = ir_with_args (expr, args);
  if (stays || expr->op == IR_VAR
      || (!expr->pinned && !ir_any (expr, is_produced, splitter)))
    return expr;
  bool loads = expr->op == IR_LOAD;
  return add_result (
      splitter,
      (struct operation){ .kind = loads ? OPERATION_LOAD : OPERATION_VALUE,
                          .guard = splitter->guard,
                          .ref = loads ? expr->access->ref : nullptr },
      expr);
}

/* VALUE where the guard holds, and OTHERWISE elsewhere.  */
static struct ir_expr *
merge (struct splitter *splitter, struct ir_expr *value,
       struct ir_expr *otherwise)
{
  if (!splitter->guard || otherwise->op == IR_UNDEFINED)
    return value;
  return add_result (
      splitter,
      (struct operation){ .guard = splitter->guard, .otherwise = otherwise },
      value);
}

static void split_block (struct splitter *splitter, ir_block block);

static void
split_branch (struct splitter *splitter, struct ir_stmt *branch)
{
  struct ir_expr *outer = splitter->guard, *never = ir_const (ir_bool, false);
  struct ir_expr *test = split (splitter, branch->value, false);
  for (int arm = 0; arm < 1 + (branch->otherwise.n > 0); arm++)
    {
      splitter->guard
          = merge (splitter, arm ? ir_unary (IR_NOT, test) : test, never);
      split_block (splitter, arm ? branch->otherwise : branch->body);
      splitter->guard = outer;
    }
}

static void
split_block (struct splitter *splitter, ir_block block)
{
  FOR_EACH (stmt, block)
    {
      splitter->position = stmt->position;
      if (stmt->kind == IR_IF)
        {
          split_branch (splitter, stmt);
          continue;
        }
      struct ir_stmt copy = *stmt;
      copy.value = split (splitter, stmt->value, false);
      if (stmt->kind == IR_STORE)
        {
          copy.address = split (splitter, stmt->address, false);
          add_operation (splitter,
                         (struct operation){ .kind = OPERATION_STORE,
                                             .guard = splitter->guard,
                                             .ref = stmt->access->ref },
                         copy);
        }
      else if (stmt->var)
        ir_bind (&splitter->versions, stmt->var,
                 splitter->guard ? merge (splitter, copy.value,
                                          version_of (splitter, stmt->var))
                                 : copy.value);
    }
}

static void
bequeath (struct splitter *splitter)
{
  struct sweeps *sweeps = splitter->sweeps;
  FOR_EACH (var, splitter->lasting)
    {
      struct operation *last = add_operation (
          splitter,
          (struct operation){ .kind = OPERATION_BEQUEATH, .scalar = var },
          (struct ir_stmt){ .kind = IR_ASSIGN,
                            .value = version_of (splitter, var) });
      FOR_EACH (first, sweeps->operations)
        if (first->kind == OPERATION_INHERIT && first->scalar == var)
          add_link (sweeps, last, first, LINK_CARRIED);
    }
}

static void
link_arc (struct sweeps *sweeps, const struct arc *arc)
{
  bool steady
      = arc->kind == ARC_WAR && arc->from->array == arc->to->array
        && poly_is_const (poly_add (arc->from->offset, -1, arc->to->offset));
  enum link_kind kind
      = !steady && arc_is_carried (arc, 1) ? LINK_CARRIED : LINK_ORDER;
  FOR_EACH (from, sweeps->operations)
    if (from->ref == arc->from)
      FOR_EACH (to, sweeps->operations)
        if (to->ref == arc->to)
          add_link (sweeps, from, to, kind);
}

static bool
is_unfit (struct ir_expr *expr, void *count)
{
  *(int *)count
      += expr->n_args && expr->type != ir_pointer && expr->type != ir_word;
  return expr->type->kind == IR_BYTES || *(int *)count > MAX_OPERATIONS
         || (expr->op == IR_CALL && expr->callee->writes);
}

struct sweeps *
sweeps_new (const struct subject *subject)
{
  ir_block body = subject->loop->body;
  if (ir_has_kind (body, IR_LOOP) || ir_has_kind (body, IR_BREAK)
      || ir_any_in_block (body, is_unfit, &(int){}))
    return nullptr;
  FOR_EACH (copy, subject->carried->copies)
    if (copy->kind == COPY_SCOPED)
      return nullptr;
  struct sweeps *sweeps = NEW (struct sweeps);
  sweeps->subject = subject;
  struct splitter splitter
      = { .sweeps = sweeps,
          .lasting
          = lasting_scalars (subject->model->region, subject->loop->flow) };
  split_block (&splitter, body);
  bequeath (&splitter);
  FOR_EACH (arc, subject->plan->planner.arcs)
    if (arc->common)
      link_arc (sweeps, arc);
  return sweeps;
}
