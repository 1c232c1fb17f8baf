/* libgomp ends the threads that a smaller team leaves over, and with them the
   values that OpenMP promises to keep between the user's regions.  A nest in
   any file or library would do that, so the sign is an ELF note, which every
   copy of the runtime can find, and which needs nothing at link time.  */

#include "plugin/threadprivate.h"

#include "plugin/gcc.h"

void
note_threadprivate ()
{
  bool found = false;
  varpool_node *variable = nullptr;
  FOR_EACH_VARIABLE (variable)
  found |= DECL_THREAD_LOCAL_P (variable->decl);
  if (!found || !flag_openmp)
    return;
  std::string text = ".pushsection .note.doall,\"a\",%note\n"
                     "\t.balign 4\n"
                     "\t.4byte "
                     + std::to_string (sizeof DOALL_RT_THREADPRIVATE_NOTE)
                     + ", 0, 0\n"
                       "\t.asciz \"" DOALL_RT_THREADPRIVATE_NOTE "\"\n"
                       "\t.balign 4\n"
                       "\t.popsection";
  symtab->finalize_toplevel_asm (
      build_string (text.size () + 1, text.c_str ()));
}
