"""One recording's results: frames.csv, alerts.csv and run.json, in seconds from its first frame."""

from obr_ros.io.results.folder import FRAMES, RUN, Results, ResultsWriter

__all__ = ["FRAMES", "RUN", "Results", "ResultsWriter"]
