/* The subcommands, and what they are told.  */

#ifndef DOALL_TOOLS_COMMAND_H
#define DOALL_TOOLS_COMMAND_H

#include "tools/input/program.h"

/* Each is null, or has its default, unless it was given.  */
struct options
{
  text_list operands;
  const char *format, *output, *class, *root, *gcov, *gcov_tool;
  const char *hot, *baseline, *update_baseline, *top, *threshold, *allow;
};

struct command
{
  const char *name, *operands, *summary;
  const char *formats; /* The first is the default.  */
  enum exit_status (*run) (const struct options *);
};

/* options.c.  Returns null if it has printed the help or the version.  */
const struct command *parse_options (int argc, char **argv,
                                     struct options *options);
/* The value TEXT of the option NAME, which is from 0 to MOST.  */
double option_number (const char *name, const char *text, double most);

/* load.c.  The program whose reports the operands name, weighed.  */
struct program *load_program (const struct options *options);

enum exit_status run_gate (const struct options *options);
enum exit_status run_report (const struct options *options);
enum exit_status run_openmp (const struct options *options);
enum exit_status run_explain (const struct options *options);

#endif
