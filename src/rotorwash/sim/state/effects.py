"""The bounded table through which kernels report what happened. It is emptied after each call."""

from typing import NamedTuple

from rotorwash.base.kernel import kernel
from rotorwash.base.tables import Table, new_table
from rotorwash.base.vector import length, vec
from rotorwash.sim.state.aircraft import Aircraft

LIFT_OFF = 0
TOUCHDOWN = 1
NOT_FINITE = 2
HARD_LANDING = 3
ROTOR_STRIKE = 4
TAIL_ROTOR_STRIKE = 5
AIRFRAME_STRIKE = 6
ROLLOVER = 7
OUT_OF_FUEL = 8
TRANSMISSION_FAILED = 9
# The figure of these two is the other entity's number.
SHOT_DOWN = 10
MID_AIR = 11
DITCHED = 12
# The figure of these is the kind of strike above that names the part.
TREE_STRIKE = 13
STRUCTURE_STRIKE = 14
RUBBLE_STRIKE = 15
# The figure is the part: 0 the eye spring, 1 the body spring, 2 the sway or the heat.
GYRO_NOT_FINITE = 16

# Between two decisions an aircraft can at most lift off, lose its power, touch down and crash.
_MOST_FOR_AN_AIRCRAFT = 4


class Effect:
    tick: int
    aircraft: int
    kind: int
    figure: float
    limit: float
    speed_mps: float


class Count:
    rows: int


class Effects(NamedTuple):
    table: Table[Effect]
    used: Table[Count]


def new_effects(aircraft: int) -> Effects:
    return Effects(new_table(Effect, aircraft * _MOST_FOR_AN_AIRCRAFT), new_table(Count, 1))


@kernel
def report(effects: Effects, aircraft: Aircraft, kind: int, figure: float, limit: float) -> None:
    """A caller that wants no effects never empties the table, and it stays full."""
    used = effects.used[0]
    if used.rows < len(effects.table):
        effect = effects.table[used.rows]
        effect.tick, effect.aircraft, effect.kind = aircraft.age_ticks, aircraft.entity, kind
        effect.figure, effect.limit = figure, limit
        effect.speed_mps = length(vec(aircraft.velocity_mps))
        used.rows += 1
