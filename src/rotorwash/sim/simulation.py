"""The simulation as its users see it, and the order of things within a tick."""

import logging
import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any, Self

from rotorwash.base.draws import GREATEST_SEED
from rotorwash.base.errors import InputError
from rotorwash.base.kernel import always_alike
from rotorwash.base.tables import new_table
from rotorwash.base.units import TICKS_PER_DECISION
from rotorwash.content.editing.from_tables import LEVEL_THEATRE, built
from rotorwash.content.scenario import Scenario, load_scenario, unpack_scenario
from rotorwash.protocol.battle import PEACE
from rotorwash.protocol.commands import Command
from rotorwash.protocol.events import Event, Outcome
from rotorwash.protocol.feel import GYRO_TICKS
from rotorwash.protocol.frame import Frame
from rotorwash.protocol.scenery import UNTOUCHED
from rotorwash.protocol.traffic import NO_TRAFFIC
from rotorwash.sim import snapshot
from rotorwash.sim.ai.decide import decide
from rotorwash.sim.ai.orders import members
from rotorwash.sim.airfield.helicopters import run_traffic
from rotorwash.sim.combat.arsenal import STEP_TICKS
from rotorwash.sim.combat.battle import Combat, destroy_collapsed_sites
from rotorwash.sim.combat.picture import Pictures
from rotorwash.sim.commands import apply_command, carry_out
from rotorwash.sim.external.picture import work_of
from rotorwash.sim.external.step import tend
from rotorwash.sim.feel.gyro import feel_of, joint_writes, log_joints
from rotorwash.sim.feel.kicks import feel_events, feel_gunfire, gyro_log
from rotorwash.sim.flight.loads import Surroundings
from rotorwash.sim.instruments.reader import Readings, read_fleet
from rotorwash.sim.mission.director import direct, objectives
from rotorwash.sim.mission.reports import drain_effects
from rotorwash.sim.model import build_model
from rotorwash.sim.snapshot import PHYSICS_VERSION
from rotorwash.sim.start import initial_state
from rotorwash.sim.state.effects import new_effects
from rotorwash.sim.state.state import digest_of
from rotorwash.sim.tick import run_ticks
from rotorwash.sim.world.changes import drain_scenery, scenery_changes
from rotorwash.sim.world.world import World

__all__ = ["PHYSICS_VERSION", "Simulation"]


class Simulation:
    """One mission being flown. Commands go in; frames and events come out.

    The same scenario, seed and commands give the same bits on any machine, however the ticks are
    grouped into calls.
    """

    def __init__(self, scenario: Scenario, seed: int = 1, ai_pilot: bool = True) -> None:
        seed = operator.index(seed)
        if not 0 <= seed <= GREATEST_SEED:
            raise InputError("", "seed", f"must be from 0 to {GREATEST_SEED}, not {seed}")
        self.scenario, self.seed, self.ai_pilot = scenario, seed, bool(ai_pilot)
        self._model = build_model(scenario, seed)
        self._state = initial_state(self._model, seed, ai_pilot)
        self._state.crews.tactics.leads = self.ai_pilot
        self._make_scratch()

    def _make_scratch(self) -> None:
        self._scratch = new_table(Surroundings, len(self._state.aircraft))
        self._effects = new_effects(len(self._state.aircraft))
        self._combat = Combat(self._model, self._state.battle, self._effects)
        self._run_ticks = always_alike(run_ticks)
        self._pictures, self._changes = Pictures(), UNTOUCHED
        self._names = [each.name for each in self.scenario.cast.entities]
        self._names += [each.callsign for each in self._model.airport.flights] if self._model.airport else []

    @classmethod
    def load(
        cls,
        mission: str | os.PathLike[str],
        seed: int = 1,
        ai_pilot: bool = True,
        aircraft: str | os.PathLike[str] | None = None,
    ) -> Self:
        """A mission and an aircraft are each an id or a path. With `ai_pilot` off, you send the controls."""
        return cls(
            load_scenario(os.fspath(mission), None if aircraft is None else os.fspath(aircraft)),
            seed,
            ai_pilot,
        )

    @classmethod
    def build(cls, mission: Mapping[str, Any], seed: int = 1, ai_pilot: bool = True) -> Self:
        """From the tables that a mission's file would hold, as dicts and lists."""
        return cls(built(mission), seed, ai_pilot)

    @classmethod
    def trimmed(
        cls, aircraft: str | os.PathLike[str], speed_kt: float = 0.0, height_m: float = 100.0, seed: int = 1
    ) -> Self:
        """In steady flight to the north with half its fuel, in calm air over a bare plain. You fly it."""
        airborne = {"x_m": 0, "y_m": 0, "height_m": height_m, "airspeed_kt": speed_kt}
        mission = {
            "theatre": LEVEL_THEATRE,
            "time_limit_min": 360,
            "pads": [{"name": "Pad", "x_m": 0, "y_m": 0}],
            "player": {"aircraft": os.fspath(aircraft), "fuel": 0.5, "airborne": airborne},
            "route": {"land_at": "Pad"},
        }
        return cls.build(mission, seed, ai_pilot=False)

    @classmethod
    def restore(cls, data: bytes) -> Self:
        """Go on from a `snapshot`. It needs only the theatre to be where it was."""
        stored = snapshot.decode(data, snapshot.Snapshot)
        simulation = cls(unpack_scenario(stored.scenario, snapshot.NAME), stored.seed, stored.ai_pilot)
        simulation.load_state(data)
        return simulation

    def __repr__(self) -> str:
        flown = f"{self.scenario.mission.id} in the {self.scenario.aircraft_id}, seed {self.seed}"
        return f"<Simulation of {flown}: tick {self.tick}, {self.outcome}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """It is pickled and deeply copied as its snapshot."""
        return self.restore, (self.snapshot(),)

    def __copy__(self) -> Self:
        """The quick way to branch: the copy shares the scenario and the model, which never change."""
        return self.with_state(self.dump_state())

    def with_state(self, data: bytes) -> Self:
        """A copy, at the moment of a `dump_state`."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.load_state(data)
        twin._make_scratch()
        return twin

    @property
    def tick(self) -> int:
        """There are 120 in a second."""
        return self._state.tick

    @property
    def outcome(self) -> Outcome:
        return self._state.mission.outcome

    def step(self, ticks: int = 1, commands: Iterable[Command] = ()) -> list[Event]:
        """Apply the commands, advance, and return what happened. Time goes on past the outcome."""
        model, state = self._model, self._state
        end = state.tick + operator.index(ticks)
        commands = tuple(commands)
        if end < state.tick:
            raise ValueError(f"cannot step by {ticks} ticks")
        if strays := [each for each in commands if not isinstance(each, Command)]:
            raise TypeError(f"{strays[0]!r} is not a command")
        events = [event for command in commands for event in apply_command(model, state, command)]
        world, at_peace = World(model.scenery, state.scenery), model.forces.at_peace
        is_logging = gyro_log.isEnabledFor(logging.DEBUG)
        stride = GYRO_TICKS if is_logging else TICKS_PER_DECISION if at_peace else STEP_TICKS
        while state.tick < end:
            count = min(end - state.tick, stride - state.tick % stride)
            writes = joint_writes(state) if is_logging else None
            self._run_ticks(
                model.airframes,
                model.handlings,
                state.aircraft,
                state.pilots,
                model.rigging,
                state.external.loads,
                model.tuning,
                state.gyro,
                self._scratch,
                world,
                self._effects,
                count,
            )
            state.tick += count
            events += drain_effects(self._effects, state.mission, self._names)
            if writes:
                log_joints(state, writes)
            if not at_peace and state.tick % STEP_TICKS == 0:
                events += self._fight(world)
            if changes := drain_scenery(self.scenario, state.scenery, state.tick):
                feel_events(model, state, changes)
                events += (*changes, *destroy_collapsed_sites(model, state, changes))
            if state.tick % TICKS_PER_DECISION == 0:
                events += self._decide()
        return events

    def frame(self) -> Frame:
        model, state = self._model, self._state
        if self._changes.revision != state.scenery.tally[0].revision:
            self._changes = scenery_changes(state.scenery)
        return Frame(
            state.tick,
            *read_fleet(model, state),
            state.mission.outcome,
            state.mission.reason,
            battle=PEACE
            if model.forces.at_peace
            else self._pictures.of(
                model.forces.arsenal,
                state.battle,
                World(model.scenery, state.scenery),
                state.aircraft,
                state.external.manifest.people,
                state.tick,
            ),
            scenery=self._changes,
            flight=members(model, state),
            objectives=objectives(model, state),
            score=state.mission.score,
            work=work_of(model, state, Readings(model, state)),
            traffic=model.airport.picture(state.traffic, state.tick) if model.airport else NO_TRAFFIC,
            feel=feel_of(state),
        )

    def digest(self) -> str:
        """A hash of the whole state, in hex."""
        return digest_of(self._state)

    def snapshot(self) -> bytes:
        return snapshot.encode_snapshot(self._state, self.scenario.packed(), self.seed, self.ai_pilot)

    def dump_state(self) -> bytes:
        """The state alone, for `load_state` on a simulation of the same scenario."""
        return snapshot.encode_state(self._state)

    def load_state(self, data: bytes) -> None:
        stored = snapshot.decode(data, snapshot.StoredState)
        self._state = snapshot.state_from(stored, self._state, self._model)
        self._changes = UNTOUCHED

    def _fight(self, world: World) -> list[Event]:
        model, state = self._model, self._state
        events = self._combat.step(state, world)
        feel_gunfire(model, state)
        if events:
            feel_events(model, state, events)
            events += drain_effects(self._effects, state.mission, self._names)
        return events

    def _decide(self) -> list[Event]:
        model, state = self._model, self._state
        events = tend(model, state)
        if model.airport:
            events += run_traffic(model, state, self._effects)
            events += drain_effects(self._effects, state.mission, self._names)
        readings = Readings(model, state)
        for decider in (direct, decide):
            commands, happened = decider(model, state, readings)
            events += happened
            for command in commands:
                events += carry_out(model, state, command)
        return events
