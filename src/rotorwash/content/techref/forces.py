"""What fights: armour, sensors, crews' skill, ground vehicles, and a helicopter's military equipment."""

from typing import Annotated, Literal

from msgspec import Meta

from rotorwash.base.units import DEGREE
from rotorwash.content.schema import Name, Share, Spec
from rotorwash.content.techref.aircraft import Length, Offset, Place
from rotorwash.content.techref.arms import Band, Domains, HalfAngle, Range, Rating, Seconds, Weight
from rotorwash.content.techref.lifting import Cabin, FastRope, Hoist, Hook
from rotorwash.content.techref.links import link_to

WeaponId = Annotated[str, link_to("weapon")]
ArmourId = Annotated[str, link_to("armour")]
SensorIds = Annotated[tuple[Annotated[str, link_to("sensor")], ...], Meta(max_length=4)]
Toughness = Annotated[float, Meta(gt=0, le=1e6)]
Strength = Annotated[float, Meta(ge=0, le=100)]
VehicleLook = Literal[
    "infantry",
    "missile_team",
    "pickup",
    "truck",
    "fuel_truck",
    "carrier",
    "tank",
    "towed_gun",
    "gun_vehicle",
    "missile_vehicle",
    "radar",
    "artillery",
]


class Passes(Spec, frozen=True, kw_only=True):
    """The share of each kind of damage that gets through. A direct hit goes by its warhead's category."""

    small_arms: Share
    heavy_machine_gun: Share
    cannon: Share
    high_explosive: Share
    anti_armour: Share
    fragment: Share
    explosive: Share
    incendiary: Share


class ArmourSpec(Spec, frozen=True, kw_only=True):
    name: Name
    passes: Passes
    protection: Rating | None = None


class SensorSpec(Spec, frozen=True, kw_only=True):
    name: Name
    band: Band
    finds: Domains = ("ground", "air")
    range_m: Range
    """Against a signature of 1, by day and in clear air."""
    detection_s: Annotated[float, Meta(gt=0, le=600)]
    """To find a target at half that range."""
    field_rad: HalfAngle = 180 * DEGREE
    at_night: Share = 1.0
    """The share of its range that is left in the dark."""
    through_haze: Annotated[float, Meta(ge=1, le=1e4)] = 1.0
    """How many times the visibility it sees through."""
    through_foliage_m: Annotated[float, Meta(gt=0, le=100)]
    """This depth of leaves hides a target altogether."""
    clutter_m: Annotated[float, Meta(ge=0, le=1000)] = 0.0
    """An aircraft lower than this is partly lost against the ground."""
    zoom: Annotated[float, Meta(ge=1, le=100)] = 1.0


class Signature(Spec, frozen=True, kw_only=True):
    """For each band, the share of a sensor's range at which it can be found. A truck is about 1."""

    eyes: Strength
    thermal: Strength
    radar: Strength


class SkillSpec(Spec, frozen=True, kw_only=True):
    name: Name
    searching: Annotated[float, Meta(gt=0, le=10)]
    """How many times as fast as usual it finds things."""
    reaction_s: Seconds
    """From seeing a target to firing at it, or from a missile's launch to the first decoy."""
    aim_error_rad: Annotated[float, Meta(ge=0, le=0.2)]
    lead_error: Share
    """The share of a target's motion that it misjudges."""
    takes_cover: Share
    """The chance that it runs for cover from a threat that it cannot answer."""


class VehicleSpec(Spec, frozen=True, kw_only=True):
    """A ground unit. A squad on foot is one too."""

    name: Name
    look: VehicleLook
    length_m: Length
    width_m: Length
    height_m: Length
    speed_mps: Annotated[float, Meta(ge=0, le=60)]
    acceleration_mps2: Annotated[float, Meta(ge=1, le=20)] = 3.0
    turn_radps: Annotated[float, Meta(ge=20 * DEGREE, le=360 * DEGREE)] = 45 * DEGREE
    steepest_climb: Annotated[float, Meta(ge=0.05, le=5)] = 0.5
    """The rise for each metre at which it would be down to nothing, were it not to keep up a crawl."""
    toughness: Toughness
    people: Annotated[int, Meta(ge=0, le=100)]
    """Its crew and passengers."""
    armour: ArmourId
    signature: Signature
    sensors: SensorIds
    weapons: Annotated[tuple[WeaponId, ...], Meta(max_length=4)] = ()

    @property
    def is_on_foot(self) -> bool:
        return self.look in ("infantry", "missile_team")


class Component(Spec, frozen=True, kw_only=True):
    exposure: Share
    """Its share of the hits, against the other components'."""
    toughness: Toughness


class Components(Spec, frozen=True, kw_only=True):
    airframe: Component
    engines: Component
    transmission: Component
    main_rotor: Component
    tail_rotor: Component
    fuel: Component
    electrics: Component
    sensors: Component
    weapons: Component
    people: Component
    """Its toughness is what kills one person."""


class Pylon(Spec, frozen=True, kw_only=True):
    name: Name
    place: Place
    paired: bool = False
    """Whether it has a mirror image on the other side, which carries the same."""
    facing_rad: HalfAngle = 0.0
    """Outward from the nose."""
    takes: Annotated[tuple[WeaponId, ...], Meta(min_length=1, max_length=20)]
    built_in: bool = False
    """A turret or a door mount, which cannot be jettisoned."""
    crewed_by: Annotated[tuple[Annotated[int, Meta(ge=2, le=10)], ...], Meta(max_length=2)] = ()
    """Makes it a door gun, fired by this member of the crew, where the pilot is 1. A pair's left is first."""


class Dispenser(Spec, frozen=True, kw_only=True):
    countermeasure: Annotated[str, link_to("countermeasure")]
    count: Annotated[int, Meta(ge=1, le=1000)]
    aft_m: Offset = 2.0
    below_m: Offset = 1.0
    """Both from the usual centre of gravity."""


class EquipmentSpec(Spec, frozen=True, kw_only=True):
    """What an aircraft fights, survives and lifts with. Its places are from that aircraft's datum."""

    name: Name
    armour: ArmourId
    signature: Signature
    sensors: SensorIds
    components: Components
    fuel_leak_kgps: Annotated[float, Meta(ge=0, le=50)]
    """With the tanks shot through."""
    greatest_stores_kg: Weight = 0.0
    warns_of: Annotated[tuple[Literal["radar", "laser", "launch"], ...], Meta(max_length=3)] = ()
    dispensers: Annotated[tuple[Dispenser, ...], Meta(max_length=2)] = ()
    cabin: Cabin = Cabin()
    hook: Hook | None = None
    hoist: Hoist | None = None
    fast_rope: FastRope | None = None
    pylons: Annotated[tuple[Pylon, ...], Meta(max_length=8)] = ()
    loadouts: dict[str, dict[str, WeaponId]] = {}  # noqa: RUF012 - msgspec copies an empty default.
    """By name: the weapon for each pylon that carries one. The first is the type's usual one."""
