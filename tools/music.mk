# make actors: NAME.notes gives NAME.ogg beside it, which is committed.

NOTES := $(wildcard scores/*/*.notes)

.PHONY: $(NOTES:%=%.play)

actors: $(NOTES:%=%.play)

$(NOTES:%=%.play): %.notes.play: $(BUILD)/footlight-music
	@echo "play $*.notes"
	@$< $*.notes -o $*.ogg
