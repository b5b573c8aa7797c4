# One frame's behaviour scores.

std_msgs/Header header  # the image's stamp
string fault            # as in Features
float32 speed_mps       # as in Features
SeatScores[] seats      # the occupied seats
float32[] stage_ms      # as in Features, then the time spent on scoring
