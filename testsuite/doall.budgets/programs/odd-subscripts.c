/* Subscripts with a constant wider than a word, and with a nameless field.  */

int bins[256];
char cells[100000];

void
draw (int n, unsigned __int128 state)
{
  for (int i = 0; i < n; i++)
    {
      state *= (unsigned __int128) 0x2360ed051fc65da4 << 64 | 0x4385df649fccf645;
      bins[state >> 120]++;
    }
}

void
twice (unsigned long n, unsigned long m)
{
  typedef char row[m + 1];
  __attribute__ ((noinline)) void mark (void)
  {
    for (unsigned long i = 0; i < n; i++)
      cells[sizeof (row) * (i + 1)]++;
  }
  mark ();
  mark ();
}
