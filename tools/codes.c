/* The codes of findings, and "doall explain".  */

#include "tools/codes.h"

#include "tools/command.h"

enum
{
  WIDTH = 78
};

static const struct reason_entry gate_codes[] = {
  { REASSOCIATION, "a floating-point reduction must keep its order",
    "The loop is parallel but for a floating-point sum or product. Partial "
    "results round differently, and the build has not allowed that.",
    "compile with -fplugin-arg-doall-reassociate if the rounding may change",
    "double total (int n, const double *a)\n"
    "{\n"
    "  double sum = 0;\n"
    "  for (int i = 0; i < n; i++) /* stopped */\n"
    "    sum += a[i];\n"
    "  return sum;\n"
    "}\n",
    "gcc -O2 -fplugin=doall -fplugin-arg-doall-reassociate -c total.c\n" },
  { NOT_ANALYZED, "the report has no verdict for a hot loop",
    "The plugin lists the loop, with neither a class nor a reason that this "
    "command knows how to read.",
    "use the doall command that came with the plugin", nullptr, nullptr },
  { DROPPED, "a parallel loop of the baseline is no longer analyzed",
    "The baseline has a hot loop that was parallel, and the reports now lack "
    "it. Its file may be compiled without the plugin, or the loop may have "
    "been deleted, moved to another file, or removed by GCC.",
    "compile its file with the plugin, or if the change is meant, run doall "
    "gate with --update-baseline",
    nullptr, nullptr },
};

const struct reason_entry *
code_at (int index)
{
  return index < N_REASONS ? reason_entry ((enum reason_code)index)
         : index < N_REASONS + COUNT_OF (gate_codes)
             ? &gate_codes[index - N_REASONS]
             : nullptr;
}

const struct reason_entry *
code_named (const char *code)
{
  int i = 0;
  while (code_at (i) && !equal (code_at (i)->code, code))
    i++;
  return code_at (i);
}

void
print_codes (void)
{
  puts ("Codes:");
  for (int i = 0; code_at (i); i++)
    printf ("  %-20s %s\n", code_at (i)->code, code_at (i)->summary);
  putchar ('\n');
}

static void
print_paragraph (const char *text)
{
  int column = 0;
  putchar ('\n');
  while (*text)
    {
      int length = (int)strcspn (text, " ");
      bool full = column + 1 + length > WIDTH;
      if (column)
        putchar (full ? '\n' : ' ');
      column = (full || !column ? 0 : column + 1) + length;
      printf ("%.*s", length, text);
      text += length + (text[length] == ' ');
    }
  putchar ('\n');
}

static void
print_listing (const char *title, const char *code)
{
  if (code)
    printf ("\n%s\n\n", title);
  while (code && *code)
    {
      int length = (int)strcspn (code, "\n");
      printf ("%s%.*s\n", length ? "    " : "", length, code);
      code += length + (code[length] == '\n');
    }
}

[[noreturn]] static void
fail_unknown (const char *code)
{
  const char *codes = nullptr;
  for (int i = 0; code_at (i); i++)
    codes = join (codes, ", ", code_at (i)->code);
  fail ("unknown code \"%s\"; the codes are %s", code, codes);
}

enum exit_status
run_explain (const struct options *options)
{
  if (options->operands.n > 1)
    fail ("doall explain takes one code");
  const struct reason_entry *entry = code_named (options->operands.at[0]);
  if (!entry)
    fail_unknown (options->operands.at[0]);
  printf ("%s: %s\n", entry->code, entry->summary);
  print_paragraph (entry->explanation);
  print_paragraph (FORMAT ("Hint: %s.", entry->hint));
  print_listing ("Example:", entry->example);
  print_listing ("Fix:", entry->fix);
  return EXIT_PASSED;
}
