/* Merging stages have the same tasks on any number of threads, and their slots
   are merged in order by the caller.  */

#include "check.h"

struct reduction
{
  int64_t length, slot_size;
  pthread_t caller;
  /* The end of the last box merged, and a hash of all the boxes.  */
  int64_t reached;
  uint64_t hash;
  int n_tasks;
};

static void
range (void *context, int64_t dim, int64_t *box)
{
  box[2 * dim] = -5;
  box[2 * dim + 1] = ((struct reduction *)context)->length - 5;
}

static void
tile (void *context, const int64_t *box, void *scratch, void *slot)
{
  struct reduction *r = context;
  CHECK ((uintptr_t)slot % 64 == 0 && r->n_tasks == 0 && box[0] < box[1]);
  memset (slot, (unsigned char)box[0], r->slot_size);
  memcpy (slot, box, 2 * sizeof *box);
  memset (scratch, 0xff, 100);
}

static void
merge (void *context, void *slot)
{
  struct reduction *r = context;
  const int64_t *box = slot;
  CHECK (pthread_equal (pthread_self (), r->caller));
  CHECK (box[0] == r->reached && (box[0] + 5) % 4 == 0);
  CHECK (((unsigned char *)slot)[r->slot_size - 1] == (unsigned char)box[0]);
  r->reached = box[1];
  r->hash = r->hash * 1000003 + box[1];
  r->n_tasks++;
}

static struct reduction
reduce (int64_t length, int64_t work, int64_t slot_size, int64_t flags)
{
  site_words site = { 0 };
  team_words team;
  union stage stage;
  struct reduction r = { length, slot_size, pthread_self (), -5, 0, 0 };
  simple_stage (&stage, range, tile, work);
  stage.s.merge = merge;
  stage.s.dims[0].quantum = 4;
  CHECK (doall_rt_enter (TEAM (team), SITE (site), work, flags, 100, slot_size,
                         0));
  doall_rt_run (TEAM (team), &stage.s, &r);
  doall_rt_leave (TEAM (team));
  CHECK (r.reached == length - 5);
  return r;
}

int
main (void)
{
  enum
  {
    CASES = 100
  };
  uint64_t hashes[CASES];
  for (int threads = 1; threads <= 7; threads += threads < 3 ? 1 : 4)
    {
      uint64_t seed = 1;
      omp_set_num_threads (threads);
      for (int n = 0; n < CASES; n++)
        {
          int64_t length = pick (&seed, 0, 1 << pick (&seed, 1, 20));
          int64_t work = INT64_C (1) << pick (&seed, 0, 40);
          int64_t slot_size = pick (&seed, 17, 2000);
          uint64_t hash
              = reduce (length, work, slot_size, n % 2 * DOALL_RT_FORCED).hash;
          CHECK (threads == 1 || hash == hashes[n]);
          hashes[n] = hash;
        }
    }

  CHECK (reduce (1 << 20, 100, 24, 0).n_tasks == 1);
  CHECK (reduce (1 << 20, 100, 24, DOALL_RT_FORCED).n_tasks == 32);
  CHECK (reduce (1 << 20, 1 << 24, 24, 0).n_tasks == 256);
  CHECK (reduce (1 << 20, 1 << 24, 1 << 20, 0).n_tasks == 4);
  return 0;
}
