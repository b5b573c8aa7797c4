"""How good the monitor is, by frame and by event. Evaluation and training count alike."""
