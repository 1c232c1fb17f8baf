/* Parse the command line.  One table gives the options, their defaults and
   their lines in the help.  */

#include "tools/command.h"

#include "tools/codes.h"

#include <stddef.h>

static const struct command commands[] = {
  { "gate", "DIR...", "fail if a hot loop is not parallel",
    "text sarif github gitlab", run_gate },
  { "report", "DIR...", "list the whole program's loops, hottest first",
    "text html dot", run_report },
  { "openmp", "DIR...", "print a patch that adds OpenMP directives", nullptr,
    run_openmp },
  { "explain", "CODE", "explain a reason, with an example and its fix",
    nullptr, run_explain },
};

struct option
{
  const char *name;
  const char *value; /* What the help calls it; null if it takes none.  */
  size_t field;
  const char *commands, *preset, *help;
};

#define READERS "gate report openmp"
#define FIELD(name) offsetof (struct options, name)

static const struct option table[] = {
  { "--hot", "PERCENT", FIELD (hot), "gate", "5",
    "the share of the work that makes a loop hot" },
  { "--baseline", "FILE", FIELD (baseline), "gate", nullptr,
    "accept its findings, and watch its parallel loops" },
  { "--update-baseline", nullptr, FIELD (update_baseline), "gate", nullptr,
    "write that file from today's hot loops" },
  { "--class", "NAME", FIELD (class), "gate report", "MISM",
    "SISM, SIDM, MISM or MIDM" },
  { "--format", "NAME", FIELD (format), "gate report", nullptr, "one of:" },
  { "--top", "N", FIELD (top), "report", nullptr, "only the N hottest loops" },
  { "--allow", "LIST", FIELD (allow), "openmp", nullptr,
    "also patch the loops listed apart under these words" },
  { "--threshold", "N", FIELD (threshold), "openmp", "20000",
    "the fewest instructions worth a directive" },
  { "--gcov", "DIR", FIELD (gcov), READERS, nullptr,
    "weigh loops by the coverage run under DIR" },
  { "--gcov-tool", "PROGRAM", FIELD (gcov_tool), READERS, "gcov",
    "the gcov that matches the compiler" },
  { "--root", "DIR", FIELD (root), READERS, nullptr,
    "name source files from this folder" },
  { "--output", "FILE", FIELD (output), READERS, nullptr,
    "write there, and not to standard output" },
};

static const char **
field_of (struct options *options, const struct option *option)
{
  return (const char **)((char *)options + option->field);
}

static void
print_options (const struct command *command)
{
  for (const struct option *option = table; option < table + COUNT_OF (table);
       option++)
    if (is_among (command->name, option->commands))
      printf (
          "  %-20s %s%s\n",
          FORMAT ("%s %s", option->name, option->value ? option->value : ""),
          option->help,
          option->field == FIELD (format) ? FORMAT (" %s", command->formats)
          : option->preset ? FORMAT (" (default %s)", option->preset)
                           : "");
}

/* For COMMAND, or for all if that is null.  */
static void
print_help (const struct command *only)
{
  const struct command *first = only ? only : commands;
  const struct command *end = only ? only + 1 : commands + COUNT_OF (commands);
  for (const struct command *command = first; command < end; command++)
    {
      printf ("%s doall %s %s%s: %s\n",
              command == first ? "Usage:" : "   or:", command->name,
              command->run == run_explain ? "" : "[OPTION...] ",
              command->operands, command->summary);
      print_options (command);
      putchar ('\n');
    }
  if (!only || only->run == run_explain)
    print_codes ();
  puts (
      "DIR holds the reports of a build with -fplugin-arg-doall-json=DIR.\n"
      "Exit status: 0 on success, 1 if the gate has findings, 2 on bad usage "
      "or input.");
}

static const struct command *
find_command (const char *name)
{
  for (int i = 0; i < COUNT_OF (commands); i++)
    if (equal (name, commands[i].name))
      return &commands[i];
  fail ("unknown command \"%s\"; see doall --help", name);
}

static const struct option *
find_option (const struct command *command, const char *word)
{
  const char *name = equal (word, "-o")
                         ? "--output"
                         : keep_bytes (word, strcspn (word, "="));
  for (int i = 0; i < COUNT_OF (table); i++)
    if (equal (name, table[i].name)
        && is_among (command->name, table[i].commands))
      return &table[i];
  fail ("doall %s has no option %s; see doall %s --help", command->name, name,
        command->name);
}

/* Returns the last word that the option at WORDS takes.  */
static char **
take_option (const struct command *command, char **words,
             struct options *options)
{
  const struct option *option = find_option (command, *words);
  const char *equals = strchr (*words, '=');
  const char **field = field_of (options, option);
  if (!option->value && equals)
    fail ("%s takes no value", option->name);
  const char *value = !option->value ? "yes" : equals ? equals + 1 : *++words;
  if (!value || !*value)
    fail ("%s needs a value: %s", option->name, option->value);
  if (*field && field != &options->allow && !equal (*field, value))
    fail ("%s is given twice", option->name);
  *field = field == &options->allow ? join (*field, ",", value) : value;
  return words;
}

static void
complete (const struct command *command, struct options *options)
{
  for (int i = 0; i < COUNT_OF (table); i++)
    if (!*field_of (options, &table[i]))
      *field_of (options, &table[i]) = table[i].preset;
  if (command->formats && !options->format)
    options->format
        = keep_bytes (command->formats, strcspn (command->formats, " "));
  if (command->formats && !is_among (options->format, command->formats))
    fail ("--format %s is not one of: %s", options->format, command->formats);
  if (!is_among (options->class, class_words ()))
    fail ("--class %s is not one of: %s", options->class, class_words ());
  if (!options->operands.n)
    fail ("doall %s needs %s; see doall %s --help", command->name,
          command->operands, command->name);
}

const struct command *
parse_options (int argc, char **argv, struct options *options)
{
  if (argc < 2)
    fail ("no command given; see doall --help");
  if (is_among (argv[1], "--help -h help"))
    {
      print_help (argc > 2 ? find_command (argv[2]) : nullptr);
      return nullptr;
    }
  if (equal (argv[1], "--version"))
    {
      puts ("doall " DOALL_VERSION);
      return nullptr;
    }
  const struct command *command = find_command (argv[1]);
  bool only_operands = false;
  for (char **word = argv + 2; *word; word++)
    if (only_operands || **word != '-')
      APPEND (options->operands, *word);
    else if (equal (*word, "--"))
      only_operands = true;
    else if (is_among (*word, "--help -h"))
      {
        print_help (command);
        return nullptr;
      }
    else
      word = take_option (command, word, options);
  complete (command, options);
  return command;
}

double
option_number (const char *name, const char *text, double most)
{
  char *end;
  double number = strtod (text, &end);
  if (end == text || *end || !(number >= 0 && number <= most))
    fail ("%s %s is not a number from 0 to %g", name, text, most);
  return number;
}
