# Installation, the source archive and the Debian package.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
MANDIR ?= $(PREFIX)/share/man
# With a system-wide prefix the plugin goes where each GCC's -fplugin=doall finds
# it.  With any other, nothing is written outside the prefix.
ifeq ($(PLUGINDIR)$(filter-out /usr /usr/local,$(PREFIX:/=)),)
PLUGINDIR = $(PLUGIN_DIR_CC)
OTHER_GCCS = $(filter-out CC,$(SERVED))
endif
PLUGINDIR ?= $(LIBDIR)/doall

# Recipes read these from the environment, so a path may hold any character.
install uninstall: export to_plugins = $(DESTDIR)$(PLUGINDIR)
install uninstall: export to_CXX = $(DESTDIR)$(PLUGIN_DIR_CXX)
install uninstall: export to_FC = $(DESTDIR)$(PLUGIN_DIR_FC)
install uninstall: export to_libraries = $(DESTDIR)$(LIBDIR)
install: export installed_plugin = $(PLUGINDIR)/doall.so
install: export installed_libraries = $(LIBDIR)

.PHONY: install uninstall version dist deb
install: all
	install -D -m 644 -t "$$to_plugins" build/doall.so $(CORES)
	$(foreach gcc,$(OTHER_GCCS),install -D -m 644 -t "$$to_$(gcc)" \
	  build/doall.so build/doall-gcc-$(RELEASE_$(gcc)).so &&) true
	install -D -m 644 -t "$$to_libraries" build/libdoall.a build/libdoall-rt.a
	packaging/describe "$$to_libraries" $(VERSION) '$(RELEASES)' \
	  "$$installed_plugin" "$$installed_libraries"

uninstall:
	for folder in "$$to_plugins" $(OTHER_GCCS:%="$$to_%"); do \
	  rm -f "$$folder/doall.so" "$$folder"/doall-*.so; \
	done
	rm -f "$$to_libraries/libdoall.a" "$$to_libraries/libdoall-rt.a" \
	  "$$to_libraries/pkgconfig/doall.pc" \
	  "$$to_libraries/cmake/doall/doall-config.cmake" \
	  "$$to_libraries/cmake/doall/doall-config-version.cmake"
	for folder in "$$to_libraries/doall" "$$to_libraries/cmake/doall"; do \
	  [ ! -d "$$folder" ] || rmdir --ignore-fail-on-non-empty "$$folder"; \
	done

DISTRIBUTED = $(wildcard .ci .clang-format .clang-tidy .gitignore CHANGELOG.md \
  COPYING Makefile README.md docs packaging passes plugin runtime scripts \
  testsuite tools)

version:
	@echo $(VERSION)

dist:
	@mkdir -p build
	tar --create --gzip --file build/doall-$(VERSION).tar.gz --sort=name \
	  --owner=0 --group=0 --numeric-owner --exclude-backups \
	  --transform 's|^|doall-$(VERSION)/|S' $(DISTRIBUTED)

deb: all
	rm -rf build/deb
	$(MAKE) install DESTDIR=build/deb PREFIX=/usr
	packaging/make-deb build/deb $(VERSION) build \
	  $(foreach gcc,$(SERVED),'$(CC1_$(gcc))')
