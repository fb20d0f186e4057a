# make deps demo     install what is missing, render the demo film with its proof
# make deps test     install what is missing, run the tests
# make install       under PREFIX; or make deb
# BUILD=dir keeps another build apart; WERROR=1 and SANITIZE=address,undefined change the flags.

BUILD ?= build
CFLAGS ?= -O2 -g
# On every core, unless `clean` must finish first or an outer make has chosen.
ifeq ($(filter clean,$(MAKECMDGOALS))$(filter -j%,$(MAKEFLAGS))$(filter-out 0,$(MAKELEVEL)),)
MAKEFLAGS += -j$(shell nproc 2>/dev/null || echo 1)
endif
PACKAGES := cairo pangocairo pangofc glib-2.0 libpng jansson libavcodec libavformat libavfilter \
    libavutil libswscale libswresample
# Flite has no pkg-config file, and its voices are loaded when first used.
FLITE := -lflite -ldl

# The shell asks pkg-config as each recipe runs, so `make deps demo` sees what `deps` installed.
LIBRARY_FLAGS = $$(pkg-config --cflags $(PACKAGES) | sed 's/-I/-isystem /g')
LIBRARIES = $$(pkg-config --libs $(PACKAGES)) $(FLITE) -lm

override CPPFLAGS += -Isrc -Iinclude -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE
# Fused multiply-add is off so that results repeat from one processor to the next.
override CFLAGS += -std=c17 -pthread -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic \
    -Wshadow -Wconversion -Wvla -Wmissing-prototypes -Wformat=2
override LDFLAGS += -Wl,--as-needed
ifdef WERROR
override CFLAGS += -Werror
endif
ifdef SANITIZE
override CFLAGS += -fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer
endif

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
CLI_SOURCES := $(wildcard src/cli/*.c)
LIB_SOURCES := $(filter-out $(CLI_SOURCES),$(wildcard src/*/*.c))
SUPPORT_SOURCES := $(wildcard tests/support/*.c)
TEST_SOURCES := $(wildcard tests/*/test_*.c)
TOOL_SOURCES := $(wildcard tools/*/*.c)
SOURCES := $(LIB_SOURCES) $(CLI_SOURCES) $(SUPPORT_SOURCES) $(TEST_SOURCES) $(TOOL_SOURCES) \
    $(wildcard examples/*.c)
HEADERS := $(wildcard include/*/*.h src/*/*.h tests/*/*.h tools/*/*.h)

LIB := $(BUILD)/libfootlight.a
FOOTLIGHT := $(BUILD)/footlight
TESTS := $(patsubst %.c,$(BUILD)/%,$(TEST_SOURCES))
# Each folder of C in tools/ is one program: tools/paint/ becomes footlight-paint.
TOOL_NAMES := $(sort $(notdir $(patsubst %/,%,$(dir $(TOOL_SOURCES)))))
TOOLS := $(TOOL_NAMES:%=$(BUILD)/footlight-%)
# Under -j, nothing compiles until `deps` has finished.
AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))

.PHONY: all deps test format lint clean
.SECONDARY:
.SECONDEXPANSION:

all: $(FOOTLIGHT) $(TOOLS)

deps:
	@tools/deps.sh

$(BUILD)/obj/%.o: %.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(CC) $(CPPFLAGS) $(LIBRARY_FLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/obj/tests/%.o: override CPPFLAGS += -Itests

$(LIB): $(call objects,$(LIB_SOURCES))
	@rm -f $@
	@$(AR) rcs $@ $^

link = @mkdir -p $(@D) && echo "ld $@" && $(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -o $@

$(FOOTLIGHT): $(call objects,$(CLI_SOURCES)) $(LIB)
	$(link)

$(BUILD)/footlight-%: $$(call objects,$$(wildcard tools/$$*/*.c)) $(LIB)
	$(link)

$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(call objects,$(SUPPORT_SOURCES)) $(LIB)
	$(link) $$(pkg-config --libs cmocka)

# Tests run from the project's root and find the programs through FOOTLIGHT_BUILD.
test: $(TESTS:%=%.run)

$(BUILD)/tests/%.run: $(BUILD)/tests/% all
	@FOOTLIGHT_BUILD=$(abspath $(BUILD)) $< >$<.log 2>&1; status=$$?; cat $<.log; exit $$status

format:
	clang-format -i $(SOURCES) $(HEADERS)

lint: $(SOURCES:%=$(BUILD)/tidy/%.ok)
	clang-format --dry-run -Werror $(SOURCES) $(HEADERS)
	shellcheck .ci/run tools/*.sh tools/*/*.sh

# Following every path, the analyser would take most of CI's time. This is its budget a function.
ANALYSIS := -Xclang -analyzer-config -Xclang max-nodes=25000

$(BUILD)/tidy/%.ok: % $(HEADERS) .clang-tidy
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(CPPFLAGS) -Itests $(LIBRARY_FLAGS) -std=c17 $(ANALYSIS) \
	    >$@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

clean:
	rm -rf $(BUILD)

include $(wildcard tools/*.mk)
-include $(patsubst %.o,%.d,$(call objects,$(SOURCES)))
