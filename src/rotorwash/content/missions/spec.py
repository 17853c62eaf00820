"""What a mission file may say."""

import datetime
from typing import Annotated, Literal

from msgspec import Meta

from rotorwash.base.units import DEGREE, FOOT, KNOT
from rotorwash.content.airfields.traffic import TrafficSpec
from rotorwash.content.missions.script_spec import ObjectiveSpec, TriggerSpec
from rotorwash.content.missions.separation import Separation
from rotorwash.content.missions.step_spec import StepSpec
from rotorwash.content.missions.terms import (
    AIRCRAFT_LIMIT,
    CARGO_LIMIT,
    ENTITY_LIMIT,
    HIGHEST_GATE_M,
    LOWEST_GATE_M,
    PEOPLE_LIMIT,
    USUAL_GATE_M,
    WAYPOINT_LIMIT,
    Behaviour,
    Difficulty,
    Group,
    Health,
    Rules,
    SideName,
    Skill,
)
from rotorwash.content.missions.terms import Part as Part
from rotorwash.content.position import Position
from rotorwash.content.scenery.spec import ScenerySpec, StructurePlacement
from rotorwash.content.schema import Direction, Name, Share, Spec, Text
from rotorwash.content.techref.lifting import CargoMass, PersonMass, SlingLength

FORMAT = 1

Reference = Annotated[str, Meta(min_length=1, max_length=1000)]
WindSpeed = Annotated[float, Meta(ge=0, le=60 * KNOT)]
RouteSpeed = Annotated[float, Meta(ge=10 * KNOT, le=200 * KNOT)]
RouteHeight = Annotated[float, Meta(ge=30 * FOOT, le=3000)]
Payload = Annotated[float, Meta(ge=0, le=100_000)]
Shift = Annotated[float, Meta(ge=-5000, le=5000)]
Push = Annotated[float, Meta(ge=-100, le=100)]
LoadoutSpec = Name | dict[str, Name]


class PadSpec(Position, frozen=True, kw_only=True):
    name: Name
    radius_m: Annotated[float, Meta(ge=5, le=300)] = 20.0
    kind: Literal["pad", "base", "forward"] = "pad"
    """A base or a forward point rearms and refuels the aircraft of its side."""
    side: SideName = "friendly"
    hospital: bool | None = None
    """A base has one unless this says otherwise."""


class ZoneSpec(Position, frozen=True, kw_only=True):
    name: Name
    radius_m: Annotated[float, Meta(ge=50, le=100_000)] = 500.0


class WaypointSpec(Position, frozen=True, kw_only=True):
    name: Name | None = None
    radius_m: Annotated[float, Meta(ge=20, le=5000)] = 250.0
    speed_mps: RouteSpeed | None = None
    height_m: RouteHeight | None = None


class AirStart(Position, frozen=True, kw_only=True):
    height_m: Annotated[float, Meta(ge=1, le=6000)]
    airspeed_mps: Annotated[float, Meta(ge=0, le=200 * KNOT)] = 0.0


class Weather(Spec, frozen=True, kw_only=True):
    wind_from_rad: Direction = 0.0
    wind_mps: WindSpeed = 0.0
    gust_mps: WindSpeed = 0.0
    # The seed picks the day's wind within these bounds of the figures above.
    wind_varies_rad: Annotated[float, Meta(ge=0, le=180 * DEGREE)] = 0.0
    wind_varies_mps: WindSpeed = 0.0
    warmer_c: Annotated[float, Meta(ge=-60, le=45)] = 0.0
    """Than the standard atmosphere."""
    visibility_m: Annotated[float, Meta(ge=200, le=200_000)] = 45_000.0


class Failure(Spec, frozen=True, kw_only=True):
    part: Part
    at_s: Annotated[float, Meta(ge=0, le=6 * 3600)]


class UpsetSpec(Spec, frozen=True, kw_only=True):
    """Each is added to a start in the air once that has been trimmed, so that it begins out of balance."""

    east_m: Shift = 0.0
    north_m: Shift = 0.0
    up_m: Shift = 0.0
    turn_rad: Direction = 0.0
    east_mps: Push = 0.0
    north_mps: Push = 0.0
    climb_mps: Push = 0.0
    mass_kg: Annotated[float, Meta(ge=-200_000, le=200_000)] = 0.0
    wind_east_mps: Push = 0.0
    wind_north_mps: Push = 0.0
    gust_mps: WindSpeed = 0.0


class Player(Spec, frozen=True, kw_only=True):
    callsign: Name = "Lead"
    aircraft: Reference
    pad: Name | None = None
    airborne: AirStart | None = None
    heading_rad: Direction = 0.0
    fuel: Share = 0.75
    crew: Annotated[int, Meta(ge=0, le=60)] | None = None
    payload_kg: Payload = 0.0
    loadout: LoadoutSpec = "clean"
    skill: Skill = "regular"
    """Of the gunner, and of the AI when it has the controls."""
    group: Group = "A"
    upset: UpsetSpec | None = None
    failures: Annotated[tuple[Failure, ...], Meta(max_length=20)] = ()


class Wingman(Spec, frozen=True, kw_only=True):
    """What is not given is as for the player."""

    callsign: Name | None = None
    aircraft: Reference | None = None
    loadout: LoadoutSpec | None = None
    fuel: Share | None = None
    payload_kg: Payload = 0.0
    skill: Skill = "regular"
    group: Group = "A"


class Way(Spec, frozen=True, kw_only=True):
    speed_mps: RouteSpeed = 80 * KNOT
    height_m: RouteHeight = 250 * FOOT
    waypoints: Annotated[tuple[WaypointSpec, ...], Meta(max_length=WAYPOINT_LIMIT)] = ()


class Route(Way, frozen=True, kw_only=True):
    land_at: Name | None = None
    rings_m: Annotated[tuple[Annotated[float, Meta(ge=0, le=10_000)], ...], Meta(max_length=501)] = ()
    """The height of a ring in the air over each waypoint, and then over the pad."""


class NamedRoute(Way, frozen=True, kw_only=True):
    name: Name


class PolicySpec(Spec, frozen=True, kw_only=True):
    loadout: LoadoutSpec | None = None
    skill: Skill | None = None
    rules: Rules | None = None
    behaviour: Behaviour | None = None
    authority: Name | None = None
    player_editable: bool | None = None


class MissionPolicy(PolicySpec, frozen=True, kw_only=True):
    types: dict[str, PolicySpec] = {}  # noqa: RUF012 - msgspec copies an empty default.


class Force(Position, frozen=True, kw_only=True):
    """What helicopters and ground units have in common. It repeats `PolicySpec`, as a struct has one base."""

    name: Name | None = None
    count: Annotated[int, Meta(ge=1, le=ENTITY_LIMIT)] = 1
    route: Name | None = None
    heading_rad: Direction | None = None
    reserve: bool = False
    loadout: LoadoutSpec | None = None
    skill: Skill | None = None
    rules: Rules | None = None
    behaviour: Behaviour | None = None
    authority: Name | None = None
    player_editable: bool | None = None


class HelicopterSpec(Force, frozen=True, kw_only=True):
    aircraft: Reference
    side: Literal["friendly", "enemy"] = "enemy"
    pad: Name | None = None
    airborne: AirStart | None = None
    land_at: Name | None = None
    fuel: Share | None = None
    payload_kg: Payload = 0.0


class UnitSpec(Force, frozen=True, kw_only=True):
    type: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=200)]
    side: SideName = "enemy"
    speed_mps: Annotated[float, Meta(gt=0, le=60)] | None = None
    spacing_m: Annotated[float, Meta(ge=10, le=2000)] = 40.0
    briefed: bool = False


class StructureEntry(StructurePlacement, frozen=True, kw_only=True):
    side: SideName | None = None
    """With a side it can be made a target."""
    briefed: bool = True
    damage: Share = 0.0
    """What it has taken already. At 1 it is rubble, and no target."""

    @property
    def is_target(self) -> bool:
        return self.side is not None and self.damage < 1.0


class PeopleSpec(Position, frozen=True, kw_only=True):
    name: Name
    type: Name = "soldier"
    count: Annotated[int, Meta(ge=1, le=PEOPLE_LIMIT)] = 1
    aboard: Name | None = None
    """The aircraft that they start in, in place of a position."""
    mass_kg: PersonMass | None = None
    health: Health = "fit"
    lasts_s: Annotated[float, Meta(ge=10, le=6 * 3600)] | None = None
    """The wounded die after so long, unless they reach a hospital."""
    missing: bool = False
    """Nobody knows where they are until a crew finds them."""


class CargoPlacement(Position, frozen=True, kw_only=True):
    type: Name
    name: Name | None = None
    heading_rad: Direction = 0.0
    mass_kg: CargoMass | None = None
    sling_m: SlingLength | None = None
    hooked: bool = False
    """It begins hanging from the player, who must start in the air."""


class MissionSpec(Spec, frozen=True, kw_only=True):
    format: int
    title: Name
    theatre: Reference
    briefing: Text = ""
    time: datetime.time = datetime.time(10, 0)
    """Local solar time."""
    time_limit_s: Annotated[float, Meta(ge=1, le=6 * 3600)] = 3600.0
    difficulty: Difficulty = "standard"
    coaching: bool = False
    catalogue: Annotated[tuple[Reference, ...], Meta(max_length=20)] = ()
    """Files with records of its own."""
    weather: Weather = Weather()
    pads: Annotated[tuple[PadSpec, ...], Meta(max_length=200)] = ()
    player: Player
    route: Route = Route()
    wingmen: Annotated[tuple[Wingman, ...], Meta(max_length=4)] = ()
    separation: Separation = Separation()
    hover_gate_m: Annotated[float, Meta(ge=LOWEST_GATE_M, le=HIGHEST_GATE_M)] = USUAL_GATE_M
    """The highest hover from which the sling, the hoist and the rope are worked."""
    policy: MissionPolicy = MissionPolicy()
    routes: Annotated[tuple[NamedRoute, ...], Meta(max_length=2000)] = ()
    zones: Annotated[tuple[ZoneSpec, ...], Meta(max_length=1000)] = ()
    helicopters: Annotated[tuple[HelicopterSpec, ...], Meta(max_length=AIRCRAFT_LIMIT)] = ()
    units: Annotated[tuple[UnitSpec, ...], Meta(max_length=ENTITY_LIMIT)] = ()
    people: Annotated[tuple[PeopleSpec, ...], Meta(max_length=PEOPLE_LIMIT)] = ()
    cargo: Annotated[tuple[CargoPlacement, ...], Meta(max_length=CARGO_LIMIT)] = ()
    traffic: TrafficSpec | None = None
    scenery: ScenerySpec = ScenerySpec()
    structures: Annotated[tuple[StructureEntry, ...], Meta(max_length=ENTITY_LIMIT)] = ()
    objectives: Annotated[tuple[ObjectiveSpec, ...], Meta(max_length=100)] = ()
    steps: Annotated[tuple[StepSpec, ...], Meta(max_length=40)] = ()
    triggers: Annotated[tuple[TriggerSpec, ...], Meta(max_length=1000)] = ()
