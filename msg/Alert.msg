# Published when an alert is raised, when it escalates and when it ends.

uint8 SEVERITY_NOTICE=1
uint8 SEVERITY_WARNING=2
uint8 SEVERITY_CRITICAL=3

uint8 PHASE_RAISED=1
uint8 PHASE_ESCALATED=2
uint8 PHASE_ENDED=3

std_msgs/Header header            # the stamp of the frame that decided it
string id                         # one for all of an alert's messages; never repeats, even after a restart
string seat
string kind
string behavior                   # the class that gave most evidence; empty for not_monitored
uint8 severity                    # the highest reached so far
uint8 phase
builtin_interfaces/Time onset     # when the behaviour began
builtin_interfaces/Time raised_at
builtin_interfaces/Time ended_at  # zero until it ends
string end_reason
float32 confidence                # the mean evidence up to the raise, 0 to 1
