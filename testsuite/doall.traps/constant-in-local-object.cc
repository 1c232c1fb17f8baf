// GCC finds the constants in a local object only after doall has run.
#include "case.h"
#include <cmath>
enum { N = 200000 };
static double a[N], b[N];
struct Law
{
  double power, scale;
  explicit Law (int n) : power (-1), scale (1) { for (int i = 0; i < n % 50; i++) scale += next_random () % 7 + std::sqrt (scale + i); }
  double operator() (double x) const { return scale * std::pow (x, power); }
};
struct Cube
{
  double sides[3];
  explicit Cube (double v)
  {
#pragma doall off
    for (double &s : sides)
      s = v;
  }
  double operator() (double x) const { return x * std::cbrt (sides[2]) + std::exp (x); }
};
KERNEL void f (int n)
{
  Law law (n + 3);
  for (int i = 0; i < n; i++)
    a[i] = law (b[i]);
}
KERNEL void g (int n)
{
  Cube cube (2);
  for (int i = 0; i < n; i++)
    b[i] = cube (a[i]);
}
int main ()
{
  FILL_DOUBLES (b);
  f (N);
  g (N);
  HASH (a), HASH (b);
  return report ();
}
