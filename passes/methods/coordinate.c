/* The coordinate method: run a loop that GCC will not vectorize in lockstep,
   and on threads too if it carries only WAR arcs.

   GCC keeps the order of the statements, so it gives up at an arc that runs
   backward over a short distance, and at a scalar that is no reduction.  Such
   a loop is sorted into sweeps if their estimate is well below its own.  Where
   the plan splits it into stages for threads, which each pass over memory
   again, the program has both and picks by the size of its team.  */

#include "passes/methods/borders.h"

#include "passes/support/text.h"

enum
{
  LEAST_GAIN_PERCENT = 150,
  /* GCC uses narrow vectors from this distance on.  */
  VECTOR_DISTANCE = 4,
  /* Saved cycles that pay several times for the driver, in percent of the
     threshold.  */
  SAVING_PERCENT = 4,
  /* Cycles for 100 iterations from which memory is not what limits them.  */
  HEAVY = 200
};

struct coordinate
{
  const struct subject *subject;
  struct sweeps *sweeps;   /* Null if the body runs as written.  */
  struct borders *borders; /* Null for one thread.  */
  int team_for_plan;       /* The workers that the plan needs to win, or 0.  */
};

/* Vectors that load across two recent stores wait for the cache.  */
static bool
stops_vectors (const struct arc *arc)
{
  struct poly gap = poly_add (arc->from->offset, -1, arc->to->offset);
  bool stalls = arc->kind == ARC_RAW && gap.n && poly_is_const (gap);
  if ((arc->from->order < arc->to->order && !stalls)
      || arc->from->array != arc->to->array)
    return false;
  int64_t limit = VECTOR_DISTANCE * arc->from->type->bytes;
  return poly_is_const (gap)
             ? poly_const_term (gap) < limit && poly_const_term (gap) > -limit
             : poly_has (gap, ATOM_OPAQUE);
}

static bool
stays_scalar (const struct subject *subject)
{
  FOR_EACH (arc, subject->carried->arcs)
    if (stops_vectors (arc))
      return true;
  return subject->carried->scalars.n > 0;
}

static struct sweeps *
find_sweeps (const struct subject *subject)
{
  struct sweeps *sweeps = subject->asked || stays_scalar (subject)
                              ? sweeps_new (subject)
                              : nullptr;
  if (!sweeps)
    return nullptr;
  sweeps_sort (sweeps);
  bool any = false;
  FOR_EACH (operation, sweeps->operations)
    any |= operation->sweep % 2 == 0;
  bool pays = sweeps_cost_before (sweeps) * 100
              >= sweeps_cost_after (sweeps) * LEAST_GAIN_PERCENT;
  return any && (pays || subject->asked) ? sweeps : nullptr;
}

/* The parts into which the plan splits the loop.  */
static int
count_passes (const struct subject *subject)
{
  int n = 0;
  FOR_EACH (node, subject->plan->nodes)
    {
      bool within = false;
      FOR_EACH (statement, node->statements)
        within |= statements_have (subject->statements, statement);
      n += within;
    }
  return n;
}

static void
generate_alone (struct generator *gen, const struct sweeps *sweeps,
                ir_block *out)
{
  struct cells cells = cells_new (sweeps->subject, out);
  struct stage_code stage = line_stage (gen, sweeps->subject->loop->to, false);
  struct span range = read_box (gen, 0, &stage.tile);
  cells_load (cells, &stage.tile);
  generate_strips (sweeps, range, &stage.tile);
  cells_store (cells, &stage.tile);
  call_stage (gen, prepare_stage (gen, ir_number (0), &stage, out), out);
  cells_load (cells, out);
}

static void
generate (struct generator *gen, void *data, ir_block *out)
{
  const struct coordinate *choice = data;
  ir_block loop = {};
  if (!choice->sweeps && !subject_is_forced (choice->subject))
    refuse_if (gen, ir_unary (IR_NOT, borders_fit (choice->borders)),
               DOALL_RT_WORK);
  if (choice->sweeps && !choice->borders)
    generate_alone (gen, choice->sweeps, &loop);
  else
    generate_borders (gen, choice->borders, choice->sweeps, &loop);
  if (choice->team_for_plan)
    {
      struct ir_expr *enough = ir_with_const (IR_GE, team_workers (gen, out),
                                              choice->team_for_plan);
      struct ir_stmt *branch = ir_add_if (
          out, ir_binary (IR_AND, enough, plan_is_worthwhile (gen->plan)));
      generate_nodes (gen, gen->plan->nodes, &branch->body);
      out = &branch->otherwise;
    }
  else if (!choice->borders)
    gen->work = ir_number (0); /* Starts no thread.  */
  replace_loop (choice->subject, loop, out);
}

static const char *
describe_sweeps (const struct sweeps *sweeps)
{
  int counts[2] = {};
  for (int sweep = 0; sweep < sweeps->n_sweeps; sweep++)
    {
      bool used = false;
      FOR_EACH (operation, sweeps->operations)
        used |= operation->sweep == sweep;
      counts[sweep % 2] += used;
    }
  return pool_format (&nest_pool,
                      "lockstep (sweeps: %d in vectors, %d scalar; "
                      "expanded values: %d)",
                      counts[0], counts[1], sweeps->n_expanded);
}

static struct rewrite
describe (const struct coordinate *choice)
{
  const struct plan *plan = choice->subject->plan;
  unsigned methods = METHOD_BIT (METHOD_COORDINATE);
  const char *text
      = choice->sweeps ? describe_sweeps (choice->sweeps) : nullptr;
  if (choice->sweeps && choice->sweeps->n_sweeps > 1)
    methods |= METHOD_BIT (METHOD_FISSION);
  if (choice->borders)
    text = text_join (&nest_pool, text, ", ",
                      "threads, with old values saved at their borders");
  if (choice->team_for_plan)
    {
      methods |= plan->methods;
      text = pool_format (&nest_pool, "%s; from %d threads on, %s", text,
                          choice->team_for_plan, plan_describe (plan));
    }
  return (struct rewrite){ .methods = methods,
                           .description
                           = pool_format (&findings_pool, "%s", text),
                           .one_thread
                           = !choice->borders && !choice->team_for_plan };
}

static struct ir_expr *
is_worthwhile (const struct coordinate *choice)
{
  const struct subject *subject = choice->subject;
  if (subject_is_forced (subject))
    return ir_const (ir_bool, true);
  if (!choice->sweeps)
    return subject_has_work (subject, subject_work (subject), 100);
  int64_t saving = sweeps_cost_before (choice->sweeps)
                   - sweeps_cost_after (choice->sweeps);
  return subject_has_work (
      subject,
      work_times (ir_number (saving > 1 ? saving : 1), subject->loop->to),
      SAVING_PERCENT * 100);
}

bool
coordinate_propose (const struct subject *subject, struct proposal *proposal)
{
  int passes
      = subject->has_rival && !subject->asked ? count_passes (subject) : 0;
  if ((!subject->carried->arcs.n && !subject->carried->scalars.n
       && !subject->asked)
      || passes == 1 || !region_errno_commutes (subject->model->region))
    return false;
  struct coordinate *choice = NEW (struct coordinate);
  choice->subject = subject;
  choice->sweeps = find_sweeps (subject);
  /* Copies are made of the source's variables, which sweeps rename.  */
  if (!choice->sweeps || !subject->carried->copies.n)
    choice->borders = borders_find (subject);
  if ((!choice->sweeps && !choice->borders)
      || !subject_arcs_are_complete (subject))
    return false;
  if (passes && !choice->borders)
    choice->team_for_plan
        = sweeps_cost_after (choice->sweeps) >= HEAVY ? 2 : passes + 1;
  *proposal
      = (struct proposal){ { is_worthwhile (choice), subject_work (subject),
                             choice->sweeps != nullptr, generate, choice },
                           describe (choice) };
  return true;
}
