"""A random command of each kind: sensible, or with one field that makes no sense."""

import math
from collections.abc import Callable
from random import Random
from typing import get_args

from msgspec.structs import replace

from rotorwash import Frame, Key, Realism, Separation
from rotorwash.content.missions.terms import CARRYING, Group, Job, Part
from rotorwash.content.scenario import Scenario
from rotorwash.protocol import combat, commands, feel, orders, traffic, work
from rotorwash.protocol.commands import Command

NONSENSE = (
    *(math.nan, math.inf, -math.inf, 1e308, -1e308, 5e-324, -0.0, 0.5, -1, -7, 99, 2**70, 10**400, True),
    *(None, "", "2", "\x00\ud800", "x" * 5000, b"land", (), [[]], {}, ((math.nan, 0.0),), ((1e9, 1e9),)),
    *(((1.0,),), ((10**400, 0),), ((0.0, 0.0),) * 40, Separation(math.nan), Separation(1, 2, 3, -4)),
)


class Choices:
    """What there is to choose from at one moment."""

    def __init__(self, dice: Random, scenario: Scenario, frame: Frame) -> None:
        self.dice, self.scenario, self.frame = dice, scenario, frame

    def of(self, choices: object):
        return self.dice.choice(get_args(choices))

    def mostly(self) -> bool:
        return self.dice.random() < 0.7

    def axis(self) -> float:
        return self.dice.triangular(-1.0, 1.0) * self.dice.choice((0.1, 0.4, 1.0))

    def lever(self) -> float:
        return min(max(self.frame.readout().collective + 0.5 * self.axis(), 0.0), 1.0)

    def place(self) -> tuple[float, float]:
        """Near the player, an objective or somebody on the ground, and now and then anywhere."""
        now, half_m = self.frame.readout(), self.scenario.theatre.half_size_m
        marks = [each.place_m for each in self.frame.objectives if each.place_m]
        marks += ((each.x_m, each.y_m) for each in self.frame.work.people if each.where == "ground")
        mark = self.dice.choice([(now.x_m, now.y_m), self.dice.choice(marks or [(0.0, 0.0)])])
        off_m = self.dice.choices((0.0, 200.0, 1500.0, 30_000.0), (3, 3, 3, 1))[0]
        x_m, y_m = (
            min(max(at + self.dice.uniform(-off_m, off_m), -half), half)
            for at, half in zip(mark, half_m, strict=True)
        )
        return x_m, y_m

    def order(self) -> tuple:
        task = self.of(orders.Task)
        count = {"go_to": 1, "scout": 1, "follow_route": self.dice.randint(1, 4)}.get(task, 0)
        count = self.dice.randint(0, 1) if task in ("land", *CARRYING) else count
        to = self.dice.choice(("flight", "A", "B", "2", "2", "3", "4", "5"))
        return task, to, tuple(self.place() for _ in range(count)), self.of(orders.Formation)

    def separation(self) -> Separation:
        soft_m = self.dice.triangular(45.0, 500.0, 45.0)
        hard_m, player_m = self.dice.uniform(30.0, soft_m / 1.5), self.dice.triangular(soft_m, 500.0, soft_m)
        return Separation(soft_m, hard_m, player_m, self.dice.triangular(0.0, 100.0, 0.0))

    def contact(self) -> int:
        return self.dice.choice([-1, *self.frame.battle.contacts["entity"].tolist()])


MAKERS: dict[type, Callable[[Choices], tuple]] = {
    commands.Press: lambda c: (c.dice.choice(list(Key)),),
    commands.Release: lambda c: (c.dice.choice(list(Key)),),
    commands.CentreTrim: lambda c: (),
    commands.SetAutopilot: lambda c: (c.mostly(),),
    commands.TakeControls: lambda c: (),
    commands.SetAutoHover: lambda c: (c.mostly(),),
    commands.MoveStick: lambda c: (c.axis(), c.axis(), c.axis(), c.dice.choice((None, c.lever()))),
    commands.ForceTrim: lambda c: (),
    commands.SetControls: lambda c: (c.lever(), c.axis(), c.axis(), c.axis()),
    commands.SetThrottle: lambda c: (c.mostly(),),
    commands.Fail: lambda c: ("engine" if c.mostly() else c.of(Part),),
    commands.SetRealism: lambda c: (c.dice.randint(0, int(~Realism(0))),),
    combat.SelectTarget: lambda c: (c.contact(),),
    combat.CycleTarget: lambda c: (c.dice.choice((1, -1)),),
    combat.SelectWeapon: lambda c: (c.dice.choice(c.scenario.cast.weapons).id,),
    combat.CycleWeapon: lambda c: (c.dice.choice((1, -1)),),
    combat.Fire: lambda c: (not c.mostly(),),
    combat.CeaseFire: lambda c: (),
    combat.Dispense: lambda c: (),
    combat.Jettison: lambda c: (),
    combat.SetWeaponsFree: lambda c: (c.mostly(),),
    orders.Order: Choices.order,
    orders.SetGroup: lambda c: (c.dice.randint(2, 5), c.of(Group)),
    orders.SetSeparation: lambda c: (c.separation(),),
    work.StartWork: lambda c: (c.dice.choice((None, c.of(Job))),),
    work.StopWork: lambda c: (),
    work.ReleaseLoad: lambda c: (),
    work.SetHoverGate: lambda c: (c.dice.uniform(5.0, 70.0),),
    traffic.CallTower: lambda c: (c.dice.choice((None, c.of(traffic.Wanted))),),
    feel.SetGyro: lambda c: (c.mostly(),),
    feel.Look: lambda c: (c.dice.uniform(-3.0, 3.0),),
}
"""The arguments for each kind of command."""


def sensible(kind: type, choices: Choices, aircraft: int = 0) -> Command:
    return kind(*MAKERS[kind](choices), aircraft=aircraft)


def absurd(kind: type, choices: Choices) -> Command:
    field = choices.dice.choice(kind.__struct_fields__)
    return replace(sensible(kind, choices), **{field: choices.dice.choice(NONSENSE)})
