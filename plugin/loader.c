/* The plugin's entry point, which loads the core that suits the running GCC.

   GCC's structures change between releases, so each has a core of its own.
   Only the release is compared.  GCC's own check also compares the arguments
   of configure, which some distributions edit after the build.  */

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int plugin_is_GPL_compatible;

/* The start of GCC's plugin_gcc_version, in every release.  */
struct version
{
  const char *release;
};

/* An older doall may have left cores for other releases.  */
static bool
is_served (const char *release)
{
  static const char *const served[] = { DOALL_RELEASES };
  for (size_t i = 0; i < sizeof served / sizeof *served; i++)
    if (strcmp (served[i], release) == 0)
      return true;
  return false;
}

/* Some GCCs export their own isl and GMP, of another release, which would take
   the calls meant for ours.  Elsewhere deep binding would only get in the way
   of a preloaded malloc.  */
static int
binding (void *in_gcc)
{
  Dl_info isl, gcc;
  return dladdr (dlsym (RTLD_DEFAULT, "isl_ctx_alloc"), &isl)
                 && dladdr (in_gcc, &gcc) && isl.dli_fbase == gcc.dli_fbase
             ? RTLD_DEEPBIND
             : 0;
}

static void
advise (const char *release)
{
  const char *driver = getenv ("COLLECT_GCC");
  driver = driver ? driver : "gcc";
  const char *name = basename (driver);
  fprintf (stderr,
           "doall: it was not built for GCC %s; run 'make %s=%s' in doall's "
           "source folder, and install it again\n",
           release,
           strstr (name, "fortran") || strstr (name, "f95") ? "FC"
           : strstr (name, "++")                            ? "CXX"
                                                            : "CC",
           driver);
}

int
plugin_init (void *plugin, struct version *version)
{
  if (is_served (version->release))
    {
      char path[64];
      snprintf (path, sizeof path, "$ORIGIN/doall-gcc-%s.so",
                version->release);
      /* Binding all of isl would add a millisecond to every compilation.  */
      void *core = dlopen (path, RTLD_LAZY | binding (version));
      typeof (&plugin_init) init
          = core ? dlsym (core, "plugin_init") : nullptr;
      if (init)
        return init (plugin, version);
      fprintf (stderr, "doall: %s\n", dlerror ());
    }
  advise (version->release);
  return 1;
}
