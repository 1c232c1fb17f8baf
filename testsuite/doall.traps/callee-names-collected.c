/* GCC frees a callee's names while its body is still in use.
   flags: --param ggc-min-expand=0 --param ggc-min-heapsize=0 */
int printf (const char *, ...);
enum { N = 300 };
static double a[N][N];
__attribute__ ((noinline)) static void row (int n, double *only_named_here, int i)
{
  double some_running_total = i;
  for (int some_column = 0; some_column < n; some_column++)
    only_named_here[some_column] = some_running_total = some_running_total / 2 + some_column;
}
__attribute__ ((noipa)) void f (int n)
{
  for (int i = 0; i < n; i++)
    row (n, a[i], i);
}
int main (void)
{
  f (N);
  printf ("%a %a\n", a[7][3], a[N - 1][1]);
}
