# Builds doall for the GCC that CC names.  Everything goes under build/.
# docs/install.md lists the variables.

VERSION = 0.4

# The GCC that will load the plugin.  It also compiles the runtime.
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

# These compile what runs at compile time, and so must find isl and GMP.
HOST_CC ?= gcc
HOST_CXX ?= g++

CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra $(WERROR)

GCC_VERSION := $(shell $(CC) -dumpfullversion)
GCC_PLUGIN_DIR := $(shell $(CC) -print-file-name=plugin)
GCC_PROGRAM := $(shell $(CC) -print-prog-name=cc1)

PASSES_FLAGS = -std=c11 -D_POSIX_C_SOURCE=200809L -I. -fPIC -fvisibility=hidden
PLUGIN_FLAGS = -std=gnu++14 -I. -isystem '$(GCC_PLUGIN_DIR)/include' -fPIC \
  -fno-rtti -fno-exceptions -DDOALL_VERSION='"$(VERSION)"'
RUNTIME_FLAGS = -std=c11 -D_GNU_SOURCE -I. -fPIC -fvisibility=hidden

PASSES_OBJECTS = $(patsubst %.c,build/%.o,$(wildcard passes/*.c passes/*/*.c))
PLUGIN_OBJECTS = $(patsubst %.cc,build/%.o,$(wildcard plugin/*.cc))
RUNTIME_OBJECTS = $(patsubst %.c,build/%.o,$(wildcard runtime/*.c))

.DELETE_ON_ERROR:
.PHONY: all runtime clean FORCE
all: build/doall.so runtime
runtime: build/libdoall.a build/libdoall-rt.a

# A GCC with its own copy of isl exports it, and would take over the calls
# meant for ours.  There doall.so only loads the rest, out of GCC's reach.
ifeq ($(shell nm -D --defined-only '$(GCC_PROGRAM)' 2>&1 | grep -c ' isl_ctx_alloc$$'),0)
PLUGIN_CORE = build/doall.so
else
PLUGIN_CORE = build/doall-core.so
# The checksum tells ccache, which looks only at this file, of a new core.
build/doall.so: plugin/loader.c $(PLUGIN_CORE)
	$(HOST_CC) $(PLUGIN_LOADER_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) \
	  -shared $(LDFLAGS) -Wl,--build-id=0x$$(sha1sum <$(PLUGIN_CORE) | cut -c-40) \
	  -o $@ $< -ldl
endif
PLUGIN_LOADER_FLAGS = -std=c11 -D_GNU_SOURCE -fPIC
tidy/plugin/loader.c: TIDY_FLAGS = $(PLUGIN_LOADER_FLAGS)

# Loading libstdc++ would add a millisecond to every compilation.
$(PLUGIN_CORE): build/plugin.o $(PASSES_OBJECTS)
	$(HOST_CXX) -shared -static-libstdc++ -static-libgcc \
	  -Wl,--exclude-libs,ALL,-Bsymbolic $(LDFLAGS) -o $@ $^ -lisl -lgmp

# References to GCC are made weak.  Another release lacks some of them, and
# would otherwise refuse the plugin before it could say what is wrong.
build/plugin.o: $(PLUGIN_OBJECTS)
	$(HOST_CXX) -r -o $@ $^
	nm -D --defined-only -j '$(GCC_PROGRAM)' >build/gcc-symbols
	objcopy --weaken-symbols=build/gcc-symbols $@

build/libdoall-rt.a: $(RUNTIME_OBJECTS)
	rm -f $@
	$(AR) rcsD $@ $^

# A linker script, so that -ldoall brings in all that the runtime needs.  It does
# so at once: ld puts what only LTO's output asks for behind the end of a static
# program's tables for unwinding.
build/libdoall.a: build/libdoall-rt.a
	echo "EXTERN($$(nm -g --defined-only -j $< | grep '^doall_rt_' | xargs))" > $@
	echo 'INPUT(-ldoall-rt -lgomp -lm)' >> $@

# Changes when the GCC does, so that what depends on it is built again.
build/compiler: FORCE
	@mkdir -p $(@D)
	@scripts/describe-gcc '$(CC)' >$@.$$$$ && \
	  { cmp -s $@.$$$$ $@ || mv $@.$$$$ $@; }; \
	  status=$$?; rm -f $@.$$$$; exit $$status

build/passes/%.o: passes/%.c
	@mkdir -p $(@D)
	$(HOST_CC) $(PASSES_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

build/plugin/%.o: plugin/%.cc build/compiler
	@mkdir -p $(@D)
	$(HOST_CXX) $(PLUGIN_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CXXFLAGS) -MMD -MP -c -o $@ $<

build/runtime/%.o: runtime/%.c build/compiler
	@mkdir -p $(@D)
	$(CC) $(RUNTIME_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

clean:
	rm -rf build

include packaging/install.mk
-include $(wildcard tools/*.mk testsuite/*.mk)
-include $(wildcard build/*/*.d build/*/*/*.d)
