/* Find out whether the program's OpenMP threads may hold values of its own.
   SPDX-License-Identifier: MIT

   The plugin leaves a note in each file that has both OpenMP and thread-local
   variables.  The modules are searched again whenever one has been loaded.  */

#include "seat.h"

#include <link.h>
#include <string.h>

static atomic_bool found, settled;
/* How many modules had been loaded when the last search ended.  */
static _Atomic unsigned long long n_searched;

/* Stops at the first module if nothing has been loaded since.  */
static int
search_module (struct dl_phdr_info *module, size_t size, void *n_loaded)
{
  (void)size;
  *(unsigned long long *)n_loaded = module->dlpi_adds;
  if (module->dlpi_adds == LOAD (&n_searched, acquire))
    return 1;
  for (int i = 0; i < module->dlpi_phnum; i++)
    {
      const ElfW (Phdr) *segment = &module->dlpi_phdr[i];
      if (segment->p_type == PT_NOTE
          && memmem ((const char *)module->dlpi_addr + segment->p_vaddr,
                     segment->p_memsz, DOALL_RT_THREADPRIVATE_NOTE,
                     sizeof DOALL_RT_THREADPRIVATE_NOTE))
        STORE (&found, true, relaxed);
    }
  return 0;
}

bool
doall_rt_has_threadprivate (void)
{
  unsigned long long n_loaded = 0;
  if (!LOAD (&settled, relaxed)
      && dl_iterate_phdr (search_module, &n_loaded) == 0)
    STORE (&n_searched, n_loaded, release);
  return LOAD (&found, relaxed);
}

void
doall_rt_settle_threadprivate (void)
{
  STORE (&settled, true, relaxed);
}
