/* The doall command, which reads the plugin's JSON reports.  */

#include "tools/command.h"

#include "tools/support/system.h"

int
main (int argc, char **argv)
{
  struct options options = {};
  json_start ();
  const struct command *command = parse_options (argc, argv, &options);
  enum exit_status status = command ? command->run (&options) : EXIT_PASSED;
  output_close (stdout, nullptr);
  return (int)status;
}
