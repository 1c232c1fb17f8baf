/* Usage: generate SEED

   Print a program that calls a few kernels, and that prints a hash of all
   arrays and live-out scalars after each call.  */

#include "generator.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

/* Every loop here is a recurrence, so only the kernels invite threads.  The
   sign and payload of a NaN are not part of doall's promise, so all NaNs hash
   alike.  */
static const char prelude[]
    = "#include <math.h>\n"
      "#include <stdint.h>\n"
      "#include <stdio.h>\n"
      "#include <string.h>\n"
      "\n"
      "#define MIN(x, y) ((x) < (y) ? (x) : (y))\n"
      "#define MAX(x, y) ((x) > (y) ? (x) : (y))\n"
      "#define SWAP(x, y) do { void *old = x; x = y; y = old; } while (0)\n"
      "\n"
      "static uint64_t hash, state = 1;\n"
      "\n"
      "static void\nhash_integer (uint64_t value)\n{\n"
      "  hash = (hash ^ hash >> 29 ^ value) * 0x9e3779b97f4a7c15u + 1;\n"
      "}\n\n"
      "static void\nhash_real (double value)\n{\n"
      "  uint64_t bits = 1;\n"
      "  if (value == value)\n"
      "    memcpy (&bits, &value, sizeof bits);\n"
      "  hash_integer (bits);\n"
      "}\n\n"
      "static void\nshow (int kernel, int call)\n{\n"
      "  printf (\"kernel%d, call %d: %016llx\\n\", kernel, call,\n"
      "          (unsigned long long) hash);\n"
      "  hash = 0;\n"
      "}\n\n"
      "static unsigned\nnext (void)\n{\n"
      "  state = state * 6364136223846793005u + 1442695040888963407u;\n"
      "  return state >> 32;\n"
      "}\n\n"
      "#define VISITORS(type, kind, value) \\\n"
      "  __attribute__ ((noipa)) void \\\n"
      "  fill_##type (void *cells, size_t bytes) \\\n"
      "  { \\\n"
      "    for (size_t i = 0; i < bytes / sizeof (type); i++) \\\n"
      "      ((type *) cells)[i] = value; \\\n"
      "  } \\\n"
      "  __attribute__ ((noipa)) void \\\n"
      "  hash_##type (void *cells, size_t bytes) \\\n"
      "  { \\\n"
      "    for (size_t i = 0; i < bytes / sizeof (type); i++) \\\n"
      "      hash_##kind (((type *) cells)[i]); \\\n"
      "  }\n"
      "VISITORS (unsigned, integer, next ())\n"
      "VISITORS (short, integer, next ())\n"
      "VISITORS (double, real, next () / 2147483659.0 - 1)\n"
      "VISITORS (float, real, next () / 2147483659.0 - 1)\n"
      "\n";

static void
print_table (const char *name, const int *entries)
{
  printf ("int %s[%d] = {", name, TABLE_LENGTH);
  for (int i = 0; i < TABLE_LENGTH; i++)
    printf ("%s%d,", i % 16 == 0 ? "\n  " : " ", entries[i]);
  printf ("\n};\n\n");
}

/* Print the tables of indirect subscripts: a permutation, and one with many
   repeats.  */
static void
print_tables (void)
{
  int entries[TABLE_LENGTH] = { 0 };
  for (int i = 0; i < TABLE_LENGTH; i++)
    {
      int other = below (i + 1);
      entries[i] = entries[other];
      entries[other] = i;
    }
  print_table ("shuffle", entries);
  for (int i = 0; i < TABLE_LENGTH; i++)
    entries[i] = below (N_BUCKETS);
  print_table ("bucket", entries);
}

static bool
parse_seed (const char *text, unsigned long long *seed)
{
  char *end;
  errno = 0;
  *seed = strtoull (text, &end, 10);
  return isdigit ((unsigned char)*text) && *end == '\0' && errno == 0;
}

int
main (int argc, char **argv)
{
  unsigned long long seed;
  if (argc != 2 || !parse_seed (argv[1], &seed))
    {
      fputs ("usage: generate SEED\n", stderr);
      return 2;
    }
  seed_random (seed);

  printf ("/* Written by \"generate %llu\".  */\n\n%s", seed, prelude);
  print_tables ();
  int n_kernels = between (2, 4);
  for (int number = 0; number < n_kernels; number++)
    print_kernel (number);
  printf ("int\nmain (void)\n{\n");
  for (int number = 0; number < n_kernels; number++)
    printf ("  run%d ();\n", number);
  printf ("  return 0;\n}\n");
  return fflush (stdout) == 0 && !ferror (stdout) ? EXIT_SUCCESS
                                                  : EXIT_FAILURE;
}
