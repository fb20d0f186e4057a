# schemas/score.schema.json and proof.schema.json are edited. `make schemas` cuts the rest from the first.

.PHONY: schemas valid-schemas

schemas:
	@tools/deps.sh jq >/dev/null
	@tools/schemas.sh cut schemas

valid-schemas:
	@tools/deps.sh jq python3-jsonschema >/dev/null
	@tools/schemas.sh check

$(BUILD)/tests/load/test_schemas: override LDFLAGS += -Wl,--wrap=fl_json_allow,--wrap=fl_as_name
