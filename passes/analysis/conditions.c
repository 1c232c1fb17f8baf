/* List the conditions on which a loop is parallel.  */

#include "passes/analysis/classify.h"

static const char *
operator_of (const struct carried *carried, const struct copy *copy)
{
  if (copy->kind == COPY_EXTREMUM)
    {
      bool least = copy->op == IR_LT || copy->op == IR_LE;
      return least ? "min" : "max";
    }
  if (copy->kind == COPY_COMPANION)
    return operator_of (carried, copy->leader)[1] == 'i' ? "minloc" : "maxloc";
  switch (copy->op)
    {
    case IR_ADD:
      return "+";
    case IR_MUL:
      return "*";
    case IR_AND:
      return copy->logical || copy->type->bits == 1 ? "&&" : "&";
    case IR_OR:
      return copy->logical || copy->type->bits == 1 ? "||" : "|";
    case IR_XOR:
      return "^";
    default:
      return ir_op_names[copy->op];
    }
}

static void
list_copies (const struct carried *carried, struct finding *finding)
{
  FOR_EACH (copy, carried->copies)
    {
      struct condition condition
          = { .classes = ALL_CLASSES,
              .variable = copy->var ? name_of_var (copy->var)
                                    : name_of_array (copy->array) };
      condition.last_value = copy->kind == COPY_PRIVATE;
      condition.kind = condition.last_value ? CONDITION_PRIVATIZATION
                                            : CONDITION_REDUCTION;
      condition.text
          = condition.last_value ? nullptr : operator_of (carried, copy);
      condition.reassociates = copy->reassociates;
      condition.partial = copy->scattered;
      condition.in_memory = !copy->var;
      if (copy->kind != COPY_SCOPED
          && (copy->kind != COPY_PRIVATE || !copy->var || copy->var->name))
        finding_add_condition (finding, condition);
    }
}

static bool
declared_before (const struct ir_var *var, struct ir_position loop)
{
  return var->name && compare_text (var->declared.file, loop.file) == 0
         && var->declared.line < loop.line;
}

/* Is VAR, of the nest, the user's name for a PHI of LOOP or of a loop's index
   inside it?  */
static bool
is_phi_name (const struct model *model, const struct level *loop,
             const struct ir_var *var)
{
  FOR_EACH (level, model->levels)
    FOR_EACH (phi, level->stmt->loop->phis)
      if (phi->var->name == var->name
          && (level == loop || phi->var->type->kind != IR_FLOAT))
        return true;
  return false;
}

/* SSA form has already privatized the temporaries, but the source shares any
   that is declared outside the loop.  */
static void
list_temporaries (const struct model *model, const struct level *loop,
                  struct finding *finding)
{
  FOR_EACH_STMT (stmt, model->region->source)
    if (stmt->kind == IR_ASSIGN && stmt->var
        && declared_before (stmt->var, finding->position)
        && !is_phi_name (model, loop, stmt->var))
      finding_add_condition (
          finding, (struct condition){ .classes = ALL_CLASSES,
                                       .kind = CONDITION_PRIVATIZATION,
                                       .variable = name_of_var (stmt->var),
                                       .declared = stmt->var->declared });
}

static bool
is_checked (enum overlap overlap)
{
  return overlap == OVERLAP_CHECKED || overlap == OVERLAP_WATCHED;
}

text_list
notable_checks (const struct model *model)
{
  text_list checks = {};
  FOR_EACH (a, model->arrays)
    {
      if (a->rows_may_overlap)
        PUSH (checks,
              pool_format (&findings_pool, "the rows of %s do not overlap",
                           name_of_array (a)));
      FOR_EACH (b, model->arrays)
        if (a->id < b->id
            && (is_checked (arrays_overlap (model, a, b))
                || arrays_may_be_converted (model, a, b)))
          PUSH (checks,
                pool_format (&findings_pool, "%s and %s do not overlap",
                             name_of_array (a), name_of_array (b)));
    }
  bool wraps = false, uniform = false;
  FOR_EACH (step, model->steps)
    {
      wraps |= step->notable;
      uniform |= !step->notable && step->kind == STEP_UNIFORM;
    }
  if (wraps)
    PUSH (checks, "no index wraps around");
  if (uniform)
    PUSH (checks, "all rows have the same length");
  return checks;
}

static void
list_checks (const struct model *model, const struct carried *carried,
             struct finding *finding)
{
  text_list checks = notable_checks (model);
  FOR_EACH (array, carried->filled)
    PUSH (checks, pool_format (&findings_pool,
                               "each iteration writes %s before it reads it",
                               name_of_array (array)));
  FOR_EACH (copy, carried->copies)
    if (copy->array && !array_is_bounded (copy->array))
      PUSH (checks, pool_format (&findings_pool, "%s overlaps no other array",
                                 name_of_array (copy->array)));
  FOR_EACH (check, checks)
    finding_add_condition (finding,
                           (struct condition){ .classes = ALL_CLASSES,
                                               .kind = CONDITION_RUNTIME_CHECK,
                                               .text = check });
}

/* The dimension of REF's array along which it follows COUNTER, or -1.  */
static int
followed_dimension (const struct ref *ref, struct atom *counter)
{
  int found = -1;
  for (int dim = 0; ref->subscripts && dim < ref->array->n_dims; dim++)
    if (poly_coefficient (ref->subscripts[dim], counter).n)
      {
        if (found >= 0)
          return -1;
        found = dim;
      }
  return found;
}

/* A node owns the cells that its iterations write; of an array that is only
   read, those that are at the same place as they.  */
static struct condition
distribution_of (const struct array *array, struct atom *counter,
                 const struct poly *written)
{
  struct condition condition
      = { .classes = CLASS_BIT (CLASS_SIDM) | CLASS_BIT (CLASS_MIDM),
          .kind = CONDITION_DISTRIBUTION,
          .variable = name_of_array (array) };
  struct ref *owner = array->refs.at[0];
  FOR_EACH (ref, array->refs)
    if (ref->is_write && !owner->is_write)
      owner = ref;
  int dim = followed_dimension (owner, counter);
  if (dim < 0)
    return condition;
  struct poly centre = owner->subscripts[dim];
  if (!owner->is_write && written
      && poly_is_const (poly_add (centre, -1, *written)))
    centre = *written;

  struct condition blocks = condition;
  blocks.dimension = dim + 1;
  FOR_EACH (ref, array->refs)
    {
      if (followed_dimension (ref, counter) != dim
          || !poly_is_const (poly_add (ref->subscripts[dim], -1, centre)))
        return condition;
      int64_t gap
          = poly_const_term (poly_add (ref->subscripts[dim], -1, centre));
      if (!ref->is_write && (gap < 0 ? -gap : gap) > blocks.halo[gap > 0])
        blocks.halo[gap > 0] = gap < 0 ? -gap : gap;
    }
  return blocks;
}

static void
list_distributions (struct model *model, const struct carried *carried,
                    struct finding *finding)
{
  struct atom *counter
      = model_atom (model, ATOM_COUNTER, ir_read (carried->loop->stmt->var));
  const struct poly *written = nullptr;
  FOR_EACH (ref, model->refs)
    if (!written && ref->is_write && followed_dimension (ref, counter) >= 0)
      written = &ref->subscripts[followed_dimension (ref, counter)];
  FOR_EACH (array, model->arrays)
    if (!carried_copy_of (carried, array) && array->refs.at[0]->statement)
      finding_add_condition (finding,
                             distribution_of (array, counter, written));
}

void
list_conditions (struct model *model, const struct carried *carried,
                 struct finding *finding)
{
  list_copies (carried, finding);
  list_temporaries (model, carried->loop, finding);
  list_checks (model, carried, finding);
  list_distributions (model, carried, finding);
  if (carried->loop->counted && ir_has_kind (carried->loop->stmt->body, IR_IF))
    finding_add_condition (
        finding, (struct condition){ .classes = CLASS_BIT (CLASS_SISM)
                                                | CLASS_BIT (CLASS_SIDM),
                                     .kind = CONDITION_MASK });
}
