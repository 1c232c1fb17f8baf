# Builds doall for the GCCs that CC, CXX and FC name.  Everything goes under
# build/.  docs/install.md lists the variables.

VERSION = 0.5

# The GCCs that will load the plugin.  CC also compiles the runtime.
ifeq ($(origin CC),default)
CC = gcc
endif

# $(call beside_cc,g++) is g++-14 if CC is gcc-14.
beside_cc = $(or $(shell echo '$(CC)' | sed -n 's|gcc\([^/ ]*\)$$|$1\1|p'),$1)
ifeq ($(origin CXX),default)
CXX := $(call beside_cc,g++)
endif
ifeq ($(origin FC),default)
FC := $(call beside_cc,gfortran)
endif

# Each release among them gets a core.  SERVED holds one variable's name for
# each.  A compiler that is no GCC with plugin headers is left out, unless it is
# CC or is named on the command line.
is_fit = $(shell scripts/describe-gcc '$($1)' 2>/dev/null)
is_wanted = $(or $(filter CC,$1),$(findstring command,$(origin $1)),$(call is_fit,$1))
define consider
RELEASE_$1 := $$(or $$(shell $$($1) -dumpfullversion 2>/dev/null),unknown)
ifeq ($$(filter $$(RELEASE_$1),$$(RELEASES)),)
ifneq ($$(call is_wanted,$1),)
SERVED += $1
RELEASES += $$(RELEASE_$1)
PLUGIN_DIR_$1 := $$(shell $$($1) -print-file-name=plugin)
CC1_$1 := $$(shell $$($1) -print-prog-name=cc1)
endif
endif
endef
SERVED :=
RELEASES :=
$(foreach compiler,CC CXX FC,$(eval $(call consider,$(compiler))))

# These compile what runs at compile time.  They are GCC 16 or later, and must
# find isl and GMP.
HOST_CC ?= gcc
HOST_CXX ?= g++

CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra $(WERROR)

PASSES_FLAGS = -std=c23 -D_POSIX_C_SOURCE=200809L -I. -fPIC -fvisibility=hidden
# $(call plugin_flags,CC)
plugin_flags = -std=gnu++23 -I. -isystem '$(PLUGIN_DIR_$1)/include' -fPIC \
  -fno-rtti -fno-exceptions -DDOALL_VERSION='"$(VERSION)"'
LOADER_FLAGS = -std=c23 -D_GNU_SOURCE -fPIC \
  -DDOALL_RELEASES='$(foreach release,$(RELEASES),"$(release)",)'
# This is C23 as far as GCC 12 knows it, and by the name that it knows.
RUNTIME_FLAGS = -std=c2x -D_GNU_SOURCE -I. -fPIC -fvisibility=hidden

CORES = $(RELEASES:%=build/doall-gcc-%.so)
PASSES_OBJECTS = $(patsubst %.c,build/%.o,$(wildcard passes/*.c passes/*/*.c))
RUNTIME_OBJECTS = $(patsubst %.c,build/%.o,$(wildcard runtime/*.c))

.DELETE_ON_ERROR:
.PHONY: all runtime clean FORCE
all: build/doall.so runtime
runtime: build/libdoall.a build/libdoall-rt.a

# The checksum tells ccache, which looks only at this file, of a new core.
build/doall.so: plugin/loader.c $(CORES) build/releases
	$(HOST_CC) $(LOADER_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -shared \
	  $(LDFLAGS) -Wl,--build-id=0x$$(cat $(CORES) | sha1sum | cut -c-40) \
	  -o $@ $< -ldl

# $(call core_rules,CC,RELEASE)
define core_rules
# Loading libstdc++ would add a millisecond to every compilation.
build/doall-gcc-$2.so: build/plugin-$2.o $$(PASSES_OBJECTS)
	$$(HOST_CXX) -shared -static-libstdc++ -static-libgcc \
	  -Wl,--exclude-libs,ALL,-Bsymbolic $$(LDFLAGS) -o $$@ $$^ -lisl -lgmp

# References to GCC are made weak, since only some front ends define some.
build/plugin-$2.o: $$(patsubst plugin/%.cc,build/plugin-$2/%.o,$$(wildcard plugin/*.cc))
	$$(HOST_CXX) -r -o $$@ $$^
	nm -D --defined-only -j '$$(CC1_$1)' >build/plugin-$2/symbols
	objcopy --weaken-symbols=build/plugin-$2/symbols $$@

compile_$1 = $$(HOST_CXX) $$(call plugin_flags,$1) $$(WARNINGS) $$(CPPFLAGS) \
  $$(CXXFLAGS) -MMD -MP

# Reading GCC's headers would be most of the work on each file.
build/plugin-$2/gcc.h.gch: plugin/gcc.h build/plugin-$2/compiler build/host
	echo '#include "plugin/gcc.h"' >build/plugin-$2/gcc.h
	$$(compile_$1) -x c++-header -o $$@ build/plugin-$2/gcc.h

build/plugin-$2/%.o: plugin/%.cc build/plugin-$2/gcc.h.gch
	$$(compile_$1) -include build/plugin-$2/gcc.h -c -o $$@ $$<

build/plugin-$2/compiler: FORCE
	@$$(call record,scripts/describe-gcc '$$($1)')
endef
$(foreach compiler,$(SERVED),\
  $(eval $(call core_rules,$(compiler),$(RELEASE_$(compiler)))))

build/libdoall-rt.a: $(RUNTIME_OBJECTS)
	rm -f $@
	$(AR) rcsD $@ $^

# A linker script, so that -ldoall brings in all that the runtime needs.  It does
# so at once: ld puts what only LTO's output asks for behind the end of a static
# program's tables for unwinding.
build/libdoall.a: build/libdoall-rt.a
	echo "EXTERN($$(nm -g --defined-only -j $< | grep '^doall_rt_' | xargs))" > $@
	echo 'INPUT(-ldoall-rt -lgomp -lm)' >> $@

# $(call record,COMMAND) changes the target only when COMMAND's output does, so
# that what depends on it is then built again.
record = mkdir -p $(@D) && $1 >$@.$$$$ && { cmp -s $@.$$$$ $@ || mv $@.$$$$ $@; }; \
  status=$$?; rm -f $@.$$$$; exit $$status

build/releases: FORCE
	@$(call record,echo $(RELEASES))

build/compiler: FORCE
	@$(call record,scripts/describe-gcc '$(CC)')

build/host: FORCE
	@$(call record,scripts/describe-host '$(HOST_CC)' '$(HOST_CXX)')

build/passes/%.o: passes/%.c build/host
	@mkdir -p $(@D)
	$(HOST_CC) $(PASSES_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

build/runtime/%.o: runtime/%.c build/compiler
	@mkdir -p $(@D)
	$(CC) $(RUNTIME_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

clean:
	rm -rf build

include packaging/install.mk
-include $(wildcard tools/*.mk testsuite/*.mk)
-include $(wildcard build/*/*.d build/*/*/*.d)
