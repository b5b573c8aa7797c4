/**:
  ros__parameters:
    source: "0"  # A camera (0, /dev/video0), a video, a bag, topic:/name, or demo.
    camera:
      width: 640  # Picture width to ask of a camera device. (160 to 4096 px)
      height: 480  # Picture height to ask of a camera device. (120 to 4096 px)
      fps: 30.0  # Frame rate to ask of a camera device, and the demo's. (5 to 120 Hz)
      jpeg_quality: 90  # Of obr/image/compressed, which is made only for a subscriber. (1 to 100)
    picture:
      rotation_deg: 0  # Turn the picture this far clockwise to set it upright.
      mirrored: false  # Whether the picture, once upright, is a mirror image.
    seats:
      wheel_side: "left"  # Which side of the vehicle the wheel is on.
      regions: [""]  # Where each seat's head is, as 'NAME LEFT TOP RIGHT BOTTOM' in fractions of the upright picture.
    speed:
      topic: ""  # TwistStamped, Odometry, Float32 (m/s) or Autoware's VelocityReport; empty is none.
      timeout_s: 1.0  # An older speed is unknown, and mutes nothing. (0.1 to 10 s)
    body_hz: 10.0  # How often the driver's body is tracked; 0 watches faces only. (0 to 120 Hz)
    calibration:
      file: ""  # Start from the calibration in this file, if it exists; obr/save_calibration writes it.
      normal: ""  # Filled in from that file at start-up, so that a bag replays without it.
    models_folder: ""  # Load the landmark models from here, and never download them.
    model: ""  # A bundle's folder, from obr-train; empty uses the built-in cues alone.
    model_classes: [""]  # Filled in from that bundle at start-up.
    model_hz: 10.0  # How often the bundle's models run, at most. (1 to 120 Hz)
    device: "cpu"  # Where the bundle's first model runs. It never falls back.
    landmarks: true  # False runs a bundle's frame model alone, and takes the driver to be in view.
    record:
      folder: ""  # Record a bag in this folder; empty records nothing.
      pictures: false  # Record the images too. They show people's faces.
    overlay: false  # Publish the annotated picture on obr/overlay.
    cues:
      enabled: true  # Whether the built-in cues are scored; without them, a bundle's classes alone are.
      side_deg: 25.0  # Gaze this far left or right of straight ahead scores 0.75. (10 to 90 deg)
      down_deg: 20.0  # Gaze this far below straight ahead scores 0.75. (10 to 60 deg)
      yawn_ratio: 0.4  # A mouth this much more open than normal scores 0.75. (0.2 to 1.5 widths)
    strict_gate: false  # The edge paper's equation 4: one weak or outscored frame resets a timer.
    eyes_closed:
      enabled: true  # Whether this alert is raised at all.
      behaviors: ["eyes_closed"]  # The classes whose scores are summed as evidence.
      seats: ["driver"]  # The seats that this alert is raised for.
      min_speed_kmh: 0.0  # Muted while the vehicle is known to be slower. (0 to 100 km/h)
      severity: "warning"  # Severity when raised.
      threshold: 0.75  # Evidence at or above this runs the timer. (0 to 1)
      hold_s: 1.0  # Raised once the timer reaches this. (0 to 60 s)
      escalate_s: 3.0  # Becomes critical once the timer reaches this; 0 is never. (0 to 120 s)
      release_threshold: 0.6  # Evidence below this counts towards the end. (0 to 1)
      release_s: 0.2  # Ends, or resets the timer, after this long below that. (0 to 60 s)
    eyes_off_road:
      enabled: true  # Whether this alert is raised at all.
      behaviors: ["look_left", "look_down", "look_right"]  # The classes whose scores are summed as evidence.
      seats: ["driver"]  # The seats that this alert is raised for.
      min_speed_kmh: 2.0  # Muted while the vehicle is known to be slower. (0 to 100 km/h)
      severity: "warning"  # Severity when raised.
      threshold: 0.75  # Evidence at or above this runs the timer. (0 to 1)
      hold_s: 3.0  # Raised once the timer reaches this. (0 to 60 s)
      escalate_s: 0.0  # Becomes critical once the timer reaches this; 0 is never. (0 to 120 s)
      release_threshold: 0.6  # Evidence below this counts towards the end. (0 to 1)
      release_s: 0.3  # Ends, or resets the timer, after this long below that. (0 to 60 s)
      cooldown_s: 2.0  # Not raised again for this long after it ends. (0 to 600 s)
      total_s: 10.0  # Also raised when glances add up to this; 0 is never. (0 to 600 s)
      window_s: 30.0  # The time over which glances add up. (1 to 600 s)
      slow_kmh: 0.0  # Below this known speed, slow_hold_s replaces hold_s. (0 to 200 km/h)
      slow_hold_s: 6.0  # The hold time below slow_kmh. (0 to 60 s)
      reset_s: 0.0  # This long on the road forgets earlier glances; 0 is never. (0 to 600 s)
    unresponsive:
      enabled: true  # Whether this alert is raised at all.
      behaviors: ["eyes_closed", "look_left", "look_down", "look_right"]  # The classes whose scores are summed as evidence.
      seats: ["driver"]  # The seats that this alert is raised for.
      min_speed_kmh: 0.0  # Muted while the vehicle is known to be slower. (0 to 100 km/h)
      severity: "critical"  # Severity when raised.
      threshold: 0.75  # Evidence at or above this runs the timer. (0 to 1)
      hold_s: 6.0  # Raised once the timer reaches this. (0 to 60 s)
      escalate_s: 0.0  # Becomes critical once the timer reaches this; 0 is never. (0 to 120 s)
      release_threshold: 0.6  # Evidence below this counts towards the end. (0 to 1)
      release_s: 0.3  # Ends, or resets the timer, after this long below that. (0 to 60 s)
    yawning:
      enabled: true  # Whether this alert is raised at all.
      behaviors: ["yawning"]  # The classes whose scores are summed as evidence.
      seats: ["driver"]  # The seats that this alert is raised for.
      min_speed_kmh: 0.0  # Muted while the vehicle is known to be slower. (0 to 100 km/h)
      severity: "notice"  # Severity when raised.
      threshold: 0.75  # Evidence at or above this runs the timer. (0 to 1)
      hold_s: 1.5  # Raised once the timer reaches this. (0 to 60 s)
      escalate_s: 0.0  # Becomes critical once the timer reaches this; 0 is never. (0 to 120 s)
      release_threshold: 0.6  # Evidence below this counts towards the end. (0 to 1)
      release_s: 0.3  # Ends, or resets the timer, after this long below that. (0 to 60 s)
      cooldown_s: 2.0  # Not raised again for this long after it ends. (0 to 600 s)
    phone:
      enabled: true  # Whether this alert is raised at all.
      behaviors: ["phone_talk_left", "phone_talk_right", "phone_text_left", "phone_text_right"]  # The classes whose scores are summed as evidence.
      seats: ["driver"]  # The seats that this alert is raised for.
      min_speed_kmh: 2.0  # Muted while the vehicle is known to be slower. (0 to 100 km/h)
      severity: "warning"  # Severity when raised.
      threshold: 0.75  # Evidence at or above this runs the timer. (0 to 1)
      hold_s: 2.5  # Raised once the timer reaches this. (0 to 60 s)
      escalate_s: 0.0  # Becomes critical once the timer reaches this; 0 is never. (0 to 120 s)
      release_threshold: 0.6  # Evidence below this counts towards the end. (0 to 1)
      release_s: 0.6  # Ends, or resets the timer, after this long below that. (0 to 60 s)
      cooldown_s: 2.0  # Not raised again for this long after it ends. (0 to 600 s)
    eating_drinking:
      enabled: true  # Whether this alert is raised at all.
      behaviors: ["eating", "drinking"]  # The classes whose scores are summed as evidence.
      seats: ["driver"]  # The seats that this alert is raised for.
      min_speed_kmh: 2.0  # Muted while the vehicle is known to be slower. (0 to 100 km/h)
      severity: "notice"  # Severity when raised.
      threshold: 0.75  # Evidence at or above this runs the timer. (0 to 1)
      hold_s: 2.5  # Raised once the timer reaches this. (0 to 60 s)
      escalate_s: 0.0  # Becomes critical once the timer reaches this; 0 is never. (0 to 120 s)
      release_threshold: 0.6  # Evidence below this counts towards the end. (0 to 1)
      release_s: 0.6  # Ends, or resets the timer, after this long below that. (0 to 60 s)
      cooldown_s: 2.0  # Not raised again for this long after it ends. (0 to 600 s)
    smoking:
      enabled: true  # Whether this alert is raised at all.
      behaviors: ["smoking_right", "smoking_left"]  # The classes whose scores are summed as evidence.
      seats: ["driver"]  # The seats that this alert is raised for.
      min_speed_kmh: 2.0  # Muted while the vehicle is known to be slower. (0 to 100 km/h)
      severity: "notice"  # Severity when raised.
      threshold: 0.75  # Evidence at or above this runs the timer. (0 to 1)
      hold_s: 1.0  # Raised once the timer reaches this. (0 to 60 s)
      escalate_s: 0.0  # Becomes critical once the timer reaches this; 0 is never. (0 to 120 s)
      release_threshold: 0.6  # Evidence below this counts towards the end. (0 to 1)
      release_s: 0.6  # Ends, or resets the timer, after this long below that. (0 to 60 s)
      cooldown_s: 2.0  # Not raised again for this long after it ends. (0 to 600 s)
    reaching_behind:
      enabled: true  # Whether this alert is raised at all.
      behaviors: ["reaching_behind"]  # The classes whose scores are summed as evidence.
      seats: ["driver"]  # The seats that this alert is raised for.
      min_speed_kmh: 2.0  # Muted while the vehicle is known to be slower. (0 to 100 km/h)
      severity: "warning"  # Severity when raised.
      threshold: 0.75  # Evidence at or above this runs the timer. (0 to 1)
      hold_s: 1.0  # Raised once the timer reaches this. (0 to 60 s)
      escalate_s: 0.0  # Becomes critical once the timer reaches this; 0 is never. (0 to 120 s)
      release_threshold: 0.6  # Evidence below this counts towards the end. (0 to 1)
      release_s: 0.6  # Ends, or resets the timer, after this long below that. (0 to 60 s)
      cooldown_s: 2.0  # Not raised again for this long after it ends. (0 to 600 s)
    own:
      enabled: true  # Whether this alert is raised at all.
      behaviors: [""]  # The classes whose scores are summed as evidence.
      seats: ["driver"]  # The seats that this alert is raised for.
      min_speed_kmh: 0.0  # Muted while the vehicle is known to be slower. (0 to 100 km/h)
      severity: "warning"  # Severity when raised.
      threshold: 0.75  # Evidence at or above this runs the timer. (0 to 1)
      hold_s: 1.0  # Raised once the timer reaches this. (0 to 60 s)
      escalate_s: 0.0  # Becomes critical once the timer reaches this; 0 is never. (0 to 120 s)
      release_threshold: 0.6  # Evidence below this counts towards the end. (0 to 1)
      release_s: 0.6  # Ends, or resets the timer, after this long below that. (0 to 60 s)
      cooldown_s: 2.0  # Not raised again for this long after it ends. (0 to 600 s)
    drowsiness:
      enabled: true  # Whether this alert is raised at all.
      seats: ["driver"]  # The seats that this alert is raised for.
      perclos: 0.15  # Raised when the eyes are shut for this share of the time. (0.01 to 1)
      perclos_window_s: 60.0  # The time that PERCLOS spans, and the least watched first. (10 to 600 s)
      yawns: 3  # Raised at this many yawning alerts. (1 to 100)
      microsleeps: 3  # Raised at this many eyes_closed alerts. (1 to 100)
      count_window_s: 300.0  # The time over which those are counted. (10 to 3600 s)
      release_s: 10.0  # Ends after this long with none of the three. (0 to 600 s)
    not_monitored:
      frames_s: 1.0  # Raised after this long with no usable frame. (0.5 to 10 s)
      driver_s: 5.0  # Raised after this long with no driver in view. (0.5 to 10 s)
      startup_s: 3.0  # Raised after this long if no frame has ever come. (0.5 to 60 s)
