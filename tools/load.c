/* The step that the subcommands which read reports start with.  */

#include "tools/command.h"

struct program *
load_program (const struct options *options)
{
  struct program *program
      = program_read (options->operands, options->class, options->root);
  program_weigh (program, options->gcov, options->gcov_tool);
  return program;
}
