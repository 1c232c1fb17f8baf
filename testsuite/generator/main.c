/* Usage: generate SEED [KERNELS]

   Print a program that calls so many kernels, or a few, and that prints a hash
   of all arrays and live-out scalars after each call.  Its first line names a
   method that suits many of its nests.  */

#include "generator.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

enum
{
  MAX_KERNELS = 100
};

/* The method that a program asks for, and the nests that suit it.  */
static const struct
{
  const char *method;
  nest_writer *favourite;
} leanings[] = { { "none", nullptr },
                 { "none", nullptr },
                 { "none", nullptr },
                 { "none", write_calls },
                 { "doall", nullptr },
                 { "hyperplane", write_stencil },
                 { "coordinate", write_lockstep_loop },
                 { "parallelepiped", write_distant_loop },
                 { "pyramid", write_chain },
                 { "inspection", write_irregular_loop },
                 { "speculation", write_irregular_loop } };

static bool
parse_number (const char *text, unsigned long long *number)
{
  char *end;
  errno = 0;
  *number = strtoull (text, &end, 10);
  return isdigit ((unsigned char)*text) && *end == '\0' && errno == 0;
}

int
main (int argc, char **argv)
{
  unsigned long long seed, wanted = 0;
  if (argc < 2 || argc > 3 || !parse_number (argv[1], &seed)
      || (argc == 3
          && (!parse_number (argv[2], &wanted) || wanted > MAX_KERNELS)))
    {
      fputs ("usage: generate SEED [KERNELS], with at most 100 kernels\n",
             stderr);
      return 2;
    }
  seed_random (seed);

  int leaning = below (COUNT (leanings));
  printf ("/* Written by \"generate %llu %llu\".  method: %s */\n\n", seed,
          wanted, leanings[leaning].method);
  print_prelude ();
  int n_kernels = wanted ? (int)wanted : between (2, 4);
  for (int number = 0; number < n_kernels; number++)
    print_kernel (number, leanings[leaning].favourite);
  printf ("int\nmain (void)\n{\n");
  for (int number = 0; number < n_kernels; number++)
    printf ("  run%d ();\n", number);
  printf ("  return 0;\n}\n");
  return fflush (stdout) == 0 && !ferror (stdout) ? EXIT_SUCCESS
                                                  : EXIT_FAILURE;
}
