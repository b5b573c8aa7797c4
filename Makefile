PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint soak setup setup-training

demo: setup
	$(BIN)/obr run demo

test: lint
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadgroup

soak: .venv/dev-installed
	$(BIN)/pytest -s test/soak/soak.py

lint: .venv/dev-installed .venv/training-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: .venv/installed

# The .pth file puts this checkout ahead of the installed copy, which then supplies only the messages.
.venv/installed: setup.py requirements.txt pyproject.toml CMakeLists.txt package.xml $(wildcard msg/* scripts/*) obr_ros/perception/models.py
	$(PYTHON) -m venv $(if $(ROS_DISTRO),--system-site-packages) .venv
	touch .venv/COLCON_IGNORE
	rm -rf build/lib.* build/bdist.*
	$(BIN)/pip install --quiet .
	$(BIN)/python -c "import pathlib, sysconfig; pathlib.Path(sysconfig.get_path('purelib'), 'obr_ros_checkout.pth').write_text(f'import sys; sys.path.insert(0, {str(pathlib.Path.cwd())!r})')"
	$(BIN)/obr models
	touch $@

setup-training: .venv/training-installed

.venv/training-installed: training/pyproject.toml | setup
	$(BIN)/pip install --quiet --editable "training[suggest]"
	touch $@

.venv/dev-installed: requirements-dev.txt | setup
	$(BIN)/pip install --quiet -r $<
	touch $@
