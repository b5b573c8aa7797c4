string seat
uint32 occupant         # when this changes, the person's normal is learned afresh
float32[] values        # see docs/features.md; NaN where not measured
float32[] outline       # x, y of a few points on the eyelids and lips, in picture heights, for drawing
float32[] frame_scores  # from a bundle's frame model, in the order of its classes; otherwise empty
