/* What is backed up comes back whole, and nothing beside it changes.  */

#include "check.h"

enum
{
  SIZE = 300007,
  MARGIN = 100,
  HALF = SIZE / 2
};

static unsigned char cells[SIZE + 2 * MARGIN];

static unsigned char
pattern (int at)
{
  return (unsigned char)(at * 31 + at / 256);
}

static void
check_round_trip (int64_t flags)
{
  static site_words site;
  team_words team;
  unsigned char *first = cells + MARGIN;
  for (int at = 0; at < COUNT (cells); at++)
    cells[at] = pattern (at);
  CHECK (doall_rt_enter (TEAM (team), SITE (site), MUCH_WORK, flags, 100, 100,
                         SIZE));
  doall_rt_back_up (TEAM (team), 0, first + HALF, SIZE - HALF);
  doall_rt_back_up (TEAM (team), SIZE - HALF, first, HALF);
  doall_rt_back_up (TEAM (team), SIZE, cells, 0);
  memset (cells, 0, sizeof cells);
  doall_rt_restore (TEAM (team), SIZE - HALF, first, HALF);
  doall_rt_restore (TEAM (team), 0, first + HALF, SIZE - HALF);
  CHECK (doall_rt_abandon (TEAM (team)) == 0);
  for (int at = 0; at < COUNT (cells); at++)
    CHECK (cells[at]
           == (at < MARGIN || at >= MARGIN + SIZE ? 0 : pattern (at)));
}

int
main (void)
{
  for (int threads = 1; threads <= 5; threads += 2)
    {
      omp_set_num_threads (threads);
      check_round_trip (0);
      check_round_trip (DOALL_RT_FORCED);
    }
  static site_words site;
  team_words team;
  CHECK (!doall_rt_enter (TEAM (team), SITE (site), MUCH_WORK, 0, 0, 0,
                          INT64_MAX));
  return 0;
}
