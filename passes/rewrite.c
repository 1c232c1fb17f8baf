/* Choose the loops of a nest that are rewritten.

   The search goes from the outside in: a run of neighbouring loops is taken
   together if that lets them be fused, a loop is taken whole if it can be, and
   otherwise its body is tried.  */

#include "passes/methods/methods.h"
#include "passes/session.h"

enum
{
  MAX_FUSED_LOOPS = 6,
  /* Each program costs GCC as much as a few small functions.  Past the first
     limit, a function's single loops are left alone, and then all.  */
  MAX_PROGRAMS_FOR_LOOPS = 64,
  MAX_PROGRAMS = 128
};

static const char over_budget[] = "modelling it ran out of its budget";

static struct plan *
make_plan (struct session *session, ir_block source,
           enum model_purpose purpose, struct region *fresh)
{
  struct model *model = model_build (session->nest, source, purpose, fresh);
  if (!model)
    return nullptr;
  session_dump (session, "region", model->region->body);
  return plan_region (model, session->options);
}

static bool
uses (const struct plan *plan, enum method method)
{
  return plan && plan->methods & METHOD_BIT (method);
}

enum tile_rank
{
  NO_TILE,
  RAGGED_TILE, /* Few of its cells can use it.  */
  TILE_OF_LANES,
  TILE_OF_ROWS
};

static enum tile_rank
best_register_tile (plan_list nodes)
{
  enum tile_rank best = NO_TILE;
  FOR_EACH (node, nodes)
    {
      enum tile_rank rank = best_register_tile (node->children);
      best = rank > best ? rank : best;
      FOR_EACH (band, node->bands)
        {
          rank = !band->blocking                ? NO_TILE
                 : band->blocking->is_ragged    ? RAGGED_TILE
                 : band->blocking->copy_dim < 0 ? TILE_OF_LANES
                                                : TILE_OF_ROWS;
          best = rank > best ? rank : best;
        }
    }
  return best;
}

/* A factorization or a triangle may have register tiles only with its scalars
   in memory.  */
static struct plan *
best_plan (struct session *session, ir_block source, int depth,
           struct region *fresh)
{
  struct plan *plan = make_plan (session, source, MODEL_TO_REWRITE, fresh);
  enum tile_rank had = plan ? best_register_tile (plan->nodes) : NO_TILE;
  if (had == TILE_OF_ROWS || (depth < 3 && had != RAGGED_TILE))
    return plan;
  struct plan *tiled = make_plan (session, source, MODEL_TO_TILE, nullptr);
  bool better = tiled && best_register_tile (tiled->nodes) > had;
  plan_free (better ? plan : tiled);
  return better ? tiled : plan;
}

static int
loop_depth (ir_block block)
{
  int depth = 0;
  FOR_EACH (stmt, block)
    {
      int inner = stmt->kind == IR_LOOP ? loop_depth (stmt->body) + 1 : 0;
      depth = inner > depth ? inner : depth;
    }
  return depth;
}

/* Returns whether SOURCE gets a program.  The report tells of the last call
   for it that succeeds, or else of the first, which has a FRESH region.  */
static bool
make_program (struct session *session, ir_block source, struct region *fresh)
{
  struct plan *plan = best_plan (session, source, loop_depth (source), fresh);
  bool wanted
      = plan && plan->nodes.n && (source.n == 1 || uses (plan, METHOD_FUSION));
  struct rewrite chosen = {};
  struct program *program
      = plan ? methods_rewrite (plan, wanted, &chosen) : nullptr;
  if (!program && wanted && (program = generate_program (plan)))
    chosen = (struct rewrite){ .methods = plan->methods,
                               .description = plan_describe (plan) };
  if (program)
    {
      struct rewrite *rewrite = NEW_IN (&findings_pool, struct rewrite, 1);
      *rewrite = chosen;
      session_record (session, source, rewrite, nullptr);
      session_outline (session, plan, rewrite);
      PUSH (session->result.programs, program);
      session_dump (session, rewrite->description, (ir_block){});
      for (int i = 0; session->options->dump && i < program->functions.n; i++)
        ir_print_function (session->options->dump, program->functions.at[i]);
    }
  else if (fresh)
    session_record (session, source, nullptr,
                    plan ? plan->refusal : over_budget);
  plan_free (plan);
  return program != nullptr;
}

static bool
is_usually_one (struct ir_expr *expr, void *)
{
  return expr->op == IR_VAR && expr->var->usually_one;
}

static struct region *
first_region (struct session *session, ir_block source)
{
  region_forget_doubts (source);
  return region_build (session->nest, source, true);
}

/* Why SOURCE is not even tried; or null, and then it has a *REGION.  */
static const char *
first_refusal (struct session *session, ir_block source, int depth,
               struct region **region)
{
  if (session->options->n_programs + session->result.programs.n
      >= (depth > 1 ? MAX_PROGRAMS : MAX_PROGRAMS_FOR_LOOPS))
    return "its function has used up its budget of rewritten nests";
  *region = first_region (session, source);
  return *region ? screen_region (*region, session->options) : over_budget;
}

/* A nest over arrays that may have gaps gets a second program, which is tried
   first, for when they have none.  */
static bool
try_rewrite (struct session *session, ir_block source)
{
  int depth = loop_depth (source);
  struct region *region = nullptr;
  const char *refusal = first_refusal (session, source, depth, &region);
  if (refusal)
    session_record (session, source, nullptr, refusal);
  if (refusal || !make_program (session, source, region))
    return false;
  session->nest->contiguous = true;
  if (depth > 1 && ir_any_in_block (source, is_usually_one, nullptr))
    make_program (session, source, nullptr);
  session->nest->contiguous = false;
  return true;
}

static bool
is_off (const struct ir_stmt *stmt)
{
  return stmt->kind == IR_LOOP && stmt->loop->directives & IR_OFF;
}

static bool
is_candidate (struct ir_stmt *stmt)
{
  if (stmt->kind != IR_LOOP || !stmt->loop->replaceable
      || stmt->loop->n_exits != 1)
    return false;
  FOR_EACH_STMT (inner, ir_only (stmt))
    if (is_off (inner) || stmt_effect (inner, stmt->loop))
      return false;
  return true;
}

/* The statements of BLOCK from FIRST to the last loop that might be fused with
   that one.  Deeper nests gain more from tiles of their own, and nothing is
   gained by fusing a small loop.  */
static ir_block
fusion_run (struct session *session, ir_block block, int first)
{
  ir_block run = { block.at + first, 1, 1 };
  int depth = loop_depth (run), loops = 1;
  for (int i = first + 1; i < block.n && !block.at[first]->loop->directives
                          && depth <= 2 && loops < MAX_FUSED_LOOPS;
       i++)
    if (is_candidate (block.at[i]) && !block.at[i]->loop->directives
        && loop_depth (ir_only (block.at[i])) == depth)
      {
        run.n = run.capacity = i - first + 1;
        loops++;
      }
    else if (block.at[i]->kind != IR_STORE
             && !(block.at[i]->kind == IR_ASSIGN && block.at[i]->var
                  && block.at[i]->var->definition))
      break;
  ir_block alone = ir_only (block.at[first]);
  struct region *region = run.n > 1 ? first_region (session, alone) : nullptr;
  return region && region_is_small (region, session->options) ? alone : run;
}

void
rewrite_block (struct session *session, ir_block block)
{
  for (int i = 0, tried = 0; i < block.n; i++)
    {
      struct ir_stmt *stmt = block.at[i];
      if (is_off (stmt))
        {
          FOR_EACH_STMT (inner, ir_only (stmt))
            session_record (session, ir_only (inner), nullptr,
                            "doall is turned off for it");
          continue;
        }
      if (is_candidate (stmt))
        {
          ir_block run
              = i < tried ? ir_only (stmt) : fusion_run (session, block, i);
          tried = i < tried ? tried : i + run.n;
          if (run.n > 1 && try_rewrite (session, run))
            {
              i += run.n - 1;
              continue;
            }
          if (try_rewrite (session, ir_only (stmt)))
            continue;
        }
      rewrite_block (session, stmt->body);
      rewrite_block (session, stmt->otherwise);
    }
}
