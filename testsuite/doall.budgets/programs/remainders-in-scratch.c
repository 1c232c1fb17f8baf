/* isl takes minutes, in few operations, to subtract these sets of cells.  */

#include <stddef.h>
#include <stdint.h>

void hash_integer (uint64_t);
struct input2
{
  int n, m, s, ld21, ld31, ld32;
};

void
kernel2 (struct input2 *in, int n, int m, int s, int ld21, int ld31, int ld32, uint64_t (*a), uint64_t (*b), uint64_t (*c)[ld21])
{
  for (long i = 0; i < n; i++)
  {
    for (unsigned char j = i + 1; j < n; j += 3)
    {
      c[j][i] ^= c[i][i] * c[i][i] >> 3;
      for (int k = i; k < n; k++)
      {
        c[j][k] += 5u * c[j][i] * c[i][k];
      }
    }
  }
  int walk0 = 0;
  for (int i = 2; i < m; i++)
  {
    a[i] += b[walk0];
    walk0 += 2;
  }
  hash_integer (walk0 - 0);
}
