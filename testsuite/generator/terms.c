/* Integer expressions with known ranges.

   Operands may mix signed and unsigned types of several widths.  A result that
   is not negative is still exact, because subtractions come last.  */

#include "generator.h"

struct term
constant (int value)
{
  return (struct term){ format ("%d", value), value, value };
}

struct term
shifted (struct term term, int offset)
{
  if (offset == 0)
    return term;
  const char *text = offset > 0 ? format ("%s + %d", term.text, offset)
                                : format ("%s - %d", term.text, -offset);
  return (struct term){ text, term.low + offset, term.high + offset };
}

/* TERM is a variable, and FACTOR is positive.  */
struct term
scaled (struct term term, int factor)
{
  if (factor == 1)
    return term;
  return (struct term){ format ("%d * %s", factor, term.text),
                        factor * term.low, factor * term.high };
}

/* Neither term holds a subtraction.  */
struct term
sum (struct term left, struct term right)
{
  return (struct term){ format ("%s + %s", left.text, right.text),
                        left.low + right.low, left.high + right.high };
}

/* SIZE - 1 - INDEX, for a variable INDEX from 0 to SIZE - 1.  */
struct term
mirrored (struct term index, struct term size)
{
  return (struct term){ format ("%s - 1 - %s", size.text, index.text), 0,
                        size.high };
}
