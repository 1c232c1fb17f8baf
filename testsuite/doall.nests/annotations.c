/* Calls that GCC adds by itself.  needs: GCC 15
   flags: -march=native -ffp-contract=on */
#include "../doall.traps/case.h"
struct list
{
  int n;
  double cells[] __attribute__ ((counted_by (n)));
};
static double b[999];

KERNEL void counted (struct list *list, int n)
{
  for (int i = 0; i < n; i++) /* expect: parallel threads */
    list->cells[i] = b[i] / 3;
}

KERNEL void assumed (double *a, int n)
{
  for (int i = 0; i < n; i++) /* expect: parallel threads */
    {
      __attribute__ ((assume (b[i] == b[i])));
      a[i] /= b[i];
    }
}

KERNEL void fused (double *a, int n)
{
  for (int i = 0; i < n; i++) /* expect: parallel threads */
    a[i] = a[i] * b[i] - (0.1 - b[i] * 0.7);
}

int main (void)
{
  struct list *list = malloc (sizeof *list + sizeof b);
  list->n = 999;
  FILL_DOUBLES (b);
  counted (list, 999);
  assumed (list->cells, 999);
  fused (list->cells, 999);
  hash_bytes (list->cells, sizeof b);
  return report ();
}
