/* Bound isl's work, by counts that are the same in every build.

   isl counts its allocations and pivots.  On sets with several quotients its
   tableaux or its numbers can grow until one pivot takes milliseconds, so the
   integers that it asks of GMP are counted too.  An ordinary analysis takes
   less than one for each operation, and none beyond a few words.  */

#include "passes/model/model.h"

#include <gmp.h>

enum
{
  FULL_BUDGET_DEPTH = 6,
  INTEGERS_PER_OPERATION = 2,
  MAX_INTEGER_BYTES = 56,
  /* About twice what the hardest ordinary nests take.  */
  BASE_OPERATIONS = 300000,
  OPERATIONS_PER_PAIR = 100,
  PLAIN_DEPTH = 4
};

static struct
{
  isl_ctx *ctx; /* The one that is charged, or null.  */
  unsigned long integers_left;
  void *(*allocate) (size_t);
  void *(*reallocate) (void *, size_t, size_t);
  void (*release) (void *, size_t);
} meter;

/* Freed integers of one word, which nearly all are, each linked to the next.
   isl frees them by the hundred, more than malloc keeps at hand.  */
static void **spares;

static void
charge (size_t bytes)
{
  if (!meter.ctx)
    return;
  if (meter.integers_left && bytes <= MAX_INTEGER_BYTES)
    meter.integers_left--;
  else
    isl_ctx_set_max_operations (meter.ctx, 1);
}

static void *
allocate (size_t bytes)
{
  charge (bytes);
  if (bytes != sizeof *spares || !spares)
    return meter.allocate (bytes);
  void **block = spares;
  spares = (void **)*block;
  return (void *)block;
}

static void
release (void *block, size_t bytes)
{
  if (bytes != sizeof *spares)
    {
      meter.release (block, bytes);
      return;
    }
  *(void **)block = (void *)spares;
  spares = (void **)block;
}

static void *
reallocate (void *block, size_t old_bytes, size_t bytes)
{
  charge (bytes);
  return meter.reallocate (block, old_bytes, bytes);
}

void
model_set_budget (struct model *model, unsigned long operations)
{
  if (!meter.allocate)
    {
      mp_get_memory_functions (&meter.allocate, &meter.reallocate,
                               &meter.release);
      mp_set_memory_functions (allocate, reallocate, release);
    }
  meter.ctx = model->ctx;
  meter.integers_left = INTEGERS_PER_OPERATION * operations;
  for (int i = 0; i < 3 && model->depth > FULL_BUDGET_DEPTH; i++)
    operations = operations * FULL_BUDGET_DEPTH / (unsigned long)model->depth;
  isl_ctx_reset_error (model->ctx);
  isl_ctx_reset_operations (model->ctx);
  isl_ctx_set_max_operations (model->ctx, operations);
}

void
model_set_analysis_budget (struct model *model, unsigned long most)
{
  unsigned long refs = (unsigned long)model->refs.n,
                operations
                = BASE_OPERATIONS + OPERATIONS_PER_PAIR * refs * refs;
  for (int depth = PLAIN_DEPTH; depth < model->depth; depth++)
    operations *= 2;
  model_set_budget (model, operations < most ? operations : most);
}

void
model_end_budget (const struct model *model)
{
  if (meter.ctx == model->ctx)
    meter.ctx = nullptr;
}

bool
model_failed (const struct model *model)
{
  return isl_ctx_last_error (model->ctx) != isl_error_none;
}
