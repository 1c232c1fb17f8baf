/* A 5 x 5 filter on an image whose edge pixels repeat outward.  */

#include "../bench.h"

static int
clamp (int at, int length)
{
  return at < 0 ? 0 : at >= length ? length - 1 : at;
}

KERNEL void
filter (int height, int width, float *out, const float *in,
        const float *weights)
{
#pragma omp parallel for
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        float sum = 0;
        for (int dy = -2; dy <= 2; dy++)
          for (int dx = -2; dx <= 2; dx++)
            sum += weights[(dy + 2) * 5 + dx + 2]
                   * in[clamp (y + dy, height) * width
                        + clamp (x + dx, width)];
        out[y * width + x] = sum / 12;
      }
}

int
main (void)
{
  int height = 1433, width = 1913;
  float *image = bench_floats (height * width),
        *blurred = bench_floats (height * width), *weights = bench_floats (25);
  bench_start ();
  for (int pass = 0; pass < 4; pass++)
    {
      filter (height, width, blurred, image, weights);
      filter (height, width, image, blurred, weights);
    }
  bench_finish (image, height * width * sizeof *image);
  return 0;
}
