"""A setting as a ROS parameter."""

from rcl_interfaces.msg import FloatingPointRange, IntegerRange, ParameterDescriptor

from obr_ros.core.declare import Spec, Value


def ros_value(value: Value) -> object:
    """ROS cannot tell the type of an empty list."""
    return (list(value) or [""]) if isinstance(value, tuple) else value


def describe(value: Value, spec: Spec) -> ParameterDescriptor:
    unit = f" [{spec.unit}]" if spec.unit else ""
    descriptor = ParameterDescriptor(description=spec.help + unit, read_only=True)
    if spec.choices:
        descriptor.additional_constraints = f"one of: {spec.allowed}"
    elif spec.limits and isinstance(value, float):
        low, high = map(float, spec.limits)
        descriptor.floating_point_range = [FloatingPointRange(from_value=low, to_value=high)]
    elif spec.limits:
        descriptor.integer_range = [IntegerRange(from_value=spec.limits[0], to_value=spec.limits[1])]
    return descriptor
