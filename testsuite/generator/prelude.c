/* What every program starts with: its inputs, its hash and its tables.  */

#include "generator.h"

/* doall is turned off for the loops here, so that only the kernels start
   threads.  The sign and payload of a NaN are not part of doall's promise, so
   all NaNs hash alike.  */
static const char prelude[]
    = "#include <errno.h>\n"
      "#include <math.h>\n"
      "#include <stdint.h>\n"
      "#include <stdio.h>\n"
      "#include <string.h>\n"
      "\n"
      "#define MIN(x, y) ((x) < (y) ? (x) : (y))\n"
      "#define MAX(x, y) ((x) > (y) ? (x) : (y))\n"
      "#define SWAP(x, y) do { void *old = x; x = y; y = old; } while (0)\n"
      "\n"
      "#define APART static __attribute__ ((noinline, unused))\n"
      "#ifdef __DOALL__\n"
      "#define PLAIN static __attribute__ ((noipa, unused, no_doall))\n"
      "#else\n"
      "#define PLAIN static __attribute__ ((noipa, unused))\n"
      "#endif\n"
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
      "  hash_integer (errno);\n"
      "  printf (\"kernel%d, call %d: %016llx\\n\", kernel, call,\n"
      "          (unsigned long long) hash);\n"
      "  hash = errno = 0;\n"
      "}\n\n"
      "static unsigned\nnext (void)\n{\n"
      "  state = state * 6364136223846793005u + 1442695040888963407u;\n"
      "  return state >> 32;\n"
      "}\n\n"
      "#define ELEMENT(type, kind, value) \\\n"
      "  struct pair_##type { type x, y; }; \\\n"
      "  APART type \\\n"
      "  blend_##type (type x, type y) \\\n"
      "  { \\\n"
      "    return x / 2 + y / 4; \\\n"
      "  } \\\n"
      "  APART void \\\n"
      "  nudge_##type (type *cell, type by) \\\n"
      "  { \\\n"
      "    *cell = *cell / 2 + by / 2; \\\n"
      "  } \\\n"
      "  PLAIN void \\\n"
      "  fill_##type (void *cells, size_t bytes) \\\n"
      "  { \\\n"
      "    for (size_t i = 0; i < bytes / sizeof (type); i++) \\\n"
      "      ((type *) cells)[i] = value; \\\n"
      "  } \\\n"
      "  PLAIN void \\\n"
      "  hash_##type (void *cells, size_t bytes) \\\n"
      "  { \\\n"
      "    for (size_t i = 0; i < bytes / sizeof (type); i++) \\\n"
      "      hash_##kind (((type *) cells)[i]); \\\n"
      "  }\n"
      "ELEMENT (unsigned, integer, next ())\n"
      "ELEMENT (short, integer, next ())\n"
      "ELEMENT (uint8_t, integer, next ())\n"
      "ELEMENT (uint64_t, integer, next () * 0x100000001b3u)\n"
      "ELEMENT (double, real, next () / 2147483659.0 - 1)\n"
      "ELEMENT (float, real, next () / 2147483659.0 - 1)\n"
      "\n";

static void
print_table (const char *name, const int *entries)
{
  printf ("int %s[%d] = {", name, TABLE_LENGTH);
  for (int i = 0; i < TABLE_LENGTH; i++)
    printf ("%s%d,", i % 16 == 0 ? "\n  " : " ", entries[i]);
  printf ("\n};\n\n");
}

/* The tables of indirect subscripts are a permutation, and one with many
   repeats.  */
void
print_prelude (void)
{
  fputs (prelude, stdout);
  int entries[TABLE_LENGTH] = {};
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
