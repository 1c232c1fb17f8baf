/* The words of the reports, from the plugin's own tables.  */

#include "tools/input/vocabulary.h"

#include "passes/report/findings.h"

text_list
class_names (void)
{
  return (text_list){ (const char **)class_keys, N_CLASSES, 0 };
}

const char *
class_words (void)
{
  return join_all (nullptr, " ", class_names ());
}

bool
is_workaround (const char *method)
{
  for (int i = METHOD_COORDINATE; i <= METHOD_SPECULATION; i++)
    if (equal (method, method_keys[i]))
      return true;
  return false;
}
