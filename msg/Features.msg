# One frame with its pixels gone: all that the later decisions rest on.

std_msgs/Header header  # the image's stamp
uint16 layout           # version of the order and meaning of SeatFeatures.values
string fault            # why the frame is unusable; empty if it is good
float32 speed_mps       # the vehicle's speed at this frame; NaN if missing or stale
SeatFeatures[] seats    # the occupied seats
float32[] stage_ms      # time spent on capture, preprocessing and inference
string frame_model      # the start of the hash of the model that gave frame_scores; otherwise empty
