cmake_minimum_required(VERSION 3.16)
project(obr_subscriber CXX)

find_package(ament_cmake REQUIRED)
find_package(obr_ros REQUIRED)
find_package(rclcpp REQUIRED)

add_executable(subscriber subscriber.cpp)
target_compile_features(subscriber PRIVATE cxx_std_17)
target_link_libraries(subscriber rclcpp::rclcpp obr_ros::obr_ros__rosidl_typesupport_cpp)
install(TARGETS subscriber DESTINATION lib/${PROJECT_NAME})

ament_package()
