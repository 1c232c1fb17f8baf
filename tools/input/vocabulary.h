/* The words of the reports, from the plugin's own tables.  */

#ifndef DOALL_TOOLS_VOCABULARY_H
#define DOALL_TOOLS_VOCABULARY_H

#include "tools/support/support.h"

text_list class_names (void);
/* The same, divided by spaces.  */
const char *class_words (void);
/* Does METHOD share out a loop despite its dependences?  What such a one gains
   is bounded by a distance or depends on the data, so the loop still counts as
   sequential.  */
bool is_workaround (const char *method);

#endif
