/* Bring a region from SSA form back to statements like the user's.

   A temporary that is used once moves into its use.  Variables that are copied
   to each other are merged unless their lives overlap, as in Chaitin's
   register coalescing, so that a sum which passed through several PHIs is
   again "sum = sum + x".  */

#include "passes/canon/liveness.h"

/* Keeps the recursion over one tree shallow.  */
enum
{
  MAX_TREE_SIZE = 4000
};

static void
prune (struct region *region)
{
  struct ir_map needed = {};
  FOR_EACH (output, region->outputs)
    ir_bind (&needed, output->var, ir_read (output->var));
  prune_dead_code (&region->body, &needed);
}

/* In SSA form only a loop's own PHIs pass from one iteration to the next.
   Liveness cannot see that where a flag steers control, so say it.  */
static void
seal_loops (struct region *region)
{
  liveness_compute (region, nullptr, nullptr);
  FOR_EACH_STMT (stmt, region->body)
    if (stmt->kind == IR_LOOP)
      {
        ir_block body = {};
        for (struct ir_var *var = nullptr;
             (var = var_set_next (region, stmt->flow->exposed,
                                  var ? var->index + 1 : 0));)
          if (var_set_has (stmt->flow->assigned, var)
              && var->carried_by != stmt->loop)
            ir_add_assign (&body, var,
                           ir_node (IR_UNDEFINED, var->type, 0, nullptr));
        ir_add_block (&body, stmt->body);
        stmt->body = body;
      }
}

struct forwarder
{
  int *reads, *writes; /* By index.  */
  ir_block pending;    /* Assignments that can still move down.  */
  struct ir_stmt *user;
};

static bool
count_read (struct ir_expr *expr, void *data)
{
  if (expr->op == IR_VAR)
    ((struct forwarder *)data)->reads[expr->var->index]++;
  return false;
}

static struct ir_expr *
take_pending (struct ir_expr *expr, void *data)
{
  struct forwarder *forwarder = data;
  if (expr->op == IR_VAR)
    FOR_EACH (stmt, forwarder->pending)
      if (stmt->var == expr->var)
        {
          if (stmt->position.file
              && ir_is_var (forwarder->user->value, expr->var)
              && forwarder->user->kind == IR_ASSIGN)
            forwarder->user->position = stmt->position;
          struct ir_expr *value = stmt->value;
          stmt->var = nullptr;
          stmt->value = ir_number (0);
          return value;
        }
  return expr;
}

/* Would VALUE be different after STMT?  */
static bool
disturbs (struct ir_stmt *stmt, struct ir_expr *value)
{
  if (stmt->kind == IR_LOOP || stmt->kind == IR_EFFECT
      || stmt->kind == IR_BREAK
      || (value->has_load
          && (stmt->kind == IR_STORE
              || (stmt->value && expr_has_effect (stmt->value))))
      || (stmt->var && ir_mentions (value, stmt->var)))
    return true;
  FOR_EACH (inner, stmt->body)
    if (disturbs (inner, value))
      return true;
  FOR_EACH (inner, stmt->otherwise)
    if (disturbs (inner, value))
      return true;
  return false;
}

static void
forward_block (struct forwarder forwarder, ir_block block)
{
  forwarder.pending = (ir_block){};
  FOR_EACH (stmt, block)
    {
      forwarder.user = stmt;
      if (!stmt->steady
          && (stmt->kind == IR_ASSIGN || stmt->kind == IR_STORE
              || stmt->kind == IR_IF))
        ir_rewrite_stmt (stmt, take_pending, &forwarder);
      forward_block (forwarder, stmt->body);
      forward_block (forwarder, stmt->otherwise);

      int n = 0;
      FOR_EACH (pending, forwarder.pending)
        if (pending->var && !disturbs (stmt, pending->value))
          forwarder.pending.at[n++] = pending;
      forwarder.pending.n = n;
      if (stmt->kind == IR_ASSIGN && stmt->var && !stmt->steady
          && forwarder.reads[stmt->var->index] == 1
          && forwarder.writes[stmt->var->index] == 1
          && stmt->value->size < MAX_TREE_SIZE
          && !expr_has_effect (stmt->value))
        PUSH (forwarder.pending, stmt);
    }
}

static void
build_trees (struct region *region)
{
  struct forwarder forwarder = { .reads = NEW_ARRAY (int, region->vars.n),
                                 .writes = NEW_ARRAY (int, region->vars.n) };
  ir_any_in_block (region->body, count_read, &forwarder);
  FOR_EACH (output, region->outputs)
    forwarder.reads[output->var->index] += 2;
  FOR_EACH_STMT (stmt, region->body)
    if (stmt->var)
      forwarder.writes[stmt->var->index]++;
  forward_block (forwarder, region->body);
  prune (region);
}

struct coalescer
{
  struct region *region;
  struct var_set *conflicts; /* By index; made when first needed.  */
  struct ir_var **merged;    /* By index: the variable that took its place.  */
  struct ir_var *target;
};

static struct var_set
conflicts_of (struct coalescer *coalescer, const struct ir_var *var)
{
  if (!coalescer->conflicts[var->index].words)
    coalescer->conflicts[var->index] = var_set_new (coalescer->region);
  return coalescer->conflicts[var->index];
}

static void
note_conflicts (struct ir_stmt *stmt, struct var_set live, void *data)
{
  struct coalescer *coalescer = data;
  for (struct ir_var *var = nullptr;
       (var
        = var_set_next (coalescer->region, live, var ? var->index + 1 : 0));)
    if (var != stmt->var
        && !(stmt->kind == IR_ASSIGN && ir_is_var (stmt->value, var)))
      {
        var_set_add (conflicts_of (coalescer, var), stmt->var);
        var_set_add (conflicts_of (coalescer, stmt->var), var);
      }
}

static struct ir_var *
leader (const struct coalescer *coalescer, struct ir_var *var)
{
  while (coalescer->merged[var->index])
    var = coalescer->merged[var->index];
  return var;
}

static void
try_merge (struct coalescer *coalescer, struct ir_var *a, struct ir_var *b)
{
  a = leader (coalescer, a);
  b = leader (coalescer, b);
  /* Counters are the variables without an origin.  */
  if (a == b || a->type != b->type || a->invariant || b->invariant
      || !a->origin || !b->origin)
    return;
  struct var_set conflicts = conflicts_of (coalescer, b);
  for (struct ir_var *var = nullptr;
       (var = var_set_next (coalescer->region, conflicts,
                            var ? var->index + 1 : 0));)
    if (leader (coalescer, var) == a)
      return;
  var_set_unite (conflicts_of (coalescer, a), conflicts);
  coalescer->merged[b->index] = a;
  if (!a->name)
    {
      a->name = b->name;
      a->declared = b->declared;
    }
}

static bool
merge_namesake (struct ir_expr *expr, void *data)
{
  struct coalescer *coalescer = data;
  if (expr->op == IR_VAR && expr->var->name
      && expr->var->name == coalescer->target->name)
    try_merge (coalescer, coalescer->target, expr->var);
  return false;
}

static void
coalesce (struct region *region)
{
  struct coalescer coalescer
      = { .region = region,
          .conflicts = NEW_ARRAY (struct var_set, region->vars.n),
          .merged = NEW_ARRAY (struct ir_var *, region->vars.n) };
  liveness_compute (region, note_conflicts, &coalescer);
  /* The copies of one variable come first, or "best = x" would claim x.  */
  for (int any = 0; any <= 1; any++)
    FOR_EACH_STMT (stmt, region->body)
      if (stmt->kind == IR_ASSIGN && stmt->var && stmt->value->op == IR_VAR
          && (any || stmt->var->carried_by || stmt->value->var->carried_by))
        try_merge (&coalescer, stmt->var, stmt->value->var);
  FOR_EACH_STMT (stmt, region->body)
    if (stmt->kind == IR_ASSIGN && stmt->var && !stmt->steady)
      {
        coalescer.target = stmt->var;
        ir_any (stmt->value, merge_namesake, &coalescer);
      }

  struct ir_map renamed = {};
  FOR_EACH (var, region->vars)
    if (coalescer.merged[var->index])
      ir_bind (&renamed, var, ir_read (leader (&coalescer, var)));
  ir_substitute_block (region->body, &renamed);
  FOR_EACH (output, region->outputs)
    output->var = leader (&coalescer, output->var);
  prune (region);
}

/* Give each update one shape: "if (c) x = y", never "x = c ? y : x", and
   never with the work in the else branch alone.  */
static void
normalize_updates (ir_block block)
{
  FOR_EACH (stmt, block)
    {
      struct ir_expr *value = stmt->value;
      if (stmt->kind == IR_ASSIGN && stmt->var && value->op == IR_SELECT
          && !value->args[1]->pinned && !value->args[2]->pinned
          && (ir_is_var (value->args[1], stmt->var)
              || ir_is_var (value->args[2], stmt->var)))
        {
          bool keeps_if_true = ir_is_var (value->args[1], stmt->var);
          ir_add_assign (keeps_if_true ? &stmt->otherwise : &stmt->body,
                         stmt->var, value->args[1 + keeps_if_true])
              ->position = stmt->position;
          stmt->kind = IR_IF;
          stmt->var = nullptr;
          stmt->value = value->args[0];
        }
      if (stmt->kind == IR_IF && !stmt->body.n)
        {
          stmt->value = ir_unary (IR_NOT, stmt->value);
          stmt->body = stmt->otherwise;
          stmt->otherwise = (ir_block){};
        }
      normalize_updates (stmt->body);
      normalize_updates (stmt->otherwise);
    }
}

void
region_simplify (struct region *region)
{
  prune (region);
  seal_loops (region);
  build_trees (region);
  coalesce (region);
  build_trees (region);
  normalize_updates (region->body);
  liveness_compute (region, nullptr, nullptr);
}
