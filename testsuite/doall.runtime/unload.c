/* A program without libgomp loads and closes the library that its argument
   names.  Nothing of the library may be called, or kept, afterwards.  */

#include "check.h"

#include <dlfcn.h>
#include <sys/wait.h>

enum
{
  SCRATCH = 16 << 20
};

static void (*compute) (int64_t);
static pthread_barrier_t barrier;

/* A thread that calls the library, and exits after it is gone.  */
static void *
outlive (void *unused)
{
  compute (SCRATCH);
  pthread_barrier_wait (&barrier);
  pthread_barrier_wait (&barrier);
  return unused;
}

static void
use_library (const char *name)
{
  pthread_t thread;
  void *library = dlopen (name, RTLD_NOW);
  CHECK (library && (compute = dlsym (library, "compute")));
  CHECK (!dlsym (library, "doall_rt_enter"));
  CHECK (pthread_create (&thread, NULL, outlive, NULL) == 0);
  pthread_barrier_wait (&barrier);
  compute (SCRATCH);

  /* Two threads hold scratch areas for two workers each.  */
  int64_t before = mapped_bytes ();
  CHECK (dlclose (library) == 0);
  CHECK (before - mapped_bytes () >= 3 * SCRATCH);
  CHECK (!dlopen (name, RTLD_NOW | RTLD_NOLOAD));
  pthread_barrier_wait (&barrier);
  pthread_join (thread, NULL);
  usleep (10000);
}

int
main (int argc, char **argv)
{
  CHECK (argc == 2);
  pthread_barrier_init (&barrier, NULL, 2);
  for (int round = 0; round < 3; round++)
    use_library (argv[1]);

  int status;
  pid_t child = fork ();
  if (child == 0)
    _exit (0);
  CHECK (waitpid (child, &status, 0) == child && status == 0);
  return 0;
}
