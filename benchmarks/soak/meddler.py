"""Somebody who interferes with a sortie in bouts, gives the seat back after each, and at last lets it be."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple, get_args

from benchmarks.soak.commands import MAKERS, Choices, absurd, sensible
from rotorwash import Key, Simulation
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.base.vector import Vec3
from rotorwash.content.missions.terms import CARRYING
from rotorwash.protocol import combat, commands, feel, orders, traffic, work
from rotorwash.protocol.commands import Command
from rotorwash.sim.combat.scratch import BALLISTIC_HIT, INCENDIARY_HIT, deal

_HANDS = (
    *(commands.Press, commands.Release) * 4,
    *(commands.MoveStick, commands.SetAutoHover) * 2,
    commands.CentreTrim,
    commands.ForceTrim,
    commands.SetControls,
    commands.SetThrottle,
)
_WEAPONS = tuple(each for each in get_args(combat.CombatCommand) if each is not combat.Jettison)
_WORK = (work.StartWork, work.StartWork, work.StopWork, work.SetHoverGate)
_SWITCHES = (commands.SetRealism, feel.SetGyro, feel.Look, traffic.CallTower, orders.SetGroup)
_DRASTIC = (commands.Fail, commands.Fail, combat.Jettison, work.ReleaseLoad, orders.SetSeparation)


class Blow(NamedTuple):
    """A hit from nowhere. No command gives one, so it is put among those that combat has yet to apply."""

    entity: int
    by: int
    weapon: int
    hit_type: int
    amount: float

    def strike(self, sim: Simulation) -> None:
        deal(sim._combat._scratch, *self, Vec3(0.0, 0.0, 1.0))


class Move(NamedTuple):
    seconds: float
    """To wait afterwards."""
    deeds: tuple[Command | Blow, ...] = ()


class Meddler:
    def __init__(self, sim: Simulation, dice: Random) -> None:
        self._sim, self._dice = sim, dice
        self.until_s = dice.uniform(120.0, 900.0)
        self._takes_the_lead_s = dice.uniform(0.0, 4.0 * self.until_s + 1500.0)
        self._leads = False

    def moves(self) -> Iterator[Move]:
        sim, dice = self._sim, self._dice
        bouts: dict[Callable[[], Iterator[Move]], int] = {
            self._give_an_order: 8,
            self._fly_by_hand: 3,
            self._shoot: 3,
            self._order_a_carry: 3,
            self._work: 2,
            self._flick_switches: 3,
            self._talk_nonsense: 4,
            self._hurt_somebody: 4,
            self._do_something_drastic: 1,
        }
        while (time_s := sim.tick / TICKS_PER_SECOND) < self.until_s:
            if time_s > self._takes_the_lead_s and not self._leads:
                self._leads = True
                yield Move(0.5, (commands.TakeControls(), commands.SetAutopilot(True)))
            yield Move(dice.expovariate(1.0 / 12.0))
            if self._someone_at_work() is not None and dice.random() < 0.5:
                yield from dice.choice((self._work, self._hurt_somebody, self._do_something_drastic))()
            yield from dice.choices(list(bouts), list(bouts.values()))[0]()
        yield Move(1.0, (orders.Order("regroup"), orders.Order("weapons_free"), combat.SetWeaponsFree(True)))
        while True:
            yield Move(60.0)

    def _some(self, kinds: tuple[type, ...], most: int, aircraft: int = 0) -> Iterator[Move]:
        for _ in range(self._dice.randint(1, most)):
            command = sensible(self._dice.choice(kinds), self._choices(), aircraft)
            yield Move(self._dice.choice((0.0, 0.1, 1.0, 2.0)) * self._dice.random(), (command,))

    def _choices(self) -> Choices:
        return Choices(self._dice, self._sim.scenario, self._sim.frame())

    def _someone_at_work(self) -> int | None:
        rigs = self._sim._state.external.manifest.rigs
        return next((each for each in self._sim.scenario.cast.flight if rigs[each].job), None)

    def _somebody(self) -> int:
        """Work with people and cargo is brief, so one who is at it is the likeliest."""
        busy = self._someone_at_work()
        return (
            busy
            if busy is not None and self._dice.random() < 0.7
            else self._dice.choice(self._sim.scenario.cast.flight)
        )

    def _in_a_seat(self, kinds: tuple[type, ...], most: int) -> Iterator[Move]:
        """The player's, or a wingman's."""
        aircraft = self._somebody()
        if aircraft:
            yield Move(0.0, (commands.SetAutopilot(False, aircraft=aircraft),))
        yield from self._some(kinds, most, aircraft)
        yield _hand_back(aircraft)

    def _give_an_order(self) -> Iterator[Move]:
        yield from self._some((combat.CycleTarget,), 1)
        yield from self._some((orders.Order,), 3)

    def _order_a_carry(self) -> Iterator[Move]:
        """Whoever can is given time to get on with it."""
        yield Move(self._dice.uniform(0.0, 90.0), tuple(map(orders.Order, self._dice.sample(CARRYING, 3))))

    def _fly_by_hand(self) -> Iterator[Move]:
        return self._in_a_seat(_HANDS, 8)

    def _shoot(self) -> Iterator[Move]:
        return self._in_a_seat((*_WEAPONS, combat.Fire), 12)

    def _work(self) -> Iterator[Move]:
        return self._in_a_seat(_WORK, 3)

    def _flick_switches(self) -> Iterator[Move]:
        return self._in_a_seat(_SWITCHES, 4)

    def _do_something_drastic(self) -> Iterator[Move]:
        return self._in_a_seat(_DRASTIC, 1)

    def _talk_nonsense(self) -> Iterator[Move]:
        choices = self._choices()
        deeds = tuple(absurd(kind, choices) for kind in self._dice.sample(list(MAKERS), 12))
        yield Move(0.2, deeds)
        yield _hand_back(0)

    def _hurt_somebody(self) -> Iterator[Move]:
        dice, cast = self._dice, self._sim.scenario.cast
        present = self._sim.frame().battle.entities["present"].nonzero()[0].tolist()
        bodies = [
            each for each in present if each in cast.flight or getattr(cast.entities[each], "vehicle", 1)
        ]
        entity = dice.choice((self._somebody(), self._somebody(), dice.choice(bodies)))
        amount = dice.choices((2.0, 10.0, 40.0, 400.0), (8, 6, 3, 1))[0]
        by, weapon = dice.choice(present), dice.randrange(len(cast.weapons))
        yield Move(0.1, (Blow(entity, by, weapon, dice.randint(BALLISTIC_HIT, INCENDIARY_HIT), amount),))


def _hand_back(aircraft: int) -> Move:
    deeds = (
        *(commands.Release(key, aircraft=aircraft) for key in Key),
        commands.MoveStick(0.0, 0.0, aircraft=aircraft),
        commands.SetThrottle(True, aircraft=aircraft),
        combat.CeaseFire(aircraft=aircraft),
        commands.SetAutopilot(True, aircraft=aircraft),
    )
    return Move(0.0, deeds)
