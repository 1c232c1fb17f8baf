/* Call the kernels.  Usage: main LENGTH [overlap | sum]  */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void blend (long n, double *to, const double *from);
double total (long n, const double *cells);

int
main (int argc, char **argv)
{
  long n = argc > 1 ? atol (argv[1]) : 0;
  const char *mode = argc > 2 ? argv[2] : "";
  double *cells = calloc (2 * n + 1, sizeof *cells);
  if (!cells)
    return 1;
  for (long i = 1; i < 2 * n; i++)
    cells[i] = 3.9 * (cells[i - 1] + 0.01) * (0.99 - cells[i - 1]) / 1.1;

  if (strcmp (mode, "sum") == 0)
    printf ("%a\n", total (n, cells));
  else
    {
      blend (n, strcmp (mode, "overlap") == 0 ? cells + 1 : cells + n, cells);
      double hash = 0;
      for (long i = 0; i < 2 * n; i++)
        hash = hash * 0.999999 + cells[i];
      printf ("%a\n", hash);
    }
  free (cells);
  return 0;
}
