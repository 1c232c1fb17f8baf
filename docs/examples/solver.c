/* The steady temperature of a plate.  The heat put into each cell is the
   product of two dense matrices, and Gauss-Seidel sweeps then spread it.

   This is plain sequential C.  No loop of the sweeps is parallel as written.
 */

#include <stdio.h>
#include <stdlib.h>

/* C = A B, for N x N matrices.  */
static void
multiply (int n, double *c, const double *a, const double *b)
{
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      {
        double sum = 0;
        for (int k = 0; k < n; k++)
          sum += a[i * n + k] * b[k * n + j];
        c[i * n + j] = sum;
      }
}

/* Bring U closer to the solution of Poisson's equation for HEAT.  */
static void
relax (int n, int sweeps, double u[n][n], double heat[n][n])
{
  for (int t = 0; t < sweeps; t++)
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        u[i][j] = 0.25
                  * (u[i - 1][j] + u[i][j - 1] + u[i][j + 1] + u[i + 1][j]
                     + heat[i][j]);
}

static double *
new_matrix (int n)
{
  double *matrix = calloc ((size_t)n * n, sizeof *matrix);
  if (!matrix)
    {
      perror ("solver");
      exit (EXIT_FAILURE);
    }
  return matrix;
}

int
main (void)
{
  int n = 1000, sweeps = 150;
  double *coupling = new_matrix (n), *power = new_matrix (n);
  double *heat = new_matrix (n), *u = new_matrix (n);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      {
        coupling[i * n + j] = 1.0 / (1 + abs (i - j));
        power[i * n + j] = (i * j % 17) / 100.0;
      }

  multiply (n, heat, coupling, power);
  relax (n, sweeps, (double (*)[n])u, (double (*)[n])heat);

  double total = 0;
  for (int i = 0; i < n * n; i++)
    total += u[i];
  printf ("temperature at the centre: %.17g\n", u[n / 2 * n + n / 2]);
  printf ("mean temperature:          %.17g\n", total / n / n);

  free (coupling);
  free (power);
  free (heat);
  free (u);
  return 0;
}
