/* What stands around a loop, and forbids a directive or does not.  */

#define PRAGMA(words) _Pragma (#words)
#define OMP_FOR PRAGMA (omp parallel for)
#define ENTER

void
bare (int n, double *a)
{
  for (int i = 0; i < n; i++) /* patched */
    a[i] *= 2;
}

void
behind_a_comment (int n, double *a)
{
  // #pragma omp parallel for
  /*
#pragma omp simd
  */
  for (int i = 0; i < n; i++) /* patched */
    a[i] *= 2;
}

void
behind_a_macro (int n, double *a)
{
  ENTER
  for (int i = 0; i < n; i++) /* patched */
    a[i] *= 2;
}

void
conditional (int n, double *a)
{
#ifdef _OPENMP
#pragma omp parallel for
#endif
  for (int i = 0; i < n; i++)
    a[i] *= 2;
}

void
commented (int n, double *a)
{
#pragma omp parallel for
  /* Two
     lines.  */
  for (int i = 0; i < n; i++)
    a[i] *= 2;
}

void
continued (int n, double *a)
{
#pragma omp parallel \
  for
  for (int i = 0; i < n; i++)
    a[i] *= 2;
}

void
as_operator (int n, double *a)
{
  _Pragma ("omp parallel for")
  for (int i = 0; i < n; i++)
    a[i] *= 2;
}

void
as_macro (int n, double *a)
{
  OMP_FOR
  for (int i = 0; i < n; i++)
    a[i] *= 2;
}

void
as_call (int n, double *a)
{
  PRAGMA (omp simd)
  for (int i = 0; i < n; i++)
    a[i] *= 2;
}

void
hinted (int n, double *a)
{
#pragma GCC ivdep
  // Why.
  for (int i = 0; i < n; i++)
    a[i] *= 2;
}

__attribute__ ((no_doall)) void
excluded (int n, double *a)
{
  for (int i = 0; i < n; i++)
    a[i] *= 2;
}

constexpr
void
constant (int n, double *a)
{
  for (int i = 0; i < n; i++)
    a[i] *= 2;
}

void (*used) (int, double *) = constant;

constexpr int size = 1;
void
after_a_constant (int n, double *a)
{
  for (int i = 0; i < n; i++) /* patched */
    a[i] *= 2;
}

void
collapsed (int n, double a[][64])
{
#pragma omp simd collapse(2)
  for (int i = 0; i < n; i++)
    {
      for (int j = 0; j < n; j++)
        a[i][j] *= 2;
    }
}

void
hinted_outside (int n, double a[][64])
{
#pragma GCC ivdep
  for (int i = 0; i < n; i++)
    {
      for (int j = 0; j < n; j++) /* patched */
        a[i][j] *= 2;
    }
}

void
shared_inside (int n, double a[][64])
{
  for (int i = 0; i < n; i++)
    {
#pragma omp for
      for (int j = 0; j < n; j++)
        a[i][j] *= 2;
    }
}

void
off_outside (int n, double a[][64])
{
#pragma doall off
  for (int i = 0; i < n; i++)
    {
      for (int j = 0; j < n; j++)
        a[i][j] *= 2;
    }
}

void
off_inside (int n, double a[][64])
{
  for (int i = 0; i < n; i++)
    {
#pragma doall off
      for (int j = 0; j < n; j++)
        a[i][j] *= 2;
    }
}

template <bool, class T> using when = T;

template <class T>
constexpr when<bool{ true }, T>
braced (T n, T *a)
{
  for (T i = 0; i < n; i++)
    a[i] *= 2;
  return n;
}
template int braced (int, int *);

void
after_lone_directive (int n, double *a)
{
#pragma omp barrier
  // Binds no loop.
  for (int i = 0; i < n; i++) /* patched */
    a[i] *= 2;
}

void
around_operator (int n, double a[][64])
{
  for (int i = 0; i < n; i++)
    {
      _Pragma ("omp for") for (int j = 0; j < 64; j++) a[i][j] *= 2;
    }
}
