# make bench [FILMS=threshold] [ROUNDS=1]: our films beside their encoder floors.

.PHONY: bench

bench: $(FOOTLIGHT)
	@tools/deps.sh ffmpeg >/dev/null
	@tools/bench.sh $(FOOTLIGHT) $(FILMS:%=scores/%/score.json)
