import numpy as np

HEADER = "clip,label,start_s,end_s\n"


def spans(clip, seconds=100, rate=10, fps=None):
    found = clip.spans(np.arange(seconds * rate) / rate, seconds, fps)
    return sorted((span.seat, span.label, round(span.start, 3), round(span.end, 3)) for span in found)
