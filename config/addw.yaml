# The timings of the EU's Advanced Driver Distraction Warning, from secondary summaries. This claims no compliance.
# Set speed.topic too: with no known speed, the shorter time applies.
/**:
  ros__parameters:
    cues: {down_deg: 30.0}
    eyes_off_road:
      behaviors: [look_down]
      hold_s: 3.5
      slow_kmh: 50.0
      slow_hold_s: 6.0
      min_speed_kmh: 20.0
      total_s: 0.0
