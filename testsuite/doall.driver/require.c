/* One loop that is required to be parallel; a macro chooses its body.  */

double
kernel (int n, double *a)
{
  double sum = 0;
#pragma doall require
  for (int i = 1; i < n; i++)
#if defined RECURRENCE
    a[i] += a[i - 1];
#elif defined SUM
    sum += a[i];
#else
    a[i] *= 2;
#endif
  return sum;
}
