PYTHON ?= python3
BIN := .venv/bin
# Each file says that something is installed: what a student needs, and the tools as well.
FOR_LAB := .venv/.lab
READY := .venv/.ready
# One more than CI's two cores, since a worker often waits for a browser or for the cache.
WORKERS := -n 3 --dist loadgroup --no-loadscope-reorder
JS_READY := node_modules/.ready

.PHONY: lab test test-full test-lowest lint notebooks site

lab: $(FOR_LAB)
	$(BIN)/headway lab $(LAB) -- $(JUPYTER)

test: lint
	$(BIN)/pytest $(WORKERS)

test-full: lint
	$(BIN)/pytest $(WORKERS) -m ""

# The quick tests, with the oldest version of each dependency that pyproject.toml allows.
test-lowest: $(READY)
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip install --quiet --python .venv/lowest --resolution lowest-direct --editable ".[dask]"
	$(BIN)/uv pip install --quiet --python .venv/lowest conlleval hypothesis playwright pytest-xdist conllu
	.venv/lowest/bin/pytest $(WORKERS) --ignore tests/test_constraints.py --ignore tests/website

lint: $(READY) $(JS_READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome ci --error-on-warnings
	$(BIN)/python .ci/check_js_types.py

notebooks: $(READY)
	$(BIN)/headway prepare
	$(BIN)/python -m headway.course.build --skip-solved

site: $(READY)
	$(BIN)/python -m website

# uv is much the faster, but reads none of pip's settings. So pip installs if it has been given a
# mirror or a proxy, or if uv fails. Python compiles each module when it first imports it.
PINNED := --quiet --constraint constraints.txt
PIP := $(BIN)/python -m pip install --no-compile $(PINNED)
define install
	@echo "Installing $(1) in .venv"
	@{ ! $(BIN)/python -m pip config list | grep -Eq '\.(index-url|no-index|proxy)=' \
		&& { test -x $(BIN)/uv || $(PIP) uv; } \
		&& $(BIN)/uv pip install $(PINNED) --python $(BIN)/python --editable "$(2)"; \
	} || { echo "Using pip, which takes longer"; $(PIP) --editable "$(2)"; }
	@touch $@
endef

$(FOR_LAB): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(call install,Headway,.)

$(READY): $(FOR_LAB)
	$(call install,the tools,.[dev])

$(JS_READY): package.json package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@
