# Every target sets up what it needs, in .venv. Only `docs` needs more than Python: Quarto.
PYTHON ?= python3
QUARTO ?= quarto
BIN := .venv/bin
PIP := $(BIN)/python -m pip install -q -c constraints.txt
export STNB_DATA ?= $(abspath $(firstword $(wildcard ../shared/data) .cache/data))

.PHONY: demo test lint export data docs readme benchmarks figures dist installed

demo: .venv/base
	$(BIN)/stnb domains simulate -k 6 -o demo --overwrite

test: lint
	$(BIN)/pytest -n 2 -rs

lint: .venv/dev
	$(BIN)/python -m tools.export --check
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

export: .venv/dev
	$(BIN)/ruff format -q
	$(BIN)/python -m tools.export

data: .venv/base
	$(BIN)/python -m tools.data

docs: .venv/dev
	touch tools/page.py  # Quarto reuses a page unless its notebook or this filter is newer
	PYTHONPATH=$(CURDIR) QUARTO_PYTHON=$(CURDIR)/$(BIN)/python $(QUARTO) render --quiet
	$(BIN)/python -m tools.links _docs

readme: .venv/dev
	$(BIN)/python -m tools.readme

benchmarks: .venv/dev
	$(BIN)/python -m benchmarks $(SUITES)

figures: .venv/dev
	for sweep in benchmarks/sweeps/[a-z]*.py; do $(BIN)/python -m benchmarks.sweeps.$$(basename $$sweep .py) || exit 1; done
	TQDM_DISABLE=1 $(BIN)/jupyter execute --inplace nbs/figures/*.ipynb nbs/workshop/[1-9]*.ipynb

dist: .venv/dev
	$(BIN)/python -m build

installed: .venv/dev
	$(BIN)/python -m tools.installed

.venv/base: settings.ini constraints.txt pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(PIP) -e .
	touch $@

.venv/dev: .venv/base
	$(PIP) -e '.[dev]'
	touch $@
