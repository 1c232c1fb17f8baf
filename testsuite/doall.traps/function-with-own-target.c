/* A function's own target has an instruction that its loop uses. */
#include "case.h"
enum { N = 200000 };
static unsigned long a[N], b[N];
#ifdef __x86_64__
KERNEL __attribute__ ((target ("sse4.2"))) void f (int n)
{
  for (int i = 0; i < n; i++)
    a[i] = __builtin_ia32_crc32di (i, b[i]) * b[i];
}
KERNEL __attribute__ ((target ("bmi2"))) void g (int n)
{
  for (int i = 0; i < n; i++)
    b[i] = __builtin_ia32_pext_di (a[i], b[i]) * b[i];
}
#endif
int main (void)
{
  FILL_BITS (b);
#ifdef __x86_64__
  if (__builtin_cpu_supports ("bmi2"))
    f (N), g (N);
#endif
  HASH (a), HASH (b);
  return report ();
}
