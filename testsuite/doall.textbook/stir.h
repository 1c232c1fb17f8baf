/* Scrambles an array, and returns a hash of what it held. */
#include <stdio.h>

#define STIR(array, state) stir(array, sizeof array, state)

static unsigned stir(void *array, size_t bytes, unsigned state) {
  unsigned char *p = array;
  for (size_t k = 0; k < bytes; k++) {
    state = (state ^ p[k]) * 16777619u + 1;
    p[k] = state >> 24;
  }
  return state;
}
