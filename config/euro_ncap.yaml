# The timings of Euro NCAP's driver monitoring protocol, from secondary summaries. This claims no compliance.
# Set speed.topic too: with no known speed, nothing is muted.
/**:
  ros__parameters:
    eyes_closed: {hold_s: 1.0, escalate_s: 3.0}
    eyes_off_road: {hold_s: 3.0, total_s: 10.0, window_s: 30.0, reset_s: 2.0, min_speed_kmh: 20.0}
    unresponsive: {hold_s: 6.0}
    phone: {min_speed_kmh: 20.0}
    eating_drinking: {min_speed_kmh: 20.0}
    smoking: {min_speed_kmh: 20.0}
    reaching_behind: {min_speed_kmh: 20.0}
