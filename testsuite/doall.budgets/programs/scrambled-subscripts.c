/* isl would take hours, in few operations, over these quotients.  */

void
scatter (int n, int m, int l, double *a)
{
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = 0; k < l; k++)
        a[(i * 7 + j * 13) / 5 % 11 + (j * 17 + k * 3) / 7 % 13 * 11
          + (i + k * 29) / 9] += a[(i * 5 + k * 11) % 23 + (j * 19 + i) / 6] * 2;
}

void
strides (int n, int m, int p, int q, double *a)
{
  for (int i = p; i < n; i += 97)
    for (int j = q; j < m; j += 89)
      for (int k = i; k < j; k += 83)
        a[1009 * i + 997 * j + 991 * k] = a[983 * i + 977 * j + 971 * k + p];
}
