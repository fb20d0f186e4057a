# make actors: paint every parts file again. NAME.parts gives NAME.atlas, NAME.atlas.json and the
# PNGs beside it. They are committed, so no other target depends on this one.

PARTS := $(wildcard actors/*/*.parts scores/*/*.parts)

.PHONY: actors $(PARTS:%=%.paint)

actors: $(PARTS:%=%.paint)

$(PARTS:%=%.paint): %.parts.paint: $(BUILD)/footlight-paint
	@echo "paint $*.parts"
	@$< $*.parts -o $*.atlas

# NAME.sheet.json then gives NAME.json and NAME.clips.json, from the regions of NAME.parts.
SHEETS := $(wildcard actors/*/*.sheet.json)

.PHONY: $(SHEETS:%=%.bake)

actors: $(SHEETS:%=%.bake)

$(SHEETS:%=%.bake): %.sheet.json.bake: $(BUILD)/footlight-turnaround %.parts.paint
	@echo "bake $*.sheet.json"
	@$< $*.sheet.json -o $*.json

# NAME.notes gives NAME.ogg beside it.
NOTES := $(wildcard scores/*/*.notes)

.PHONY: $(NOTES:%=%.play)

actors: $(NOTES:%=%.play)

$(NOTES:%=%.play): %.notes.play: $(BUILD)/footlight-music
	@echo "play $*.notes"
	@$< $*.notes -o $*.ogg
