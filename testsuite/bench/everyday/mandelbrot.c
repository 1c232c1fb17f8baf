/* An inner while, and rows of very uneven cost: the Mandelbrot set.  */

#include "../bench.h"

KERNEL void
escape_times (int height, int width, int *counts, int limit)
{
#pragma omp parallel for schedule(dynamic)
  for (int row = 0; row < height; row++)
    for (int column = 0; column < width; column++)
      {
        double cx = 2.6 * column / width - 2, cy = 1.6 * row / height - 0.4;
        double x = 0, y = 0;
        int count = 0;
        while (count < limit && x * x + y * y <= 4)
          {
            double next_x = x * x - y * y + cx;
            y = 2 * x * y + cy;
            x = next_x;
            count++;
          }
        counts[row * width + column] = count;
      }
}

int
main (void)
{
  int height = 811, width = 1021;
  int *counts = bench_ints (height * width, 1);
  bench_start ();
  escape_times (height, width, counts, 300);
  bench_finish (counts, height * width * sizeof *counts);
  return 0;
}
