# The edge paper's system as published: a frame model on the whole of every picture, no landmarks, and the gate of
# paper.yaml. Give it a bundle from the recipe edge_paper.
/**:
  ros__parameters:
    landmarks: false
    model_hz: 120.0
    cues: {enabled: false}
    strict_gate: true
    eyes_closed: {hold_s: 1.0, release_s: 0.12, escalate_s: 0.0}
    eyes_off_road: {hold_s: 1.0, release_s: 0.12, cooldown_s: 0.0, total_s: 0.0, min_speed_kmh: 0.0}
    yawning: {hold_s: 1.0, release_s: 0.12, cooldown_s: 0.0}
    phone: {hold_s: 1.0, release_s: 0.12, cooldown_s: 0.0, min_speed_kmh: 0.0}
    eating_drinking: {hold_s: 1.0, release_s: 0.12, cooldown_s: 0.0, min_speed_kmh: 0.0}
    smoking: {hold_s: 1.0, release_s: 0.12, cooldown_s: 0.0, min_speed_kmh: 0.0}
    reaching_behind: {hold_s: 1.0, release_s: 0.12, cooldown_s: 0.0, min_speed_kmh: 0.0}
    unresponsive: {enabled: false}
    drowsiness: {enabled: false}
