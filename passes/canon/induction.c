/* Find induction variables and trip counts.

   GCC's own scalar evolutions stop at a bound or base that is loaded inside
   the loop, which is how C++ containers and Fortran descriptors arrive, so the
   work is done here, after such loads have been hoisted.

   A sum in a type that does not wrap stays in range, or the program is
   undefined.  In a type that wraps, the closed form wraps too, and a trip
   count comes with the assumption that the exit is reached first.  */

#include "passes/canon/induction.h"

enum
{
  MAX_STEP = 1 << 30
};

static bool
changes (struct ir_expr *expr, void *loop)
{
  return expr->op == IR_VAR && !expr->var->invariant && expr->var->defined_in
         && loop_within (expr->var->defined_in, loop);
}

bool
expr_varies_in (struct ir_expr *expr, struct ir_loop *loop)
{
  return ir_any (expr, changes, loop);
}

static bool
is_conversion (const struct ir_expr *expr)
{
  return (expr->op == IR_CONVERT || expr->op == IR_NARROW)
         && ir_is_integral (expr->type)
         && ir_is_integral (expr->args[0]->type);
}

static bool
keeps_value (const struct ir_expr *conversion)
{
  const struct ir_datatype *to = conversion->type,
                           *from = conversion->args[0]->type;
  return conversion->op == IR_NARROW
         || (to->bits > from->bits && (to->is_signed || !from->is_signed));
}

/* EXPR as an amount to add: an unsigned 0xffffffff is -1.  */
static struct ir_expr *
as_amount (struct ir_expr *expr)
{
  if (!expr->type->is_signed && expr->type->bits > 1 && expr->type->bits < 64
      && !(is_conversion (expr) && keeps_value (expr)))
    expr = ir_convert (ir_int_type (expr->type->bits, true, false), expr);
  return ir_convert (ir_wrapping, expr);
}

/* Return what EXPR adds to VAR, modulo the range of VAR's type.  */
static struct ir_expr *
find_step (struct ir_expr *expr, struct ir_var *var, struct ir_loop *loop,
           bool *wraps)
{
  if (ir_is_var (expr, var))
    return ir_const (ir_wrapping, 0);
  if (!ir_is_integral (expr->type) || expr->type->bits < var->type->bits)
    return nullptr;
  if (is_conversion (expr))
    {
      *wraps |= !keeps_value (expr);
      return find_step (expr->args[0], var, loop, wraps);
    }
  if (expr->op != IR_ADD && expr->op != IR_SUB)
    return nullptr;
  int side = expr->op == IR_ADD && expr_varies_in (expr->args[1], loop);
  struct ir_expr *step = find_step (expr->args[side], var, loop, wraps);
  if (!step || expr_varies_in (expr->args[!side], loop))
    return nullptr;
  *wraps |= expr->type->wraps;
  return ir_binary (expr->op, step, as_amount (expr->args[!side]));
}

/* May many times STEP be more than a word holds, although every sum fits?  */
static bool
may_span_word (struct ir_expr *step)
{
  if (step->op == IR_CONST)
    return step->value > MAX_STEP || step->value < -MAX_STEP;
  if (step->type->bits <= 32)
    return false;
  bool passes = is_conversion (step) || step->op == IR_NEG
                || step->op == IR_ADD || step->op == IR_SUB;
  for (int i = 0; passes && i < step->n_args; i++)
    passes = !may_span_word (step->args[i]);
  return !passes;
}

struct ir_expr *
induction_closed_form (struct ir_var *var, struct ir_expr *init,
                       struct ir_expr *next, struct ir_loop *loop,
                       struct ir_var *counter)
{
  bool wraps = false;
  struct ir_expr *step
      = var->type->handle ? nullptr : find_step (next, var, loop, &wraps);
  if (!step || !ir_is_integral (var->type))
    return nullptr;
  if (ir_is_const (step, 0))
    return init;
  bool spans = var->type->kind == IR_INT && var->type->bits == 64
               && may_span_word (step);
  const struct ir_datatype *type = wraps || spans ? ir_wrapping : ir_word;
  struct ir_expr *distance = ir_binary (
      IR_MUL, ir_convert (type, ir_read (counter)), ir_convert (type, step));
  if (var->type == ir_pointer)
    return ir_binary (IR_ADD, init, ir_convert (ir_word, distance));
  struct ir_expr *sum = ir_binary (IR_ADD, distance, ir_convert (type, init));
  return ir_node (wraps || spans ? IR_CONVERT : IR_NARROW, var->type, 1, &sum);
}

/* One side of an exit test: START + STEP * counter, as long as that lies
   between LOW and HIGH.  */
struct side
{
  struct ir_expr *start;
  struct ir_expr *slope; /* STEP, which is 0 if this is no constant.  */
  int64_t step, low, high;
  bool wraps;   /* Otherwise it never leaves that range upward.  */
  bool widened; /* It is compared in a wider type than it counts in.  */
  bool changes_sign;
};

/* What EXPR gains in each iteration, modulo its type's range; or null.  */
static struct ir_expr *
find_slope (struct ir_expr *expr, struct ir_loop *loop, struct ir_var *counter,
            bool *wraps)
{
  if (ir_is_var (expr, counter) || !expr_varies_in (expr, loop))
    return ir_const (ir_wrapping, ir_is_var (expr, counter));
  bool scales = expr->op == IR_MUL && !expr_varies_in (expr->args[1], loop);
  if (!is_conversion (expr) && !scales && expr->op != IR_ADD
      && expr->op != IR_SUB && expr->op != IR_NEG)
    return nullptr;

  struct ir_expr *slopes[2] = { nullptr, nullptr };
  bool inner_wraps = false;
  for (int i = 0; i < expr->n_args; i++)
    if (!(slopes[i] = find_slope (expr->args[i], loop, counter, &inner_wraps)))
      return nullptr;
  if (is_conversion (expr) && inner_wraps
      && expr->type->bits > expr->args[0]->type->bits)
    return nullptr;
  *wraps
      |= inner_wraps
         || (is_conversion (expr) ? !keeps_value (expr) : expr->type->wraps);

  struct ir_expr *slope
      = is_conversion (expr) ? slopes[0]
        : expr->op == IR_NEG
            ? ir_unary (IR_NEG, slopes[0])
            : ir_binary (expr->op, slopes[0],
                         scales ? as_amount (expr->args[1]) : slopes[1]);
  int64_t limit = ir_type_max (expr->type) < MAX_STEP
                      ? ir_type_max (expr->type)
                      : MAX_STEP - 1;
  bool fits = slope->op == IR_CONST
                  ? slope->value >= -limit && slope->value <= limit
                  : expr->type->bits >= 32;
  return fits ? slope : nullptr;
}

static bool
read_side (struct ir_expr *expr, struct ir_loop *loop, struct ir_var *counter,
           struct side *side)
{
  *side = (struct side){ .start = ir_replace (expr, counter, ir_number (0)),
                         .slope = ir_const (ir_wrapping, 0),
                         .low = INT64_MIN,
                         .high = INT64_MAX };
  if (!expr_varies_in (expr, loop))
    return true;
  for (;; expr = expr->args[0])
    {
      side->low = ir_type_min (expr->type) > side->low
                      ? ir_type_min (expr->type)
                      : side->low;
      side->high = ir_type_max (expr->type) < side->high
                       ? ir_type_max (expr->type)
                       : side->high;
      if (!is_conversion (expr)
          || expr->type->bits <= expr->args[0]->type->bits)
        break;
      side->widened = true;
      side->changes_sign |= !keeps_value (expr);
    }
  side->slope = find_slope (expr, loop, counter, &side->wraps);
  side->step
      = side->slope && side->slope->op == IR_CONST ? side->slope->value : 0;
  return side->slope != nullptr;
}

/* Add EXPR OP LIMIT to ASSUMED, unless the types say so already.  */
static void
assume (struct ir_expr **assumed, struct ir_expr *expr, enum ir_op op,
        int64_t limit)
{
  struct ir_expr *core = expr;
  while (is_conversion (core) && core->op == IR_CONVERT && keeps_value (core))
    core = core->args[0];
  bool full_word = core->type->bits == 64 && !core->type->is_signed;
  if (op == IR_LE ? !full_word && ir_type_max (core->type) <= limit
                  : ir_type_min (core->type) >= limit)
    return;
  *assumed = ir_binary (IR_AND, *assumed, ir_with_const (op, expr, limit));
}

/* Assume that SIDE passes BOUND, by at most OVERSHOOT, before it wraps.  */
static void
assume_no_wrap (const struct side *side, struct ir_expr *bound,
                int64_t overshoot, struct ir_expr **assumed)
{
  bool may_leave = side->wraps || (side->changes_sign && side->step < 0);
  if (side->changes_sign)
    assume (assumed, side->start, IR_LE, side->high);
  if (!may_leave || (overshoot == 0 && !side->widened))
    return;
  if (side->step > 0)
    assume (assumed, bound, IR_LE, side->high - overshoot);
  else
    assume (assumed, bound, IR_GE, side->low + overshoot);
}

/* How far SIDE has to go to reach BOUND, in the direction of STEP.  */
static struct ir_expr *
distance_to (const struct ir_datatype *type, struct ir_expr *start,
             struct ir_expr *bound, int64_t step)
{
  start = ir_convert (type, start);
  bound = ir_convert (type, bound);
  return step > 0 ? ir_binary (IR_SUB, bound, start)
                  : ir_binary (IR_SUB, start, bound);
}

static struct ir_expr *
word_distance (struct ir_expr *start, struct ir_expr *bound, int64_t step)
{
  return ir_convert (
      ir_word, distance_to (start->type->bits < 64 ? ir_word : ir_wrapping,
                            start, bound, step));
}

static struct ir_expr *
count_to_equal (const struct side *side, struct ir_expr *bound, int64_t step,
                struct ir_expr **assumed)
{
  int64_t stride = step > 0 ? step : -step;
  if (side->wraps && !side->widened && stride == 1 && !bound->type->handle
      && bound->type != ir_bool)
    return ir_convert (
        ir_word, distance_to (ir_int_type (bound->type->bits, false, true),
                              side->start, bound, step));
  struct ir_expr *distance = word_distance (side->start, bound, step);
  assume_no_wrap (side, bound, 0, assumed);
  if (side->wraps || side->changes_sign)
    {
      *assumed = ir_binary (
          IR_AND, *assumed,
          ir_binary (step > 0 ? IR_LE : IR_GE, side->start, bound));
      *assumed
          = ir_binary (IR_AND, *assumed, ir_with_const (IR_GE, distance, 0));
      if (stride > 1)
        *assumed = ir_binary (
            IR_AND, *assumed,
            ir_with_const (IR_EQ,
                           ir_with_const (IR_FLOOR_MOD, distance, stride), 0));
    }
  return ir_with_const (IR_EXACT_DIV, distance, stride);
}

/* The difference of two words may wrap when the loop is not entered.  */
static struct ir_expr *
if_entered (enum ir_op op, struct ir_expr *start, struct ir_expr *bound,
            struct ir_expr *count)
{
  bool from_zero = (op == IR_LT || op == IR_LE) && ir_is_const (start, 0);
  return bound->type->bits < 64 || bound->type == ir_pointer || from_zero
             ? count
             : ir_select (ir_binary (op, start, bound), count, ir_number (0));
}

static struct ir_expr *
count_to_pass (enum ir_op op, const struct side *side, struct ir_expr *bound,
               int64_t step, struct ir_expr **assumed)
{
  if ((op == IR_LT || op == IR_LE) != (step > 0))
    return nullptr;
  int64_t stride = step > 0 ? step : -step;
  int64_t overshoot = op == IR_LT || op == IR_GT ? stride - 1 : stride;
  assume_no_wrap (side, bound, overshoot, assumed);

  struct ir_expr *count
      = distance_to (bound->type->bits < 64 ? ir_word : ir_wrapping,
                     side->start, bound, step);
  count = ir_convert (ir_word, ir_with_const (IR_ADD, count, overshoot));
  return if_entered (op, side->start, bound,
                     ir_with_const (IR_FLOOR_DIV, count, stride));
}

/* The same for a step that is known only at run time, and is taken to lead
   toward BOUND.  */
static struct ir_expr *
count_by_any_step (enum ir_op op, struct side side, struct ir_expr *bound,
                   struct ir_expr **assumed)
{
  side.step = op == IR_LT || op == IR_LE ? 1 : -1;
  struct ir_expr *stride
      = ir_convert (ir_word, ir_with_const (IR_MUL, side.slope, side.step));
  struct ir_expr *distance = word_distance (side.start, bound, side.step);
  assume (assumed, stride, IR_GE, 1);
  assume (assumed, stride, IR_LE, MAX_STEP);
  assume_no_wrap (&side, bound, MAX_STEP, assumed);
  if (bound->type->bits == 64)
    *assumed = ir_binary (
        IR_AND, *assumed,
        ir_binary (IR_OR, ir_with_const (IR_GE, distance, 0),
                   ir_unary (IR_NOT, ir_binary (op, side.start, bound))));
  struct ir_expr *last = ir_with_const (IR_MAX, distance, 0);
  last = ir_with_const (IR_SUB, last, op == IR_LT || op == IR_GT);
  return ir_select (
      ir_binary (op, side.start, bound),
      ir_with_const (
          IR_ADD, ir_binary (IR_DIV, last, ir_with_const (IR_MAX, stride, 1)),
          1),
      ir_number (0));
}

struct ir_expr *
induction_trip_count (struct ir_expr *stay, struct ir_loop *loop,
                      struct ir_var *counter, struct trip_notes *notes)
{
  if (stay->pinned)
    return nullptr;
  if (stay->op == IR_AND && stay->args[0]->op != IR_NE
      && stay->args[1]->op != IR_NE)
    {
      struct ir_expr *a
          = induction_trip_count (stay->args[0], loop, counter, notes);
      struct ir_expr *b
          = induction_trip_count (stay->args[1], loop, counter, notes);
      if (!a || !b)
        return nullptr;
      /* A bound too far away for a word makes its count negative.  */
      for (int i = 0; i < 2; i++)
        if (stay->args[i]->args[0]->type->bits == 64)
          notes->assumed = ir_binary (
              IR_AND, notes->assumed,
              ir_binary (IR_OR, ir_with_const (IR_GT, i ? b : a, 0),
                         ir_unary (IR_NOT, ir_replace (stay->args[i], counter,
                                                       ir_number (0)))));
      return ir_binary (IR_MIN, a, b);
    }

  struct side sides[2];
  if (!ir_is_comparison (stay->op) || stay->op == IR_EQ
      || !read_side (stay->args[0], loop, counter, &sides[0])
      || !read_side (stay->args[1], loop, counter, &sides[1]))
    return nullptr;
  int moving = ir_is_const (sides[0].slope, 0);
  const struct side *side = &sides[moving], *other = &sides[!moving];
  enum ir_op op = moving ? ir_mirror (stay->op) : stay->op;
  if (side->slope->op != IR_CONST || other->slope->op != IR_CONST)
    return op != IR_NE && !expr_varies_in (stay->args[!moving], loop)
               ? count_by_any_step (op, *side, other->start, &notes->assumed)
               : nullptr;
  int64_t step = side->step - other->step;
  if (step == 0 || other->wraps || other->changes_sign
      || (other->step && (side->wraps || side->changes_sign)))
    return nullptr;
  if ((step == 1 || step == -1) && side->start->type->kind == IR_INT)
    notes->start
        = ir_with_const (IR_MUL, ir_convert (ir_wrapping, side->start), step);
  if (stay->op == IR_NE)
    return count_to_equal (side, other->start, step, &notes->assumed);
  return count_to_pass (op, side, other->start, step, &notes->assumed);
}
