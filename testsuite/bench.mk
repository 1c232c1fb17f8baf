# The benchmark.  Variables given to make reach it through the environment;
# docs/testing.md lists them.

BENCH_FLAGS = -std=c11 -D_POSIX_C_SOURCE=200809L

.PHONY: bench
bench: all build/bench/bench.o
	@CC='$(CC)' CXX='$(CXX)' testsuite/bench/run

build/bench/bench.o: testsuite/bench/bench.c testsuite/bench/bench.h
	@mkdir -p $(@D)
	$(CC) $(BENCH_FLAGS) $(WARNINGS) -O2 -c -o $@ $<
