/* The functions of bench.h.  */

#include "bench.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double started;

/* A number between 0 and 1 that uses the whole significand.  */
static double
next_real (void)
{
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (double)(state >> 32) / 4294967311.0;
}

static void *
allocate (size_t count, size_t size)
{
  void *cells = calloc (count, size);
  if (!cells)
    {
      perror ("bench");
      exit (EXIT_FAILURE);
    }
  return cells;
}

static double
now (void)
{
  struct timespec time;
  clock_gettime (CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

void
bench_fill (double *cells, size_t count)
{
  for (size_t i = 0; i < count; i++)
    cells[i] = next_real ();
}

double *
bench_doubles (size_t count)
{
  double *cells = allocate (count, sizeof *cells);
  bench_fill (cells, count);
  return cells;
}

float *
bench_floats (size_t count)
{
  float *cells = allocate (count, sizeof *cells);
  for (size_t i = 0; i < count; i++)
    cells[i] = (float)next_real ();
  return cells;
}

int *
bench_ints (size_t count, int limit)
{
  int *cells = allocate (count, sizeof *cells);
  for (size_t i = 0; i < count; i++)
    cells[i] = (int)(next_real () * limit);
  return cells;
}

unsigned char *
bench_bytes (size_t count)
{
  unsigned char *cells = allocate (count, sizeof *cells);
  for (size_t i = 0; i < count; i++)
    cells[i] = (unsigned char)(next_real () * 256);
  return cells;
}

int
bench_opaque (int value)
{
  return value;
}

double
bench_each (void (*run) (void *data, long times), void *data)
{
  const double batch = 0.002;
  double best = 0;
  long times = 1;
  for (int batches = 0; batches < 14;)
    {
      double start = now ();
      run (data, times);
      double seconds = now () - start, each = seconds / (double)times;
      if (seconds < batch)
        times *= 2;
      else if (!batches++ || each < best)
        best = each;
    }
  return best;
}

void
bench_start (void)
{
  started = now ();
}

void
bench_finish (const void *result, size_t bytes)
{
  double seconds = now () - started;
  uint64_t hash = 0xcbf29ce484222325u;
  for (size_t i = 0; i < bytes; i++)
    hash = (hash ^ ((const unsigned char *)result)[i]) * 0x100000001b3u;
  printf ("%.6f %016" PRIx64 "\n", seconds, hash);
}
