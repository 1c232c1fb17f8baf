/* The plugin's command line.  */

#ifndef DOALL_ARGUMENTS_H
#define DOALL_ARGUMENTS_H

#include "plugin/gcc.h"

struct plugin_arguments
{
  bool report = false, analyze_only = false, reassociate = false,
       stats = false;
  const char *report_file = nullptr; /* Null for standard error.  */
  const char *json_folder = nullptr;
  const char *dump_switch = nullptr;
  int64_t threshold = -1;
  int method = -1;
};

extern plugin_arguments arguments;

/* Returns false after reporting an error.  */
bool parse_arguments (const plugin_name_args *plugin);
const char *arguments_help ();

#endif
