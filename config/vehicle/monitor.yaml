# The settings of obr@.service. `obr params` lists them all.
/**:
  ros__parameters:
    source: topic:/camera/image_raw  # camera_ros's. For a USB camera, its path in /dev/v4l/by-id/.
    models_folder: /opt/obr/models
