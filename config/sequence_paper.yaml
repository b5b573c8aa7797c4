# The sequence paper's system: a sequence model alone decides, at 10 Hz.
# Give it a bundle from the recipe mlp, mlp_window, lstm or transformer.
/**:
  ros__parameters:
    body_hz: 10.0
    model_hz: 10.0
    cues: {enabled: false}
