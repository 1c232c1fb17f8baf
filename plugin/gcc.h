/* GCC's headers in the order that they need, the core's header, and every
   difference between GCC's releases.  */

#ifndef DOALL_GCC_H
#define DOALL_GCC_H

/* These come before GCC's macros, which would break them.  */
#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#define INCLUDE_MEMORY
#include "gcc-plugin.h"
#include "bversion.h"

#include "backend.h"
#include "target.h"
#include "tree.h"
#include "gimple.h"
#include "cfghooks.h"
#include "tree-pass.h"
#include "ssa.h"
#include "cgraph.h"
#include "ipa-utils.h"
#include "diagnostic.h"
#include "alias.h"
#include "fold-const.h"
#include "stor-layout.h"
#include "cfganal.h"
#include "cfgloop.h"
#include "gimple-iterator.h"
#include "gimple-walk.h"
#include "gimplify.h"
#include "gimplify-me.h"
#include "tree-cfg.h"
#include "tree-data-ref.h"
#include "tree-dfa.h"
#include "tree-eh.h"
#include "tree-into-ssa.h"
#include "tree-iterator.h"
#include "tree-ssa.h"
#include "attribs.h"
#include "asan.h"
#include "builtins.h"
#include "context.h"
#include "internal-fn.h"
#include "langhooks.h"
#include "opts.h"
#include "toplev.h"
#include "cpplib.h"

extern "C"
{
#include "passes/doall.h"
#include "runtime/doall-rt.h"
}

/* See defects.cc.  */
constexpr bool vectorizer_loses_live_lanes = BUILDING_GCC_MAJOR == 12;

/* GCC 14 renamed the clobber that ends a variable's scope.  */
#if BUILDING_GCC_MAJOR < 14
#define CLOBBER_STORAGE_END CLOBBER_EOL
#endif

/* GCC 15 let users ask for tail calls.  */
#if BUILDING_GCC_MAJOR < 15
constexpr opt_code musttail_warning = no_warning;
#else
constexpr opt_code musttail_warning = OPT_Wmaybe_musttail_local_addr;
#endif

/* GCC 16 moved source lines into a namespace.  */
#if BUILDING_GCC_MAJOR >= 16
#include "diagnostics/file-cache.h"
using diagnostics::char_span;
#endif

/* GCC 14 moved the cache of source files into the diagnostic context.  */
inline char_span
source_line (const char *file, int line)
{
#if BUILDING_GCC_MAJOR < 14
  return location_get_source_line (file, line);
#else
  return global_dc->get_file_cache ().get_source_line (file, line);
#endif
}

#endif
