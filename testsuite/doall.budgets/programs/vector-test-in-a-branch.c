/* GCC 12 crashes if it if-converts the kernel that doall makes of this.  */

#include <stddef.h>
#include <stdint.h>

#define MIN(x, y) ((x) < (y) ? (x) : (y))
double b0[55];
float c0[55][109];
short d0[55][109];
struct input0
{
  int n, m, s, ld21, ld31, ld32;
};

void
kernel0 (struct input0 *in, int n, int m, int s, int ld21, int ld31, int ld32, float (*a), float *e)
{
  for (unsigned char i = 2; i < n; i++)
  {
    for (int j = (i > 5 ? i - 5 : 0); j < MIN (i + 5, n); j++)
    {
      for (unsigned char k = 0; k < n; k++)
      {
        for (int l = 0; l < s; l++)
        {
          d0[i][j] += ((e[(i) * ld21 + (l)] > 0 ? 5u : 2u) / ((c0[i][j] > 0 ? 5u : 2u) % 7 + 1)) * 3u;
        }
      }
    }
  }
  for (unsigned char i = 0; i < s; i++)
  {
    for (size_t j = 0; j + 1 < n; j++)
    {
      for (signed char k = 2; k < n; k++)
      {
        switch ((a[i] > 0 ? 5u : 2u) % 5)
        {
          case 2:
          {
            d0[i][j] = (unsigned) d0[i][j] * 11u + (((e[(j) * ld21 + (j + k)] > 0 ? 5u : 2u) * 15u + (e[(j) * ld21 + (i - 1 + 1)] > 0 ? 5u : 2u)) ^ ((unsigned) k + 1)) / 2;
          }
          break;
          case 1:
          {
            d0[i][j] = (unsigned) d0[i][j] * 5u + ((a[k] > 0 ? 5u : 2u) * ((unsigned) d0[i][j] | 1)) / 2;
          }
          default:
          {
            d0[i][j] += (((((float) ((unsigned) i & 255) / 256) > 0.125f ? (c0[j][i / 3] > 0 ? 5u : 2u) : (c0[j][i] > 0 ? 5u : 2u)) >> 8) + (b0[i] > 0 ? 5u : 2u)) * 5u;
          }
          break;
        }
      }
    }
  }
}
