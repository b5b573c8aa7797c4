# One seat, now. A number that cannot be measured is NaN.

string seat
bool occupied
bool face_visible
string behavior           # the likeliest class; empty when unknown
float32 confidence
float32 gaze_yaw_deg      # from this person's straight ahead; positive is their left
float32 gaze_pitch_deg    # positive is up
float32 eye_closure       # 0 is this person's open eye, 1 is shut
float32 perclos           # share of the recent time with the eyes shut
float32 calibration       # how much of this person's normal is learned, 0 to 1
string[] monitored_kinds  # the alerts that can be detected right now
