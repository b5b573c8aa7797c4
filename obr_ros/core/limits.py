"""The most that any input may be. docs/limits.md lists them."""

MB = 1 << 20

MOST_PIXELS = 36_000_000  # 8K video has 33 million
TOO_MANY_PIXELS = f"the picture has more than {MOST_PIXELS // 10**6} million pixels, the limit"
MOST_SEATS = 9
MOST_CLASSES = 1000
MOST_WINDOW_S, MOST_WINDOW_SAMPLES = 60, 1000
MOST_LABEL_ROWS = 1_000_000  # a row a frame for nine hours
MOST_LABEL_BYTES = 128 * MB
MOST_SETTINGS_BYTES = MB  # a parameter file, a class map, a calibration, or a bag's settings or metadata.yaml
MOST_MANIFEST_BYTES = 16 * MB
MOST_MODEL_BYTES = 256 * MB
MOST_TENSOR_BYTES = 2048 * MB  # all of a model's tensors together, of which only a few are in memory at a time
MOST_RECORD_BYTES = 256 * MB  # one message or chunk of a bag, unpacked
MOST_EXPANSION = 1000  # of a bag that is compressed by file
