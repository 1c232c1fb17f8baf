/* The kernels of "make bench-small", which are compiled twice.  */

#ifndef SMALL_H
#define SMALL_H

enum
{
  N_SMALL_KERNELS = 10
};

struct small_kernel
{
  const char *name;
  /* Writes A and reads B and C, which have N by N cells each.  */
  void (*run) (int n, double *a, double *b, double *c);
};

extern const struct small_kernel plain_kernels[N_SMALL_KERNELS],
    doall_kernels[N_SMALL_KERNELS];

#endif
