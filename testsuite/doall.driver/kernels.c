/* One parallel nest, one wavefront, one recurrence and one sum.  */

enum
{
  SIDE = 500
};

unsigned grid[SIDE][SIDE];

void
blend (long n, double *to, const double *from)
{
  for (long i = 0; i < n; i++) /* blend loop */
    to[i] = (to[i] + from[i]) / (2 + from[i] * from[i]);
}

void
sweep (int n)
{
  for (int i = 1; i < n; i++) /* sweep loop */
    for (int j = 1; j < n; j++)
      grid[i][j] = grid[i - 1][j] + 3 * grid[i][j - 1] + 1;
}

void
chain (long n, double *cells)
{
  for (long i = 1; i < n; i++) /* chain loop */
    cells[i] = 1 / (1 + cells[i] + cells[i - 1]);
}

double
total (long n, const double *cells)
{
  double sum = 0;
  for (long i = 0; i < n; i++) /* total loop */
    sum += cells[i];
  return sum;
}
