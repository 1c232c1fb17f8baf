# The commands for those who work on doall, at tiny sizes.

# Check SCRIPT in the sources, where "make" gets OVERRIDES.
proc manual_develop { name script overrides pattern args } {
    manual_expect $name $::manual_checkout $script $pattern OVERRIDES=$overrides {*}$args
}

set manual_passed {\n[1-9]\d* passed, 0 failed\n}

proc manual_test::nests {} {
    foreach { name part } { lifted "source copy.c" short "for i 1 n" } {
	doall_write $::manual_checkout/my.nest [manual_block docs/ir.md $part]\n
	manual_develop "ir.md: the $name nest" [manual_block docs/ir.md my.nest] "" \
	    {1 loop.*SEQUENTIAL.*1 iteration later \(RAW\)}
    }
    manual_develop "ir.md: a property test" \
	[regsub { \d+$} [manual_block docs/ir.md /arcs] " 5"] "" ""
}

proc manual_test::generated_files {} {
    foreach { script file } { "make reasons" reasons.md scripts/chart polybench.svg } {
	file delete $::manual_checkout/docs/$file
	manual_develop "$script writes docs/$file as it is" \
	    "$script\ncmp docs/$file '$::doall_root/docs/$file'" "" ""
    }
}

# These share build/check, and so take turns.
proc manual_test::checks {} {
    set example $::manual_checkout/docs/examples/solver.c
    doall_write $example [regsub {n = \d+, sweeps = \d+} [doall_read $example] \
			      {n = 200, sweeps = 20}]
    manual_develop "README.md: the demo and the tests" \
	[string map { scripts/check "scripts/check traps" } \
	     [manual_block README.md scripts/demo]] "" \
	"wavefront.*results are identical.*$::manual_passed" TESTS=two-rows-same.c
    manual_develop "testing.md: a selection" \
	"[manual_block docs/testing.md SUITES=traps]
	 grep -o '^PASS: \[a-z-\]*' build/check/traps/doall.sum | sort -u" "" \
	"${::manual_passed}PASS: overlap-by-one\n.*PASS: two-rows-same\n"
    manual_develop "testing.md: other nests" [manual_span docs/testing.md NESTS=1-] \
	NESTS=1-2 $::manual_passed
}

proc manual_test::flags {} {
    manual_develop "testing.md: other flags" [manual_span docs/testing.md check-flags] \
	"SUITES=traps TESTS=two-rows-same.c" "$::manual_passed.*$::manual_passed"
}

proc manual_test::fuzz {} {
    lassign [split [manual_block docs/testing.md METHOD=all] \n] methods csmith
    manual_develop "testing.md: every method" \
	"$methods\ngrep -c ^PASS build/fuzz/3/random/doall.sum" "SEEDS=3 SANITIZE=0" \
	"$::manual_passed\[2-9\]"
    manual_develop "testing.md: Csmith" $csmith -n {testsuite/run build/fuzz/1-2000 random}
}

proc manual_test::bench {} {
    doall_write $::manual_checkout/testsuite/bench/dense/tiny.c {
	#include "../bench.h"
	int main (void)
	{
	  double *cells = bench_doubles (9999);
	  bench_start ();
	  for (int i = 0; i < 9999; i++)
	    cells[i] /= 3;
	  bench_finish (cells, 9999 * sizeof *cells);
	}
    }
    manual_develop "testing.md: the benchmark" [manual_block docs/testing.md "make bench"] \
	"KERNELS=tiny CLANG=false" {doall/best\s+tiny .*all kernels}
}

proc manual_test::bench_small {} {
    manual_develop "benchmarks.md: small inputs" \
	[manual_span docs/benchmarks.md bench-small] FLAGS=-O1 {\ntranspose( +[\d.]+){7}\n}
    manual_develop "runtime.md: overheads" [manual_span docs/runtime.md bench-runtime] "" \
	{one thread +-?[\d.]+ us.*omp parallel +-?[\d.]+ us}
}

proc manual_test::bench_gate {} {
    manual_develop "command.md: the gate's speed" [manual_span docs/command.md bench-gate] \
	LOOPS=200 {200 loops, \d+ MB of reports: [\d.]+ s, \d+ KB}
}

# The stand-in for Clang checks that its sources exist, and the fuzzer that it
# writes lists the corpus.
proc manual_test::fuzz_command { folder } {
    manual_stub $folder/clang {
	for word; do case $word in *.c) test -f "$word" || exit ;; esac; done
	printf '#!/bin/sh\nls "$1"\n' >build/fuzz-doall
	chmod +x build/fuzz-doall}
    manual_develop "command.md: the fuzzer" [manual_span docs/command.md fuzz-command] \
	FUZZ_CC=$folder/clang {WAVEFRONT-input\.c-}
}
