<?xml version="1.0" encoding="UTF-8"?>
<!-- Fast DDS's default shared memory is smaller than one colour frame, so it drops many of them.
     Our nodes load this file by themselves. Give it to your camera driver too:
     export FASTRTPS_DEFAULT_PROFILES_FILE=/path/to/this/file
     Where discovery is kept to the local host, give it fastdds_localhost.xml instead. -->
<profiles xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <transport_descriptors>
    <transport_descriptor>
      <transport_id>obr_shm</transport_id>
      <type>SHM</type>
      <segment_size>16777216</segment_size>
    </transport_descriptor>
    <transport_descriptor>
      <transport_id>obr_udp</transport_id>
      <type>UDPv4</type>
    </transport_descriptor>
  </transport_descriptors>
  <participant profile_name="obr_ros" is_default_profile="true">
    <rtps>
      <!-- A node that is missed while the machine is busy starting up is otherwise found only 3 s later. -->
      <builtin>
        <discovery_config>
          <initialAnnouncements>
            <count>20</count>
          </initialAnnouncements>
          <!-- So is one that takes over the ports of a process that has just ended. -->
          <leaseAnnouncement>
            <sec>0</sec>
            <nanosec>500000000</nanosec>
          </leaseAnnouncement>
        </discovery_config>
      </builtin>
      <userTransports>
        <transport_id>obr_shm</transport_id>
        <transport_id>obr_udp</transport_id>
      </userTransports>
      <useBuiltinTransports>false</useBuiltinTransports>
    </rtps>
  </participant>
</profiles>
