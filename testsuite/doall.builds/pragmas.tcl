# Pragmas where a loop is compiled apart from its text.

set builds_pragmas {
    template <class T> void off (T *a, int n) {
#pragma doall off
	for (int i = 0; i < n; i++) a[i] /= 5;
    }
    inline void also_off (double *a, int n) {
#pragma doall off
	for (int i = 0; i < n; i++) a[i] /= 9;
    }
    template <class T> void required (T *a, int n) {
#pragma doall require
	for (int i = 1; i < n; i++) a[i] = a[i - 1] / 7;
    }
}

# Check that the functions of builds_pragmas keep their pragmas in a file that
# starts with START and is compiled with the flags ARGS.
proc builds_verify_pragmas { name start args } {
    set compile [list {*}$::cxx -O2 $::doall_plugin {*}$args -S user.cc]
    scenario_write user.cc "$start
	void f (double *a, int n) { off (a, n); also_off (a, n); }"
    scenario_do {*}$compile
    set code [doall_read [scenario_path user.s]]
    doall_verify "\"off\" holds $name" \
	{ [string match *div* $code] && ![string match *doall_site* $code] }
    scenario_write user.cc "$start
	void f (double *a, int n) { required (a, n); }"
    lassign [scenario_try {*}$compile] status - errors
    doall_verify "\"require\" holds $name" \
	{ $status eq "1" && [string match "*required to be parallel*" $errors] } \
	$errors
}

proc builds_test::precompiled_pragmas {} {
    scenario_write all.h $::builds_pragmas
    scenario_do {*}$::cxx -O2 $::doall_plugin -x c++-header all.h
    file delete [scenario_path all.h]
    builds_verify_pragmas "in a precompiled header" {#include "all.h"}
}

proc builds_test::module_pragmas {} {
    if { [doall_release .cc] < 15 } {
	unsupported "modules need GCC 15"
	return
    }
    scenario_write m.cc "export module m;\nexport { $::builds_pragmas }"
    scenario_do {*}$::cxx -O2 $::doall_plugin -std=c++23 -fmodules -c m.cc
    builds_verify_pragmas "in a module" "import m;" -std=c++23 -fmodules
}

proc builds_test::contract_pragmas {} {
    if { [doall_release .cc] < 16 } {
	unsupported "contracts need GCC 16"
	return
    }
    builds_verify_pragmas "beside a contract" [string map {
	{a[i] /= 5;} {{ contract_assert (a[i] > 0);
			for (int j = 0; j < n; j++) a[j] /= 5; }}
	{a[i] = a[i - 1] / 7;} {{ contract_assert (a[i] > 0); a[i] = a[i - 1]; }}
    } $::builds_pragmas] -std=c++26
}

proc builds_test::stray_pragmas {} {
    scenario_write chain.h {
	template <class T> void chain (T *x, const int *p, int n) {

	    for (int i = 1; i < n; i++) x[p[i]] += x[p[i - 1]];
	}
    }
    scenario_write scale.h {
	template <class T> void scale (T *x, int n) {
#pragma doall require
	    for (int i = 0; i < n; i++) x[i] *= 2;
	}
    }
    scenario_write all.h "#include \"chain.h\"\n#include \"scale.h\""
    scenario_write user.cc {#include "all.h"
	void f (long *x, int *p, int n) { scale (x, n); chain (x, p, n); }}
    scenario_do {*}$::cxx -O2 $::doall_plugin -x c++-header all.h
    set result [scenario_try {*}$::cxx -O2 $::doall_plugin -S user.cc]
    doall_verify "a precompiled pragma stays out of other files" \
	{ [lindex $result 0] eq "0" } $result
}

proc builds_test::merged_pragmas {} {
    foreach { name attribute pragma } {
	"\"off\"" {} "#pragma doall off"
	no_doall "__attribute__ ((no_doall))" {}
    } {
	scenario_write twins.c "$attribute static inline void g (double *x, int n) {
	    $pragma
	    for (int i = 0; i < n; i++) x\[i\] /= 3; }
	    void a (double *x, int n) { g (x, n); }
	    void b (double *x, int n) { g (x, n); }"
	scenario_do {*}$::cc -O2 $::doall_plugin -S twins.c
	doall_verify "$name holds in identical callers" \
	    { ![string match *doall_site* [doall_read [scenario_path twins.s]]] }
    }
}

proc builds_test::quiet_pragmas {} {
    scenario_write quiet.cc {
	extern "C" void f (double *x, int n) {
#pragma doall off
	    for (int i = 0; i < n; i++) x[i] *= 2;
	}
	extern "C" decltype (f) twin __attribute__ ((alias ("f"), copy (f)));
	template <class T> void g (T *x, int n) {
	    if constexpr (sizeof (T) == 1) {
#pragma doall off
		for (int i = 0; i < n; i++) x[i] += 2;
	    }
	}
	template void g (double *, int);
    }
    set result [scenario_try {*}$::cxx -O2 -Werror $::doall_plugin -S quiet.cc]
    doall_verify "copied and discarded pragmas give no warning" \
	{ [lindex $result 0] eq "0" } $result
}
