PYTHON ?= python3
BIN := .venv/bin
# ROS, OpenCV and cv_bridge break under the next major numpy.
SAME_NUMPY = "numpy==$(shell $(PYTHON) -c 'import numpy; print(numpy.__version__[0])').*"
INSTALL = $(BIN)/pip install --quiet $(if $(ROS_DISTRO),$(SAME_NUMPY))

.PHONY: demo test lint soak setup setup-training workspace same-ros

demo: setup
	$(BIN)/obr run demo

# The two paths let `ros2 launch`, where there is one, find the package in .venv and run it there.
test: lint
	AMENT_PREFIX_PATH="$(CURDIR)/.venv$(AMENT_PREFIX_PATH:%=:%)" PATH="$(CURDIR)/$(BIN):$$PATH" \
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadgroup

soak: .venv/dev-installed
	$(BIN)/pytest -s test/soak/soak.py

lint: .venv/dev-installed .venv/training-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(if $(ROS_DISTRO),@echo "mypy is left out: the OpenCV that ROS uses has no types",$(BIN)/mypy)
	$(BIN)/lint-imports

# What rosdep cannot supply, for colcon: CMakeLists.txt has the nodes run on this Python.
workspace:
	$(PYTHON) -c "import cv2" || { echo "$(PYTHON) has no OpenCV. Run rosdep first, with no venv active."; exit 1; }
	$(PYTHON) -m venv --system-site-packages .venv-workspace
	.venv-workspace/bin/pip install --quiet -r requirements.txt $(SAME_NUMPY)

setup: .venv/installed

# The .pth file puts this checkout ahead of the installed copy, which then supplies only the messages.
.venv/installed: setup.py requirements.txt pyproject.toml CMakeLists.txt package.xml $(wildcard msg/* scripts/*) \
		obr_ros/perception/models.py | same-ros
	$(PYTHON) -m venv $(if $(ROS_DISTRO),--system-site-packages) .venv
	touch .venv/COLCON_IGNORE
	$(INSTALL) .
	$(BIN)/python -c "import pathlib, sysconfig; pathlib.Path(sysconfig.get_path('purelib'), 'obr_ros_checkout.pth').write_text(f'import sys; sys.path.insert(0, {str(pathlib.Path.cwd())!r})')"
	$(BIN)/obr models
	echo $(ROS_DISTRO) > $@

same-ros:
	@test ! -e .venv/installed || test "$$(cat .venv/installed)" = "$(ROS_DISTRO)" || { \
		echo ".venv was made with ROS_DISTRO='$$(cat .venv/installed)', which is now '$(ROS_DISTRO)'." \
			"Use a shell like that one, or remove .venv."; exit 1; }

setup-training: .venv/training-installed

.venv/training-installed: training/pyproject.toml | setup
	$(INSTALL) --editable "./training[suggest]"
	touch $@

.venv/dev-installed: requirements-dev.txt | setup
	$(INSTALL) -r $<
	touch $@
