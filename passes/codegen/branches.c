/* Branches and loops that depend on data, in lanes.

   An arm runs if any lane takes it, and its results count in those lanes
   alone.  A loop runs until every lane has left it, for several vectors at
   once, since each iteration waits for the one before.  */

#include "passes/codegen/lanes.h"

enum
{
  MAX_ABREAST = 4,
  WORTH_SKIPPING = 16
};

/* Vectors that go through a statement together.  */
struct rank
{
  int n;
  struct spot spots[MAX_ABREAST];
  /* The lanes that have not left the loop around, if there is one.  */
  struct ir_var *running[MAX_ABREAST];
};

static void
move_into (struct rank *rank, ir_block *out)
{
  for (int i = 0; i < rank->n; i++)
    rank->spots[i].out = out;
}

/* Append a branch on whether any lane of RANK runs, or else is IDLE.  */
static struct ir_stmt *
if_any (const struct rank *rank, bool idle)
{
  struct ir_expr *any = nullptr;
  for (int i = 0; i < rank->n; i++)
    {
      struct ir_expr *mask = rank->spots[i].mask;
      mask = idle ? ir_unary (IR_NOT, mask) : mask;
      any = any ? ir_binary (IR_OR, any, mask) : mask;
    }
  return ir_add_if (rank->spots[0].out, ir_node (IR_ANY, ir_bool, 1, &any));
}

static void
narrow (struct spot *spot, struct ir_expr *mask)
{
  spot->mask = ir_hold (
      spot->out, spot->mask ? ir_binary (IR_AND, spot->mask, mask) : mask);
}

struct arm
{
  const struct spot *spot;
  bool needs_a_lane, gathers;
  int cost;
};

static bool
weigh (struct ir_expr *expr, void *data)
{
  struct arm *arm = data;
  bool unsure = expr->op == IR_LOAD && !ref_is_sure (expr->access->ref);
  bool uniform = expr->pinned && is_uniform (arm->spot, expr);
  arm->needs_a_lane |= uniform && (unsure || expr->op != IR_LOAD);
  arm->gathers |= unsure && !uniform;
  arm->cost += !expr->pinned                               ? 0
               : expr->op == IR_DIV || expr->op == IR_CALL ? 8
                                                           : 1;
  return false;
}

static void masked_block (struct rank rank, ir_block block);

static void
masked_arm (struct rank rank, ir_block block, struct ir_var **taken,
            bool wanted)
{
  if (!block.n)
    return;
  for (int i = 0; i < rank.n; i++)
    narrow (&rank.spots[i], wanted ? ir_read (taken[i])
                                   : ir_unary (IR_NOT, ir_read (taken[i])));
  struct arm arm = { rank.spots, false, false, 0 };
  ir_any_in_block (block, weigh, &arm);
  if (arm.gathers && rank.n == 1)
    {
      /* "j != i" nearly always holds in every lane.  */
      struct ir_stmt *some_idle = if_any (&rank, true);
      struct rank full = rank;
      full.spots[0].mask = nullptr;
      move_into (&full, &some_idle->otherwise);
      masked_block (full, block);
      move_into (&rank, &some_idle->body);
    }
  if (arm.needs_a_lane || ir_has_kind (block, IR_LOOP)
      || (arm.cost >= WORTH_SKIPPING && !rank.running[0]))
    move_into (&rank, &if_any (&rank, false)->body);
  masked_block (rank, block);
}

static void
masked_store (const struct spot *spot, struct ir_stmt *store,
              struct ir_expr *value)
{
  value = ir_let (spot->out, value);
  for (int lane = 0; lane < value->type->lanes; lane++)
    {
      struct ir_expr *runs
          = spot->mask ? ir_with_const (IR_NE, lane_of (spot->mask, lane), 0)
                       : ir_const (ir_bool, true);
      ir_add_store (&ir_add_if (spot->out, runs)->body, store->access,
                    scalar_at (*spot, store->address, lane),
                    lane_of (value, lane));
    }
}

static void
masked_assignment (const struct spot *spot, struct ir_stmt *stmt,
                   struct ir_expr *source)
{
  struct ir_expr *value = vector_at (spot, source);
  struct wide *target = find_wide (spot->lanes, stmt->var,
                                   stmt->var ? nullptr : stmt->access->ref);
  if (!target)
    {
      masked_store (spot, stmt, value);
      return;
    }
  struct ir_var *part = part_of (spot, target);
  ir_add_assign (spot->out, part,
                 spot->mask ? blend (spot, spot->mask, value, ir_read (part))
                            : value)
      ->position = stmt->position;
}

static void
masked_loop (struct rank rank, struct ir_stmt *loop)
{
  for (int i = 0; i < rank.n; i++)
    {
      struct spot *spot = &rank.spots[i];
      masked_assignment (spot, loop, loop->from);
      rank.running[i]
          = ir_hold (spot->out,
                     spot->mask ? spot->mask
                                : vector_at (spot, ir_const (ir_bool, true)))
                ->var;
      spot->mask = ir_read (rank.running[i]);
    }
  move_into (&rank,
             &ir_add_loop (rank.spots[0].out, ir_new_var (ir_word, nullptr),
                           ir_number (0), nullptr, 1)
                  ->body);
  masked_block (rank, loop->body);
  for (int i = 0; i < rank.n; i++)
    masked_assignment (&rank.spots[i], loop,
                       ir_with_const (IR_ADD, ir_read (loop->var), 1));
}

/* Leaves in RANK the lanes that go on.  */
static void
masked_branch (struct rank *rank, struct ir_stmt *branch)
{
  struct ir_var *taken[MAX_ABREAST];
  for (int i = 0; i < rank->n; i++)
    taken[i] = ir_hold (rank->spots[i].out,
                        vector_at (&rank->spots[i], branch->value))
                   ->var;
  masked_arm (*rank, branch->body, taken, true);
  masked_arm (*rank, branch->otherwise, taken, false);
  if (!rank->running[0] || !ir_has_kind (ir_only (branch), IR_BREAK))
    return;
  if (ir_is_var (rank->spots[0].mask, rank->running[0]))
    {
      ir_add_stmt (&if_any (rank, false)->otherwise, IR_BREAK);
      return;
    }
  for (int i = 0; i < rank->n; i++)
    narrow (&rank->spots[i], ir_read (rank->running[i]));
  move_into (rank, &if_any (rank, false)->body);
}

static void
masked_block (struct rank rank, ir_block block)
{
  FOR_EACH (stmt, block)
    if (stmt->kind == IR_IF)
      masked_branch (&rank, stmt);
    else if (stmt->kind == IR_LOOP)
      masked_loop (rank, stmt);
    else
      for (int i = 0; i < rank.n; i++)
        if (stmt->kind == IR_BREAK)
          ir_add_assign (rank.spots[i].out, rank.running[i],
                         ir_binary (IR_AND, ir_read (rank.running[i]),
                                    ir_unary (IR_NOT, rank.spots[i].mask)));
        else
          masked_assignment (&rank.spots[i], stmt, stmt->value);
}

void
masked_statement (struct spot spot, struct ir_stmt *stmt)
{
  const struct blocking *shape = spot.lanes->band->blocking;
  int abreast = ir_has_kind (ir_only (stmt), IR_LOOP) ? shape->vectors : 1;
  struct rank rank = {};
  while (next_spot (&spot, shape->copies))
    {
      rank.spots[rank.n++] = spot;
      if (rank.n < abreast)
        continue;
      masked_block (rank, ir_only (stmt));
      rank.n = 0;
    }
}
