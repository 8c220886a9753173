PYTHON ?= python3
HOST = 127.0.0.1
PORT = 8000
BIN = .venv/bin
TO_SERVE = .venv/$(if $(DATABASE_URL)$(REDIS_URL),.cluster,.run)
PARALLEL = --numprocesses 3 --dist worksteal

.PHONY: run admin test test-tours test-browsers test-faults test-hosting lint bench messages pins

run: $(TO_SERVE)
	@$(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

admin: $(TO_SERVE)
	@$(BIN)/python manage.py upgrade
	@$(BIN)/python manage.py createsuperuser

test: .venv/.dev
	$(BIN)/pytest $(PARALLEL)
	$(BIN)/pytest --numprocesses 2 tests/browser -m "not tour"

test-tours: .venv/.dev
	$(BIN)/pytest $(PARALLEL) tests/browser -m tour
	$(BIN)/pytest $(PARALLEL) tests/screens

# Needs Firefox, geckodriver, WebKitGTK's driver and Xvfb; see docs/browsers.md.
test-browsers: .venv/.dev
	xvfb-run --auto-servernum dbus-run-session $(BIN)/pytest tests/engines

test-faults: .venv/.dev
	$(BIN)/pytest $(PARALLEL) tests/faults

# Needs PostgreSQL, Redis, nginx, Chromium, systemd-analyze and docker-compose 2 or later.
# It starts its own servers on free ports.
test-hosting: .venv/.dev
	$(BIN)/python -m tests.services $(BIN)/pytest $(PARALLEL) -m database --ignore tests/languages
	$(BIN)/python -m tests.services $(BIN)/pytest $(PARALLEL) tests/browser/test_sockets.py
	$(BIN)/pytest --numprocesses 2 --dist loadfile tests/hosting

# Needs Node.js and npm, for the check against old browsers.
lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tests.compat
	$(BIN)/python -m tests.catalogues --check
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks $(ONLY)

# Updates cardsite/locale from the source, and compiles it; see docs/languages.md.
messages: .venv/.dev
	$(BIN)/python -m tests.catalogues

# Pins the newest versions that pyproject.toml allows.
pins:
	$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	$(BIN)/pip freeze --exclude-editable > constraints.txt

.venv/.run: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Cardsite needs Python 3.11 or later. Name one with: make PYTHON=python3.11 $(MAKECMDGOALS)")'
	@echo "Setting up .venv, which takes about a minute the first time."
	@$(BIN)/pip --version >/dev/null 2>&1 || $(PYTHON) -m venv --clear .venv
	@$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

.venv/.cluster: .venv/.run
	@$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[cluster]'
	@touch $@

.venv/.dev: .venv/.run
	@$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@
