# The parameters of camera_ros, for obr-camera@.service.
/camera:
  ros__parameters:
    camera: 0
    width: 640
    height: 480
    format: RGB888  # arrives as bgr8
    FrameDurationLimits: [33333, 33333]  # in microseconds: 30 fps, in the dark too
    # sensor_mode: "1640:1232"  # the whole sensor of a Camera Module 2, which is otherwise cropped
