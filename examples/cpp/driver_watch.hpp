// What to tell the driver, from obr/state and obr/alerts. It needs the generated headers, and no rclcpp.
#pragma once

#include <chrono>
#include <map>
#include <string>

#include <obr_ros/msg/alert.hpp>
#include <obr_ros/msg/cabin_state.hpp>

class DriverWatch
{
public:
  using Alert = obr_ros::msg::Alert;
  using CabinState = obr_ros::msg::CabinState;
  using Clock = std::chrono::steady_clock;  // neither a step of the wall clock nor a paused /clock can stop it
  using Warnings = std::map<std::string, int>;  // each open kind's severity

  void hear(const CabinState & state, Clock::time_point now)
  {
    status_ = state.status;
    expires_ = now + std::chrono::seconds(state.valid_for.sec) + std::chrono::nanoseconds(state.valid_for.nanosec);
    // The state has the last word: we may have joined late, and a node that is killed ends no alerts.
    open_.clear();
    for (const Alert & alert : state.active) {
      open_[alert.id] = alert;
    }
  }

  // Up to 0.2 s sooner than the state.
  void hear(const Alert & alert)
  {
    if (alert.phase == Alert::PHASE_ENDED) {
      open_.erase(alert.id);
    } else {
      open_[alert.id] = alert;
    }
  }

  std::string monitoring(Clock::time_point now) const
  {
    switch (now < expires_ ? status_ : CabinState::STATUS_UNKNOWN) {
      case CabinState::STATUS_OK: return "ok";
      case CabinState::STATUS_DEGRADED: return "degraded";
      default: return "fault";
    }
  }

  Warnings warnings() const
  {
    Warnings warnings;
    for (const auto & [id, alert] : open_) {
      if (alert.seat == "driver") {
        warnings[alert.kind] = alert.severity;
      }
    }
    return warnings;
  }

private:
  uint8_t status_ = CabinState::STATUS_UNKNOWN;
  Clock::time_point expires_;
  std::map<std::string, Alert> open_;
};
