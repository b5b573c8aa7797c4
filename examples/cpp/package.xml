<?xml version="1.0"?>
<package format="3">
  <name>obr_subscriber</name>
  <version>0.1.0</version>
  <description>A C++ subscriber of obr_ros, to copy.</description>
  <maintainer email="maintainers@obr-ros.invalid">The obr_ros maintainers</maintainer>
  <license>Apache-2.0</license>

  <buildtool_depend>ament_cmake</buildtool_depend>
  <depend>obr_ros</depend>
  <depend>rclcpp</depend>

  <export>
    <build_type>ament_cmake</build_type>
  </export>
</package>
