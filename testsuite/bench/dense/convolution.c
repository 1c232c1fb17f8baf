/* A layer of 3 x 3 convolutions, with a bias and a rectifier.  */

#include "../bench.h"

KERNEL void
convolve (int filters, int channels, int side, float out[filters][side][side],
          float in[channels][side + 2][side + 2],
          float weights[filters][channels][3][3], const float *bias)
{
#pragma omp parallel for
  for (int f = 0; f < filters; f++)
    for (int y = 0; y < side; y++)
      for (int x = 0; x < side; x++)
        {
          float sum = -200 * bias[f];
          for (int c = 0; c < channels; c++)
            for (int dy = 0; dy < 3; dy++)
              for (int dx = 0; dx < 3; dx++)
                sum += weights[f][c][dy][dx] * in[c][y + dy][x + dx];
          out[f][y][x] = sum > 0 ? sum : 0;
        }
}

int
main (void)
{
  int filters = 61, channels = 45, side = 123;
  float *in = bench_floats (channels * (side + 2) * (side + 2));
  float *weights = bench_floats (filters * channels * 9),
        *bias = bench_floats (filters);
  float *out = bench_floats (filters * side * side);
  bench_start ();
  convolve (filters, channels, side, (void *)out, (void *)in, (void *)weights,
            bias);
  bench_finish (out, filters * side * side * sizeof *out);
  return 0;
}
