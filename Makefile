PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
DEV_INSTALLED := .venv/.dev-installed
PROMISES := tests/promises

.PHONY: site test promises lint docs wheel-check benchmark

site: $(INSTALLED)
	$(BIN)/proofsite build --offline --strict
	@echo "Open this in a browser: file://$(CURDIR)/site/index.html"

test: $(DEV_INSTALLED)
	sh scripts/install_test_tools.sh $(BIN)
	$(BIN)/proofsite run --config $(PROMISES)/proofsite.yml -- \
		$(BIN)/pytest --numprocesses auto --dist loadgroup --junitxml=$(PROMISES)/results/junit.xml

promises: $(INSTALLED)
	$(BIN)/proofsite check --config $(PROMISES)/proofsite.yml --only rules

lint: $(DEV_INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Rewrites every generated part of the manual, and the snapshots.
docs: $(INSTALLED)
	$(BIN)/python scripts/rule_reference.py
	$(BIN)/python scripts/example_report.py
	$(BIN)/proofsite generate

wheel-check: $(INSTALLED)
	sh scripts/check_wheel.sh $(BIN)/python

benchmark: $(DEV_INSTALLED)
	sh scripts/install_test_tools.sh $(BIN)
	$(BIN)/python -m compileall -q generator
	$(BIN)/python -m benchmarks $(OPTIONS)

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	$(BIN)/python -m compileall -q generator
	touch $@

$(DEV_INSTALLED): $(INSTALLED)
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
