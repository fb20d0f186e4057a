# make install, make uninstall [PREFIX=/usr/local] [DESTDIR=]; make deb. See docs/install.md.

PREFIX ?= /usr/local
# Only some shells expand the ~ in PREFIX=~/.local.
override PREFIX := $(patsubst ~/%,$(HOME)/%,$(PREFIX))
OBJCOPY ?= objcopy
VERSION := $(shell sed -n 's/.*define FL_VERSION "\(.*\)"/\1/p' src/cli/cli.h)
PROGRAMS := footlight footlight-paint footlight-turnaround footlight-music footlight-busker
# The program finds share/footlight from its own place, so the layout under PREFIX is fixed.
TO = $(DESTDIR)$(PREFIX)
STAGED := $(BUILD)/install

.PHONY: install uninstall deb manual-trial

install: $(PROGRAMS:%=$(BUILD)/%) $(STAGED)/libfootlight.a $(STAGED)/footlight.pc $(STAGED)/footlight.1
	@echo "install $(TO)"
	@install -D -t "$(TO)/bin" $(PROGRAMS:%=$(BUILD)/%)
	@install -D -m 644 -t "$(TO)/lib" $(STAGED)/libfootlight.a
	@install -D -m 644 -t "$(TO)/lib/pkgconfig" $(STAGED)/footlight.pc
	@install -D -m 644 -t "$(TO)/include/footlight" include/footlight/*.h
	@install -D -m 644 -t "$(TO)/share/man/man1" $(STAGED)/footlight.1
	@install -D -m 644 tools/package/completion.sh "$(TO)/share/bash-completion/completions/footlight"
	@rm -rf "$(TO)/share/footlight" "$(TO)/share/doc/footlight"
	@find -L actors schemas starter -type f -exec install -D -m 644 {} "$(TO)/share/footlight/{}" \;
	@find README.md docs examples -type f -exec install -D -m 644 {} "$(TO)/share/doc/footlight/{}" \;

uninstall:
	@echo "uninstall $(TO)"
	@rm -f $(foreach file,$(PROGRAMS:%=bin/%) lib/libfootlight.a lib/pkgconfig/footlight.pc \
	    share/man/man1/footlight.1 share/bash-completion/completions/footlight,"$(TO)/$(file)")
	@rm -rf "$(TO)/include/footlight" "$(TO)/share/footlight" "$(TO)/share/doc/footlight"

# Made by whoever builds, who can then replace what `sudo make install` leaves in it.
all: | $(STAGED)
$(STAGED):
	@mkdir -p $@

# These two hold PREFIX, so they are made each time.
.PHONY: $(STAGED)/libfootlight.a $(STAGED)/footlight.pc

# One object, with no names showing but the API's, which knows where its stock actors are.
$(STAGED)/libfootlight.a: $(call objects,$(filter-out src/load/stock.c,$(LIB_SOURCES))) | $(STAGED)
	@rm -f $@ $(@D)/*.o
	@$(CC) $(CPPFLAGS) $(CFLAGS) -DFL_INSTALLED_DATA='"$(PREFIX)/share/footlight"' \
	    -c src/load/stock.c -o $(@D)/stock.o
	@$(LD) -r -S $^ $(@D)/stock.o -o $(@D)/footlight.o
	@$(OBJCOPY) --wildcard --keep-global-symbol='footlight_*' $(@D)/footlight.o
	@$(AR) rcs $@ $(@D)/footlight.o

$(STAGED)/footlight.pc: | $(STAGED)
	@rm -f $@
	@printf '%s\n' 'prefix=$(PREFIX)' '' 'Name: footlight' \
	    'Description: Bakes 2D skeletal animation to video, with proof' 'Version: $(VERSION)' \
	    'Requires: $(PACKAGES)' 'Cflags: -I$${prefix}/include' \
	    'Libs: -L$${prefix}/lib -lfootlight $(FLITE) -lm -pthread' >$@

$(STAGED)/footlight.1: $(FOOTLIGHT) tools/package/man.sh | $(STAGED)
	@tools/package/man.sh $(FOOTLIGHT) >$@.part
	@mv -f $@.part $@

deb: $(PROGRAMS:%=$(BUILD)/%)
	@tools/deps.sh dpkg-dev >/dev/null
	@rm -rf $(BUILD)/deb
	@$(MAKE) --no-print-directory install PREFIX=/usr DESTDIR=$(abspath $(BUILD))/deb/debian/footlight
	@tools/package/deb.sh $(BUILD)/deb $(VERSION) $(BUILD)

# Installs a copy in a scratch folder, and runs the manual's commands with it.
manual-trial: all
	@tools/deps.sh ffmpeg man-db python3-jsonschema >/dev/null
	@MAKE='$(MAKE)' tools/manual-trial.sh
