"""Labelled recordings in, a bundle for the vehicle out."""

import os
from importlib.util import find_spec

if not find_spec("obr_ros"):  # it is no declared dependency, since pip would look for that name on the index
    raise SystemExit("obr_training needs obr_ros: run 'pip install .' in the root of the repository that it came from.")

# Read when torch is imported. On shared cores, its idle threads would otherwise spin away the time of the busy ones.
os.environ.setdefault("GOMP_SPINCOUNT", "2000")
