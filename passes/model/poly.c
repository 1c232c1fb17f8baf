/* Polynomial arithmetic on sorted lists of terms.  */

#include "passes/model/poly.h"

static int64_t
times (int64_t a, int64_t b)
{
  return (int64_t)((uint64_t)a * (uint64_t)b);
}

int64_t
gcd_of (int64_t a, int64_t b)
{
  uint64_t x = a < 0 ? -(uint64_t)a : (uint64_t)a,
           y = b < 0 ? -(uint64_t)b : (uint64_t)b;
  while (y)
    {
      uint64_t rest = x % y;
      x = y;
      y = rest;
    }
  return x > INT64_MAX ? 1 : (int64_t)x;
}

int
term_compare (const struct term *a, const struct term *b)
{
  if (a->degree != b->degree)
    return b->degree - a->degree;
  for (int i = 0; i < a->degree; i++)
    if (a->atoms[i] != b->atoms[i])
      return a->atoms[i]->id - b->atoms[i]->id;
  return 0;
}

int
term_variables (const struct term *term)
{
  int n = 0;
  for (int i = 0; i < term->degree; i++)
    n += !term->atoms[i]->invariant;
  return n;
}

struct poly
poly_term (struct term term)
{
  struct poly poly = { term.factor != 0, NEW (struct term) };
  poly.terms[0] = term;
  return poly;
}

struct poly
poly_const (int64_t value)
{
  return poly_term ((struct term){ .factor = value });
}

struct poly
poly_atom (struct atom *atom)
{
  return poly_term ((struct term){ 1, 1, { atom } });
}

struct poly
poly_add (struct poly a, int64_t factor, struct poly b)
{
  struct poly sum = { 0, NEW_ARRAY (struct term, a.n + b.n) };
  for (int i = 0, j = 0; i < a.n || j < b.n;)
    {
      int order = i == a.n   ? 1
                  : j == b.n ? -1
                             : term_compare (&a.terms[i], &b.terms[j]);
      struct term term = order <= 0 ? a.terms[i] : b.terms[j];
      uint64_t total = order <= 0 ? (uint64_t)a.terms[i++].factor : 0;
      total += order >= 0 ? (uint64_t)times (factor, b.terms[j++].factor) : 0;
      term.factor = (int64_t)total;
      if (term.factor)
        sum.terms[sum.n++] = term;
    }
  return sum;
}

struct poly
poly_scale (struct poly a, int64_t factor)
{
  return poly_add ((struct poly){}, factor, a);
}

static struct term
term_product (const struct term *a, const struct term *b)
{
  struct term term = { .factor = times (a->factor, b->factor) };
  for (int i = 0, j = 0; i < a->degree || j < b->degree;)
    term.atoms[term.degree++]
        = j == b->degree
                  || (i < a->degree && a->atoms[i]->id < b->atoms[j]->id)
              ? a->atoms[i++]
              : b->atoms[j++];
  return term;
}

bool
poly_multiply (struct poly a, struct poly b, struct poly *product)
{
  if (a.n * b.n > POLY_MAX_TERMS
      || (a.n && b.n
          && a.terms[0].degree + b.terms[0].degree > POLY_MAX_DEGREE))
    return false;
  *product = (struct poly){};
  for (int i = 0; i < a.n; i++)
    for (int j = 0; j < b.n; j++)
      *product = poly_add (
          *product, 1, poly_term (term_product (&a.terms[i], &b.terms[j])));
  return true;
}

static bool
term_quotient (const struct term *a, const struct term *b,
               struct term *quotient)
{
  if (a->factor == INT64_MIN || a->factor % b->factor != 0)
    return false;
  *quotient = (struct term){ .factor = a->factor / b->factor };
  int j = 0;
  for (int i = 0; i < a->degree; i++)
    if (j < b->degree && a->atoms[i] == b->atoms[j])
      j++;
    else
      quotient->atoms[quotient->degree++] = a->atoms[i];
  return j == b->degree;
}

struct poly
poly_divide (struct poly *a, struct poly divisor)
{
  struct poly quotient = {}, part;
  /* Each step leaves only terms that come later in the order.  */
  for (int i = 0; i < a->n;)
    {
      struct term term;
      if (!term_quotient (&a->terms[i], &divisor.terms[0], &term)
          || !poly_multiply (poly_term (term), divisor, &part))
        {
          i++;
          continue;
        }
      quotient = poly_add (quotient, 1, poly_term (term));
      *a = poly_add (*a, -1, part);
    }
  return quotient;
}

struct poly
poly_coefficient (struct poly a, struct atom *atom)
{
  return poly_divide (&a, poly_atom (atom));
}

bool
poly_is_const (struct poly a)
{
  return a.n == 0 || a.terms[0].degree == 0;
}

int64_t
poly_const_term (struct poly a)
{
  return a.n && a.terms[a.n - 1].degree == 0 ? a.terms[a.n - 1].factor : 0;
}

bool
poly_is_invariant (struct poly a)
{
  for (int i = 0; i < a.n; i++)
    if (term_variables (&a.terms[i]))
      return false;
  return true;
}

bool
poly_has (struct poly a, enum atom_kind kind)
{
  for (int i = 0; i < a.n; i++)
    for (int j = 0; j < a.terms[i].degree; j++)
      if (a.terms[i].atoms[j]->kind == kind)
        return true;
  return false;
}

bool
poly_equal (struct poly a, struct poly b)
{
  for (int i = 0; i < a.n && a.n == b.n; i++)
    if (a.terms[i].factor != b.terms[i].factor
        || term_compare (&a.terms[i], &b.terms[i]) != 0)
      return false;
  return a.n == b.n;
}

bool
poly_equal_but_constant (struct poly a, struct poly b)
{
  a.n -= poly_const_term (a) != 0;
  b.n -= poly_const_term (b) != 0;
  return poly_equal (a, b);
}

int64_t
poly_content (struct poly a)
{
  int64_t content = 0;
  for (int i = 0; i < a.n; i++)
    content = gcd_of (content, a.terms[i].factor);
  return content;
}

/* The invariant atoms are multiplied first, so that GCC can hoist them.  */
static struct ir_expr *
term_expr (const struct term *term)
{
  struct ir_expr *product = ir_number (term->factor);
  for (int varying = 0; varying <= 1; varying++)
    for (int i = 0; i < term->degree; i++)
      if (term->atoms[i]->invariant != varying)
        product = ir_binary (IR_MUL, term->atoms[i]->expr, product);
  return product;
}

struct ir_expr *
poly_expr (struct poly a)
{
  struct ir_expr *sum = ir_number (0);
  for (int varying = 0; varying <= 1; varying++)
    for (int i = 0; i < a.n; i++)
      if (a.terms[i].degree && (term_variables (&a.terms[i]) > 0) == varying)
        sum = ir_binary (IR_ADD, sum, term_expr (&a.terms[i]));
  return ir_with_const (IR_ADD, sum, poly_const_term (a));
}
