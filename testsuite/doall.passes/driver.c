/* Take a nest in the text form through the passes, without GCC.  docs/ir.md
   lists the arguments.  */

#include "passes/doall.h"
#include "passes/report/report.h"
#include "testsuite/doall.passes/read.h"

#include <stdlib.h>
#include <string.h>

enum output
{
  OUTPUT_NEST,
  OUTPUT_REPORT,
  OUTPUT_JSON,
  OUTPUT_PROGRAM,
  OUTPUT_DUMP,
  N_OUTPUTS
};

static const char *const output_keys[]
    = { "nest", "report", "json", "program", "dump" };

static int
find_key (const char *const *keys, int n, const char *key)
{
  while (n-- > 0)
    if (strcmp (keys[n], key) == 0)
      break;
  return n;
}

/* What follows PREFIX in TEXT, or null.  */
static const char *
after (const char *text, const char *prefix)
{
  size_t length = strlen (prefix);
  return strncmp (text, prefix, length) == 0 ? text + length : nullptr;
}

static bool
set_option (struct doall_options *options, const char *argument)
{
  const char *threshold = after (argument, "threshold="),
             *method = after (argument, "method=");
  if (threshold)
    {
      char *end = nullptr;
      options->threshold = strtoll (threshold, &end, 10);
      return end != threshold && !*end && options->threshold >= 0;
    }
  if (method)
    {
      options->method = find_key (method_keys, N_METHODS, method);
      return options->method >= 0;
    }
  if (strcmp (argument, "analyze-only") == 0)
    options->rewrite = false;
  else if (strcmp (argument, "reassociate") == 0)
    options->reassociate = true;
  else
    return false;
  return true;
}

/* The text of the file at PATH, or null after printing an error.  */
static const char *
read_file (const char *path)
{
  FILE *file = fopen (path, "r");
  VEC (char) text = {};
  for (int byte; file && (byte = getc (file)) != EOF;)
    PUSH (text, (char)byte);
  PUSH (text, 0);
  bool failed = !file || ferror (file);
  if (failed)
    perror (path);
  if (file)
    fclose (file);
  return failed ? nullptr : text.at;
}

static void
write_output (enum output output, const char *path, struct ir_nest *nest,
              const struct doall_options *options)
{
  if (output == OUTPUT_NEST)
    {
      ir_print_nest (stdout, nest);
      return;
    }
  struct doall_result result = doall_process (nest, options);
  struct report report = report_of_findings (path, result.findings);
  if (output == OUTPUT_REPORT)
    report_write_text (stdout, &report, false);
  else if (output == OUTPUT_JSON)
    report_write_json (stdout, &report);
  else if (output == OUTPUT_PROGRAM)
    FOR_EACH (program, result.programs)
      {
        fputs ("worthwhile ", stdout);
        ir_print_expr (stdout, program->worthwhile);
        putchar ('\n');
        FOR_EACH (function, program->functions)
          ir_print_function (stdout, function);
      }
}

int
main (int argc, char **argv)
{
  /* A fixed target, so that plans do not depend on the machine.  */
  struct doall_options options = { .analyze = true,
                                   .rewrite = true,
                                   .threshold = -1,
                                   .method = -1,
                                   .vector_bytes = 32,
                                   .vector_registers = 16,
                                   .l1_bytes = 32 << 10,
                                   .l2_bytes = 512 << 10 };
  int output = argc < 3 ? -1 : find_key (output_keys, N_OUTPUTS, argv[1]);
  bool valid = output >= 0;
  for (int i = 3; valid && i < argc; i++)
    valid = set_option (&options, argv[i]);
  if (!valid)
    {
      fputs ("usage: driver nest|report|json|program|dump FILE [threshold=N] "
             "[method=NAME] [reassociate] [analyze-only]\n",
             stderr);
      return 2;
    }
  options.dump = output == OUTPUT_DUMP ? stdout : nullptr;

  const char *text = read_file (argv[2]);
  struct ir_nest *nest = text ? nest_read (argv[2], text) : nullptr;
  if (nest)
    write_output (output, argv[2], nest, &options);
  ir_reset ();
  pool_empty (&findings_pool);
  return nest ? EXIT_SUCCESS : EXIT_FAILURE;
}
