PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

# Some shells export HOST as the computer's own name, which must not open the site to the network.
ifeq ($(origin HOST):$(HOST),environment:$(shell uname -n))
HOST := 127.0.0.1
endif

.PHONY: run test test-system lint bench

run: .venv/.runtime
	@$(BIN)/python manage.py serve --demo --host $(HOST) --port $(PORT)

# Or each test process, and each server that a test starts, would compile the project again.
test test-system: export PYTHONDONTWRITEBYTECODE :=
test: WHICH := not whole_system
test-system: WHICH := whole_system
test test-system: .venv/.dev
	@$(BIN)/python -m tests.browser.chromium
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal -m '$(WHICH)'

bench: .venv/.runtime
	$(BIN)/python -m benchmarks.speed

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes @biomejs/biome@2.6.12 ci --error-on-warnings
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

.venv/.runtime: requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit("Chipout needs Python 3.11 or later: try make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	@echo "Installing into .venv"
	@$(BIN)/python -m pip --version >/dev/null 2>&1 || $(PYTHON) -m venv .venv
	@$(PIP) -r requirements.txt
	@touch $@

.venv/.dev: .venv/.runtime pyproject.toml
	@echo "Installing the development tools"
	@$(PIP) -c requirements.txt -e '.[dev]'
	@touch $@
