// A subscriber to copy. It acts on alerts, and treats a state that has expired as a fault.
#include <iostream>
#include <string>
#include <utility>

#include <rclcpp/rclcpp.hpp>

#include "driver_watch.hpp"

// Called on every change. Put your lamps and chimes here.
void tell_the_driver(const std::string & monitoring, const DriverWatch::Warnings & warnings)
{
  std::cout << "monitoring=" << monitoring;
  for (const auto & [kind, severity] : warnings) {
    std::cout << ' ' << kind << '=' << severity;
  }
  std::cout << std::endl;
}

int main(int argc, char ** argv)
{
  using obr_ros::msg::Alert;
  using obr_ros::msg::CabinState;
  using Clock = DriverWatch::Clock;

  rclcpp::init(argc, argv);
  const auto node = rclcpp::Node::make_shared("obr_subscriber");
  DriverWatch watch;
  std::pair<std::string, DriverWatch::Warnings> told;

  const auto act = [&] {
    if (const auto now = std::pair(watch.monitoring(Clock::now()), watch.warnings()); now != told) {
      told = now;
      tell_the_driver(told.first, told.second);
    }
  };
  // At depth 1, since an older state is worth nothing.
  const auto states = node->create_subscription<CabinState>("obr/state", 1, [&](const CabinState & state) {
    watch.hear(state, Clock::now());
    act();
  });
  const auto alerts = node->create_subscription<Alert>("obr/alerts", 100, [&](const Alert & alert) {
    watch.hear(alert);
    act();
  });
  const auto timer = node->create_wall_timer(std::chrono::milliseconds(50), act);

  rclcpp::spin(node);
  rclcpp::shutdown();
}
