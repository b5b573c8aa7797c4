"""Labelled recordings in, a bundle for the vehicle out."""

import os

# Read when torch is imported. On shared cores, its idle threads would otherwise spin away the time of the busy ones.
os.environ.setdefault("GOMP_SPINCOUNT", "2000")
