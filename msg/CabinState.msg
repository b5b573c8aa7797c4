# Published at 5 Hz, whatever happens.

uint8 STATUS_UNKNOWN=0
uint8 STATUS_OK=1
uint8 STATUS_DEGRADED=2
uint8 STATUS_FAULT=3

std_msgs/Header header
uint8 status                           # of the monitor: OK means that the driver can be seen, not that all is well
string reason                          # why the status is not OK
builtin_interfaces/Duration valid_for  # with no newer message after this long, assume a fault
SeatState[] seats
Alert[] active
