/* Both exits of the innermost loop hand on one value, which the loops around
   it read by way of a join.  Only the middle loop is rewritten. */
#include "case.h"
#include <math.h>

static double limit[1000], level[100], out[100];

KERNEL static double kernel(size_t rounds, size_t n, const size_t *rows) {
  double best = 3;
  for (size_t t = 1; t < rounds; t += 4)
    if (level[t + 50] >= 0) {
      size_t i = 0;
      do { /* expect: rewritten */
        for (size_t k = n; k-- > 2;) {
          if (limit[i * 30 + k] > 1.4)
            break;
          best = fmax(best, level[i + 2] * 4);
        }
        out[i + t] = level[i] + 1;
      } while ((i += 2) < *rows);
    }
  return best;
}

int main(void) {
  FILL_DOUBLES(limit);
  FILL_DOUBLES(level);
  hash_double(kernel(11, 15, &(size_t){9}));
  HASH(out);
  return report();
}
