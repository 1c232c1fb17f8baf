# The benchmark.  Variables given to make reach it through the environment;
# docs/testing.md lists them.

# CC compiles these, as it does the runtime.
BENCH_FLAGS = -std=c2x -D_POSIX_C_SOURCE=200809L -I.

.PHONY: bench bench-small bench-runtime
bench: all build/bench/bench.o
	@CC='$(CC)' CXX='$(CXX)' testsuite/bench/run

SMALL_KERNELS = $(CC) $(or $(FLAGS),-O3 -march=native) -c testsuite/bench/small/kernels.c
bench-small: all build/bench/bench.o build/bench/small.o
	@$(SMALL_KERNELS) -DTABLE=plain_kernels -o build/bench/small-plain.o
	@$(SMALL_KERNELS) -DTABLE=doall_kernels -o build/bench/small-doall.o \
	  -fplugin=build/doall.so $(DOALL_FLAGS)
	@$(CC) $(filter %.o,$^) build/bench/small-plain.o build/bench/small-doall.o \
	  -o build/bench/small -Lbuild -ldoall
	@build/bench/small

bench-runtime: runtime build/bench/bench.o
	@$(CC) $(BENCH_FLAGS) $(WARNINGS) -O3 -fopenmp testsuite/bench/overheads.c \
	  build/bench/bench.o -o build/bench/overheads -Lbuild -ldoall
	@build/bench/overheads

build/bench/%.o: testsuite/bench/%.c $(wildcard testsuite/bench/*.h)
	@mkdir -p $(@D)
	$(CC) $(BENCH_FLAGS) $(WARNINGS) -O2 -c -o $@ $<
