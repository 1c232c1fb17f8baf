/* The findings for a random affine nest, in the IR's text form, agree with its
   trace.  */

#include "passes/doall.h"
#include "testsuite/doall.passes/judge.h"
#include "testsuite/doall.passes/property.h"
#include "testsuite/doall.passes/read.h"

enum verdict
try_case (void)
{
  struct affine_nest affine = random_affine_nest ();
  struct ir_nest *nest = nest_read ("affine", affine.text);
  bool agrees = nest != nullptr;
  if (nest)
    {
      struct doall_result result
          = doall_process (nest, &(struct doall_options){ .analyze = true });
      agrees = result.findings.n > 0;
      FOR_EACH (finding, result.findings)
        agrees &= finding_agrees (&affine, finding);
    }
  if (!agrees)
    fputs (affine.text, stdout);
  return !agrees ? CASE_FAILS : affine.trace.n ? CASE_HOLDS : CASE_IDLE;
}
