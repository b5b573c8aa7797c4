// The C++ example's logic, on the generated message types. test_stacks.py builds and runs it.
#include <cassert>

#include "driver_watch.hpp"

int main()
{
  using namespace std::chrono_literals;
  using obr_ros::msg::Alert;
  using obr_ros::msg::CabinState;
  const auto now = DriverWatch::Clock::now();

  DriverWatch watch;
  assert(watch.monitoring(now) == "fault");

  CabinState state;
  state.valid_for.nanosec = 600'000'000;
  watch.hear(state, now);
  assert(watch.monitoring(now) == "fault");  // a zeroed status

  state.status = CabinState::STATUS_OK;
  watch.hear(state, now);
  assert(watch.monitoring(now + 500ms) == "ok");
  assert(watch.monitoring(now + 700ms) == "fault");

  Alert alert;
  alert.set__id("a").set__seat("driver").set__kind("eyes_closed").set__severity(Alert::SEVERITY_WARNING);
  watch.hear(alert.set__phase(Alert::PHASE_RAISED));
  watch.hear(Alert(alert).set__id("b").set__seat("passenger").set__kind("phone"));
  assert((watch.warnings() == DriverWatch::Warnings{{"eyes_closed", 2}}));
  watch.hear(Alert(alert).set__phase(Alert::PHASE_ENDED));
  assert(watch.warnings().empty());

  watch.hear(CabinState(state).set__active({alert}), now);
  assert(watch.warnings().count("eyes_closed"));
  watch.hear(state, now);
  assert(watch.warnings().empty());
}
