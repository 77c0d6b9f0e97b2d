PYTHON ?= python3
BIN := .venv/bin
DRILLS ?= drills network_drills usb_drills image_drills
BIOME := npx --yes @biomejs/biome@2.6.11

.PHONY: command run venue test test-long test-firefox test-pi lint format docs bench install update image

run: .venv/.runtime
	$(BIN)/efboard run --sim $(ARGS)

command: .venv/.runtime

venue: .venv/.runtime
	$(BIN)/efboard venue demo $(ARGS)

test: .venv/.dev
	$(BIN)/python -m pytest -n auto -m "not long" $(ARGS)

test-long: .venv/.dev
	$(BIN)/python -m pytest -n auto -m long $(ARGS)

test-firefox: .venv/.dev
	TEST_IN_FIREFOX=1 $(BIN)/python -m pytest -n auto -m "not prints_a_pdf" tests/browser $(ARGS)

test-pi: .venv/.dev
	$(BIN)/python -m pytest -v -s --durations=0 --durations-min=1 $(DRILLS:%=tests/pi/%.py) $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy firmware
	$(BIN)/lint-imports
	$(BIOME) ci --error-on-warnings
	$(BIN)/python -m tests.page_types
	npx --yes --package typescript@5.9.3 tsc --project .ci/tsconfig.json

format: .venv/.dev
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format --quiet .
	$(BIOME) check --write

docs: .venv/.runtime
	$(BIN)/python -m tests.reference

bench: .venv/.dev
	@$(BIN)/python -m tests.bench $(if $(filter-out 0,$(QUICK)),--quick) $(ARGS)

install:
	sh systemd/install.sh $(ARGS)

update: .venv/.runtime
	$(BIN)/python -m controller.setup.image $(ARGS)

image: .venv/.runtime
	$(if $(BASE),,$(error Name the Raspberry Pi OS Lite image: make image BASE=FILE))
	$(BIN)/python -m controller.setup.image --base "$(BASE)" $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/.runtime
