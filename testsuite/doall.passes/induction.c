/* The closed forms and trip counts of passes/canon/induction.c agree with
   running the loop

     for (i = init; stay (i, bound); i = next (i))

   wherever the loop is defined and the count's assumption holds.  Starts and
   bounds cluster where some type wraps.  */

#include "passes/canon/induction.h"
#include "testsuite/doall.passes/evaluate.h"
#include "testsuite/doall.passes/property.h"

enum
{
  MAX_VARS = 12,
  /* More than a byte can count.  */
  MAX_TRIPS = 300
};

struct sample
{
  struct ir_loop loop;
  struct ir_var *index, *counter;
  struct ir_expr *init, *next, *stay;
  ir_vars inputs;
  wide values[MAX_VARS];
  /* Only an overflow may end it if the bound is missed.  */
  bool may_overflow;
};

static const struct ir_datatype *
random_type (int least_bits)
{
  int bits = 8 << random_between (0, 3), kind = random_between (0, 4);
  return ir_int_type (bits < least_bits ? least_bits : bits, kind > 1,
                      kind == 4);
}

static wide
near_an_end (const struct ir_datatype *type)
{
  if (type == ir_pointer)
    return ((wide)1 << 40) + random_between (-20, 20);
  const struct ir_datatype *other = one_in (3) ? random_type (8) : type;
  wide ends[] = { 0, type_least (other), type_most (other) };
  wide end = RANDOM_ITEM (ends);
  return end + random_between (-20, 20);
}

/* A constant or an invariant that is congruent to VALUE.  */
static struct ir_expr *
input (struct sample *sample, const struct ir_datatype *type, wide value,
       bool constant)
{
  if (constant)
    return ir_const (type, (int64_t)value);
  struct ir_var *var = ir_new_var (type, "input");
  var->invariant = true;
  sample->values[var->id] = wrap_to (type, value);
  PUSH (sample->inputs, var);
  return ir_read (var);
}

/* The index plus STEP, in its own type or, as for a short, in another.  */
static struct ir_expr *
random_next (struct sample *sample, int step)
{
  const struct ir_datatype *own = sample->index->type;
  struct ir_expr *index = ir_read (sample->index);
  bool constant = !one_in (10);
  if (own == ir_pointer)
    {
      sample->may_overflow = true;
      const struct ir_datatype *offset = ir_int_type (64, one_in (2), false);
      return ir_binary (IR_ADD, index, input (sample, offset, step, constant));
    }
  const struct ir_datatype *type = one_in (3) ? random_type (own->bits) : own;
  sample->may_overflow |= !type->wraps && type->bits == own->bits;
  bool subtracts = one_in (3);
  return ir_convert (
      own,
      ir_binary (subtracts ? IR_SUB : IR_ADD, ir_convert (type, index),
                 input (sample, type, subtracts ? -step : step, constant)));
}

/* What the test makes of the index.  */
static struct ir_expr *
random_side (struct sample *sample)
{
  struct ir_expr *side = ir_read (sample->index);
  for (int n = random_between (0, 2); n > 0 && side->type != ir_pointer; n--)
    if (one_in (2))
      side
          = ir_convert (random_type (one_in (6) ? 8 : side->type->bits), side);
    else
      {
        enum ir_op op = one_in (4) ? IR_MUL : IR_ADD;
        sample->may_overflow |= !side->type->wraps;
        side = ir_with_const (op, side, random_between (-3, 3));
      }
  return side;
}

static struct ir_expr *
random_test (struct sample *sample, int step)
{
  struct ir_expr *side = random_side (sample);
  wide start = evaluate (side, sample->values);
  wide limit = one_in (4) ? near_an_end (side->type)
                          : start + step * random_between (-3, 30)
                                + (one_in (2) ? random_between (-2, 2) : 0);
  struct ir_expr *bound = input (sample, side->type, limit, one_in (3));
  enum ir_op op = random_between (IR_EQ, IR_GE);
  if (one_in (2))
    op = one_in (3) ? IR_NE : (step > 0 ? IR_LT : IR_GT) + one_in (2);
  return one_in (4) ? ir_binary (ir_mirror (op), bound, side)
                    : ir_binary (op, side, bound);
}

static void
make_sample (struct sample *sample)
{
  static const int strides[] = { 1, 1, 1, 2, 3, 4, 7, 100 };
  int step = RANDOM_ITEM (strides);
  step = one_in (2) ? step : -step;
  const struct ir_datatype *type = one_in (12) ? ir_pointer : random_type (8);
  sample->index = ir_new_var (type, "i");
  sample->counter = ir_new_var (ir_word, "counter");
  sample->index->defined_in = sample->counter->defined_in = &sample->loop;
  wide first = wrap_to (type, near_an_end (type));
  sample->values[sample->index->id] = first;
  sample->init = input (sample, type, first, one_in (3));
  sample->next = random_next (sample, step);
  sample->stay = random_test (sample, step);
  if (one_in (8))
    sample->stay
        = ir_binary (IR_AND, sample->stay, random_test (sample, step));
}

static enum verdict
fail (const struct sample *sample, const char *label,
      const struct ir_expr *wrong)
{
  show_value (label, wrong, sample->values);
  show_value ("reached", ir_read (sample->counter), sample->values);
  show_value ("index", ir_read (sample->index), sample->values);
  show_value ("init", sample->init, sample->values);
  show_value ("next", sample->next, sample->values);
  show_value ("stay", sample->stay, sample->values);
  FOR_EACH (var, sample->inputs)
    show_value ("where", ir_read (var), sample->values);
  return CASE_FAILS;
}

enum ending
{
  ENDS,
  GOES_ON,
  OVERFLOWS,
  LEAVES_CLOSED_FORM
};

/* Run the loop, leaving the last counter and index among the values.  */
static enum ending
run (struct sample *sample, const struct ir_expr *closed)
{
  wide *values = sample->values, *index = &values[sample->index->id];
  for (wide *trips = &values[sample->counter->id];; ++*trips)
    {
      if (evaluate (closed, values) != *index)
        return LEAVES_CLOSED_FORM;
      wide stay = evaluate (sample->stay, values);
      if (stay == 0)
        return ENDS;
      if (*trips == MAX_TRIPS)
        return GOES_ON;
      *index = evaluate (sample->next, values);
      if (stay == UNDEFINED_VALUE || *index == UNDEFINED_VALUE)
        return OVERFLOWS;
    }
}

static bool
compares_words (struct ir_expr *expr, void *)
{
  return ir_is_comparison (expr->op) && expr->args[0]->type->bits == 64;
}

/* Could COUNT be right for a loop that outlasts MAX_TRIPS?  Nothing is asked
   of one that overflows later, or that is too long for a word to count.  */
static bool
fits_long_run (const struct sample *sample, wide count)
{
  return count > MAX_TRIPS || sample->may_overflow
         || (count <= 0 && ir_any (sample->stay, compares_words, nullptr));
}

enum verdict
try_case (void)
{
  struct sample sample = {};
  make_sample (&sample);
  struct ir_expr *closed = induction_closed_form (
      sample.index, sample.init, sample.next, &sample.loop, sample.counter);
  if (!closed)
    return fail (&sample, "no closed form", sample.next);
  enum ending ending = run (&sample, closed);
  if (ending == LEAVES_CLOSED_FORM)
    return fail (&sample, "closed form", closed);

  struct trip_notes notes = { .assumed = ir_const (ir_bool, true) };
  struct ir_expr *count
      = induction_trip_count (ir_replace (sample.stay, sample.index, closed),
                              &sample.loop, sample.counter, &notes);
  if (!count || ending == OVERFLOWS)
    return CASE_IDLE;
  wide assumed = evaluate (notes.assumed, sample.values);
  if (assumed == UNDEFINED_VALUE && ending == ENDS)
    return fail (&sample, "assumption", notes.assumed);
  if (assumed != 1)
    return CASE_IDLE;
  wide trips = evaluate (count, sample.values);
  if (ending == GOES_ON
          ? fits_long_run (&sample, trips)
          : (trips < 0 ? 0 : trips) == sample.values[sample.counter->id])
    return CASE_HOLDS;
  show_value ("assumption", notes.assumed, sample.values);
  return fail (&sample, "count", count);
}
