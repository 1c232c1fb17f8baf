/* Run other programs.  */

#include "tools/support/system.h"

#include <errno.h>
#include <spawn.h>
#include <sys/wait.h>

extern char **environ;

FILE *
temporary_file (void)
{
  FILE *file = tmpfile ();
  if (!file)
    fail ("cannot make a temporary file: %s", strerror (errno));
  return file;
}

/* Returns its wait status.  STREAMS become its first three descriptors.  */
static int
run (const char *const *arguments, FILE *const *streams, const char *purpose)
{
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init (&actions);
  for (int i = 0; i < 3; i++)
    if (streams[i])
      posix_spawn_file_actions_adddup2 (&actions, fileno (streams[i]), i);
  pid_t child;
  int status = 0;
  int error = posix_spawnp (&child, arguments[0], &actions, nullptr,
                            (char *const *)arguments, environ);
  posix_spawn_file_actions_destroy (&actions);
  if (error || waitpid (child, &status, 0) < 0)
    fail ("cannot %s: cannot run %s: %s", purpose, arguments[0],
          strerror (error ? error : errno));
  return status;
}

struct content
program_output (const char *const *arguments, FILE *input, const char *purpose)
{
  FILE *streams[] = { input, temporary_file (), temporary_file () };
  if (input && fseek (input, 0, SEEK_SET) != 0)
    fail ("cannot %s: %s", purpose, strerror (errno));
  int status = run (arguments, streams, purpose);
  struct content output = file_read_whole (streams[1]);
  struct content errors = file_read_whole (streams[2]);
  if (status != 0 || !output.bytes)
    fail ("cannot %s: %s failed: %s", purpose, arguments[0],
          errors.bytes ? errors.bytes : "");
  free (errors.bytes);
  return output;
}
