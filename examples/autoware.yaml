# Beside Autoware: distraction alerts are muted while its vehicle interface reports a standstill.
/**:
  ros__parameters:
    speed:
      topic: /vehicle/status/velocity_status
