/* Text that grows by appending.  */

#ifndef DOALL_TEXT_H
#define DOALL_TEXT_H

#include "passes/support/pool.h"

/* LIST followed by ITEM, with SEPARATOR between them unless LIST is null.  */
static inline const char *
text_join (struct pool *pool, const char *list, const char *separator,
           const char *item)
{
  return pool_format (pool, "%s%s%s", list ? list : "", list ? separator : "",
                      item);
}

#endif
