/* Whether its dependences surely occur is a question with many remainders.  */

#define MIN(x, y) ((x) < (y) ? (x) : (y))
int bucket[128];
unsigned a0[43];
unsigned b0[43];
unsigned c0[23][44];
unsigned d0[23][44];
unsigned e0[23][44];
unsigned f0[22][22][23];
unsigned g0[22][22][23];

void
kernel (long m)
{
  for (short i = 0; i < m; i++)
  {
    for (short j = 0; j < i; j++)
    {
      for (int k = 0; k < j; k++)
      {
        d0[i][j] = MIN (d0[i][j], d0[i][k] + d0[k][j]);
      }
      d0[i][j] ^= d0[j][j] * d0[j][j] >> 3;
    }
    for (short j = i; j < m; j++)
    {
      for (int k = 0; k < i; k++)
      {
        d0[i][j] += 15u * d0[i][k] * d0[k][j];
      }
    }
  }
  for (unsigned i = m; i-- > 0;)
  {
    c0[0][2 * i + 1 - 1] = a0[i + i] * 11u + (b0[i] * 17u + e0[MIN (i + 1, m - 1)][2]) / 2;
    c0[0][i] = b0[i + 5] * 15u + (unsigned) i / 2;
    a0[i + 1] = b0[i] * 11u + (g0[i][i][m - 1 - i] ^ (c0[0][2 * i + 1] + 1)) / 2;
  }
  for (long i = 1; i < m; i++)
  {
    b0[i] = c0[1][MIN (i + 2, m - 1)] * 3u + (a0[i] ^ (e0[i][i] + 1)) / 2;
    b0[i - 1] = b0[i + 5] * 11u + ((a0[i] & 4) != 0 ? g0[0][1][i] : c0[1][i]) / 2;
    b0[bucket[i]] = c0[1][(i + 3) % (m)] * 11u + (g0[i][i][i % 3] ^ (f0[0][2][i] + 1)) / 2;
  }
}
