# Layout and static checks.  Programs that are only input for the compiler
# (the cases, the benchmark's kernels and the examples) are left out.

CLANG_FORMAT = clang-format-22
CLANG_TIDY = clang-tidy-22

CODE_FOLDERS = plugin passes passes/* runtime tools tools/* \
  testsuite/doall.passes testsuite/doall.runtime testsuite/generator \
  testsuite/bench testsuite/doall.command/fuzz
CODE = $(wildcard $(foreach suffix,c cc h,$(CODE_FOLDERS:=/*.$(suffix))))
SHELL_SCRIPTS = $(shell grep -rlE '^.!/bin/(ba)?sh' .ci packaging scripts testsuite)

# One target for each source, so that "make -j" checks them in parallel and
# "make tidy/FILE" checks one.
TIDY_TARGETS = $(addprefix tidy/,$(filter-out %.h,$(CODE)))

tidy/plugin/%: TIDY_FLAGS = $(call plugin_flags,CC)
tidy/plugin/loader.c: TIDY_FLAGS = $(LOADER_FLAGS)
tidy/passes/% tidy/testsuite/doall.passes/%: TIDY_FLAGS = $(PASSES_FLAGS)
tidy/runtime/% tidy/testsuite/doall.runtime/%: TIDY_FLAGS = $(RUNTIME_FLAGS)
tidy/tools/% tidy/testsuite/doall.command/%: TIDY_FLAGS = $(TOOLS_FLAGS)
tidy/testsuite/generator/%: TIDY_FLAGS = $(GENERATOR_FLAGS)
tidy/testsuite/bench/%: TIDY_FLAGS = $(BENCH_FLAGS)

.PHONY: format lint lint-format lint-shell $(TIDY_TARGETS)
format:
	$(CLANG_FORMAT) -i $(CODE)

lint: lint-format lint-shell $(TIDY_TARGETS)

lint-format:
	$(CLANG_FORMAT) --dry-run --Werror $(CODE)

lint-shell:
	shellcheck $(SHELL_SCRIPTS)

# Without carets, clang does not count the warnings in system headers aloud.
# The analyzer explores a fifth of its usual number of states in a function.
$(TIDY_TARGETS): tidy/%: build/lint/omp.h
	$(CLANG_TIDY) --quiet $* -- $(TIDY_FLAGS) -isystem build/lint \
	  -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=45000

# GCC's header, less the one attribute that clang cannot parse.
build/lint/omp.h:
	@mkdir -p $(@D)
	sed 's/__malloc__ (omp_free)/__malloc__/' \
	  "$$($(CC) -print-file-name=include/omp.h)" > $@
