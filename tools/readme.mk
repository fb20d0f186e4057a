# make readme-picture: the end of Threshold. The camera is held still, which keeps a GIF small.

.PHONY: readme-picture

readme-picture: $(FOOTLIGHT)
	@tools/deps.sh jq >/dev/null
	@jq '.camera = [{x: 42, y: 60, height: 164}]' scores/threshold/score.json >scores/threshold/.still.json
	$(FOOTLIGHT) render scores/threshold/.still.json --size 600x260 --fps 10 --frames 230:278 \
	    -o docs/images/threshold.gif; status=$$?; rm scores/threshold/.still.json; exit $$status
