"""A sortie that is saved in flight: the simulation's state, its recording so far, and what it is for."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from msgspec import DecodeError, Meta, Struct, msgpack

from rotorwash.base.draws import GREATEST_SEED
from rotorwash.base.errors import InputError
from rotorwash.career.assignment import Assignment, Purpose
from rotorwash.career.profile import Id
from rotorwash.career.saves.envelope import value_of
from rotorwash.career.saves.formats import current_version
from rotorwash.career.saves.store import current_body, write_stored
from rotorwash.content.editing.choices import Choices
from rotorwash.content.editing.outfits import outfits_of
from rotorwash.content.editing.routing import stops_of
from rotorwash.content.scenario import PackedScenario, Scenario, unpack_scenario
from rotorwash.protocol.commands import Command
from rotorwash.records.formats.tape import StoredTape, store_tape
from rotorwash.records.messages import pack, unpack_command
from rotorwash.records.recorder import Recorder
from rotorwash.records.recording import Recording
from rotorwash.records.resuming import resumed
from rotorwash.records.tape import Tape
from rotorwash.records.verify import newer_physics
from rotorwash.sim.simulation import Simulation

KIND = "sortie"
LONGEST_NAME = 32

Occasion = Literal["named", "quick", "timer", "leaving"]

_LONGEST_WORDS = 200
_Words = Annotated[str, Meta(max_length=_LONGEST_WORDS)]
# Every system can turn a time before this into a date.
_LATEST_S = 3e10


class Heading(Struct, frozen=True, forbid_unknown_fields=True):
    """What a list of saves says of each."""

    sortie: Id
    """Every save of one flight has the same."""
    occasion: Occasion
    name: _Words
    saved_s: Annotated[float, Meta(ge=0, le=_LATEST_S)]
    title: _Words
    aircraft: _Words
    tick: Annotated[int, Meta(ge=0)]
    physics_version: int
    purpose: Purpose


class StoredChoices(Struct, frozen=True, forbid_unknown_fields=True):
    """The choices themselves are in the scenario that is flown. This is what they were made from."""

    issued: PackedScenario
    sources: tuple[int | None, ...]
    """For each waypoint, its number in the issued route, unless the player added it."""


class _Headed(Struct, frozen=True):
    heading: Heading


class StoredSortie(_Headed, frozen=True, forbid_unknown_fields=True):
    scenario: PackedScenario
    choices: StoredChoices | None
    seed: Annotated[int, Meta(ge=0, le=GREATEST_SEED)]
    ai_pilot: bool
    realism: Annotated[int, Meta(ge=0, le=2**31)]
    state: bytes
    waiting: Annotated[tuple[bytes, ...], Meta(max_length=100_000)]
    """Commands that have been given, and whose tick has not come."""
    tape: StoredTape


class Moment(NamedTuple):
    """It shares nothing that changes with its flight, so another thread may write it."""

    heading: Heading
    assignment: Assignment
    ai_pilot: bool
    state: bytes
    waiting: tuple[Command, ...]
    tape: Tape


class Opened(NamedTuple):
    heading: Heading
    assignment: Assignment
    recorder: Recorder
    past: Recording
    """Only to be watched. The recorder has the whole."""
    waiting: tuple[Command, ...]


def moment_of(
    sortie: str,
    assignment: Assignment,
    recorder: Recorder,
    waiting: Sequence[Command],
    occasion: Occasion,
    name: str = "",
) -> Moment:
    sim, scenario = recorder.sim, assignment.scenario
    if not scenario.theatre.reference:
        raise InputError("", "", "A save needs a theatre; `theatre import --airport` makes one.")
    name, title, aircraft = (
        each[:_LONGEST_WORDS] for each in (name, scenario.mission.spec.title, scenario.aircraft.name)
    )
    heading = Heading(
        sortie,
        occasion,
        name,
        time.time(),
        title,
        aircraft,
        sim.tick,
        recorder.physics_version,
        assignment.purpose,
    )
    return Moment(heading, assignment, sim.ai_pilot, sim.dump_state(), tuple(waiting), recorder.tape())


def write_sortie(path: Path, moment: Moment) -> None:
    assignment, choices = moment.assignment, moment.assignment.choices
    stored = StoredSortie(
        moment.heading,
        assignment.scenario.packed(),
        StoredChoices(choices.issued.packed(), tuple(each.source for each in choices.stops[:-1]))
        if choices
        else None,
        assignment.seed,
        moment.ai_pilot,
        int(assignment.realism),
        moment.state,
        tuple(map(pack, moment.waiting)),
        store_tape(moment.tape, len(assignment.scenario.cast.flyers)),
    )
    write_stored(path, KIND, current_version(KIND), stored)


def read_heading(path: Path) -> Heading:
    return _heading(path, current_body(path, KIND))


def open_sortie(path: Path, beside: Recorder | None = None) -> Opened:
    """What it has in common with a flight that is under way `beside` it is not built again."""
    body = current_body(path, KIND)
    if versions := newer_physics(_heading(path, body).physics_version):
        raise InputError(path, "", f"it was saved with {versions}; it needs a newer Rotorwash")
    stored = value_of(path, body, StoredSortie)
    if beside and _began_alike(beside.sim, stored):
        sim, known = beside.sim, beside.tape()
    else:
        known = None
        sim = Simulation(unpack_scenario(stored.scenario, str(path)), stored.seed, stored.ai_pilot)
    try:
        sim = sim.with_state(stored.state)
        waiting = tuple(map(unpack_command, stored.waiting))
    except InputError as error:
        raise InputError(path, f"state {error.faults[0].place}".strip(), error.faults[0].cause) from None
    except (ValueError, DecodeError, RecursionError):
        raise InputError(path, "waiting", "the save is not valid: this is not a command") from None
    choices = _choices(path, stored.choices, sim.scenario) if stored.choices else None
    assignment = Assignment(sim.scenario, stored.seed, stored.realism, stored.heading.purpose, choices)
    recorder, past = resumed(stored.tape, sim, str(path), known)
    # Its recording spans two physics if the save is an earlier release's, and must not offer to be verified.
    recorder.physics_version = stored.heading.physics_version
    return Opened(stored.heading, assignment, recorder, past, waiting)


def _choices(path: Path, stored: StoredChoices, flown: Scenario) -> Choices:
    issued = Choices.none(unpack_scenario(stored.issued, str(path)))
    outfits, stops = outfits_of(flown), stops_of(flown)
    known = {None: "", **{each.source: each.fixed_by for each in issued.stops[:-1]}}
    is_alike = (len(outfits), len(stops)) == (len(issued.outfits), len(stored.sources) + 1)
    if not (is_alike and known.keys() >= set(stored.sources)):
        raise InputError(path, "choices", "the save is not valid: they are not those of its mission")
    waypoints = (
        stop._replace(source=source, fixed_by=known[source])
        for stop, source in zip(stops[:-1], stored.sources, strict=True)
    )
    return issued._replace(
        outfits=outfits, stops=(*waypoints, stops[-1]._replace(source=issued.stops[-1].source))
    )


def _began_alike(sim: Simulation, stored: StoredSortie) -> bool:
    return pack((sim.scenario.packed(), sim.seed, sim.ai_pilot)) == pack(
        (stored.scenario, stored.seed, stored.ai_pilot)
    )


def _heading(path: Path, body: bytes) -> Heading:
    try:
        return msgpack.decode(body, type=_Headed).heading
    except (ValueError, DecodeError, RecursionError):
        raise InputError(path, "heading", "the save is not valid: it does not say what it is of") from None
