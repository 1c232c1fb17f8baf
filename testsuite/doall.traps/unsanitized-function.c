/* A function that is exempt from a sanitizer reads a red zone on purpose.
   flags: -fsanitize=address */
#include "case.h"
#include <sanitizer/asan_interface.h>
enum { N = 200000 };
static long pool[N], copy[N];
KERNEL __attribute__ ((no_sanitize_address)) void f (int n)
{
  for (int i = 0; i < n; i++)
    copy[i] = pool[i] * pool[i] / 7;
}
int main (void)
{
  for (int i = 0; i < N; i++)
    pool[i] = next_random () >> 4;
  ASAN_POISON_MEMORY_REGION (pool + 1024, 4096);
  f (N);
  HASH (copy);
  return report ();
}
