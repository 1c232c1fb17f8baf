/* The coordinate method for a search, such as "if (a[i] > best) best = a[i]".

   The scalar lies on a cycle, but only through a branch that is seldom taken.
   So the condition is tested in lockstep for a whole strip, with the scalar as
   it stands, and the strip is skipped if no lane passes.  Otherwise it runs as
   written, and so does a stretch after it that doubles while that goes on.

   The test raises no flag that the loop would not: the first comparison of the
   strip has that scalar, and each other operand is compared in its turn.  */

#include "passes/methods/lockstep.h"

enum
{
  STRIP = 64,
  WORK_PERCENT = 8
};

static bool
is_changed_by (struct ir_expr *expr, void *branch)
{
  FOR_EACH_STMT (stmt, ir_only (branch))
    if (stmt->var && ir_is_var (expr, stmt->var))
      return true;
  return false;
}

static bool
is_steady (struct ir_expr *expr, struct ir_stmt *branch)
{
  return expr_fits_lanes (expr) && !ir_any (expr, is_changed_by, branch);
}

/* The comparison of the branch that ends LOOP's body, if it is a search.  */
static struct ir_expr *
search_test (const struct ir_stmt *loop)
{
  if (loop->kind != IR_LOOP || !loop->to || !loop->body.n
      || (loop->to->op == IR_CONST && loop->to->value < 2 * STRIP))
    return nullptr;
  struct ir_stmt *branch = loop->body.at[loop->body.n - 1];
  if (branch->kind != IR_IF || branch->otherwise.n
      || ir_has_kind (branch->body, IR_BREAK)
      || ir_has_kind (branch->body, IR_LOOP))
    return nullptr;
  FOR_EACH (stmt, loop->body)
    if (stmt != branch
        && (stmt->kind != IR_ASSIGN || !stmt->var
            || var_set_has (loop->flow->exposed, stmt->var)
            || var_set_has (loop->flow->after, stmt->var)
            || !is_steady (stmt->value, branch)))
      return nullptr;
  struct ir_expr *test = branch->value;
  test = test->op == IR_NOT ? test->args[0] : test;
  for (int side = 0; side < 2 && test->op >= IR_LT && test->op <= IR_GE;
       side++)
    if (is_changed_by (test->args[side], branch)
        && is_steady (test->args[!side], branch))
      return test;
  return nullptr;
}

/* Whether some iteration of the strip at FIRST would take LOOP's branch.  */
static struct ir_expr *
test_strip (const struct ir_stmt *loop, struct ir_expr *first, ir_block *out)
{
  int bits = (int)search_test (loop)->args[0]->type->bytes * 8;
  struct ir_var *any = ir_new_var (ir_int_type (bits, false, true), nullptr);
  ir_block body = ir_copy_block (loop->body);
  struct ir_expr *taken = ir_convert (any->type, body.at[--body.n]->value);
  ir_add_assign (&body, any, ir_binary (IR_OR, ir_read (any), taken));
  struct ir_var *lane = ir_new_var (ir_word, nullptr);
  struct ir_map counter = {};
  ir_bind (&counter, loop->var, ir_binary (IR_ADD, first, ir_read (lane)));
  ir_substitute_block (body, &counter);
  ir_add_assign (out, any, ir_const (any->type, 0));
  ir_add_loop (out, lane, ir_number (0), ir_number (STRIP), 1)->body = body;
  return ir_with_const (IR_NE, ir_read (any), 0);
}

/* A part that is known to take the branch sets the scalars once, after its
   loop.  A chunk notes each such assignment, which would slow the loop.  */
static void
add_taken_part (const struct ir_stmt *loop, struct ir_expr *first,
                struct ir_expr *end, ir_block *out)
{
  ir_block body = ir_copy_block (loop->body), after = {};
  struct ir_map twins = {};
  FOR_EACH (stmt, body.at[body.n - 1]->body)
    if (stmt->var && !ir_lookup (&twins, stmt->var))
      {
        struct ir_var *twin = ir_new_var (stmt->var->type, stmt->var->name);
        ir_add_assign (out, twin, ir_read (stmt->var));
        ir_add_assign (&after, stmt->var, ir_read (twin));
        ir_bind (&twins, stmt->var, ir_read (twin));
      }
  ir_substitute_block (body, &twins);
  add_iterations (loop, (struct span){ first, end }, body, out);
  ir_add_block (out, after);
}

static void
write_search (const struct ir_stmt *loop, struct span range, ir_block *out)
{
  struct ir_expr *first = new_word (out, range.first),
                 *end = new_word (out, range.end),
                 *stretch = new_word (out, ir_number (STRIP));
  ir_block *body = add_while (ir_binary (IR_LT, first, end), out);
  struct ir_stmt *whole = ir_add_if (
      body, ir_binary (IR_LE, ir_with_const (IR_ADD, first, STRIP), end));
  struct ir_stmt *found
      = ir_add_if (&whole->body, test_strip (loop, first, &whole->body));
  ir_add_assign (&found->otherwise, first->var,
                 ir_with_const (IR_ADD, first, STRIP));
  ir_add_assign (&found->otherwise, stretch->var, ir_number (STRIP));

  struct ir_expr *limit
      = ir_binary (IR_MIN, ir_binary (IR_ADD, first, stretch), end);
  add_taken_part (loop, first, limit, &found->body);
  ir_add_assign (&found->body, first->var, limit);
  ir_add_assign (&found->body, stretch->var,
                 ir_with_const (IR_MUL, stretch, 2));
  add_iterations (loop, (struct span){ first, end },
                  ir_copy_block (loop->body), &whole->otherwise);
  ir_add_assign (&whole->otherwise, first->var, end);
}

static void
write_stmt (const struct ir_stmt *stmt, struct span range, ir_block *out)
{
  if (search_test (stmt))
    {
      write_search (stmt, range, out);
      return;
    }
  struct ir_stmt *copy = ir_add_stmt (out, stmt->kind);
  *copy = *stmt;
  copy->from = range.first;
  copy->to = range.end;
  copy->body = copy->otherwise = (ir_block){};
  FOR_EACH (inner, stmt->body)
    write_stmt (inner, (struct span){ inner->from, inner->to }, &copy->body);
  FOR_EACH (inner, stmt->otherwise)
    write_stmt (inner, (struct span){ inner->from, inner->to },
                &copy->otherwise);
}

static void
generate (struct generator *gen, void *data, ir_block *out)
{
  const struct subject *subject = data;
  struct stage_code stage = line_stage (gen, subject->loop->to, true);
  struct span range = read_box (gen, 0, &stage.tile);
  struct chunk_code chunk = {};
  write_stmt (subject->loop, range, &chunk.body);
  add_chunk (gen, subject->carried, range, &chunk, &stage);
  ir_block code = chunk.before;
  /* Most strips cost a fraction of the estimate.  */
  gen->work = ir_with_const (IR_DIV, gen->work, 8);
  call_stage (gen, prepare_stage (gen, gen->work, &stage, &code), &code);
  ir_add_block (&code, chunk.after);
  replace_loop (subject, code, out);
}

static bool
only_searches (const struct subject *subject)
{
  bool any = false;
  FOR_EACH_STMT (stmt, ir_only (subject->loop))
    {
      any |= search_test (stmt) != nullptr;
      if (stmt->kind == IR_STORE
          || (stmt->value && expr_has_effect (stmt->value)))
        return false;
    }
  return any;
}

bool
search_propose (const struct subject *subject, struct proposal *proposal)
{
  const struct carried *carried = subject->carried;
  if (!carried_allows_threads (carried) || !only_searches (subject))
    return false;
  FOR_EACH (copy, carried->copies)
    if (copy->kind == COPY_REDUCTION || !copy_is_exact (copy))
      return false;
  struct ir_expr *work = subject_work (subject);
  proposal->recipe
      = (struct recipe){ subject_has_work (subject, work, WORK_PERCENT), work,
                         true, generate, (void *)subject };
  proposal->rewrite = (struct rewrite){
    .methods = METHOD_BIT (METHOD_DOALL) | METHOD_BIT (METHOD_COORDINATE),
    .description = "threads over chunks, which test each strip in lockstep "
                   "and skip it if no lane takes the branch"
  };
  return true;
}
