/* Recognize the baseline's loops in today's reports.

   An entry has no line number and no absolute path.  Within its file it takes
   the loop that is most like it, in rounds that ask for less and less: the
   same text, the same header in the same function, and at last just the same
   depth there.  Of several that fit, it takes the hottest.  A loop whose text
   has changed must also still be warm, or else a cold neighbour could stand in
   for a hot loop that is gone.  */

#include "tools/gate/gate.h"

#include "tools/input/source.h"
#include "tools/support/escape.h"
#include "tools/support/system.h"

#include <ctype.h>
#include <inttypes.h>

enum trait
{
  BODY = 1,
  FUNCTION = 2,
  HEADER = 4,
  DEPTH = 8,
  STATE = 16
};

/* WARMTH is the least share, as a part of the one that is hot.  */
static const struct
{
  unsigned traits;
  double warmth;
} rounds[] = {
  { BODY | FUNCTION, 0 },
  { BODY, 0.2 },
  { FUNCTION | HEADER | DEPTH | STATE, 1 },
  { FUNCTION | HEADER | DEPTH, 0.2 },
  { FUNCTION | HEADER, 0.2 },
  { FUNCTION | DEPTH, 0.2 },
};

/* White space does not count.  */
static uint64_t
hash_words (const char *text)
{
  uint64_t hash = HASH_START;
  for (; *text; text++)
    if (!isspace ((unsigned char)*text))
      hash = hash_byte (hash, *text);
  return hash;
}

/* A key is the function's name, a slash, and a digest of the loop's text.  */
static const char *
hash_body (const struct loop *loop)
{
  return loop->key
             ? FORMAT ("%08" PRIx32,
                       (uint32_t)(hash_text (path_base (loop->key)) >> 32))
             : "-";
}

static void
describe (struct entry *entry)
{
  const struct loop *loop = entry->loop;
  entry->function = loop->function;
  entry->header = as_utf8 (loop_header (loop));
  entry->body = hash_body (loop);
  entry->depth = loop->depth + 1;
}

/* What a baseline calls a file.  Both names are ends of its path.  */
struct naming
{
  const struct file *file;
  const char *shortest, *own;
  bool shared; /* Another file has the same shortest name.  */
};

typedef VEC (struct naming *) naming_list;

/* From the deepest of the current folder, the work tree, and the folder that
   holds all the sources: such a name says nothing of the checkout.  */
static const char *
shortest_name (const struct file *file, const char *common)
{
  const char *tops[] = { current_folder (), common,
                         path_work_tree (path_folder (file->path)) };
  const char *name = file->path + 1;
  for (int i = 0; i < COUNT_OF (tops); i++)
    if (tops[i] && path_below (tops[i], file->path) > name)
      name = path_below (tops[i], file->path);
  return name;
}

/* The files that have one name so far.  */
struct namesakes
{
  int count;
  const char *top; /* Holds the folders from which they are named.  */
};

/* Name the files that share a name, as those of two submodules may, from one
   folder.  Returns whether there were any.  */
static bool
part_namesakes (naming_list namings)
{
  struct table groups = {};
  FOR_EACH (naming, namings)
    {
      const char *path = naming->file->path;
      void **slot = table_place (&groups, naming->own);
      struct namesakes *group = *slot
          = *slot ? *slot : MAKE (struct namesakes);
      group->count++;
      group->top = path_common_folder (
          group->top, keep_bytes (path, (size_t)(naming->own - path)));
    }
  bool parted = false;
  FOR_EACH (naming, namings)
    {
      const struct namesakes *group = table_get (&groups, naming->own);
      naming->own = path_below (group->top, naming->file->path);
      naming->shared |= group->count > 1;
      parted |= group->count > 1;
    }
  return parted;
}

/* For each file with loops.  */
static naming_list
name_files (const struct program *program)
{
  naming_list namings = {};
  const char *common = nullptr;
  FOR_EACH (file, program->files)
    if (file->loops.n)
      common = path_common_folder (common, file->path);
  FOR_EACH (file, program->files)
    if (file->loops.n)
      {
        struct naming *naming = MAKE (struct naming);
        naming->file = file;
        naming->own = naming->shortest = shortest_name (file, common);
        APPEND (namings, naming);
      }
  while (part_namesakes (namings))
    continue;
  return namings;
}

static const char *
anchored (const char *name)
{
  return FORMAT ("./%s", as_utf8 (name));
}

/* A shared name stands for the last of its files, so none is written bare.  */
static const char *
written_name (const struct naming *naming)
{
  return naming->shared && naming->own == naming->shortest
             ? anchored (naming->own)
             : as_utf8 (naming->own);
}

static int
in_source_order (const void *left, const void *right)
{
  return compare_places ((*(struct entry *const *)left)->loop->node.place,
                         (*(struct entry *const *)right)->loop->node.place);
}

void
entries_describe (const struct program *program, entry_list entries)
{
  struct table names = {};
  naming_list namings = name_files (program);
  FOR_EACH (naming, namings)
    *table_place (&names, naming->file->path) = (void *)written_name (naming);
  FOR_EACH (entry, entries)
    {
      describe (entry);
      entry->file = table_get (&names, entry->loop->node.place.file->path);
    }
  SORT (entries, in_source_order);
}

/* The path of the file that each name stands for.  A name is the end of one
   file's path, or else its shortest name, or else the one that is written.  */
static struct table
paths_by_name (const struct program *program)
{
  struct table paths = {};
  naming_list namings = name_files (program);
  FOR_EACH (file, program->files)
    for (const char *end = as_utf8 (file->path); file->loops.n && end;
         end = strchr (end + 1, '/'))
      {
        void **slot = table_place (&paths, end + 1);
        void *path = *slot = *slot ? "" : (void *)file->path;
        *table_place (&paths, anchored (end + 1)) = path;
      }
  FOR_EACH (naming, namings)
    {
      void *path = (void *)naming->file->path;
      *table_place (&paths, as_utf8 (naming->shortest)) = path;
      *table_place (&paths, anchored (naming->shortest)) = path;
    }
  FOR_EACH (naming, namings)
    *table_place (&paths, written_name (naming)) = (void *)naming->file->path;
  return paths;
}

/* Null if ENTRY lacks one of the TRAITS.  */
static const char *
traits_of (const struct entry *entry, const char *path, unsigned traits)
{
  if (!path || (traits & BODY && equal (entry->body, "-")))
    return nullptr;
  pool_empty (&scratch);
  return pool_format (&scratch, "%p %s %d %d %" PRIx64 " %s",
                      (const void *)path, traits & BODY ? entry->body : "",
                      traits & DEPTH ? entry->depth : 0,
                      traits & STATE ? (int)entry->state : 0,
                      traits & HEADER ? hash_words (entry->header) : 0,
                      traits & FUNCTION ? entry->function : "");
}

/* Today's loops in the files that the baseline names, hottest first.  */
static entry_list
list_candidates (const struct gate *gate, const struct table *paths)
{
  struct table named = {};
  entry_list candidates = {};
  FOR_EACH (entry, gate->baseline)
    if (table_get (paths, entry->file))
      *table_place (&named, table_get (paths, entry->file)) = entry;
  FOR_EACH (loop, gate->program->loops)
    if (table_get (&named, loop->node.place.file->path))
      {
        struct entry *candidate = MAKE (struct entry);
        *candidate
            = (struct entry){ loop->parallel   ? STATE_PARALLEL
                              : loop->threaded ? STATE_THREADED
                                               : STATE_SEQUENTIAL,
                              loop->node.place.file->path, .loop = loop };
        describe (candidate);
        APPEND (candidates, candidate);
      }
  return candidates;
}

/* An entry that has been given a loop takes it from its candidate.  */
static void
play_round (const struct gate *gate, const struct table *paths,
            entry_list candidates, int round)
{
  struct table stacks = {};
  for (int i = candidates.n - 1; i >= 0; i--)
    {
      struct entry *candidate = candidates.at[i];
      const char *key
          = candidate->loop
                    && candidate->loop->node.share
                           >= rounds[round].warmth * gate->hot
                ? traits_of (candidate, candidate->file, rounds[round].traits)
                : nullptr;
      void **slot = key ? table_place (&stacks, key) : nullptr;
      if (slot && !*slot)
        *slot = MAKE (entry_list);
      if (slot)
        APPEND (*(entry_list *)*slot, candidate);
    }
  FOR_EACH (entry, gate->baseline)
    {
      entry_list *stack
          = entry->loop
                ? nullptr
                : table_get (&stacks,
                             traits_of (entry, table_get (paths, entry->file),
                                        rounds[round].traits));
      if (stack && stack->n)
        {
          entry->loop = stack->at[--stack->n]->loop;
          stack->at[stack->n]->loop = nullptr;
        }
    }
}

/* A merge may leave the same line twice.  */
static void
match_repeats (const struct gate *gate, const struct table *paths)
{
  struct table taken = {};
  FOR_EACH (entry, gate->baseline)
    {
      const char *key
          = traits_of (entry, table_get (paths, entry->file), BODY | FUNCTION);
      if (key && entry->loop)
        *table_place (&taken, key) = entry->loop;
      else if (key)
        entry->loop = table_get (&taken, key);
    }
}

void
entries_match (const struct gate *gate)
{
  if (!gate->baseline.n)
    return;
  struct table paths = paths_by_name (gate->program);
  entry_list candidates = list_candidates (gate, &paths);
  for (int round = 0; round < COUNT_OF (rounds); round++)
    play_round (gate, &paths, candidates, round);
  match_repeats (gate, &paths);
}
