# The doall command.

TOOLS_FLAGS = -std=c23 -D_DEFAULT_SOURCE -I. -DDOALL_VERSION='"$(VERSION)"'
TOOLS_SOURCES = $(wildcard tools/*.c tools/*/*.c)
# What the command shares with the plugin.
TOOLS_SHARED = passes/support/pool.c passes/report/findings.c passes/report/source.c
TOOLS_OBJECTS = $(patsubst %.c,build/%.o,$(TOOLS_SOURCES) $(TOOLS_SHARED))
TOOLS_LIBRARIES = -ljansson -lm
PAGE_PARTS = build/tools/report/page.css.inc build/tools/report/page.js.inc

all: build/doall

build/doall: $(TOOLS_OBJECTS)
	$(HOST_CC) $(LDFLAGS) -o $@ $^ $(TOOLS_LIBRARIES)

build/tools/%.o: tools/%.c build/host
	@mkdir -p $(@D)
	$(HOST_CC) $(TOOLS_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# Each line as a string of C.
build/tools/report/page.o tidy/tools/report/page.c: $(PAGE_PARTS)
$(PAGE_PARTS): build/%.inc: %
	@mkdir -p $(@D)
	sed 's/[\\"?]/\\&/g; s/.*/"&",/' $< >$@

install-tools uninstall-tools: export to_programs = $(DESTDIR)$(BINDIR)
install-tools uninstall-tools: export to_pages = $(DESTDIR)$(MANDIR)/man1

.PHONY: install-tools uninstall-tools
install: install-tools
install-tools: build/doall
	install -D -m 755 -t "$$to_programs" build/doall
	install -D -m 644 -t "$$to_pages" tools/doall.1

uninstall: uninstall-tools
uninstall-tools:
	rm -f "$$to_programs/doall" "$$to_pages/doall.1"
