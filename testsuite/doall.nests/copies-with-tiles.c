/* A loop in chunks with a private array and an array reduction, whose body is
   itself run in register tiles. */
#include "../doall.traps/case.h"

enum { BATCH = 9, N = 37 };
static unsigned a[BATCH][N][N], b[N][N], product[N][N], bins[64];

KERNEL void tally(int batch) {
  for (int s = 0; s < batch; s++) { /* expect: parallel threads private=product reduction=bins:+ uses=register-tiling */
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++)
        product[i][j] = 0;
    for (int i = 0; i < N; i++)
      for (int k = 0; k < N; k++)
        for (int j = 0; j < N; j++)
          product[i][j] += a[s][i][k] * b[k][j];
    for (int i = 0; i < N; i++)
      bins[product[i][i] % 64] += product[i][0];
  }
}

int main(void) {
  FILL_BITS(a);
  FILL_BITS(b);
  tally(BATCH);
  tally(0);
  HASH(product);
  HASH(bins);
  return report();
}
