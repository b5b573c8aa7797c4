cmake_minimum_required(VERSION 3.16)
project(obr_ros)

find_package(ament_cmake REQUIRED)
find_package(rosidl_default_generators REQUIRED)
find_package(builtin_interfaces REQUIRED)
find_package(std_msgs REQUIRED)

# The ROS wheels export include folders that exist only on the machine that built them.
foreach(package builtin_interfaces std_msgs)
  set(target ${package}::${package}__rosidl_generator_py)
  if(TARGET ${target})
    set_target_properties(${target} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "")
  endif()
endforeach()

file(GLOB messages RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS msg/*.msg)
rosidl_generate_interfaces(${PROJECT_NAME} ${messages} DEPENDENCIES builtin_interfaces std_msgs)

# rosidl installs a Python package of this name, which rules out ament_python_install_package.
ament_get_python_install_dir(python_dir)
install(DIRECTORY obr_ros DESTINATION ${python_dir} PATTERN __pycache__ EXCLUDE)
install(DIRECTORY config launch DESTINATION share/${PROJECT_NAME} PATTERN __pycache__ EXCLUDE)
install(PROGRAMS scripts/obr DESTINATION bin)
install(PROGRAMS scripts/obr DESTINATION lib/${PROJECT_NAME})
foreach(node camera player features classifier alerts overlay recorder)
  install(PROGRAMS scripts/node DESTINATION lib/${PROJECT_NAME} RENAME ${node})
endforeach()

ament_export_dependencies(rosidl_default_runtime)
ament_package()
