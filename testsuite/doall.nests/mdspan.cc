// needs: GCC 16
// flags: -std=c++26
#include "../doall.traps/case.h"
#include <mdspan>
using rows = std::mdspan<double, std::dextents<size_t, 2>>;
using columns = std::mdspan<double, std::dextents<int, 2>, std::layout_left>;
using cube = std::mdspan<double, std::extents<int, std::dynamic_extent, 5, std::dynamic_extent>>;
static double x[4000], y[4000], z[4000];

KERNEL void multiply (rows c, rows a, rows b)
{
  for (size_t i = 0; i < c.extent (0); i++) // expect: parallel threads uses=register-tiling
    for (size_t j = 0; j < c.extent (1); j++)
      {
        double s = 0;
        for (size_t k = 0; k < a.extent (1); k++)
          s += a[i, k] * b[k, j];
        c[i, j] = s;
      }
}

KERNEL void sweep (const columns &a)
{
  for (int j = 1; j < a.extent (1); j++) // expect: carried
    for (int i = 0; i < a.extent (0); i++) // expect: parallel
      a[i, j] += a[i, j - 1] / 2;
}

KERNEL void scale (cube to, cube from)
{
  for (int i = 0; i < to.extent (0); i++) // expect: parallel threads
    for (int j = 0; j < to.extent (1); j++)
      for (int k = 0; k < to.extent (2); k++)
        to[i, j, k] = from[i, j, k] * 3;
}

int main ()
{
  FILL_DOUBLES (x);
  FILL_DOUBLES (y);
  multiply (rows (z, 41, 53), rows (x, 41, 37), rows (y, 37, 53));
  multiply (rows (x, 9, 9), rows (x, 9, 9), rows (y, 9, 9));
  sweep (columns (y, 31, 47));
  scale (cube (z + 2500, 11, 13), cube (y, 11, 17));
  scale (cube (x + 1, 11, 13), cube (x, 11, 13));
  HASH (x);
  HASH (y);
  HASH (z);
  return report ();
}
