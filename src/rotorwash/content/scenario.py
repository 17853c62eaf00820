"""A scenario: one mission with its theatre and its aircraft, loaded and checked."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct

from rotorwash.base.errors import InputError
from rotorwash.content.document import Document, KeyPath, parse_document
from rotorwash.content.missions.cast import Cast, Flyer, Policy
from rotorwash.content.missions.mission import Mission, find_mission, mission_from, read_mission
from rotorwash.content.missions.plan import Plan, plan_mission
from rotorwash.content.scenery.build import build_scenery
from rotorwash.content.scenery.layout import Layout
from rotorwash.content.scenery.scenery import Scenery
from rotorwash.content.schema import SpecReader
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.catalogue import Catalogue, find_aircraft
from rotorwash.content.techref.forces import EquipmentSpec
from rotorwash.content.techref.profile import Profile, resolve_profile
from rotorwash.content.techref.shape import ShapeSpec
from rotorwash.content.theatres.ground import Ground
from rotorwash.content.theatres.theatre import Theatre, load_theatre

T = TypeVar("T")


class PackedScenario(Struct, frozen=True):
    """A scenario as snapshots and recordings store it: all but the theatre, which is only named."""

    mission_id: str
    mission: str
    aircraft: str
    catalogue: dict[str, Any]
    theatre: str
    theatre_digest: str


@dataclass(frozen=True, eq=False)
class Scenario:
    mission: Mission
    theatre: Theatre
    plan: Plan
    catalogue: Catalogue
    aircraft_id: str
    aircraft: AircraftSpec
    shape: ShapeSpec

    @cached_property
    def ground(self) -> Ground:
        return self.scenery.ground

    @cached_property
    def scenery(self) -> Scenery:
        pads = tuple((pad.x_m, pad.y_m, pad.radius_m) for pad in self.plan.pads)
        return build_scenery(self.theatre, self.catalogue, Layout(pads=pads))

    @cached_property
    def cast(self) -> Cast:
        player, plan = self.mission.spec.player, self.plan
        equipment = self.catalogue.record(self.aircraft.equipment).spec(EquipmentSpec)
        flyer = Flyer(
            player.callsign,
            "player",
            self.aircraft_id,
            self.aircraft,
            self.shape,
            equipment,
            self.profile,
            Policy("PLAYER", True, "clean"),
            plan.start_x_m,
            plan.start_y_m,
            player.heading_rad,
            player.airborne,
            plan.route,
        )
        return Cast((flyer,))

    @property
    def profile(self) -> Profile:
        """The player's aircraft, as the mission loads it."""
        player = self.mission.spec.player
        return resolve_profile(self.aircraft, player.fuel, player.crew, player.payload_kg)

    def with_aircraft(self, aircraft_id: str) -> "Scenario":
        return _assemble(self.mission, self.theatre, self.plan, self.catalogue, aircraft_id)

    def packed(self) -> PackedScenario:
        return PackedScenario(
            self.mission.id,
            self.mission.document.text,
            self.aircraft_id,
            self.catalogue.excerpt([self.aircraft_id]),
            self.theatre.reference,
            self.theatre.digest,
        )


def load_scenario(mission_reference: str, aircraft: str | None = None) -> Scenario:
    """`aircraft` replaces the one that the mission gives the player."""
    path = find_mission(mission_reference)
    mission = read_mission(path)
    reader = SpecReader(mission.document)
    theatre = _named_in(reader, ("theatre",), lambda: load_theatre(mission.spec.theatre, path.parent))
    plan = plan_mission(mission.spec, theatre, reader) if theatre else None
    own_aircraft = mission.spec.player.aircraft
    found = (
        _named_in(reader, ("player", "aircraft"), lambda: find_aircraft(own_aircraft, path.parent))
        if aircraft is None
        else find_aircraft(aircraft)
    )
    reader.raise_faults()
    assert theatre and plan and found
    catalogue, record = found
    return _assemble(mission, theatre, plan, catalogue, record.id)


def unpack_scenario(packed: PackedScenario, file: str, theatre_path: Path | None = None) -> Scenario:
    """`file` is what it was stored in. `theatre_path` says where the theatre is, if it has moved."""
    mission = mission_from(packed.mission_id, parse_document(f"{file} (its mission)", packed.mission))
    try:
        theatre = load_theatre(str(theatre_path or packed.theatre))
    except InputError as error:
        raise InputError(file, "theatre", str(error)) from None
    if theatre.digest != packed.theatre_digest:
        raise InputError(
            file, "theatre", f"the heights of {theatre.reference} have changed since it was made"
        )
    reader = SpecReader(mission.document)
    plan = plan_mission(mission.spec, theatre, reader)
    reader.raise_faults()
    catalogue = Catalogue({}).extended([Document(f"{file} (its catalogue)", "", packed.catalogue)])
    return _assemble(mission, theatre, plan, catalogue, packed.aircraft)


def _assemble(
    mission: Mission, theatre: Theatre, plan: Plan, catalogue: Catalogue, aircraft_id: str
) -> Scenario:
    aircraft = catalogue.record(aircraft_id, "aircraft").spec(AircraftSpec)
    shape = catalogue.record(aircraft.shape, "shape").spec(ShapeSpec)
    scenario = Scenario(mission, theatre, plan, catalogue, aircraft_id, aircraft, shape)
    if (gross_kg := scenario.profile.gross_mass_kg) > (greatest_kg := aircraft.mass.greatest_kg):
        cause = f"with this fuel and payload the {aircraft.name} weighs {gross_kg:,.0f} kg"
        raise InputError(*mission.document.fault(("player",), f"{cause}; its limit is {greatest_kg:,.0f} kg"))
    return scenario


def _named_in(reader: SpecReader, path: KeyPath, load: Callable[[], T]) -> T | None:
    """Load what a mission names. A name that finds nothing is the fault of the mission's own line."""
    try:
        return load()
    except InputError as error:
        reader.blame(path, error)
        return None
