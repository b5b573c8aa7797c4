string seat
string[] behaviors
float32[] scores        # one for each behaviour, 0 to 1; NaN where it cannot be measured
bool face_visible       # these five as in SeatState
float32 gaze_yaw_deg
float32 gaze_pitch_deg
float32 eye_closure
float32 calibration
