# The project's own films: each is scores/NAME/score.json, with its proof in proof/NAME.

FILMS := $(notdir $(patsubst %/score.json,%,$(wildcard scores/*/score.json)))
DEMO ?= threshold

.PHONY: demo proof fresh-proof

demo: $(FOOTLIGHT)
	$(FOOTLIGHT) render scores/$(DEMO)/score.json -o $(BUILD)/$(DEMO).mp4 --strict

check_films = for film in $(FILMS); do \
    $(FOOTLIGHT) check scores/$$film/score.json --strict --proof $(1)/$$film || exit 1; done

proof: $(FOOTLIGHT)
	@$(call check_films,proof)

# Fails if proof/ is not what `make proof` would write, rounding aside.
fresh-proof: $(FOOTLIGHT)
	@rm -rf $(BUILD)/proof
	@$(call check_films,$(BUILD)/proof)
	@tools/same-proof.sh proof $(BUILD)/proof
