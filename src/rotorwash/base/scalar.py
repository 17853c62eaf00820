"""Small functions of numbers. They compile without branches, so a loop that uses them can vectorise."""

from rotorwash.base.kernel import kernel


# The built-in min and max leave the sign of zero, and what a NaN does, to the compiler.
@kernel
def at_least(value: float, low: float) -> float:
    return low if value < low else value


@kernel
def at_most(value: float, high: float) -> float:
    return high if value > high else value


@kernel
def clamp(value: float, low: float, high: float) -> float:
    return at_most(at_least(value, low), high)


@kernel
def within(value: float, limit: float) -> float:
    return clamp(value, -limit, limit)


@kernel
def square(value: float) -> float:
    return value * value


@kernel
def blend(first: float, second: float, share: float) -> float:
    return first + (second - first) * share


@kernel
def ramp(value: float, start: float, end: float) -> float:
    """0 at `start` and before it, 1 at `end` and beyond it. `end` may be the smaller."""
    return clamp((value - start) * (1.0 / (end - start)), 0.0, 1.0)


@kernel
def smooth_ramp(value: float, start: float, end: float) -> float:
    share = ramp(value, start, end)
    return share * share * (3.0 - 2.0 * share)


@kernel
def toward(value: float, target: float, greatest_step: float) -> float:
    return value + within(target - value, greatest_step)
