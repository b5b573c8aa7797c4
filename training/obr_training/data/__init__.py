"""Every kind of labelled data, as one Dataset. Nothing here imports torch, so its workers start quickly."""
