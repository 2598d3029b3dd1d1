PYTHON ?= python3
# Not the encoder: which build of PyTorch suits a machine is its owner's choice.
EXTRAS = demo pdf ray segmenters

.PHONY: demo test test-long lint docs lock

# It imports a third of what is installed, so only that is compiled to bytecode, on first use.
demo: .venv/installed
	PYTHONDONTWRITEBYTECODE= .venv/bin/semwarehouse demo --out demo

PYTEST = .venv/bin/pytest -n auto --maxprocesses 4 --dist loadfile

test: .venv/installed-dev
	$(PYTEST) -m 'not long and not rebuilds'

test-long: .venv/installed-dev
	$(PYTEST) -m 'rebuilds and not long'
	$(PYTEST) -m long

lint: .venv/installed-dev
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/sqlfluff lint sql
	.venv/bin/lint-imports --no-cache

docs: .venv/installed-dev
	.venv/bin/python docs/make_reference.py

# Pins every dependency, for every platform and supported Python.
lock: .venv/bin/uv
	.venv/bin/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		$(EXTRAS:%=--extra %) --group dev pyproject.toml --output-file constraints.txt

INSTALL = .venv/bin/uv pip install --quiet --python .venv --constraints constraints.txt

# ensurepip takes three seconds, so it runs only where Python has no recent pip of its own.
.venv/bin/uv:
	$(PYTHON) -m venv --without-pip .venv
	$(PYTHON) -m pip --python .venv install --quiet uv 2>/dev/null \
		|| { $(PYTHON) -m venv .venv && .venv/bin/pip install --quiet uv; }

.venv/installed: .venv/bin/uv pyproject.toml constraints.txt
	$(INSTALL) --editable '.[demo]' pip
	touch $@

.venv/installed-dev: .venv/bin/uv pyproject.toml constraints.txt
	$(INSTALL) --compile-bytecode --editable '.[demo,pdf,ray,segmenters]' --group dev pip
	touch $@ .venv/installed
