/* Decide whether chunks can have the copies that a loop needs.  */

#include "passes/plan/plan.h"

/* Can every cell of the extent of COPY's array be taken as one of its size? */
static bool
is_uniform (const struct copy *copy)
{
  int64_t bytes = copy->array->refs.at[0]->type->bytes;
  FOR_EACH (ref, copy->array->refs)
    if (poly_content (ref->offset) % bytes || ref->type->bytes != bytes
        || (copy->type && ref->type != copy->type))
      return false;
  return !copy->type || bytes <= 8;
}

/* Does COPY start from an infinity or a NaN that doall cannot write?  */
static bool
lacks_identity (const struct copy *copy)
{
  return (copy->negated || copy->call
          || (copy->array && copy->type && !copy->reassociates))
         && copy->type->kind == IR_FLOAT && copy->type->bits != 32
         && copy->type->bits != 64;
}

const char *
chunks_refusal (const struct carried *carried,
                const struct doall_options *options)
{
  if (!carried_allows_threads (carried))
    return "no loop in it can run on threads";
  FOR_EACH (copy, carried->copies)
    if (copy->reassociates && !options->reassociate)
      return "its floating-point reduction would round differently; the "
             "argument reassociate allows that";
    else if (copy->skips)
      return "its && or || stops reading once it is settled, and threads "
             "would read on; & and | do not stop";
    else if (lacks_identity (copy)
             || (copy->array
                 && (copy->kind == COPY_REDUCTION || copy->scattered)
                 && !is_uniform (copy)))
      return "doall cannot merge copies of this type";
  return nullptr;
}

bool
privatizes_array (const struct carried *carried)
{
  FOR_EACH (copy, carried->copies)
    if (copy->array && copy->kind != COPY_REDUCTION)
      return true;
  return false;
}

bool
makes_arrays (const struct region *region, const struct carried *carried,
              bool *copied)
{
  int made = 0, copies = 0;
  FOR_EACH (input, region->inputs)
    made += !input->handle && ir_block_mentions (region->body, input);
  FOR_EACH (copy, carried->copies)
    copies += copy->kind == COPY_SCOPED && !copy->array->base->var->handle;
  *copied = copies == made;
  return made > 0;
}
