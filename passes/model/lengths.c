/* Take the rows of a vector of vectors to have one length.

   "j < a[i].size ()" is not affine, but most such arrays are matrices.  The
   guard measures every row, and the length of the first becomes a parameter.
   A loop that only reads its rows may have any lengths, unless it pairs them
   with the rows of another loop, as a matrix product does.  */

#include "passes/model/model.h"

struct measure
{
  const struct place *place;
  struct level *row; /* The one loop whose counter picks the row.  */
  bool plain;
};

static struct ir_expr *
look_through (struct ir_expr *expr, void *model)
{
  struct ir_expr *definition
      = expr->op == IR_VAR
            ? ir_lookup (&((struct model *)model)->definitions, expr->var)
            : nullptr;
  return definition && definition->op == IR_LOAD ? definition : expr;
}

/* A length is made of pointers that one counter finds in a table.  */
static bool
inspect (struct ir_expr *expr, void *data)
{
  struct measure *measure = data;
  if (expr->op == IR_LOAD)
    {
      const struct ref *ref = expr->access->ref;
      measure->plain &= expr->type == ir_pointer && !expr->args[0]->pinned
                        && ref && ref->array->base && !ref->array->table;
    }
  else if (expr->op == IR_VAR && !expr->var->invariant)
    {
      struct level *level = measure->place->level;
      while (level && level->stmt->var != expr->var)
        level = level->parent;
      measure->plain &= level && (!measure->row || measure->row == level);
      measure->row = level;
    }
  return false;
}

static bool
writes_along (const struct ir_stmt *loop)
{
  FOR_EACH_STMT (stmt, loop->body)
    if (stmt->kind == IR_STORE && ir_mentions (stmt->address, loop->var))
      return true;
  return false;
}

struct pairing
{
  struct model *model;
  const struct measure *measure;
  const struct ir_stmt *loop;
  struct ir_map rows; /* Pointers that LOOP loads.  */
};

static struct ir_expr *
look_for_rows (struct ir_expr *expr, void *data)
{
  struct pairing *pairing = data;
  struct ir_expr *row
      = expr->op == IR_VAR ? ir_lookup (&pairing->rows, expr->var) : nullptr;
  return row ? row : look_through (expr, pairing->model);
}

/* Does EXPR load along the loop from a row that another loop picks?  */
static bool
reads_other_row (struct ir_expr *expr, void *data)
{
  const struct pairing *pairing = data;
  if (expr->op != IR_LOAD || !ir_mentions (expr, pairing->loop->var))
    return false;
  struct ir_expr *address = ir_rewrite (expr->args[0], look_for_rows, data);
  for (const struct level *level = pairing->measure->place->level; level;
       level = level->parent)
    if (ir_mentions (address, level->stmt->var))
      return !ir_mentions (address, pairing->measure->row->stmt->var);
  return false;
}

static bool
pairs_rows (struct model *model, const struct measure *measure,
            const struct ir_stmt *loop)
{
  struct pairing pairing = { model, measure, loop, { 0 } };
  FOR_EACH (stmt, loop->body)
    if (stmt->kind == IR_ASSIGN && stmt->var && stmt->var->type == ir_pointer)
      ir_bind (&pairing.rows, stmt->var, stmt->value);
  return ir_any_in_block (loop->body, reads_other_row, &pairing);
}

bool
model_assume_one_length (struct model *model, struct ir_stmt *stmt,
                         const struct place *place)
{
  if (!stmt->to || stmt->to->pinned || !place->exact)
    return false;
  struct ir_expr *length = ir_rewrite (stmt->to, look_through, model);
  struct measure measure = { place, nullptr, true };
  ir_any (length, inspect, &measure);
  if (!measure.plain || !measure.row || !length->has_load
      || !(writes_along (stmt) || pairs_rows (model, &measure, stmt)))
    return false;

  isl_set *rows = isl_set_project_out (
      isl_set_copy (place->domain), isl_dim_set, (unsigned)measure.row->depth,
      (unsigned)(place_depth (place) - measure.row->depth));
  struct step *step = model_add_step (model, STEP_UNIFORM);
  step->var = ir_new_var (ir_word, nullptr);
  step->var->invariant = true;
  step->value = length;
  step->set = model_own_set (
      model, isl_set_project_out (rows, isl_dim_set, 0,
                                  (unsigned)measure.row->depth - 1));
  step->counter = measure.row->stmt->var;
  step->loop = stmt;
  stmt->to = ir_read (step->var);
  return true;
}

static bool
may_change (struct ir_expr *expr, void *data)
{
  return expr->op == IR_LOAD
         && array_may_change (data, expr->access->ref->array);
}

void
model_check_lengths (struct model *model)
{
  FOR_EACH (step, model->steps)
    if (step->kind == STEP_UNIFORM && ir_any (step->value, may_change, model))
      model_doubt (model, step->loop);
}
