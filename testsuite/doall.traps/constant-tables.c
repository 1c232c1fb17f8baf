/* Subscripts of constant tables that become known through a local object. */
#include "case.h"
static const signed char steps[4] = { -3, 0, 2, -1 };
static const struct { short pad; unsigned long wide; } entries[2] = { { 1, -7ul } };
__attribute__ ((weak)) const int replaceable[2] = { 4, 5 };
static const struct __attribute__ ((scalar_storage_order ("big-endian")))
{
  unsigned word;
} reversed = { 0x01020304 };
static int a[999], b[999];
struct place { int at, other; };

KERNEL int pick (const struct place *place, int i)
{
  return place->other + i;
}

static __attribute__ ((noinline)) int look (const struct place *place, int i)
{
  int x = b[i + steps[place->at]] + entries[place->at].wide % 5
          + entries[place->other].pad + replaceable[place->other]
          + ((const unsigned char *) &reversed)[place->at];
  return b[i] > 1000 ? x / steps[place->other] : x;
}

KERNEL void f (int n)
{
  for (int i = 3; i < n; i++) /* expect: parallel threads */
    {
      struct place place = { 0, 1 };
      a[i] = look (&place, i);
    }
}

int main (int argc, char **argv)
{
  struct place place = { argc & 1, 0 };
  FILL_INTS (b, 0, 99);
  f (999);
  hash_int (look (&place, 5) + pick (&place, 0));
  HASH (a);
  return report ();
}
