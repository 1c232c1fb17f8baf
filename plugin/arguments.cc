/* Parse the plugin's arguments.  One table drives both that and the help.  */

#include "plugin/arguments.h"

plugin_arguments arguments;

namespace
{

/* Each returns false if VALUE, which may be null, is not acceptable.  */

template <bool plugin_arguments::*flag>
bool
set_flag (const char *value)
{
  arguments.*flag = true;
  return !value;
}

bool
set_report (const char *value)
{
  arguments.report = true;
  arguments.report_file = value;
  return !value || *value;
}

bool
set_json (const char *value)
{
  arguments.json_folder = value;
  return value && *value;
}

bool
set_dump (const char *value)
{
  arguments.dump_switch = value ? "tree-doall-details" : "tree-doall";
  return !value || strcmp (value, "details") == 0;
}

bool
set_threshold (const char *value)
{
  if (!value || !ISDIGIT (*value))
    return false;
  char *end = nullptr;
  errno = 0;
  arguments.threshold = strtoll (value, &end, 10);
  return !*end && errno == 0;
}

bool
set_method (const char *value)
{
  for (arguments.method = 0; value && arguments.method < N_METHODS;
       arguments.method++)
    if (strcmp (value, method_keys[arguments.method]) == 0)
      return true;
  return false;
}

bool
print_help (const char *value)
{
  if (!value)
    fputs (arguments_help (), stdout);
  return !value;
}

const struct
{
  const char *key, *form, *meaning;
  bool (*set) (const char *);
} table[] = {
  { "report", "report[=FILE]",
    "write the text report (default: standard error)", set_report },
  { "json", "json=DIR", "write a JSON report into DIR", set_json },
  { "analyze-only", "analyze-only", "change no code",
    set_flag<&plugin_arguments::analyze_only> },
  { "dump", "dump[=details]", "write the dump file of the pass", set_dump },
  { "threshold", "threshold=N",
    "least work worth threads; 0 rewrites whatever is legal", set_threshold },
  { "method", "method=NAME", "prefer this method wherever it is legal",
    set_method },
  { "reassociate", "reassociate",
    "allow floating-point reductions to be reordered",
    set_flag<&plugin_arguments::reassociate> },
  { "stats", "stats",
    "make the program print how often each nest ran in parallel",
    set_flag<&plugin_arguments::stats> },
  { "help", "help", "print this list", print_help },
};

bool
parse_argument (const plugin_argument &argument)
{
  for (const auto &entry : table)
    if (strcmp (argument.key, entry.key) == 0)
      {
        if (entry.set (argument.value))
          return true;
        error ("doall: bad argument %<%s%s%s%>; the form is %qs", argument.key,
               argument.value ? "=" : "", argument.value ? argument.value : "",
               entry.form);
        inform (UNKNOWN_LOCATION, "%<-fplugin-arg-doall-help%> tells more");
        return false;
      }
  error ("doall: unknown argument %qs; %<-fplugin-arg-doall-help%> lists them",
         argument.key);
  return false;
}

} // namespace

const char *
arguments_help ()
{
  constexpr size_t form_width = 16;
  static std::string help;
  help = "Arguments of doall, each after -fplugin-arg-doall-:\n";
  for (const auto &entry : table)
    help.append ("  ")
        .append (entry.form)
        .append (form_width - strlen (entry.form), ' ')
        .append (entry.meaning)
        .append ("\n");
  help += "Methods:";
  for (int method = 0; method < N_METHODS; method++)
    help.append (" ").append (method_keys[method]);
  return help.append ("\n").c_str ();
}

bool
parse_arguments (const plugin_name_args *plugin)
{
  bool good = true;
  for (int i = 0; i < plugin->argc; i++)
    good &= parse_argument (plugin->argv[i]);
  return good;
}
