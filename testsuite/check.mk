# Running the tests.  Variables given to make reach the suites through the
# environment; docs/testing.md lists them.

GENERATOR_FLAGS = -std=c23 -D_POSIX_C_SOURCE=200809L
GENERATOR_SOURCES = $(wildcard testsuite/generator/*.c)
PROGRAM_SUITES = textbook traps nests methods random
RUN_SUITES = CC='$(CC)' CXX='$(CXX)' FC='$(FC)' testsuite/run

.PHONY: test-programs check check-flags fuzz
test-programs: all build/generate

check: test-programs
	@$(RUN_SUITES) build/check $(SUITES)

check-flags: test-programs
	@FLAGS='-O3 -march=native -g' \
	  $(RUN_SUITES) build/check-native $(or $(SUITES),$(PROGRAM_SUITES))
	@FLAGS='-O2 -flto' \
	  $(RUN_SUITES) build/check-lto $(or $(SUITES),$(PROGRAM_SUITES))

FUZZ_SEEDS = $(or $(SEEDS),1-2000)
fuzz: test-programs
	@SEEDS=$(FUZZ_SEEDS) $(RUN_SUITES) build/fuzz/$(FUZZ_SEEDS) random

build/generate: $(GENERATOR_SOURCES) testsuite/generator/generator.h
	@mkdir -p $(@D)
	$(HOST_CC) $(GENERATOR_FLAGS) $(WARNINGS) $(CFLAGS) -o $@ $(GENERATOR_SOURCES)
