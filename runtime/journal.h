/* What a speculative chunk has read and would write.
   SPDX-License-Identifier: MIT  */

#ifndef DOALL_RT_JOURNAL_H
#define DOALL_RT_JOURNAL_H

#include "venture.h"

enum
{
  MAX_ENTRIES = 2048,
  VERSION_BITS = 11
};

/* Pages that the loop is known to use, in a table that forgets some.  */
struct pages
{
  _Atomic uintptr_t *slots;
  uintptr_t mask;
};

enum entry_kind
{
  ENTRY_LOAD,
  ENTRY_STORE,
  ENTRY_UPDATE,
  ENTRY_HAZARD /* The iteration went no further; ADDRESS may be null.  */
};

union value
{
  uint64_t words[2];
  uint32_t half;
};

struct entry
{
  union value value, old;
  char *address;
  uint32_t iteration; /* From the start of the chunk.  */
  uint8_t kind, bytes;
  uint16_t update;
};

struct journal
{
  const struct doall_rt_loop *loop;
  struct pages pages;
  /* The chunk is the oldest when *TURN is FIRST.  */
  const _Atomic int64_t *turn;
  int64_t first;
  uint32_t iteration;
  int n_entries;
  bool spoiled; /* The present iteration must be run again.  */
  bool stopped; /* So must all after it.  */
  union value dump;
  /* By a hash of an address: perhaps the entry of the latest store there.  */
  uint16_t versions[1 << VERSION_BITS];
  /* The last is for the hazard of being full.  */
  struct entry entries[MAX_ENTRIES + 1];
};

_Static_assert (sizeof (struct journal) <= DOALL_RT_JOURNAL_BYTES,
                "a journal fits the storage that generated code gives it");

/* Repeat on memory the entries from FIRST up to END, which the oldest chunk
   alone may do.  At a load of another value than it gave, or at a hazard, undo
   them and return false.  */
HIDDEN bool doall_rt_replay (struct journal *journal, int first, int end);

#endif
