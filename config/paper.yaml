# The edge paper's gate. On 25 fps input it equals its equation 4 frame for frame: K = 25, M = 3.
# The paper gives no length for its cooldown, and the equation has none.
/**:
  ros__parameters:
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
