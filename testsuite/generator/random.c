/* Random choices, from the SplitMix64 sequence.  */

#include "generator.h"

static uint64_t state;

void
seed_random (uint64_t seed)
{
  state = seed;
}

/* A number from 0 to LIMIT - 1.  */
int
below (int limit)
{
  state += 0x9e3779b97f4a7c15u;
  uint64_t bits = (state ^ (state >> 30)) * 0xbf58476d1ce4e5b9u;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
  return (int)(((bits >> 32) * (uint64_t)limit) >> 32);
}

int
between (int low, int high)
{
  return low + below (high - low + 1);
}

bool
chance (int percent)
{
  return below (100) < percent;
}
