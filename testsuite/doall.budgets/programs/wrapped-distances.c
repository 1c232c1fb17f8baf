/* isl takes minutes, in few operations, to find the least distance here.  */

#include <stddef.h>
#include <stdint.h>

#define MAX(x, y) ((x) > (y) ? (x) : (y))
void hash_integer (uint64_t);
struct input0
{
  unsigned n, m, s, ld21, ld31, ld32;
};

void
kernel0 (struct input0 *in, unsigned n, unsigned m, unsigned s, unsigned ld21, unsigned ld31, unsigned ld32, unsigned (*a), unsigned (*c)[ld21], unsigned (*d)[ld21], unsigned (*e)[ld21])
{
  short v0 = 0;
  for (v0 = 0; v0 < m; v0++)
  {
    a[3 * v0] = a[v0] * 7u + c[0][v0] / 2;
  }
  for (unsigned i = 0; i < n; i++)
  {
    a[i + s] = a[i] * 9u + d[0][i] / 2;
  }
  for (int i = 0; i < m; i++)
  {
    a[i + 32] = a[i] * 5u + MAX ((unsigned) i, e[0][i + 1]) / 2;
  }
  hash_integer (v0);
}
