/* The source functions of the unit, and the way to them from GCC's trees.  */

#ifndef DOALL_SOURCES_H
#define DOALL_SOURCES_H

#include "plugin/gcc.h"

extern "C"
{
#include "passes/report/report.h"
}

extern function_list source_functions;
inline constexpr char source_attribute[] = "doall loops";

/* The record of the function DECL, of its template or of what it is a clone
   of; or null if it was not surveyed.  */
source_function *source_of (tree decl);
/* The same, which is added if it is new.  */
source_function *add_source (tree decl);
/* Let the function DECL, which GCC cut out of another, have that one's.  */
void share_source (tree decl, source_function *function);
bool has_directives (const source_function *function);
/* Keep the loops of DECL for other processes, and DECL apart from functions
   that differ from it only in their directives.  */
void preserve_source (tree decl);

/* As the user would write it, with the arguments of a template.  */
const char *function_name (tree decl);
/* Without them.  */
const char *plain_name (tree decl);
bool is_fortran (tree decl);
source_form form_of (tree decl);
bool is_in_system_header (location_t location);

/* Negative, zero or positive as A comes before, with or after B in the text
   that was compiled.  */
int compare_places (ir_position a, ir_position b);
/* The innermost loop of FUNCTION around POSITION, or null.  */
source_loop *loop_around (const source_function *function,
                          ir_position position);

/* A place in the source of one function.  SCOPE is the block as which that was
   inlined, or null.  */
struct frame
{
  tree decl, scope;
  location_t location;
};

/* The calls that lead to LOCATION in the current function, outermost first,
   and then LOCATION itself.  */
std::vector<frame> frames_of (location_t location);
/* The last of them that is not in a system header, if there is one.  */
location_t users_location (location_t location);

/* Where the report puts the statement at LOCATION: on the user's own line, and
   in Fortran at its start.  The handle is that of LOCATION.  */
ir_position told_position (location_t location);

#endif
