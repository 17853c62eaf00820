"""A mission's triggers, resolved to entities, places and one another."""

from graphlib import CycleError, TopologicalSorter
from typing import Literal, NamedTuple

from rotorwash.base.errors import quoted
from rotorwash.content.document import KeyPath
from rotorwash.content.missions.consignment import Consignment
from rotorwash.content.missions.objectives import Tasking
from rotorwash.content.missions.places import Area, Places
from rotorwash.content.missions.reader import MissionReader, Named
from rotorwash.content.missions.roster import Roster
from rotorwash.content.missions.script_spec import Then, TriggerSpec, When
from rotorwash.content.missions.terms import Rules

_CONDITIONS = (
    "`time_s`, `every_s`, `entered`, `destroyed`, `spotted`, "
    "`found`, `aboard`, `lost`, `met`, `failed` or `fired`"
)


class Quota(NamedTuple):
    """So many of these people and loads."""

    people: tuple[int, ...] = ()
    loads: tuple[int, ...] = ()
    needed: int = 0


class Conditions(NamedTuple):
    time_s: float
    every_s: float
    entered: Area | None
    by: tuple[int, ...]
    destroyed: tuple[int, ...]
    needed: int
    spotted: tuple[int, ...]
    met: tuple[int, ...]
    failed: tuple[int, ...]
    fired: tuple[int, ...]
    found: tuple[int, ...]
    aboard: Quota
    lost: Quota


class Actions(NamedTuple):
    radio: str
    callsign: str
    speaker: int
    call_on: tuple[int, ...]
    reveal: tuple[int, ...]
    rules: tuple[tuple[int, Rules], ...]
    add: tuple[int, ...]
    score: int
    end: Literal["success", "failure"] | None
    reason: str
    locate: tuple[int, ...]


class Trigger(NamedTuple):
    name: str
    when: Conditions
    then: Actions
    delay_s: float
    chance: float
    repeat: bool
    bears_on_the_outcome: bool = False
    """It adds an objective or ends the mission, itself or through another. Victory waits for its delay."""


class Wiring:
    def __init__(
        self,
        specs: tuple[TriggerSpec, ...],
        places: Places,
        roster: Roster,
        consignment: Consignment,
        tasking: Tasking,
        reader: MissionReader,
    ) -> None:
        self._places, self._roster, self._tasking, self._reader = places, roster, tasking, reader
        self._consignment = consignment
        self._speakers = {each.name.casefold(): entity for entity, each in enumerate(roster.cast.entities)}
        self._named: Named[int] = Named(reader, "trigger")
        for index, spec in enumerate(specs):
            self._named.is_whole &= not reader.has_faulty_key(("triggers", index))
            if spec.name:
                self._named.add(spec.name, index, ("triggers", index, "name"))
        written = tuple(
            Trigger(
                spec.name or f"trigger {index + 1}",
                self._conditions(spec.when, ("triggers", index, "when")),
                self._actions(spec.then, ("triggers", index, "then")),
                spec.delay_s,
                spec.chance,
                spec.repeat or spec.when.every_s is not None,
            )
            for index, spec in enumerate(specs)
        )
        self.triggers = _in_order(written, self._firing_order(written))
        """Each comes after those that it listens to."""

    def _conditions(self, when: When, path: KeyPath) -> Conditions:
        reader, roster, objectives = self._reader, self._roster, self._tasking.named
        if when == When(by=when.by, count=when.count):
            reader.lacks(path, f"give a condition: {_CONDITIONS}")
        elif when.by and not when.entered:
            reader.lacks(path, "`by` goes with `entered`, the name of a zone")
        elif when.count and not (when.destroyed or when.aboard or when.lost):
            reader.lacks(path, "`count` goes with `destroyed`, `aboard` or `lost`")
        destroyed = roster.find(when.destroyed, (*path, "destroyed"))
        if when.count and 0 < len(destroyed) < when.count and roster.is_whole:
            reader.refuse((*path, "count"), f"is {when.count}, and `destroyed` names only {len(destroyed)}")
        return Conditions(
            when.time_s or 0.0,
            when.every_s or 0.0,
            self._places.named.find(when.entered, (*path, "entered")) if when.entered else None,
            roster.find(when.by, (*path, "by")) if when.by else roster.cast.flight,
            destroyed,
            (when.count or len(destroyed)) if when.destroyed else 0,
            roster.find(when.spotted, (*path, "spotted")),
            tuple(objectives.find_all(when.met, (*path, "met"))),
            tuple(objectives.find_all(when.failed, (*path, "failed"))),
            tuple(self._named.find_all(when.fired, (*path, "fired"))),
            self._missing(when.found, (*path, "found")),
            self._quota(when.aboard, when.count, path, "aboard"),
            self._quota(when.lost, when.count, path, "lost"),
        )

    def _quota(self, names: tuple[str, ...], count: int | None, path: KeyPath, key: str) -> Quota:
        people, loads = self._consignment.find(names, (*path, key))
        named = len(people) + len(loads)
        if count and 0 < named < count and self._reader.is_flawless((*path, key)):
            self._reader.refuse((*path, "count"), f"is {count}, and `{key}` names only {named}")
        return Quota(people, loads, (count or named) if names else 0)

    def _missing(self, names: tuple[str, ...], path: KeyPath) -> tuple[int, ...]:
        cast, (people, loads) = self._consignment.cast, self._consignment.find(names, path)
        if loads:
            self._reader.refuse(path, f"{quoted(cast.cargo[loads[0]].name)} is cargo, which is never missing")
        elif known := [cast.people[each].party for each in people if not cast.people[each].is_missing]:
            self._reader.refuse(path, f"{quoted(known[0])} is known from the start; give it `missing = true`")
        return people

    def _actions(self, then: Then, path: KeyPath) -> Actions:
        reader, roster, cast = self._reader, self._roster, self._roster.cast
        called = roster.find(then.call_on, (*path, "call_on"))
        reserves = tuple(each for each in called if cast.entities[each].reserve)
        if called and not reserves and reader.is_flawless(cast.entities[called[0]].written_at):
            name = quoted(cast.entities[called[0]].name)
            reader.refuse((*path, "call_on"), f"{name} is there from the start; give it `reserve = true`")
        added = tuple(self._tasking.named.find_all(then.add, (*path, "add")))
        for index in added:
            objective = self._tasking.objectives[index]
            if not objective.hidden and reader.is_flawless(("objectives", index)):
                cause = f"{quoted(objective.title)} is there from the start; give it `hidden = true`"
                reader.refuse((*path, "add"), cause)
        rules: dict[int, Rules] = {}
        for name, chosen in then.rules.items():
            entities = roster.find([name], (*path, "rules", name))
            rules |= {each: chosen for each in entities if each not in cast.flight}
            if entities and set(entities) <= set(cast.flight):
                reader.refuse(
                    (*path, "rules", name), "the player gives the flight its rules, and a trigger cannot"
                )
        return Actions(
            then.radio or "",
            then.callsign,
            self._speakers.get(then.callsign.casefold(), -1),
            reserves,
            roster.find(then.reveal, (*path, "reveal")),
            tuple(rules.items()),
            added,
            then.score,
            then.end,
            then.reason or then.radio or "The mission is over",
            self._missing(then.locate, (*path, "locate")),
        )

    def _firing_order(self, triggers: tuple[Trigger, ...]) -> list[int]:
        sorter = TopologicalSorter[int](dict.fromkeys(range(len(triggers)), ()))
        for index, each in enumerate(triggers):
            sorter.add(index, *each.when.fired)
        try:
            return list(sorter.static_order())
        except CycleError as error:
            circle = error.args[1]
        names = " → ".join(quoted(triggers[each].name) for each in circle[:6]) + " → …" * (len(circle) > 6)
        cause = f"these triggers fire each other without end: {names}; to repeat one, give it `when.every_s`"
        self._reader.refuse(("triggers", circle[0], "when", "fired"), cause)
        return list(range(len(triggers)))


def _in_order(triggers: tuple[Trigger, ...], order: list[int]) -> tuple[Trigger, ...]:
    decisive = {index for index, each in enumerate(triggers) if each.then.add or each.then.end}
    for index in reversed(order):
        if index in decisive:
            decisive.update(triggers[index].when.fired)
    place = {index: number for number, index in enumerate(order)}
    return tuple(
        triggers[index]._replace(
            when=triggers[index].when._replace(
                fired=tuple(place[each] for each in triggers[index].when.fired)
            ),
            # One that repeats might always be on its way.
            bears_on_the_outcome=index in decisive and not triggers[index].repeat,
        )
        for index in order
    )
