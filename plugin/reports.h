/* Send findings where the user asked for them.  */

#ifndef DOALL_REPORTS_H
#define DOALL_REPORTS_H

#include "plugin/gcc.h"

/* Does anything want the findings for the function in hand?  */
bool findings_wanted ();
/* Tell GCC's dumps and remarks now, and keep FINDINGS for the reports.  A loop
   that is required to be parallel and is not, given whether the build may
   REASSOCIATE, is an error.  */
void add_findings (finding_list findings, bool reassociate);
void write_reports ();

#endif
