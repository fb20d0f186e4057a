# make fuzz: libFuzzer on each of READERS in turn, for FUZZ_SECONDS each. See docs/limits.md.

READERS ?= score skeleton atlas llsd log
FUZZ_SECONDS ?= 600
FUZZ := $(BUILD)/fuzz
FUZZ_SOURCES := tests/fuzz/fuzzer.c tests/support/readers.c tests/support/mutate.c
CLANG ?= clang
# clang 14 counts adding 0 to an empty list's null pointer as overflow. Tracing comparisons would
# slow the numerical code severalfold.
FUZZ_FLAGS := -gline-tables-only -D__SANITIZE_ADDRESS__ -fsanitize=address,undefined,fuzzer-no-link \
    -fno-sanitize-recover=all -fno-sanitize=pointer-overflow -fno-sanitize-coverage=trace-cmp
SOURCES += tests/fuzz/fuzzer.c

.PHONY: fuzz fuzzer fuzz-briefly

lint: $(BUILD)/tidy/tests/fuzz/fuzzer.c.ok

fuzzer:
	@tools/deps.sh clang libclang-rt-14-dev
	@$(MAKE) --no-print-directory CC='$(CLANG)' BUILD=$(FUZZ) CFLAGS='-O1 $(FUZZ_FLAGS)' $(FUZZ)/fuzzer

$(BUILD)/fuzzer: $(call objects,$(FUZZ_SOURCES)) $(LIB)
	$(link) -fsanitize=fuzzer

fuzz: fuzzer
	@for reader in $(READERS); do \
	    mkdir -p $(FUZZ)/corpus/$$reader && READER=$$reader $(FUZZ)/fuzzer \
	    -max_total_time=$(FUZZ_SECONDS) -max_len=16384 -timeout=20 -print_final_stats=1 \
	    -artifact_prefix=$(FUZZ)/$$reader- $(FUZZ)/corpus/$$reader tests/fuzz/seeds/$$reader \
	    || exit 1; done

# The same readers and changes from a fixed seed, with any compiler, and every seed file with each
# allocation failing. CI runs it in its sanitized build.
fuzz-briefly: $(BUILD)/tests/robust/test_damage
	@FOOTLIGHT_THOROUGH=1 $<

$(BUILD)/tests/robust/test_damage: override LDFLAGS += -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc
