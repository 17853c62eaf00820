"""The model: all that is fixed when a simulation is loaded."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from rotorwash.base.errors import InputError
from rotorwash.base.kernel import always_alike
from rotorwash.base.tables import Table, joined, new_table
from rotorwash.content.airfields.flat import Xy
from rotorwash.content.missions.cast import Cast
from rotorwash.content.missions.plan import Plan
from rotorwash.content.scenario import Scenario
from rotorwash.content.scenery.scenery import Scenery
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.gyro import GyroSpec
from rotorwash.content.techref.profile import resolve_profile
from rotorwash.content.techref.record import Record
from rotorwash.content.theatres.ground import Ground
from rotorwash.sim.airfield.airport import Airport
from rotorwash.sim.combat.assembly import Forces, assemble_forces
from rotorwash.sim.control.calibration import measure_handling
from rotorwash.sim.control.handling import Handling
from rotorwash.sim.external.rigging import Rigging, rig_out
from rotorwash.sim.feel.tuning import Tuning, tune
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.assembly import assemble
from rotorwash.sim.flight.trim import TrimError
from rotorwash.sim.instruments.gauges import read_gauges
from rotorwash.sim.state.aircraft import Weather
from rotorwash.sim.world.wind import set_weather


@dataclass(frozen=True, slots=True)
class Model:
    scenario: Scenario
    plan: Plan
    cast: Cast
    ground: Ground
    scenery: Scenery
    # A row for each aircraft.
    airframes: Table[Airframe]
    handlings: Table[Handling]
    forces: Forces
    rigging: Rigging
    airport: Airport | None
    gyro: GyroSpec
    tuning: Table[Tuning]
    """The player's gyro, for kernels."""
    read_gauges: Callable[..., None] = field(default_factory=lambda: always_alike(read_gauges))
    """Its arguments are of the same types for as long as the model lasts."""


def build_model(scenario: Scenario, seed: int = 1) -> Model:
    types = [flyer.aircraft_id for flyer in scenario.cast.flyers]
    fitted = {each: fit_out(scenario.catalogue.record(each)) for each in dict.fromkeys(types)}
    airframes, handlings = (joined([fitted[each][part] for each in types]) for part in (0, 1))
    gyro = scenario.catalogue.record(scenario.aircraft.gyro).spec(GyroSpec)
    return Model(
        scenario,
        scenario.plan,
        scenario.cast,
        scenario.ground,
        scenario.scenery,
        airframes,
        handlings,
        assemble_forces(scenario),
        rig_out(scenario.cast),
        _open_airport(scenario, seed),
        gyro,
        tune(gyro),
    )


def _open_airport(scenario: Scenario, seed: int) -> Airport | None:
    """The seed picks the wind, and so the runway, and it picks the aeroplanes."""
    if not scenario.traffic:
        return None
    weather = new_table(Weather, 1)[0]
    set_weather(weather, scenario.mission.spec.weather, seed)
    wind_mps = Xy(float(weather.wind_east_mps), float(weather.wind_north_mps))
    return Airport(scenario.traffic, scenario.scenery.skyline, wind_mps, seed)


def fit_out(record: Record) -> tuple[Table[Airframe], Table[Handling]]:
    """Only the flight model can tell that sound figures make an aircraft that cannot be balanced."""
    try:
        airframes, handlings = _fitted(record.spec(AircraftSpec))
        return joined([airframes]), joined([handlings])
    except TrimError as error:
        raise InputError(
            record.file, f"aircraft.{record.id}", f"crewed and with half its fuel, {error}"
        ) from None


@lru_cache(maxsize=16)
def _fitted(spec: AircraftSpec) -> tuple[Table[Airframe], Table[Handling]]:
    """Its trims are most of what a new simulation costs, and a retry or a load needs the same again."""
    airframes = assemble(spec)
    return airframes, measure_handling(airframes[0], resolve_profile(spec, fuel=0.5))
