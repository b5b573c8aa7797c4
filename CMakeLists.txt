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

# The programs name their Python, so that nothing has to be activated: that of `make workspace`, or else the build's own.
if(NOT OBR_PYTHON)
  file(GLOB OBR_PYTHON CONFIGURE_DEPENDS .venv-workspace/bin/python)
endif()
if(NOT OBR_PYTHON)
  set(OBR_PYTHON ${Python3_EXECUTABLE})
  message(WARNING "The nodes will run on ${OBR_PYTHON}. Unless that has everything in requirements.txt, "
                  "run 'make -C ${CMAKE_CURRENT_SOURCE_DIR} workspace' and build again.")
endif()
foreach(node camera player features classifier alerts overlay recorder)
  configure_file(scripts/node programs/${node} @ONLY)
endforeach()
configure_file(scripts/obr programs/obr @ONLY)
configure_file(scripts/plan programs/plan @ONLY)
install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/programs/ DESTINATION lib/${PROJECT_NAME} USE_SOURCE_PERMISSIONS)
install(PROGRAMS ${CMAKE_CURRENT_BINARY_DIR}/programs/obr DESTINATION bin)

if(BUILD_TESTING)
  find_package(ament_cmake_pytest REQUIRED)
  foreach(test core/test_alerts test_formats test_monitor nodes/test_serialization nodes/test_run nodes/test_launch)
    get_filename_component(name ${test} NAME)
    # With the checkout off the path, it is the installed package that is tested.
    ament_add_pytest_test(${name} test/${test}.py
      PYTHON_EXECUTABLE ${OBR_PYTHON}
      ENV "PYTEST_ADDOPTS=--override-ini=pythonpath="
      APPEND_ENV PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/test
      TIMEOUT 900)
  endforeach()
endif()

ament_export_dependencies(rosidl_default_runtime)
ament_package()
