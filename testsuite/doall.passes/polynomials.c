/* The arithmetic of passes/model/poly.c agrees with arithmetic on values,
   modulo 2^64, and keeps the terms in their normal order.  */

#include "passes/model/poly.h"
#include "testsuite/doall.passes/evaluate.h"
#include "testsuite/doall.passes/property.h"

enum
{
  N_ATOMS = 4
};

static struct atom atoms[N_ATOMS];
static wide values[N_ATOMS];
static bool small; /* No factor or value in this case can overflow.  */

static int64_t
random_factor (void)
{
  static const int64_t extremes[]
      = { INT64_MIN, INT64_MAX, INT64_C (1) << 32, -(INT64_C (1) << 62) };
  if (small || one_in (2))
    return random_between (-6, 6);
  return one_in (2) ? RANDOM_ITEM (extremes) : (int64_t)random_bits ();
}

static struct poly
random_poly (void)
{
  struct poly poly = {};
  for (int n = random_between (0, 5); n > 0; n--)
    {
      struct term term = { .factor = random_factor () };
      for (int degree = random_between (0, 3), id = 0; term.degree < degree;)
        {
          id = random_between (id, N_ATOMS - 1);
          term.atoms[term.degree++] = &atoms[id];
        }
      poly = poly_add (poly, 1, poly_term (term));
    }
  return poly;
}

static uint64_t
value_of (struct poly poly)
{
  uint64_t sum = 0;
  for (int i = 0; i < poly.n; i++)
    {
      uint64_t product = (uint64_t)poly.terms[i].factor;
      for (int j = 0; j < poly.terms[i].degree; j++)
        product *= (uint64_t)values[poly.terms[i].atoms[j]->id];
      sum += product;
    }
  return sum;
}

static bool
is_normal (struct poly poly)
{
  for (int i = 0; i < poly.n; i++)
    {
      const struct term *term = &poly.terms[i];
      if (!term->factor || (i > 0 && term_compare (term - 1, term) >= 0))
        return false;
      for (int j = 1; j < term->degree; j++)
        if (term->atoms[j - 1]->id > term->atoms[j]->id)
          return false;
    }
  return true;
}

static bool
has_value (struct poly poly, uint64_t value)
{
  return is_normal (poly) && value_of (poly) == value;
}

static int
power_in (const struct term *term, const struct atom *atom)
{
  int power = 0;
  for (int i = 0; i < term->degree; i++)
    power += term->atoms[i] == atom;
  return power;
}

/* Is some term of POLY a multiple of DIVISOR?  */
static bool
has_multiple (struct poly poly, const struct term *divisor)
{
  for (int i = 0; i < poly.n; i++)
    {
      bool divides = (wide)poly.terms[i].factor % divisor->factor == 0;
      for (int id = 0; id < N_ATOMS; id++)
        divides &= power_in (&poly.terms[i], &atoms[id])
                   >= power_in (divisor, &atoms[id]);
      if (divides)
        return true;
    }
  return false;
}

static bool
sums_hold (struct poly a, struct poly b)
{
  int64_t factor = random_factor ();
  struct poly sum = poly_add (a, factor, b);
  return has_value (sum, value_of (a) + (uint64_t)factor * value_of (b))
         && has_value (poly_scale (a, factor), (uint64_t)factor * value_of (a))
         && poly_equal (poly_add (poly_add (a, 1, b), -1, b), a)
         && poly_equal (poly_add (a, 1, b), a) == (b.n == 0);
}

/* A product may be refused only for its degree, with so few terms.  */
static bool
products_hold (struct poly a, struct poly b)
{
  struct poly product;
  if (!poly_multiply (a, b, &product))
    return a.terms[0].degree + b.terms[0].degree > POLY_MAX_DEGREE;
  if (!has_value (product, value_of (a) * value_of (b)))
    return false;
  return !small || !b.n
         || (poly_equal (poly_divide (&product, b), a) && product.n == 0);
}

static bool
quotients_hold (struct poly a, struct poly b)
{
  if (!b.n)
    return true;
  struct poly rest = a, quotient = poly_divide (&rest, b);
  return is_normal (quotient)
         && has_value (rest, value_of (a) - value_of (quotient) * value_of (b))
         && !(small && has_multiple (rest, &b.terms[0]));
}

/* A = ATOM * its coefficient + A where ATOM is 0.  */
static bool
coefficients_hold (struct poly a, struct poly)
{
  int id = random_between (0, N_ATOMS - 1);
  wide value = values[id];
  values[id] = 0;
  uint64_t without = value_of (a);
  values[id] = value;
  return !small
         || value_of (poly_coefficient (a, &atoms[id])) * (uint64_t)value
                == value_of (a) - without;
}

static bool
contents_hold (struct poly a, struct poly)
{
  int64_t content = poly_content (a);
  if (!a.n)
    return content == 0;
  for (int i = 0; i < a.n; i++)
    if (content <= 0 || a.terms[i].factor % content != 0)
      return false;
  return !small || poly_content (poly_scale (a, -6)) == 6 * content;
}

static bool
expressions_hold (struct poly a, struct poly)
{
  wide value = evaluate (poly_expr (a), values);
  return value == UNDEFINED_VALUE ? !small : (uint64_t)value == value_of (a);
}

enum verdict
try_case (void)
{
  static const struct
  {
    const char *name;
    bool (*holds) (struct poly, struct poly);
  } laws[] = {
    { "sums", sums_hold },           { "products", products_hold },
    { "quotients", quotients_hold }, { "coefficients", coefficients_hold },
    { "contents", contents_hold },   { "expressions", expressions_hold }
  };
  small = one_in (2);
  for (int id = 0; id < N_ATOMS; id++)
    {
      atoms[id] = (struct atom){ .kind = ATOM_PARAM,
                                 .id = id,
                                 .expr = ir_read (ir_new_var (ir_word, "x")),
                                 .invariant = one_in (2) };
      values[id]
          = small ? random_between (-999, 999) : (int64_t)random_bits ();
    }
  struct poly a = random_poly (), b = random_poly ();
  for (int i = 0; i < LENGTH (laws); i++)
    if (!laws[i].holds (a, b))
      {
        printf ("the law of %s is broken\n", laws[i].name);
        show_value ("a", poly_expr (a), values);
        show_value ("b", poly_expr (b), values);
        return CASE_FAILS;
      }
  return CASE_HOLDS;
}
