/* A libFuzzer target for all that the command reads.

   Form feeds divide an input into a report, a baseline, gcov's output and a
   source file.  Each subcommand then runs on them, in the current folder.  The
   linker routes pools and mappings to malloc, where the sanitizer sees every
   object's bounds.  */

#include "tools/command.h"
#include "tools/report/report.h"

#include <setjmp.h>
#include <unistd.h>

void *__wrap_pool_alloc (struct pool *pool, size_t bytes);
void *__real_pool_alloc (struct pool *pool, size_t bytes);
void __wrap_pool_empty (struct pool *pool);
void __real_pool_empty (struct pool *pool);
void *__wrap_mmap (void *address, size_t bytes, int protection, int flags,
                   int descriptor, off_t offset);
int __wrap_munmap (void *address, size_t bytes);
int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

struct block
{
  struct block *next;
  max_align_t data[];
};

static struct block *scratch_blocks, *lasting_blocks;
static jmp_buf refused;

void
fail (const char *, ...)
{
  longjmp (refused, 1);
}

void *
__wrap_pool_alloc (struct pool *pool, size_t bytes)
{
  /* The plugin's lexer keeps its files from one input to the next.  */
  if (pool != &scratch && pool != &lasting)
    return __real_pool_alloc (pool, bytes);
  struct block **list = pool == &scratch ? &scratch_blocks : &lasting_blocks;
  struct block *block = calloc (1, sizeof *block + bytes);
  block->next = *list;
  *list = block;
  return block->data;
}

void
__wrap_pool_empty (struct pool *pool)
{
  struct block **list = pool == &scratch ? &scratch_blocks : &lasting_blocks;
  for (struct block *next; *list; *list = next)
    {
      next = (*list)->next;
      free (*list);
    }
  __real_pool_empty (pool);
}

void *
__wrap_mmap (void *address, size_t bytes, int protection, int flags,
             int descriptor, off_t offset)
{
  (void)address, (void)protection, (void)flags;
  void *copy = __wrap_pool_alloc (&lasting, bytes);
  if (pread (descriptor, copy, bytes, offset) < 0)
    abort ();
  return copy;
}

int
__wrap_munmap (void *address, size_t bytes)
{
  (void)address, (void)bytes;
  return 0;
}

static void
write_parts (const char *data, const char *end)
{
  static const char *const names[]
      = { "report.json", "baseline", "counts.gcov.json", "input.c" };
  for (int i = 0; i < COUNT_OF (names); i++)
    {
      const char *feed = memchr (data, '\f', (size_t)(end - data));
      FILE *file = fopen (names[i], "wb");
      if (!file)
        abort ();
      fwrite (data, 1, (size_t)((feed ? feed : end) - data), file);
      fclose (file);
      data = feed ? feed + 1 : end;
    }
}

/* All of the page but its graphs, which would take a run of dot.  */
static enum exit_status
run_page (const struct options *options)
{
  struct program *program = load_program (options);
  write_page (stdout, program, program->loops, 0);
  FOR_EACH (loop, program->loops)
    write_space (stdout, loop);
  return EXIT_PASSED;
}

/* RUN stands in for the subcommand's own, if it is given.  */
static void
try_command (const char *line,
             enum exit_status (*run) (const struct options *))
{
  char *argv[12] = { "doall" };
  int argc = 1;
  for (char *word = strtok (FORMAT ("%s report.json", line), " "); word;
       word = strtok (nullptr, " "))
    argv[argc++] = word;
  if (setjmp (refused) == 0)
    {
      struct options options = {};
      const struct command *command = parse_options (argc, argv, &options);
      (run ? run : command->run) (&options);
    }
  pool_empty (&scratch);
  pool_empty (&lasting);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  json_start ();
  write_parts ((const char *)data, (const char *)data + size);
  try_command ("gate --baseline baseline --format sarif", nullptr);
  try_command ("gate --gcov counts.gcov.json --hot 0 --format github",
               nullptr);
  try_command ("report --format dot", nullptr);
  try_command ("report", run_page);
  try_command ("openmp --threshold 0 --allow runtime-check", nullptr);
  return 0;
}
