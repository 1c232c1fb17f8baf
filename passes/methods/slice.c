/* Cut from a loop's body the part that computes its addresses.

   An access is probed if its array conflicts with itself or may overlap
   another.  The slice keeps what the probed addresses need, and the loads in
   it are its indexes.  None of that may depend on a result, which is whatever
   the loop is known to be able to store.  That another array does not
   overwrite an index is checked as the slice runs.

   A branch on a result is dropped if the addresses in it are safe to compute
   regardless.  Probing an access that is not made only adds dependences.  */

#include "passes/methods/dynamic.h"

enum
{
  TOUCH_WORK = 6,
  TRACK_WORK = 16
};

struct slicer
{
  const struct subject *subject;
  struct slice *slice;
  const int64_t *rivals;
  struct marks results;
  struct ir_map needed;
  bool *is_index; /* By the order of a ref.  */
  bool failed;

  /* While the slice is written.  */
  ir_block *out;
  bool blind;         /* A branch around this point was dropped.  */
  struct marks ranks; /* An index has 1 more than its probe's number.  */
  VEC (struct ir_expr *) answers; /* The runtime's, by probe.  */
};

static bool
is_probed (const struct slicer *slicer, const struct ref *ref)
{
  return slicer->slice->tracked >> ref->array->id & 1
         || slicer->rivals[ref->array->id];
}

static bool
need_node (struct ir_expr *expr, void *data)
{
  struct slicer *slicer = data;
  if (expr->op == IR_VAR)
    ir_bind (&slicer->needed, expr->var, expr);
  else if (expr->op == IR_LOAD)
    slicer->is_index[expr->access->ref->order] = true;
  return expr->op == IR_LOAD
         && (expr->access->by_callee || expr->type->kind == IR_BYTES);
}

static void
need (struct slicer *slicer, struct ir_expr *expr)
{
  slicer->failed |= expr
                    && (ir_any (expr, need_node, slicer)
                        || marks_of (&slicer->results, expr, 0)
                        || (slicer->blind && expr->pinned));
}

static bool
is_probed_load (struct ir_expr *expr, void *slicer)
{
  return expr->op == IR_LOAD && is_probed (slicer, expr->access->ref);
}

static bool
need_address (struct ir_expr *expr, void *slicer)
{
  if (is_probed_load (expr, slicer))
    need (slicer, expr->args[0]);
  return false;
}

static bool
is_needed (const struct slicer *slicer, const struct ir_var *var)
{
  return var && ir_lookup (&slicer->needed, var);
}

/* Is anything of STMT in the slice?  COUNTER is that of the loop around it. */
static bool
is_kept (struct slicer *slicer, struct ir_stmt *stmt,
         const struct ir_var *counter)
{
  bool kept
      = is_needed (slicer, stmt->kind == IR_BREAK ? counter : stmt->var)
        || ir_any_in_stmt (stmt, is_probed_load, slicer)
        || (stmt->kind == IR_STORE && is_probed (slicer, stmt->access->ref));
  FOR_EACH (inner, stmt->body)
    kept = kept
           || is_kept (slicer, inner,
                       stmt->kind == IR_LOOP ? stmt->var : counter);
  FOR_EACH (inner, stmt->otherwise)
    kept = kept || is_kept (slicer, inner, counter);
  return kept;
}

static bool
has_kept_arm (struct slicer *slicer, const struct ir_stmt *branch,
              const struct ir_var *counter)
{
  struct ir_stmt arms = *branch;
  arms.value = nullptr;
  return is_kept (slicer, &arms, counter);
}

static bool
is_dropped (const struct slicer *slicer, const struct ir_stmt *branch)
{
  return slicer->blind || marks_of (&slicer->results, branch->value, 0);
}

static void
find_needs (struct slicer *slicer, ir_block block,
            const struct ir_var *counter)
{
  bool blind = slicer->blind;
  FOR_EACH (stmt, block)
    {
      if (!is_kept (slicer, stmt, counter))
        continue;
      ir_any_in_stmt (stmt, need_address, slicer);
      if (stmt->kind == IR_STORE && is_probed (slicer, stmt->access->ref))
        need (slicer, stmt->address);
      else if (stmt->kind == IR_LOOP)
        {
          need (slicer, ir_read (stmt->var));
          need (slicer, stmt->from);
          need (slicer, stmt->to);
        }
      else if (stmt->kind == IR_IF && is_dropped (slicer, stmt))
        slicer->blind = true;
      else if (stmt->kind == IR_IF ? has_kept_arm (slicer, stmt, counter)
                                   : is_needed (slicer, stmt->var))
        need (slicer, stmt->value);
      find_needs (slicer, stmt->body,
                  stmt->kind == IR_LOOP ? stmt->var : counter);
      find_needs (slicer, stmt->otherwise, counter);
      slicer->blind = blind;
    }
}

static struct ir_expr *
add_probe (struct slicer *slicer, const struct ref *ref,
           struct ir_expr *address, int flags)
{
  struct slice *slice = slicer->slice;
  int array = ref->array->id;
  struct ir_expr *answer = tell_watcher (
      &slice->step, "doall_rt_touch",
      slice->tracked >> array & 1 ? TRACK_WORK : TOUCH_WORK, ir_word,
      (struct ir_expr *[]){ ir_number (slice->probes.n), address, nullptr },
      slicer->out);
  PUSH (slice->probes, (struct doall_rt_probe){ array, ref->type->bytes, flags,
                                                slicer->rivals[array] });
  PUSH (slicer->answers, answer);
  return answer;
}

static struct ir_expr *
probe_load (struct ir_expr *expr, void *data)
{
  struct slicer *slicer = data;
  if (expr->op != IR_LOAD)
    return expr;
  const struct ref *ref = expr->access->ref;
  if (slicer->is_index[ref->order] && !slicer->blind)
    {
      return_if (add_probe (slicer, ref, expr->args[0], DOALL_RT_INDEX),
                 slicer->out);
      expr = ir_let (slicer->out, expr);
      marks_raise (&slicer->ranks, expr->var, slicer->slice->probes.n);
    }
  else if (is_probed (slicer, ref))
    add_probe (slicer, ref, expr->args[0], 0);
  return expr;
}

static void
write_slice (struct slicer *slicer, ir_block block,
             const struct ir_var *counter, ir_block *out)
{
  bool blind = slicer->blind;
  FOR_EACH (stmt, block)
    {
      if (!is_kept (slicer, stmt, counter))
        continue;
      struct ir_stmt copy = *stmt;
      copy.body = copy.otherwise = (ir_block){};
      copy.start = nullptr;
      slicer->out = out;
      ir_rewrite_stmt (&copy, probe_load, slicer);
      if (stmt->kind == IR_STORE && is_probed (slicer, stmt->access->ref))
        add_probe (slicer, stmt->access->ref, copy.address, DOALL_RT_WRITE);
      slicer->blind |= stmt->kind == IR_IF && is_dropped (slicer, stmt);
      bool flat = stmt->kind == IR_IF && slicer->blind;
      write_slice (slicer, stmt->body,
                   stmt->kind == IR_LOOP ? stmt->var : counter,
                   flat ? out : &copy.body);
      write_slice (slicer, stmt->otherwise, counter,
                   flat ? out : &copy.otherwise);
      slicer->blind = blind;
      if (copy.body.n || copy.otherwise.n || stmt->kind == IR_BREAK
          || is_needed (slicer, stmt->var))
        *ir_add_stmt (out, stmt->kind) = copy;
    }
}

/* The result of a call or of floating-point arithmetic may change with the
   thread's modes.  */
static bool
may_vary (struct ir_expr *expr, void *)
{
  return (expr->op == IR_CALL && expr->callee->handle)
         || !ir_is_integral (expr->type);
}

static void
rank_indexes (struct slicer *slicer)
{
  struct slice *slice = slicer->slice;
  marks_spread (&slicer->ranks, slice->step.body);
  slice->keeps_map = !ir_any_in_block (slice->step.body, may_vary, nullptr);
  for (int i = 0; i < slice->probes.n; i++)
    if (slice->probes.at[i].flags & DOALL_RT_INDEX)
      {
        int rank = marks_of (&slicer->ranks, slicer->answers.at[i], 0);
        slice->probes.at[i].flags |= rank ? DOALL_RT_DEPENDENT : 0;
        slice->keeps_map &= rank <= i;
      }
}

/* Set the tracked arrays, and mark the results.  */
static void
find_results (struct slicer *slicer, const struct carried *carried)
{
  const struct subject *subject = slicer->subject;
  int *of_refs = slicer->results.of_refs
      = NEW_ARRAY (int, subject->model->refs.n);
  FOR_EACH (arc, subject->plan->planner.arcs)
    if (arc->common && arc->from->array == arc->to->array)
      {
        of_refs[arc->to->order] |= arc->kind == ARC_RAW;
        if (!carried_copy_of (carried, arc->to->array)
            && arc_is_carried (arc, 1))
          slicer->slice->tracked |= INT64_C (1) << arc->to->array->id;
      }
  FOR_EACH (copy, carried->copies)
    if (copy->array)
      {
        slicer->failed |= slicer->rivals[copy->array->id] != 0;
        marks_raise (&slicer->results, copy->array->base->var, 1);
      }
    else
      marks_raise (&slicer->results, copy->var, copy->kind != COPY_PRIVATE);
  FOR_EACH (ref, subject->model->refs)
    slicer->failed |= ref->access->by_callee && is_probed (slicer, ref);
  marks_spread (&slicer->results, subject->loop->body);
}

struct slice *
slice_addresses (const struct subject *subject, const struct carried *carried)
{
  struct slice *slice = NEW (struct slice);
  slice->step.watcher = ir_new_var (ir_pointer, "survey");
  struct slicer slicer
      = { .subject = subject,
          .slice = slice,
          .rivals = find_rivals (subject->model),
          .is_index = NEW_ARRAY (bool, subject->model->refs.n) };
  find_results (&slicer, carried);
  for (int known = -1; known != slicer.needed.n && !slicer.failed;)
    {
      known = slicer.needed.n;
      find_needs (&slicer, subject->loop->body, nullptr);
    }
  if (slicer.failed)
    return nullptr;
  write_slice (&slicer, subject->loop->body, nullptr, &slice->step.body);
  rank_indexes (&slicer);
  return slice->probes.n && slice->probes.n <= DOALL_RT_MAX_PROBES ? slice
                                                                   : nullptr;
}
