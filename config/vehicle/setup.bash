# The environment of both services. Source it in your own shell too, to see their topics.
source ~/obr_ws/install/setup.bash

# The images show a face, so only this host and the peers named here discover the nodes.
export ROS_AUTOMATIC_DISCOVERY_RANGE=LOCALHOST
# export ROS_STATIC_PEERS=192.168.1.2
# export ROS_DOMAIN_ID=0

# This profile listens on loopback alone. With peers use fastdds_localhost.xml, and with the range SUBNET fastdds.xml.
# From Kilted on, name it FASTDDS_DEFAULT_PROFILES_FILE instead.
export FASTRTPS_DEFAULT_PROFILES_FILE=~/obr_ws/install/obr_ros/share/obr_ros/config/fastdds_loopback.xml
