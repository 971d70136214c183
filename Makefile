# Each target sets up its own virtual environment, and needs only Python 3.11 or later.
PYTHON ?= python3
BIN := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
UV := .venv-uv/bin/uv --quiet
CONDA := micromamba create --yes --quiet --override-channels --channel conda-forge

# The rules are the same everywhere, so another system or version gets the tests that bear on it, or else TESTS.
ELSEWHERE := -q -rfE -m "not browser"
EVERYWHERE := tests/events/test_logfile.py $(addprefix tests/gunflash/, \
	cli/test_console.py server test_files.py vasl/test_finding_boards.py)
ON_WINDOWS := $(EVERYWHERE) $(addprefix tests/gunflash/, \
	test_main.py cli/test_crashes.py cli/test_windows.py lobby/test_listing.py lobby/test_uploads.py test_swapped_logs.py)
ON_VERSIONS := $(EVERYWHERE) tests/events/test_frozen.py tests/engine/kit/test_machine.py $(addprefix tests/gunflash/, \
	test_main.py cli/test_ordering.py cli/test_progress.py cli/test_screens.py test_diagnostics.py vasl/test_pictures.py \
	cli/test_starting.py::test_all_that_the_demo_suggests_works \
	exports/test_formats.py::test_parquet_has_real_lists \
	lobby/editor/test_forms.py::test_a_scenario_that_is_opened_keeps_every_key)

.PHONY: demo test test-install test-browser test-windows test-versions test-lowest test-newest fuzz lint docs site bench soak clean

demo: .venv-demo/ready
	.venv-demo/$(BIN)/gunflash demo

test: .venv-test/ready
	.venv-test/$(BIN)/python -m pytest -n auto -rfEs -m "not browser and not install" $(ARGS)

# Each way of installing that the README gives, in a clean environment. It needs the package index.
test-install: .venv-test/ready
	.venv-test/$(BIN)/python -m pytest -q -rfEs tests/gunflash/test_install.py $(ARGS)

# These need Chromium, on the PATH or in GUNFLASH_BROWSER, and say so if they are skipped for want of it.
test-browser: .venv-test/ready site
	.venv-test/$(BIN)/python -m pytest -n auto -rfEs -m browser $(ARGS)

# Windows' own Python, under Wine. It needs wine and micromamba. Wine is too slow to try a log byte by byte.
test-windows: .venv-windows/ready
	.ci/wine -m pytest $(ELSEWHERE) -k "not every_byte and not flipped_byte" $(or $(TESTS),$(ON_WINDOWS)) $(ARGS)

# The lowest version that each dependency may have, and the newest Python, which needs micromamba.
test-versions: test-lowest test-newest
test-lowest test-newest: test-%: .venv-%/ready
	.venv-$*/bin/python -m pytest $(ELSEWHERE) $(or $(TESTS),$(ON_VERSIONS)) $(ARGS)

fuzz: export GUNFLASH_FUZZ_ROUNDS = $(or $(ROUNDS),100)
fuzz: export GUNFLASH_FUZZ_SEED = $(or $(SEED),1)
fuzz: .venv-test/ready
	.venv-test/$(BIN)/python -m pytest -n auto tests/fuzz tests/gunflash/cli/test_crashes.py $(ARGS)

# The page's scripts are checked with Node.js.
lint: .venv-test/ready node_modules/ready
	.venv-test/$(BIN)/ruff check .
	.venv-test/$(BIN)/ruff format --check .
	.venv-test/$(BIN)/mypy --strict
	.venv-test/$(BIN)/lint-imports
	npm run --silent lint

docs: .venv-demo/ready
	.venv-demo/$(BIN)/python -m docs.generate

# Static files for any web host. It needs Node.js.
site: .venv-demo/ready node_modules/ready
	.venv-demo/$(BIN)/python website/build.py dist/site

bench: .venv-bench/ready
	.venv-bench/$(BIN)/python -m benchmarks.speed $(ARGS)

soak: .venv-demo/ready
	.venv-demo/$(BIN)/python -m benchmarks.soak $(ARGS)

clean:
	rm -rf .venv-* node_modules dist

node_modules/ready: package.json
	npm install --silent
	touch $@

.venv-uv/ready:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check uv
	touch $@

.venv-lowest/ready: pyproject.toml .venv-uv/ready
	$(UV) venv --clear --python $(PYTHON) $(@D)
	$(UV) pip install --python $(@D) --resolution lowest-direct --editable ".[parquet]"
	$(UV) pip install --python $(@D) --editable ".[test]"
	touch $@

.venv-newest/ready: pyproject.toml .venv-uv/ready
	rm -rf $(@D)
	$(CONDA) --prefix $(CURDIR)/$(@D) python
	$(UV) pip install --python $(@D)/bin/python --editable ".[test]"
	touch $@

# With _wmi, uvicorn hangs under Wine.
.venv-windows/ready: pyproject.toml .venv-uv/ready
	rm -rf $(@D)
	CONDA_OVERRIDE_WIN=10 $(CONDA) --prefix $(CURDIR)/$(@D) --platform win-64 python=3.12
	rm $(@D)/DLLs/_wmi.pyd
	$(UV) pip install --target $(@D)/Lib/site-packages --python-platform windows --python-version 3.12 \
		--only-binary :all: --requirements pyproject.toml --extra test
	printf '../../../%s\n' . engine events projections > $(@D)/Lib/site-packages/gunflash.pth
	touch $@

.venv-bench/ready: EXTRAS := [bench]
.venv-test/ready: EXTRAS := [test,lint]
.venv-%/ready: pyproject.toml
	$(PYTHON) -m venv $(@D)
	$(@D)/$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".$(EXTRAS)"
	touch $@
