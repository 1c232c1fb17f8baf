/* Liveness on structured code.

   No iteration to a fixed point is needed: what is live at the top of a loop
   is what its body exposes, and what is live after it.  So one pass collects
   each body's exposed variables, and a second hands liveness inward.  */

#include "passes/canon/liveness.h"

struct var_set
var_set_new (const struct region *region)
{
  int n_words = region->vars.n / 64 + 1;
  return (struct var_set){ n_words, NEW_ARRAY (uint64_t, n_words) };
}

bool
var_set_has (struct var_set set, const struct ir_var *var)
{
  return var->index / 64 < set.n_words
         && set.words[var->index / 64] >> var->index % 64 & 1;
}

void
var_set_add (struct var_set set, const struct ir_var *var)
{
  set.words[var->index / 64] |= UINT64_C (1) << var->index % 64;
}

static void
var_set_remove (struct var_set set, const struct ir_var *var)
{
  set.words[var->index / 64] &= ~(UINT64_C (1) << var->index % 64);
}

void
var_set_unite (struct var_set set, struct var_set more)
{
  for (int i = 0; i < set.n_words; i++)
    set.words[i] |= more.words[i];
}

struct ir_var *
var_set_next (const struct region *region, struct var_set set, int from)
{
  for (int word = from / 64; word < set.n_words; word++)
    {
      uint64_t bits
          = set.words[word]
            & (word == from / 64 ? ~UINT64_C (0) << from % 64 : ~UINT64_C (0));
      if (bits)
        return region->vars.at[64 * word + __builtin_ctzll (bits)];
    }
  return nullptr;
}

struct pass
{
  struct region *region;
  bool inward; /* The second pass.  */
  liveness_fn *visit;
  void *data;
};

static struct var_set
copy_of (const struct pass *pass, struct var_set set)
{
  struct var_set copy = var_set_new (pass->region);
  var_set_unite (copy, set);
  return copy;
}

static bool
add_read (struct ir_expr *expr, void *set)
{
  if (expr->op == IR_VAR && !expr->var->invariant)
    var_set_add (*(struct var_set *)set, expr->var);
  return false;
}

void
var_set_add_reads (struct var_set set, struct ir_stmt *stmt)
{
  ir_any_in_stmt (stmt, add_read, &set);
}

static void flow_back (const struct pass *pass, ir_block block,
                       struct var_set live, struct flow *loop);

static void
flow_through_loop (const struct pass *pass, struct ir_stmt *stmt,
                   struct var_set live, struct flow *outer)
{
  if (!pass->inward)
    {
      stmt->flow = NEW (struct flow);
      *stmt->flow = (struct flow){ var_set_new (pass->region),
                                   var_set_new (pass->region),
                                   var_set_new (pass->region) };
      flow_back (pass, stmt->body, stmt->flow->exposed, stmt->flow);
      if (outer)
        var_set_unite (outer->assigned, stmt->flow->assigned);
    }
  else
    var_set_unite (stmt->flow->after, live);
  var_set_unite (live, stmt->flow->exposed);
  if (pass->inward)
    flow_back (pass, stmt->body, copy_of (pass, live), stmt->flow);
}

/* Turn LIVE from what is live after BLOCK into what is live before it.  */
static void
flow_back (const struct pass *pass, ir_block block, struct var_set live,
           struct flow *loop)
{
  for (int i = block.n; i-- > 0;)
    {
      struct ir_stmt *stmt = block.at[i];
      if (stmt->kind == IR_LOOP)
        flow_through_loop (pass, stmt, live, loop);
      else if (stmt->kind == IR_BREAK && loop)
        for (int word = 0; word < live.n_words; word++)
          live.words[word] = loop->after.words[word];
      else if (stmt->kind == IR_IF)
        {
          struct var_set otherwise = copy_of (pass, live);
          flow_back (pass, stmt->body, live, loop);
          flow_back (pass, stmt->otherwise, otherwise, loop);
          var_set_unite (live, otherwise);
        }
      if (stmt->var && !stmt->var->invariant)
        {
          if (pass->inward && pass->visit && stmt->kind != IR_LOOP)
            pass->visit (stmt, live, pass->data);
          var_set_remove (live, stmt->var);
          if (loop)
            var_set_add (loop->assigned, stmt->var);
        }
      var_set_add_reads (live, stmt);
    }
}

void
liveness_compute (struct region *region, liveness_fn *visit, void *data)
{
  struct pass pass = { region, false, visit, data };
  flow_back (&pass, region->body, var_set_new (region), nullptr);

  struct var_set live = var_set_new (region);
  FOR_EACH (output, region->outputs)
    var_set_add (live, output->var);
  pass.inward = true;
  flow_back (&pass, region->body, live, nullptr);
}

bool
flow_carries (const struct flow *flow, const struct ir_var *var)
{
  return var_set_has (flow->exposed, var) && var_set_has (flow->assigned, var);
}

ir_vars
lasting_scalars (const struct region *region, const struct flow *flow)
{
  ir_vars vars = {};
  FOR_EACH (var, region->vars)
    if (var_set_has (flow->assigned, var)
        && (var_set_has (flow->exposed, var)
            || var_set_has (flow->after, var)))
      PUSH (vars, var);
  return vars;
}
