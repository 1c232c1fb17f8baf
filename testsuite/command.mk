# Fuzzing and timing the doall command.  docs/command.md describes both.

FUZZ_CC = clang-14
FUZZ_SOURCES = $(filter-out tools/main.c tools/support/fail.c,$(TOOLS_SOURCES)) \
  $(TOOLS_SHARED) testsuite/doall.command/fuzz/fuzz.c

.PHONY: fuzz-command bench-gate
fuzz-command: all build/fuzz-doall
	CC='$(CC)' testsuite/doall.command/fuzz/run $(or $(FUZZ_SECONDS),300)

build/fuzz-doall: $(FUZZ_SOURCES) $(wildcard tools/*.h tools/*/*.h) $(PAGE_PARTS)
	$(FUZZ_CC) $(TOOLS_FLAGS) -O1 -g -fsanitize=fuzzer,address,undefined \
	  -fno-sanitize-recover=all -o $@ $(FUZZ_SOURCES) $(TOOLS_LIBRARIES) \
	  -Wl,--wrap=pool_alloc,--wrap=pool_empty,--wrap=mmap,--wrap=munmap

bench-gate: all
	CC='$(CC)' testsuite/doall.command/scale $(LOOPS)
