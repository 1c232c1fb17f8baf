#ifndef __DOALL__
#error "__DOALL__ is not defined"
#endif
int defined_by_the_plugin;
