/* flags: -fopenmp
   A smaller team between two regions would end threads, and lose their data. */
#include "case.h"
#include <omp.h>

static int mine = -1, seen[8];
#pragma omp threadprivate(mine)
static double a[100000];

KERNEL static void kernel(int n) {
  for (int i = 0; i < n; i++) a[i] = a[i] * 2 + i; /* expect: threads */
}

int main(void) {
  omp_set_dynamic(0);
#pragma omp parallel num_threads(8)
  mine = 100 + omp_get_thread_num();
  kernel(100000);
#pragma omp parallel num_threads(8)
  seen[omp_get_thread_num()] = mine;
  HASH(seen), HASH(a);
  return report();
}
